#include "project/export/bundle.h"

#include <string.h>

#include "base/hash.h"
#include "base/i18n.h"
#include "base/reader.h"

enum { BUNDLE_VERSION = 2, MARK_BYTES = 8, TRAILER_BYTES = 8 };

static const char mark[MARK_BYTES + 1] = "SHEENPAK";

static void
write_bytes(Bytes bytes, Buffer *out)
{
  buffer_add_u32(out, (uint32_t)bytes.size);
  buffer_add(out, bytes.size > 0 ? bytes.data : "", bytes.size);
  buffer_add_char(out, '\0');
}

static void
write_text(const char *text, Buffer *out)
{
  write_bytes((Bytes){text, strlen(text)}, out);
}

void
bundle_write(const Bundle *bundle, Buffer *out)
{
  size_t start = out->size;
  buffer_add(out, mark, MARK_BYTES);
  buffer_add_u32(out, BUNDLE_VERSION);
  write_text(bundle->id ? bundle->id : "", out);
  write_text(bundle->title, out);
  write_text(bundle->main_path, out);
  write_bytes(bundle->icon, out);
  buffer_add_u32(out, (uint32_t)bundle->entries.count);
  EACH_ITEM (BundleFile, file, &bundle->entries) {
    write_text(file->path, out);
    write_bytes(file->contents, out);
  }
  size_t size = out->size - start;
  buffer_add_u32(out, (uint32_t)hash_bytes(HASH_START, out->data + start, size));
  buffer_add_u32(out, (uint32_t)size);
}

/* What follows `folder` and its slash in `path`, or NULL if the path is elsewhere. */
static const char *
inside(const char *path, const char *folder)
{
  size_t size = strlen(folder);
  if (size == 0)
    return path;
  return strncmp(path, folder, size) == 0 && path[size] == '/' ? path + size + 1 : NULL;
}

static bool
exists(Files *files, const char *path)
{
  EACH_ITEM (BundleFile, file, &((Bundle *)files)->entries)
    if (strcmp(file->path, path) == 0 || inside(file->path, path))
      return true;
  return false;
}

/* The entries are in the order of their paths, so those of one folder stand together. */
static void
list(Files *files, const char *folder, FileVisitor *visit, void *context)
{
  Path last = {""};
  EACH_ITEM (BundleFile, file, &((Bundle *)files)->entries) {
    const char *rest = inside(file->path, folder);
    size_t size = rest ? strcspn(rest, "/") : 0;
    if (size == 0 || (strlen(last.text) == size && memcmp(last.text, rest, size) == 0))
      continue;
    memcpy(last.text, rest, size);
    last.text[size] = '\0';
    visit(context, last.text);
  }
}

static bool
read_file(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  EACH_ITEM (BundleFile, file, &((Bundle *)files)->entries) {
    if (strcmp(file->path, path) != 0)
      continue;
    if (file->contents.size > most)
      return files_refuse_size(path, most, problem);
    buffer_add(contents, file->contents.data, file->contents.size);
    return true;
  }
  return problem_set(problem,
                     _("“%s” is not a file. Write the name of a file in the game’s folder"), path);
}

static Bytes
read_bytes(Reader *in)
{
  size_t size = reader_u32(in);
  const void *data = reader_bytes(in, size);
  in->failed |= reader_u8(in) != 0;
  return in->failed ? (Bytes){"", 0} : (Bytes){data, size};
}

static const char *
read_path(Reader *in)
{
  Bytes path = read_bytes(in);
  in->failed |= path.size > LIMIT_PATH_BYTES;
  return path.data;
}

static bool
refuse_damaged(Problem *problem)
{
  return problem_set(problem,
                     _("this game is damaged or was cut off. Download or export it again"));
}

/* The bundle without its mark and its trailer, or a reader that has failed. */
static Reader
find(Bytes bytes)
{
  if (bytes.size < TRAILER_BYTES)
    return (Reader){.failed = true};
  const uint8_t *end = (const uint8_t *)bytes.data + bytes.size - TRAILER_BYTES;
  Reader trailer = reader_of(end, TRAILER_BYTES);
  uint32_t checksum = reader_u32(&trailer), size = reader_u32(&trailer);
  if (size > bytes.size - TRAILER_BYTES ||
      checksum != (uint32_t)hash_bytes(HASH_START, end - size, size))
    return (Reader){.failed = true};
  Reader in = reader_of(end - size, size);
  const char *start = reader_bytes(&in, MARK_BYTES);
  in.failed = !start || memcmp(start, mark, MARK_BYTES) != 0;
  return in;
}

bool
bundle_is_at_end(Bytes bytes)
{
  return !find(bytes).failed;
}

bool
bundle_read(Bundle *bundle, Bytes bytes, Problem *problem)
{
  *bundle = (Bundle){.files = {.exists = exists, .list = list, .read = read_file}};
  Reader in = find(bytes);
  if (in.failed)
    return refuse_damaged(problem);
  uint32_t version = reader_u32(&in);
  if (version > BUNDLE_VERSION)
    return problem_set(
        problem,
        _("this game was exported by a newer Sheen than its player. Build the players again, and export it again"));

  bundle->id = version >= 2 ? read_bytes(&in).data : "";
  bundle->title = read_bytes(&in).data;
  bundle->main_path = read_path(&in);
  bundle->icon = read_bytes(&in);
  for (uint32_t count = reader_u32(&in); count > 0 && !in.failed; count--) {
    const char *path = read_path(&in);
    ARRAY_PUSH(&bundle->entries, (BundleFile){path, read_bytes(&in)});
  }
  return (!in.failed && in.left == 0) || refuse_damaged(problem);
}

void
bundle_free(Bundle *bundle)
{
  ARRAY_FREE(&bundle->entries);
}
