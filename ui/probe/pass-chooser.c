/* Shows one of a shader's passes in place of its result. It stays with that shader for as long as
 * it does, so that the way back is always at hand. */
#include <glib/gi18n.h>

#include "lang/assist/shader-variables.h"
#include "ui/drop-down.h"
#include "ui/probe/probe-private.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_PASS_CHOOSER (sheen_pass_chooser_get_type())
G_DECLARE_FINAL_TYPE(SheenPassChooser, sheen_pass_chooser, SHEEN, PASS_CHOOSER, GtkBox)

struct _SheenPassChooser {
  GtkBox parent;
  SheenProbe *probe;
  char *shader;
  GStrv names; /* the result's, and then the passes' */
  gboolean is_listing;

  GtkDropDown *list;
};

G_DEFINE_FINAL_TYPE(SheenPassChooser, sheen_pass_chooser, GTK_TYPE_BOX)

/* While the text is broken, the picture is that of the last good program. */
static const Shader *
choose_shader(SheenPassChooser *self)
{
  SheenSession *session = self->probe->session;
  const Program *good = sheen_session_get_good_program(session);
  const Shader *under_cursor = sheen_session_get_shader(session);
  const char *name = probe_get_shown_pass(self->probe) ? self->probe->shown_shader
                     : under_cursor                    ? under_cursor->name->text
                                                       : NULL;

  return good && name ? program_find_shader(good, name) : NULL;
}

static void
list_passes(SheenPassChooser *self, const Shader *shader)
{
  g_auto(GStrv) names = g_new0(char *, shader->pass_count + 2);

  names[0] = g_strdup(_("Result"));
  for (size_t i = 0; i < shader->pass_count; i++) {
    const ShaderPass *pass = &shader->passes[i];
    names[i + 1] =
        g_utf8_make_valid(pass->node ? pass->node->symbol->spelling : pass->name->text, -1);
  }
  if (self->names && g_strv_equal((const char *const *)names, (const char *const *)self->names))
    return;
  g_autoptr(GtkStringList) model = gtk_string_list_new((const char *const *)names);
  gtk_drop_down_set_model(self->list, G_LIST_MODEL(model));
  g_strfreev(self->names);
  self->names = g_steal_pointer(&names);
}

static void
update(SheenPassChooser *self)
{
  const Shader *shader = choose_shader(self);
  const ShaderPass *shown = probe_get_shown_pass(self->probe);

  gtk_widget_set_visible(GTK_WIDGET(self), shader && shader->pass_count > 0);
  if (!shader || shader->pass_count == 0)
    return;
  g_free(self->shader);
  self->shader = g_strdup(shader->name->text);
  self->is_listing = TRUE;
  list_passes(self, shader);
  gtk_drop_down_set_selected(self->list, shown ? (guint)(shown - shader->passes) + 1 : 0);
  self->is_listing = FALSE;
  (shown ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(GTK_WIDGET(self), "shows-pass");
}

static void
queue_update(SheenPassChooser *self)
{
  sheen_refresh_soon(self, G_CALLBACK(update));
}

static void
on_selected(SheenPassChooser *self)
{
  guint selected = gtk_drop_down_get_selected(self->list);

  if (!self->is_listing && selected != GTK_INVALID_LIST_POSITION)
    probe_show_named(self->probe, self->shader, selected > 0 ? self->names[selected] : NULL);
}

static void
show_result(SheenPassChooser *self)
{
  probe_show_named(self->probe, NULL, NULL);
}

GtkWidget *
sheen_pass_chooser_new(SheenProbe *probe)
{
  SheenPassChooser *self = g_object_new(SHEEN_TYPE_PASS_CHOOSER, NULL);

  self->probe = probe;
  sheen_follow(probe, G_CALLBACK(queue_update), self, "shown-changed", NULL);
  sheen_follow(probe->session, G_CALLBACK(queue_update), self, "cursor-moved", "program-changed",
               NULL);
  sheen_follow(probe->session, G_CALLBACK(show_result), self, "opened", NULL);
  return GTK_WIDGET(self);
}

static void
sheen_pass_chooser_finalize(GObject *object)
{
  g_free(SHEEN_PASS_CHOOSER(object)->shader);
  g_strfreev(SHEEN_PASS_CHOOSER(object)->names);
  G_OBJECT_CLASS(sheen_pass_chooser_parent_class)->finalize(object);
}

static void
sheen_pass_chooser_class_init(SheenPassChooserClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_pass_chooser_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/probe/pass-chooser.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenPassChooser, list);
  gtk_widget_class_bind_template_callback(widget_class, on_selected);
}

static void
sheen_pass_chooser_init(SheenPassChooser *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_drop_down_ellipsize(self->list);
}
