/* A tab for each of the session's documents, and the way to a place in one. */
#include <glib/gi18n.h>

#include "ui/editor/editor.h"
#include "ui/shell/window-private.h"

/* NULL for a page that shows no text. */
static GtkSourceView *
view_of(AdwTabPage *page)
{
  return page ? g_object_get_data(G_OBJECT(page), "view") : NULL;
}

static SheenDocument *
document_of(AdwTabPage *page)
{
  return page ? g_object_get_data(G_OBJECT(page), "document") : NULL;
}

static AdwTabPage *
page_of(SheenWindow *self, SheenDocument *document)
{
  for (int i = 0; document && i < adw_tab_view_get_n_pages(self->tabs); i++)
    if (document_of(adw_tab_view_get_nth_page(self->tabs, i)) == document)
      return adw_tab_view_get_nth_page(self->tabs, i);
  return NULL;
}

gboolean
tabs_include(SheenWindow *self, SheenDocument *document)
{
  return page_of(self, document) != NULL;
}

GtkSourceView *
sheen_window_get_view(SheenWindow *self)
{
  return self->tabs ? view_of(adw_tab_view_get_selected_page(self->tabs)) : NULL;
}

/* The bar would squeeze its tabs until no name could be read before it scrolled. They all have one
 * width, which only a style can set. */
static void
fit_tabs_to_titles(AdwTabView *tabs)
{
  static const struct {
    int text_width;
    const char *style;
  } steps[] = {{70, "long-titles"}, {110, "longer-titles"}, {150, "longest-titles"}};
  GtkWidget *bar = gtk_widget_get_ancestor(
      SHEEN_WINDOW(gtk_widget_get_root(GTK_WIDGET(tabs)))->tab_bar, ADW_TYPE_TAB_BAR);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(bar, NULL);
  int widest = 0;

  for (int i = 0; i < adw_tab_view_get_n_pages(tabs); i++) {
    int width = 0;
    pango_layout_set_text(layout, adw_tab_page_get_title(adw_tab_view_get_nth_page(tabs, i)), -1);
    pango_layout_get_pixel_size(layout, &width, NULL);
    widest = MAX(widest, width);
  }
  for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
    if (widest > steps[i].text_width)
      gtk_widget_add_css_class(bar, steps[i].style);
    else
      gtk_widget_remove_css_class(bar, steps[i].style);
  }
}

static void
queue_fitting(AdwTabView *tabs)
{
  sheen_refresh_soon(tabs, G_CALLBACK(fit_tabs_to_titles));
}

static void
on_page_attached(AdwTabView *tabs, AdwTabPage *page)
{
  sheen_follow(page, G_CALLBACK(queue_fitting), tabs, "notify::title", NULL);
}

static void
label_page(AdwTabPage *page)
{
  SheenDocument *document = document_of(page);
  const char *path = sheen_document_get_path(document);
  g_autofree char *name = g_filename_display_basename(path), *whole = g_filename_display_name(path);
  g_autofree char *tooltip = g_markup_escape_text(whole, -1);
  g_autofree char *title =
      g_strconcat(gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document)) ? "• " : "", name, NULL);

  adw_tab_page_set_title(page, title);
  adw_tab_page_set_tooltip(page, tooltip);
  adw_tab_page_set_needs_attention(page, sheen_document_get_changed_outside(document));
}

static void on_view_sized(GtkScrolledWindow *scroller);

/* Tabs and documents follow each other */

static void
on_selected(SheenWindow *self)
{
  SheenDocument *document = document_of(adw_tab_view_get_selected_page(self->tabs));
  if (document)
    sheen_session_set_document(self->session, document);
}

/* In GtkSourceView 5.6 a view and its gutter's renderers hold each other. */
static void
destroy_view(gpointer view)
{
  GtkSourceGutter *gutter = gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT);

  for (GtkWidget *renderer; (renderer = gtk_widget_get_first_child(GTK_WIDGET(gutter)));)
    gtk_source_gutter_remove(gutter, GTK_SOURCE_GUTTER_RENDERER(renderer));
  g_object_run_dispose(view);
  g_object_unref(view);
}

