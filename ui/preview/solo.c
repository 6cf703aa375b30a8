/* Shows the shader under the cursor alone, on an image, while the program does not show it. */
#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "lang/shader/shader.h"
#include "protocol/values.h"
#include "ui/decoding.h"
#include "ui/preview/preview.h"
#include "ui/widgets.h"

struct _SheenSolo {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  SheenRun *preview;
  char *wanted; /* the shader under the cursor */
  gboolean is_forced, has_sent_sample;

  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(SheenSolo, sheen_solo, GTK_TYPE_BOX)

static void
update(SheenSolo *self)
{
  if (self->wanted && !self->has_sent_sample)
    sheen_run_set(
        self->preview, SETTING_SAMPLE,
        variant_of_picture(sheen_picture_get_sample(sheen_window_get_picture(self->window))));
  self->has_sent_sample |= self->wanted != NULL;
  sheen_run_set(self->preview, SETTING_SOLO,
                g_variant_new("m(sb)", self->wanted != NULL, self->wanted, self->is_forced));
}

static void
on_frame(SheenSolo *self)
{
  const RunReport *report = sheen_run_get_report(self->preview);
  gboolean is_solo = report && report->status.is_solo && self->wanted;

  if (is_solo) {
    g_autofree char *text = g_strdup_printf(_("“%s” alone"), self->wanted);
    sheen_set_label(self->label, text);
  }
  gtk_widget_set_visible(GTK_WIDGET(self), is_solo);
}

static void
on_cursor_moved(SheenSolo *self)
{
  const Shader *shader = sheen_session_get_shader(self->session);
  const Program *good = sheen_session_get_good_program(self->session);

  /* Broken text may have lost its shader for a moment, and the last good picture must stay. */
  if (good != sheen_session_get_program(self->session) &&
      !(good && shader && program_find_shader(good, shader->name->text)))
    return;
  g_free(self->wanted);
  self->wanted = shader ? g_strdup(shader->name->text) : NULL;
  update(self);
}

static void
on_sample_changed(SheenSolo *self)
{
  self->has_sent_sample = FALSE;
  update(self);
}

static void
on_force(GSimpleAction *action, GVariant *state, gpointer data)
{
  SheenSolo *self = data;

  g_simple_action_set_state(action, state);
  self->is_forced = g_variant_get_boolean(state);
  update(self);
}

static void
on_sample_decoded(gpointer window, const Decoded *decoded)
{
  if (decoded->picture)
    sheen_picture_set_sample(sheen_window_get_picture(window), decoded->picture);
  else
    sheen_window_toast(window, "%s", decoded->problem);
}

static void
on_sample_chosen(gpointer window, GFile *file)
{
  g_autofree char *directory = g_path_get_dirname(g_file_peek_path(file));
  g_autofree char *name = g_file_get_basename(file);
  g_autoptr(Folder) folder = folder_new(directory);

  sheen_decode_picture(folder, name, window, on_sample_decoded);
}

static void
on_choose_sample(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenSolo *self = data;
  g_autoptr(GFile) folder = sheen_session_get_file(self->session, "");
  GtkFileChooser *chooser = sheen_choose_file(self->window, GTK_FILE_CHOOSER_ACTION_OPEN,
                                              _("Try Shaders on an Image"), on_sample_chosen);

  sheen_filter_files(chooser, _("Images"), file_kinds[FILE_KIND_IMAGE].endings);
  sheen_start_chooser_in(chooser, folder);
}

void
sheen_solo_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {
      {"show-alone", .state = "false", .change_state = on_force},
      {"choose-sample", on_choose_sample},
  };
  SheenSolo *self = g_object_new(SHEEN_TYPE_SOLO, NULL);
  SheenSession *session = sheen_window_get_session(window);

  self->window = window;
  self->session = session;
  self->preview = sheen_session_get_preview(session);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add(window, SHEEN_SLOT_OVER_PICTURE, GTK_WIDGET(self));
  sheen_follow(self->preview, G_CALLBACK(on_frame), self, "frame", "stopped", NULL);
  sheen_follow(session, G_CALLBACK(on_cursor_moved), self, "cursor-moved", NULL);
  sheen_follow(sheen_window_get_picture(window), G_CALLBACK(on_sample_changed), self,
               "sample-changed", NULL);
}

static void
sheen_solo_finalize(GObject *object)
{
  g_free(SHEEN_SOLO(object)->wanted);
  G_OBJECT_CLASS(sheen_solo_parent_class)->finalize(object);
}

static void
sheen_solo_class_init(SheenSoloClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_solo_finalize;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/preview/solo.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenSolo, label);
}

static void
sheen_solo_init(SheenSolo *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
