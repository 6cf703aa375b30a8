#include "base/i18n.h"
#include "engine/collide/motion.h"
#include "engine/map/map.h"
#include "engine/map/model.h"
#include "engine/map/natives.h"

/* clang-format off */
#define MAP_NAME {"map", KINDS_STRING, ROLE_MAP}
#define NEW_MAP_NAME {"name", KINDS_STRING, ROLE_MAP, .defines = true}
#define SPRITE_NUMBER {"sprite", KINDS_NUMBER}
#define SOLIDS {"solids", KINDS_STRING | KINDS_LIST, ROLE_MAP}
#define CELL {"cell", KINDS_PAIR}
#define TILE_LAYER {"layer", KINDS_STRING, .optional = true}
#define PROPERTIES(...) (const Property *const[]){__VA_ARGS__, NULL}
#define FACT(name, kinds, id, help) &(const Property){{name, kinds}, id, help, .read_only = true}
/* clang-format on */

#define ASKS (BUILTIN_IN_PROGRAM | BUILTIN_PURE)
#define KINDS_TILE (KINDS_NUMBER | KINDS_STRING)

/* The examples' tiles are quarters of the picture that all examples have. */
#define ROOM                                                               \
  "LOADIMG \"hero.png\", \"tiles\" !! frames((8, 8))\n"                    \
  "MAKEMAP \"room\", [\"#  o #\", \"# @  #\", \"######\"], \"tiles\", _\n" \
  "    {\"#\": 0, \"o\": 1, \"@\": \"start\"} !! solid(\"#\")\n"
#define ROOM_WITH_SPRITE \
  ROOM "box = NEWSPRITE()\nSET SPRITE box !! image(\"tiles\") position((8, 0))\n"

