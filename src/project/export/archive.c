#include "project/export/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#include "base/i18n.h"

/* tar complains of a file from 1970. A zip's times are local, so it gets none. */
enum { FIRST_OF_JANUARY_2020 = 1577836800 };

typedef struct archive Archive;
typedef struct archive_entry Entry;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Entry, archive_entry_free)

Packing
packing_of(const char *path)
{
  g_autofree char *name = g_ascii_strdown(path, -1);
  if (g_str_has_suffix(name, ".zip"))
    return PACKING_ZIP;
  if (g_str_has_suffix(name, ".tar.gz") || g_str_has_suffix(name, ".tgz"))
    return PACKING_TAR_GZ;
  return g_regex_match_simple("\\.(tar|gz|xz|bz2|zst|7z|rar)$", name, G_REGEX_RAW, 0)
             ? PACKING_UNKNOWN
             : PACKING_NONE;
}

static la_ssize_t
add_to_buffer(Archive *archive, void *out, const void *bytes, size_t size)
{
  buffer_add(out, bytes, size);
  return (la_ssize_t)size;
}

static gboolean
refuse(Archive *archive, GError **error)
{
  g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, _("the game cannot be packed: %s"),
              archive_error_string(archive));
  return FALSE;
}

static void
add_gzip(Archive *archive)
{
  archive_write_add_filter_gzip(archive);
  archive_write_set_filter_option(archive, "gzip", "timestamp", NULL);
}

static gboolean
write_entry(Archive *archive, Entry *entry, const Buffer *file, const ExportProgress *progress,
            Buffer *out, GError **error)
{
  archive_entry_set_filetype(entry, AE_IFREG);
  archive_entry_set_size(entry, (la_int64_t)file->size);
  archive_write_set_bytes_in_last_block(archive, 1);
  if (archive_write_open(archive, out, NULL, add_to_buffer, NULL) != ARCHIVE_OK ||
      archive_write_header(archive, entry) != ARCHIVE_OK)
    return refuse(archive, error);
  for (size_t done = 0; done < file->size; done += EXPORT_CHUNK_BYTES) {
    if (!export_progress_report(progress, _("Packing"), (double)done / (double)file->size, error))
      return FALSE;
    if (archive_write_data(archive, file->data + done, MIN(file->size - done, EXPORT_CHUNK_BYTES)) <
        0)
      return refuse(archive, error);
  }
  return archive_write_close(archive) == ARCHIVE_OK || refuse(archive, error);
}

gboolean
packing_write(Packing packing, const char *name, gboolean is_program, const Buffer *file,
              const ExportProgress *progress, Buffer *out, GError **error)
{
  /* libarchive takes names in the thread's own encoding. */
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(utf8);
  g_autoptr(Archive) archive = archive_write_new();
  g_autoptr(Entry) entry = archive_entry_new();
  if (packing == PACKING_ZIP) {
    archive_write_set_format_zip(archive);
  } else {
    archive_write_set_format_pax_restricted(archive);
    add_gzip(archive);
    archive_entry_set_mtime(entry, FIRST_OF_JANUARY_2020, 0);
  }
  archive_entry_set_pathname(entry, name);
  archive_entry_set_perm(entry, is_program ? 0755 : 0644);
  gboolean is_written = write_entry(archive, entry, file, progress, out, error);
  uselocale(before);
  if (utf8)
    freelocale(utf8);
  return is_written;
}

gboolean
packing_compress(const Buffer *bytes, const ExportProgress *progress, Buffer *out, GError **error)
{
  g_autoptr(Archive) archive = archive_write_new();
  g_autoptr(Entry) entry = archive_entry_new();
  archive_write_set_format_raw(archive);
  add_gzip(archive);
  return write_entry(archive, entry, bytes, progress, out, error);
}

GBytes *
packing_read_only_file(GBytes *bytes, size_t most)
{
  g_autoptr(Archive) archive = archive_read_new();
  Entry *entry;
  archive_read_support_format_zip(archive);
  archive_read_support_format_tar(archive);
  archive_read_support_filter_gzip(archive);
  if (archive_read_open_memory(archive, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)) !=
          ARCHIVE_OK ||
      archive_read_next_header(archive, &entry) < ARCHIVE_WARN ||
      (uint64_t)archive_entry_size(entry) > most)
    return NULL;

  size_t size = (size_t)archive_entry_size(entry);
  g_autofree char *file = g_malloc(size);
  if (archive_read_data(archive, file, size) != (la_ssize_t)size ||
      archive_read_next_header(archive, &entry) != ARCHIVE_EOF)
    return NULL;
  return g_bytes_new_take(g_steal_pointer(&file), size);
}
