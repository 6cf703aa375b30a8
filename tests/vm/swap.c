/* Hot swap, and snapshots that are restored into other versions of a program. */
#include <string.h>

#include "tests/vm/trial.h"

static char *
edited(const char *text, const char *old, const char *new)
{
  GString *result = g_string_new(text);
  g_assert_cmpuint(g_string_replace(result, old, new, 1), ==, 1);
  return g_string_free(result, FALSE);
}

static const char game[] = "CONST speed = 1\n"
                           "CONST names = [\"a\"]\n"
                           "USE NUMBER lift DEFAULT 0\n"
                           "SUB prepare()\n  made = 1\nEND SUB\n"
                           "FUNCTION shown(n)\n  RETURN n + lift\nEND FUNCTION\n"
                           "x = 10\n"
                           "prepare\n"
                           "DO\n"
                           "  x += speed\n"
                           "  IF COOLDOWN(3) THEN PRINT \"!\";\n"
                           "  PRINT names[0]; shown(x); \" \";\n"
                           "LOOP\n";

static const char scenes[] = "SUB fade(steps)\n"
                             "  FOR EACH tint IN [\"r\", \"g\"]\n"
                             "    FOR i = 1 TO steps\n"
                             "      PRINT tint; i; \" \";\n"
                             "      WAIT\n"
                             "    NEXT\n"
                             "  NEXT\n"
                             "END SUB\n"
                             "DO\n"
                             "  fade 2\n"
                             "  HOLD 6\n"
                             "  PRINT \"go \";\n"
                             "LOOP\n";

static const char actions[] = "SUB tick(n, by = 1)\n"
                              "  PRINT n * by;\n"
                              "  WAIT\n"
                              "  PRINT \".\";\n"
                              "END SUB\n"
                              "SUB other(n)\nEND SUB\n"
                              "menu = [@tick]\n"
                              "tick 1\n"
                              "DO\n"
                              "  menu[0](2)\n"
                              "LOOP\n";

typedef struct {
  const char *name, *text;
  unsigned frames;
  const char *old, *new;
  VmSwap outcome;
  const char *then; /* what the next two frames print */
  const char *notice;
} Edit;