static const Builtin builtins[] = {
    {
        .name = "LOADMAP",
        .form = BUILTIN_COMMAND,
        .flags = BUILTIN_IN_PROGRAM,
        .arguments = {{"file", KINDS_STRING, ROLE_FILE}, NEW_MAP_NAME},
        .properties = PROPERTIES(
            &(const Property){{"layers", KINDS_STRING | KINDS_LIST},
                              .help = N_("Shows only the layer of that name, or those in a list.")},
            &(const Property){
                {"level", KINDS_STRING},
                LOAD_LEVEL,
                N_("Which level of an LDtk project; the first, unless it is given.")}),
        .call = maps_load_map,
        .help = N_(
            "Loads a map from Tiled or a level from LDtk, with its tile sets. Loading it again takes "
            "back all that the game has changed."),
        .example = "LOADMAP \"level.tmx\", \"level\"\n"
                   "SET LAYER 0 !! map(\"level\")\n",
    },
    {
        .name = "MAKEMAP",
        .form = BUILTIN_COMMAND,
        .flags = BUILTIN_IN_PROGRAM,
        .arguments = {NEW_MAP_NAME,
                      {"rows", KINDS_LIST},
                      {"image", KINDS_STRING, ROLE_IMAGE},
                      {"legend", KINDS_MAP}},
        .properties = PROPERTIES(
            &(const Property){{"solid", KINDS_STRING},
                              SOLIDITY_SOLID,
                              N_("The characters whose tiles are solid.")},
            &(const Property){{"platform", KINDS_STRING},
                              SOLIDITY_PLATFORM,
                              N_("The characters whose tiles are solid only from above.")},
            &(const Property){{"slope_up", KINDS_STRING},
                              SOLIDITY_SLOPE_UP,
                              N_("The characters whose tiles are slopes that rise to the right.")},
            &(const Property){{"slope_down", KINDS_STRING},
                              SOLIDITY_SLOPE_DOWN,
                              N_("The characters whose tiles are slopes that fall to the right.")}),
        .call = maps_make_map,
        .help = N_(
            "Makes a map from a list of strings. The legend gives each character a frame of "
            "the image, or a string to make an object of that class. Spaces and dots are empty."),
        .example = ROOM "SET LAYER 0 !! map(\"room\")\n",
    },
    {
        .name = "SET MAP",
        .form = BUILTIN_COMMAND,
        .flags = BUILTIN_IN_PROGRAM,
        .arguments = {MAP_NAME, {"layer", KINDS_STRING}},
        .properties =
            PROPERTIES(&(const Property){{"visible", KINDS_NUMBER},
                                         STATE_VISIBLE,
                                         N_("Whether it is drawn. Hidden tiles stay solid.")},
                       &(const Property){
                           {"alpha", KINDS_NUMBER}, STATE_ALPHA, N_("Its opacity, from 0 to 1.")}),
        .call = maps_set_map,
        .help = N_("Shows, hides or fades one of a map’s own layers."),
        .example = ROOM "SET MAP \"room\", \"tiles\" !! alpha(0.5)\n",
    },
    {
        .name = "TILEMAP",
        .form = BUILTIN_OBJECT,
        .flags = ASKS,
        .arguments = {MAP_NAME},
        .result = KINDS_ANY,
        .properties = PROPERTIES(
            FACT("width", KINDS_NUMBER, FACT_WIDTH, N_("The map’s width in pixels.")),
            FACT("height", KINDS_NUMBER, FACT_HEIGHT, N_("The map’s height in pixels.")),
            FACT("columns", KINDS_NUMBER, FACT_COLUMNS, N_("The map’s width in cells.")),
            FACT("rows", KINDS_NUMBER, FACT_ROWS, N_("The map’s height in cells.")),
            FACT("tile_size", KINDS_PAIR, FACT_TILE_SIZE, N_("The size of a cell in pixels.")),
            FACT("first_cell", KINDS_PAIR, FACT_FIRST_CELL,
                 N_("The top left cell: (0, 0), unless the map is infinite.")),
            FACT("background", KINDS_QUAD, FACT_BACKGROUND,
                 N_("The background color from Tiled, for CLS.")),
            FACT("properties", KINDS_MAP, FACT_PROPERTIES, N_("The map’s custom properties.")),
            FACT("layers", KINDS_LIST, FACT_LAYERS,
                 N_("Each layer’s name, kind and custom properties."))),
        .call = maps_tile_map,
        .help = N_("Facts about a map."),
        .example = ROOM "PRINT TILEMAP(\"room\").width ' expect: 48\n",
    },
    {
        .name = "TILE",
        .flags = ASKS,
        .arguments = {MAP_NAME, CELL, TILE_LAYER},
        .result = KINDS_NUMBER,
        .call = maps_get_tile,
        .help =
            N_("The number of the tile in a (column, row), or -1 where there is none. Without a "
               "layer’s name, it is the topmost tile."),
        .example = ROOM "PRINT TILE(\"room\", (3, 0)) ' expect: 1\n",
    },
    {
        .name = "SETTILE",
        .form = BUILTIN_COMMAND,
        .flags = BUILTIN_IN_PROGRAM,
        .arguments = {MAP_NAME, CELL, {"tile", KINDS_TILE}, TILE_LAYER},
        .properties = PROPERTIES(
            &(const Property){
                {"flip_x", KINDS_NUMBER}, FLIP_X, N_("Mirrors the tile left to right.")},
            &(const Property){{"flip_y", KINDS_NUMBER}, FLIP_Y, N_("Turns the tile upside down.")}),
        .call = maps_set_tile,
        .help =
            N_("Puts a tile, given by number or class, in a (column, row); -1 empties the cell. "
               "Without a layer’s name, it replaces the topmost tile."),
        .example = ROOM "SETTILE \"room\", (3, 0), -1\n"
                        "PRINT TILE(\"room\", (3, 0)) ' expect: -1\n",
    },
    {
        .name = "MAPCELL",
        .flags = ASKS,
        .arguments = {MAP_NAME, {"position", KINDS_PAIR}},
        .result = KINDS_PAIR,
        .call = maps_map_cell,
        .help = N_("The (column, row) at a position in the world."),
        .example = ROOM "PRINT MAPCELL(\"room\", (30, 9)) ' expect: (3, 1)\n",
    },
    {
        .name = "CELLCENTER",
        .flags = ASKS,
        .arguments = {MAP_NAME, {"cell", KINDS_PAIR}},
        .result = KINDS_PAIR,
        .call = maps_cell_center,
        .help = N_("The middle of a cell in the world, in a map of any orientation."),
        .example = ROOM "PRINT CELLCENTER(\"room\", (2, 1))    ' expect: (20, 12)\n",
    },
    {
        .name = "TILEINFO",
        .flags = ASKS,
        .arguments = {MAP_NAME, {"tile", KINDS_NUMBER}},
        .result = KINDS_MAP,
        .call = maps_tile_info,
        .help = N_("A tile’s class, its custom properties, and whether it is solid or a platform."),
        .example = ROOM "PRINT TILEINFO(\"room\", 0).solid ' expect: 1\n",
    },
    {
        .name = "FINDTILES",
        .flags = ASKS,
        .arguments = {MAP_NAME, {"tile", KINDS_TILE}},
        .result = KINDS_LIST,
        .call = maps_find_tiles,
        .help = N_("Every (column, row) whose tile has that number, that class, or a true property "
                   "of that name."),
        .example = ROOM "PRINT FINDTILES(\"room\", \"o\") ' expect: [(3, 0)]\n",
    },
    {
        .name = "MAPOBJECTS",
        .flags = ASKS,
        .arguments = {MAP_NAME, {"which", KINDS_STRING, .optional = true}},
        .result = KINDS_LIST,
        .call = maps_map_objects,
        .help = N_("The map’s objects, or those of one class, name or layer. Each has name, class, "
                   "x, y, position, width, height and its custom properties."),
        .example = ROOM "PRINT MAPOBJECTS(\"room\", \"start\")[0].position ' expect: (16, 8)\n",
    },
    {
        .name = "SETSOLID",
        .form = BUILTIN_COMMAND,
        .flags = BUILTIN_IN_PROGRAM,
        .arguments = {MAP_NAME,
                      {"tiles", KINDS_TILE | KINDS_LIST},
                      {"how", KINDS_STRING, .optional = true,
                       .choices = (const char *const[]){"none", "platform", "solid", "slope up",
                                                        "slope down", NULL}}},
        .call = maps_set_solid,
        .help = N_(
            "Makes tiles solid wherever they stand: a number, a class, or a list of those. A "
            "\"platform\" is solid only from above, and \"none\" is not solid. \"slope up\" and \"slope down\" are ramps, as seen going right."),
        .example = ROOM "SETSOLID \"room\", \"o\"\n"
                        "PRINT SOLID(\"room\", (28, 4)) ' expect: 1\n",
    },
    {
        .name = "SOLID",
        .flags = ASKS,
        .arguments = {MAP_NAME, {"position", KINDS_PAIR}},
        .result = KINDS_NUMBER,
        .call = maps_is_solid,
        .help = N_("Whether a solid tile or a platform covers a position in the world."),
        .example = ROOM "PRINT SOLID(\"room\", (4, 4)) ' expect: 1\n",
    },
    {
        .name = "SLIDE",
        .flags = BUILTIN_IN_PROGRAM,
        .arguments = {SPRITE_NUMBER,
                      {"movement", KINDS_PAIR},
                      SOLIDS,
                      {"drop", KINDS_NUMBER, .optional = true}},
        .result = KINDS_PAIR,
        .call = motion_slide,
        .help = N_(
            "Moves a sprite, stopping at what is solid and sliding along it, however fast it goes. The solids are a map, or a list of maps and groups of sprites. Gives back the movement, with 0 for a part that was stopped. If drop is true, it falls through platforms."),
        .example = ROOM_WITH_SPRITE "speed = SLIDE(box, (2, 500), \"room\")\n"
                                    "PRINT speed; \" \"; SPRITE(box).y ' expect: (2, 0) 8\n",
    },
    {
        .name = "ONGROUND",
        .flags = ASKS,
        .arguments = {SPRITE_NUMBER, SOLIDS},
        .result = KINDS_NUMBER,
        .call = motion_on_ground,
        .help = N_(
            "Whether a sprite stands on something solid or a platform. It takes the solids of SLIDE."),
        .example = ROOM_WITH_SPRITE "SLIDE box, (0, 20), \"room\"\n"
                                    "PRINT ONGROUND(box, \"room\") ' expect: 1\n",
    },
    {
        .name = "FINDPATH",
        .flags = ASKS,
        .arguments = {MAP_NAME,
                      {"from", KINDS_PAIR},
                      {"to", KINDS_PAIR},
                      {"diagonal", KINDS_NUMBER, .optional = true}},
        .result = KINDS_LIST | KINDS_NOTHING,
        .call = maps_find_path,
        .help = N_(
            "Each (column, row) of a shortest way round the solid cells, without the first, or NOTHING if there is none. If diagonal is true it may go slantwise, but cuts no corner."),
        .example = ROOM "PRINT FINDPATH(\"room\", (1, 1), (3, 1)) ' expect: [(2, 1), (3, 1)]\n",
    },
    {
        .name = "RAYCAST",
        .flags = ASKS,
        .arguments = {MAP_NAME, {"from", KINDS_PAIR}, {"to", KINDS_PAIR}},
        .result = KINDS_PAIR | KINDS_NOTHING,
        .call = maps_cast_ray,
        .help = N_(
            "The first solid point between two places in the world, or NOTHING if the one can see the other. Platforms count only from above."),
        .example = ROOM "PRINT RAYCAST(\"room\", (12, 12), (99, 12)) ' expect: (40, 12)\n",
    },
    {
        .name = "TOUCHINGTILES",
        .flags = ASKS,
        .arguments = {SPRITE_NUMBER, MAP_NAME, {"tile", KINDS_TILE, .optional = true}},
        .result = KINDS_LIST,
        .call = maps_touching_tiles,
        .help = N_("Every (column, row) with a tile that a sprite overlaps, or only those that "
                   "FINDTILES would find."),
        .example =
            ROOM_WITH_SPRITE "SLIDE box, (12, 0), \"room\"\n"
                             "PRINT TOUCHINGTILES(box, \"room\", \"o\") ' expect: [(3, 0)]\n",
    },
};

const Topic maps_topic = {N_("Tile maps"), builtins, COUNT_OF(builtins)};
