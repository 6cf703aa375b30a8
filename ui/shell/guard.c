#include "ui/shell/guard.h"

#include <glib/gi18n.h>
#include <signal.h>

#include "ui/notice.h"
#include "ui/widgets.h"

/* A mark is one of these words, and then names, each on a line of its own. */
#define MARK_SHADERS "shaders"
#define MARK_FILE "file"
#define MARK_FAULT "fault"

struct _SheenGuard {
  GObject parent;
  SheenWindow *window;
  SheenSession *session;
  DraftClaim *claim;

  GStrv held;        /* the lines of the mark that the last run left, or NULL */
  GPtrArray *trials; /* shaders that the driver has not drawn with yet */
  char *decoding;    /* the file that was read in this frame */
  GHashTable *files_read;
  SheenNotice *notice;
};

G_DEFINE_FINAL_TYPE(SheenGuard, sheen_guard, G_TYPE_OBJECT)

static GSList *guards; /* for the signal handler */

static gboolean
holds_shaders(const SheenGuard *self)
{
  return self->held && g_str_equal(self->held[0], MARK_SHADERS);
}

/* What is held stays in the mark, or the next start would fall into it after all. */
static void
write_mark(SheenGuard *self)
{
  g_autofree char *held = self->held ? g_strjoinv("\n", self->held) : NULL;
  g_autoptr(GString) mark = g_string_new(held);

  if (self->decoding) {
    g_string_printf(mark, MARK_FILE "\n%s", self->decoding);
  } else if (self->trials->len > 0) {
    if (!holds_shaders(self))
      g_string_assign(mark, MARK_SHADERS);
    for (guint i = 0; i < self->trials->len; i++)
      g_string_append_printf(mark, "\n%s", (const char *)self->trials->pdata[i]);
  }
  if (self->claim)
    draft_claim_set_mark(self->claim, mark->str);
}

/* Shaders */

static void
end_trial(void *context, const char *shader)
{
  SheenGuard *self = context;
  guint index = 0;

  if (g_ptr_array_find_with_equal_func(self->trials, shader, g_str_equal, &index))
    g_ptr_array_remove_index(self->trials, index);
  write_mark(self);
}

static bool
begin_trial(void *context, const char *shader)
{
  SheenGuard *self = context;

  if (holds_shaders(self) && g_strv_contains((const char *const *)self->held + 1, shader))
    return false;
  sheen_window_secure_text(self->window);
  if (!g_ptr_array_find_with_equal_func(self->trials, shader, g_str_equal, NULL))
    g_ptr_array_add(self->trials, g_strdup(shader));
  write_mark(self);
  return true;
}

ShaderGuard
sheen_guard_for_shaders(SheenGuard *self)
{
  return (ShaderGuard){begin_trial, end_trial, self};
}

static void
on_started(SheenGuard *self, SheenRun *run)
{
  engine_guard_shaders(sheen_run_get_engine(run), sheen_guard_for_shaders(self));
}

static void
on_stopping(SheenGuard *self)
{
  g_ptr_array_set_size(self->trials, 0);
  write_mark(self);
}

/* Files, which are decoded in the frame that reads them */

static void
on_reading(SheenGuard *self, const char *path)
{
  if (!g_hash_table_add(self->files_read, g_strdup(path)))
    return;
  sheen_window_secure_text(self->window);
  g_free(self->decoding);
  self->decoding = g_strdup(path);
  write_mark(self);
}

static void
on_frame(SheenGuard *self)
{
  if (!self->decoding)
    return;
  g_clear_pointer(&self->decoding, g_free);
  write_mark(self);
}

static void
on_file_changed(SheenGuard *self, const char *path)
{
  g_hash_table_remove(self->files_read, path);
}

/* Other faults */

static void
on_fault(int number)
{
  for (const GSList *link = guards; link; link = link->next) {
    const SheenGuard *guard = link->data;
    if (guard->claim && !guard->decoding && guard->trials->len == 0)
      draft_claim_set_mark(guard->claim, MARK_FAULT);
  }
  raise(number);
}

void
sheen_guard_catch_faults(void)
{
  static char stack[64 << 10]; /* the fault may be that the usual one is full */
  const int faults[] = {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP};
  struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_RESETHAND | SA_ONSTACK};

  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
    sigaction(faults[i], &action, NULL);
}

/* Holding back */

static char *
explain(const SheenGuard *self)
{
  g_autofree char *joined = g_strjoinv("”, “", self->held + 1);
  g_autofree char *names = g_utf8_make_valid(joined, -1);

  if (holds_shaders(self))
    return g_strdup_printf(
        _("Sheen ended while the graphics driver had the shader “%s”, so it is left out"), names);
  if (g_str_equal(self->held[0], MARK_FILE))
    return g_strdup_printf(_("Sheen ended while it read “%s”, so the preview waits"), names);
  return g_strdup(_("Sheen ended unexpectedly last time, so the preview waits"));
}

static void
hold(SheenGuard *self, const char *mark)
{
  g_strfreev(self->held);
  self->held = mark ? g_strsplit(mark, "\n", 0) : NULL;
  g_autofree char *text = mark ? explain(self) : NULL;
  sheen_notice_set_text(self->notice, text);
  sheen_session_set_hold(self->session, SHEEN_HOLD_CRASHED, mark && !holds_shaders(self));
}

static void
on_release(SheenGuard *self)
{
  hold(self, NULL);
  write_mark(self);
  sheen_session_restart_preview(self->session);
}

void
sheen_guard_set_claim(SheenGuard *self, DraftClaim *claim)
{
  g_autofree char *mark = claim ? draft_claim_get_mark(claim) : NULL;

  on_stopping(self);
  self->claim = claim;
  g_hash_table_remove_all(self->files_read);
  hold(self, mark);
}

/* The type */

SheenGuard *
sheen_guard_new(SheenWindow *window)
{
  SheenGuard *self = g_object_new(SHEEN_TYPE_GUARD, NULL);
  g_autoptr(GSimpleAction) release = g_simple_action_new("release-hold", NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  self->notice = sheen_notice_new();
  sheen_notice_add_button(self->notice, _("Try _Anyway"), "win.release-hold");
  sheen_window_add(window, SHEEN_SLOT_UNDER_PICTURE, GTK_WIDGET(self->notice));
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(release));
  sheen_follow(release, G_CALLBACK(on_release), self, "activate", NULL);
  sheen_follow(self->session, G_CALLBACK(on_file_changed), self, "file-changed", NULL);
  sheen_follow_runs(self->session, G_CALLBACK(on_started), self, "started");
  sheen_follow_runs(self->session, G_CALLBACK(on_stopping), self, "stopping");
  sheen_follow_runs(self->session, G_CALLBACK(on_reading), self, "reading");
  sheen_follow_runs(self->session, G_CALLBACK(on_frame), self, "frame");
  return self;
}

static void
sheen_guard_finalize(GObject *object)
{
  SheenGuard *self = SHEEN_GUARD(object);

  guards = g_slist_remove(guards, self);
  g_strfreev(self->held);
  g_ptr_array_unref(self->trials);
  g_free(self->decoding);
  g_hash_table_unref(self->files_read);
  G_OBJECT_CLASS(sheen_guard_parent_class)->finalize(object);
}

static void
sheen_guard_class_init(SheenGuardClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_guard_finalize;
}

static void
sheen_guard_init(SheenGuard *self)
{
  self->trials = g_ptr_array_new_with_free_func(g_free);
  self->files_read = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  guards = g_slist_prepend(guards, self);
}
