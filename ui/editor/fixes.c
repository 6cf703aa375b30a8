/* A problem in words, with a button for each of its fixes. */
#include <glib/gi18n.h>

#include "ui/editor/editor-private.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_FIXES (sheen_fixes_get_type())
G_DECLARE_FINAL_TYPE(SheenFixes, sheen_fixes, SHEEN, FIXES, GtkBox)

struct _SheenFixes {
  GtkBox parent;
  SheenEditor *editor;
  Program *program;
  const Diagnostic *problem;

  GtkImage *icon;
  GtkBox *column;
};

G_DEFINE_FINAL_TYPE(SheenFixes, sheen_fixes, GTK_TYPE_BOX)

static void
on_apply(GtkWidget *widget, const char *action, GVariant *index)
{
  SheenFixes *self = SHEEN_FIXES(widget);
  SheenEditor *editor = self->editor;

  if (self->program == sheen_session_get_program(editor->session))
    sheen_session_edit(editor->session, &self->problem->fixes[g_variant_get_uint32(index)].edit, 1);
  editor_tip_hide(editor->prompt);
  editor_dismiss_help(editor);
}

static void
sheen_fixes_finalize(GObject *object)
{
  program_unref(SHEEN_FIXES(object)->program);
  G_OBJECT_CLASS(sheen_fixes_parent_class)->finalize(object);
}

static void
sheen_fixes_class_init(SheenFixesClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_fixes_finalize;
  gtk_widget_class_install_action(widget_class, "fixes.apply", "u", on_apply);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/fixes.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenFixes, icon);
  gtk_widget_class_bind_template_child(widget_class, SheenFixes, column);
}

static void
sheen_fixes_init(SheenFixes *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

void
editor_add_problem(SheenEditor *editor, const Diagnostic *problem, GtkBox *box)
{
  SheenFixes *self = g_object_new(SHEEN_TYPE_FIXES, NULL);

  self->editor = editor;
  self->program = program_ref(sheen_session_get_program(editor->session));
  self->problem = problem;
  sheen_set_problem_icon(self->icon, problem->severity == SEVERITY_ERROR);
  gtk_box_append(self->column, editor_help_label_new(problem->message));
  for (guint i = 0; i < problem->fix_count; i++)
    gtk_box_append(self->column,
                   g_object_new(GTK_TYPE_BUTTON, "label", problem->fixes[i].title, "halign",
                                GTK_ALIGN_START, "action-target", g_variant_new_uint32(i),
                                "action-name", "fixes.apply", NULL));
  gtk_box_append(box, GTK_WIDGET(self));
}

void
editor_offer_fixes(SheenEditor *self, const GtkTextIter *line)
{
  const Program *program;
  const Source *source = editor_get_source(self, &program);
  GtkWidget *box = NULL;
  GtkTextIter first;

  EACH_ITEM (const Diagnostic, problem, &program->diagnostics.list) {
    if (!source || problem->span.file != source->file)
      continue;
    GtkTextIter start = editor_iter_at(self, problem->span.start);
    if (gtk_text_iter_get_line(&start) != gtk_text_iter_get_line(line))
      continue;
    if (!box) {
      box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 12);
      first = start;
    }
    editor_add_problem(self, problem, GTK_BOX(box));
  }
  if (box)
    editor_prompt(self, box, &first, &first);
  else
    sheen_window_toast(editor_get_window(self), _("There is no problem on this line"));
}
