#include "ui/inspector/image-chooser.h"

#include <glib/gi18n.h>

#include "render/render.h"
#include "ui/drop-down.h"
#include "ui/widgets.h"

struct _SheenImageChooser {
  AdwBin parent;
  GtkDropDown *list;
  GStrv names;
  gboolean is_showing;
};

G_DEFINE_FINAL_TYPE(SheenImageChooser, sheen_image_chooser, ADW_TYPE_BIN)

static void
add_once(GPtrArray *names, const char *name)
{
  for (guint i = 0; i < names->len; i++)
    if (g_ascii_strcasecmp(names->pdata[i], name) == 0)
      return;
  g_ptr_array_add(names, g_strdup(name));
}

static GStrv
list_names(const Program *program, const char *chosen)
{
  GPtrArray *names = g_ptr_array_new();

  EACH_ITEM (const Asset, asset, &program->assets)
    if (asset->role == ROLE_IMAGE && asset->name)
      add_once(names, asset->name->string->text);
  for (int layer = 0; layer < LAYER_COUNT; layer++)
    g_ptr_array_add(names, g_strdup_printf("layer %d", layer));
  add_once(names, "last frame");
  add_once(names, chosen);
  g_ptr_array_add(names, NULL);
  return (GStrv)g_ptr_array_free(names, FALSE);
}

void
sheen_image_chooser_show(SheenImageChooser *self, const Program *program, const char *chosen)
{
  g_auto(GStrv) names = list_names(program, chosen);

  self->is_showing = TRUE;
  if (!self->names || !g_strv_equal((const char *const *)names, (const char *const *)self->names)) {
    g_autoptr(GtkStringList) model = gtk_string_list_new(NULL);
    for (char **name = names; *name; name++)
      gtk_string_list_append(model, **name ? *name : _("None"));
    gtk_drop_down_set_model(self->list, G_LIST_MODEL(model));
    g_strfreev(self->names);
    self->names = g_steal_pointer(&names);
  }
  for (guint i = 0; self->names[i]; i++)
    if (g_ascii_strcasecmp(self->names[i], chosen) == 0)
      gtk_drop_down_set_selected(self->list, i);
  self->is_showing = FALSE;
}

static void
on_selected(SheenImageChooser *self)
{
  guint index = gtk_drop_down_get_selected(self->list);
  if (!self->is_showing && index != GTK_INVALID_LIST_POSITION)
    g_signal_emit_by_name(self, "chosen", self->names[index]);
}

SheenImageChooser *
sheen_image_chooser_new(const char *name)
{
  SheenImageChooser *self = g_object_new(SHEEN_TYPE_IMAGE_CHOOSER, "hexpand", TRUE, NULL);

  sheen_set_name(self->list, name);
  return self;
}

static void
sheen_image_chooser_finalize(GObject *object)
{
  g_strfreev(SHEEN_IMAGE_CHOOSER(object)->names);
  G_OBJECT_CLASS(sheen_image_chooser_parent_class)->finalize(object);
}

static void
sheen_image_chooser_class_init(SheenImageChooserClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_image_chooser_finalize;
  g_signal_new("chosen", SHEEN_TYPE_IMAGE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
sheen_image_chooser_init(SheenImageChooser *self)
{
  self->list = g_object_new(GTK_TYPE_DROP_DOWN, "halign", GTK_ALIGN_START, "valign",
                            GTK_ALIGN_CENTER, "margin-start", 12, "width-request", 140, NULL);
  sheen_drop_down_ellipsize(self->list);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->list));
  sheen_follow(self->list, G_CALLBACK(on_selected), self, "notify::selected", NULL);
}
