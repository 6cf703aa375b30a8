/* The built-ins of maps. level.tmx has cells of 8 × 8:
 *
 *   ~......#    # solid      = platform
 *   .......#    _ solid in its lowest 3 pixels, and ^ the same upside down
 *   .=.....#    g in a hidden, solid layer that lies 3 pixels lower
 *   ..._^.g#    ~ animated water
 *   .......#
 *   #####.##
 */
#include "folder.h"
#include "tests/engine/seeks.h"

#define LEVEL BLOCK "LOADMAP \"level.tmx\", \"m\"\n"
#define GO                                                           \
  "SUB go(start, movement, drop)\nSET SPRITE 0 !! position(start)\n" \
  "PRINT SLIDE(0, movement, \"m\", drop); SPRITE(0).position; ONGROUND(0, \"m\")\nEND SUB\n"
#define MADE(rows, legend) SHEET "MAKEMAP \"m\", " rows ", \"sheet\", " legend "\n"

static const Case cases[] = {
    {"falls-and-slides", LEVEL GO "go (0, 30), (3, 20), 0", "(3, 0)(3, 36)1"},
    {"runs-over-seams", LEVEL GO "go (0, 36), (30, 0.3), 0", "(30, 0)(30, 36)1"},
    {"no-tunnelling", LEVEL GO "go (0, 2), (1e12, 0), 0 : go (1e6, 2), (-2e6, 0), 0",
     "(0, 0)(52, 2)0 (0, 0)(64, 2)0"},
    {"falls-through-a-gap", LEVEL GO "go (42, 30), (0, 100), 0", "(0, 100)(42, 130)0"},
    {"platform",
     LEVEL GO "go (9, 0), (0, 30), 0 : go (9, 30), (0, -30), 0 : go (0, 17), (20, 0), 0",
     "(0, 0)(9, 12)1 (0, -30)(9, 0)0 (20, 0)(20, 17)0"},
    {"drops-through", LEVEL GO "go (9, 12), (0, 99), 1", "(0, 0)(9, 36)1"},
    {"collision-shapes", LEVEL GO "go (25, 0), (0, 30), 0 : go (34, 36), (0, -30), 0",
     "(0, 0)(25, 25)1 (0, 0)(34, 27)0"},
    {"hidden-layer-with-offset", LEVEL GO "go (49, 0), (0, 30), 0", "(0, 0)(49, 23)1"},
    {"gets-out-of-a-wall", LEVEL GO "go (55, 2), (-9, 0), 0", "(-9, 0)(46, 2)0"},
    {"solid-points",
     LEVEL "FOR EACH p IN [(56, 0), (55.9, 0), (64, 0), (24, 28), (24, 29), (8, 16), (0, 1e30)]\n"
           "PRINT SOLID(\"m\", p);\nNEXT",
     "1000110"},
    {"set-solid",
     LEVEL
     "SETSOLID \"m\", [\"water\", 5] : SETSOLID \"m\", 0, \"none\"\n"
     "PRINT SOLID(\"m\", (0, 0)); SOLID(\"m\", (56, 0)); TILEINFO(\"m\", 3); TILEINFO(\"m\", -1)",
     "10{class: \"water\", solid: 1, platform: 0}{class: \"\", solid: 0, platform: 0}"},
    {"tiles",
     LEVEL "PRINT TILE(\"m\", (6, 3)); TILE(\"m\", (6, 3), \"ground\"); TILE(\"m\", (-1, 0))\n"
           "SETTILE \"m\", (6, 3), -1 : SETTILE \"m\", (2.5, 0), \"water\"\n"
           "PRINT TILE(\"m\", (6, 3)); FINDTILES(\"m\", 3); FINDTILES(\"m\", \"platform\")\n"
           "LOADMAP \"LEVEL.tmx\", \"M\" : PRINT TILE(\"m\", (6, 3)); MAPCELL(\"m\", (-1, 8))",
     "4-1-1 -1[(0, 0), (2, 0)][(1, 2)] 4(-1, 1)"},
    {"touching",
     LEVEL
     "SET SPRITE 0 !! position((52, 36)) : PRINT TOUCHINGTILES(0, \"m\")\n"
     "SET SPRITE 0 !! position((53, 33)) : PRINT TOUCHINGTILES(0, \"m\"); TOUCHINGTILES(0, \"m\", 4)",
     "[] [(6, 3), (7, 4)][(6, 3)]"},
    {"facts",
     LEVEL
     "SET MAP \"m\", \"glass\" !! visible(1) alpha(0.5)\n"
     "PRINT TILEMAP(\"m\").width; TILEMAP(\"m\").height; TILEMAP(\"m\").columns; TILEMAP(\"m\").rows;"
     " TILEMAP(\"m\").tile_size; TILEMAP(\"m\").layers[1]",
     "644886(8, 8){name: \"Glass\", kind: \"tiles\", visible: 1, alpha: 0.5, solid: 1}"},
    {"made",
     MADE(
         "[\"é .o\", \"O@\"]",
         "{\"é\": 3, \"o\": 0, \"O\": 1, \"@\": \"hero\"} !! platform(\"é\")") "PRINT TILEMAP(\"m\").width; TILE(\"m\", (0, 0)); FINDTILES(\"m\", \"O\"); TILEINFO(\"m\", 3).platform;"
                                                                               " MAPOBJECTS(\"m\", \"hero\")[0].position",
     "83[(0, 1)]1(2, 2)"},
    {"characters-share-a-frame",
     SHEET
     "MAKEMAP \"m\", [\"#s=\"], \"sheet\", {\"#\": 2, s: 2, \"=\": 2} !! solid(\"#\")\n"
     "PRINT SOLID(\"m\", (1, 1)); SOLID(\"m\", (3, 1)); TILE(\"m\", (1, 0))\n"
     "SETTILE \"m\", (0, 0), \"=\" : PRINT FINDTILES(\"m\", \"=\"); LEN(FINDTILES(\"m\", 2))\n"
     "SETSOLID \"m\", 2 : PRINT SOLID(\"m\", (3, 1)); SOLID(\"m\", (5, 1))",
     "102 [(0, 0), (2, 0)]3 11"},
    {"made-empty", MADE("[]", "{}") "PRINT TILE(\"m\", (0, 0)); SOLID(\"m\", (0, 0))", "-10"},
    {"unknown-character", MADE("[\"#\", \"#?\"]", "{\"#\": 0}"),
     "error: “?”, which is in column 1 of row 1"},
    {"frame-too-high", MADE("[]", "{\"#\": 4}"), "error: a frame from 0 to 3"},
    {"long-key", MADE("[]", "{wall: 0}"), "error: each one character"},
    {"row-not-text", MADE("[1]", "{}"), "error: row 0 of the map is not a string"},
    {"solid-without-frame", MADE("[]", "{} !! solid(\"#\")"), "error: gives “#” no frame"},
    {"too-many-cells",
     "DIM rows$(4096) : FOR i = 0 TO 1024 : rows$[0] += \" \" : NEXT\n" MADE("rows$", "{}"),
     "error: limit of 4194304 cells"},
    {"too-many-maps", SHEET "FOR i = 0 TO 256 : MAKEMAP \"m\" + i, [], \"sheet\", {} : NEXT",
     "error: 256 maps"},
    {"unknown-map", "LOADMAP \"level.tmx\", \"level\" : n$ = \"levle\" : SET LAYER 0 !! map(n$)",
     "error: Did you mean “level”"},
    {"unknown-layer", LEVEL "PRINT TILE(\"m\", (0, 0), \"Gruond\")",
     "error: Did you mean “Ground”"},
    {"unknown-tile", LEVEL "SETTILE \"m\", (0, 0), 6", "error: no tile 6"},
    {"cell-outside", LEVEL "SETTILE \"m\", (8, 0), 1", "error: from (0, 0) to (7, 5)"},
    {"not-a-map", "LOADMAP \"tiles.png\", \"m\"", "error: is not a map"},
};

