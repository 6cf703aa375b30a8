#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "host/disk-saves.h"

enum { LABEL_BYTES = 40 };

typedef struct {
  SaveStore store;
  FileFacts last_seen;
  char path[];
} DiskStore;

static bool
refuse(Problem *problem)
{
  return problem_set(problem, "%s", strerror(errno));
}

static bool
disk_read(SaveStore *store, Buffer *contents, Problem *problem)
{
  FILE *file = system_open(store->place, "rb");
  if (!file)
    return errno == ENOENT || errno == ENOTDIR || refuse(problem);
  char block[4096];
  /* What is longer than the limit is damaged, and its start shows that well enough. */
  while (!feof(file) && !ferror(file) && contents->size <= LIMIT_SAVE_BYTES * 2)
    buffer_add(contents, block, fread(block, 1, sizeof block, file));
  bool ok = !ferror(file) || refuse(problem);
  fclose(file);
  return ok;
}

static bool
disk_write(SaveStore *store, const Buffer *contents, Problem *problem)
{
  return system_replace_file(store->place, contents, problem);
}

/* Each write makes a new file, so its number changes even where the clock is too coarse to. */
bool
save_file_has_changed(const char *path, FileFacts *last)
{
  FileFacts now = {0};
  system_look_at(path, &now);
  bool has_changed =
      now.number != last->number || now.changed != last->changed || now.size != last->size;
  *last = now;
  return has_changed;
}

static bool
disk_has_changed(SaveStore *store)
{
  return save_file_has_changed(store->place, &((DiskStore *)store)->last_seen);
}

static bool
disk_set_aside(SaveStore *store, Problem *problem)
{
  Buffer aside = {0};
  buffer_format(&aside, "%s.damaged", store->place);
  bool ok = system_rename(store->place, aside.data, problem);
  buffer_free(&aside);
  return ok;
}

/* The label lets a person find the file, and the hash of `identity` keeps games apart. */
static SaveStore *
store_new(const char *label, const char *identity, SaveAccess access)
{
  Buffer path = {0};
  system_add_data_folder(&path);
  buffer_add_text(&path, "/sheen/saves/");
  for (size_t i = 0; label[i] && i < LABEL_BYTES; i++) {
    char letter = ascii_lower(label[i]);
    buffer_add_char(&path,
                    (letter >= 'a' && letter <= 'z') || ascii_is_digit(letter) ? letter : '_');
  }
  buffer_format(&path, "-%016" PRIx64 ".save", hash_bytes(HASH_START, identity, strlen(identity)));

  DiskStore *disk = memory_zeroed(1, sizeof *disk + path.size + 1);
  disk->store = (SaveStore){.place = memcpy(disk->path, path.data, path.size),
                            .read = disk_read,
                            .has_changed = disk_has_changed};
  if (access == SAVES_WRITABLE) {
    disk->store.write = disk_write;
    disk->store.set_aside = disk_set_aside;
  }
  buffer_free(&path);
  return &disk->store;
}

SaveStore *
save_store_for_program(const char *main_file, SaveAccess access)
{
  char *real = system_real_path(main_file);
  const char *path = real ? real : main_file;
  const char *label = path + strlen(path); /* the file's folder and name */
  for (int slashes = 0; label > path && (label[-1] != '/' || ++slashes < 2);)
    label--;
  SaveStore *store = store_new(label, path, access);
  free(real);
  return store;
}

static SaveStore *
store_by_id(const char *use, const char *id, const char *main_path, SaveAccess access)
{
  Buffer identity = {0};
  buffer_format(&identity, "%s\n%s\n%s", use, id, main_path);
  SaveStore *store = store_new(id, identity.data, access);
  buffer_free(&identity);
  return store;
}

SaveStore *
save_store_for_id(const char *id, const char *main_path, SaveAccess access)
{
  return store_by_id("source", id, main_path, access);
}

SaveStore *
save_store_for_export(const char *id, const char *main_path, const char *title)
{
  SaveStore *by_title = store_new(title, title, SAVES_WRITABLE);
  if (!*id)
    return by_title;
  SaveStore *store = store_by_id("export", id, main_path, SAVES_WRITABLE);
  save_store_inherit(store, by_title);
  free(by_title);
  return store;
}
