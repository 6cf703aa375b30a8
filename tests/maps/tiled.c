/* Tiled's files, and the stored form that they become. */
#include "import/tiled/tiled.h"

#include "engine/map/model.h"
#include "folder.h"

#define SHOW(file) "LOADMAP \"" file "\", \"m\" : SET LAYER 0 !! map(\"m\")\n"
#define EVERYTHING "LOADMAP \"everything.tmx\", \"m\"\n"

static const Case cases[] = {
    {"properties",
     EVERYTHING "p = TILEMAP(\"m\").properties\n"
                "PRINT p.gravity; p.dark; p.fog; p.music; p.story; TILEMAP(\"m\").background",
     "0.251(1, 0, 0, 0.5019608)tune.oggÜber the hill(0.2, 0.4, 0.6, 1)"},
    {"rectangle", EVERYTHING "PRINT MAPOBJECTS(\"m\", \"EXIT\")",
     "[{id: 1, name: \"door\", class: \"exit\", layer: \"Things\", shape: \"rectangle\", x: 8, y: 16, "
     "position: (8, 16), width: 8, height: 12.5, angle: 0, visible: 1, to: 2}]"},
    {"tile-objects",
     EVERYTHING "FOR EACH o IN MAPOBJECTS(\"m\", \"coin\")\n"
                "PRINT o.name; o.position; o.tile; o.flip_x; o.sound; o.worth\nNEXT",
     "gold(24, 32)70ding10 (32, 16)71ding5"},
    {"shapes",
     EVERYTHING
     "o = MAPOBJECTS(\"m\", \"things\") : PRINT o[2].shape; o[2].points; o[3].shape; o[4].text",
     "polyline[(10, 10), (10, 14), (8, 14)]pointHello"},
};

/* Every camera position shows the same map, so no tile that reaches into view is left out. */
static void
test_matches_tiled(void)
{
  g_autoptr(Rig) rig = rig_with_maps("SCREEN 16, 12\n" SHOW(
      "everything.tmx") "DO : SET LAYER 0 !! camera(((FRAME MOD 7) * 8 - 0.3, (FRAME \\ 7) * 9)) : LOOP");
  GBytes *file = g_hash_table_lookup(rig->files->contents, "everything.png");
  g_autoptr(Picture) expected =
      picture_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), "", NULL);
  for (int frame = 0; frame < 35; frame++) {
    rig_play(rig, 1);
    g_autoptr(Picture) drawn = rig_picture(rig);
    for (int y = 0; y < 12; y++)
      for (int i = 0; i < 16 * 4; i++)
        g_assert_cmpint(abs(picture_at(drawn, 0, y)[i] -
                            picture_at(expected, frame % 7 * 8, frame / 7 * 9 + y)[i]),
                        <=, 3);
  }
}

static MemoryFiles *
new_folder(void)
{
  MemoryFiles *files = memory_files_new(NULL);
  put_map_files(files);
  return files;
}

static GBytes *
convert(MemoryFiles *files, const char *path)
{
  Buffer stored = {0};
  Problem problem;
  if (!tiled_import(&files->files, path, &stored, &problem))
    g_error("%s", problem.message);
  return g_bytes_new_take(stored.data, stored.size);
}

static void
test_json_is_the_same(void)
{
  g_autoptr(MemoryFiles) files = new_folder();
  g_autoptr(GBytes) xml = convert(files, "everything.tmx"), json = convert(files, "everything.tmj");
  g_assert_true(g_bytes_equal(xml, json));

  edit_file(files, "everything.tmj", "{", "\xEF\xBB\xBF{");
  edit_file(files, "everything.tmx", "<?", "\xEF\xBB\xBF<?");
  edit_file(files, "everything.tmx", "sets/spaced.tsx", "Sets\\Spaced.TSX");
  edit_file(files, "everything.tmx", ",\n", ",\r\n");
  g_autoptr(GBytes) from_windows = convert(files, "everything.tmx"),
                    marked = convert(files, "everything.tmj");
  g_assert_true(g_bytes_equal(xml, from_windows) && g_bytes_equal(xml, marked));
}

