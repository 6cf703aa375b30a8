/* What the IDE asks of a running engine. */
#include "import/import.h"
#include "render/render.h"
#include "tests/engine/rig.h"

#define INKED "SCREEN 8, 8\n" INK_SHADER BLOCK "SET SPRITE 0 !! shader(\"ink\")\n"

static char *
edited(const char *text, const char *old, const char *new)
{
  GString *copy = g_string_new(text);
  g_assert_cmpuint(g_string_replace(copy, old, new, 1), ==, 1);
  return g_string_free(copy, FALSE);
}

static SwapOutcome
swap_edit(Rig *rig, const char *old, const char *new)
{
  g_autofree char *text = edited(engine_program(rig->engine)->sources.items[0]->text, old, new);
  return rig_swap(rig, text);
}

static void
test_shader_edit_keeps_values(void)
{
  g_autoptr(Rig) rig = rig_new(INKED "SET SPRITE 0 !! shader_params({level: 0.2}) : PAUSE", NULL);
  rig_play(rig, 3);
  g_assert_cmpint(swap_edit(rig, "USE COLOR tint DEFAULT #FF0000",
                            "USE NUMBER other\nUSE COLOR tint DEFAULT #00FF00"),
                  ==, SWAP_DONE);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x003300);
  g_assert_cmpuint(engine_frames(rig->engine), ==, 3);
}

static void
test_shader_of_another_program(void)
{
  g_autoptr(Rig) rig = rig_new(INKED "SET SPRITE 0 !! shader_params({level: 0.2})", NULL);
  g_autofree char *text = edited(INK_SHADER, "tint.rgb", "tint.bgr");
  g_autoptr(Program) other = rig_compile(rig, text);
  rig_play(rig, 1);
  rig_graphics();
  g_autoptr(Picture) picture =
      engine_screenshot_with(rig->engine, other->shaders.items[0], 1, NULL);
  g_assert_cmpmem(picture->pixels, 4, "\0\0\x33\xFF", 4);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x330000);
}

static void
test_code_edit(void)
{
  g_autoptr(Rig) rig = rig_new(INKED "x = 0\nDO\nx += 1 : PRINT x\nLOOP\n", NULL);
  rig_play(rig, 2);
  g_assert_cmpint(swap_edit(rig, "x += 1", "x += 10"), ==, SWAP_DONE);
  rig_play(rig, 1);
  g_assert_cmpint(swap_edit(rig, "x = 0", "x = 5"), ==, SWAP_PARTLY);
  rig_play(rig, 1);
  assert_printed(rig, "1 2 12 22");
}

static void
test_heavy_drawing_ends_the_step(void)
{
  g_autoptr(Rig) rig = rig_new(
      "FOR i = 1 TO 200 : RECT (0, 0), (320, 240) !! color(RGB(0, i / 200, 0)) : NEXT\n", NULL);
  g_assert_cmpint(engine_step(rig->engine), ==, ENGINE_BUSY);
  g_assert_true(engine_is_swamped(rig->engine));
  g_assert_cmphex(rig_pixel(rig, 0, 0), <, 0x00FF00);
  g_assert_false(engine_is_swamped(rig->engine));
  g_assert_cmpint(engine_step(rig->engine), ==, ENGINE_ENDED);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x00FF00);
}

static void
test_ordinary_drawing_is_not_swamped(void)
{
  g_autoptr(Rig) rig = rig_new(BLOCK "FOR i = 1 TO 1000 : CLS : FOR j = 1 TO 10\n"
                                     "PUTIMAGE (0, 0), \"block\" !! scale(5000) : NEXT : NEXT\n",
                               NULL);
  while (engine_step(rig->engine) == ENGINE_BUSY)
    g_assert_false(engine_is_swamped(rig->engine));
  g_assert_cmpint(engine_state(rig->engine), ==, ENGINE_ENDED);
}

static void
test_no_sprite_is_left_out(void)
{
  g_autoptr(Rig) rig = rig_new_with(
      BLOCK
      "FOR i = 1 TO 900\n"
      "SHOW SPRITE NEWSPRITE() !! image(\"block\") scale(80) color(RGB(i = 900, 1, 0))\nNEXT\n",
      NULL, (EngineOptions){.live = true});
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 9, 9), ==, 0xFFFF00);
}

