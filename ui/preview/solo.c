/* Shows the shader under the cursor alone, on an image, while the program does not show it. */
#include <glib/gi18n.h>

#include "lang/shader/shader.h"
#include "ui/preview/preview.h"
#include "ui/widgets.h"

/* A shader that only flashes up now and then still counts as on screen in between. */
enum { FRAMES_REMEMBERED = 3 * FRAMES_PER_SECOND };

struct _SheenSolo {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  GHashTable *last_seen; /* a shader's name → one past the frame that last used it */
  char *wanted;          /* the shader under the cursor */
  char *shown;           /* the one that the engine shows alone */
  gboolean is_forced;

  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(SheenSolo, sheen_solo, GTK_TYPE_BOX)

static Engine *
get_engine(SheenSolo *self)
{
  return sheen_run_get_engine(sheen_session_get_preview(self->session));
}

static const char *
choose(SheenSolo *self, const Engine *engine)
{
  if (!engine || !self->wanted || !program_find_shader(engine_program(engine), self->wanted))
    return NULL;
  gsize seen = GPOINTER_TO_SIZE(g_hash_table_lookup(self->last_seen, self->wanted));
  gboolean is_on_screen = seen > 0 && engine_frames(engine) < seen + FRAMES_REMEMBERED;
  return self->is_forced || !is_on_screen ? self->wanted : NULL;
}

static void
show(SheenSolo *self, const char *name)
{
  SheenPicture *picture = sheen_window_get_picture(self->window);
  Engine *engine = get_engine(self);
  Solo solo = {name};
  Problem problem;

  if (name)
    solo.image = g_bytes_get_data(sheen_picture_get_sample(picture), &solo.image_size);
  g_free(self->shown);
  self->shown = g_strdup(name);
  if (engine && !engine_show_alone(engine, name ? &solo : NULL, &problem))
    sheen_window_toast(self->window, "%s", problem.message);
  if (name) {
    g_autofree char *text = g_strdup_printf(_("“%s” alone"), name);
    sheen_set_label(self->label, text);
  }
  gtk_widget_set_visible(GTK_WIDGET(self), name != NULL);
  sheen_run_changed(sheen_session_get_preview(self->session));
}

static void
update(SheenSolo *self)
{
  const char *name = choose(self, get_engine(self));
  if (g_strcmp0(name, self->shown) != 0)
    show(self, name);
}

static void
on_frame(SheenSolo *self)
{
  const Engine *engine = get_engine(self);

  EACH_ITEM (Shader *, shader, &engine_program(engine)->shaders)
    if (engine_shows_shader(engine, (*shader)->name->text))
      g_hash_table_insert(self->last_seen, g_strdup((*shader)->name->text),
                          GSIZE_TO_POINTER(engine_frames(engine) + 1));
  update(self);
}

static void
on_stopping(SheenSolo *self)
{
  g_hash_table_remove_all(self->last_seen);
  g_clear_pointer(&self->shown, g_free);
  gtk_widget_hide(GTK_WIDGET(self));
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
  g_autofree char *name = g_strdup(self->shown);
  show(self, name);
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
on_sample_chosen(gpointer window, GFile *file)
{
  g_autofree char *directory = g_path_get_dirname(g_file_peek_path(file));
  g_autofree char *name = g_file_get_basename(file);
  g_autoptr(Folder) folder = folder_new(directory);
  Buffer contents = {0};
  Problem problem;
  Picture *picture = NULL;

  sheen_window_secure_text(window);
  if (files_read(folder_files(folder), name, LIMIT_PICTURE_FILE_BYTES, &contents, &problem))
    picture = picture_decode(contents.data, contents.size, name, &problem);
  g_autoptr(GBytes) bytes = g_bytes_new(contents.data, contents.size);
  if (picture)
    sheen_picture_set_sample(sheen_window_get_picture(window), bytes);
  else
    sheen_window_toast(window, "%s", problem.message);
  g_clear_pointer(&picture, picture_unref);
  buffer_free(&contents);
}

static void
on_choose_sample(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenSolo *self = data;
  g_autoptr(GFile) folder = sheen_session_get_file(self->session, "");
  GtkFileChooser *chooser = sheen_choose_file(self->window, GTK_FILE_CHOOSER_ACTION_OPEN,
                                              _("Try Shaders on an Image"), on_sample_chosen);

  sheen_filter_files(chooser, _("Images"), SHEEN_IMAGE_SUFFIXES);
  gtk_file_chooser_set_current_folder(chooser, folder, NULL);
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
  SheenRun *preview = sheen_session_get_preview(session);

  self->window = window;
  self->session = session;
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add(window, SHEEN_SLOT_OVER_PICTURE, GTK_WIDGET(self));
  sheen_window_add_menu_item(window, SHEEN_SECTION_SHADER, _("Always Show Shader _Alone"),
                             "win.show-alone");
  sheen_window_add_menu_item(window, SHEEN_SECTION_SHADER, _("Try Shaders on an _Image…"),
                             "win.choose-sample");
  sheen_follow(preview, G_CALLBACK(on_frame), self, "frame", NULL);
  sheen_follow(preview, G_CALLBACK(on_stopping), self, "stopping", NULL);
  sheen_follow(session, G_CALLBACK(on_cursor_moved), self, "cursor-moved", NULL);
  sheen_follow(sheen_window_get_picture(window), G_CALLBACK(on_sample_changed), self,
               "sample-changed", NULL);
}

static void
sheen_solo_finalize(GObject *object)
{
  SheenSolo *self = SHEEN_SOLO(object);

  g_hash_table_unref(self->last_seen);
  g_free(self->wanted);
  g_free(self->shown);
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
  self->last_seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
}
