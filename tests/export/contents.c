/* What goes into an export, and what never does. */
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/engine.h"
#include "project/export/bundle.h"
#include "tests/export/workshop.h"
#include "tests/support/text.h"

static gboolean
add_path(void *path, void *bytes, void *text)
{
  buffer_format(text, "%s ", (const char *)path);
  return FALSE;
}

/* The paths that go in beside main.bas, or else the errors. It lasts until the test ends. */
static const char *
gather(const char *text)
{
  if (text)
    put_text("game/main.bas", text);
  g_autoptr(Folder) folder = folder_new("game");
  Program *program = program_load(folder_files(folder), "main.bas", &engine_library);
  if (program_has_errors(program))
    g_error("%s", program->diagnostics.list.items[0].message);
  g_autoptr(ExportContents) contents = export_contents_new(folder, program);
  Buffer result = {0};
  EACH_ITEM (Diagnostic, diagnostic, &contents->diagnostics.list)
    diagnostic_print(diagnostic, program_source(program, diagnostic->span), "", &result);
  g_assert_true(g_tree_remove(contents->files, "main.bas"));
  if (result.size == 0)
    g_tree_foreach(contents->files, add_path, &result);
  program_unref(program);
  char *taken = buffer_take(&result);
  g_test_queue_free(taken);
  return taken;
}

static void
put_files(const char *paths)
{
  g_auto(GStrv) each = g_strsplit(paths, " ", 0);
  for (char **path = each; *path; path++)
    if (g_regex_match_simple("\\.(png|JPG|dat)$", *path, 0, 0))
      put_image(*path, 1, 1, 0);
    else if (g_str_has_suffix(*path, ".wav"))
      put_sound(*path);
    else
      put_text(*path, "' nothing");
}

static void
test_only_what_is_used(void)
{
  put_sample_game();
  put_files("game/notes.txt game/other.bas game/art/unused.png game/game.html game/.git/config");
  g_assert_cmpstr(
      gather(NULL), ==,
      ".data/items.json art/hero.png art/tiles.png code/fx.bas code/ink.png code/trail.fs "
      "items.json maps/one.tmx tone.ogg ");
}

static void
test_names_made_at_run_time(void)
{
  put_files(
      "game/a.png game/b.JPG game/c.wav game/art/ship1.png game/art/ship2.dat game/art/rock.png "
      "game/art/ships/big.png game/notes.txt game/game.html game/game");
  const char *const cases[][2] = {
      {"n", "a.png art/rock.png art/ship1.png art/ship2.dat art/ships/big.png b.JPG "},
      {"\".\\Art\\Ship\" + n + \".PNG\"", "art/ship1.png art/ships/big.png "},
      {"(art + \"ship\") + (n + \".dat\")", "art/ship2.dat "},
      {"art + \"rock.png\"", "art/rock.png "},
      {"n + \"/a.png\"", "a.png "},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *text =
        g_strdup_printf("CONST art = \"art/\" : n = \"1\" : LOADIMG %s, n", cases[i][0]);
    g_assert_cmpstr(gather(text), ==, cases[i][1]);
  }
  g_assert_cmpstr(gather("n = \"c.wav\" : LOADSOUND n, \"c\""), ==, "c.wav ");

  put_text("game/data/one.json", "[1]");
  put_text("game/data/notes.txt", "No JSON");
  g_assert_cmpstr(gather("n = \"one.json\" : PRINT LOADDATA(\"data/\" + n)"), ==,
                  ".data/data/one.json ");
  put_text("game/data/two.json", "[1,");
  assert_holds(gather(NULL), "two.json");
}

