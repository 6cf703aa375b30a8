/* Breakpoints, steps, evaluation and the timing of statements. */
#include <string.h>

#include "tests/vm/trial.h"

static const char text[] = "FUNCTION twice(n)\n"       /* 1 */
                           "  both = n * 2\n"          /* 2 */
                           "  RETURN both\n"           /* 3 */
                           "END FUNCTION\n"            /* 4 */
                           "hero = {at: (1, 2)}\n"     /* 5 */
                           "DO\n"                      /* 6 */
                           "  ' a comment\n"           /* 7 */
                           "  score += twice(FRAME)\n" /* 8 */
                           "  PRINT score; \" \";\n"   /* 9 */
                           "LOOP\n"                    /* 10 */
                           "SUB spin()\n  WHILE 1 : WEND\nEND SUB\n"
                           "SUB idle()\n  DO : LOOP\nEND SUB\n"
                           "SUB quit()\n  END\nEND SUB\n";

static uint32_t
line_of(const Trial *trial, size_t depth)
{
  Span span = vm_call(trial->vm, depth).span;
  return source_position(program_source(vm_program(trial->vm), span), span.start).line;
}

static uint32_t
next_stop(Trial *trial, Step step)
{
  vm_set_step(trial->vm, step);
  g_assert_cmpint(trial_run(trial, 20, 1), ==, VM_STOPPED);
  g_assert_true(vm_is_stopped(trial->vm));
  return line_of(trial, vm_call_count(trial->vm) - 1);
}

static void
check_line(Trial *trial, size_t depth, Evaluation how, const char *line, const char *pattern)
{
  Evaluated result;
  Problem problem;
  Buffer shown = {0};
  if (vm_evaluate(trial->vm, depth, line, how, &result, &problem))
    value_summarize(result.value, 20, &shown);
  else
    buffer_add_text(&shown, problem.message);
  if (!g_pattern_match_simple(pattern, shown.data))
    g_assert_cmpstr(shown.data, ==, pattern);
  buffer_free(&shown);
}

static void
test_steps(void)
{
  g_autoptr(Trial) trial = trial_new(text, false);
  static const struct {
    Step step;
    uint32_t line;
  } steps[] = {{STEP_INTO, 5}, {STEP_OVER, 6}, {STEP_INTO, 8}, {STEP_INTO, 2},
               {STEP_OVER, 3}, {STEP_OVER, 9}, {STEP_OUT, 8},  {STEP_OVER, 9},
               {STEP_INTO, 8}, {STEP_INTO, 2}, {STEP_OUT, 9}};
  for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
    g_assert_cmpuint(next_stop(trial, steps[i].step), ==, steps[i].line);
  g_assert_cmpint(trial_run(trial, 2, 0), ==, VM_FRAME_ENDED);
  g_assert_cmpstr(trial_take(trial), ==, "0 2 6 12 ");
}

static void
test_breakpoints(void)
{
  g_autoptr(Trial) trial = trial_new(text, true);
  vm_set_breakpoints(trial->vm,
                     (Breakpoint[]){{"main.bas", 7}, {"other.bas", 1}, {"main.bas", 900}}, 3);
  for (uint64_t frame = 0; frame < 3; frame++) {
    g_assert_cmpuint(next_stop(trial, STEP_NONE), ==, 8);
    g_assert_cmpuint(vm_frame(trial->vm), ==, frame);
  }

  vm_set_breakpoints(trial->vm, &(Breakpoint){"main.bas", 3, "both > 9 AND \"a\" + n <> \"a5\""},
                     1);
  g_assert_cmpuint(next_stop(trial, STEP_NONE), ==, 3);
  g_assert_cmpuint(vm_frame(trial->vm), ==, 6);
  g_assert_null(vm_stop_problem(trial->vm));
  g_assert_cmpuint(line_of(trial, 0), ==, 8);
  const Routine *twice = vm_call(trial->vm, 1).routine;
  g_assert_cmpfloat(vm_variable(trial->vm, 1, twice->locals.items[1]).number, ==, 12);

  /* The stopped line is edited, and the breakpoint stays. */
  GString *changed = g_string_new(text);
  g_string_replace(changed, "RETURN both", "RETURN -score", 1);
  g_assert_cmpint(trial_swap(trial, changed->str, NULL), ==, VM_SWAP_APPLIED);
  g_string_free(changed, TRUE);
  trial_take(trial);
  g_assert_cmpuint(next_stop(trial, STEP_NONE), ==, 3);
  g_assert_cmpstr(trial_take(trial), ==, "0 ");

  vm_set_breakpoints(trial->vm, &(Breakpoint){"main.bas", 9, "scroe > 1"}, 1);
  g_assert_cmpuint(next_stop(trial, STEP_NONE), ==, 9);
  g_assert_nonnull(strstr(vm_stop_problem(trial->vm), "score"));
  vm_set_breakpoints(trial->vm, NULL, 0);
  g_assert_cmpint(trial_run(trial, 3, 0), ==, VM_FRAME_ENDED);
}