/* However it is thrown about, a box in a closed room never ends up in a wall or outside. */
static void
test_random_moves(void)
{
  g_autoptr(Rig) rig = rig_with_maps(
      BLOCK
      "LOADIMG \"tiles.png\", \"t\" !! frames((8, 8))\n"
      "MAKEMAP \"m\", [\"#######\", \"#  #  #\", \"# # = #\", \"#    ##\", \"#######\"], \"t\", _\n"
      "  {\"#\": 0, \"=\": 1} !! solid(\"#\") platform(\"=\")\n"
      "SET SPRITE 0 !! position((9, 9)) scale(1.1)\n"
      "FOR i = 1 TO 3000\n"
      "  SLIDE 0, (RND(-1, 1), RND(-1, 1)) * 10 ^ RND(-1, 3), \"m\"\n"
      "  ASSERT LEN(TOUCHINGTILES(0, \"m\", \"#\")) = 0\n"
      "  ASSERT SPRITE(0).x > 0 AND SPRITE(0).x < 48 AND SPRITE(0).y > 0 AND SPRITE(0).y < 32\n"
      "  stood += ONGROUND(0, \"m\")\n"
      "NEXT\n"
      "PRINT stood > 300");
  rig_play(rig, 1);
  assert_printed(rig, "1");
}

