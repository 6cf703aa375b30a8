#include "ui/manual/manual.h"

#include <glib/gi18n.h>

#include "lang/assist/subject.h"
#include "ui/manual/book.h"
#include "ui/manual/layout.h"
#include "ui/widgets.h"

enum { LIMIT_MANUAL_RESULTS = 30, HEADING_MARGIN = 12 };

struct _SheenManual {
  GtkBox parent;
  GtkEditable *search;
  GtkScrolledWindow *scroller;
  AdwClamp *clamp;

  SheenWindow *window;
  Book *book;
  GArray *history; /* of Section, the last on view. One with no page is the contents or results */
  guint scroll_tick;
};

G_DEFINE_FINAL_TYPE(SheenManual, sheen_manual, GTK_TYPE_BOX)

static Section
present_section(SheenManual *self)
{
  return g_array_index(self->history, Section, self->history->len - 1);
}

/* Lists of sections */

static GtkListBox *
add_list(GtkWidget *box, const char *title)
{
  GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0F, NULL);
  GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  gtk_widget_add_css_class(heading, "title-3");
  gtk_widget_add_css_class(list, "boxed-list");
  sheen_set_name(list, title);
  gtk_box_append(GTK_BOX(box), heading);
  gtk_box_append(GTK_BOX(box), list);
  return GTK_LIST_BOX(list);
}

static void
add_row(SheenManual *self, GtkListBox *list, Section section, const char *summary)
{
  const char *title = page_piece(section.page, section.heading)->text->str;
  g_autofree char *subtitle = g_markup_escape_text(summary, -1);
  g_autofree char *escaped = g_markup_escape_text(title, -1);
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", escaped, "subtitle", subtitle,
                                "subtitle-lines", 1, "activatable", TRUE, NULL);
  guint page;

  if (section.heading > 0) {
    GtkWidget *where = g_object_new(GTK_TYPE_LABEL, "label", page_title(section.page), "ellipsize",
                                    PANGO_ELLIPSIZE_END, "width-chars", 16, "max-width-chars", 16,
                                    "xalign", 1.0F, NULL);
    gtk_widget_add_css_class(where, "dim-label");
    adw_action_row_add_suffix(ADW_ACTION_ROW(row), where);
  }
  g_ptr_array_find(self->book->pages, section.page, &page);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(row), "(uu)", page, section.heading);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(row), "manual.open");
  sheen_set_name(row, title);
  gtk_list_box_append(list, row);
}

static char *
list_headings(const Page *page)
{
  GString *text = g_string_new(NULL);
  for (guint i = 1; i < page->pieces->len; i++)
    if (page_piece(page, i)->kind == PIECE_HEADING)
      g_string_append_printf(text, "%s%s", text->len ? " · " : "", page_piece(page, i)->text->str);
  return g_string_free(text, FALSE);
}

static void
list_contents(SheenManual *self, GtkWidget *box)
{
  GtkListBox *guides = add_list(box, _("Guides")), *topics = add_list(box, _("Built-ins"));

  for (guint i = 0; i < self->book->pages->len; i++) {
    const Page *page = self->book->pages->pdata[i];
    g_autofree char *headings = list_headings(page);
    add_row(self, i < self->book->guide_count ? guides : topics, (Section){page}, headings);
  }
}

static GtkWidget *
list_new(SheenManual *self)
{
  const char *words = gtk_editable_get_text(self->search);
  g_autoptr(GArray) found = book_search(self->book, words);

  if (*words && found->len == 0)
    return g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", "edit-find-symbolic", "title",
                        _("Nothing Found"), "description", _("Try fewer words, or other ones."),
                        NULL);

  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkListBox *list = *words ? add_list(box, _("Matches")) : NULL;
  gtk_widget_add_css_class(box, "manual-page");
  if (!list)
    list_contents(self, box);
  for (guint i = 0; i < MIN(found->len, LIMIT_MANUAL_RESULTS); i++) {
    Section section = g_array_index(found, Section, i);
    add_row(self, list, section, section_summary(section));
  }
  return box;
}

