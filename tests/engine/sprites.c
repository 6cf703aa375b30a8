/* Sprites, layers, images and drawing: their state, their errors and their limits. */
#include "engine/world/sprites.h"
#include "tests/engine/rig.h"

static const Case cases[] = {
    {"starts-plain",
     "ENABLE SPRITE 3\n"
     "PRINT SPRITE(3).visible; SPRITE(3).layer; SPRITE(3).scale; SPRITE(3).position; SPRITE(3).color; SPRITE(3).image\n",
     "001(0, 0)(1, 1, 1, 1)"},
    {"reads-back",
     BLOCK
     "SET SPRITE 0 !! x(0.1) y(2) z(3) frame(2.9) scale((2, 3)) angle(0.1) origin((1, 2)) alpha(0.3)\n"
     "SET SPRITE 0 !! color(RGB(1, 0, 0)) overlay(#00FF00) padding(2) flip_x(TRUE) blend(\"ADD\") layer(7)\n"
     "PRINT [SPRITE(0).x, SPRITE(0).y, SPRITE(0).z, SPRITE(0).frame, SPRITE(0).scale, SPRITE(0).angle]\n"
     "PRINT [SPRITE(0).origin, SPRITE(0).alpha, SPRITE(0).color, SPRITE(0).overlay, SPRITE(0).padding]\n"
     "PRINT [SPRITE(0).flip_x, SPRITE(0).flip_y, SPRITE(0).blend, SPRITE(0).layer, SPRITE(0).image]\n",
     "[0.1, 2, 3, 2, (2, 3), 0.1] [(1, 2), 0.3, (1, 0, 0, 1), (0, 1, 0, 1), 2] [1, 0, \"add\", 7, \"block\"]"},
    {"reads-text-back",
     "ENABLE SPRITE 0 !! text([1]) align(\"right\") wrap(50) group(\"Foe\") shape(\"circle\") hitbox((1, 2, 3, 4))\n"
     "PRINT SPRITE(0).text; SPRITE(0).align; SPRITE(0).wrap; SPRITE(0).size; SPRITE(0).font; SPRITE(0).group\n"
     "PRINT SPRITE(0).shape; SPRITE(0).hitbox; SPRITE(0).stop\n",
     "[1]right508foe circle(1, 2, 3, 4)"},
    {"measures",
     BLOCK "SET SPRITE 0 !! position((10, 20)) origin(\"center\") scale((2, 4)) angle(90)\n"
           "PRINT SPRITE(0).origin; SPRITE(0).center; [SPRITE(0).width, SPRITE(0).height]\n"
           "PRINT [SPRITE(0).left, SPRITE(0).right, SPRITE(0).top, SPRITE(0).bottom]\n",
     "(2, 2)(10, 20)[16, 8] [2, 18, 16, 24]"},
    {"measures-text",
     "ENABLE SPRITE 0 !! text(\"Hello\") size(16) align(\"center\") x(100)\n"
     "PRINT SPRITE(0).width = TEXTSIZE(\"Hello\", 16).x; SPRITE(0).center.x; TEXTSIZE(\"Hello\", 16) = TEXTSIZE(\"Hello\") * 2\n"
     "PRINT TEXTSIZE(\"a b c\", 8, \"\", 10).y > TEXTSIZE(\"a b c\").y\n",
     "11001 1"},
    {"sets-by-dot",
     "ENABLE SPRITE 0 : SPRITE(0).x += 2 : SPRITE(0).position.y = 5 : PRINT SPRITE(0).position",
     "(2, 5)"},
    {"numbers-round-down", "ENABLE SPRITE 2.9 : SET SPRITE 2.1 !! x(4) : PRINT SPRITE(2).x", "4"},
    {"enabling-twice-keeps", "ENABLE SPRITE 0 !! x(4) : ENABLE SPRITE 0 : PRINT SPRITE(0).x", "4"},
    {"disabling-forgets",
     "ENABLE SPRITE 0 !! x(4) : DISABLE SPRITE 0 : DISABLE SPRITE 0 : ENABLE SPRITE 0 : PRINT SPRITE(0).x",
     "0"},
    {"new-numbers-are-new",
     "a = NEWSPRITE() : DISABLE SPRITE a : ENABLE SPRITE 1000005 : PRINT a; \" \"; NEWSPRITE()",
     "1000000 1000006"},
    {"order",
     "FOR n = 5 TO 1 STEP -1 : ENABLE SPRITE n : NEXT\n"
     "SET SPRITE 2 !! z(1) : SET SPRITE 4 !! z(-1) group(\"a\") : PRINT SPRITES()\n"
     "DISABLE SPRITES \"b\" : DISABLE SPRITES \"A\" : PRINT SPRITES() : DISABLE SPRITES : PRINT SPRITES()\n",
     "[4, 1, 3, 5, 2] [1, 3, 5, 2] []"},
    {"scattered-numbers",
     "FOR n = 0 TO 999 : ENABLE SPRITE n * 4096 !! x(n) : NEXT\n"
     "FOR n = 0 TO 999 STEP 2 : DISABLE SPRITE n * 4096 : NEXT\n"
     "FOR n = 0 TO 999 : IF ENABLED(n * 4096) THEN sum += SPRITE(n * 4096).x\n"
     "NEXT : PRINT sum\n",
     "250000"},
    {"layers",
     "SET LAYER 2 !! camera((1, 2)) alpha(0.5) blend(\"screen\") visible(FALSE) detail(3) map(\"\")\n"
     "PRINT LAYER(2).camera; LAYER(2).alpha; LAYER(2).blend; LAYER(2).visible; LAYER(2).detail; LAYER(2).map\n",
     "(1, 2)0.5screen03"},
    {"parameters-are-kept",
     INK_SHADER BLOCK
     "SET SPRITE 0 !! shader_params({level: 0.5}) shader(\"ink\")\n"
     "SET SPRITE 0 !! shader(\"INK\") shader_params({tint: RGB(0, 1, 0)}) : PRINT SPRITE(0).shader; SPRITE(0).shader_params\n"
     "SET SPRITE 0 !! shader(\"\") : SET SPRITE 0 !! shader(\"ink\") : PRINT SPRITE(0).shader_params\n"
     "SET LAYER 0 !! shader([\"ink\", \"\", \"ink\"]) : PRINT LAYER(0).shader\n",
     "ink{level: 0.5, tint: (0, 1, 0, 1)} {} [\"ink\", \"ink\"]"},
    {"images",
     SHEET
     "PRINT IMAGESIZE(\"SHEET\"); IMAGEFRAMES(\"sheet\"); IMAGEPIXEL(\"sheet\", (3, 0)); IMAGEPIXEL(\"sheet\", (4, 0))",
     "(2, 2)4(0, 1, 0, 1)(0, 0, 0, 0)"},
    {"made-images",
     "MAKEIMAGE \"a\", [\"é.\", \" #x\"], {\"é\": #FF0000, \"#\": RGB(0, 0, 1), \"x\": #FFFFFF00}\n"
     "PRINT IMAGESIZE(\"a\"); IMAGEPIXEL(\"a\", (0, 0)); IMAGEPIXEL(\"a\", (1, 1)); IMAGEPIXEL(\"a\", (2, 1))\n",
     "(3, 2)(1, 0, 0, 1)(0, 0, 1, 1)(0, 0, 0, 0)"},

    {"not-enabled", "SET SPRITE 4 !! x(1)", "error: ENABLE SPRITE 4"},
    {"gone", "n = NEWSPRITE() : DISABLE SPRITE n : PRINT SPRITE(n).x", "error: ask ENABLED"},
    {"negative-number", "ENABLE SPRITE -1", "error: not -1"},
    {"image-too-early", "PUTIMAGE (0, 0), \"block\"\n" BLOCK, "error: before this line"},
    {"misspelt-image", BLOCK "SET SPRITE 0 !! image(\"blo\" + \"k\")",
     "error: Did you mean “block”?"},
    {"empty-image", "PRINT IMAGESIZE(\"\")", "error: is empty"},
    {"unknown-font", "TEXT (0, 0), 1 !! font(\"a\" + \"b\")", "error: LOADFONT"},
    {"unknown-font-measured", "PRINT TEXTSIZE(1, 8, \"a\" + \"b\")", "error: LOADFONT"},
    {"not-a-font", "LOADFONT \"block.png\", \"a\"", "error: block.png"},
    {"not-an-image", "LOADIMG \"main.bas\", \"a\"", "error: main.bas"},
    {"empty-name", "LOADIMG \"block.png\", \"\"", "error: cannot be empty"},
    {"cell-too-large", "LOADIMG \"block.png\", \"a\" !! frames((5, 4))", "error: 4 × 4"},
    {"letter-without-color", "MAKEIMAGE \"a\", [\"#x\"], {\"#\": #FFFFFF}",
     "error: “x” has no color"},
    {"row-not-a-string", "MAKEIMAGE \"a\", [1]", "error: is a string"},
    {"no-rows", "MAKEIMAGE \"a\", []", "error: from 1 to 4096"},
    {"misspelt-shader", INK_SHADER "SET LAYER 0 !! shader(\"in\" + \"kk\")",
     "error: Did you mean “ink”?"},
    {"shader-list-of-numbers", "SET LAYER 0 !! shader([1])", "error: holds their names"},
    {"shader-loaded-late", "LOADSHADER \"a\" + \".glsl\", \"a\"", "error: before the program runs"},
    {"misspelt-parameter", INK_SHADER "SET LAYER 0 !! shader(\"ink\") shader_params({levl: 1})",
     "error: Did you mean “level”?"},
    {"parameter-without-shader", "SET LAYER 0 !! shader_params({a: 1})", "error: no shader here"},
    {"parameter-of-wrong-kind",
     INK_SHADER "SET LAYER 0 !! shader(\"ink\") shader_params({level: \"x\"})",
     "error: takes a number"},
    {"parameter-by-number", INK_SHADER "SET LAYER 0 !! shader(\"ink\") shader_params({1: 1})",
     "error: by their names"},
    {"unknown-blend", "RECT (0, 0), (1, 1) !! blend(\"ad\" + \"\")", "error: add"},
    {"negative-hitbox", "ENABLE SPRITE 0 !! hitbox((0, 0, -1, 1))", "error: no size below 0"},

    {"last-layer", "LAYER 7.9 : ENABLE SPRITE 0 !! layer(7) : PRINT \"ok\"", "ok"},
    {"layer-past-limit", "LAYER 8", "error: no layer 8"},
    {"sprite-layer-past-limit", "ENABLE SPRITE 0 !! layer(-1)", "error: no layer -1"},
    {"largest-screen", "SCREEN 4096, 4096 : PRINT SCREEN_SIZE", "(4096, 4096)"},
    {"screen-past-limit", "SCREEN 4097, 1", "error: from 1 to 4096"},
    {"most-detail", "SCREEN 256, 256 : SET LAYER 0 !! detail(16) : PRINT \"ok\"", "ok"},
    {"detail-past-limit", "SCREEN 256, 256 : SET LAYER 0 !! detail(17)", "error: more than 4096"},
    {"screen-past-detail", "SET LAYER 0 !! detail(8) : SCREEN 513, 1", "error: more than 4096"},
    {"no-detail", "SET LAYER 0 !! detail(0)", "error: 1 or more"},
    {"longest-chain",
     INK_SHADER
     "a = [] : FOR i = 1 TO 8 : PUSH a, \"ink\" : NEXT : SET SCREEN !! shader(a) : PRINT \"ok\"",
     "ok"},
    {"chain-past-limit",
     INK_SHADER "a = [] : FOR i = 1 TO 9 : PUSH a, \"ink\" : NEXT : SET SCREEN !! shader(a)",
     "error: at most 8"},
    {"longest-text",
     "a$ = \"x\" : FOR i = 1 TO 16 : a$ += a$ : NEXT : TEXT (0, 0), a$ : PRINT \"ok\"", "ok"},
    {"text-past-limit", "a$ = \"x\" : FOR i = 1 TO 16 : a$ += a$ : NEXT : TEXT (0, 0), a$ + \"x\"",
     "error: at most 65536"},
    {"names-past-limit",
     "ENABLE SPRITE 0 : FOR i = 0 TO 100000 : SET SPRITE 0 !! group(\"g\" + i) : NEXT",
     "error: at most 100000"},
    {"drawing-past-limit", "FOR i = 0 TO 2000000 : PSET (1, 1) : NEXT", "error: 2"},
};