static GtkWidget *
wrap_view(GtkWidget *view)
{
  GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL);

  g_object_set_data_full(G_OBJECT(scroller), "view", g_object_ref(view), destroy_view);
  sheen_follow(gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)),
               G_CALLBACK(on_view_sized), scroller, "changed", NULL);
  return scroller;
}

/* NULL for text that can be shown. Code always is, since there is no other way to mend it. */
static GtkWidget *
stand_in_for(SheenDocument *document)
{
  if (sheen_document_get_kind(document) != SHEEN_DOCUMENT_TEXT ||
      !sheen_document_has_overlong_line(document))
    return NULL;
  g_autofree char *reason =
      g_strdup_printf(_("This file has a line of more than %d KiB. Edit it in another program."),
                      LIMIT_SHOWN_LINE_BYTES >> 10);
  return g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "text-x-generic-symbolic", "title",
                      _("Too Wide to Show"), "description", reason, NULL);
}

static AdwTabPage *
add_page(SheenWindow *self, SheenDocument *document)
{
  GtkWidget *own = NULL;

  g_signal_emit_by_name(self, "document-page", document, &own);
  if (!own)
    own = stand_in_for(document);
  GtkWidget *view = own ? NULL : sheen_editor_new(self->session, document);
  AdwTabPage *page = adw_tab_view_append(self->tabs, own ? own : wrap_view(view));
  g_object_set_data(G_OBJECT(page), "view", view);
  g_object_set_data(G_OBJECT(page), "document", document);
  sheen_follow(document, G_CALLBACK(label_page), page, "modified-changed", "notify::path",
               "notify::changed-outside", NULL);
  label_page(page);
  if (view)
    g_signal_emit_by_name(self, "view-added", view);
  return page;
}

static AdwTabPage *
ensure_page(SheenWindow *self, SheenDocument *document)
{
  AdwTabPage *page = page_of(self, document);
  return page ? page : add_page(self, document);
}

static void
on_document_added(SheenWindow *self, SheenDocument *document)
{
  if (adw_tab_view_get_n_pages(self->tabs) < MOST_UNASKED_TABS)
    ensure_page(self, document);
  on_selected(self);
}

static void
on_document_chosen(SheenWindow *self)
{
  SheenDocument *document = sheen_session_get_document(self->session);
  if (document)
    adw_tab_view_set_selected_page(self->tabs, ensure_page(self, document));
}

static void
on_document_removed(SheenWindow *self, SheenDocument *document)
{
  AdwTabPage *page = page_of(self, document);

  if (!page)
    return;
  g_signal_handlers_disconnect_by_data(document, page);
  g_object_set_data(G_OBJECT(page), "view", NULL);
  g_object_set_data(G_OBJECT(page), "document", NULL);
  adw_tab_view_close_page(self->tabs, page);
  on_selected(self);
}

/* Nobody could see why it counts as unsaved, and Save All would make its file again. */
static void
close_unseen_missing(SheenWindow *self)
{
  guint count = g_list_model_get_n_items(sheen_session_get_documents(self->session));

  while (count-- > 0) {
    SheenDocument *document = sheen_session_document_at(self->session, count);
    if (sheen_document_get_missing(document) && sheen_document_has_saved_text(document) &&
        !tabs_include(self, document))
      sheen_session_close_document(self->session, document);
  }
}

/* A document's page goes only when the session lets the document go. */
static gboolean
on_close_page(SheenWindow *self, AdwTabPage *page)
{
  SheenDocument *document = document_of(page);

  adw_tab_view_close_page_finish(self->tabs, page, !document);
  if (document)
    saving_close_document(self, document);
  if (adw_tab_view_get_n_pages(self->tabs) == 0 && !self->is_changing_project)
    g_action_group_activate_action(G_ACTION_GROUP(self), "welcome", NULL);
  return GDK_EVENT_STOP;
}