/* Going from place to place */

/* A heading has no place until the page has been laid out. */
static gboolean
scroll_to_heading(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SheenManual *self = SHEEN_MANUAL(widget);
  GtkWidget *heading = gtk_widget_get_first_child(adw_clamp_get_child(self->clamp));
  graphene_rect_t bounds;

  for (guint i = 0; i < present_section(self).heading; i++)
    heading = gtk_widget_get_next_sibling(heading);
  if (gtk_widget_get_height(heading) == 0 ||
      !gtk_widget_compute_bounds(heading, GTK_WIDGET(self->clamp), &bounds))
    return G_SOURCE_CONTINUE;
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller),
                           bounds.origin.y - HEADING_MARGIN);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
show(SheenManual *self)
{
  Section section = present_section(self);
  GtkWidget *widget = GTK_WIDGET(self);

  if (self->scroll_tick)
    gtk_widget_remove_tick_callback(widget, self->scroll_tick);
  /* The keyboard must not be left in what is about to go. */
  if (gtk_widget_get_focus_child(widget) == GTK_WIDGET(self->scroller))
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
  /* GTK may still be handling the click on one of its rows or links. */
  if (adw_clamp_get_child(self->clamp))
    g_idle_add_once(g_object_unref, g_object_ref(adw_clamp_get_child(self->clamp)));
  adw_clamp_set_child(self->clamp, section.page ? page_layout_new(section.page) : list_new(self));
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  self->scroll_tick =
      section.heading > 0 ? gtk_widget_add_tick_callback(widget, scroll_to_heading, NULL, NULL) : 0;
  gtk_widget_action_set_enabled(widget, "manual.back", self->history->len > 1);
}

static void
go(SheenManual *self, Section section)
{
  Section present = present_section(self);
  if (section.page != present.page || section.heading != present.heading)
    g_array_append_val(self->history, section);
  show(self);
}

static void
on_search_changed(SheenManual *self)
{
  go(self, (Section){0});
}

static void
on_search_activated(SheenManual *self)
{
  g_autoptr(GArray) found = book_search(self->book, gtk_editable_get_text(self->search));
  if (found->len > 0)
    go(self, g_array_index(found, Section, 0));
}

static void
return_to_code(SheenManual *self)
{
  SheenDocument *document = sheen_session_get_document(sheen_window_get_session(self->window));
  if (document)
    sheen_window_show_file(self->window, sheen_document_get_path(document), (Position){0});
}

static void
on_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenManual *self = SHEEN_MANUAL(widget);

  if (g_str_equal(action, "manual.open")) {
    guint page, heading;
    g_variant_get(parameter, "(uu)", &page, &heading);
    go(self, (Section){self->book->pages->pdata[page], heading});
  } else if (g_str_equal(action, "manual.follow")) {
    go(self,
       book_follow(self->book, present_section(self).page, g_variant_get_string(parameter, NULL)));
  } else if (g_str_equal(action, "manual.try")) {
    sheen_window_open_text(self->window, g_variant_get_string(parameter, NULL),
                           "/org/sheenbasic/Sheen/docs/assets/");
  } else if (g_str_equal(action, "manual.back")) {
    g_array_set_size(self->history, self->history->len - 1);
    show(self);
  } else {
    gtk_editable_set_text(self->search, "");
    go(self, (Section){0});
  }
}

/* The keyboard stays in the search entry, which has no use for these keys. */
static gboolean
on_key_pressed(SheenManual *self, guint key)
{
  GtkAdjustment *place = gtk_scrolled_window_get_vadjustment(self->scroller);
  gboolean is_page = key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up;
  gboolean is_line = key == GDK_KEY_Down || key == GDK_KEY_Up;
  double step =
      is_page ? gtk_adjustment_get_page_increment(place) : gtk_adjustment_get_step_increment(place);

  if (!is_page && !(is_line && present_section(self).page))
    return FALSE;
  gtk_adjustment_set_value(place, gtk_adjustment_get_value(place) +
                                      (key == GDK_KEY_Page_Up || key == GDK_KEY_Up ? -step : step));
  return TRUE;
}