static const Edit edits[] = {
    {"comment", game, 2, "x = 10", "x = 10 ' start", VM_SWAP_APPLIED, "a13 !a14 "},
    {"default", game, 2, "DEFAULT 0", "DEFAULT 100", VM_SWAP_APPLIED, "a113 !a114 "},
    {"loop-body", game, 2, "x += speed", "x -= speed", VM_SWAP_APPLIED, "a11 !a10 "},
    {"constant", game, 2, "speed = 1", "speed = 5", VM_SWAP_APPLIED, "a17 !a22 "},
    {"list-constant", game, 2, "[\"a\"]", "[\"b\"]", VM_SWAP_APPLIED, "b13 !b14 "},
    {"routine", game, 2, "n + lift", "-n", VM_SWAP_APPLIED, "a-13 !a-14 "},
    {"cooldown", game, 2, "COOLDOWN(3)", "COOLDOWN(4)", VM_SWAP_APPLIED, "a13 a14 "},
    {"new-variable", game, 2, "DO\n", "y = [x * 2]\nDO\n  PRINT y; z$;\n  z$ += \"z\"\n",
     VM_SWAP_APPLIED, "[24]a13 [24]z!a14 "},
    {"loop-condition", game, 2, "LOOP\n", "LOOP UNTIL FRAME = 2\nPRINT \"end\"", VM_SWAP_APPLIED,
     "a13 end\n"},
    {"setup", game, 2, "x = 10", "x = 50", VM_SWAP_MISSED_SETUP, "a13 !a14 ",
     "*line 10 of main.bas"},
    {"setup-removed", game, 2, "prepare\nDO", "DO", VM_SWAP_MISSED_SETUP, "a13 !a14 ",
     "*taken away"},
    {"setup-routine", game, 2, "made = 1", "made = 2", VM_SWAP_MISSED_SETUP, "a13 !a14 ",
     "prepare has already run*"},
    {"loop-before", game, 2, "x = 10", "x = 10\nDO\n  PRINT \"title\"\nLOOP UNTIL FRAME > 99",
     VM_SWAP_MISSED_SETUP, "a13 !a14 "},
    {"faulty-first-value", game, 2, "x = 10", "x = 10\ny = 1 / 0", VM_SWAP_MISSED_SETUP,
     "a13 !a14 ", "“y” could not *zero*"},
    {"loop-removed", "DO : PRINT 1; : LOOP", 2, "DO : PRINT 1; : LOOP", "FOR i = 1 TO 2 : NEXT",
     VM_SWAP_REFUSED, "11", "*in a loop that*"},
    {"value-body", actions, 2, "\".\"", "\"!\"", VM_SWAP_APPLIED, "!2!2"},
    {"value-default", actions, 2, "by = 1", "by = 4", VM_SWAP_APPLIED, ".8.8"},
    {"value-moved", actions, 2, "SUB tick", "SUB first(n)\nEND SUB\nSUB tick", VM_SWAP_APPLIED,
     ".2.2"},
    {"not-started", game, 0, "x = 10", "x = 50", VM_SWAP_APPLIED, "!a51 a52 "},
    {"in-a-routine", scenes, 1, "PRINT tint; i;", "PRINT i; tint;", VM_SWAP_APPLIED, "2r 1g "},
    {"new-local", scenes, 1, "  FOR EACH tint IN [\"r\", \"g\"]\n    FOR i = 1 TO steps\n",
     "  mark = steps * 4\n  FOR EACH tint IN [\"r\", \"g\"]\n    FOR i = 1 TO steps\nPRINT mark;\n",
     VM_SWAP_APPLIED, "8r2 8g1 "},
    {"longer-wait", scenes, 1, "WAIT", "WAIT 2", VM_SWAP_APPLIED, "r2 "},
    {"in-a-retry", scenes, 5, "\"go \";", "\"run \";", VM_SWAP_APPLIED, "run r1 "},
    {"call-removed", scenes, 1, "  fade 2\n", "", VM_SWAP_REFUSED, "r2 g1 ", "*at a line that*"},
    {"wait-removed", scenes, 1, "WAIT", "", VM_SWAP_REFUSED, "r2 g1 ", "*in the middle of fade*"},
    {"finished", "PRINT 1\n", 1, "1", "2", VM_SWAP_MISSED_SETUP, ""},
};

static void
test_edit(const void *data)
{
  const Edit *edit = data;
  g_autofree char *text = edited(edit->text, edit->old, edit->new);
  g_autoptr(Trial) trial = trial_new(edit->text, true);
  if (edit->frames > 0)
    trial_run(trial, edit->frames, 0);
  trial_take(trial);
  g_autoptr(GBytes) saved = trial_save(trial);

  Problem notice = {""};
  g_assert_cmpint(trial_swap(trial, text, &notice), ==, edit->outcome);
  if (edit->notice && !g_pattern_match_simple(edit->notice, notice.message))
    g_assert_cmpstr(notice.message, ==, edit->notice);
  trial_run(trial, 2, 0);
  g_assert_cmpstr(trial_take(trial), ==, edit->then);

  /* Restoring the old program's state into the new one comes to the same. */
  g_autoptr(Trial) other = trial_new(text, true);
  g_assert_cmpint(trial_restore(other, saved), ==, edit->outcome != VM_SWAP_REFUSED);
  trial_run(other, 2, 0);
  if (edit->outcome != VM_SWAP_REFUSED)
    g_assert_cmpstr(trial_take(other), ==, edit->then);
}

static char *
renamed(char *text, const char *old, const char *new)
{
  g_autofree char *taken = text, *pattern = g_strdup_printf("\\b%s\\b", old);
  g_autoptr(GRegex) word = g_regex_new(pattern, 0, 0, NULL);
  return g_regex_replace_literal(word, taken, -1, 0, new, 0, NULL);
}

static void
test_renaming(void)
{
  static const char *const names[][2] = {
      {"score", "points"}, {"pace", "rate"}, {"play", "go"}, {"points", "total"}, {"n", "score"}};
  g_autofree char *text = g_strdup("GLOBAL score = 0\nSUB play(pace)\n  n = 0\n  DO\n    n += 1\n"
                                   "    score += pace\n    PRINT n; \":\"; score; \" \";\n"
                                   "  LOOP\nEND SUB\nplay 10\n");
  g_autoptr(Trial) trial = trial_new(text, true);
  trial_run(trial, 2, 0);
  trial_take(trial);

  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *next = g_strdup_printf("%u:%u0 ", i + 3, i + 3);
    text = renamed(text, names[i][0], names[i][1]);
    g_assert_cmpint(trial_swap(trial, text, NULL), ==, VM_SWAP_APPLIED);
    trial_run(trial, 1, 0);
    g_assert_cmpstr(trial_take(trial), ==, next);
  }
}

