/* Opening files, projects and examples, and the list of recent ones. */
#include <glib/gi18n.h>
#include <stdlib.h>

#include "lang/assist/file-kinds.h"
#include "project/identity.h"
#include "project/places.h"
#include "project/trees.h"
#include "ui/shell/sandbox.h"
#include "ui/shell/window-private.h"

enum { MOST_RECENT_SHOWN = 8, MOST_FOLDERS_UP = 4 };

static gboolean
is_folder(GFile *file)
{
  return g_file_query_file_type(file, 0, NULL) == G_FILE_TYPE_DIRECTORY;
}

static GFile *
get_root(SheenWindow *self)
{
  return g_file_new_for_path(sheen_session_get_directory(self->session));
}

/* With the links among its folders resolved, as a Folder has them. */
static GFile *
resolve(GFile *file)
{
  g_autoptr(GFile) parent = is_folder(file) ? NULL : g_file_get_parent(file);
  g_autofree char *folder = realpath(g_file_peek_path(parent ? parent : file), NULL);
  g_autofree char *name = g_file_get_basename(file);

  return folder ? g_file_new_build_filename(folder, parent ? name : NULL, NULL)
                : g_object_ref(file);
}

/* Untitled projects */

static GFile *
get_untitled_store(void)
{
  g_autofree char *path = g_build_filename(g_get_user_data_dir(), "sheen", "untitled", NULL);
  g_autoptr(GFile) store = g_file_new_for_path(path);

  g_mkdir_with_parents(path, 0700);
  return resolve(store);
}

/* A new place for one. Its folder's name is its title. */
static GFile *
place_untitled(const char *title)
{
  g_autoptr(GFile) store = get_untitled_store();
  g_autofree char *unique = g_uuid_string_random();
  return g_file_new_build_filename(g_file_peek_path(store), unique, title, NULL);
}

/* Another window may have it open too, or have a folder inside or round it. */
void
opening_delete_untitled(GFile *root)
{
  g_autoptr(GFile) store = get_untitled_store();
  g_autofree char *inside = g_file_get_relative_path(store, root);

  if (!inside)
    return;
  inside[strcspn(inside, "/")] = '\0';
  g_autoptr(GFile) holder = g_file_get_child(store, inside);
  if (!sheen_autosave_has_draft_within(holder))
    tree_delete(holder);
}

void
opening_leave_project(SheenWindow *self)
{
  g_autoptr(GFile) root = get_root(self);

  sheen_autosave_end(self->autosave);
  if (sheen_session_is_untitled(self->session))
    opening_delete_untitled(root);
}

/* Projects */

static gboolean
main_includes(GFile *root, GFile *file)
{
  g_autoptr(Folder) folder = folder_new(g_file_peek_path(root));
  g_autofree char *path = g_file_get_relative_path(root, file);
  Program *program = program_load(folder_files(folder), MAIN_FILE, &engine_library);
  gboolean includes = program_find_source(program, path) != NULL;

  program_unref(program);
  return includes;
}

/* The file's own folder, unless a main.bas further up includes it. */
static GFile *
find_root(GFile *file)
{
  g_autoptr(GFile) own = g_file_get_parent(file);
  g_autoptr(GFile) folder = g_object_ref(own);

  for (int up = 0; folder && up <= MOST_FOLDERS_UP; up++) {
    g_autoptr(GFile) main_file = g_file_get_child(folder, MAIN_FILE);
    if (g_file_query_exists(main_file, NULL))
      return g_object_ref(up == 0 || main_includes(folder, file) ? folder : own);
    g_autoptr(GFile) parent = g_file_get_parent(folder);
    g_set_object(&folder, parent);
  }
  return g_object_ref(own);
}

/* A file that is not there yet is begun, and made when it is saved. No image is empty, though. */
static void
show_or_begin(SheenWindow *self, const char *path, Position position)
{
  g_autoptr(GFile) file = sheen_session_get_file(self->session, path);

  if (file_kind_of(path) != FILE_KIND_IMAGE && !g_file_query_exists(file, NULL) &&
      !sheen_session_find_document(self->session, path))
    gtk_text_buffer_set_modified(
        GTK_TEXT_BUFFER(sheen_session_restore_document(self->session, path, "", "")), FALSE);
  sheen_window_show_file(self, path, position);
}

static void
keep_first_program(void *context, const char *name)
{
  char **first = context;
  if (file_kind_of(name) == FILE_KIND_BASIC && name[0] != '.' &&
      (!*first || strcmp(name, *first) < 0)) {
    g_free(*first);
    *first = g_strdup(name);
  }
}

static void
show_first_file(SheenWindow *self)
{
  Files *files = folder_files(sheen_session_get_folder(self->session));
  g_autofree char *first = NULL;

  if (!files->exists(files, MAIN_FILE))
    files->list(files, "", keep_first_program, &first);
  show_or_begin(self, first ? first : MAIN_FILE, (Position){0});
}

