/* The project's files: open, create, rename and trash. */
#include <glib/gi18n.h>

#include "lang/assist/rename.h"
#include "project/trees.h"
#include "ui/assets/kinds.h"
#include "ui/list.h"
#include "ui/name-dialog.h"
#include "ui/shell/sandbox.h"
#include "ui/sidebar/listing.h"
#include "ui/sidebar/moving.h"
#include "ui/sidebar/sidebar.h"
#include "ui/sidebar/trash.h"
#include "ui/widgets.h"

struct _SheenFileTree {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  GHashTable *opened;    /* folders whose contents are shown */
  GStrv paths;           /* of the rows; see listing.h */
  char *chosen;          /* the one that the actions are for, or NULL */
  GCancellable *reading; /* while the folder is being read */
  gboolean is_stale;     /* it has changed since that began */
  gboolean is_updating;
  GtkWidget *context_menu;

  GtkListView *list;
  GListStore *items;
  GMenuModel *menu;
};

G_DEFINE_FINAL_TYPE(SheenFileTree, sheen_file_tree, GTK_TYPE_BOX)

static gboolean
is_folder(const char *path)
{
  return g_str_has_suffix(path, "/");
}

static char *
path_of(SheenFileTree *self, GFile *file)
{
  g_autoptr(GFile) root = sheen_session_get_file(self->session, "");
  return g_file_get_relative_path(root, file);
}

/* The list */

typedef struct {
  gboolean is_open, is_unsaved;
  char path[];
} Entry;

static void
show_row(SheenSidebarRow *row, GtkListItem *item)
{
  const Entry *entry = sheen_item_get_data(gtk_list_item_get_item(item));
  g_autofree char *name = g_filename_display_basename(entry->path);
  SidebarLook look = {.name = name, .is_unsaved = entry->is_unsaved};

  look.icon_name = !is_folder(entry->path) ? asset_icon_name(file_kind_of(entry->path))
                   : entry->is_open        ? "folder-open-symbolic"
                                           : "folder-symbolic";
  for (const char *slash = entry->path; (slash = strchr(slash, '/')) && *++slash;)
    look.depth++;
  sheen_sidebar_row_show(row, item, &look);
}

static SheenItem *
item_new(SheenFileTree *self, const char *path)
{
  SheenDocument *document = sheen_session_find_document(self->session, path);
  size_t size = strlen(path) + 1;
  Entry *entry = g_malloc(sizeof(Entry) + size);

  entry->is_open = g_hash_table_contains(self->opened, path);
  entry->is_unsaved = document && gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document));
  memcpy(entry->path, path, size);
  return sheen_item_new(g_strconcat(entry->is_open || entry->is_unsaved ? "+" : "-", path, NULL),
                        entry, g_free);
}

static guint
find_chosen(SheenFileTree *self)
{
  for (guint i = 0; self->chosen && self->paths[i]; i++)
    if (g_str_equal(self->paths[i], self->chosen))
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static void
select_chosen(SheenFileTree *self)
{
  static const char *const actions[] = {"files.use", "files.launch", "files.rename", "files.trash"};
  guint position = find_chosen(self);

  self->is_updating = TRUE;
  sheen_sidebar_select(self->list, position);
  self->is_updating = FALSE;
  for (size_t i = 0; i < G_N_ELEMENTS(actions); i++)
    gtk_widget_action_set_enabled(GTK_WIDGET(self), actions[i],
                                  position != GTK_INVALID_LIST_POSITION);
}

static void
choose_row(SheenFileTree *self, guint position)
{
  g_free(self->chosen);
  self->chosen = position == GTK_INVALID_LIST_POSITION ? NULL : g_strdup(self->paths[position]);
  select_chosen(self);
}

static void
on_selected(SheenFileTree *self, GParamSpec *spec, GtkSingleSelection *selection)
{
  if (!self->is_updating && gtk_widget_get_mapped(GTK_WIDGET(self)))
    choose_row(self, gtk_single_selection_get_selected(selection));
}

static void
show_paths(SheenFileTree *self)
{
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);

  for (char **path = self->paths; *path; path++)
    g_ptr_array_add(items, item_new(self, *path));
  self->is_updating = TRUE;
  sheen_list_merge(self->items, items);
  select_chosen(self);
}

static void queue_update(SheenFileTree *self);

static void
on_read(GObject *root, GAsyncResult *result, gpointer data)
{
  GStrv paths = listing_finish(result);
  SheenFileTree *self = data;

  if (!paths)
    return;
  g_clear_object(&self->reading);
  g_strfreev(self->paths);
  self->paths = paths;
  show_paths(self);
  if (self->is_stale)
    queue_update(self);
}

