/* Looking at the window's runs and their runners. */
#include "protocol/values.h"
#include "tests/window/desk.h"

const RunStatus *
desk_status(void)
{
  DESK_WAIT(sheen_session_get_report(desk_session()));
  return &sheen_session_get_report(desk_session())->status;
}

gboolean
desk_runs_have_caught_up(void)
{
  GListModel *windows = gtk_window_get_toplevels();

  for (guint i = 0; i < g_list_model_get_n_items(windows); i++) {
    g_autoptr(GObject) window = g_list_model_get_item(windows, i);
    SheenSession *session =
        SHEEN_IS_WINDOW(window) ? sheen_window_get_session(SHEEN_WINDOW(window)) : NULL;
    SheenRun *run = session ? sheen_session_get_shown_run(session) : NULL;
    if (run && (folder_is_importing(sheen_session_get_folder(session)) ||
                (sheen_run_get_program(run) && !sheen_run_is_settled(run) &&
                 sheen_run_get_frame_time(run) < DESK_SLOW_FRAME_SECONDS)))
      return FALSE;
  }
  return TRUE;
}

static void
keep_answer(gpointer holder, GVariant *answer)
{
  g_object_set_data_full(holder, "answer", g_variant_ref(answer), (GDestroyNotify)g_variant_unref);
}

Picture *
desk_capture(void)
{
  g_autoptr(GObject) holder = g_object_new(G_TYPE_OBJECT, NULL);

  sheen_run_capture(sheen_session_get_shown_run(desk_session()), 1, NULL, NULL, holder,
                    keep_answer);
  DESK_WAIT(g_object_get_data(holder, "answer"));
  return variant_to_picture(g_object_get_data(holder, "answer"));
}

GArray *
desk_list_runners(pid_t parent)
{
  GArray *runners = g_array_new(FALSE, FALSE, sizeof(pid_t));
  g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
  g_autofree char *pattern = g_strdup_printf("^[0-9]+ \\(sheen-runner\\) [^Z] %d ", parent);
  g_autoptr(GRegex) is_runner = g_regex_new(pattern, 0, 0, NULL);

  for (const char *name; (name = g_dir_read_name(processes));) {
    g_autofree char *path = g_build_filename("/proc", name, "stat", NULL), *stat = NULL;
    pid_t process = (pid_t)g_ascii_strtoll(name, NULL, 10);
    if (process > 0 && g_file_get_contents(path, &stat, NULL, NULL) &&
        g_utf8_validate(stat, -1, NULL) && g_regex_match(is_runner, stat, 0, NULL))
      g_array_append_val(runners, process);
  }
  return runners;
}
