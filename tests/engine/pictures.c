/* What the built-ins put on the screen. */
#include "tests/engine/rig.h"

#define SMALL "SCREEN 16, 16\n"
#define HALF_SHADER                                               \
  "SHADER \"half\"\nUSE NUMBER level DEFAULT 0.5\nWHEN DRAWING\n" \
  "SET COLOR = RGBA(IMAGE.rgb * level, IMAGE.a)\nEND WHEN\nEND SHADER\n"
#define COPY_SHADER                                                       \
  "SHADER \"copy\"\nUSE IMAGE source DEFAULT \"layer 1\"\nWHEN DRAWING\n" \
  "SET COLOR = RGBA(TEXTURE(source, UV).rgb + (0.2, 0, 0), 1)\nEND WHEN\nEND SHADER\n"

static const PictureCase cases[] = {
    {"shapes",
     SMALL
     "CLS #000080 : PSET (1, 1), #FF0000 : PSET (2, 1) : LINE (0, 3), (9, 3) !! color(#00FF00)\n"
     "RECT (0, 5), (4, 4) !! outline(1) : CIRCLE (10, 10), 3 !! color(#FF0000) blend(\"add\") alpha(0.5)\n",
     1, "0,0=000080 1,1=FF0000 2,1=FFFFFF 5,3=00FF00 0,6=FFFFFF 1,6=000080 10,10=800080"},
    {"cls-is-transparent", SMALL "CLS #FF0000 : LAYER 1 : CLS #00FF00 : CLS", 1, "0,0=FF0000"},
    {"canvas-keeps", SMALL "DO : PSET (FRAME, 0) : LOOP", 3, "0,0=FFFFFF 2,0=FFFFFF 3,0=000000"},
    {"camera-shifts-new-drawing",
     SMALL BLOCK "PSET (8, 8) : SET LAYER 0 !! camera((2, 2)) : PSET (8, 8), #FF0000", 1,
     "8,8=FFFFFF 6,6=FF0000 1,1=FFFFFF 2,2=000000"},
    {"frames-go-round",
     SMALL SHEET "FOR n = 0 TO 5 : PUTIMAGE (n * 2, 0), \"sheet\" !! frame(n - 1) : NEXT", 1,
     "0,0=FFFFFF 2,0=FF0000 4,0=00FF00 6,0=0000FF 10,0=FF0000"},
    {"stamp-on-another-layer", SMALL SHEET "PUTIMAGE (0, 0), \"sheet\" !! layer(1) : CLS #0000FF",
     1, "0,0=FF0000 2,2=0000FF"},
    {"z-then-number",
     SMALL BLOCK
     "FOR n = 1 TO 2 : ENABLE SPRITE n : NEXT\n"
     "SHOW SPRITE 2 !! image(\"block\") color(#FF0000) x(2) : SHOW SPRITE 1 !! image(\"block\") color(#00FF00) x(4) z(1)\n",
     1, "1,0=FFFFFF 2,0=FF0000 4,0=00FF00"},
    {"hidden", SMALL BLOCK "HIDE SPRITE 0 : LAYER 1 : CLS #FF0000 : SET LAYER 1 !! visible(FALSE)",
     1, "0,0=000000"},
    {"centered", SMALL BLOCK "SET SPRITE 0 !! origin(\"center\") position((8, 8)) scale(2)", 1,
     "3,4=000000 4,4=FFFFFF 11,11=FFFFFF 12,11=000000"},
    {"text",
     SMALL
     "TEXT (0, 0), \"█\" !! size(16) color(#FF0000) : ENABLE SPRITE 0 : SHOW SPRITE 0 !! text(\"\") x(8)",
     1, "15,15=000000"},
    {"own-parameters",
     SMALL INK_SHADER BLOCK
     "SET SPRITE 0 !! shader(\"ink\") shader_params({tint: #00FF00})\n"
     "PUTIMAGE (4, 0), \"block\" !! shader(\"ink\") shader_params({level: 0.5})\n",
     1, "0,0=00FF00 4,0=800000"},
    {"chain",
     SMALL INK_SHADER HALF_SHADER
     "CLS #FFFFFF : SET LAYER 0 !! shader([\"ink\", \"half\"]) shader_params({half: {level: 0.25}})",
     1, "0,0=400000"},
    {"chain-shares-a-name",
     SMALL INK_SHADER HALF_SHADER
     "CLS #FFFFFF : SET SCREEN !! shader([\"ink\", \"half\"]) shader_params({level: 0.5})",
     1, "0,0=400000"},
    {"reads-a-layer", SMALL COPY_SHADER "LAYER 1 : CLS #0000FF : SET LAYER 2 !! shader(\"copy\")",
     1, "0,0=3300FF"},
    {"reads-an-image",
     SMALL COPY_SHADER SHEET "SET SCREEN !! shader(\"copy\") shader_params({source: \"sheet\"})", 1,
     "15,0=33FF00"},
    {"reads-the-last-frame",
     SMALL COPY_SHADER
     "SET SCREEN !! shader(\"copy\") shader_params({source: \"Last Frame\"}) : PAUSE",
     3, "0,0=990000"},
    {"behavior-stands-in",
     SMALL INK_SHADER HALF_SHADER BLOCK
     "BEHAVIOR \"dim\"\nUSE SHADER \"half\" !! param(\"level\") to(0) duration(4)\n"
     "END BEHAVIOR\nSET SPRITE 0 !! shader(\"ink\") behavior(\"dim\") : ENABLE SPRITE 1\n"
     "SHOW SPRITE 1 !! image(\"block\") x(4) shader(\"ink\") behavior(\"dim\") stop(\"dim\")\n"
     "WAIT 2 : SET SPRITE 1 !! stop(\"dim\")\n",
     3, "0,0=404040 4,0=FF0000"},
    {"behavior-drives-the-chain",
     SMALL INK_SHADER HALF_SHADER
     "BEHAVIOR \"dim\"\nUSE SHADER \"half\" !! param(\"level\") start(1) to(0) duration(4)\n"
     "END BEHAVIOR\n"
     "CLS #FFFFFF : SET SCREEN !! shader([\"ink\", \"half\"]) behavior(\"dim\") : PAUSE\n",
     4, "0,0=400000"},
    {"fading-out", SMALL "CLS #FFFFFF : FADEOUT 4, #0000FF : PAUSE", 3, "0,0=8080FF"},
    {"stays-faded", SMALL "CLS #FFFFFF : FADEOUT 4 : PAUSE", 9, "0,0=000000"},
    {"fading-in", SMALL "CLS #FFFFFF : FADEIN 4 : PAUSE", 2, "0,0=404040"},
    {"fading-back", SMALL "CLS #FFFFFF : FADEOUT 4 : WAIT 2 : FADEIN 2, #FF0000 : PAUSE", 4,
     "0,0=FFBFBF"},
    {"flash", SMALL "FLASH 4, #00FF00 : PAUSE", 2, "0,0=00BF00"},
    {"shake", SMALL "LINE (8, -20), (8, 40) : SHAKE 1 : SHAKE 0.1 : PAUSE", 1,
     "8,8=000000 9,8=FFFFFF"},
    {"shake-ends", SMALL "PSET (8, 8) : SHAKE 5, 3 : PAUSE", 4, "8,8=FFFFFF"},
    {"particles-fly",
     SMALL
     "PARTICLES (2, 2) !! count(1) speed((2, 2)) spread(0) life((8, 8)) gravity(0.5) color(#FF0000) end_color(#0000FF) : PAUSE",
     5, "10,6=800080 2,2=000000"},
    {"particles-slow-down",
     SMALL
     "PARTICLES (2, 2) !! count(1) speed((4, 4)) angle(90) spread(0) drag(0.5) gravity((2, 0)) end_color(#FFFFFF) size(4) end_size(2) layer(3) : PAUSE",
     3, "6,8=FFFFFF"},
    {"particles-play-a-sheet",
     SMALL SHEET
     "PARTICLES (8, 8) !! image(\"sheet\") speed(0) life((4, 4)) end_color(#FFFFFF) spin(0) radius(0.1) blend(\"add\") : PAUSE",
     2, "8,8=00FF00"},
    {"particles-end", SMALL "PARTICLES (8, 8) !! speed(0) life(3) end_color(#FFFFFF) : PAUSE", 4,
     "8,8=000000"},
};