static void
queue_update(SheenFileTree *self)
{
  self->is_stale = self->reading != NULL;
  if (self->reading || !gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  g_autoptr(GFile) root = sheen_session_get_file(self->session, "");
  self->reading = g_cancellable_new();
  listing_read(root, self->opened, self->reading, on_read, self);
}

static void
stop_reading(SheenFileTree *self)
{
  g_cancellable_cancel(self->reading);
  g_clear_object(&self->reading);
}

static void
queue_marks(SheenFileTree *self)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    sheen_refresh_soon(self, G_CALLBACK(show_paths));
}

static void
on_document_added(SheenFileTree *self, SheenDocument *document)
{
  sheen_follow(document, G_CALLBACK(queue_marks), self, "modified-changed", NULL);
}

/* Opens the folders that it is in. */
static void
choose(SheenFileTree *self, const char *path)
{
  for (const char *slash = path; (slash = strchr(slash, '/')) && *++slash;)
    g_hash_table_add(self->opened, g_strndup(path, slash - path));
  g_free(self->chosen);
  self->chosen = g_strdup(path);
  queue_update(self);
}

static void
on_document_chosen(SheenFileTree *self)
{
  SheenDocument *document = sheen_session_get_document(self->session);
  gboolean is_menu_open = self->context_menu && gtk_widget_get_visible(self->context_menu);

  if (document && !is_menu_open)
    choose(self, sheen_document_get_path(document));
}

static void
on_renamed(SheenFileTree *self, const Rename *rename)
{
  if (rename->kind != RENAME_FILE)
    return;
  g_autoptr(GFile) file = sheen_session_get_file(self->session, rename->to);
  g_autofree char *old = g_strconcat(rename->from, "/", NULL);
  g_autofree char *listed = g_strconcat(
      rename->to, g_file_query_file_type(file, 0, NULL) == G_FILE_TYPE_DIRECTORY ? "/" : "", NULL);
  if (g_hash_table_remove(self->opened, old))
    g_hash_table_add(self->opened, g_strdup(listed));
  choose(self, listed);
}

static void
on_activate(SheenFileTree *self, guint position)
{
  g_autofree char *path = g_strdup(self->paths[position]);

  choose_row(self, position);
  if (!is_folder(path)) {
    sheen_window_show_file(self->window, path, (Position){0});
    return;
  }
  if (!g_hash_table_remove(self->opened, path))
    g_hash_table_add(self->opened, g_strdup(path));
  queue_update(self);
}

static void
on_right_click(SheenFileTree *self, int presses, double x, double y)
{
  GtkWidget *picked = gtk_widget_pick(GTK_WIDGET(self->list), x, y, GTK_PICK_DEFAULT);
  GtkWidget *row = picked ? gtk_widget_get_ancestor(picked, SHEEN_TYPE_SIDEBAR_ROW) : NULL;

  choose_row(self, row ? sheen_sidebar_row_get_position(SHEEN_SIDEBAR_ROW(row))
                       : GTK_INVALID_LIST_POSITION);
  if (!self->context_menu) {
    self->context_menu = g_object_new(GTK_TYPE_POPOVER_MENU, "menu-model", self->menu, "has-arrow",
                                      FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent(self->context_menu, GTK_WIDGET(self));
  }
  gtk_widget_translate_coordinates(GTK_WIDGET(self->list), GTK_WIDGET(self), x, y, &x, &y);
  gtk_popover_set_pointing_to(GTK_POPOVER(self->context_menu),
                              &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_popover_popup(GTK_POPOVER(self->context_menu));
}

/* Actions */

static gboolean
report(SheenFileTree *self, const GError *error)
{
  if (error)
    sheen_window_toast(self->window, "%s", error->message);
  else
    sheen_session_note_files_changed(self->session);
  return !error;
}

static void
create_file(SheenFileTree *self, GFile *file)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, &error);
  g_autofree char *path = path_of(self, file);

  if (report(self, error))
    sheen_window_show_file(self->window, path, (Position){0});
}

static void
create_folder(SheenFileTree *self, GFile *file)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *path = path_of(self, file), *listed = g_strconcat(path, "/", NULL);

  g_file_make_directory(file, NULL, &error);
  if (report(self, error))
    choose(self, listed);
}

