/* An Ogg file may weave other streams, such as a cover picture, into its sound, and may
 * chain several sounds. */
#include <ogg/ogg.h>

#include "import/sounds/formats.h"

static bool
starts_sound(const ogg_page *page)
{
  static const char *const marks[] = {"\1vorb", "OpusH"};
  for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
    if (page->body_len >= 5 && memcmp(page->body, marks[i], 5) == 0)
      return true;
  return false;
}

void
ogg_keep_only_sound(Buffer *file)
{
  if (!g_str_has_prefix(buffer_text(file), "OggS"))
    return;
  g_autoptr(GHashTable) others = g_hash_table_new(NULL, NULL);
  Buffer kept = {0};
  ogg_sync_state sync;
  ogg_page page;

  ogg_sync_init(&sync);
  memcpy(ogg_sync_buffer(&sync, (long)file->size), file->data, file->size);
  ogg_sync_wrote(&sync, (long)file->size);
  while (ogg_sync_pageout(&sync, &page) == 1) {
    gpointer serial = GINT_TO_POINTER(ogg_page_serialno(&page));
    if (ogg_page_bos(&page) && !starts_sound(&page))
      g_hash_table_add(others, serial);
    if (g_hash_table_contains(others, serial))
      continue;
    buffer_add(&kept, page.header, (size_t)page.header_len);
    buffer_add(&kept, page.body, (size_t)page.body_len);
  }
  ogg_sync_clear(&sync);
  bool replaces = g_hash_table_size(others) > 0 && kept.size > 0;
  buffer_free(replaces ? file : &kept);
  if (replaces)
    *file = kept;
}

size_t
ogg_first_link_size(Reader file)
{
  enum { FLAGS = 5, IS_FIRST_PAGE = 2, SEGMENT_COUNT = 26 };
  size_t whole = file.left;

  for (const uint8_t *page; (page = reader_bytes(&file, SEGMENT_COUNT + 1));) {
    size_t start = whole - file.left - (SEGMENT_COUNT + 1), size = 0;
    if (memcmp(page, "OggS", 4) != 0)
      break;
    if (start > 0 && page[FLAGS] & IS_FIRST_PAGE)
      return start;
    for (int i = 0; i < page[SEGMENT_COUNT]; i++)
      size += reader_u8(&file);
    reader_bytes(&file, size);
  }
  return whole;
}
