/* Edits of the statements that make images and maps, in a running game. */
#include "engine/rewind/history.h"
#include "tests/engine/rig.h"

#define DOT "MAKEIMAGE \"dot\", [\"#\"], {\"#\": #FF0000}\n"
#define SHOWN "SCREEN 8, 8\nSHOW SPRITE NEWSPRITE() !! image(\"dot\")\nPAUSE\n"

static Program *
edit(Rig *rig, const char *old, const char *new)
{
  g_autoptr(GString) text = g_string_new(engine_program(rig->engine)->sources.items[0]->text);
  g_assert_cmpuint(g_string_replace(text, old, new, 1), ==, 1);
  return rig_compile(rig, text->str);
}

static void
swap(Rig *rig, const char *old, const char *new)
{
  g_autoptr(Program) program = edit(rig, old, new);
  Problem why = {0};
  SwapOutcome outcome = engine_swap(rig->engine, program, &why);
  g_assert_cmpstr(why.message, ==, "");
  g_assert_cmpint(outcome, ==, SWAP_DONE);
}

static void
test_image(void)
{
  g_autoptr(Rig) rig = rig_new(DOT SHOWN, NULL);
  rig_play(rig, 2);
  swap(rig, "[\"#\"]", "[\".#\"]");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x000000);
  g_assert_cmphex(rig_pixel(rig, 1, 0), ==, 0xFF0000);
  swap(rig, "#FF0000}", "#00FF00} !! origin((1, 0))");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x00FF00);
}

static void
test_mistake_keeps_the_image(void)
{
  g_autoptr(Rig) rig = rig_new(DOT SHOWN, NULL);
  rig_play(rig, 2);
  swap(rig, "[\"#\"]", "[\"#x\"]");
  g_assert_nonnull(strstr(rig->printed->str, "has no color"));
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFF0000);
  swap(rig, "{", "{\"x\": #0000FF, ");
  g_assert_cmphex(rig_pixel(rig, 1, 0), ==, 0x0000FF);
}

static void
test_blank_image_keeps_its_drawing(void)
{
  g_autoptr(Rig) rig =
      rig_new("MAKEIMAGE \"dot\", (2, 3)\nDRAWON \"dot\"\nCLS #FF0000\n" SHOWN, NULL);
  rig_play(rig, 2);
  swap(rig, "(2, 3)", "(3, 2)");
  g_assert_cmphex(rig_pixel(rig, 1, 1), ==, 0xFF0000);
  g_assert_cmphex(rig_pixel(rig, 2, 1), ==, 0x000000);
}

static void
test_new_statement(void)
{
  g_autoptr(Rig) rig = rig_new("n = 0\nDO\nn = FRAME\nLOOP\n", NULL);
  rig_play(rig, 2);
  swap(rig, "DO\n", DOT "DO\nPRINT IMAGESIZE(\"dot\")\n");
  rig_play(rig, 1);
  assert_printed(rig, "(1, 1)");
}

static void
test_map_keeps_the_games_changes(void)
{
  g_autoptr(Rig) rig = rig_new(DOT "rows = [\"#..\"]\nMAKEMAP \"m\", rows, \"dot\", {\"#\": 0}\n"
                                   "SETTILE \"m\", (0, 0), -1\n"
                                   "DO\nPRINT FINDTILES(\"m\", 0) : WAIT 1\nLOOP\n",
                               NULL);
  rig_play(rig, 1);
  swap(rig, "#..", "#.#");
  rig_play(rig, 1);
  assert_printed(rig, "[] [(2, 0)]");
}

static void
test_only_the_statement_that_ran(void)
{
  g_autoptr(Rig) rig = rig_new("SUB one()\n" DOT "END SUB\n"
                               "SUB two()\nMAKEIMAGE \"dot\", [\"#\"], {\"#\": #0000FF}\nEND SUB\n"
                               "one\n" SHOWN,
                               NULL);
  rig_play(rig, 2);
  swap(rig, "#0000FF", "#00FFFF");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFF0000);
  swap(rig, "#FF0000", "#FFFF00");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFFFF00);
}

static void
test_going_back_keeps_the_edit(void)
{
  g_autoptr(Rig) rig = rig_new(DOT "MAKEMAP \"m\", [\"#.\"], \"dot\", {\"#\": 0}\n"
                                   "SET LAYER 0 !! map(\"m\")\n" SHOWN,
                               NULL);
  GameHistory *history = game_history_new(rig->engine, LIMIT_HISTORY_BYTES);
  rig_play(rig, 10);
  swap(rig, "#.", "##");
  swap(rig, "#FF0000", "#00FF00");
  rig_play(rig, 10);
  g_assert_true(game_history_seek(history, 3, false, NULL));
  g_assert_cmphex(rig_pixel(rig, 1, 0), ==, 0x00FF00);
  game_history_free(history);
}

static const Case cases[] = {
    {"hitbox-of-image",
     "MAKEIMAGE \"a\", (8, 8) !! origin((4, 8)) hitbox((2, 2, 4, 6))\ns = NEWSPRITE()\n"
     "SHOW SPRITE s !! image(\"a\")\nPRINT SPRITE(s).origin; SPRITE(s).hitbox\n"
     "SET SPRITE s !! origin((0, 0)) hitbox((0, 0, 1, 1))\nPRINT SPRITE(s).origin; SPRITE(s).hitbox",
     "(4, 8)(2, 2, 4, 6) (0, 0)(0, 0, 1, 1)"},
};

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/remake/image", test_image);
  g_test_add_func("/remake/mistake-keeps-the-image", test_mistake_keeps_the_image);
  g_test_add_func("/remake/blank-image-keeps-its-drawing", test_blank_image_keeps_its_drawing);
  g_test_add_func("/remake/new-statement", test_new_statement);
  g_test_add_func("/remake/map-keeps-the-games-changes", test_map_keeps_the_games_changes);
  g_test_add_func("/remake/only-the-statement-that-ran", test_only_the_statement_that_ran);
  g_test_add_func("/remake/going-back-keeps-the-edit", test_going_back_keeps_the_edit);
  rig_add_cases("/remake", cases, G_N_ELEMENTS(cases));
  return rig_run_tests();
}
