/* The line that is run inside the game, and its answer. */
#include "ui/debugger/debugger.h"

struct _SheenPrompt {
  GtkBox parent;
  SheenDebugger *debugger;
  GPtrArray *history;
  char *entered;  /* a line whose result has not come yet, or NULL */
  guint recalled; /* the place in the history, or its length */

  GtkEditable *entry;
  GtkLabel *answer;
};

G_DEFINE_FINAL_TYPE(SheenPrompt, sheen_prompt, GTK_TYPE_BOX)

void
sheen_prompt_set_debugger(SheenPrompt *self, SheenDebugger *debugger)
{
  self->debugger = debugger;
}

void
sheen_prompt_answer(SheenPrompt *self, const char *text, gboolean is_error)
{
  g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);

  gtk_label_set_text(self->answer, g_strdelimit(valid, "\r\n", ' '));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->answer), valid);
  gtk_widget_set_css_classes(GTK_WIDGET(self->answer),
                             (const char *[]){"answer", is_error ? "error" : "monospace", NULL});
  gtk_widget_set_visible(GTK_WIDGET(self->answer), text != NULL);
}

static void
watch(SheenPrompt *self, const char *line)
{
  SheenDebugger *debugger = self->debugger;

  g_free(debugger->watched);
  debugger->watched = line ? g_strconcat(" ", line, NULL) : NULL;
  if (line)
    sheen_variables_reveal(debugger->variables, debugger->watched);
}

/* A value that changes nothing is also watched in the tree, until an empty line is entered. */
static void
on_result(gpointer data, GVariant *answer)
{
  SheenPrompt *self = data;
  g_autofree char *line = g_steal_pointer(&self->entered);
  g_autofree char *typed = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
  LineResult result = debugger_read_result(answer);

  if (!result.has_run) {
    sheen_prompt_answer(self, result.text, TRUE);
    return;
  }
  g_autofree char *shown =
      result.text && result.may_have_changed ? g_strdup_printf("%s → %s", line, result.text) : NULL;
  sheen_prompt_answer(self, shown, FALSE);
  if (g_str_has_prefix(typed, line))
    gtk_editable_set_text(self->entry, typed + strlen(line));
  gtk_editable_set_position(self->entry, -1);
  if (result.is_value && !result.may_have_changed)
    watch(self, line);
  debugger_refresh(self->debugger);
  g_ptr_array_add(self->history, g_steal_pointer(&line));
  self->recalled = self->history->len;
}

static void
on_entered(SheenPrompt *self)
{
  g_autofree char *line = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));

  if (!*line) {
    sheen_prompt_answer(self, NULL, FALSE);
    watch(self, NULL);
    debugger_refresh(self->debugger);
  } else if (!self->entered) {
    self->entered = g_strdup(line);
    debugger_run_line(self->debugger, line, self, on_result);
  }
}

static gboolean
on_key(SheenPrompt *self, guint key)
{
  if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return FALSE;
  if (key == GDK_KEY_Up ? self->recalled == 0 : self->recalled == self->history->len)
    return TRUE;
  self->recalled += key == GDK_KEY_Up ? -1 : 1;
  gtk_editable_set_text(
      self->entry, self->recalled < self->history->len ? self->history->pdata[self->recalled] : "");
  gtk_editable_set_position(self->entry, -1);
  return TRUE;
}

static gboolean
sheen_prompt_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(SHEEN_PROMPT(widget)->entry));
}

static void
sheen_prompt_finalize(GObject *object)
{
  g_ptr_array_unref(SHEEN_PROMPT(object)->history);
  g_free(SHEEN_PROMPT(object)->entered);
  G_OBJECT_CLASS(sheen_prompt_parent_class)->finalize(object);
}

static void
sheen_prompt_class_init(SheenPromptClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_prompt_finalize;
  widget_class->grab_focus = sheen_prompt_grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/debugger/prompt.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenPrompt, entry);
  gtk_widget_class_bind_template_child(widget_class, SheenPrompt, answer);
  gtk_widget_class_bind_template_callback(widget_class, on_entered);
  gtk_widget_class_bind_template_callback(widget_class, on_key);
}

static void
sheen_prompt_init(SheenPrompt *self)
{
  self->history = g_ptr_array_new_with_free_func(g_free);
  gtk_widget_init_template(GTK_WIDGET(self));
}