static void
test_rewinding_past_a_rename(void)
{
  g_autofree char *first = renamed(g_strdup(game), "x", "left");
  g_autofree char *second = renamed(g_strdup(first), "left", "across");
  g_autoptr(Trial) trial = trial_new(game, true);
  trial_run(trial, 2, 0);
  g_autoptr(GBytes) saved = trial_save(trial);

  g_assert_cmpint(trial_swap(trial, first, NULL), ==, VM_SWAP_APPLIED);
  g_assert_cmpint(trial_swap(trial, second, NULL), ==, VM_SWAP_APPLIED);
  trial_run(trial, 5, 0);
  trial_take(trial);
  g_assert_true(trial_restore(trial, saved));
  trial_run(trial, 1, 0);
  g_assert_cmpstr(trial_take(trial), ==, "a13 ");
}

static void
test_mending_an_error(void)
{
  const char *text = "a = [1, 2]\nDO\n  PRINT a[FRAME];\nLOOP\n";
  g_autofree char *moved = edited(text, "DO", "\n\nDO");
  g_autofree char *mended = edited(text, "FRAME]", "FRAME MOD 2]");
  g_autoptr(Trial) trial = trial_new(text, false);
  trial_run(trial, 2, 0);
  g_autoptr(GBytes) saved = trial_save(trial);
  g_assert_cmpint(trial_run(trial, 1, 0), ==, VM_FAILED);

  g_assert_cmpint(trial_swap(trial, mended, NULL), ==, VM_SWAP_REFUSED);
  g_assert_cmpint(trial_swap(trial, moved, NULL), ==, VM_SWAP_APPLIED);
  g_assert_cmpuint(vm_error(trial->vm)->diagnostic.span.start, ==,
                   strstr(moved, "a[FRAME") - moved);

  g_assert_true(trial_restore(trial, saved));
  g_assert_null(vm_error(trial->vm));
  g_assert_cmpint(trial_swap(trial, mended, NULL), ==, VM_SWAP_APPLIED);
  trial_run(trial, 2, 0);
  g_assert_cmpstr(trial_take(trial), ==, "1212");
}

static void
test_tunables_and_chance(void)
{
  g_autoptr(Trial) trial =
      trial_new("USE NUMBER g DEFAULT 1\nDO\n  PRINT g; \":\"; RND()\nLOOP\n", false);
  trial_run(trial, 3, 0);
  trial_take(trial);
  g_autoptr(GBytes) saved = trial_save(trial);
  trial_run(trial, 1, 0);
  g_autofree char *expected = edited(trial_take(trial), "1:", "7:");

  vm_set_tunable(trial->vm, vm_program(trial->vm)->tunables.items[0],
                 (Constant){KINDS_NUMBER, {7}});
  g_autoptr(GBytes) cut = g_bytes_new_from_bytes(saved, 0, g_bytes_get_size(saved) - 1);
  g_assert_false(trial_restore(trial, cut));
  g_assert_true(trial_restore(trial, saved));
  g_assert_cmpuint(vm_frame(trial->vm), ==, 2);
  trial_run(trial, 1, 0);
  g_assert_cmpstr(trial_take(trial), ==, expected);
}

/* Each is a whole statement, so that many random edits of a list of them still check. */
static const char *const pieces[] = {
    "n += 1",
    "n = [n]",
    "n = 0",
    "WAIT",
    "HOLD FRAME + 1",
    "work(2)",
    "n = 1 + work(1) * work(0)",
    "PUSH(bag, {n: n})",
    "bag = [1, \"two\", (3, 4)]",
    "IF LEN(bag) > 4 THEN REMOVE(bag, 0)",
    "fresh = \"text\" + FRAME",
    "DIM cells(3, 2)",
    "IF COOLDOWN(2, bag) THEN n = 1",
    "FOR i = 1 TO 3\n%s\n%s\nNEXT",
    "FOR EACH item IN bag\n%s\n%s\nNEXT",
    "DO\n%s\n%s\nLOOP UNTIL FRAME MOD 3 = 0",
    "IF FRAME MOD 2 THEN\n%s\nELSE\n%s\nEND IF",
    "SELECT CASE work(0)\nCASE 0\n%s\nCASE work(0)\n%s\nEND SELECT",
    "bag = [work(0), {a: work(0)}, \"x\" + work(0) + \"y\"]",
};

