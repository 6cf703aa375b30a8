#include "render/media.h"

#include <string.h>

#include "base/array.h"

enum { CACHE_BYTES = 256 << 20, CACHE_ENTRIES = 1024 };

/* Holds either a picture or a font. Comparing files outright is quicker than hashing them. */
typedef struct {
  void *file;
  size_t file_size, cost;
  Picture *picture;
  Font *font;
  uint64_t fingerprint; /* of its file, or 0 */
} Entry;

struct MediaCache {
  ARRAY(Entry) entries; /* the one used last comes last */
  size_t cost;
};

MediaCache *
media_cache_new(void)
{
  return NEW(MediaCache);
}

static Entry
take_entry(MediaCache *cache, size_t index)
{
  Entry *place = &cache->entries.items[index], entry = *place;
  memmove(place, place + 1, (--cache->entries.count - index) * sizeof entry);
  return entry;
}

static void
drop_oldest(MediaCache *cache)
{
  Entry entry = take_entry(cache, 0);
  cache->cost -= entry.cost;
  free(entry.file);
  picture_unref(entry.picture);
  font_unref(entry.font);
}

void
media_cache_free(MediaCache *cache)
{
  if (!cache)
    return;
  while (cache->entries.count > 0)
    drop_oldest(cache);
  ARRAY_FREE(&cache->entries);
  free(cache);
}

static Entry
use(MediaCache *cache, size_t index)
{
  Entry entry = take_entry(cache, index);
  ARRAY_PUSH(&cache->entries, entry);
  return entry;
}

static Entry
find(MediaCache *cache, const void *bytes, size_t size)
{
  for (size_t i = 0; cache && i < cache->entries.count; i++)
    if (cache->entries.items[i].file_size == size &&
        memcmp(cache->entries.items[i].file, bytes, size) == 0)
      return use(cache, i);
  return (Entry){0};
}

static void
keep(MediaCache *cache, const void *bytes, size_t size, Picture *picture, Font *font)
{
  size_t decoded = picture ? picture_bytes(picture) : size;
  Entry entry = {memory_copy(bytes, size), size, size + decoded, picture_ref(picture),
                 font_ref(font)};
  ARRAY_PUSH(&cache->entries, entry);
  cache->cost += entry.cost;
  while (cache->cost > CACHE_BYTES || cache->entries.count > CACHE_ENTRIES)
    drop_oldest(cache);
}

Picture *
media_cache_picture(MediaCache *cache, const void *bytes, size_t size, const char *name,
                    Problem *problem)
{
  Picture *picture = picture_ref(find(cache, bytes, size).picture);
  if (!picture && (picture = picture_decode(bytes, size, name, problem)) && cache)
    keep(cache, bytes, size, picture, NULL);
  return picture;
}

Font *
media_cache_font(MediaCache *cache, const void *bytes, size_t size, const char *name,
                 Problem *problem)
{
  Font *font = font_ref(find(cache, bytes, size).font);
  if (!font && (font = font_decode(bytes, size, name, problem)) && cache)
    keep(cache, bytes, size, NULL, font);
  return font;
}

static Entry
find_by_fingerprint(MediaCache *cache, uint64_t fingerprint)
{
  for (size_t i = 0; fingerprint && cache && i < cache->entries.count; i++)
    if (cache->entries.items[i].fingerprint == fingerprint)
      return use(cache, i);
  return (Entry){0};
}

/* Gives an entry with a reference to its picture or to its font, or else with neither. */
static Entry
load(MediaCache *cache, Files *files, const char *path, bool is_font, Problem *problem)
{
  uint64_t fingerprint = files->fingerprint ? files->fingerprint(files, path) : 0;
  Entry known = find_by_fingerprint(cache, fingerprint), loaded = {0};
  Buffer bytes = {0};

  if (is_font ? known.font != NULL : known.picture != NULL)
    return (Entry){.picture = picture_ref(known.picture), .font = font_ref(known.font)};
  if (files_read(files, path, is_font ? LIMIT_FONT_FILE_BYTES : LIMIT_PICTURE_FILE_BYTES, &bytes,
                 problem)) {
    if (is_font)
      loaded.font = media_cache_font(cache, buffer_text(&bytes), bytes.size, path, problem);
    else
      loaded.picture = media_cache_picture(cache, buffer_text(&bytes), bytes.size, path, problem);
  }
  buffer_free(&bytes);
  if ((loaded.picture || loaded.font) && cache && cache->entries.count > 0)
    ARRAY_LAST(&cache->entries).fingerprint = fingerprint;
  return loaded;
}

Picture *
media_cache_load_picture(MediaCache *cache, Files *files, const char *path, Problem *problem)
{
  return load(cache, files, path, false, problem).picture;
}

Font *
media_cache_load_font(MediaCache *cache, Files *files, const char *path, Problem *problem)
{
  return load(cache, files, path, true, problem).font;
}
