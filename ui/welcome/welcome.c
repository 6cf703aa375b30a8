/* The Welcome tab: recent projects, templates, and the gallery of examples. */
#include <glib/gi18n.h>

#include "project/places.h"
#include "ui/shell/autosave.h"
#include "ui/welcome/card.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_WELCOME (sheen_welcome_get_type())
G_DECLARE_FINAL_TYPE(SheenWelcome, sheen_welcome, SHEEN, WELCOME, AdwBin)

enum { MOST_RECENT = 3, CARD_GAP = 12 };

struct _SheenWelcome {
  AdwBin parent;
  GPtrArray *examples, *cards; /* side by side, for the cards that have no picture yet */
  gpointer awaited;            /* the card whose picture is being made, or NULL */

  GtkScrolledWindow *scroller;
  GtkWidget *recent_heading;
  GtkListBox *recent;
  GtkFlowBox *templates, *games, *effects;
};

G_DEFINE_FINAL_TYPE(SheenWelcome, sheen_welcome, ADW_TYPE_BIN)

void sheen_welcome_attach(SheenWindow *window);

static gboolean
is_in_view(SheenWelcome *self, GtkWidget *card)
{
  graphene_rect_t bounds;

  return gtk_widget_compute_bounds(card, GTK_WIDGET(self), &bounds) && bounds.size.height > 0 &&
         bounds.origin.y + bounds.size.height > 0 &&
         bounds.origin.y < (float)gtk_widget_get_height(GTK_WIDGET(self));
}

static void queue_pictures(SheenWelcome *self);

static void
show_picture(gpointer data, GdkTexture *picture)
{
  SheenWelcome *self = data;

  if (!gtk_widget_get_root(GTK_WIDGET(self)))
    return;
  sheen_example_card_set_picture(g_steal_pointer(&self->awaited), picture);
  queue_pictures(self);
}

/* One at a time, and only those in view, since the first time each has its shaders to compile. */
static void
make_next_picture(SheenWelcome *self)
{
  for (guint i = 0; i < self->cards->len && gtk_widget_get_mapped(GTK_WIDGET(self)); i++) {
    if (self->awaited || !is_in_view(self, self->cards->pdata[i]))
      continue;
    self->awaited = self->cards->pdata[i];
    example_make_picture(self->examples->pdata[i], self, show_picture);
    g_ptr_array_remove_index(self->cards, i);
    g_ptr_array_remove_index(self->examples, i);
    return;
  }
}

static void
queue_pictures(SheenWelcome *self)
{
  sheen_refresh_soon(self, G_CALLBACK(make_next_picture));
}

static void
add_gallery(SheenWelcome *self, GtkFlowBox *gallery, const char *kind)
{
  GPtrArray *examples = examples_list(kind);

  g_object_set(gallery, "selection-mode", GTK_SELECTION_NONE, "homogeneous", TRUE, "row-spacing",
               CARD_GAP, "column-spacing", CARD_GAP, "max-children-per-line", 4, NULL);
  for (guint i = 0; i < examples->len; i++) {
    GtkWidget *card = sheen_example_card_new(examples->pdata[i]);
    gtk_flow_box_append(gallery, card);
    gtk_widget_set_focusable(gtk_widget_get_parent(card), FALSE);
    g_ptr_array_add(self->cards, card);
  }
  if (self->examples)
    g_ptr_array_extend_and_steal(self->examples, examples);
  else
    self->examples = examples;
}

static char *
describe_draft(const Draft *draft)
{
  g_autofree char *place = place_describe(draft->folder);

  if (!draft_has_unsaved_work(draft))
    return g_strdup(draft->is_untitled ? _("Not saved yet") : place);
  if (draft->is_untitled || g_file_test(draft->folder, G_FILE_TEST_IS_DIR))
    return g_strdup(_("Has unsaved work"));
  return g_strdup_printf(_("Has unsaved work, and its folder is gone: %s"), place);
}

static GtkWidget *
make_recent_row(const Draft *draft)
{
  g_autofree char *description = describe_draft(draft);
  g_autofree char *subtitle = g_markup_escape_text(description, -1);
  g_autofree char *title = g_markup_escape_text(draft->title, -1);
  GtkWidget *row = g_object_new(
      ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "subtitle-lines", 1, "activatable",
      TRUE, "icon-name",
      draft_has_unsaved_work(draft) ? "document-edit-symbolic" : "folder-symbolic", "action-target",
      g_variant_new_bytestring(draft->name), "action-name", "win.open-draft", NULL);

  sheen_set_name(row, draft->title);
  return row;
}

static void
on_map(SheenWelcome *self)
{
  g_autoptr(GPtrArray) drafts = sheen_autosave_list_free_drafts();

  if (!self->examples) {
    add_gallery(self, self->templates, "templates");
    add_gallery(self, self->games, "games");
    add_gallery(self, self->effects, "effects");
  }
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->recent, 0));)
    gtk_list_box_remove(self->recent, GTK_WIDGET(row));
  for (guint i = 0; i < drafts->len; i++)
    if (i < MOST_RECENT || draft_has_unsaved_work(drafts->pdata[i]))
      gtk_list_box_append(self->recent, make_recent_row(drafts->pdata[i]));
  gtk_widget_set_visible(self->recent_heading, drafts->len > 0);
  queue_pictures(self);
}

static void
on_welcome(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkWidget *page = sheen_window_find_tab(window, "sheen-welcome");

  if (!page)
    page = g_object_new(SHEEN_TYPE_WELCOME, NULL);
  sheen_window_show_tab(window, page, _("Welcome"), "go-home-symbolic");
}

void
sheen_welcome_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"welcome", on_welcome}};
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
}

static void
sheen_welcome_finalize(GObject *object)
{
  g_clear_pointer(&SHEEN_WELCOME(object)->examples, g_ptr_array_unref);
  g_ptr_array_unref(SHEEN_WELCOME(object)->cards);
  G_OBJECT_CLASS(sheen_welcome_parent_class)->finalize(object);
}

static void
sheen_welcome_class_init(SheenWelcomeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_welcome_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/welcome/welcome.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenWelcome, scroller);
  gtk_widget_class_bind_template_child(widget_class, SheenWelcome, recent_heading);
  gtk_widget_class_bind_template_child(widget_class, SheenWelcome, recent);
  gtk_widget_class_bind_template_child(widget_class, SheenWelcome, templates);
  gtk_widget_class_bind_template_child(widget_class, SheenWelcome, games);
  gtk_widget_class_bind_template_child(widget_class, SheenWelcome, effects);
}

static void
sheen_welcome_init(SheenWelcome *self)
{
  self->cards = g_ptr_array_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect(self, "map", G_CALLBACK(on_map), NULL);
  sheen_follow(gtk_scrolled_window_get_vadjustment(self->scroller), G_CALLBACK(queue_pictures),
               self, "changed", "value-changed", NULL);
}