static void
test_most_sprites(void)
{
  g_autofree char *text = g_strdup_printf(
      "FOR n = 1 TO %d : ENABLE SPRITE n : NEXT\nWAIT\nPRINT NEWSPRITE()", LIMIT_SPRITES);
  g_autoptr(Rig) rig = rig_new(text, NULL);
  rig_play(rig, 1);
  g_assert_cmpuint(engine_counts(rig->engine).sprites, ==, LIMIT_SPRITES);
  g_assert_cmpint(engine_run_frame(rig->engine), ==, ENGINE_FAILED);
  g_assert_nonnull(strstr(engine_error(rig->engine)->report,
                          "main.bas:3:7: error: there can be at most 500000"));
}

static void
test_windows_path(void)
{
  g_autoptr(Rig) rig =
      rig_new("LOADIMG \"Art\\Hero.PNG\", \"hero\" : PUTIMAGE (0, 0), \"Hero\"", NULL);
  rig_put_image(rig, "art/hero.png", 1, 1, (guint32[]){0x123456FF});
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x123456);
}

static void
test_window(void)
{
  g_autoptr(Rig) rig = rig_new(
      "SCREEN 100, 50 !! title(\"Tiny\") : SET SCREEN !! fullscreen(TRUE) pointer(FALSE)", NULL);
  g_assert_null(engine_window(rig->engine).title);
  rig_play(rig, 1);
  EngineWindow window = engine_window(rig->engine);
  g_assert_cmpstr(window.title, ==, "Tiny");
  g_assert_true(window.fullscreen && window.hides_pointer);

  Viewport view = engine_viewport(rig->engine, 350, 200);
  g_assert_cmpmem(&view, sizeof view, (&(Viewport){25, 25, 300, 150, 3}), sizeof view);
  InputEvent pointer = engine_pointer_event(rig->engine, 350, 200, 24, 31);
  g_assert_cmpint(pointer.x, ==, -1);
  g_assert_cmpint(pointer.y, ==, 2);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_cases("/sprites", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/sprites/most", test_most_sprites);
  g_test_add_func("/sprites/windows-path", test_windows_path);
  g_test_add_func("/sprites/window", test_window);
  return rig_run_tests();
}
