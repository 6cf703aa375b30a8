/* Shaders with passes, lists and transitions in a running game. */
#include "engine/materials.h"
#include "engine/rewind/history.h"
#include "lang/shader/trace.h"
#include "tests/engine/rig.h"
#include "tests/engine/seeks.h"

/* Its red is how many frames it has run for. */
#define COUNTER                                                                        \
  "SHADER \"count\"\nUSE NUMBER by DEFAULT 16\nWHEN DRAWING sum !! scale(0.5)\n"       \
  "SET COLOR = TEXTURE(sum, UV) + by\nEND WHEN\n"                                      \
  "WHEN DRAWING\nSET COLOR = (TEXTURE(sum, UV).r / 255, 0, 0)\nEND WHEN\nEND SHADER\n" \
  "SCREEN 16, 8\n"
#define SHADER(name, members, color) \
  "SHADER \"" name "\"\n" members "WHEN DRAWING\nSET COLOR = " color "\nEND WHEN\nEND SHADER\n"
#define SECOND_BLOCK "ENABLE SPRITE 1\nSHOW SPRITE 1 !! image(\"block\") "
#define LENS SHADER("lens", "", "TEXTURE(BEHIND, SCREEN_UV).gbr") "SCREEN 16, 8\nCLS #FF0000\n"
#define FADE                                                                           \
  SHADER("fade", "USE IMAGE before\nUSE NUMBER progress\nUSE NUMBER gain DEFAULT 1\n", \
         "MIX(TEXTURE(before, UV) * gain, IMAGE, progress).rgb")                       \
  "SCREEN 16, 8\nCLS #FF0000\nWAIT 2\n"
#define LIGHTS \
  SHADER("lit", "USE LIST l DEFAULT [(1, 0)]\nUSE LIST m DEFAULT [1]\n", "(l[LEN(l) - 1], m[0])")
#define WIDE                                                                                  \
  "SHADER \"wide\"\nUSE NUMBER r DEFAULT 1\nWHEN DRAWING\nFOR y = -r TO r\nFOR x = -r TO r\n" \
  "NEXT\nNEXT\nEND WHEN\nEND SHADER\n"