static void
on_new(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenFileTree *self = SHEEN_FILE_TREE(widget);
  gboolean is_file = g_str_equal(action, "files.new-file");
  g_autofree char *inside =
      g_path_get_dirname(find_chosen(self) != GTK_INVALID_LIST_POSITION ? self->chosen : "");
  g_autoptr(GFile) folder = sheen_session_get_file(self->session, inside);
  g_autoptr(GFile) suggestion = tree_unused_child(folder, is_file ? _("untitled.bas") : _("art"));

  if (!sheen_window_check_can_add_files(self->window))
    return;
  sheen_follow(sheen_name_dialog_new(self, is_file ? _("New File") : _("New Folder"), _("C_reate"),
                                     suggestion),
               is_file ? G_CALLBACK(create_file) : G_CALLBACK(create_folder), self, "named", NULL);
}

static void
on_renaming_named(SheenFileTree *self, GFile *file, GObject *dialog)
{
  const char *from = g_object_get_data(dialog, "from"), *slash = strrchr(from, '/');
  g_autofree char *name = g_file_get_basename(file);
  g_autofree char *to = g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - from) : 0, from, name);

  sheen_move_file(self->window, from, to);
}

/* Another row may be chosen by the time of the answer, as when the game stops at a breakpoint. */
static void
ask_to_rename(SheenFileTree *self, GFile *file)
{
  SheenNameDialog *dialog = sheen_name_dialog_new(self, _("Rename"), _("_Rename"), file);

  g_object_set_data_full(G_OBJECT(dialog), "from", path_of(self, file), g_free);
  sheen_follow(dialog, G_CALLBACK(on_renaming_named), self, "named", NULL);
}

static void
on_action(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenFileTree *self = SHEEN_FILE_TREE(widget);

  if (!self->chosen)
    return;
  g_autoptr(GFile) file = sheen_session_get_file(self->session, self->chosen);
  g_autofree char *uri = g_file_get_uri(file), *path = g_strdup(self->chosen);
  if (g_str_equal(action, "files.use"))
    asset_insert_load_line(self->window, path);
  else if (g_str_equal(action, "files.launch"))
    gtk_show_uri(GTK_WINDOW(self->window), uri, GDK_CURRENT_TIME);
  else if (g_str_equal(action, "files.trash"))
    sheen_trash_file(self->window, file);
  else if (sheen_window_check_can_add_files(self->window))
    ask_to_rename(self, file);
}

/* The type */

GtkWidget *
sheen_file_tree_new(SheenWindow *window)
{
  SheenFileTree *self = g_object_new(SHEEN_TYPE_FILE_TREE, NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  sheen_follow(self->session, G_CALLBACK(queue_update), self, "files-changed", NULL);
  sheen_follow(self->session, G_CALLBACK(on_document_chosen), self, "notify::document", NULL);
  sheen_follow(self->session, G_CALLBACK(on_document_added), self, "document-added", NULL);
  sheen_follow(self->session, G_CALLBACK(queue_marks), self, "document-added", "document-removed",
               NULL);
  sheen_follow(self->session, G_CALLBACK(on_renamed), self, "renamed", NULL);
  g_signal_connect(self, "map", G_CALLBACK(queue_update), NULL);
  g_signal_connect(self, "unmap", G_CALLBACK(stop_reading), NULL);
  return GTK_WIDGET(self);
}

static void
sheen_file_tree_finalize(GObject *object)
{
  SheenFileTree *self = SHEEN_FILE_TREE(object);

  g_hash_table_unref(self->opened);
  g_strfreev(self->paths);
  g_free(self->chosen);
  G_OBJECT_CLASS(sheen_file_tree_parent_class)->finalize(object);
}

static void
sheen_file_tree_class_init(SheenFileTreeClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_file_tree_finalize;
  gtk_widget_class_install_action(widget_class, "files.new-file", NULL, on_new);
  gtk_widget_class_install_action(widget_class, "files.new-folder", NULL, on_new);
  gtk_widget_class_install_action(widget_class, "files.use", NULL, on_action);
  gtk_widget_class_install_action(widget_class, "files.launch", NULL, on_action);
  gtk_widget_class_install_action(widget_class, "files.rename", NULL, on_action);
  gtk_widget_class_install_action(widget_class, "files.trash", NULL, on_action);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_F2, 0, "files.rename", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Delete, 0, "files.trash", NULL);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/sidebar/file-tree.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenFileTree, list);
  gtk_widget_class_bind_template_child(widget_class, SheenFileTree, items);
  gtk_widget_class_bind_template_child(widget_class, SheenFileTree, menu);
  gtk_widget_class_bind_template_callback(widget_class, on_activate);
  gtk_widget_class_bind_template_callback(widget_class, on_selected);
  gtk_widget_class_bind_template_callback(widget_class, on_right_click);
}

static void
sheen_file_tree_init(SheenFileTree *self)
{
  self->opened = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->paths = g_new0(char *, 1);
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_list_set_rows(self->list, SHEEN_TYPE_SIDEBAR_ROW, G_CALLBACK(show_row));
}