static void
test_stamped_shader(void)
{
  g_autoptr(Rig) rig = rig_new(INKED "PUTIMAGE (4, 4), \"block\" !! shader(\"ink\") : PAUSE", NULL);
  rig_play(rig, 1);
  g_assert_cmpint(swap_edit(rig, "WHEN DRAWING", "WHEN DRAWING ' a comment"), ==, SWAP_DONE);
  g_assert_cmpint(swap_edit(rig, "#FF0000", "#0000FF"), ==, SWAP_PARTLY);
}

static void
test_error_follows_shader_edits(void)
{
  g_autoptr(Rig) rig = rig_new(INKED "ASSERT FRAME\n", NULL);
  g_assert_cmpint(engine_run_frame(rig->engine), ==, ENGINE_FAILED);
  g_assert_true(g_str_has_prefix(engine_error(rig->engine)->report, "main.bas:13:"));
  g_assert_cmpint(swap_edit(rig, "WHEN DRAWING", "WHEN DRAWING\n"), ==, SWAP_DONE);
  g_assert_true(g_str_has_prefix(engine_error(rig->engine)->report, "main.bas:14:"));
  g_assert_cmpint(swap_edit(rig, "ASSERT FRAME", "ASSERT 1"), ==, SWAP_REFUSED);
}

static void
test_driven_and_overridden(void)
{
  g_autoptr(Rig) rig =
      rig_new(INKED "WAIT : DO : SET SPRITE 0 !! shader_params({level: 0.25}) : LOOP", NULL);
  rig_play(rig, 1);
  g_assert_true(engine_shows_shader(rig->engine, "Ink"));
  g_assert_false(engine_parameter(rig->engine, "ink", "level").is_driven);
  rig_play(rig, 1);
  ParameterState state = engine_parameter(rig->engine, "ink", "level");
  g_assert_true(state.is_driven && !state.is_overridden && state.value.parts[0] == 0.25);

  engine_override(rig->engine, "ink", "level", &(Constant){KINDS_NUMBER, {0.6}}, 1);
  rig_play(rig, 1);
  g_assert_true(engine_parameter(rig->engine, "ink", "level").is_overridden);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x990000);
  engine_override(rig->engine, "ink", "level", NULL, 0);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x400000);
}

static void
test_tunables(void)
{
  g_autoptr(Rig) rig =
      rig_new("SCREEN 8, 8\nUSE NUMBER pace DEFAULT 0.2\nSHADER \"s\"\nWHEN DRAWING\n"
              "SET COLOR = RGB(pace, 0, 0)\nEND WHEN\nEND SHADER\n"
              "SET SCREEN !! shader(\"s\") : DO : PRINT pace : LOOP\n",
              NULL);
  g_assert_true(engine_set_default(rig->engine, "pace=0.4", NULL));
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x660000);
  engine_override(rig->engine, NULL, "pace", &(Constant){KINDS_NUMBER, {0.6}}, 1);
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x990000);
  g_assert_cmpfloat(engine_parameter(rig->engine, NULL, "pace").value.parts[0], ==, 0.6);
  assert_printed(rig, "0.4 0.6");
}

static void
test_defaults(void)
{
  static const char *const refused[][2] = {
      {"level", "NAME=VALUE"},  {"levl=1", "“level”"},
      {"zzz=1", "no USE line"}, {"oil.level=1", "no shader “oil”"},
      {"level=x", "a number"},  {"tint=1", "a color"},
      {"level=1,", "a number"}, {"ink.tint=#12345", "a color"}};
  g_autoptr(Rig) rig = rig_new(INKED, NULL);
  Problem problem;
  for (size_t i = 0; i < G_N_ELEMENTS(refused); i++) {
    g_assert_false(engine_set_default(rig->engine, refused[i][0], &problem));
    g_assert_nonnull(strstr(problem.message, refused[i][1]));
  }
  g_assert_true(engine_set_default(rig->engine, "INK.Tint=#00FF00", NULL));
  g_assert_true(engine_set_default(rig->engine, "tint=(0, 0.4, 2)", NULL));
  g_assert_true(engine_set_default(rig->engine, "level=+.5", NULL));
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x0033FF);
}

