#include "render/media.h"

#include <string.h>

#include "base/hash.h"

enum { CACHE_BYTES = 512 << 20, CACHE_ENTRIES = 1024 };

typedef struct {
  const MediaKind *kind;
  uint64_t path_hash, fingerprint;
  void *media;
  size_t cost;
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
  cache->cost -= entry.cost;
  return entry;
}

static void
drop(MediaCache *cache, size_t index)
{
  Entry entry = take_entry(cache, index);
  entry.kind->unref(entry.media);
}

void
media_cache_free(MediaCache *cache)
{
  if (!cache)
    return;
  while (cache->entries.count > 0)
    drop(cache, 0);
  ARRAY_FREE(&cache->entries);
  free(cache);
}

static void
keep(MediaCache *cache, Entry entry)
{
  ARRAY_PUSH(&cache->entries, entry);
  cache->cost += entry.cost;
  while (cache->cost > CACHE_BYTES || cache->entries.count > CACHE_ENTRIES)
    drop(cache, 0);
}

/* What was made of the file's older contents goes, or each stroke of an editor would stay. */
static void *
find(MediaCache *cache, const Entry *wanted)
{
  for (size_t i = 0; i < cache->entries.count; i++) {
    Entry entry = cache->entries.items[i];
    if (entry.kind != wanted->kind || entry.path_hash != wanted->path_hash)
      continue;
    if (entry.fingerprint != wanted->fingerprint) {
      drop(cache, i);
      return NULL;
    }
    keep(cache, take_entry(cache, i));
    return entry.kind->ref(entry.media);
  }
  return NULL;
}

/* What is made of several files is not kept, since its fingerprint is only of the first. */
static void *
load(MediaCache *cache, const MediaKind *kind, Files *files, const char *path, Buffer *sources,
     Problem *problem)
{
  Entry entry = {kind, hash_bytes(HASH_START, path, strlen(path)),
                 cache && files->fingerprint ? files->fingerprint(files, path) : 0};
  Imported imported;

  if (entry.fingerprint && (entry.media = find(cache, &entry)))
    return entry.media;
  if (files_import(files, kind->imported_as, path, kind->most_bytes, &imported, problem))
    entry.media = kind->decode(&imported.stored, path, &entry.cost, problem);
  bool has_other_sources = imported.sources.size > strlen(path) + 1;
  if (sources && has_other_sources)
    buffer_add(sources, imported.sources.data, imported.sources.size);
  imported_free(&imported);
  if (entry.media && entry.fingerprint && !has_other_sources) {
    kind->ref(entry.media);
    keep(cache, entry);
  }
  return entry.media;
}

void *
media_cache_load(MediaCache *cache, const MediaKind *kind, Files *files, const char *path,
                 Problem *problem)
{
  return load(cache, kind, files, path, NULL, problem);
}

static void *
decode_picture(Buffer *stored, const char *path, size_t *cost, Problem *problem)
{
  Picture *picture = picture_decode(buffer_text(stored), stored->size, path, problem);
  *cost = picture ? picture_bytes(picture) : 0;
  return picture;
}

static void *
ref_picture(void *picture)
{
  return picture_ref(picture);
}

static void
unref_picture(void *picture)
{
  picture_unref(picture);
}

Picture *
media_cache_load_picture(MediaCache *cache, Files *files, const char *path, Problem *problem)
{
  static const MediaKind kind = {IMPORT_IMAGE, LIMIT_PICTURE_FILE_BYTES, decode_picture,
                                 ref_picture, unref_picture};
  return media_cache_load(cache, &kind, files, path, problem);
}

static void *
decode_font(Buffer *stored, const char *path, size_t *cost, Problem *problem)
{
  *cost = stored->size;
  return font_decode(buffer_text(stored), stored->size, path, problem);
}

static void *
ref_font(void *font)
{
  return font_ref(font);
}

static void
unref_font(void *font)
{
  font_unref(font);
}

Font *
media_cache_load_font(MediaCache *cache, Files *files, const char *path, Buffer *sources,
                      Problem *problem)
{
  static const MediaKind kind = {IMPORT_FONT, LIMIT_FONT_FILE_BYTES, decode_font, ref_font,
                                 unref_font};
  return load(cache, &kind, files, path, sources, problem);
}
