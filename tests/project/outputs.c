/* No command writes over a file of another kind, or over one that the game reads. */
#include <glib/gstdio.h>
#include <unistd.h>

#include "tests/export/workshop.h"
#include "tests/support/text.h"

#define RUN "sheen run game --headless --frames 1 "
#define SHADE "sheen shade game fx in.png "

static void
prepare(void)
{
  put_text("players/linux", "a player");
  put_text("players/web.html", "<p>a player</p>");
  put_text("game/main.bas", "INCLUDE \"empty.bas\"\n"
                            "SHADER \"fx\"\nWHEN DRAWING\nEND WHEN\nEND SHADER\n"
                            "CLS\nWAIT 9\nLOADIMG \"Hero.png\", \"hero\"\n"
                            "LOADIMG \"art/\" + RND(9) + \".png\", \"later\"\n");
  put_text("game/empty.bas", "");
  put_text("game/spare.bas", "PRINT 1\n");
  put_text("notes.txt", "# Ideas\n");
  put_text("index.html", "<!doctype html>\n<p>My site</p>");
  put_text("keys.input", "30 down left\n");
  put_image("game/hero.png", 4, 4, 0xFF0000);
  put_image("game/art/7.png", 4, 4, 0xFF0000);
  put_image("in.png", 4, 4, 0xFF0000);
  put_link("alias.png", "game/hero.png");
  g_assert_no_errno(link("game/hero.png", "twin.png"));
}

static void
assert_spared(const char *command, const char *path, const char *message)
{
  g_autoptr(GBytes) before = get_bytes(path);
  const Outcome *outcome = run("%s %s", command, path);
  g_autoptr(GBytes) after = get_bytes(path);

  assert_holds(outcome->err, message);
  g_assert_cmpint(outcome->status, ==, 1);
  g_assert_true(g_bytes_equal(before, after));
}

static void
test_every_command_spares_them(void)
{
  const char *commands[] = {RUN "--record", RUN "--screenshot", SHADE,
                            "sheen export game --target linux -o",
                            "sheen export game --target web -o"};
  const char *own[] = {"game/main.bas",  "game/empty.bas", "game/hero.png",
                       "game/art/7.png", "alias.png",      "twin.png"};
  const char *others[] = {"game/spare.bas", "notes.txt", "index.html"};

  prepare();
  for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
    for (size_t j = 0; j < G_N_ELEMENTS(own); j++)
      assert_spared(commands[i], own[j], "the game’s own files");
    for (size_t j = 0; j < G_N_ELEMENTS(others); j++)
      assert_spared(commands[i], others[j], "left as it is");
  }
  assert_spared(RUN "--record", "in.png", "not a recording");
  assert_spared(SHADE, "./in.png", "named twice");
  assert_spared(RUN "--input keys.input --record", "./keys.input", "named twice");
  assert_holds(run(RUN "--screenshot new --record new")->err, "named twice");

  put_image("game/.art/hidden.png", 4, 4, 0xFF0000);
  put_text("game/main.bas", "LOADIMG \".art/hidden.png\", \"hidden\"");
  assert_spared(RUN "--screenshot", "game/.art/hidden.png", "the game’s own files");
}

/* An export holds these pictures inside the font, and not under their own names. */
static void
test_pages_of_a_font_are_spared(void)
{
  prepare();
  put_image("game/page.png", 4, 4, 0xFF0000);
  put_text("game/tiny.fnt", "common lineHeight=4 base=4\npage id=0 file=\"page.png\"\n"
                            "char id=65 width=4 height=4 xadvance=4\n");
  put_text("game/main.bas", "LOADFONT \"tiny.fnt\", \"tiny\"");
  assert_spared(RUN "--screenshot", "game/page.png", "the game’s own files");
}

static void
test_earlier_output_is_replaced(void)
{
  prepare();
  for (int time = 0; time < 2; time++) {
    run_fine(RUN "--screenshot game/shot.png --record game/run.input");
    run_fine(SHADE "game/shot.png");
    run_fine("sheen export game --target web -o game/page.html");
    run_fine("sheen export game --target linux -o game/program");
  }
  assert_spared("sheen export game --target linux -o", "game/page.html", "left as it is");
  run_fine(RUN "--record keys.input");
  assert_holds(run_fine(RUN "--record /dev/stdout"), "seed");
}

int
main(int argc, char **argv)
{
  g_setenv("SHEEN_PLAYERS", "players", TRUE);
  g_test_init(&argc, &argv, NULL);
  scratch_add("/outputs/every-command-spares-them", test_every_command_spares_them);
  scratch_add("/outputs/pages-of-a-font-are-spared", test_pages_of_a_font_are_spared);
  scratch_add("/outputs/earlier-output-is-replaced", test_earlier_output_is_replaced);
  return g_test_run();
}