static void
test_evaluation(void)
{
  g_autoptr(Trial) trial = trial_new(text, true);
  vm_set_breakpoints(trial->vm, &(Breakpoint){"main.bas", 3, "n = 2"}, 1);
  next_stop(trial, STEP_NONE);
  check_line(trial, 1, EVALUATE_LOOKING, "[both, hero.at.y]", "[4, 2]");
  check_line(trial, 1, EVALUATE_LOOKING, "both = 4", "1");
  check_line(trial, 0, EVALUATE_LOOKING, "both", "*“both”*");
  check_line(trial, 1, EVALUATE_LOOKING, "RND()", "RND could change the game*");
  check_line(trial, 1, EVALUATE_LOOKING, "n += 1", "write a value*");
  check_line(trial, 1, EVALUATE_LOOKING, "hero.hp + 1", "*“hero.hp” is NOTHING*");
  check_line(trial, 1, EVALUATE_DOING, "twice(2) + twice(n)", "8");
  check_line(trial, 1, EVALUATE_DOING, "hero.at.x = both", "NOTHING");
  check_line(trial, 1, EVALUATE_DOING, "both = 100", "NOTHING");
  check_line(trial, 0, EVALUATE_DOING, "[hero, hero]", "[{at: (4, 2)}, {at: …");
  check_line(trial, 0, EVALUATE_DOING, "WAIT", "WAIT lets frames go by*");
  check_line(trial, 0, EVALUATE_DOING, "idle", "this loop lets frames go by*");
  check_line(trial, 0, EVALUATE_DOING, "spin", "this has not finished*");
  check_line(trial, 0, EVALUATE_DOING, "quit", "END stops the program*");
  trial_take(trial);
  g_assert_cmpint(trial_run(trial, 1, 0), ==, VM_FRAME_ENDED);
  g_assert_cmpstr(trial_take(trial), ==, "102 ");
}

static void
test_statement_over_two_lines(void)
{
  g_autoptr(Trial) trial =
      trial_new("IF 1 THEN\n  PRINT [1,\n         2]\n  PRINT 3\nEND IF\n", false);
  vm_set_breakpoints(trial->vm, &(Breakpoint){"main.bas", 3}, 1);
  g_assert_cmpuint(next_stop(trial, STEP_NONE), ==, 2);
  g_assert_true(vm_check_condition(vm_program(trial->vm), NULL, "FRAME > 1", NULL));
  g_assert_false(vm_check_condition(vm_program(trial->vm), NULL, "COOLDOWN(1)", NULL));
}

static void
test_looking_after_an_error(void)
{
  g_autoptr(Trial) trial = trial_new("SUB f(a)\n  PRINT a[5]\nEND SUB\nf [7]\n", true);
  g_assert_cmpint(trial_run(trial, 1, 0), ==, VM_FAILED);
  check_line(trial, 1, EVALUATE_LOOKING, "a[0]", "7");
  check_line(trial, 1, EVALUATE_LOOKING, "a[1]", "the index 1 *");
  g_assert_true(g_str_has_prefix(vm_error(trial->vm)->diagnostic.message, "the index 5"));
}

/* The clock only moves when something is printed. */
static const Trial *timed_trial;

static uint64_t
printed_clock(void)
{
  return timed_trial->printed->len * 1000;
}

static void
add_share(void *context, Span statement, double share)
{
  ((double *)context)[source_position(program_source(vm_program(timed_trial->vm), statement),
                                      statement.start)
                          .line] += share;
}

static void
test_time_shares(void)
{
  g_autoptr(Trial) trial =
      trial_new("DO\n  PRINT \"a\";\n  n += 1\n  PRINT \"bbb\";\nLOOP\n", false);
  timed_trial = trial;
  vm_set_clock(trial->vm, printed_clock);
  trial_run(trial, 30000, 0);
  double shares[6] = {0};
  vm_take_time_shares(trial->vm, 0, add_share, shares);
  g_assert_cmpfloat_with_epsilon(shares[2], 0.25, 0.04);
  g_assert_cmpfloat_with_epsilon(shares[3], 0, 0.01);
  g_assert_cmpfloat_with_epsilon(shares[4], 0.75, 0.04);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/vm/debug/steps", test_steps);
  g_test_add_func("/vm/debug/breakpoints", test_breakpoints);
  g_test_add_func("/vm/debug/two-lines", test_statement_over_two_lines);
  g_test_add_func("/vm/debug/evaluation", test_evaluation);
  g_test_add_func("/vm/debug/after-an-error", test_looking_after_an_error);
  g_test_add_func("/vm/debug/time-shares", test_time_shares);
  return g_test_run();
}
