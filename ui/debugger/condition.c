/* The popover in which a breakpoint is given its condition. */
#include <glib/gi18n.h>

#include "lang/shader/shader.h"
#include "lang/vm/debug.h"
#include "ui/debugger/debugger.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_CONDITION (sheen_condition_get_type())
G_DECLARE_FINAL_TYPE(SheenCondition, sheen_condition, SHEEN, CONDITION, GtkPopover)

struct _SheenCondition {
  GtkPopover parent;
  SheenDebugger *debugger;
  SheenDocument *document;
  int line;

  GtkEditable *entry;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE(SheenCondition, sheen_condition, GTK_TYPE_POPOVER)

gboolean
condition_find_line(SheenDebugger *self, SheenDocument *document, int line, Span *span)
{
  const Program *program = sheen_session_get_program(self->session);
  const Source *source = program_find_source(program, sheen_document_get_path(document));
  gboolean is_shader = sheen_document_get_kind(document) != SHEEN_DOCUMENT_BASIC;

  *span = source ? source_line(source, (uint32_t)line + 1) : (Span){UINT32_MAX};
  EACH_ITEM (Shader *, shader, &program->shaders)
    is_shader |= (*shader)->node && span_touches((*shader)->node->span, span->file, span->end);
  if (is_shader)
    sheen_window_toast(self->window,
                       _("A shader runs for every pixel at once, and cannot be stopped"));
  return !is_shader;
}

static const Routine *
routine_round(const Program *program, Span line)
{
  EACH_ITEM (Routine *, routine, &program->routines)
    if (span_touches((*routine)->node->span, line.file, line.end))
      return *routine;
  return NULL;
}

/* Shows what is wrong with the text, if anything is. */
static gboolean
check(SheenCondition *self, const char *text)
{
  Program *program = sheen_session_get_program(self->debugger->session);
  Span line;
  Problem problem;
  gboolean is_good = !*text ||
                     !condition_find_line(self->debugger, self->document, self->line, &line) ||
                     vm_check_condition(program, routine_round(program, line), text, &problem);

  gtk_label_set_text(self->problem, is_good ? "" : problem.message);
  gtk_widget_set_visible(GTK_WIDGET(self->problem), !is_good);
  gtk_popover_present(GTK_POPOVER(self));
  return is_good;
}

static void
on_entered(SheenCondition *self)
{
  g_autofree char *text = g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));

  if (!check(self, text))
    return;
  sheen_breakpoints_set(self->debugger->breakpoints, self->document, self->line, text);
  gtk_popover_popdown(GTK_POPOVER(self));
}

static void
on_closed(SheenCondition *self)
{
  sheen_refresh_soon(self, G_CALLBACK(gtk_widget_unparent));
}

/* It hangs from the view's scroller, so that the editor does not see its keys. */
void
condition_edit(SheenDebugger *debugger, GtkSourceView *view, int line)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
  if (!condition_find_line(debugger, SHEEN_DOCUMENT(buffer), line, &(Span){0}))
    return;
  SheenCondition *self = g_object_new(SHEEN_TYPE_CONDITION, NULL);
  const char *old = sheen_breakpoints_get(debugger->breakpoints, SHEEN_DOCUMENT(buffer), line);
  GtkWidget *scroller = gtk_widget_get_parent(GTK_WIDGET(view));
  GtkTextIter iter;
  GdkRectangle place;

  self->debugger = debugger;
  self->document = SHEEN_DOCUMENT(buffer);
  self->line = line;
  gtk_editable_set_text(self->entry, old ? old : "");
  gtk_text_buffer_get_iter_at_line(buffer, &iter, line);
  gtk_text_view_get_iter_location(GTK_TEXT_VIEW(view), &iter, &place);
  gtk_text_view_buffer_to_window_coords(GTK_TEXT_VIEW(view), GTK_TEXT_WINDOW_WIDGET, place.x,
                                        place.y, &place.x, &place.y);
  place.x = MAX(place.x, 0);
  place.y = CLAMP(place.y, 0, gtk_widget_get_height(scroller) - place.height);
  place.width = MIN(200, gtk_widget_get_width(scroller) - place.x);

  gtk_widget_set_parent(GTK_WIDGET(self), scroller);
  sheen_follow(scroller, G_CALLBACK(gtk_widget_unparent), self, "unrealize", NULL);
  gtk_popover_set_pointing_to(GTK_POPOVER(self), &place);
  gtk_popover_popup(GTK_POPOVER(self));
}

static void
sheen_condition_class_init(SheenConditionClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/debugger/condition.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenCondition, entry);
  gtk_widget_class_bind_template_child(widget_class, SheenCondition, problem);
  gtk_widget_class_bind_template_callback(widget_class, on_entered);
  gtk_widget_class_bind_template_callback(widget_class, on_closed);
}

static void
sheen_condition_init(SheenCondition *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