static const PictureCase pictures[] = {
    {"each-sprite-has-its-own",
     COUNTER BLOCK "SET SPRITE 0 !! shader(\"count\")\nWAIT 2\n" SECOND_BLOCK
                   "x(4) shader(\"count\")\nPAUSE\n",
     5, "1,1=500000 5,1=300000"},
    {"they-run-unseen",
     COUNTER BLOCK
     "HIDE SPRITE 0\nSET SPRITE 0 !! shader(\"count\")\n" SECOND_BLOCK
     "x(99) shader(\"count\")\nSET LAYER 1 !! shader(\"count\") visible(0) blend(\"add\")\n"
     "WAIT 3\nSHOW SPRITE 0\nSET SPRITE 1 !! x(4)\nSET LAYER 1 !! visible(1)\n",
     4, "1,1=800000 5,1=800000 9,1=400000"},
    {"hidden-stays-hidden",
     COUNTER BLOCK "HIDE SPRITE 0\nSET SPRITE 0 !! shader(\"count\") text(\"#\")\nPAUSE\n", 3,
     "1,1=000000 2,3=000000"},
    {"naming-it-again-keeps-them", COUNTER "DO\nSET SCREEN !! shader(\"count\")\nLOOP\n", 4,
     "1,1=400000"},
    {"taking-it-off-forgets-them",
     COUNTER
     "SET SCREEN !! shader(\"count\")\nWAIT 3\nSET SCREEN !! shader(\"\")\nSET SCREEN !! shader(\"count\")\n",
     4, "1,1=100000"},
    {"twice-in-a-chain", COUNTER "SET LAYER 0 !! shader([\"count\", \"count\"])\nPAUSE\n", 3,
     "1,1=300000"},
    {"a-stamp-starts-from-zero",
     COUNTER BLOCK "DO\nPUTIMAGE (8, 0), \"block\" !! shader(\"count\")\nLOOP\n", 3, "9,1=100000"},
    {"in-a-behavior",
     COUNTER BLOCK "BEHAVIOR \"b\"\nUSE SHADER \"count\" !! duration(9)\nEND BEHAVIOR\nWAIT\n"
                   "SET SPRITE 0 !! behavior(\"b\")\nPAUSE\n",
     4, "1,1=300000"},
    {"unset-pixels-stay",
     "SHADER \"s\"\nWHEN DRAWING p\nIF FRAME = 1 THEN SET COLOR = IMAGE\nEND WHEN\nWHEN DRAWING\n"
     "SET COLOR = TEXTURE(p, UV)\nEND WHEN\nEND SHADER\nSET SCREEN !! shader(\"s\")\n"
     "DO\nCLS RGB(0, FRAME / 5, 0)\nLOOP\n",
     5, "1,1=003300"},
    {"lenses-see-each-other",
     LENS BLOCK "SET SPRITE 0 !! shader(\"lens\") layer(2)\n" SECOND_BLOCK
                "x(2) shader(\"lens\") layer(2)\n",
     1, "1,1=0000FF 3,1=00FF00 5,1=0000FF 7,1=FF0000"},
    {"behind-a-layer",
     LENS "LAYER 1\nCLS #FFFFFF\nSET LAYER 1 !! shader(\"lens\")\nLAYER 2\nPSET (1, 1)\n", 1,
     "1,1=FFFFFF 3,1=0000FF"},
    {"behind-the-screen", LENS "SET SCREEN !! shader(\"lens\")\n", 1, "3,1=0000FF"},
    {"behind-a-stamp",
     LENS BLOCK "LAYER 1\nPUTIMAGE (2, 0), \"block\" !! shader(\"lens\")\nWAIT\nLAYER 0\nCLS\n", 2,
     "3,1=FFFFFF 5,1=0000FF"},
    {"screen-uv-has-no-camera",
     SHADER("s", "", "(SCREEN_UV, 0)") "SCREEN 16, 8\n" BLOCK "SET LAYER 0 !! camera((92, 0))\n"
                                       "SET SPRITE 0 !! shader(\"s\") x(100)\n",
     1, "8,0=871000"},
    {"sheet-uv",
     SHADER("s", "", "(SHEET_UV, 0)") SHEET
     "ENABLE SPRITE 0\nSHOW SPRITE 0 !! image(\"sheet\") frame(1) shader(\"s\")\n",
     1, "0,1=9F6000"},
    {"each-sprite-has-its-own-list",
     LIGHTS BLOCK
     "SET SPRITE 0 !! shader(\"lit\") shader_params({l: [(0, 0), (0, 1)], m: []})\n" SECOND_BLOCK
     "x(4) shader(\"lit\")\n",
     1, "1,1=00FF00 5,1=FF00FF"},
    {"transition", FADE "TRANSITION \"fade\", 4\nCLS #0000FF\nPAUSE\n", 4, "1,1=BF0040"},
    {"transition-ends", FADE "TRANSITION \"fade\", 4\nCLS #0000FF\nPAUSE\n", 7, "1,1=0000FF"},
    {"transition-from-a-transition",
     FADE
     "TRANSITION \"fade\", 4\nCLS #0000FF\nWAIT 3\nTRANSITION \"fade\" !! shader_params({gain: 0.5})\n",
     6, "1,1=400040"},
    {"last-frame-by-parameter",
     SHADER(
         "keep", "USE IMAGE old\n",
         "TEXTURE(old, UV)") "CLS #00FF00\nWAIT 3\nCLS #FF0000\n"
                             "SET SCREEN !! shader(\"keep\") shader_params({old: \"Last Frame\"})\n",
     4, "1,1=00FF00"},
};

static const Case cases[] = {
    {"reading-a-list-back",
     LIGHTS
     "SET LAYER 0 !! shader(\"lit\") shader_params({l: [(1, 2)]})\nPRINT LAYER(0).shader_params\n",
     "{l: [(1, 2)]}"},
    {"lists-trade-room",
     LIGHTS
     "DIM many(120)\nSET SCREEN !! shader(\"lit\") shader_params({m: many})\nl = []\n"
     "FOR i = 1 TO 100 : PUSH l, (i, i) : NEXT\nSET SCREEN !! shader_params({l: l, m: []})\nPRINT 1\n",
     "1"},
    {"too-many-items",
     LIGHTS "DIM many(127)\nSET SCREEN !! shader(\"lit\") shader_params({m: many})\n",
     "error: has room for 127"},
    {"an-odd-item", LIGHTS "SET SCREEN !! shader(\"lit\") shader_params({l: [(1, 2), 3]})\n",
     "error: item 1 is not"},
    {"no-list", LIGHTS "SET SCREEN !! shader(\"lit\") shader_params({l: (1, 2)})\n",
     "error: is a list"},
    {"too-many-loop-passes", WIDE "SET SCREEN !! shader(\"wide\") shader_params({r: 64})\n",
     "error: on line 4 of main.bas: with this, one pixel makes 16770 loop passes"},
    {"unknown-transition", "name = \"fade\"\nTRANSITION name\n", "error: no shader is named"},
    {"iif-works-out-one-side",
     "FUNCTION f(v)\nPRINT v\nRETURN v\nEND FUNCTION\nx = 0\nx = IIF(x, f(1), f(2) + x)\nPRINT x\n",
     "2 2"},
};

