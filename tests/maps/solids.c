/* Slopes, Tiled's shapes, solid sprites, ways and rays. Cells are 8 × 8, and sprite 0 is 4 × 4. */
#include "folder.h"
#include "tests/engine/seeks.h"

#define TILES \
  BLOCK       \
  "LOADIMG \"tiles.png\", \"t\" !! frames((8, 8))\n"
#define LEGEND                                                                        \
  "\"t\", {\"#\": 0, \"/\": 1, \"L\": 2, \"=\": 3} !! solid(\"#\") platform(\"=\")\n" \
  "SETSOLID \"m\", \"/\", \"slope up\" : SETSOLID \"m\", \"L\", \"slope down\"\n"
#define SHAPES \
  BLOCK        \
  "LOADMAP \"shapes.tmx\", \"m\"\n"

/* Prints where it ends, its highest place, and how often it was in the air or slowed. */
#define WALK                                                                              \
  "SUB walk(start, speed, count)\n"                                                       \
  "SET SPRITE 0 !! position(start) : top = 99\n"                                          \
  "FOR i = 1 TO count\n"                                                                  \
  "slowed += SLIDE(0, speed, \"m\").x <> speed.x : flew += NOT ONGROUND(0, \"m\")\n"      \
  "top = MIN(top, SPRITE(0).y)\n"                                                         \
  "NEXT\n"                                                                                \
  "PRINT ROUND(SPRITE(0).position * 100) / 100; ROUND(top); \" \"; flew; \" \"; slowed\n" \
  "END SUB\n"

/* Sprite 0 stands on sprite 1, which is 16 × 4. */
#define LIFT                                                                              \
  TILES                                                                                   \
  "ENABLE SPRITE 1 !! image(\"block\") scale((4, 1)) position((8, 20)) group(\"lift\")\n" \
  "SHOW SPRITE 1 : SET SPRITE 0 !! position((10, 10)) : SLIDE 0, (0, 9), [\"lift\"]\n"