static void
test_plays_from_the_stored_form(void)
{
  g_autoptr(Rig) rig = rig_new(EVERYTHING "PRINT LEN(MAPOBJECTS(\"m\"))", NULL);
  put_map_files(rig->files);
  g_autoptr(GString) images = g_string_new(NULL);
  Buffer stored = {0};
  TileMap map;
  g_assert_true(tiled_import(&rig->files->files, "everything.tmx", &stored, NULL));
  g_assert_true(tile_map_read(&map, stored.data, stored.size, "", NULL));
  EACH_ITEM (const MapImage, image, &map.images)
    g_string_append_printf(images, "%s ", image->path);
  arena_free(&map.arena);
  rig->files->files.import = NULL;
  g_assert_cmpstr(images->str, ==, "tiles.png sets/spaced.png sets/large.png sets/log.png ");
  memory_files_put(rig->files, "everything.tmx", stored.data, (gssize)stored.size);
  buffer_free(&stored);
  rig_play(rig, 1);
  assert_printed(rig, "6");
}

static bool
can_read(const void *bytes, size_t size, Problem *problem)
{
  TileMap map;
  bool ok = tile_map_read(&map, bytes, size, "a.tmx", problem);
  arena_free(&map.arena);
  return ok;
}

static void
test_damaged_stored_form(void)
{
  g_autoptr(MemoryFiles) files = new_folder();
  size_t size;
  g_autofree uint8_t *bytes = g_bytes_unref_to_data(convert(files, "everything.tmx"), &size);
  Problem problem;
  for (size_t at = 0; at < size; at += 3) {
    g_assert_false(can_read(bytes, at, &problem));
    bytes[at] ^= 0x81;
    g_assert_true(can_read(bytes, size, &problem) || strstr(problem.message, "“a.tmx”"));
    bytes[at] ^= 0x81;
  }
  bytes[strlen("SheenMap")]++;
  g_assert_false(can_read(bytes, size, &problem));
  g_assert_nonnull(strstr(problem.message, "newer version"));
}

static void
assert_refused(MemoryFiles *files, const char *path, const char *words)
{
  Buffer stored = {0};
  Problem problem;
  g_assert_false(tiled_import(&files->files, path, &stored, &problem));
  g_test_message("%s", problem.message);
  g_assert_nonnull(strstr(problem.message, words));
  buffer_free(&stored);
}

