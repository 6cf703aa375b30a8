#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "host/disk-saves.h"

enum { LABEL_BYTES = 40 };

typedef struct {
  SaveStore store;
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
  FILE *file = fopen(store->place, "rb");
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

/* A failure here shows when the file is made. */
static void
make_parents(char *path)
{
  for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    mkdir(path, 0700);
    *slash = '/';
  }
}

static bool
write_durably(int descriptor, const Buffer *contents)
{
  for (size_t done = 0; done < contents->size;) {
    ssize_t count = write(descriptor, contents->data + done, contents->size - done);
    if (count < 0)
      return false;
    done += count;
  }
  return fsync(descriptor) == 0;
}

static bool
disk_write(SaveStore *store, const Buffer *contents, Problem *problem)
{
  Buffer draft = {0};
  buffer_format(&draft, "%s.XXXXXX", store->place);
  make_parents(draft.data);
  int descriptor = mkstemp(draft.data);
  bool ok = (descriptor >= 0 && write_durably(descriptor, contents) &&
             rename(draft.data, store->place) == 0) ||
            refuse(problem);
  if (descriptor >= 0) {
    close(descriptor);
    if (!ok)
      unlink(draft.data);
  }
  buffer_free(&draft);
  return ok;
}

static bool
disk_set_aside(SaveStore *store, Problem *problem)
{
  Buffer aside = {0};
  buffer_format(&aside, "%s.damaged", store->place);
  bool ok = rename(store->place, aside.data) == 0 || refuse(problem);
  buffer_free(&aside);
  return ok;
}

/* The label lets a person find the file, and the hash of `identity` keeps games apart. */
static SaveStore *
store_new(const char *label, const char *identity, SaveAccess access)
{
  const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
  Buffer path = {0};
  if (data && data[0] == '/')
    buffer_format(&path, "%s/sheen/saves/", data);
  else
    buffer_format(&path, "%s/.local/share/sheen/saves/", home ? home : "");
  for (size_t i = 0; label[i] && i < LABEL_BYTES; i++) {
    char letter = ascii_lower(label[i]);
    buffer_add_char(&path,
                    (letter >= 'a' && letter <= 'z') || ascii_is_digit(letter) ? letter : '_');
  }
  buffer_format(&path, "-%016" PRIx64 ".save", hash_bytes(HASH_START, identity, strlen(identity)));

  DiskStore *disk = memory_zeroed(1, sizeof *disk + path.size + 1);
  disk->store = (SaveStore){.place = memcpy(disk->path, path.data, path.size), .read = disk_read};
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
  char *real = realpath(main_file, NULL);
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