enum { GENES = 40, TOP_LEVEL_GENES = 20 };

static char *
grow_statement(const guint8 **gene, int depth)
{
  const char *piece = pieces[*(*gene)++ % G_N_ELEMENTS(pieces)];
  if (!strchr(piece, '%'))
    return g_strdup(piece);
  g_autofree char *first = depth < 2 ? grow_statement(gene, depth + 1) : g_strdup("WAIT");
  g_autofree char *second = depth < 2 ? grow_statement(gene, depth + 1) : g_strdup("n = 2");
  return g_strdup_printf(piece, first, second);
}

static char *
grow_program(const guint8 *genes)
{
  const guint8 *gene = genes;
  g_autofree char *setup = grow_statement(&gene, 1), *first = grow_statement(&gene, 0);
  g_autofree char *second = grow_statement(&gene, 0);
  gene = genes + TOP_LEVEL_GENES;
  g_autofree char *inner = grow_statement(&gene, 0), *last = grow_statement(&gene, 1);
  return g_strdup_printf(
      "GLOBAL n\nGLOBAL fresh\nGLOBAL cells\nGLOBAL bag = [1, 2]\n%s\nDO\n%s\n%s\nLOOP\n"
      "FUNCTION work(depth)\nIF depth = 0 THEN WAIT : RETURN 0\n%s\n%s\nRETURN 1\nEND FUNCTION\n",
      setup, first, second, inner, last);
}

/* Swaps at any safe point, and goes back to states of earlier versions. The sanitizers do most of
 * the checking. */
static void
test_random_edits(void)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(9);
  size_t outcomes[3] = {0};
  for (int round = 0; round < (g_test_thorough() ? 3000 : 60); round++) {
    guint8 genes[GENES];
    for (size_t i = 0; i < GENES; i++)
      genes[i] = (guint8)g_rand_int(rand);
    g_autofree char *start = grow_program(genes);
    g_autoptr(Trial) trial = trial_new(start, round % 2);
    g_autoptr(GBytes) earlier = trial_save(trial);
    for (int edit = 0; edit < 12; edit++) {
      vm_set_step(trial->vm, g_rand_boolean(rand) ? STEP_INTO : STEP_NONE);
      for (int runs = g_rand_int_range(rand, 1, 9); runs > 0; runs--)
        vm_run(trial->vm, (uint32_t)g_rand_int_range(rand, 1, 6));
      if ((vm_error(trial->vm) || edit % 5 == 4) && !trial_restore(trial, earlier))
        break;

      g_autoptr(GBytes) before = trial_save(trial);
      genes[g_rand_int_range(rand, 0, GENES)] = (guint8)g_rand_int(rand);
      g_autofree char *text = grow_program(genes);
      VmSwap outcome = trial_swap(trial, text, NULL);
      g_autoptr(GBytes) after = trial_save(trial);
      g_assert_true(outcome != VM_SWAP_REFUSED || g_bytes_equal(before, after));
      outcomes[outcome]++;
      if (edit % 3 == 0) {
        g_bytes_unref(earlier);
        earlier = g_steal_pointer(&before);
      }
    }
  }
  for (size_t i = 0; i < G_N_ELEMENTS(outcomes); i++)
    g_assert_cmpuint(outcomes[i], >, 0);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
    g_autofree char *path = g_strconcat("/vm/swap/edit/", edits[i].name, NULL);
    g_test_add_data_func(path, &edits[i], test_edit);
  }
  g_test_add_func("/vm/swap/mending-an-error", test_mending_an_error);
  g_test_add_func("/swap/renaming", test_renaming);
  g_test_add_func("/swap/rewinding-past-a-rename", test_rewinding_past_a_rename);
  g_test_add_func("/vm/swap/tunables-and-chance", test_tunables_and_chance);
  g_test_add_func("/vm/swap/random-edits", test_random_edits);
  return g_test_run();
}