static const Case errors[] = {
    {"most-particles", "FOR i = 1 TO 4 : PARTICLES (0, 0) !! count(200000) : NEXT : PRINT \"ok\"",
     "ok"},
    {"particles-past-limit", "PARTICLES (0, 0) !! count(200001)", "error: at most 200000"},
    {"particles-on-no-layer", "PARTICLES (0, 0) !! layer(8)", "error: no layer 8"},
    {"particles-leave-rnd-alone",
     "RANDOMIZE 1 : a = RND() : RANDOMIZE 1 : PARTICLES (0, 0) : SHAKE 3 : PRINT a = RND()", "1"},
    {"image-parameter-of-wrong-kind",
     COPY_SHADER "SET SCREEN !! shader(\"copy\") shader_params({source: 1})",
     "error: name of an image"},
    {"image-parameter-unknown",
     COPY_SHADER "SET SCREEN !! shader(\"copy\") shader_params({source: \"layer 8\"})",
     "error: no image is named"},
};

/* Positions that are infinite or no number at all draw nothing, and harm nothing. */
static void
test_wild_numbers(void)
{
  g_autoptr(Rig) rig = rig_new(
      SMALL SHEET
      "huge = 1e308 * 10\nFOR EACH v IN [huge, -huge, huge - huge, 1e300]\nn = NEWSPRITE()\n"
      "SHOW SPRITE n !! image(\"sheet\") text(v) frame(v) x(v) z(v) angle(v) scale(v) size(v) wrap(v) padding(v) shape(\"pixels\")\n"
      "PUTIMAGE (v, v), \"sheet\" !! alpha(v) : LINE (v, v), (v, v) !! thickness(1) : CIRCLE (v, v), 1\n"
      "PARTICLES (v, v) !! speed(v) life(v) size(v) drag(v) : SET LAYER 1 !! camera((v, v)) alpha(v)\n"
      "found = LEN(HITS(n)) + LEN(SPRITESAT((v, v))) + LEN(SPRITESIN((v, 0), (1, v))) + LEN(SPRITESNEAR((v, 0), v))\n"
      "NEXT\nPSET (1, 1), #FF0000\n",
      NULL);
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0xFF0000);
}

static void
test_sprites_share_a_draw_call(void)
{
  size_t calls[2];
  for (int many = 0; many < 2; many++) {
    g_autofree char *text = g_strdup_printf(
        SMALL INK_SHADER BLOCK
        "FOR n = 0 TO %d\n"
        "ENABLE SPRITE n : SHOW SPRITE n !! image(\"block\") shader(\"ink\") shader_params({level: n / 100})\n"
        "NEXT\n",
        many * 100);
    g_autoptr(Rig) rig = rig_new(text, NULL);
    rig_play(rig, 1);
    picture_unref(rig_picture(rig));
    calls[many] = engine_counts(rig->engine).draw_calls;
  }
  g_assert_cmpuint(calls[1], ==, calls[0]);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_pictures("/pictures", cases, G_N_ELEMENTS(cases));
  rig_add_cases("/pictures", errors, G_N_ELEMENTS(errors));
  g_test_add_func("/pictures/wild-numbers", test_wild_numbers);
  g_test_add_func("/pictures/one-draw-call", test_sprites_share_a_draw_call);
  return rig_run_tests();
}