static void
test_refusals(void)
{
  static const char *const edits[][4] = {
      {"everything.tmx", "orthogonal", "oblique", "line 2: Sheen does not support oblique maps"},
      {"everything.tmx", "\"zlib\"", "\"zstd\"", "zstd data is damaged"},
      {"everything.tmx", "name=\"Loose\"", "mode=\"overlay\"", "blend mode “overlay”"},
      {"everything.tmx", "height=\"16\"/>", "><data/></image>", "is an empty file"},
      {"everything.tmx", "\"float\"", "\"set\"", "the type “set”"},
      {"everything.tmx", "\"gzip\"", "\"zlib\"", "zlib data is damaged"},
      {"everything.tmx", "\"csv\">", "\"csv\">1,", "“Ground” should have 48 cells"},
      {"everything.tmx", "\"csv\">", "\"csv\">-1,", "“-1” stands where"},
      {"everything.tmx", "0.25", "0,25", "“0,25”, and must be a number"},
      {"everything.tmx", "#336699", "blue", "must be a color"},
      {"everything.tmx", "4,0 4,2", "4 4,2", "pairs of numbers"},
      {"everything.tmx", "tilewidth=\"8\"", "", "tilewidth must be given"},
      {"everything.tmx", "width=\"8\" height=\"6\"", "width=\"99999\" height=\"99999\"",
       "limit of 4194304 cells"},
      {"everything.tmx", "sets/spaced.tsx", "level.tmx", "“map” where a “tileset” is needed"},
      {"everything.tmx", "sets/spaced.tsx", "sets/gone.tsx", "gone.tsx"},
      {"everything.tmx", "sets/spaced.tsx", "../spaced.tsx", "folder"},
      {"sets/spaced.tsx", "spaced.png", "../../spaced.png", "folder"},
      {"sets/spaced.tsx", "spaced.png", "/spaced.png", "folder"},
      {"sets/spaced.tsx", "spaced.png", "C:/art/spaced.png", "in “sets/spaced.tsx”, line 3"},
      {"sets/coin.tx", "</template>", "", "damaged or cut off"},
      {"everything.tmj", "\"orthogonal\"", "\"oblique\"", "does not support oblique maps"},
      {"everything.tmj", "\"layers\":[", "\"layers\":", "damaged or cut off"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_autoptr(MemoryFiles) files = new_folder();
    edit_file(files, edits[i][0], edits[i][1], edits[i][2]);
    assert_refused(files, g_str_has_suffix(edits[i][0], "j") ? "everything.tmj" : "everything.tmx",
                   edits[i][3]);
  }
}

static void
test_deep_and_empty(void)
{
  g_autoptr(MemoryFiles) files = new_folder();
  g_autofree char *brackets = g_strnfill(1000000, '[');
  memory_files_put(files, "a.tmj", brackets, -1);
  assert_refused(files, "a.tmj", "not JSON as Tiled writes it");
  memory_files_put(files, "a.tmj", "", -1);
  assert_refused(files, "a.tmj", "“a.tmj”");
  memory_files_put(files, "a.tmx", "", -1);
  assert_refused(files, "a.tmx", "“a.tmx”");

  edit_file(files, "level.tmx", "</map>", "<x/></map>");
  for (int depth = 1; depth <= LIMIT_MAP_NESTING + 1; depth++) {
    g_bytes_unref(convert(files, "level.tmx"));
    edit_file(files, "level.tmx", "<x/>", "<group><x/></group>");
  }
  assert_refused(files, "level.tmx", "more than 16 deep");
}

/* libxml2 stops at 10 MB of text in one element unless it is told otherwise. */
static void
test_large_layer(void)
{
  enum { SIDE = 1500 };
  g_autoptr(MemoryFiles) files = new_folder();
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(text,
                  "<map orientation=\"orthogonal\" width=\"%d\" height=\"%d\" tilewidth=\"8\""
                  " tileheight=\"8\"><layer name=\"a\" width=\"%d\" height=\"%d\">"
                  "<data encoding=\"csv\">",
                  SIDE, SIDE, SIDE, SIDE);
  for (int cell = 1; cell < SIDE * SIDE; cell++)
    g_string_append(text, cell % SIDE ? "    0," : "    0,\r\n");
  g_string_append(text, "0</data></layer></map>");
  g_assert_cmpuint(text->len, >, 12 << 20);
  memory_files_put(files, "a.tmx", text->str, -1);
  g_bytes_unref(convert(files, "a.tmx"));
}

static void
test_document_types(void)
{
  g_autoptr(MemoryFiles) files = new_folder();
  g_autoptr(GBytes) plain = convert(files, "level.tmx");

  edit_file(files, "level.tmx", "<map", "<!DOCTYPE map SYSTEM \"map.dtd\"><map");
  g_autoptr(GBytes) from_early_tiled = convert(files, "level.tmx");
  g_assert_true(g_bytes_equal(plain, from_early_tiled));

  edit_file(files, "level.tmx", "SYSTEM \"map.dtd\"", "[<!ENTITY a \"b\"><!ENTITY c \"&a;&a;\">]");
  assert_refused(files, "level.tmx", "defines XML entities");
}

#define TILES_AS_JSON \
  "\"tilewidth\": 8, \"tileheight\": 8, \"tilesets\": [{\"firstgid\": 1, \"source\": \"a.tsj\"}]"

static void
test_infinite_json(void)
{
  g_autoptr(Rig) rig = rig_with_maps(SHOW(
      "a.tmj") "SET LAYER 0 !! camera((-16, -8))\n"
               "PRINT TILEMAP(\"m\").first_cell; TILEMAP(\"m\").columns; FINDTILES(\"m\", \"solid\");"
               " TILEMAP(\"m\").properties");
  memory_files_put(
      rig->files, "a.tsj",
      "{\"type\": \"tileset\", \"tilewidth\": 8, \"tileheight\": 8, \"image\": \"tiles.png\","
      " \"tiles\": [{\"id\": 1, \"class\": \"solid\"}]}",
      -1);
  memory_files_put(
      rig->files, "a.tmj",
      "{\"infinite\": true, " TILES_AS_JSON ", \"layers\": [{\"chunks\": ["
      "{\"x\": -2, \"y\": -1, \"width\": 2, \"height\": 1, \"data\": [2, 0]},"
      "{\"x\": 4, \"y\": 0, \"width\": 2, \"height\": 1, \"data\": [1, 2]}]}],"
      "\"properties\": [{\"name\": \"boss\", \"type\": \"class\", \"value\": {\"Hp\": 3, \"at\": {\"k\": \"v\"}}}]}",
      -1);
  rig_play(rig, 1);
  assert_printed(rig, "(-2, -1)8[(-2, -1), (5, 0)]{boss: {hp: 3, at: {k: \"v\"}}}");
  g_assert_cmphex(rig_pixel(rig, 4, 4), ==, 0x3CB450);
}

static void
test_parallax_and_scenery(void)
{
  g_autoptr(Rig) rig =
      rig_with_maps("SCREEN 40, 40\n" SHOW("a.tmx") "SET LAYER 0 !! camera((1000, 0))");
  memory_files_put(
      rig->files, "a.tmx",
      "<map width='1' height='1' tilewidth='8' tileheight='8' parallaxoriginx='20'>"
      "<tileset firstgid='1' tilewidth='8' tileheight='8' objectalignment='center'>"
      "<image source='tiles.png'/></tileset>"
      "<imagelayer parallaxx='0.5' repeatx='1'><image source='sets/log.png'/></imagelayer>"
      "<layer width='1' height='1' parallaxx='0' offsety='8'><data><tile gid='3'/></data></layer>"
      "<objectgroup class='scenery'><object gid='4' x='1020' y='31' width='2' height='4'/>"
      "<object gid='1' x='1020' y='30' width='16' height='16'/>"
      "<object template='sets/coin.tx' x='1032' y='40'/></objectgroup></map>",
      -1);
  rig_play(rig, 1);
  /* The log is 14 wide, with a dark left edge, and has moved by 500. */
  g_assert_cmphex(rig_pixel(rig, 4, 1), ==, 0x141414);
  g_assert_cmphex(rig_pixel(rig, 32, 1), ==, 0x141414);
  g_assert_cmphex(rig_pixel(rig, 4, 12), ==, 0x465ADC);
  g_assert_cmphex(rig_pixel(rig, 12, 22), ==, 0xFFFFFF);
  g_assert_cmphex(rig_pixel(rig, 20, 31), ==, 0xE6C83C);
  g_assert_cmphex(rig_pixel(rig, 36, 36), ==, 0x3CC8D2);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  add_map_cases("/tiled", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/tiled/matches-tiled", test_matches_tiled);
  g_test_add_func("/tiled/json-is-the-same", test_json_is_the_same);
  g_test_add_func("/tiled/plays-from-the-stored-form", test_plays_from_the_stored_form);
  g_test_add_func("/tiled/damaged-stored-form", test_damaged_stored_form);
  g_test_add_func("/tiled/refusals", test_refusals);
  g_test_add_func("/tiled/deep-and-empty", test_deep_and_empty);
  g_test_add_func("/tiled/large-layer", test_large_layer);
  g_test_add_func("/tiled/document-types", test_document_types);
  g_test_add_func("/tiled/infinite-json", test_infinite_json);
  g_test_add_func("/tiled/parallax-and-scenery", test_parallax_and_scenery);
  return rig_run_tests();
}