/* Two windows may have left different text for one file, so each comes back as a window. */
static void
open_other_drafts(SheenWindow *self)
{
  const char *directory = sheen_session_get_directory(self->session);
  g_autoptr(GPtrArray) drafts = sheen_autosave_list_free_drafts();
  g_autofree char *id = identity_get(directory);

  for (guint i = 0; i < drafts->len; i++) {
    Draft *draft = drafts->pdata[i];
    if (!draft_has_unsaved_work(draft) || !draft_belongs_to(draft, directory, id))
      continue;
    g_free(draft->folder);
    draft->folder = g_strdup(directory);
    sheen_window_new_for_draft(gtk_window_get_application(GTK_WINDOW(self)), draft);
  }
}

static void
enter_project(SheenWindow *self, GFile *root)
{
  g_autoptr(GFile) store = get_untitled_store();
  g_autofree char *title = g_filename_display_basename(g_file_peek_path(root));

  opening_leave_project(self);
  self->is_changing_project = TRUE;
  tabs_close_others(self);
  sheen_session_open(self->session, g_file_peek_path(root),
                     g_file_has_prefix(root, store) ? title : NULL);
  self->is_changing_project = FALSE;
  if (!sheen_autosave_begin(self->autosave, self->next_draft))
    return;
  relocation_note_restored_work(self);
  if (!self->next_draft)
    open_other_drafts(self);
}

/* Makes `text` the main file of a new folder, with the resources in `assets` that it names. */
static gboolean
write_project(GFile *folder, const char *text, const char *assets, GError **error)
{
  g_auto(GStrv) names = g_resources_enumerate_children(assets, 0, NULL);
  g_autofree char *main_file = g_build_filename(g_file_peek_path(folder), MAIN_FILE, NULL);

  if (!g_file_make_directory_with_parents(folder, NULL, error))
    return FALSE;
  for (char **name = names; name && *name; name++) {
    g_autofree char *quoted = sheen_quote(*name), *path = g_build_filename(assets, *name, NULL);
    g_autofree char *uri = g_strconcat("resource://", path, NULL);
    g_autoptr(GFile) asset = g_file_new_for_uri(uri);
    g_autoptr(GFile) copy = g_file_get_child(folder, *name);
    if (strstr(text, quoted) &&
        !g_file_copy(asset, copy, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL, error))
      return FALSE;
  }
  return g_file_set_contents(main_file, text, -1, error);
}

/* An example is a folder, or else a program that shares its art with those beside it. */
static GFile *
copy_example(SheenWindow *self, GFile *example)
{
  g_autofree char *name = g_file_get_basename(example),
                  *title = g_strndup(name, strcspn(name, "."));
  g_autofree char *uri = g_file_get_uri(example), *text = NULL;
  g_autofree char *beside = g_path_get_dirname(uri + strlen("resource://"));
  g_autoptr(GFile) copy = place_untitled(title);
  g_autoptr(GError) error = NULL;

  if (g_file_load_contents(example, NULL, &text, NULL, NULL, NULL)
          ? write_project(copy, text, beside, &error)
          : tree_copy(example, copy, &error))
    return g_steal_pointer(&copy);
  sheen_window_toast(self, "%s", error->message);
  return NULL;
}

/* Whoever opens a lone file's folder wants to go on with that file. */
static char *
find_lone_file_in(SheenWindow *self, GFile *root)
{
  SheenDocument *document = sheen_session_get_document(self->session);

  if (!document || !place_is_made_up(sheen_session_get_directory(self->session)))
    return NULL;
  g_autoptr(GFile) found = place_find_within(root, sheen_document_get_file(document));
  self->next_position = (Position){0};
  return found ? g_file_get_relative_path(root, found) : NULL;
}

static void
open_next_file(SheenWindow *self)
{
  gboolean is_example = !g_file_is_native(self->next_file);
  gboolean is_whole = self->next_draft || is_folder(self->next_file);
  g_autoptr(GFile) file =
      is_example ? copy_example(self, self->next_file) : g_object_ref(self->next_file);

  if (!file)
    return;
  g_autoptr(GFile) root =
      self->next_draft || is_folder(file) ? g_object_ref(file) : find_root(file);
  g_autofree char *path = g_file_get_relative_path(root, file);

  if (!path)
    path = find_lone_file_in(self, root);
  enter_project(self, root);
  if (path)
    show_or_begin(self, path, self->next_position);
  else if (!sheen_session_get_document(self->session))
    show_first_file(self);
  panes_suggest_sidebar(self, is_whole);
  g_clear_object(&self->next_file);
}

void
sheen_window_open(SheenWindow *self, GFile *file, Position position)
{
  g_autoptr(GFile) resolved = g_file_is_native(file) ? resolve(file) : g_object_ref(file);
  g_autoptr(GFile) real = sheen_window_recognize_file(self, resolved);
  g_autoptr(GFile) root = get_root(self);

  if (g_file_equal(root, real)) {
    show_first_file(self);
    return;
  }
  g_autofree char *path = is_folder(real) ? NULL : g_file_get_relative_path(root, real);
  g_autoptr(GFile) own_root = path ? find_root(real) : NULL;
  if (path && (g_file_equal(own_root, root) || file_kind_of(path) != FILE_KIND_BASIC)) {
    show_or_begin(self, path, position);
    return;
  }
  g_set_object(&self->next_file, real);
  g_clear_pointer(&self->next_draft, g_free);
  self->next_position = position;
  saving_settle(self, open_next_file);
}