static const Case cases[] = {
    {"over-a-hill",
     TILES WALK
     "MAKEMAP \"m\", [\"\", \"   /L\", \"  /##L\", \"#########\"], _\n" LEGEND
     "walk (0, 20), (1, 0.2), 60 : walk (60, 20), (-7.5, 0), 8 : walk (0, 20), (0.07, 3), 900",
     "(60, 20)4 0 0 (0, 20)4 0 0 (63, 20)4 0 0"},
    {"stands-still-on-a-slope",
     TILES WALK "MAKEMAP \"m\", [\" /\", \"##\"], _\n" LEGEND "walk (8, 0), (0, 5), 9",
     "(8, 0)0 0 0"},
    {"back-of-a-slope-is-a-wall",
     TILES WALK "MAKEMAP \"m\", [\" L\", \"###\"], _\n" LEGEND "walk (0, 4), (1, 1), 9",
     "(4, 4)4 0 5"},
    {"wall-at-the-top",
     TILES WALK "MAKEMAP \"m\", [\"  #\", \" /#\", \"###\"], _\n" LEGEND "walk (0, 12), (1, 1), 20",
     "(12, 4)4 0 8"},
    {"ceiling-over-a-slope",
     TILES WALK "MAKEMAP \"m\", [\"###\", \" / \", \"###\"], _\n" LEGEND "walk (0, 12), (1, 1), 20",
     "(8, 8)8 0 12"},
    {"jumps-off-a-slope",
     TILES WALK "MAKEMAP \"m\", [\"\", \"L\", \"##\"], _\n" LEGEND "walk (1, 5), (1, -0.1), 3",
     "(4, 4.7)5 3 0"},
    {"flipped-slope",
     TILES "MAKEMAP \"m\", [\"/\"], _\n" LEGEND "SETTILE \"m\", (0, 0), \"/\" !! flip_y(TRUE)\n"
           "PRINT SOLID(\"m\", (6, 1)); SOLID(\"m\", (6, 7)); TILEINFO(\"m\", 1).solid",
     "101"},
    {"shapes-as-drawn",
     SHAPES
     "FOR EACH p IN [(7, 7), (3, 1), (20, 4), (16.5, 0.5), (33, 1), (36, 3), (36, 7), (43, 1),\n"
     "(64, 10), (70, 1), (84, 4)]\n"
     "PRINT SOLID(\"m\", p);\n"
     "NEXT",
     "10101011100"},
    {"hand-drawn-slopes",
     SHAPES WALK "walk (0, 20), (1.3, 0.3), 35 : walk (45, 20), (-0.1, 1), 450",
     "(45.5, 20)12 0 0 (0, 20)12 0 0"},
    {"sloping-platform", SHAPES WALK "walk (48, 20), (1, 1), 32 : walk (80, 20), (-1, 1), 6",
     "(80, 12)12 0 0 (74, 20)20 0 0"},
    {"lift-carries",
     LIFT "SPRITE(1).position += (30, -9) : PRINT SPRITE(0).position; ONGROUND(0, \"lift\")\n"
          "SLIDE 1, (-2, 50), [] : PRINT SPRITE(0).position",
     "(40, 7)1 (38, 57)"},
    {"lift-leaves-what-has-left",
     LIFT "SPRITE(0).y -= 3 : SPRITE(1).x += 2 : PRINT SPRITE(0).position", "(10, 13)"},
    {"lift-rises-into-a-faller",
     LIFT "SLIDE 0, (0, -1), [\"lift\"] : SPRITE(1).y -= 3 : PRINT SPRITE(0).position", "(10, 13)"},
    {"lift-pushes-sideways",
     LIFT "SET SPRITE 0 !! position((25, 20)) : SPRITE(1).x += 3 : PRINT SPRITE(0).position",
     "(27, 20)"},
    {"rider-stops-at-a-wall",
     LIFT "MAKEMAP \"m\", [\"\", \"\", \"  #\"], _\n" LEGEND
          "SLIDE 0, (0, 1), [\"m\", \"lift\"] : SPRITE(1).x += 4 : PRINT SPRITE(0).position",
     "(12, 16)"},
    {"stacks-ride",
     LIFT
     "SET SPRITE 0 !! group(\"lift\") : ENABLE SPRITE 2\n"
     "SHOW SPRITE 2 !! image(\"block\") position((10, 0)) group(\"lift\") : SLIDE 2, (0, 99), \"lift\"\n"
     "SPRITE(1).position += (5, -5) : PRINT SPRITE(0).position; SPRITE(2).position",
     "(15, 11)(15, 7)"},
    {"group-that-has-emptied", LIFT "DISABLE SPRITE 1 : PRINT SLIDE(0, (0, 30), \"lift\")",
     "(0, 30)"},
    {"solid-outline",
     LIFT
     "SET SPRITE 1 !! scale(1) shape([(0, 0), (20, -10), (20, 0)]) : SET SPRITE 0 !! position((0, 16))\n"
     "SLIDE 0, (14, 0), [\"lift\", \"none yet\"] : PRINT SPRITE(0).position",
     "(14, 11)"},
    {"hidden-is-not-solid", LIFT "HIDE SPRITE 1 : PRINT ONGROUND(0, [\"lift\"])", "0"},
    {"unknown-map", BLOCK "n$ = \"nowhere\" : SLIDE 0, (1, 1), n$",
     "error: no map called “nowhere”"},
    {"not-a-name", BLOCK "SLIDE 0, (1, 1), [3]", "error: names of maps and groups"},
    {"ways",
     TILES "MAKEMAP \"m\", [\" # \", \"  =\", \"   \"], _\n" LEGEND
           "PRINT FINDPATH(\"m\", (0, 0), (2, 0), TRUE); FINDPATH(\"m\", (0, 1), (1, 2), TRUE)\n"
           "PRINT FINDPATH(\"m\", (0, 0), (0.5, 0)); FINDPATH(\"m\", (0, 0), (1, 0))\n"
           "PRINT FINDPATH(\"m\", (-1, 0), (0, 0))",
     "[(0, 1), (1, 1), (2, 1), (2, 0)][(1, 2)] []NOTHING NOTHING"},
    {"ways-follow-changes",
     TILES "MAKEMAP \"m\", [\" # \"], _\n" LEGEND "PRINT FINDPATH(\"m\", (0, 0), (2, 0))\n"
           "SETTILE \"m\", (1, 0), \"=\" : PRINT LEN(FINDPATH(\"m\", (0, 0), (2, 0)))\n"
           "SETSOLID \"m\", \"=\" : PRINT FINDPATH(\"m\", (0, 0), (2, 0))",
     "NOTHING 2 NOTHING"},
    {"ways-round-shapes",
     SHAPES "PRINT LEN(FINDPATH(\"m\", (6, 0), (9, 0))); FINDPATH(\"m\", (6, 0), (5, 0))",
     "7NOTHING"},
    {"rays",
     TILES "MAKEMAP \"m\", [\"   #\", \" = /\"], _\n" LEGEND
           "SUB ray(a, b) : PRINT RAYCAST(\"m\", a, b) : END SUB\n"
           "ray (-1e9, 4), (1e9, 4) : ray (99, 4), (0, 4) : ray (0, 12), (64, 12)\n"
           "ray (12, 0), (12, 99) : ray (12, 99), (12, 0) : ray (25, 1), (0, 0)\n"
           "ray (24, 4), (0, 4) : ray (0, 4), (23.9, 4) : ray (1, 1), (1, 1)",
     "(24, 4) (32, 4) (28, 12) (12, 8) NOTHING (25, 1) NOTHING NOTHING NOTHING"},
    {"no-ray-between-corners",
     TILES "MAKEMAP \"m\", [\" #\", \"# \"], _\n" LEGEND "PRINT RAYCAST(\"m\", (4, 4), (12, 12))",
     "(8, 8)"},
    {"endless-ray", SHAPES "far = 1e308 : PRINT RAYCAST(\"m\", (0, 0), (far * 9, 0))",
     "error: the ray is endless"},
    {"random-moves-among-slopes",
     TILES
     "MAKEMAP \"m\", [\"#########\", \"#   /L  #\", \"# L     #\", \"#  /#L /#\", \"#########\"], _\n" LEGEND
     "SETTILE \"m\", (6, 1), \"/\" !! flip_y(TRUE)\n"
     "SET SPRITE 0 !! position((9, 9))\n"
     "FOR i = 1 TO 1500\n"
     "SLIDE 0, (RND(-1, 1), RND(-1, 1)) * 10 ^ RND(-1, 2), \"m\"\n"
     "FOR EACH corner IN [(0.001, 0.001), (3.999, 0.001), (0.001, 3.999), (3.999, 3.999)]\n"
     "ASSERT NOT SOLID(\"m\", SPRITE(0).position + corner)\n"
     "NEXT\n"
     "ASSERT SPRITE(0).x > 7 AND SPRITE(0).x < 61 AND SPRITE(0).y > 7 AND SPRITE(0).y < 29\n"
     "NEXT\n"
     "PRINT i",
     "1501"},
    {"ways-are-shortest",
     TILES
     "FOR round = 1 TO 40\n"
     "rows = [] : slant = round MOD 2\n"
     "FOR y = 0 TO 7\n"
     "PUSH rows, \"\" : FOR x = 0 TO 7 : rows[y] += MID(\" #\", 1 + (RND() < 0.25), 1) : NEXT\n"
     "NEXT\n"
     "MAKEMAP \"m\", rows, \"t\", {\"#\": 0} !! solid(\"#\")\n"
     "DIM best(7, 7) : FOR i = 1 TO 63 : best[i MOD 8, i \\ 8] = 999 : NEXT\n"
     "DO : changed = FALSE\n"
     "FOR i = 0 TO 64 * 9 - 1\n"
     "a = (i \\ 9 MOD 8, i \\ 72) : d = (i MOD 3 - 1, i \\ 3 MOD 3 - 1) : b = a + d\n"
     "IF MIN(b.x, b.y) < 0 OR MAX(b.x, b.y) > 7 OR TILE(\"m\", b) = 0 THEN CONTINUE\n"
     "cuts = TILE(\"m\", (a.x, b.y)) = 0 OR TILE(\"m\", (b.x, a.y)) = 0\n"
     "IF d.x * d.y AND (cuts OR NOT slant) THEN CONTINUE\n"
     "cost = best[a.x, a.y] + LENGTH(d)\n"
     "IF cost < best[b.x, b.y] THEN best[b.x, b.y] = cost : changed = TRUE\n"
     "NEXT\n"
     "LOOP WHILE changed\n"
     "way = FINDPATH(\"m\", (0, 0), (7, 7), slant) : total = 0 : a = (0, 0)\n"
     "IF way = NOTHING THEN way = [] : total = 999 ELSE found += 1\n"
     "FOR EACH b IN way : total += DISTANCE(a, b) : a = b : NEXT\n"
     "ASSERT ABS(total - best[7, 7]) < 1e-9\n"
     "NEXT\n"
     "PRINT found > 10",
     "1"},
};

