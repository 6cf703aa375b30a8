/* The small windows that open beside the code. */
#include "ui/editor/editor-private.h"
#include "ui/popover.h"

enum { WRAP_COLUMNS = 56 };

GtkWidget *
editor_tip_new(SheenEditor *self, GtkPositionType side, GtkWidget *content)
{
  GtkWidget *tip =
      g_object_new(GTK_TYPE_POPOVER, "child", content, "position", side, "autohide", FALSE,
                   "has-arrow", FALSE, "can-focus", FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_add_css_class(tip, "code-tip");
  gtk_widget_set_parent(tip, GTK_WIDGET(self));
  return tip;
}

/* A popover must point inside its parent, even when the text is scrolled out of view. */
static void
point_at(SheenEditor *self, GtkWidget *popover, GdkRectangle box)
{
  box.x = CLAMP(box.x, 0, gtk_widget_get_width(GTK_WIDGET(self)) - 1);
  box.y = CLAMP(box.y, 0, gtk_widget_get_height(GTK_WIDGET(self)) - 1);
  gtk_popover_set_pointing_to(GTK_POPOVER(popover), &box);
}

void
editor_tip_show(SheenEditor *self, GtkWidget *tip, const GtkTextIter *place)
{
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  point_at(self, tip, editor_widget_box(self, place, place));
  sheen_popover_open(tip);
}

gboolean
editor_tip_hide(GtkWidget *tip)
{
  gboolean was_shown = editor_is_shown(tip);
  if (was_shown)
    gtk_popover_popdown(GTK_POPOVER(tip));
  return was_shown;
}

GtkWidget *
editor_tip_pick(GtkWidget *tip)
{
  GdkDevice *pointer =
      gdk_seat_get_pointer(gdk_display_get_default_seat(gdk_display_get_default()));
  double x, y, left, top;

  if (!tip || !gtk_widget_get_mapped(tip) || !pointer ||
      !gdk_surface_get_device_position(gtk_native_get_surface(GTK_NATIVE(tip)), pointer, &x, &y,
                                       NULL))
    return NULL;
  gtk_native_get_surface_transform(GTK_NATIVE(tip), &left, &top);
  return gtk_widget_pick(tip, x - left, y - top, GTK_PICK_DEFAULT);
}

void
editor_click_tip(GtkEventController *click)
{
  GdkSurface *surface = gdk_event_get_surface(gtk_event_controller_get_current_event(click));
  GtkWidget *widget = editor_tip_pick(GTK_WIDGET(gtk_native_get_for_surface(surface)));

  while (widget && !GTK_IS_POPOVER(widget) && !GTK_IS_BUTTON(widget) &&
         !GTK_IS_LIST_BOX_ROW(widget))
    widget = gtk_widget_get_parent(widget);
  if (widget && !GTK_IS_POPOVER(widget))
    gtk_widget_activate(widget);
}

void
editor_prompt(SheenEditor *self, GtkWidget *content, const GtkTextIter *start,
              const GtkTextIter *end)
{
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", content, "has-arrow", FALSE,
                                    "halign", GTK_ALIGN_START, NULL);

  editor_dismiss_help(self);
  editor_tip_hide(self->prompt);
  g_clear_pointer(&self->prompt, gtk_widget_unparent);
  self->prompt = popover;
  gtk_widget_add_css_class(popover, "code-prompt");
  gtk_widget_set_parent(popover, GTK_WIDGET(self));
  g_signal_connect_object(popover, "closed", G_CALLBACK(gtk_widget_grab_focus), self,
                          G_CONNECT_SWAPPED);
  point_at(self, popover, editor_widget_box(self, start, end));
  sheen_popover_open(popover);
}

GtkWidget *
editor_help_label_new(const char *text)
{
  /* Left to itself, a popover squeezes a wrapping label and cuts off its last lines. */
  int columns = (int)MIN(g_utf8_strlen(text, -1), WRAP_COLUMNS);
  return g_object_new(GTK_TYPE_LABEL, "label", text, "width-chars", columns, "xalign", 0.0F,
                      "yalign", 0.0F, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                      "max-width-chars", WRAP_COLUMNS, NULL);
}

GtkWidget *
editor_code_label_new(const char *text)
{
  GtkWidget *label = editor_help_label_new(text);
  gtk_widget_add_css_class(label, "monospace");
  return label;
}

void
editor_show_code(GtkWidget *label, const Description *description)
{
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  PangoAttribute *active[] = {pango_attr_weight_new(PANGO_WEIGHT_BOLD),
                              pango_attr_underline_new(PANGO_UNDERLINE_SINGLE)};

  for (size_t i = 0; i < G_N_ELEMENTS(active); i++) {
    active[i]->start_index = (guint)description->active_start;
    active[i]->end_index = (guint)description->active_end;
    pango_attr_list_insert(attributes, active[i]);
  }
  gtk_label_set_text(GTK_LABEL(label), buffer_text(&description->code));
  gtk_label_set_attributes(GTK_LABEL(label), attributes);
}