static void
on_close_tab(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenWindow *self = data;
  AdwTabPage *page = adw_tab_view_get_selected_page(self->tabs);

  if (page)
    adw_tab_view_close_page(self->tabs, page);
}

void
tabs_close_others(SheenWindow *self)
{
  for (int i = adw_tab_view_get_n_pages(self->tabs) - 1; i >= 0; i--)
    if (!document_of(adw_tab_view_get_nth_page(self->tabs, i)))
      adw_tab_view_close_page(self->tabs, adw_tab_view_get_nth_page(self->tabs, i));
}

AdwTabPage *
sheen_window_show_tab(SheenWindow *self, GtkWidget *widget, const char *title,
                      const char *icon_name)
{
  AdwTabPage *page = gtk_widget_is_ancestor(widget, GTK_WIDGET(self->tabs))
                         ? adw_tab_view_get_page(self->tabs, widget)
                         : adw_tab_view_append(self->tabs, widget);
  g_autoptr(GIcon) icon = icon_name ? g_themed_icon_new(icon_name) : NULL;

  adw_tab_page_set_title(page, title);
  adw_tab_page_set_icon(page, icon);
  adw_tab_view_set_selected_page(self->tabs, page);
  panes_show_code(self);
  return page;
}

GtkWidget *
sheen_window_find_tab(SheenWindow *self, const char *name)
{
  for (int i = 0; i < adw_tab_view_get_n_pages(self->tabs); i++) {
    GtkWidget *child = adw_tab_page_get_child(adw_tab_view_get_nth_page(self->tabs, i));
    if (g_str_equal(gtk_widget_get_name(child), name))
      return child;
  }
  return NULL;
}

/* Going to a place */

/* Lines that were just added have no height until they are laid out, so they are counted. */
static gboolean
cursor_is_in_sight(GtkTextView *view)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
  GdkRectangle visible, place;
  GtkTextIter top, cursor;
  int top_y = 0;

  gtk_text_view_get_visible_rect(view, &visible);
  gtk_text_view_get_line_at_y(view, &top, visible.y, &top_y);
  gtk_text_buffer_get_iter_at_mark(buffer, &cursor, gtk_text_buffer_get_insert(buffer));
  gtk_text_view_get_cursor_locations(view, &cursor, &place, NULL);
  int lines = gtk_text_iter_get_line(&cursor) - gtk_text_iter_get_line(&top);
  return lines >= 0 && place.y >= visible.y &&
         MAX(place.y, top_y + lines * place.height) + place.height <= visible.y + visible.height;
}

static void
scroll_to_cursor(GtkScrolledWindow *scroller)
{
  GtkTextView *view = GTK_TEXT_VIEW(gtk_scrolled_window_get_child(scroller));
  GtkTextMark *cursor = gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view));

  /* A view that has no size yet would put the cursor's line at its very top. */
  g_object_set_data(G_OBJECT(scroller), "must-scroll",
                    gtk_widget_get_height(GTK_WIDGET(view)) == 0 ? view : NULL);
  if (gtk_widget_get_height(GTK_WIDGET(view)) == 0)
    return;
  if (cursor_is_in_sight(view))
    gtk_text_view_scroll_mark_onscreen(view, cursor);
  else
    gtk_text_view_scroll_to_mark(view, cursor, 0, TRUE, 1, 0.4);
}

static gboolean
cursor_was_cut_off(GtkTextView *view, int old_height)
{
  GdkRectangle visible, place;

  gtk_text_view_get_visible_rect(view, &visible);
  gtk_text_view_get_cursor_locations(view, NULL, &place, NULL);
  int bottom = place.y + place.height - visible.y;
  return visible.height < bottom && bottom <= old_height;
}