static void
play_and_draw(Rig *rig, int frames)
{
  for (int i = 0; i < frames; i++) {
    rig_play(rig, 1);
    picture_unref(rig_picture(rig));
  }
}

#define COUNTING COUNTER "SET SCREEN !! shader(\"count\")\nPAUSE\n"

static void
test_a_frame_counts_once(void)
{
  g_autoptr(Rig) rig = rig_new(COUNTING, NULL);
  play_and_draw(rig, 2);
  picture_unref(engine_screenshot(rig->engine, 3, NULL));
  g_assert_false(engine_is_still(rig->engine));
  play_and_draw(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0x300000);

  graphics_release_gl(rig_graphics());
  play_and_draw(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0x400000);
}

static void
test_edits_and_takes(void)
{
  g_autoptr(Rig) rig = rig_new(COUNTING, NULL);
  play_and_draw(rig, 2);
  g_autoptr(GString) text = g_string_new(COUNTING);
  g_string_replace(text, "+ by", "+ by * 4", 1);
  g_string_replace(text, "WHEN DRAWING sum !! scale(0.5)",
                   "WHEN DRAWING new\nEND WHEN\nWHEN DRAWING sum", 1);

  g_autoptr(Program) take = rig_compile(rig, text->str);
  g_autoptr(Picture) tried = engine_screenshot_with(rig->engine, take->shaders.items[0], 1, NULL);
  g_assert_cmphex(picture_at(tried, 1, 1)[0], ==, 0x50);
  play_and_draw(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0x300000);

  rig_swap(rig, text->str);
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0x700000);
}

#define KEEP(name)                                                        \
  SHADER("s", "USE IMAGE old DEFAULT \"" name "\"\n", "TEXTURE(old, UV)") \
  "CLS #00FF00\nSET SCREEN !! shader(\"s\")\nPAUSE\n"

static void
test_edited_to_read_the_last_frame(void)
{
  g_autoptr(Rig) rig = rig_new(KEEP("layer 0"), NULL);
  play_and_draw(rig, 3);
  rig_swap(rig, KEEP("last frame"));
  play_and_draw(rig, 2);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0x00FF00);
}

static void
test_rewinding(void)
{
  rig_graphics();
  g_autoptr(Rig) rig = rig_new(
      COUNTER FADE BLOCK
      "SET SPRITE 0 !! shader(\"count\") shader_params({by: 1})\nDO\n"
      "IF FRAME MOD 50 = 9 THEN TRANSITION \"fade\", 25 : CLS RGB(RND(), RND(), 1)\n"
      "IF FRAME MOD 40 = 0 THEN SET LAYER 1 !! shader(IIF(RND() < 0.7, \"count\", \"\")) alpha(0.4)\n"
      "SET SPRITE 0 !! x(FRAME MOD 24)\nLOOP\n",
      NULL);
  assert_seeks_agree(rig->engine, 200, 12);
}

#define FAILING(divisor) \
  COUNTER "SET SCREEN !! shader(\"count\")\nDO\nCLS : x = 1 / (" divisor ")\nLOOP\n"

static void
test_mending_an_error_keeps_them(void)
{
  g_autoptr(Rig) rig = rig_new(FAILING("FRAME - 9"), NULL);
  GameHistory *history = game_history_new(rig->engine, LIMIT_HISTORY_BYTES);
  play_and_draw(rig, 9);
  g_assert_cmpint(engine_run_frame(rig->engine), ==, ENGINE_FAILED);
  g_autoptr(Program) mended = rig_compile(rig, FAILING("FRAME + 9"));
  game_history_swap(history, mended, true, NULL);
  play_and_draw(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0xA00000);
  game_history_free(history);
}

static void
test_a_behavior_goes_past_the_loop_limit(void)
{
  g_autoptr(Rig) rig = rig_new(
      WIDE "SCREEN 2, 2\nBEHAVIOR \"b\"\nUSE SHADER \"wide\" !! param(\"r\") to(900) duration(9)\n"
           "END BEHAVIOR\nSET SCREEN !! behavior(\"b\")\nPAUSE\n",
      NULL);
  play_and_draw(rig, 2);
  g_assert_nonnull(strstr(engine_error(rig->engine)->report, "main.bas:4:1: error: with this"));
}