static void
test_stillness(void)
{
  static const struct {
    const char *text;
    bool is_still;
  } programs[] = {
      {INKED "PAUSE", true},
      {"CLS", true},
      {"DO : LOOP", false},
      {"FADEIN : PAUSE", false},
      {"FADEIN 2 : PAUSE", true},
      {"PARTICLES (0, 0) : PAUSE", false},
      {"BEHAVIOR \"b\"\nUSE PROPERTY \"alpha\" !! to(0)\nEND BEHAVIOR\n"
       "SET LAYER 0 !! behavior(\"b\") : PAUSE\n",
       false},
      {"SHADER \"s\"\nWHEN DRAWING\nSET COLOR = RGB(TIME, 0, 0)\nEND WHEN\nEND SHADER\n"
       "SET LAYER 0 !! shader(\"s\") : PAUSE\n",
       false},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
    g_autoptr(Rig) rig = rig_new(programs[i].text, NULL);
    rig_play(rig, 3);
    g_assert_cmpint(engine_is_still(rig->engine), ==, programs[i].is_still);
  }
}

/* Each start finds the last one's texture, in which the second picture is another. */
static void
test_textures_outlast_a_start(void)
{
  static const guint32 colors[] = {0xFF0000FF, 0x00FF00FF, 0x00FF00FF, 0x0000FFFF};
  for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
    g_autoptr(Rig) rig =
        rig_new(BLOCK "LOADIMG \"dot.png\", \"dot\"\nPUTIMAGE (9, 9), \"dot\"\n", NULL);
    rig_put_image(rig, "dot.png", 1, 1, &colors[i]);
    rig_play(rig, 1);
    g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFFFFFF);
    g_assert_cmphex(rig_pixel(rig, 9, 9), ==, colors[i] >> 8);
  }
}

/* Gives finished text that no driver takes. */
static bool
import_badly(Files *files, ImportKind kind, const char *path, Imported *imported, Problem *problem)
{
  g_assert_true(import_file(files, kind, path, imported, problem));
  char *text = imported->stored.data;
  while (!g_str_has_prefix(text, "void f_entry"))
    text++;
  *text = '?';
  return true;
}

static void
test_driver_refusal(void)
{
  g_autoptr(Rig) rig = rig_new("PAUSE", NULL);
  const char *text = "LOADSHADER \"a.glsl\", \"a\" : SET SCREEN !! shader(\"a\") : PAUSE";
  memory_files_put(rig->files, "a.glsl", "void mainImage(out vec4 c, vec2 p) { c = vec4(1.0); }",
                   -1);
  rig->files->files.import = import_badly;
  rig_swap(rig, text);
  rig_play(rig, 1);
  rig_graphics();
  g_assert_null(engine_screenshot(rig->engine, 1, NULL));
  g_assert_true(g_str_has_prefix(engine_error(rig->engine)->report,
                                 "a.glsl:1:1: error: the graphics driver refused"));

  rig->files->files.import = import_file;
  rig_swap(rig, text);
  g_assert_null(engine_error(rig->engine));
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFFFFFF);
}

static void
show_on_block(Rig *rig, const char *shader)
{
  Picture *block = picture_new(4, 4);
  memset(block->pixels, 0xFF, picture_bytes(block));
  engine_show_alone(rig->engine, shader, block);
  picture_unref(block);
}

static void
test_alone_and_inside(void)
{
  g_autoptr(Rig) rig =
      rig_new(SHEET "SHADER \"s\"\nUSE IMAGE source DEFAULT \"sheet\"\nWHEN DRAWING\ngrey = 0.2\n"
                    "SET COLOR = TEXTURE(source, UV) * IMAGE\nEND WHEN\nEND SHADER\nPAUSE\n",
              NULL);
  rig_play(rig, 1);
  g_assert_false(engine_shows_shader(rig->engine, "s"));

  show_on_block(rig, "s");
  g_assert_cmpint(engine_window(rig->engine).width, ==, 4);
  g_assert_cmphex(rig_pixel(rig, 3, 0), ==, 0x00FF00);

  const Node *when = program_find_shader(engine_program(rig->engine), "s")->node->body->next;
  engine_show_inside(rig->engine, "s", (ShaderOptions){.shown_node = when->body});
  g_assert_cmphex(rig_pixel(rig, 3, 0), ==, 0x333333);
  engine_show_inside(rig->engine, NULL, (ShaderOptions){0});
  g_assert_cmphex(rig_pixel(rig, 3, 0), ==, 0x00FF00);
  engine_show_alone(rig->engine, NULL, NULL);
  g_assert_cmphex(rig_pixel(rig, 3, 0), ==, 0);
}

static void
test_alone_follows_drawing_on_an_image(void)
{
  g_autoptr(Rig) rig =
      rig_new("SHADER \"s\"\nUSE IMAGE source DEFAULT \"paint\"\nWHEN DRAWING\n"
              "SET COLOR = TEXTURE(source, UV)\nEND WHEN\nEND SHADER\n"
              "MAKEIMAGE \"paint\", (2, 2)\nDRAWON \"paint\"\nCLS #FF0000\nWAIT\nCLS #00FF00\n",
              NULL);
  show_on_block(rig, "s");
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFF0000);
  rig_play(rig, 1);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x00FF00);
}

