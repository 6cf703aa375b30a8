/* The routines, shaders and behaviors of the file being edited. */
#include <glib/gi18n.h>

#include "ui/sidebar/sidebar.h"
#include "ui/widgets.h"

/* In a file with more, those around the cursor are listed. */
enum { LIMIT_OUTLINE_ROWS = 200 };

struct _SheenOutline {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  guint first; /* the definition that the first row is for */

  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE(SheenOutline, sheen_outline, GTK_TYPE_BOX)

typedef struct {
  Span cursor;
  GPtrArray *nodes;
} Search;

static bool
collect(Node *node, void *context)
{
  const Search *search = context;

  if (node->span.file == search->cursor.file &&
      (node->kind == NODE_ROUTINE || node->kind == NODE_SHADER || node->kind == NODE_BEHAVIOR) &&
      node->name->size > 0)
    g_ptr_array_add(search->nodes, node);
  return node->kind == NODE_INCLUDE;
}

static GPtrArray *
list_definitions(SheenOutline *self, Span *cursor)
{
  Search search = {.nodes = g_ptr_array_new()};

  if (sheen_session_get_cursor(self->session, &search.cursor))
    node_walk(sheen_session_get_program(self->session)->statements, collect, &search);
  *cursor = search.cursor;
  return search.nodes;
}

static char *
name_of(const Program *program, const Node *node)
{
  if (node->kind != NODE_ROUTINE)
    return g_utf8_make_valid(node->name->text, -1);
  return g_utf8_make_valid(program_source(program, node->span)->text + node->name_start,
                           node->name_end - node->name_start);
}

static GtkWidget *
make_row(const Node *node, const char *name)
{
  const char *icon = "media-playback-start-symbolic", *kind = _("Routine"), *style = "routine";

  if (node->kind == NODE_SHADER)
    icon = "color-select-symbolic", kind = _("Shader"), style = "shader";
  else if (node->kind == NODE_BEHAVIOR)
    icon = "media-playlist-repeat-symbolic", kind = _("Behavior"), style = "behavior";
  GtkWidget *mark =
      g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "pixel-size", 12, "tooltip-text", kind, NULL);
  gtk_widget_add_css_class(mark, style);
  sheen_set_name(mark, kind);
  return sheen_sidebar_row_new(mark, name, 0);
}

static const char *
key_at(SheenOutline *self, int index)
{
  GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->list, index);
  return row ? g_object_get_data(G_OBJECT(row), "key") : NULL;
}

static void
remove_at(SheenOutline *self, int index)
{
  gtk_list_box_remove(self->list, GTK_WIDGET(gtk_list_box_get_row_at_index(self->list, index)));
}

/* Typing adds, drops or renames one definition at a time, and then the other rows stay. */
static void
place_row(SheenOutline *self, int index, const Node *node)
{
  g_autofree char *name = name_of(sheen_session_get_program(self->session), node);
  g_autofree char *key = g_strdup_printf("%d %s", node->kind, name);

  if (g_strcmp0(key_at(self, index), key) != 0 && g_strcmp0(key_at(self, index + 1), key) == 0)
    remove_at(self, index);
  if (g_strcmp0(key_at(self, index), key) == 0)
    return;
  GtkWidget *row = make_row(node, name);
  g_object_set_data_full(G_OBJECT(row), "key", g_steal_pointer(&key), g_free);
  gtk_list_box_insert(self->list, row, index);
}

static void
update(SheenOutline *self)
{
  Span cursor;
  g_autoptr(GPtrArray) nodes = list_definitions(self, &cursor);
  guint passed = 0;
  int count = 0;

  while (passed < nodes->len && ((const Node *)nodes->pdata[passed])->span.end < cursor.start)
    passed++;
  self->first = MIN(passed, MAX(nodes->len, 1) - 1) / LIMIT_OUTLINE_ROWS * LIMIT_OUTLINE_ROWS;
  for (guint i = self->first; i < nodes->len && count < LIMIT_OUTLINE_ROWS; i++)
    place_row(self, count++, nodes->pdata[i]);
  while (key_at(self, count))
    remove_at(self, count);

  gboolean is_inside =
      passed < nodes->len && ((const Node *)nodes->pdata[passed])->span.start <= cursor.start;
  gtk_list_box_select_row(
      self->list,
      is_inside ? gtk_list_box_get_row_at_index(self->list, (int)(passed - self->first)) : NULL);
}

static void
queue_update(SheenOutline *self)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    sheen_refresh_soon(self, G_CALLBACK(update));
}

static void
on_row_activated(SheenOutline *self, GtkListBoxRow *row)
{
  Span cursor;
  g_autoptr(GPtrArray) nodes = list_definitions(self, &cursor);
  guint index = self->first + (guint)gtk_list_box_row_get_index(row);

  if (index < nodes->len)
    sheen_window_show_span(self->window, sheen_session_get_program(self->session),
                           ((const Node *)nodes->pdata[index])->span, SHEEN_SHOW_FOCUS);
}

GtkWidget *
sheen_outline_new(SheenWindow *window)
{
  SheenOutline *self = g_object_new(SHEEN_TYPE_OUTLINE, NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  sheen_follow(self->session, G_CALLBACK(queue_update), self, "cursor-moved", NULL);
  g_signal_connect(self, "map", G_CALLBACK(queue_update), NULL);
  return GTK_WIDGET(self);
}

static void
sheen_outline_class_init(SheenOutlineClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/sidebar/outline.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenOutline, list);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void
sheen_outline_init(SheenOutline *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