static void
test_stopped_loop(void)
{
  g_autoptr(Rig) rig = rig_new(
      "SHADER \"s\"\nWHEN DRAWING p\nWHILE n < 3 : n += 1 : WEND\n"
      "WHILE FRAME = 1 AND UV.x > 0.8 AND UV.y > 0.8 : WEND\nFOR i = 1 TO 3 : NEXT\nEND WHEN\nEND SHADER\n" BLOCK
      "SET SPRITE 0 !! shader(\"s\")\nPAUSE\n",
      NULL);
  play_and_draw(rig, 1);
  g_assert_null(engine_find_stopped_loop(rig->engine));
  play_and_draw(rig, 1);
  const Node *loop = engine_find_stopped_loop(rig->engine);
  const Source *source = engine_program(rig->engine)->sources.items[0];
  g_assert_cmpuint(source_position(source, loop->span.start).line, ==, 4);
}

static int
rank_any(void *context, const Material *material)
{
  return 1;
}

/* The pixel inspector runs a shader again on the CPU, with what a tap has read. */
static void
test_tap(void)
{
  g_autoptr(Rig) rig = rig_new(
      "SHADER \"s\"\nUSE LIST l DEFAULT [0]\nWHEN DRAWING p\nold = TEXTURE(p, UV)\nSET COLOR = old + l[1]\nEND WHEN\n"
      "WHEN DRAWING\nSET COLOR = (TEXTURE(p, UV).r + SHEET_UV.x / 2, TEXTURE(BEHIND, SCREEN_UV).g, "
      "SCREEN_UV.x + (FRAME + MOUSE.x) / 99)\nEND WHEN\nEND SHADER\nSCREEN 16, 8\n" SHEET
      "RECT (9, 0), (1, 8) !! color(#008000)\nENABLE SPRITE 0\nSHOW SPRITE 0 !! image(\"sheet\") frame(1) "
      "x(6) scale(3) shader(\"s\") shader_params({l: [0, 0.1]})\nPAUSE\n",
      "0 mouse 7 1");
  play_and_draw(rig, 3);
  Tap tap = {rank_any, .has_place = true, .x = 9.5, .y = 1.5};
  Gpu *gpu = graphics_gpu(rig_graphics(), NULL);
  gpu_add_tap(gpu, &tap);
  g_autoptr(Picture) picture = rig_picture(rig);
  gpu_remove_tap(gpu, &tap);

  ShaderInputs inputs = shader_inputs_of_tap(&tap.use);
  Trace trace = shader_trace(engine_program(rig->engine),
                             engine_shader_of(rig->engine, tap.use.material), &inputs);
  g_assert_cmpfloat_with_epsilon(trace.variables.items[0].value.parts[0], 0.2, 1e-6);
  for (int i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon(trace.color.parts[i] * 255, picture_at(picture, 9, 1)[i], 1);
  g_assert_cmpint(picture_at(picture, 9, 1)[1], ==, 0x80);
  trace_free(&trace);
  tap_empty(&tap);
}

static void
test_set_list(void)
{
  Problem problem;
  g_autoptr(Rig) rig = rig_new(LIGHTS "SET SCREEN !! shader(\"lit\")\n", NULL);
  g_assert_false(engine_set_default(rig->engine, "l=[1, 2]", &problem));
  g_assert_true(engine_set_default(rig->engine, "l=[(1, 1), (0.2, 0.4)]", &problem));
  g_assert_true(engine_set_default(rig->engine, "m=[]", &problem));
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0x336600);
}

static void
test_too_many_pixels(void)
{
  g_autoptr(Rig) rig = rig_new(
      "SHADER \"s\"\nWHEN DRAWING a !! scale(8)\nEND WHEN\nWHEN DRAWING b !! scale(8)\nEND WHEN\n"
      "WHEN DRAWING c !! scale(8)\nEND WHEN\nEND SHADER\nSCREEN 512, 512\nSET SCREEN !! shader(\"s\")\nPAUSE\n",
      NULL);
  rig_play(rig, 1);
  rig_graphics();
  g_assert_null(engine_screenshot(rig->engine, 1, NULL));
  g_assert_nonnull(strstr(engine_error(rig->engine)->message, "40 million pixels"));
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_pictures("/passes", pictures, G_N_ELEMENTS(pictures));
  rig_add_cases("/passes", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/passes/a-frame-counts-once", test_a_frame_counts_once);
  g_test_add_func("/passes/edits-and-takes", test_edits_and_takes);
  g_test_add_func("/passes/edited-to-read-the-last-frame", test_edited_to_read_the_last_frame);
  g_test_add_func("/passes/rewinding", test_rewinding);
  g_test_add_func("/passes/mending-an-error", test_mending_an_error_keeps_them);
  g_test_add_func("/passes/past-the-loop-limit", test_a_behavior_goes_past_the_loop_limit);
  g_test_add_func("/passes/stopped-loop", test_stopped_loop);
  g_test_add_func("/passes/tap", test_tap);
  g_test_add_func("/passes/set-list", test_set_list);
  g_test_add_func("/passes/too-many-pixels", test_too_many_pixels);
  return rig_run_tests();
}
