/* The routines, shaders, behaviors and assets of the file being edited. */
#include "lang/assist/outline.h"

#include <glib/gi18n.h>

#include "ui/list.h"
#include "ui/sidebar/sidebar.h"
#include "ui/widgets.h"

struct _SheenOutline {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  gboolean is_stale;
  Definitions definitions; /* one for each item, in the Program that they were listed from */

  GtkListView *list;
  GListStore *items;
  GtkWidget *hint;
};

G_DEFINE_FINAL_TYPE(SheenOutline, sheen_outline, GTK_TYPE_BOX)

typedef struct {
  DefinitionKind kind;
  char name[];
} Entry;

static void
show_row(SheenSidebarRow *row, GtkListItem *item)
{
  static const SidebarLook looks[] = {
      [DEFINITION_ROUTINE] = {"media-playback-start-symbolic", "routine", N_("Routine")},
      [DEFINITION_SHADER] = {"color-select-symbolic", "shader", N_("Shader")},
      [DEFINITION_BEHAVIOR] = {"media-playlist-repeat-symbolic", "behavior", N_("Behavior")},
      [DEFINITION_IMAGE] = {"sheen-image-symbolic", "asset", N_("Image")},
      [DEFINITION_MAP] = {"sheen-map-symbolic", "asset", N_("Map")},
      [DEFINITION_SOUND] = {"sheen-sound-symbolic", "asset", N_("Sound")},
      [DEFINITION_SONG] = {"sheen-song-symbolic", "asset", N_("Song")},
  };
  const Entry *entry = sheen_item_get_data(gtk_list_item_get_item(item));
  SidebarLook look = looks[entry->kind];

  look.kind = _(look.kind);
  look.name = entry->name;
  sheen_sidebar_row_show(row, item, &look);
}

static SheenItem *
item_new(const Program *program, const Definition *definition)
{
  Span span = definition->name;
  g_autofree char *name =
      g_utf8_make_valid(program_source(program, span)->text + span.start, span.end - span.start);
  size_t size = strlen(name) + 1;
  Entry *entry = g_malloc(sizeof(Entry) + size);

  entry->kind = definition->kind;
  memcpy(entry->name, name, size);
  return sheen_item_new(g_strdup_printf("%d %s", entry->kind, name), entry, g_free);
}

static void
list_definitions(SheenOutline *self)
{
  const Program *program = sheen_session_get_program(self->session);
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
  Span cursor;

  self->is_stale = FALSE;
  self->definitions.count = 0;
  if (sheen_session_get_cursor(self->session, &cursor))
    outline_list_definitions(program, cursor.file, &self->definitions);
  EACH_ITEM (const Definition, definition, &self->definitions)
    g_ptr_array_add(items, item_new(program, definition));
  sheen_list_update(self->items, items);
  gtk_widget_set_visible(self->hint, items->len == 0);
}

static void
update(SheenOutline *self)
{
  guint position = GTK_INVALID_LIST_POSITION;
  Span cursor = {0};

  if (self->is_stale)
    list_definitions(self);
  sheen_session_get_cursor(self->session, &cursor);
  EACH_ITEM (const Definition, definition, &self->definitions)
    if (span_touches(definition->span, cursor.file, cursor.start))
      position = (guint)(definition - self->definitions.items);
  sheen_sidebar_select(self->list, position);
}

static void
queue_update(SheenOutline *self)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    sheen_refresh_soon(self, G_CALLBACK(update));
}

static void
invalidate(SheenOutline *self)
{
  self->is_stale = TRUE;
  queue_update(self);
}

static void
on_activate(SheenOutline *self, guint position)
{
  list_definitions(self);
  if (position < self->definitions.count)
    sheen_window_show_span(self->window, sheen_session_get_program(self->session),
                           self->definitions.items[position].span, SHEEN_SHOW_FOCUS);
}

GtkWidget *
sheen_outline_new(SheenWindow *window)
{
  SheenOutline *self = g_object_new(SHEEN_TYPE_OUTLINE, NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  sheen_follow(self->session, G_CALLBACK(invalidate), self, "program-changed", "notify::document",
               NULL);
  sheen_follow(self->session, G_CALLBACK(queue_update), self, "cursor-moved", NULL);
  g_signal_connect(self, "map", G_CALLBACK(invalidate), NULL);
  return GTK_WIDGET(self);
}

static void
sheen_outline_finalize(GObject *object)
{
  ARRAY_FREE(&SHEEN_OUTLINE(object)->definitions);
  G_OBJECT_CLASS(sheen_outline_parent_class)->finalize(object);
}

static void
sheen_outline_class_init(SheenOutlineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_outline_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/sidebar/outline.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenOutline, list);
  gtk_widget_class_bind_template_child(widget_class, SheenOutline, items);
  gtk_widget_class_bind_template_child(widget_class, SheenOutline, hint);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
}

static void
sheen_outline_init(SheenOutline *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_list_set_rows(self->list, SHEEN_TYPE_SIDEBAR_ROW, G_CALLBACK(show_row));
}
