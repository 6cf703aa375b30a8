#include "project/drafts/drafts.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/i18n.h"
#include "project/identity.h"
#include "project/keys.h"
#include "project/places.h"

#define GROUP "Draft"
#define SUFFIX ".draft"

struct DraftClaim {
  char *path, *lock_path;
  int lock;
};

static void
clear_tab(gpointer data)
{
  DraftTab *tab = data;
  g_free(tab->path);
  g_free(tab->text);
  g_free(tab->base);
}

Draft *
draft_new(const char *folder, const char *title)
{
  Draft *draft = g_new0(Draft, 1);
  draft->folder = g_strdup(folder);
  draft->title = g_strdup(title);
  draft->time = g_get_real_time();
  draft->tabs = g_array_new(FALSE, FALSE, sizeof(DraftTab));
  g_array_set_clear_func(draft->tabs, clear_tab);
  return draft;
}

void
draft_free(Draft *draft)
{
  g_array_unref(draft->tabs);
  g_free(draft->name);
  g_free(draft->folder);
  g_free(draft->title);
  g_free(draft->id);
  g_free(draft);
}

DraftTab *
draft_add_tab(Draft *draft, const char *path, Position cursor, const char *text, const char *base)
{
  DraftTab tab = {g_strdup(path), g_strdup(text), g_strdup(base ? base : ""), cursor};
  g_array_append_val(draft->tabs, tab);
  return &g_array_index(draft->tabs, DraftTab, draft->tabs->len - 1);
}

gboolean
draft_has_unsaved_work(const Draft *draft)
{
  for (guint i = 0; i < draft->tabs->len; i++)
    if (g_array_index(draft->tabs, DraftTab, i).text)
      return TRUE;
  return draft->has_added_files;
}

gboolean
draft_belongs_to(const Draft *draft, const char *folder, const char *id)
{
  if (!draft->id || !id)
    return place_is_same(draft->folder, folder);
  if (!g_str_equal(draft->id, id))
    return FALSE;
  g_autofree char *id_there = identity_get(draft->folder);
  return place_is_same(draft->folder, folder) || g_strcmp0(id_there, id) != 0;
}

/* The format: a key file, so that a person can get the text out of it too. Paths are escaped as in
 * a URI, since they need not be UTF-8. */

static void
set_path(GKeyFile *keys, const char *group, const char *key, const char *path)
{
  g_autofree char *escaped = g_uri_escape_string(path, "/", TRUE);
  g_key_file_set_string(keys, group, key, escaped);
}

static char *
get_path(GKeyFile *keys, const char *group, const char *key)
{
  g_autofree char *escaped = keys_get_text(keys, group, key);
  return g_uri_unescape_string(escaped, NULL);
}

static char *
serialize(const Draft *draft, gsize *size)
{
  g_autoptr(GKeyFile) keys = g_key_file_new();

  g_key_file_set_integer(keys, GROUP, "version", DRAFT_VERSION);
  set_path(keys, GROUP, "folder", draft->folder);
  g_key_file_set_string(keys, GROUP, "title", draft->title);
  if (draft->id)
    g_key_file_set_string(keys, GROUP, "id", draft->id);
  g_key_file_set_boolean(keys, GROUP, "untitled", draft->is_untitled);
  g_key_file_set_boolean(keys, GROUP, "added-files", draft->has_added_files);
  g_key_file_set_boolean(keys, GROUP, "open", draft->is_open);
  g_key_file_set_int64(keys, GROUP, "time", draft->time);
  g_key_file_set_uint64(keys, GROUP, "current-tab", draft->current_tab);
  for (guint i = 0; i < draft->tabs->len; i++) {
    const DraftTab *tab = &g_array_index(draft->tabs, DraftTab, i);
    g_autofree char *group = g_strdup_printf("Tab %u", i);
    set_path(keys, group, "path", tab->path);
    g_key_file_set_uint64(keys, group, "line", tab->cursor.line);
    g_key_file_set_uint64(keys, group, "column", tab->cursor.column);
    if (tab->text) {
      g_key_file_set_uint64(keys, group, "save-group", tab->save_group);
      g_key_file_set_string(keys, group, "base", tab->base);
      g_key_file_set_string(keys, group, "text", tab->text);
    }
  }
  return g_key_file_to_data(keys, size, NULL);
}