static void
test_animation(void)
{
  g_autoptr(Rig) rig =
      rig_with_maps("LOADMAP \"level.tmx\", \"m\" : SET LAYER 0 !! map(\"m\") : PAUSE");
  for (int frame = 0; frame < 12; frame++) {
    rig_play(rig, 1);
    g_assert_cmphex(rig_pixel(rig, 4, 4), ==, frame % 9 < 6 ? 0xE6C83C : 0x965A28);
  }
  g_assert_false(engine_is_still(rig->engine));
}

static void
test_chosen_layers(void)
{
  g_autoptr(Rig) rig = rig_with_maps("LOADMAP \"level.tmx\", \"m\" !! layers([\"Glass\"])\n"
                                     "SETTILE \"m\", (0, 0), 0, \"Glass\" !! flip_y(TRUE)\n"
                                     "SET LAYER 0 !! map(\"m\")");
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 60, 4), ==, 0);
  g_assert_cmphex(rig_pixel(rig, 2, 10), ==, 0xFFFFFF);
}

static void
test_rewinding(void)
{
  g_autoptr(Rig) rig = rig_with_maps(
      "SCREEN 64, 48\n" SHEET "LOADMAP \"level.tmx\", \"m\" : SET LAYER 0 !! map(\"m\")\n"
      "DO\n"
      "  IF FRAME MOD 70 = 30 THEN LOADMAP \"everything.tmx\", \"m\"\n"
      "  IF FRAME MOD 70 = 60 THEN MAKEMAP \"m\", [\"a\" + FRAME MOD 3 + \"......\", \"\", \"\", \"\", \"\", \"\"], _\n"
      "    \"sheet\", {\"a\": 0, \"0\": 1, \"1\": 2, \"2\": 3}\n"
      "  SETTILE \"m\", (RND(8), RND(6)), RND(4)\n"
      "  SETSOLID \"m\", RND(4), [\"none\", \"solid\"][FRAME MOD 2]\n"
      "  SET MAP \"m\", TILEMAP(\"m\").layers[0].name !! alpha(RND())\n"
      "  seen += SOLID(\"m\", (RND(16), RND(12)))\n"
      "LOOP");
  assert_seeks_agree(rig->engine, 220, 12);
}

