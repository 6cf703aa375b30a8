/* The speed of the library, as processor time, and how it grows with ten times the work. */
#include <time.h>

#include "tests/engine/rig.h"

/* The program sets up in its first frame, and each later frame is timed. */
typedef struct {
  const char *name, *text;
  int size; /* what `count` is at first, or 0 if it is not tried at ten times that */
} Job;

#define GRID                                                                                 \
  "MAKEIMAGE \"t\", [\"#\"] : rows = []\n"                                                   \
  "FOR y = 0 TO 255 : PUSH rows, \"\" : FOR x = 0 TO 255 : rows[y] += \"#\" : NEXT : NEXT\n" \
  "MAKEMAP \"m\", rows, \"t\", {\"#\": 0} !! solid(\"#\")\n"

/* Dug depth first, so that there is one long way between any two rooms. */
#define MAZE                                                                                       \
  GRID                                                                                             \
      "trail = [(0, 0)] : SETTILE \"m\", (0, 0), -1 : ways = [(1, 0), (0, 1), (-1, 0), (0, -1)]\n" \
      "WHILE LEN(trail)\n"                                                                         \
      "at = POP(trail) : SHUFFLE ways\n"                                                           \
      "FOR EACH way IN ways\n"                                                                     \
      "IF TILE(\"m\", at + way * 2) <> 0 THEN CONTINUE\n"                                          \
      "SETTILE \"m\", at + way, -1 : SETTILE \"m\", at + way * 2, -1\n"                            \
      "PUSH trail, at : PUSH trail, at + way * 2 : EXIT FOR\n"                                     \
      "NEXT\nWEND\n"

#define CROWD                                                                                         \
  BLOCK                                                                                               \
  "SET SPRITE 0 !! group(\"player\")\n"                                                               \
  "FOR i = 1 TO count\n"                                                                              \
  "ENABLE SPRITE i : SHOW SPRITE i !! image(\"block\") position((RND(8), RND(8))) group(\"crowd\")\n" \
  "NEXT\n"
#define EACH(line) "DO : FOR i = 1 TO count : " line " : NEXT : LOOP"

static const Job jobs[] = {
    {"FINDPATH across a 256 × 256 maze",
     MAZE "DO : ASSERT FINDPATH(\"m\", (0, 0), (254, 254)) : LOOP", 0},
    {"the same, with diagonals",
     MAZE "DO : ASSERT FINDPATH(\"m\", (0, 0), (254, 254), TRUE) : LOOP", 0},
    {"the same, as the first search in that map",
     MAZE "DO : SETSOLID \"m\", 0, \"none\" : SETSOLID \"m\", 0\n"
          "ASSERT FINDPATH(\"m\", (0, 0), (254, 254)) : LOOP",
     0},
    {"the same, where there is no way",
     MAZE "SETTILE \"m\", (255, 255), -1\n"
          "DO : ASSERT NOT FINDPATH(\"m\", (0, 0), (255, 255)) : LOOP",
     0},
    {"no way across an open map, with diagonals",
     GRID "FOR i = 0 TO 65535 : IF i MOD 256 <> 250 THEN SETTILE \"m\", (i MOD 256, i \\ 256), -1\n"
          "NEXT\n"
          "DO : ASSERT NOT FINDPATH(\"m\", (0, 0), (255, 255), TRUE) : LOOP",
     0},
    {"COLLIDES with a small group, in a crowd", CROWD EACH("a = COLLIDES(i, \"player\")"), 2000},
    {"COLLIDES with the crowd", CROWD EACH("a = COLLIDES(i, \"crowd\")"), 2000},
    {"HITS with a small group, in a crowd", CROWD EACH("a = HITS(i, \"player\")"), 2000},
    {"SPRITESNEAR with a small group", CROWD EACH("a = SPRITESNEAR((4, 4), 900, \"player\")"),
     2000},
    {"SPRITES of a small group", CROWD EACH("SPRITE(i).z = RND() : a = SPRITES(\"player\")"), 2000},
    {"DISABLE SPRITES of a small group", CROWD EACH("DISABLE SPRITES \"shots\""), 2000},
    {"SLIDE against a small group", CROWD EACH("SLIDE i, (0, 0.01), [\"player\"]"), 2000},
    {"MAKEIMAGE in a crowd", CROWD EACH("MAKEIMAGE \"card\", (4, 4) : a = COLLIDES(i, \"player\")"),
     2000},
};

static double
milliseconds_a_frame(const char *text, int count)
{
  enum { FRAMES = 9 };
  g_autofree char *whole = g_strdup_printf("count = %d\n%s", count, text);
  g_autoptr(Rig) rig = rig_new_with(whole, NULL, (EngineOptions){.blind = true});
  rig_play(rig, 1);
  double best = G_MAXDOUBLE;
  for (int i = 0; i < FRAMES; i++) {
    clock_t start = clock();
    rig_play(rig, 1);
    best = MIN(best, (double)(clock() - start) * 1000 / CLOCKS_PER_SEC);
  }
  return best;
}

static void
measure(const void *data)
{
  const Job *job = data;
  double usual = milliseconds_a_frame(job->text, job->size);
  if (!job->size) {
    g_test_message("%s: %.2f ms", job->name, usual);
    return;
  }
  double tenfold = milliseconds_a_frame(job->text, job->size * 10);
  g_test_message("%s: %.2f ms for %d, and %.1f times that for %d", job->name, usual, job->size,
                 tenfold / usual, job->size * 10);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(jobs); i++) {
    g_autofree char *path = g_strdup_printf("/library/%zu", i);
    g_test_add_data_func(path, &jobs[i], measure);
  }
  return rig_run_tests();
}