SheenWindow *
sheen_window_new_for_file(GtkApplication *application, GFile *file, Position position)
{
  SheenWindow *self = sheen_window_new(application);

  sheen_window_open(self, file, position);
  gtk_window_present(GTK_WINDOW(self));
  return self;
}

static void
open_draft(SheenWindow *self, const Draft *draft)
{
  g_autoptr(GFile) folder = g_file_new_for_path(draft->folder);
  g_autoptr(GFile) root = get_root(self);

  if (g_file_equal(root, folder)) {
    sheen_window_new_for_draft(gtk_window_get_application(GTK_WINDOW(self)), draft);
    return;
  }
  g_set_object(&self->next_file, folder);
  g_free(self->next_draft);
  self->next_draft = g_strdup(draft->name);
  saving_settle(self, open_next_file);
}

SheenWindow *
sheen_window_new_for_draft(GtkApplication *application, const Draft *draft)
{
  SheenWindow *self = sheen_window_new(application);

  open_draft(self, draft);
  gtk_window_present(GTK_WINDOW(self));
  return self;
}

void
sheen_window_open_text(SheenWindow *self, const char *text, const char *assets)
{
  g_autoptr(GFile) folder = place_untitled(_("untitled"));
  g_autoptr(GFile) file = g_file_get_child(folder, MAIN_FILE);
  g_autoptr(GError) error = NULL;

  if (write_project(folder, text, assets, &error))
    sheen_window_new_for_file(gtk_window_get_application(GTK_WINDOW(self)), file, (Position){0});
  else
    sheen_window_toast(self, "%s", error->message);
}

/* Actions */

static void
on_chosen(gpointer self, GFile *file)
{
  sheen_window_open(self, file, (Position){0});
}

static void
on_open(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkFileChooser *chooser =
      sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_OPEN, _("Open a Program"), on_chosen);
  g_autoptr(GFile) root = get_root(self);

  sheen_filter_files(chooser, _("Programs and Shaders"), (const char *[]){"bas", "glsl", NULL});
  if (!sheen_session_is_untitled(SHEEN_WINDOW(self)->session))
    sheen_start_chooser_in(chooser, root);
}

static void
on_open_folder(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkFileChooser *chooser = sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                              _("Open a Project’s Folder"), on_chosen);
  g_autoptr(GFile) root = get_root(self);

  if (place_is_made_up(g_file_peek_path(root)) || sandbox_lacks_project(self))
    sheen_start_chooser_in(chooser, root);
}

static void
on_open_uri(GSimpleAction *action, GVariant *uri, gpointer self)
{
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
  on_chosen(self, file);
}

static void
on_open_draft(GSimpleAction *action, GVariant *name, gpointer self)
{
  g_autoptr(GPtrArray) drafts = sheen_autosave_list_free_drafts();

  for (guint i = 0; i < drafts->len; i++) {
    const Draft *draft = drafts->pdata[i];
    if (g_str_equal(draft->name, g_variant_get_bytestring(name))) {
      open_draft(self, draft);
      return;
    }
  }
  sheen_window_toast(self, _("That project is open in another window, or is gone"));
}

static void
list_recent(GtkMenuButton *button, gpointer data)
{
  SheenWindow *self = data;
  g_autoptr(GPtrArray) drafts = sheen_autosave_list_free_drafts();

  g_menu_remove_all(self->recent_menu);
  for (guint i = 0; i < MIN(drafts->len, MOST_RECENT_SHOWN); i++) {
    const Draft *draft = drafts->pdata[i];
    g_autoptr(GString) label = g_string_new(draft->title);
    g_string_replace(label, "_", "__", 0);
    g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "win.open-draft", "^ay", draft->name);
    g_menu_append_item(self->recent_menu, item);
  }
}

void
opening_attach(SheenWindow *self)
{
  static const GActionEntry actions[] = {
      {"open", on_open},
      {"open-folder", on_open_folder},
      {"open-uri", on_open_uri, "s"},
      {"open-draft", on_open_draft, "ay"},
  };
  SheenSection file = SHEEN_SECTION_FILE;

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  gtk_menu_button_set_create_popup_func(self->recent_button, list_recent, self, NULL);
  sheen_window_add_shortcut(self, file, _("New Game"), "win.welcome", "<Control>n");
  sheen_window_add_shortcut(self, file, _("New Window"), "app.new-window", "<Control><Shift>n");
  sheen_window_add_shortcut(self, file, _("Open"), "win.open", "<Control>o");
  sheen_window_add_shortcut(self, file, _("Open Folder"), "win.open-folder", "<Control><Shift>o");
  sandbox_attach(self);
}
