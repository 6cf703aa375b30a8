/* Times F2 and Replace All at two sizes, one ten times the other: how long each takes in all, and
 * the longest that the window goes without handling events. */
#include "tests/window/code.h"

typedef struct {
  gint64 start, beat, longest;
  guint timer;
} Stopwatch;

static gboolean
beat(gpointer data)
{
  Stopwatch *watch = data;
  gint64 now = g_get_monotonic_time();

  watch->longest = MAX(watch->longest, now - watch->beat);
  watch->beat = now;
  return G_SOURCE_CONTINUE;
}

static void
start(Stopwatch *watch)
{
  gint64 now = g_get_monotonic_time();
  *watch = (Stopwatch){now, now, 0, g_timeout_add(5, beat, watch)};
}

static void
report(Stopwatch *watch, const char *what, int size)
{
  DESK_WAIT(!desk_peek("Progress"));
  beat(watch);
  g_source_remove(watch->timer);
  g_print("# %s %d: %d ms, longest freeze %d ms\n", what, size,
          (int)((watch->beat - watch->start) / 1000), (int)(watch->longest / 1000));
}

/* What follows from a change, such as drafts and highlighting, must not freeze the window either.
 */
static void
time_rest(int size)
{
  Stopwatch watch;

  start(&watch);
  while (g_get_monotonic_time() < watch.start + 3 * G_TIME_SPAN_SECOND)
    g_main_context_iteration(NULL, TRUE);
  report(&watch, "  three seconds of rest", size);
}

static void
time_undo(int size)
{
  Stopwatch watch;

  time_rest(size);
  start(&watch);
  g_action_group_activate_action(G_ACTION_GROUP(desk_window()), "undo", NULL);
  report(&watch, "  Undo", size);
  g_assert_false(sheen_session_has_unsaved_work(desk_session()));
}

static void
time_lines(int count)
{
  g_autoptr(GString) text = g_string_new("score = 0\n");
  Stopwatch watch;

  for (int i = 1; i < count; i++)
    g_string_append_printf(text, "score += %d\n", i);
  desk_open_text(text->str);
  desk_put_cursor_after("sco");
  desk_press("F2");
  desk_type("points");
  start(&watch);
  desk_press("Return");
  report(&watch, "F2, lines", count);
  g_assert_null(strstr(desk_text(), "score"));
  time_undo(count);

  desk_put_cursor_after("sco");
  desk_press("<Control>h");
  desk_type("score");
  desk_click("Replace With");
  desk_type("points");
  time_rest(count);
  start(&watch);
  desk_click("Replace All");
  report(&watch, "Replace All, lines", count);
  g_assert_null(strstr(desk_text(), "score"));
}

static void
time_files(int count)
{
  g_autofree char *found = g_strdup_printf("%d matches", 5 * count);
  Stopwatch watch;

  for (int i = 0; i < count; i++) {
    g_autofree char *path = g_strdup_printf("parts/%d.bas", i);
    desk_write(path, "score = 1\nscore += score\nPRINT score\nPRINT -score\n");
  }
  desk_open_text("PRINT 1\n");
  desk_press("<Control><Shift>f");
  desk_type("score");
  desk_click("Find and Replace");
  desk_click("Replace in Project With");
  desk_type("points");
  desk_find(found);
  start(&watch);
  desk_click("Replace in All Files");
  report(&watch, "Replace All, files", count);
  time_undo(count);

  g_action_group_activate_action(G_ACTION_GROUP(desk_window()), "redo", NULL);
  start(&watch);
  desk_press("<Control><Alt>s");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  report(&watch, "  Save All", count);
  time_rest(count);
}

static void
time_few_lines(void)
{
  time_lines(2000);
}

static void
time_many_lines(void)
{
  time_lines(20000);
}

static void
time_few_files(void)
{
  time_files(200);
}

static void
time_many_files(void)
{
  time_files(2000);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/change-speed/few-lines", time_few_lines);
  desk_add("/change-speed/many-lines", time_many_lines);
  desk_add("/change-speed/few-files", time_few_files);
  desk_add("/change-speed/many-files", time_many_files);
  return desk_run();
}
