/* Times the programs that it is given; or, with none, compiling, strings, collecting and snapshots.
 * Each figure is processor time, and the best of a few rounds. */
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "tests/vm/trial.h"

enum { ROUNDS = 5 };

static double
milliseconds(void)
{
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void
time_program(const char *name, const char *text)
{
  double best = INFINITY;
  for (int round = 0; round < ROUNDS; round++) {
    double start = milliseconds();
    g_autoptr(Trial) trial = trial_new(text, false);
    if (trial_run(trial, G_MAXUINT, 0) != VM_FINISHED)
      g_error("%s: %s", name, vm_error(trial->vm)->diagnostic.message);
    best = fmin(best, milliseconds() - start);
  }
  printf("%-52s %9.2f ms\n", name, best);
}

static void
time_file(const char *path)
{
  g_autofree char *text = NULL;
  g_autofree char *name = g_path_get_basename(path);
  g_autoptr(GError) error = NULL;
  if (!g_file_get_contents(path, &text, NULL, &error))
    g_error("%s", error->message);
  time_program(name, text);
}

static void
time_compiling(int lines)
{
  g_autoptr(GString) text = g_string_new("END\n");
  for (int i = 0; i < lines / 10; i++)
    g_string_append_printf(text,
                           "FUNCTION move%d(e, by)\n"
                           "    FOR k = 1 TO LEN(e.parts)\n"
                           "        e.parts[k - 1].x += SIN(by * k) * %d\n"
                           "    NEXT\n"
                           "    IF e.y > 240 AND NOT e.dead THEN e.name = \"hit \" + by\n"
                           "    RETURN e.y * 2 + by\n"
                           "END FUNCTION\n"
                           "thing%d = {y: %d, parts: [(1, 2), (3, 4)]}\n"
                           "total += move%d(thing%d, 0.5)\n"
                           "IF total > %d THEN PRINT \"over\"; total\n",
                           i, i, i, i, i, i, i);
  g_autofree char *name = g_strdup_printf("reading, checking and compiling %d lines", lines);
  time_program(name, text->str);
}

static void
time_strings(int count)
{
  g_autofree char *name = g_strdup_printf("+= and then MID on %d characters", count);
  g_autofree char *text =
      g_strdup_printf("FOR i = 1 TO %d : s$ += \"é\" : NEXT\n"
                      "FOR i = 1 TO LEN(s$) : ASSERT MID(s$, i, 1) = \"é\" : NEXT\n",
                      count);
  time_program(name, text);
}

/* A frame makes little garbage here, so the slowest is one that collects. */
static void
time_many_maps(void)
{
  g_autoptr(Trial) trial = trial_new(
      "FUNCTION made(i)\n  RETURN {x: i, y: i / 3, hp: 3, name: \"enemy \" + i, speed: (1, 2)}\nEND FUNCTION\n"
      "DIM things(99999)\n"
      "FOR i = 0 TO 99999 : things[i * 7919 MOD 100000] = made(i) : NEXT\n"
      "DO\n  FOR i = 1 TO 1000 : things[RND(100000)] = made(i) : NEXT\nLOOP\n",
      false);
  trial_run(trial, 1, 0);
  double worst = 0, saving = INFINITY, restoring = INFINITY;
  for (int frame = 0; frame < 1000; frame++) {
    double start = milliseconds();
    trial_run(trial, 1, 0);
    worst = fmax(worst, milliseconds() - start);
  }
  for (int round = 0; round < ROUNDS; round++) {
    double start = milliseconds();
    g_autoptr(GBytes) saved = trial_save(trial);
    double middle = milliseconds();
    trial_restore(trial, saved);
    saving = fmin(saving, middle - start);
    restoring = fmin(restoring, milliseconds() - middle);
  }
  printf("%-52s %9.2f ms\n", "100,000 maps: the slowest of 1,000 frames", worst);
  printf("%-52s %9.2f ms\n", "100,000 maps: a snapshot", saving);
  printf("%-52s %9.2f ms\n", "100,000 maps: restoring it", restoring);
}

int
main(int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    time_file(argv[i]);
  if (argc == 1) {
    time_compiling(10000);
    time_compiling(100000);
    time_strings(100000);
    time_strings(1000000);
    time_many_maps();
  }
  return 0;
}