static void
read_tabs(GKeyFile *keys, Draft *draft)
{
  for (;;) {
    g_autofree char *group = g_strdup_printf("Tab %u", draft->tabs->len);
    g_autofree char *path = get_path(keys, group, "path");
    g_autofree char *text = keys_get_text(keys, group, "text");
    g_autofree char *base = keys_get_text(keys, group, "base");
    Position cursor = {(uint32_t)g_key_file_get_uint64(keys, group, "line", NULL),
                       (uint32_t)g_key_file_get_uint64(keys, group, "column", NULL)};
    if (!path)
      return;
    DraftTab *tab = draft_add_tab(draft, path, cursor, text, base);
    tab->save_group = (guint)g_key_file_get_uint64(keys, group, "save-group", NULL);
  }
}

static Draft *
read_draft(const char *path, GError **error)
{
  g_autoptr(GKeyFile) keys = g_key_file_new();
  g_autoptr(GError) failure = NULL;

  if (!g_key_file_load_from_file(keys, path, G_KEY_FILE_NONE, &failure) &&
      failure->domain == G_FILE_ERROR) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
  }
  int version = g_key_file_get_integer(keys, GROUP, "version", NULL);
  g_autofree char *folder = get_path(keys, GROUP, "folder");
  g_autofree char *title = keys_get_text(keys, GROUP, "title");
  if (version > DRAFT_VERSION) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                _("The draft “%s” is from a newer Sheen, and was left for it"), path);
    return NULL;
  }
  if (failure || version < 1 || !folder || !title) {
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("The draft “%s” is damaged, and was left as it is"), path);
    return NULL;
  }

  Draft *draft = draft_new(folder, title);
  draft->name = g_path_get_basename(path);
  draft->id = keys_get_text(keys, GROUP, "id");
  draft->is_untitled = g_key_file_get_boolean(keys, GROUP, "untitled", NULL);
  draft->has_added_files = g_key_file_get_boolean(keys, GROUP, "added-files", NULL);
  draft->is_open = g_key_file_get_boolean(keys, GROUP, "open", NULL);
  draft->time = g_key_file_get_int64(keys, GROUP, "time", NULL);
  draft->current_tab = (guint)g_key_file_get_uint64(keys, GROUP, "current-tab", NULL);
  read_tabs(keys, draft);
  return draft;
}

/* The store */

static gboolean
refuse(const char *path, int reason, GError **error)
{
  g_set_error(error, G_IO_ERROR, g_io_error_from_errno(reason), _("“%s” cannot be written: %s"),
              path, g_strerror(reason));
  return FALSE;
}

static int
newest_first(gconstpointer a, gconstpointer b)
{
  gint64 first = (*(Draft *const *)a)->time, second = (*(Draft *const *)b)->time;
  return (first < second) - (first > second);
}

GPtrArray *
drafts_list(const char *store)
{
  GPtrArray *drafts = g_ptr_array_new_with_free_func((GDestroyNotify)draft_free);
  g_autoptr(GDir) directory = g_dir_open(store, 0, NULL);

  for (const char *name; directory && (name = g_dir_read_name(directory));) {
    g_autofree char *path = g_build_filename(store, name, NULL);
    Draft *draft = g_str_has_suffix(name, SUFFIX) ? read_draft(path, NULL) : NULL;
    if (draft)
      g_ptr_array_add(drafts, draft);
  }
  g_ptr_array_sort(drafts, newest_first);
  return drafts;
}

static int
unsaved_first(gconstpointer a, gconstpointer b)
{
  return draft_has_unsaved_work(*(Draft *const *)b) - draft_has_unsaved_work(*(Draft *const *)a);
}

static void
follow_rename(Draft *draft)
{
  char *folder = draft->id ? identity_find_folder(draft->folder, draft->id) : NULL;

  if (folder && !g_str_equal(folder, draft->folder)) {
    g_free(draft->title);
    draft->title = g_filename_display_basename(folder);
  }
  if (folder) {
    g_free(draft->folder);
    draft->folder = folder;
  }
}