/* The type */

static void
sheen_manual_finalize(GObject *object)
{
  SheenManual *self = SHEEN_MANUAL(object);
  book_free(self->book);
  g_array_unref(self->history);
  G_OBJECT_CLASS(sheen_manual_parent_class)->finalize(object);
}

static void
sheen_manual_class_init(SheenManualClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_manual_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/manual/manual.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenManual, search);
  gtk_widget_class_bind_template_child(widget_class, SheenManual, scroller);
  gtk_widget_class_bind_template_child(widget_class, SheenManual, clamp);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback(widget_class, return_to_code);
  gtk_widget_class_install_action(widget_class, "manual.open", "(uu)", on_action);
  gtk_widget_class_install_action(widget_class, "manual.follow", "s", on_action);
  gtk_widget_class_install_action(widget_class, "manual.try", "s", on_action);
  gtk_widget_class_install_action(widget_class, "manual.back", NULL, on_action);
  gtk_widget_class_install_action(widget_class, "manual.contents", NULL, on_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Left, GDK_ALT_MASK, "manual.back",
                                      NULL);
}

static void
sheen_manual_init(SheenManual *self)
{
  GtkEventController *keys = gtk_event_controller_key_new();

  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_search_entry_set_key_capture_widget(GTK_SEARCH_ENTRY(self->search),
                                          GTK_WIDGET(self->scroller));
  self->book = book_new();
  self->history = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Section)), 1);
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
  gtk_widget_add_controller(GTK_WIDGET(self->search), keys);
  sheen_follow(adw_style_manager_get_default(), G_CALLBACK(show), self, "notify::dark", NULL);
}

/* F1 */

static void
look_up(SheenManual *self, const Subject *subject)
{
  g_autoptr(GArray) found = book_search(self->book, subject->words);
  Section section =
      subject->builtin ? book_find_builtin(self->book, subject->builtin) : (Section){0};

  for (guint i = 0; subject->guide && !section.page && i < found->len; i++)
    if (g_str_equal(g_array_index(found, Section, i).page->name, subject->guide))
      section = g_array_index(found, Section, i);
  gtk_editable_set_text(self->search, subject->builtin ? "" : subject->words);
  go(self, section);
}

static void
open_manual(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenWindow *window = data;
  SheenSession *session = sheen_window_get_session(window);
  SheenManual *self = g_object_get_data(G_OBJECT(window), "manual");
  gboolean is_new = !self;
  Subject subject = {0};
  Span cursor;

  if (sheen_window_get_view(window) && sheen_session_get_cursor(session, &cursor))
    subject = subject_at(sheen_session_get_program(session), cursor.file, cursor.start);
  if (is_new) {
    self = g_object_ref_sink(g_object_new(SHEEN_TYPE_MANUAL, NULL));
    self->window = window;
    g_object_set_data_full(G_OBJECT(window), "manual", self, g_object_unref);
  }
  sheen_window_show_tab(window, GTK_WIDGET(self), _("Manual"), "help-browser-symbolic");
  if (is_new || subject.builtin || subject.words[0])
    look_up(self, &subject);
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
  gtk_editable_select_region(self->search, 0, -1);
}

void
sheen_manual_attach(SheenWindow *window)
{
  g_action_map_add_action_entries(G_ACTION_MAP(window), &(GActionEntry){"manual", open_manual}, 1,
                                  window);
  sheen_window_add_shortcut(window, SHEEN_SECTION_HELP, _("Look Up in Manual"), "win.manual", "F1");
}