static void
test_saved_again_in_tiled(void)
{
  g_autoptr(Rig) rig =
      rig_with_maps("LOADMAP \"everything.tmx\", \"m\" : SETTILE \"m\", (0, 0), 2, \"Ground\"\n"
                    "DO : PRINT TILEINFO(\"m\", 7).worth; TILE(\"m\", (0, 0), \"Ground\") : LOOP");
  rig_play(rig, 1);
  edit_file(rig->files, "sets/spaced.tsx", "\"5\"", "\"7\"");
  g_assert_true(engine_reload_file(rig->engine, "sets/spaced.tsx"));
  g_assert_false(engine_reload_file(rig->engine, "level.tmx"));
  rig_play(rig, 1);
  assert_printed(rig, "52 72");

  edit_file(rig->files, "everything.tmx", "</map>", "");
  engine_reload_file(rig->engine, "everything.tmx");
  rig_play(rig, 1);
  g_autofree char *printed = rig_take_printed(rig);
  g_assert_true(strstr(printed, "cut off") && g_str_has_suffix(printed, "72"));
}

static void
test_layers_saved_again_in_tiled(void)
{
  g_autoptr(Rig) rig = rig_with_maps(
      "LOADMAP \"level.tmx\", \"m\"\n"
      "SET MAP \"m\", \"Ground\" !! visible(TRUE) : SET MAP \"m\", \"Glass\" !! alpha(0.25)\n"
      "WAIT : FOR EACH l IN TILEMAP(\"m\").layers : PRINT l.visible : PRINT l.alpha : NEXT");
  rig_play(rig, 1);
  edit_file(rig->files, "level.tmx", "visible=\"0\"", "opacity=\"0.5\"");
  edit_file(rig->files, "level.tmx", "\"Ground\"", "\"Ground\" visible=\"0\" opacity=\"0.5\"");
  g_assert_true(engine_reload_file(rig->engine, "level.tmx"));
  rig_play(rig, 1);
  assert_printed(rig, "1 0.5 1 0.25");
}

#define SHOW_LAYERS "\nDO : FOR EACH l IN TILEMAP(\"m\").layers : PRINT l.visible : NEXT : LOOP"

static void
test_layers_taken_off_the_line(void)
{
  g_autoptr(Rig) rig =
      rig_with_maps("LOADMAP \"level.tmx\", \"m\" !! layers(\"Glass\")" SHOW_LAYERS);
  rig_play(rig, 1);
  rig_swap(rig, "LOADMAP \"level.tmx\", \"m\"" SHOW_LAYERS);
  rig_play(rig, 1);
  assert_printed(rig, "0 1 1 0");
}

static void
test_repainted_image_keeps_its_clear_color(void)
{
  g_autoptr(Rig) rig =
      rig_with_maps("LOADMAP \"level.tmx\", \"m\" : SET LAYER 0 !! map(\"m\") : PAUSE");
  edit_file(rig->files, "level.tmx", "\"tiles.png\"", "\"tiles.png\" trans=\"c83c3c\"");
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 60, 4), ==, 0);
  guint32 pixels[8 * 8] = {0xC83C3CFF, 0x00FF00FF};
  rig_put_image(rig, "tiles.png", 8, 8, pixels);
  engine_reload_file(rig->engine, "tiles.png");
  g_assert_cmphex(rig_pixel(rig, 56, 0), ==, 0);
  g_assert_cmphex(rig_pixel(rig, 57, 0), ==, 0x00FF00);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  add_map_cases("/playing", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/playing/random-moves", test_random_moves);
  g_test_add_func("/playing/animation", test_animation);
  g_test_add_func("/playing/chosen-layers", test_chosen_layers);
  g_test_add_func("/playing/rewinding", test_rewinding);
  g_test_add_func("/playing/saved-again-in-tiled", test_saved_again_in_tiled);
  g_test_add_func("/playing/layers-saved-again-in-tiled", test_layers_saved_again_in_tiled);
  g_test_add_func("/playing/layers-taken-off-the-line", test_layers_taken_off_the_line);
  g_test_add_func("/playing/repainted-image", test_repainted_image_keeps_its_clear_color);
  return rig_run_tests();
}