static void
test_nothing_is_silently_left_out(void)
{
  put_image("game/art/hero.dat", 2, 2, 0);
  put_text("game/art/notes.dat", "no image");
  put_text("game/one.json",
           "{\"height\": 1, \"width\": 1, \"tilewidth\": 8, \"tileheight\": 8, \"layers\": [],"
           "\"tilesets\": [], \"orientation\": \"orthogonal\", \"type\": \"map\"}");
  put_text("game/items.json", "{\"type\": \"sword\"}");
  g_assert_cmpstr(gather("n = \"\" : LOADIMG n, n"), ==, "art/hero.dat ");
  assert_holds(gather("n = \"\" : LOADMAP n, n"), "one.json");
  assert_holds(gather("n = \"\" : LOADIMG \"none/\" + n, n"), "warning: no file fits this name");
  put_image("game/.hidden.png", 2, 2, 0);
  assert_holds(gather("n = \".hidden.png\" : LOADIMG n, n"), "could mean “.hidden.png”");
}

static void
test_search_passes_over_what_is_private(void)
{
  put_files("game/a.png game/.b.png game/.git/c.png game/CVS/d.png game/art/e.png outside/f.png");
  put_link("game/out.png", "../outside/f.png");
  put_link("game/out", "../outside");
  put_link("game/secret.png", ".git/c.png");
  put_link("game/broken.png", "nowhere");
  put_link("game/same.png", "a.png");
  put_link("game/art/top", "..");
  put_link("game/art/self", ".");
  g_assert_no_errno(mkfifo("game/pipe.png", 0600));
  g_assert_cmpstr(gather("n = \"\" : LOADIMG n, n"), ==, "a.png art/e.png same.png ");
}

static void
test_refusals_have_their_place(void)
{
  put_files("game/hero.png game/.a.png game/.lib/b.bas outside.png");
  put_link("game/out.png", "../outside.png");
  put_link("game/secret.png", ".a.png");
  put_text("game/bad.tmx", "<map");
  const char *const cases[][2] = {
      {"\nIF 0 THEN LOADIMG \"herro.png\", \"h\"",
       "main.bas:2:19: error: there is no file “herro.png”"},
      {"CONST f = \"no\" : LOADIMG f + \".png\", f",
       "main.bas:1:26: error: there is no file “no.png”"},
      {"LOADIMG \"../outside.png\", \"h\"", "main.bas:1:9: error: “../outside.png” is outside"},
      {"LOADIMG \"out.png\", \"h\"", "main.bas:1:9: error: “out.png” is a link that leads out"},
      {"LOADIMG \".a.png\", \"h\"", "main.bas:1:9: error: “.a.png” is a hidden file"},
      {"LOADIMG \"secret.png\", \"h\"", "main.bas:1:9: error: “secret.png” is a hidden file"},
      {"\nINCLUDE \".lib/b.bas\"", "main.bas:2:9: error: “.lib/b.bas” is a hidden file"},
      {"LOADMAP \"bad.tmx\", \"m\"", "main.bas:1:9: error: "},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_holds(gather(cases[i][0]), cases[i][1]);
}

static void
test_too_large(void)
{
  put_files("game/huge.wav");
  g_assert_no_errno(truncate("game/huge.wav", (off_t)LIMIT_BUNDLE_BYTES + 1));
  assert_holds(gather("LOADSOUND \"huge.wav\", \"h\""), "limit of 128 MiB");
  g_assert_no_errno(rename("game/huge.wav", "game/huge.txt"));
  assert_holds(gather("PRINT LOADTEXT(\"huge.txt\")"), "limit of 256 MiB");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/export/contents/only-what-is-used", test_only_what_is_used);
  scratch_add("/export/contents/names-made-at-run-time", test_names_made_at_run_time);
  scratch_add("/export/contents/nothing-is-silently-left-out", test_nothing_is_silently_left_out);
  scratch_add("/export/contents/search-passes-over-what-is-private",
              test_search_passes_over_what_is_private);
  scratch_add("/export/contents/refusals-have-their-place", test_refusals_have_their_place);
  scratch_add("/export/contents/too-large", test_too_large);
  return g_test_run();
}
