/* The controls for the program's parameters, with the shader under the cursor first. They follow
 * the last text that had no errors, so they stay put while a line is half typed. */
#include <glib/gi18n.h>

#include "ui/inspector/row.h"
#include "ui/list.h"
#include "ui/widgets.h"
#include "ui/window.h"

#define SHEEN_TYPE_INSPECTOR (sheen_inspector_get_type())
G_DECLARE_FINAL_TYPE(SheenInspector, sheen_inspector, SHEEN, INSPECTOR, AdwBin)

struct _SheenInspector {
  AdwBin parent;
  SheenSession *session;
  char *first_shader;
  GHashTable *by_key; /* the items of `parameters` */
  gboolean is_stale;  /* the program or its first shader is another */

  GtkScrolledWindow *scroller;
  GtkListView *list;
  GListStore *parameters;
  GtkWidget *hint;
};

G_DEFINE_FINAL_TYPE(SheenInspector, sheen_inspector, ADW_TYPE_BIN)

void sheen_inspector_attach(SheenWindow *window);

/* The list as it is to be. Items that are still wanted move here from `by_key`. */
typedef struct {
  SheenInspector *inspector;
  GPtrArray *items;
  GHashTable *by_key;
} Listing;

static void
release_item(gpointer item)
{
  sheen_parameter_release(item);
  g_object_unref(item);
}

static GHashTable *
table_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_item);
}

static void
add_parameter(const Listing *listing, const Shader *shader, const Parameter *parameter,
              const char *heading)
{
  g_autofree char *key = sheen_parameter_make_key(shader, parameter);
  g_autofree gpointer old_key = NULL;
  gpointer kept = NULL;

  if (g_hash_table_contains(listing->by_key, key)) /* a name given twice, which is an error */
    return;
  g_hash_table_steal_extended(listing->inspector->by_key, key, &old_key, &kept);
  SheenParameter *item =
      kept ? kept : sheen_parameter_new(listing->inspector->session, shader, parameter);
  g_free(item->heading);
  item->heading = g_strdup(heading);
  g_ptr_array_add(listing->items, item);
  g_hash_table_insert(listing->by_key, g_steal_pointer(&key), item);
}

/* What is written nowhere is seldom wanted, and an image cannot be overridden. */
static void
add_shader(const Listing *listing, const Shader *shader)
{
  guint start = listing->items->len;

  for (gboolean has_text = TRUE; has_text >= FALSE; has_text--)
    for (size_t i = 0; i < shader->parameter_count; i++) {
      const Parameter *parameter = shader->parameters[i].parameter;
      if (parameter_has_text(parameter) == has_text && (has_text || parameter->use != USE_IMAGE))
        add_parameter(listing, shader, parameter,
                      listing->items->len == start ? shader->name->text : NULL);
    }
}

static const Shader *
choose_first(SheenInspector *self, const Program *program)
{
  const Shader *under_cursor = sheen_session_get_shader(self->session);
  const char *name = under_cursor ? under_cursor->name->text : NULL;

  if ((name || program == sheen_session_get_program(self->session)) &&
      g_strcmp0(name, self->first_shader) != 0) {
    g_free(self->first_shader);
    self->first_shader = g_strdup(name);
    self->is_stale = TRUE;
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  }
  return self->first_shader ? program_find_shader(program, self->first_shader) : NULL;
}

static void
update(SheenInspector *self)
{
  const Program *good = sheen_session_get_good_program(self->session);
  const Program *program = good ? good : sheen_session_get_program(self->session);
  const Shader *first = choose_first(self, program);

  if (!self->is_stale)
    return;
  self->is_stale = FALSE;
  g_autoptr(GPtrArray) items = g_ptr_array_new();
  Listing listing = {self, items, table_new()};
  if (first)
    add_shader(&listing, first);
  for (size_t i = 0; i < program->tunables.count; i++)
    add_parameter(&listing, NULL, program->tunables.items[i], i == 0 ? _("Program") : NULL);
  EACH_ITEM (Shader *, shader, &program->shaders)
    if (*shader != first)
      add_shader(&listing, *shader);
  g_hash_table_unref(self->by_key);
  self->by_key = listing.by_key;

  sheen_list_assign(self->parameters, items);
  gtk_widget_set_visible(self->hint, items->len == 0);
  /* One that has no row takes up the text when it gets one. */
  guint changed = g_signal_lookup("changed", SHEEN_TYPE_PARAMETER);
  for (guint i = 0; i < items->len; i++)
    if (g_signal_has_handler_pending(items->pdata[i], changed, 0, FALSE))
      sheen_parameter_update(items->pdata[i]);
}

static void
queue_update(SheenInspector *self)
{
  sheen_refresh_soon(self, G_CALLBACK(update));
}

static void
on_program_changed(SheenInspector *self)
{
  self->is_stale = TRUE;
  queue_update(self);
}

static void
clear(SheenInspector *self)
{
  g_list_store_remove_all(self->parameters);
  g_hash_table_remove_all(self->by_key);
}

void
sheen_inspector_attach(SheenWindow *window)
{
  SheenInspector *self = g_object_new(SHEEN_TYPE_INSPECTOR, NULL);

  self->session = sheen_window_get_session(window);
  sheen_window_add(window, SHEEN_SLOT_INSPECTOR, GTK_WIDGET(self));
  sheen_follow(self->session, G_CALLBACK(queue_update), self, "cursor-moved", NULL);
  sheen_follow(self->session, G_CALLBACK(on_program_changed), self, "program-changed", NULL);
  sheen_follow(self->session, G_CALLBACK(clear), self, "opened", NULL);
  g_signal_connect(self, "unrealize", G_CALLBACK(clear), NULL);
}

static void
sheen_inspector_finalize(GObject *object)
{
  g_free(SHEEN_INSPECTOR(object)->first_shader);
  g_hash_table_unref(SHEEN_INSPECTOR(object)->by_key);
  G_OBJECT_CLASS(sheen_inspector_parent_class)->finalize(object);
}

static void
sheen_inspector_class_init(SheenInspectorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_inspector_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/inspector/inspector.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenInspector, scroller);
  gtk_widget_class_bind_template_child(widget_class, SheenInspector, list);
  gtk_widget_class_bind_template_child(widget_class, SheenInspector, parameters);
  gtk_widget_class_bind_template_child(widget_class, SheenInspector, hint);
}

static void
sheen_inspector_init(SheenInspector *self)
{
  self->by_key = table_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_list_set_rows(self->list, SHEEN_TYPE_PARAMETER_ROW, G_CALLBACK(sheen_parameter_row_show));
}