static void
test_unseen_drawing_does_not_pile_up(void)
{
  g_autoptr(Rig) rig = rig_new(INK_SHADER "DO\nRECT (0, 0), (320, 240)\nLOOP\n", NULL);
  show_on_block(rig, "ink");
  while (!engine_is_swamped(rig->engine))
    engine_run_frame(rig->engine);
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFF0000);
  g_assert_false(engine_is_swamped(rig->engine));
}

static void
test_reload(void)
{
  g_autoptr(Rig) rig = rig_new(BLOCK "PAUSE", NULL);
  rig_play(rig, 1);
  rig_put_image(rig, "block.png", 1, 1, (guint32[]){0x0000FFFF});
  g_assert_false(engine_reload_file(rig->engine, "sheet.png"));
  g_assert_true(engine_reload_file(rig->engine, "block.png"));
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x0000FF);

  memory_files_put(rig->files, "block.png", "half written", -1);
  engine_reload_file(rig->engine, "block.png");
  g_assert_nonnull(strstr(rig->printed->str, "block.png"));
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x0000FF);
}

static void
add_property(void *context, const char *name, const char *value)
{
  g_string_append_printf(context, "%s=%s ", name, value);
}

static void
test_picking_sprites(void)
{
  g_autoptr(Rig) rig =
      rig_new(INKED "ENABLE SPRITE 7\n"
                    "SHOW SPRITE 7 !! image(\"block\") layer(1) x(12) hitbox((0, 0, 1, 1))\n"
                    "SET LAYER 1 !! camera((10, 0)) : PAUSE\n",
              NULL);
  g_autoptr(GString) properties = g_string_new(NULL);
  double number;
  Span span;
  rig_play(rig, 1);
  g_assert_true(engine_sprite_at(rig->engine, 1, 3, &number) && number == 0);
  g_assert_true(engine_sprite_at(rig->engine, 3, 3, &number) && number == 7);
  g_assert_false(engine_sprite_at(rig->engine, 6, 3, &number));
  g_assert_true(engine_next_sprite(rig->engine, 0, &number) && number == 7);
  g_assert_true(engine_next_sprite(rig->engine, 7, &number) && number == 0);
  g_assert_true(engine_describe_sprite(rig->engine, 7, add_property, properties));
  g_assert_true(g_str_has_prefix(properties->str, "image=block frame=0 x=12 "));

  swap_edit(rig, "WHEN DRAWING", "WHEN DRAWING\n' more\n");
  g_assert_true(engine_sprite_set_at(rig->engine, 7, &span));
  g_assert_true(g_str_has_prefix(engine_program(rig->engine)->sources.items[0]->text + span.start,
                                 "SHOW SPRITE 7"));
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/live/shader-edit", test_shader_edit_keeps_values);
  g_test_add_func("/live/other-shader", test_shader_of_another_program);
  g_test_add_func("/live/code-edit", test_code_edit);
  g_test_add_func("/live/heavy-drawing", test_heavy_drawing_ends_the_step);
  g_test_add_func("/live/ordinary-drawing", test_ordinary_drawing_is_not_swamped);
  g_test_add_func("/live/no-sprite-left-out", test_no_sprite_is_left_out);
  g_test_add_func("/live/stamped-shader", test_stamped_shader);
  g_test_add_func("/live/error-follows-edits", test_error_follows_shader_edits);
  g_test_add_func("/live/overrides", test_driven_and_overridden);
  g_test_add_func("/live/tunables", test_tunables);
  g_test_add_func("/live/defaults", test_defaults);
  g_test_add_func("/live/stillness", test_stillness);
  g_test_add_func("/live/textures-outlast-a-start", test_textures_outlast_a_start);
  g_test_add_func("/live/driver-refusal", test_driver_refusal);
  g_test_add_func("/live/alone-and-inside", test_alone_and_inside);
  g_test_add_func("/live/alone-follows-drawing", test_alone_follows_drawing_on_an_image);
  g_test_add_func("/live/unseen-drawing", test_unseen_drawing_does_not_pile_up);
  g_test_add_func("/live/reload", test_reload);
  g_test_add_func("/live/picking", test_picking_sprites);
  return rig_run_tests();
}
