/* A problem in words, with a button for each of its fixes. */
#include <glib/gi18n.h>

#include "ui/editor/editor-private.h"

typedef struct {
  SheenEditor *editor;
  Program *program;
  const Fix *fix;
} Offer;

static void
offer_free(gpointer data, GClosure *closure)
{
  Offer *offer = data;
  program_unref(offer->program);
  g_free(offer);
}

static void
apply_fix(const Offer *offer)
{
  SheenEditor *editor = offer->editor;
  if (offer->program == sheen_session_get_program(editor->session))
    sheen_session_edit(editor->session, &offer->fix->edit, 1);
  editor_tip_hide(editor->prompt);
  editor_dismiss_help(editor);
}

void
editor_add_problem(SheenEditor *self, const Diagnostic *problem, GtkBox *box)
{
  gboolean is_error = problem->severity == SEVERITY_ERROR;
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
  GtkWidget *icon =
      gtk_image_new_from_icon_name(is_error ? "dialog-error-symbolic" : "dialog-warning-symbolic");

  gtk_widget_add_css_class(icon, is_error ? "error" : "warning");
  gtk_widget_set_valign(icon, GTK_ALIGN_START);
  gtk_box_append(GTK_BOX(column), editor_help_label_new(problem->message));
  for (size_t i = 0; i < problem->fix_count; i++) {
    GtkWidget *button = gtk_button_new_with_label(problem->fixes[i].title);
    Offer offer = {self, program_ref(sheen_session_get_program(self->session)), &problem->fixes[i]};
    g_signal_connect_data(button, "clicked", G_CALLBACK(apply_fix), g_memdup2(&offer, sizeof offer),
                          offer_free, G_CONNECT_SWAPPED);
    gtk_widget_set_halign(button, GTK_ALIGN_START);
    gtk_box_append(GTK_BOX(column), button);
  }
  gtk_box_append(GTK_BOX(row), icon);
  gtk_box_append(GTK_BOX(row), column);
  gtk_box_append(box, row);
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
