/* Layers that follow, zoom, turn and pause. */
#include "tests/engine/rig.h"
#include "tests/engine/seeks.h"

#define FLY                                       \
  "BEHAVIOR \"fly\"\n"                            \
  "USE PROPERTY \"x\" !! by(100) duration(100)\n" \
  "END BEHAVIOR\n"

static const Case cases[] = {
    {"converting",
     "SET LAYER 1 !! camera((10, 0)) zoom(2) angle(90)\n"
     "PRINT TOSCREEN((175, 120), 1); TOWORLD((160, 130), 1); TOWORLD((1, 2), 0)",
     "(160, 130)(175, 120)(1, 2)"},
    {"following",
     BLOCK "SET LAYER 0 !! follow(0) : SPRITE(0).position = (200.25, 0)\n"
           "PRINT LAYER(0).camera; LAYER(0).follow\n"
           "WAIT : DISABLE SPRITE 0 : WAIT : PRINT LAYER(0).camera",
     "(42.25, -118)0 (42, -118)"},
    {"setting-the-camera-ends-following",
     BLOCK "SET LAYER 0 !! follow(0) : LAYER(0).camera = (1, 2) : SPRITE(0).x = 9\n"
           "PRINT LAYER(0).camera; LAYER(0).follow",
     "(1, 2)NOTHING"},
    {"limits",
     BLOCK
     "SET LAYER 0 !! follow(0) limits((0, 0, 1000, 100)) zoom(2) : PRINT TOWORLD((0, 120), 0)\n"
     "SPRITE(0).x = 5000 : PRINT TOWORLD((320, 120), 0)",
     "(0, 50) (1000, 50)"},
    {"following-nobody", "SET LAYER 0 !! follow(7)", "error: sprite 7 is not enabled"},
    {"zoom-and-angle-can-move",
     "BEHAVIOR \"in\"\n"
     "USE PROPERTY \"zoom\" !! to(3) duration(10)\n"
     "USE PROPERTY \"angle\" !! by(20) duration(10)\n"
     "END BEHAVIOR\n"
     "SET LAYER 0 !! behavior(\"in\") : WAIT 5 : PRINT LAYER(0).zoom; LAYER(0).angle",
     "210"},
    {"pausing-one-layer",
     FLY "ENABLE SPRITE 1 !! behavior(\"fly\") : ENABLE SPRITE 2 !! behavior(\"fly\") layer(1)\n"
         "WAIT 10 : LAYER(0).paused = TRUE : WAIT 20\n"
         "SET SPRITE 1 !! y(1) : PRINT SPRITE(1).x; SPRITE(2).x\n"
         "LAYER(0).paused = FALSE : WAIT 5 : PRINT SPRITE(1).x",
     "1030 15"},
};

static const PictureCase pictures[] = {
    {"zooming-out-shows-more-map",
     SHEET
     "MAKEMAP \"m\", [\"r..............................g\"], \"sheet\", {\"r\": 0, \"g\": 1}\n"
     "SCREEN 32, 8 : SET LAYER 0 !! map(\"m\") zoom(0.5) camera((16, -4))",
     1, "0,4=FF0000 1,4=000000 31,4=00FF00"},
    {"zoomed-drawing", "SCREEN 16, 16 : SET LAYER 0 !! zoom(2) : RECT (8, 8), (2, 1)", 1,
     "8,8=FFFFFF 11,9=FFFFFF 12,9=000000 8,10=000000"},
    {"paused-particles",
     "PARTICLES (10, 10) !! count(1) angle(0) spread(0) speed((1, 1)) life((30, 30)) _\n"
     "end_color(#FFFFFF)\n"
     "WAIT 5 : LAYER(0).paused = TRUE : WAIT 50 : LAYER(0).paused = FALSE : PAUSE",
     61, "20,10=FFFFFF 15,10=000000"},
};

static void
test_followed_sprite_never_jitters(void)
{
  g_autoptr(Rig) rig = rig_new("SCREEN 16, 9 : MAKEIMAGE \"odd\", [\"###\"] : ENABLE SPRITE 0\n"
                               "SHOW SPRITE 0 !! image(\"odd\") : SET LAYER 0 !! follow(0)\n"
                               "DO : SPRITE(0).position += (0.1, -0.35) : LOOP",
                               NULL);
  rig_play(rig, 1);
  g_autoptr(Picture) first = rig_picture(rig);
  g_assert_cmphex(rig_pixel(rig, 7, 4), ==, 0xFFFFFF);
  for (int frame = 0; frame < 60; frame++) {
    rig_play(rig, 1);
    g_autoptr(Picture) now = rig_picture(rig);
    g_assert_cmpint(memcmp(now->pixels, first->pixels, picture_bytes(first)), ==, 0);
  }
}

static void
test_picking_through_a_view(void)
{
  g_autoptr(Rig) rig =
      rig_new_with(BLOCK "SET LAYER 0 !! follow(0) zoom(10)", NULL, (EngineOptions){.live = true});
  rig_play(rig, 1);
  double number;
  g_assert_true(engine_sprite_at(rig->engine, 179, 139, &number));
  g_assert_false(engine_sprite_at(rig->engine, 181, 120, &number));
}

static void
test_picking_ignores_hitboxes(void)
{
  g_autoptr(Rig) rig = rig_new_with("LOADIMG \"block.png\", \"block\" !! hitbox((0, 0, 1, 1))\n"
                                    "ENABLE SPRITE 0 : SHOW SPRITE 0 !! image(\"block\")",
                                    NULL, (EngineOptions){.live = true});
  rig_play(rig, 1);
  double number;
  g_assert_true(engine_sprite_at(rig->engine, 3, 3, &number));
}

static void
test_rewinding(void)
{
  g_autoptr(Rig) rig =
      rig_new_with(BLOCK FLY "SCREEN 32, 32 : SET SPRITE 0 !! behavior(\"fly\")\n"
                             "DO\n"
                             "SET LAYER 0 !! paused(FRAME MOD 30 < 12) angle(FRAME) zoom(1.5)\n"
                             "LAYER(0).follow = [0, NOTHING][FRAME \\ 20 MOD 2]\n"
                             "PARTICLES SPRITE(0).position !! count(2)\n"
                             "LOOP",
                   NULL, (EngineOptions){.live = true});
  assert_seeks_agree(rig->engine, 120, 8);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_cases("/cameras", cases, G_N_ELEMENTS(cases));
  rig_add_pictures("/cameras", pictures, G_N_ELEMENTS(pictures));
  g_test_add_func("/cameras/followed-sprite-never-jitters", test_followed_sprite_never_jitters);
  g_test_add_func("/cameras/picking-through-a-view", test_picking_through_a_view);
  g_test_add_func("/cameras/picking-ignores-hitboxes", test_picking_ignores_hitboxes);
  g_test_add_func("/cameras/rewinding", test_rewinding);
  return rig_run_tests();
}
