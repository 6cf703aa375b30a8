/* Only the rows in view exist, and the proposals move through them: a GtkListView would make up to
 * 200 rows between two keys. */
#include "ui/editor/proposal-list.h"

#include <glib/gi18n.h>

#include "ui/editor/editor-private.h"
#include "ui/widgets.h"

/* A row */

#define SHEEN_TYPE_PROPOSAL_ROW (sheen_proposal_row_get_type())
G_DECLARE_FINAL_TYPE(SheenProposalRow, sheen_proposal_row, SHEEN, PROPOSAL_ROW, GtkListBoxRow)

struct _SheenProposalRow {
  GtkListBoxRow parent;
  GtkLabel *text, *kind;
};

G_DEFINE_FINAL_TYPE(SheenProposalRow, sheen_proposal_row, GTK_TYPE_LIST_BOX_ROW)

static void
sheen_proposal_row_show(SheenProposalRow *self, const Proposal *proposal)
{
  static const char *const kinds[] = {
      [PROPOSAL_VARIABLE] = N_("variable"), [PROPOSAL_PROPERTY] = N_("property"),
      [PROPOSAL_NAME] = N_("name"),         [PROPOSAL_FILE] = N_("file"),
      [PROPOSAL_KEYWORD] = N_("keyword"),   [PROPOSAL_ROUTINE] = N_("routine"),
      [PROPOSAL_BUILTIN] = N_("built-in"),
  };
  g_autofree char *text = g_utf8_make_valid(proposal->text, -1);

  gtk_label_set_text(self->text, text);
  gtk_label_set_text(self->kind, _(kinds[proposal->kind]));
  sheen_set_name(self, text);
}

static void
sheen_proposal_row_class_init(SheenProposalRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/proposal-row.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProposalRow, text);
  gtk_widget_class_bind_template_child(widget_class, SheenProposalRow, kind);
}

static void
sheen_proposal_row_init(SheenProposalRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* The list */

struct _SheenProposalList {
  GtkBox parent;
  size_t first_shown;

  GtkListBox *list;
  GtkWidget *details, *code, *help;
};

G_DEFINE_FINAL_TYPE(SheenProposalList, sheen_proposal_list, GTK_TYPE_BOX)

void
sheen_proposal_list_show(SheenProposalList *self, const Program *program,
                         const Proposals *proposals, size_t chosen)
{
  Description description = {0};

  if (chosen >= self->first_shown + PROPOSAL_ROW_COUNT)
    self->first_shown = chosen + 1 - PROPOSAL_ROW_COUNT;
  self->first_shown = MIN(self->first_shown, chosen);
  for (int i = 0; i < PROPOSAL_ROW_COUNT; i++) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, i);
    size_t index = self->first_shown + (size_t)i;
    gtk_widget_set_visible(GTK_WIDGET(row), index < proposals->list.count);
    if (index < proposals->list.count)
      sheen_proposal_row_show(SHEEN_PROPOSAL_ROW(row), &proposals->list.items[index]);
    if (index == chosen)
      gtk_list_box_select_row(self->list, row);
  }

  describe_proposal(program, &proposals->list.items[chosen], &description);
  editor_show_code(self->code, &description);
  gtk_label_set_text(GTK_LABEL(self->help), buffer_text(&description.help));
  gtk_widget_set_visible(self->help, description.help.size > 0);
  gtk_widget_set_visible(self->details, description.code.size > 0);
  description_free(&description);
}

static void
on_row_activated(SheenProposalList *self, GtkListBoxRow *row)
{
  g_signal_emit_by_name(self, "picked",
                        (guint)self->first_shown + (guint)gtk_list_box_row_get_index(row));
}

static gboolean
on_scroll(SheenProposalList *self, double across, double down)
{
  g_signal_emit_by_name(self, "stepped", (int)down);
  return GDK_EVENT_STOP;
}

static void
sheen_proposal_list_class_init(SheenProposalListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_signal_new("picked", SHEEN_TYPE_PROPOSAL_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new("stepped", SHEEN_TYPE_PROPOSAL_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_INT);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/proposal-list.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenProposalList, list);
  gtk_widget_class_bind_template_child(widget_class, SheenProposalList, details);
  gtk_widget_class_bind_template_child(widget_class, SheenProposalList, code);
  gtk_widget_class_bind_template_child(widget_class, SheenProposalList, help);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_scroll);
}

static void
sheen_proposal_list_init(SheenProposalList *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  for (int i = 0; i < PROPOSAL_ROW_COUNT; i++)
    gtk_list_box_append(self->list, g_object_new(SHEEN_TYPE_PROPOSAL_ROW, NULL));
}
