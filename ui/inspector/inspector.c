/* The controls for the program's parameters, with the shader under the cursor first. They follow
 * the last text that had no errors, so they stay put while a line is half typed. */
#include <glib/gi18n.h>

#include "ui/inspector/row.h"
#include "ui/inspector/values.h"
#include "ui/widgets.h"
#include "ui/window.h"

#define SHEEN_TYPE_INSPECTOR (sheen_inspector_get_type())
G_DECLARE_FINAL_TYPE(SheenInspector, sheen_inspector, SHEEN, INSPECTOR, AdwBin)

/* Past this, further shaders have their controls only while the cursor is in them. */
enum { MOST_ROWS = 80 };

struct _SheenInspector {
  AdwBin parent;
  SheenSession *session;
  char *first_shader;

  /* While the list is brought up to date: the last child that is in its place, and their number. */
  GtkWidget *placed;
  guint count;

  GtkScrolledWindow *scroller;
  GtkBox *rows;
  GtkWidget *hint;
};

G_DEFINE_FINAL_TYPE(SheenInspector, sheen_inspector, ADW_TYPE_BIN)

void sheen_inspector_attach(SheenWindow *window);

static GtkWidget *
first_unplaced(SheenInspector *self)
{
  return self->placed ? gtk_widget_get_next_sibling(self->placed)
                      : gtk_widget_get_first_child(GTK_WIDGET(self->rows));
}

static GtkWidget *
find_child(SheenInspector *self, const char *key)
{
  GtkWidget *child = first_unplaced(self);
  while (child && !g_str_equal(g_object_get_data(G_OBJECT(child), "key"), key))
    child = gtk_widget_get_next_sibling(child);
  return child;
}

static void
place(SheenInspector *self, GtkWidget *child, const char *key)
{
  if (!gtk_widget_get_parent(child)) {
    g_object_set_data_full(G_OBJECT(child), "key", g_strdup(key), g_free);
    gtk_box_insert_child_after(self->rows, child, self->placed);
  } else if (child != first_unplaced(self)) {
    gtk_box_reorder_child_after(self->rows, child, self->placed);
  }
  self->placed = child;
  self->count++;
}

static void
place_heading(SheenInspector *self, const char *text)
{
  GtkWidget *label = find_child(self, text);

  if (!label) {
    label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                         PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(label, "heading");
  }
  place(self, label, text);
}

static void
place_row(SheenInspector *self, const Shader *shader, const Parameter *parameter)
{
  g_autofree char *key =
      g_strdup_printf("%s\n%s\n%d %u", shader ? shader->name->text : "\n", parameter->spelling,
                      parameter->use, (guint)constant_width(&parameter->value));
  GtkWidget *row = find_child(self, key);

  if (!row)
    row = sheen_parameter_row_new(self->session, shader, parameter);
  place(self, row, key);
  sheen_parameter_row_update(SHEEN_PARAMETER_ROW(row));
}

static void
place_shader(SheenInspector *self, const Shader *shader)
{
  if (shader->parameter_count > 0)
    place_heading(self, shader->name->text);
  /* The `params` of a GLSL shader comes first there, but is seldom wanted. */
  for (size_t i = 0; i < shader->parameter_count; i++)
    place_row(self, shader,
              shader->parameters[(i + !shader->node) % shader->parameter_count].parameter);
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

  self->placed = NULL;
  self->count = 0;
  if (first)
    place_shader(self, first);
  if (program->tunables.count > 0)
    place_heading(self, _("Program"));
  for (size_t i = 0; i < MIN(program->tunables.count, MOST_ROWS); i++)
    place_row(self, NULL, program->tunables.items[i]);
  EACH_ITEM (Shader *, shader, &program->shaders)
    if (*shader != first && self->count < MOST_ROWS)
      place_shader(self, *shader);
  for (GtkWidget *rest; (rest = first_unplaced(self));)
    gtk_box_remove(self->rows, rest);
  gtk_widget_set_visible(self->hint, self->count == 0);
}

static void
queue_update(SheenInspector *self)
{
  sheen_refresh_soon(self, G_CALLBACK(update));
}

static void
on_opened(SheenInspector *self)
{
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self->rows)));)
    gtk_box_remove(self->rows, child);
}

void
sheen_inspector_attach(SheenWindow *window)
{
  SheenInspector *self = g_object_new(SHEEN_TYPE_INSPECTOR, NULL);

  self->session = sheen_window_get_session(window);
  sheen_window_add(window, SHEEN_SLOT_INSPECTOR, GTK_WIDGET(self));
  sheen_follow(self->session, G_CALLBACK(queue_update), self, "cursor-moved", NULL);
  sheen_follow(self->session, G_CALLBACK(on_opened), self, "opened", NULL);
}

static void
sheen_inspector_finalize(GObject *object)
{
  g_free(SHEEN_INSPECTOR(object)->first_shader);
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
  gtk_widget_class_bind_template_child(widget_class, SheenInspector, rows);
  gtk_widget_class_bind_template_child(widget_class, SheenInspector, hint);
}

static void
sheen_inspector_init(SheenInspector *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