GPtrArray *
drafts_list_unclaimed(const char *store)
{
  GPtrArray *drafts = drafts_list(store);
  g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  g_ptr_array_sort(drafts, unsaved_first);
  for (guint i = 0; i < drafts->len;) {
    Draft *draft = drafts->pdata[i];
    g_autoptr(DraftClaim) claim = draft_claim_name(store, draft->name, NULL);
    follow_rename(draft);
    gboolean is_first = g_hash_table_add(folders, g_strdup(draft->folder));
    if (claim && (draft_has_unsaved_work(draft) ||
                  (is_first && g_file_test(draft->folder, G_FILE_TEST_IS_DIR))))
      i++;
    else
      g_ptr_array_remove_index(drafts, i);
  }
  return drafts;
}

void
drafts_prune(const char *store)
{
  g_autoptr(GPtrArray) drafts = drafts_list(store);
  for (guint i = DRAFTS_KEPT; i < drafts->len; i++) {
    const Draft *draft = drafts->pdata[i];
    g_autoptr(DraftClaim) claim = draft_claim_name(store, draft->name, NULL);
    if (claim && !draft_has_unsaved_work(draft))
      draft_claim_delete(claim);
  }
}

DraftClaim *
draft_claim_name(const char *store, const char *name, GError **error)
{
  DraftClaim *claim = g_new0(DraftClaim, 1);

  claim->path = g_build_filename(store, name, NULL);
  claim->lock_path = g_strconcat(claim->path, ".lock", NULL);
  g_mkdir_with_parents(store, 0700);
  claim->lock = g_open(claim->lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  if (claim->lock < 0 || flock(claim->lock, LOCK_EX | LOCK_NB) != 0) {
    refuse(store, errno, error);
    draft_claim_free(claim);
    return NULL;
  }
  return claim;
}

static DraftClaim *
claim_existing(const char *store, const char *folder)
{
  g_autoptr(GPtrArray) drafts = drafts_list(store);
  g_autofree char *id = identity_get(folder);
  DraftClaim *claim = NULL;

  g_ptr_array_sort(drafts, unsaved_first);
  for (guint i = 0; !claim && i < drafts->len; i++) {
    const Draft *draft = drafts->pdata[i];
    if (draft_belongs_to(draft, folder, id))
      claim = draft_claim_name(store, draft->name, NULL);
  }
  return claim;
}

DraftClaim *
draft_claim_folder(const char *store, const char *folder, char **notice, GError **error)
{
  DraftClaim *existing = claim_existing(store, folder);
  if (existing)
    return existing;

  g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA1, folder, -1);
  for (guint attempt = 1;; attempt++) {
    g_autofree char *name = g_strdup_printf("%.16s-%u" SUFFIX, hash, attempt);
    g_autoptr(GError) failure = NULL;
    g_autoptr(DraftClaim) claim = draft_claim_name(store, name, &failure);
    g_autoptr(Draft) draft = claim ? draft_claim_read(claim, &failure) : NULL;

    if (g_error_matches(failure, G_FILE_ERROR, G_FILE_ERROR_NOENT))
      return g_steal_pointer(&claim);
    if (!claim && !g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
      g_propagate_error(error, g_steal_pointer(&failure));
      return NULL;
    }
    if (claim && !draft && notice && !*notice)
      *notice = g_strdup(failure->message);
  }
}

void
draft_claim_free(DraftClaim *claim)
{
  if (claim->lock >= 0)
    close(claim->lock);
  g_free(claim->path);
  g_free(claim->lock_path);
  g_free(claim);
}

Draft *
draft_claim_read(const DraftClaim *claim, GError **error)
{
  return read_draft(claim->path, error);
}

gboolean
draft_claim_write(const DraftClaim *claim, const Draft *draft, GError **error)
{
  gsize size = 0;
  g_autofree char *contents = serialize(draft, &size);
  g_autofree char *store = g_path_get_dirname(claim->path);
  g_autofree char *temporary = g_strconcat(claim->path, ".new", NULL);

  g_mkdir_with_parents(store, 0700);
  if (!g_file_set_contents_full(temporary, contents, (gssize)size, G_FILE_SET_CONTENTS_DURABLE,
                                0600, error))
    return FALSE;
  return g_rename(temporary, claim->path) == 0 || refuse(claim->path, errno, error);
}

void
draft_claim_delete(const DraftClaim *claim)
{
  g_unlink(claim->path);
  g_unlink(claim->lock_path);
}
