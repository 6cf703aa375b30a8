#include "runner/remote-files.h"

#include "base/hash.h"
#include "engine/library.h"
#include "import/import.h"
#include "protocol/values.h"

enum { KEPT_BYTES = 256 << 20 };

/* What is known of one path. Each reply is NULL until it has been asked for. */
typedef struct {
  GVariant *exists, *names, *bytes;
  uint64_t fingerprint;
  ImportKind imported_as;
  Imported imported; /* empty until it has been */
} Entry;

struct RemoteFiles {
  Files files;
  Link *link;
  GHashTable *entries; /* path → Entry */
  size_t kept_bytes;
  GHashTable *sources; /* path → GVariant, of a program while it is being loaded */
};

static void
entry_free(gpointer data)
{
  Entry *entry = data;

  g_clear_pointer(&entry->exists, g_variant_unref);
  g_clear_pointer(&entry->names, g_variant_unref);
  g_clear_pointer(&entry->bytes, g_variant_unref);
  imported_free(&entry->imported);
  g_free(entry);
}

static Entry *
entry_for(RemoteFiles *remote, const char *path)
{
  Entry *entry = g_hash_table_lookup(remote->entries, path);

  if (!entry)
    g_hash_table_insert(remote->entries, g_strdup(path), entry = g_new0(Entry, 1));
  return entry;
}

static bool
exists(Files *files, const char *path)
{
  RemoteFiles *remote = (RemoteFiles *)files;
  if (g_hash_table_contains(remote->sources, path))
    return true;

  Entry *entry = entry_for(remote, path);
  if (!entry->exists)
    entry->exists = link_request(remote->link, REQUEST_EXISTS, g_variant_new_bytestring(path));
  return g_variant_get_boolean(entry->exists);
}

static void
list(Files *files, const char *folder, FileVisitor *visit, void *context)
{
  RemoteFiles *remote = (RemoteFiles *)files;
  Entry *entry = entry_for(remote, folder);

  if (!entry->names)
    entry->names = link_request(remote->link, REQUEST_LIST, g_variant_new_bytestring(folder));
  g_autofree const char **names = g_variant_get_bytestring_array(entry->names, NULL);
  for (const char **name = names; *name; name++)
    visit(context, *name);
}

static void
drop_bytes(gpointer path, gpointer entry, gpointer unused)
{
  g_clear_pointer(&((Entry *)entry)->bytes, g_variant_unref);
}

/* The entry keeps them. NULL if the file cannot be read. */
static GVariant *
fetch(RemoteFiles *remote, const char *path, size_t most, Problem *problem)
{
  Entry *entry = entry_for(remote, path);
  if (entry->bytes)
    return entry->bytes;

  g_autoptr(GVariant) reply =
      link_request(remote->link, REQUEST_READ, g_variant_new("(^ayt)", path, (guint64)most));
  if (!variant_is_fine(reply, problem))
    return NULL;
  if (remote->kept_bytes + g_variant_get_size(reply) > KEPT_BYTES) {
    g_hash_table_foreach(remote->entries, drop_bytes, NULL);
    remote->kept_bytes = 0;
  }
  remote->kept_bytes += g_variant_get_size(reply);
  return entry->bytes = g_variant_get_child_value(reply, 1);
}

static bool
read_file(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  RemoteFiles *remote = (RemoteFiles *)files;
  GVariant *bytes = g_hash_table_lookup(remote->sources, path);

  if (!bytes && !(bytes = fetch(remote, path, most, problem)))
    return false;
  gsize size = g_variant_get_size(bytes);
  if (size > most)
    return files_refuse_size(path, most, problem);
  buffer_add(contents, size ? g_variant_get_data(bytes) : "", size);
  return true;
}

static uint64_t
fingerprint(Files *files, const char *path)
{
  RemoteFiles *remote = (RemoteFiles *)files;
  Entry *entry = entry_for(remote, path);
  GVariant *bytes = entry->fingerprint ? NULL : fetch(remote, path, LIMIT_PICTURE_FILE_BYTES, NULL);

  if (bytes)
    entry->fingerprint =
        hash_bytes(HASH_START, g_variant_get_data(bytes), g_variant_get_size(bytes));
  return entry->fingerprint;
}

static void
copy_imported(const Imported *from, Imported *to)
{
  buffer_add(&to->stored, buffer_text(&from->stored), from->stored.size);
  buffer_add(&to->sources, buffer_text(&from->sources), from->sources.size);
}

static bool
import(Files *files, ImportKind kind, const char *path, Imported *imported, Problem *problem)
{
  RemoteFiles *remote = (RemoteFiles *)files;

  /* The window needed it to check the program, and must see the same shader as this does. */
  if (kind == IMPORT_GLSL) {
    g_autoptr(GVariant) reply =
        link_request(remote->link, REQUEST_IMPORTED, g_variant_new_bytestring(path));
    g_autoptr(GVariant) known = g_variant_get_maybe(reply);
    if (known)
      return variant_to_imported(known, imported, problem);
  }

  /* The engine keeps what it decodes from these. */
  if (kind >= IMPORT_IMAGE)
    return import_file(files, kind, path, imported, problem);

  Entry *entry = entry_for(remote, path);
  if (entry->imported.stored.size > 0 && entry->imported_as == kind) {
    copy_imported(&entry->imported, imported);
    return true;
  }
  if (!import_file(files, kind, path, imported, problem))
    return false;
  imported_free(&entry->imported);
  copy_imported(imported, &entry->imported);
  entry->imported_as = kind;
  return true;
}

RemoteFiles *
remote_files_new(Link *link)
{
  RemoteFiles *remote = g_new(RemoteFiles, 1);

  *remote =
      (RemoteFiles){.files = {exists, list, read_file, import, fingerprint},
                    .link = link,
                    .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free),
                    .sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                     (GDestroyNotify)g_variant_unref)};
  return remote;
}

void
remote_files_free(RemoteFiles *remote)
{
  g_hash_table_unref(remote->entries);
  g_hash_table_unref(remote->sources);
  g_free(remote);
}

Files *
remote_files(RemoteFiles *remote)
{
  return &remote->files;
}

static bool
is_within(const char *path, const char *folder)
{
  size_t length = strlen(folder);
  return length == 0 || (strncmp(path, folder, length) == 0 && strchr("/", path[length]));
}

static gboolean
is_outdated(gpointer path, gpointer entry, gpointer changed)
{
  EACH_SOURCE (source, &((Entry *)entry)->imported)
    if (is_within(source, changed))
      return TRUE;
  return is_within(path, changed) || is_within(changed, path);
}

void
remote_files_forget(RemoteFiles *remote, const char *path)
{
  g_hash_table_foreach_remove(remote->entries, is_outdated, (gpointer)(path ? path : ""));
  if (!path)
    remote->kept_bytes = 0;
}

Program *
remote_files_load_program(RemoteFiles *remote, GVariant *program)
{
  g_autoptr(GVariant) sources = g_variant_get_child_value(program, 1);
  const char *main_path = "";

  for (gsize i = 0; i < g_variant_n_children(sources); i++) {
    char *path = NULL;
    GVariant *text = NULL;
    g_variant_get_child(sources, i, "(^ay@ay)", &path, &text);
    g_hash_table_insert(remote->sources, path, text);
    main_path = i == 0 ? path : main_path;
  }
  Program *loaded = program_load(&remote->files, main_path, &engine_library);
  g_hash_table_remove_all(remote->sources);
  return loaded;
}