/* When the graph or a panel takes room from the code, a cursor that was in sight stays so. */
static void
on_view_sized(GtkScrolledWindow *scroller)
{
  GtkWidget *view = gtk_scrolled_window_get_child(scroller);
  int old_height = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(scroller), "height"));
  int height = gtk_widget_get_height(view);

  g_object_set_data(G_OBJECT(scroller), "height", GINT_TO_POINTER(height));
  if (g_object_get_data(G_OBJECT(scroller), "must-scroll") ||
      (height < old_height && cursor_was_cut_off(GTK_TEXT_VIEW(view), old_height)))
    sheen_refresh_soon(scroller, G_CALLBACK(scroll_to_cursor));
}

static void
show_cursor(SheenWindow *self, SheenDocument *document, gboolean focus)
{
  AdwTabPage *page = ensure_page(self, document);
  GtkWidget *child = adw_tab_page_get_child(page);

  /* GTK would pass the focus on from the page that is left, a frame after it has been placed. */
  if (focus && page != adw_tab_view_get_selected_page(self->tabs))
    gtk_window_set_focus(GTK_WINDOW(self), NULL);
  adw_tab_view_set_selected_page(self->tabs, page);
  sheen_session_set_document(self->session, document);
  if (view_of(page))
    scroll_to_cursor(GTK_SCROLLED_WINDOW(child));
  if (focus) {
    panes_show_code(self);
    gtk_widget_grab_focus(view_of(page) ? GTK_WIDGET(view_of(page)) : child);
  }
}

void
sheen_window_show_span(SheenWindow *self, const Program *program, Span span, SheenShowFlags flags)
{
  GtkTextIter start, end;
  SheenDocument *document = sheen_session_locate(self->session, program, span, &start, &end);

  if (!document)
    return;
  gtk_text_buffer_select_range(GTK_TEXT_BUFFER(document), &start,
                               flags & SHEEN_SHOW_SELECT ? &end : &start);
  show_cursor(self, document, flags & SHEEN_SHOW_FOCUS);
}

void
sheen_window_show_file(SheenWindow *self, const char *path, Position position)
{
  g_autoptr(GError) error = NULL;
  gboolean is_asset = FALSE;
  GtkTextIter cursor;

  g_signal_emit_by_name(self, "open-asset", path, &is_asset);
  if (is_asset)
    return;
  SheenDocument *document = sheen_session_open_document(self->session, path, &error);
  if (!document) {
    adw_toast_set_timeout(sheen_window_toast(self, "%s", error->message), 0);
    return;
  }
  if (position.line > 0) {
    sheen_document_get_iter_at_position(document, &cursor, position);
    gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(document), &cursor);
  }
  show_cursor(self, document, TRUE);
}

void
tabs_attach(SheenWindow *self)
{
  static const GActionEntry actions[] = {{"close-tab", on_close_tab}};

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add_shortcut(self, SHEEN_SECTION_FILE, _("Close Tab"), "win.close-tab",
                            "<Control>w");
  sheen_window_add_shortcut(self, SHEEN_SECTION_FILE, _("Next Tab"), NULL, "<Control>Tab");
  /* Those keys move the cursor. */
  adw_tab_view_remove_shortcuts(self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME |
                                                ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
                                                ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME |
                                                ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
  g_signal_connect(self->tabs, "page-attached", G_CALLBACK(on_page_attached), NULL);
  g_signal_connect(self->tabs, "page-detached", G_CALLBACK(queue_fitting), NULL);
  sheen_follow(self->tabs, G_CALLBACK(on_selected), self, "notify::selected-page", NULL);
  sheen_follow(self->tabs, G_CALLBACK(on_close_page), self, "close-page", NULL);
  sheen_follow(self->session, G_CALLBACK(close_unseen_missing), self, "files-changed", NULL);
  sheen_follow(self->session, G_CALLBACK(on_document_chosen), self, "notify::document", NULL);
  sheen_follow(self->session, G_CALLBACK(on_document_added), self, "document-added", NULL);
  sheen_follow(self->session, G_CALLBACK(on_document_removed), self, "document-removed", NULL);
}