/* The file is level.tmx as Sheen 0.1 exported it. */
static void
test_version_1(void)
{
  g_autoptr(Rig) rig = rig_with_maps(
      BLOCK
      "LOADMAP \"version-1.map\", \"m\"\n"
      "SET SPRITE 0 !! position((25, 0)) : SLIDE 0, (0, 30), \"m\"\n"
      "PRINT SPRITE(0).y; SOLID(\"m\", (34, 26)); SOLID(\"m\", (34, 28)); SOLID(\"m\", (60, 4))");
  rig->files->files.import = NULL;
  rig_play(rig, 1);
  assert_printed(rig, "25101");
}

static void
test_riding_a_behavior(void)
{
  g_autoptr(Rig) rig = rig_with_maps(
      LIFT "BEHAVIOR \"go\"\n"
           "USE PROPERTY \"position\" !! by((40, -15)) duration(25) yoyo(TRUE) repeat(TRUE)\n"
           "END BEHAVIOR\n"
           "SCREEN 64, 32 : SET SPRITE 1 !! behavior(\"go\")\n"
           "DO\n"
           "ASSERT DISTANCE(SPRITE(0).position - SPRITE(1).position, (2, -4)) < 1e-6\n"
           "IF FRAME MOD 3 = 0 THEN SLIDE 0, (0, 0.2), [\"lift\"]\n"
           "LOOP");
  assert_seeks_agree(rig->engine, 120, 8);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  add_map_cases("/solids", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/solids/version-1", test_version_1);
  g_test_add_func("/solids/riding-a-behavior", test_riding_a_behavior);
  return rig_run_tests();
}
