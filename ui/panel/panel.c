#include "ui/panel/panel.h"

void
sheen_panel_set_news(gpointer page, gboolean has_news)
{
  GtkStack *stack = GTK_STACK(gtk_widget_get_parent(page));
  gtk_stack_page_set_needs_attention(gtk_stack_get_page(stack, page), has_news);
}

void
sheen_panel_attach(SheenWindow *window)
{
  sheen_problems_attach(window);
  sheen_console_attach(window);
}
