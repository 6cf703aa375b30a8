/* A game's maps by name: loading them, reloading them when their files change, and rewinding. */
#include <string.h>

#include "base/i18n.h"
#include "base/suggest.h"
#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/map/level.h"
#include "engine/map/map.h"
#include "engine/remake.h"

enum { LIMIT_MAPS = 256, LIMIT_GAME_MAP_CELLS = 8 * LIMIT_MAP_CELLS };

typedef struct {
  char *path;
  Imported imported;
} MapFile;

typedef struct {
  ImageId from, to;
  int rgb;
} Cleared;

/* Files and images are kept for good, so that rewinding reads nothing. */
typedef struct {
  ARRAY(Level *) levels;
  ARRAY(MapFile) files;
  ARRAY(Cleared) cleared;
} Levels;

static Picture *
without_color(const Picture *source, int rgb)
{
  const uint8_t clear[] = {(uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb, 255};
  Picture *picture = picture_new(source->width, source->height);
  for (size_t i = 0; i < picture_bytes(source); i += 4)
    if (memcmp(source->pixels + i, clear, 4) != 0)
      memcpy(picture->pixels + i, source->pixels + i, 4);
  return picture;
}

/* The image, with that color made transparent. 0 on failure. */
static ImageId
clear_color(Engine *engine, ImageId image, int rgb, Problem *problem)
{
  Levels *all = engine_part(engine, PART_MAPS);
  EACH_ITEM (Cleared, cleared, &all->cleared)
    if (cleared->from == image && cleared->rgb == rgb)
      return cleared->to;
  Picture *picture = without_color(scene_image(engine_scene(engine), image), rgb);
  ImageId made = scene_add_image(engine_scene(engine), picture, problem);
  picture_unref(picture);
  if (made)
    ARRAY_PUSH(&all->cleared, (Cleared){image, made, rgb});
  return made;
}

static bool
load_images(const Level *level, const TileMap *map, Engine *engine, LevelImage *out,
            Problem *problem)
{
  EACH_ITEM (const MapImage, image, &map->images) {
    out->loaded = level->sheet ? level->sheet
                  : image->embedded.count > 0
                      ? assets_add_stored_image(engine, image->embedded.items,
                                                image->embedded.count, level->path, problem)
                      : assets_load_image(engine, image->path, problem).id;
    out->shown = out->loaded && image->clear_rgb >= 0
                     ? clear_color(engine, out->loaded, image->clear_rgb, problem)
                     : out->loaded;
    if (!(out++)->shown)
      return false;
  }
  return true;
}

static bool
find_ldtk_level(const Level *level, WorldIter *iter, Problem *problem)
{
  Suggestion near = suggestion_for(level->ldtk_level);
  while (world_next(iter)) {
    if (!*level->ldtk_level || ascii_equal_ignoring_case(iter->name, level->ldtk_level))
      return true;
    suggestion_consider(&near, iter->name);
  }
  return problem_set(problem,
                     near.best ? _("“%s” has no level called “%s”. Did you mean “%s”?")
                               : _("“%s” has no level called “%s”. Use its name from LDtk"),
                     level->path, level->ldtk_level, near.best);
}

/* Leaves the level as it was on failure. */
static bool
read_level(Level *level, Engine *engine, const Buffer *stored, Problem *problem)
{
  TileMap map = {0};
  WorldIter iter = world_iter(stored);
  bool ok = find_ldtk_level(level, &iter, problem) &&
            tile_map_read(&map, iter.stored.next, iter.stored.left, level->path, problem);
  LevelImage *images = ARENA_NEW_MANY(&map.arena, LevelImage, map.images.count);
  if (!ok || !load_images(level, &map, engine, images, problem)) {
    arena_free(&map.arena);
    return false;
  }
  level_start(level, map, images);
  return true;
}

/* Leaves the file as it was on failure. */
static bool
convert(Engine *engine, MapFile *file, Problem *problem)
{
  Imported imported;
  bool ok = files_import(engine_options(engine)->files, IMPORT_MAP, file->path,
                         LIMIT_MAP_STORED_BYTES, &imported, problem);
  imported_free(ok ? &file->imported : &imported);
  if (ok)
    file->imported = imported;
  return ok;
}

static const MapFile *
find_file(Engine *engine, Levels *all, const char *path, Problem *problem)
{
  EACH_ITEM (MapFile, file, &all->files)
    if (strcmp(file->path, path) == 0)
      return file;
  MapFile file = {memory_copy_text(path)};
  if (!convert(engine, &file, problem)) {
    free(file.path);
    return NULL;
  }
  ARRAY_PUSH(&all->files, file);
  return &ARRAY_LAST(&all->files);
}

/* Takes over the level, which has its name and where it comes from. */
static Level *
open_level(Engine *engine, Levels *all, Level described, Problem *problem)
{
  Level *level = NEW(Level);
  *level = described;
  const MapFile *file = level->sheet ? NULL : find_file(engine, all, level->path, problem);
  if ((level->sheet || file) &&
      read_level(level, engine, file ? &file->imported.stored : &level->made, problem))
    return level;
  level_free(level);
  return NULL;
}

static Level **
place_of(const Levels *all, const char *name)
{
  EACH_ITEM (Level *, level, &all->levels)
    if (ascii_equal_ignoring_case((*level)->name, name))
      return level;
  return NULL;
}

static size_t
cells_of(const Level *level)
{
  size_t cells = 0;
  EACH_ITEM (const MapLayer, layer, &level->map.layers)
    cells += layer->cells.count;
  return cells;
}

static bool
check_room(const Levels *all, const Level *level, Level *const *replaced, Problem *problem)
{
  size_t cells = cells_of(level);
  EACH_ITEM (Level *, other, &all->levels)
    cells += other == replaced ? 0 : cells_of(*other);
  return (cells <= LIMIT_GAME_MAP_CELLS && (replaced || all->levels.count < LIMIT_MAPS)) ||
         problem_set(
             problem,
             _("a game may have %d maps at once, with %d cells in all. Give the new map the "
               "name of one that is no longer needed"),
             LIMIT_MAPS, LIMIT_GAME_MAP_CELLS);
}

/* What the game has changed in a map that is edited stays, unless its shape has changed. */
typedef struct {
  Box area;
  size_t layers;
  Buffer changes;
} Kept;

static Kept
keep_changes(const Level *level)
{
  Kept kept = {level->map.area, level->map.layers.count};
  level_save_changes(level, &kept.changes);
  return kept;
}

static void
put_back_changes(Level *level, Kept kept)
{
  if (kept.layers == level->map.layers.count &&
      memcmp(&kept.area, &level->map.area, sizeof kept.area) == 0)
    level_restore_changes(level, &(Reader){(const uint8_t *)kept.changes.data, kept.changes.size});
  buffer_free(&kept.changes);
}

static Level *
add_level(Engine *engine, Level described, Problem *problem)
{
  Levels *all = engine_part(engine, PART_MAPS);
  Level *level = open_level(engine, all, described, problem);
  if (!level)
    return NULL;
  Level **place = place_of(all, level->name);
  if (!check_room(all, level, place, problem)) {
    level_free(level);
    return NULL;
  }
  if (place && remake_is_under_way(engine))
    put_back_changes(level, keep_changes(*place));
  if (place) {
    level_free(*place);
    *place = level;
  } else {
    ARRAY_PUSH(&all->levels, level);
  }
  return level;
}

Level *
levels_load(Engine *engine, const char *name, const char *path, const char *ldtk_level,
            Problem *problem)
{
  Path exact;
  if (!files_find(engine_options(engine)->files, path, &exact, problem))
    return NULL;
  return add_level(
      engine,
      (Level){memory_copy_text(name), memory_copy_text(exact.text), memory_copy_text(ldtk_level)},
      problem);
}

Level *
levels_make(Engine *engine, const char *name, const TileMap *map, ImageId sheet, Problem *problem)
{
  Level level = {memory_copy_text(name), memory_copy_text(""), memory_copy_text(""),
                 .sheet = sheet};
  if (tile_map_write(map, &level.made))
    return add_level(engine, level, problem);
  level_free(memory_copy(&level, sizeof level));
  problem_set(problem, _("the map is larger than the limit of %d MiB"),
              LIMIT_MAP_STORED_BYTES >> 20);
  return NULL;
}

Level *
levels_find(const Engine *engine, const char *name, Problem *problem)
{
  const Levels *all = engine_part(engine, PART_MAPS);
  Level **place = place_of(all, name);
  if (place || !problem)
    return place ? *place : NULL;
  Suggestion near = suggestion_for(name);
  EACH_ITEM (Level *, level, &all->levels)
    suggestion_consider(&near, (*level)->name);
  refuse_name(&near, _("there is no map called “%s”. Use LOADMAP or MAKEMAP first"),
              _("there is no map called “%s”. Did you mean “%s”?"), problem);
  return NULL;
}

bool
maps_check_name(Engine *engine, const char *name, Problem *problem)
{
  return levels_find(engine, name, problem);
}

static void
free_levels(Levels *all)
{
  EACH_ITEM (Level *, level, &all->levels)
    if (*level)
      level_free(*level);
  ARRAY_FREE(&all->levels);
}

static void
release(void *state)
{
  Levels *all = state;
  free_levels(all);
  EACH_ITEM (MapFile, file, &all->files) {
    free(file->path);
    imported_free(&file->imported);
  }
  ARRAY_FREE(&all->files);
  ARRAY_FREE(&all->cleared);
}

static void
save_bytes(Buffer *out, const void *bytes, size_t size)
{
  buffer_add_u32(out, (uint32_t)size);
  if (size > 0)
    buffer_add(out, bytes, size);
}

static Reader
saved_bytes(Reader *in)
{
  uint32_t size = reader_u32(in);
  return reader_of(reader_bytes(in, size), size);
}

static void
save(const void *state, Buffer *out)
{
  const Levels *all = state;
  Buffer changes = {0};
  buffer_add_u32(out, (uint32_t)all->levels.count);
  EACH_ITEM (Level *, place, &all->levels) {
    const Level *level = *place;
    save_bytes(out, level->name, strlen(level->name) + 1);
    save_bytes(out, level->path, strlen(level->path) + 1);
    save_bytes(out, level->ldtk_level, strlen(level->ldtk_level) + 1);
    save_bytes(out, level->made.data, level->made.size);
    buffer_add_u32(out, level->sheet);
    buffer_truncate(&changes, 0);
    level_save_changes(level, &changes);
    save_bytes(out, changes.data, changes.size);
  }
  buffer_free(&changes);
}

/* The level that was saved: one of those that are there now, if it is the same. */
static Level *
restore_level(Engine *engine, Levels *all, Level **present, Reader *in)
{
  const char *name = (const char *)saved_bytes(in).next, *path = (const char *)saved_bytes(in).next;
  const char *ldtk_level = (const char *)saved_bytes(in).next;
  Reader made = saved_bytes(in);
  ImageId sheet = reader_u32(in);
  Level *level = present ? *present : NULL;
  if (level && strcmp(level->name, name) == 0 && strcmp(level->path, path) == 0 &&
      strcmp(level->ldtk_level, ldtk_level) == 0 && level->sheet == sheet &&
      level->made.size == made.left &&
      (made.left == 0 || memcmp(level->made.data, made.next, made.left) == 0)) {
    *present = NULL;
    return level;
  }
  Level described = {memory_copy_text(name), memory_copy_text(path), memory_copy_text(ldtk_level),
                     .sheet = sheet};
  if (made.left > 0)
    buffer_add(&described.made, made.next, made.left);
  return open_level(engine, all, described, NULL);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  Levels *all = state, before = {.levels = all->levels};
  memset(&all->levels, 0, sizeof all->levels);
  for (uint32_t i = 0, count = reader_u32(in); i < count; i++) {
    Level *level =
        restore_level(engine, all, i < before.levels.count ? &before.levels.items[i] : NULL, in);
    Reader changes = saved_bytes(in);
    if (level) {
      level_restore_changes(level, &changes);
      ARRAY_PUSH(&all->levels, level);
    }
  }
  free_levels(&before);
}

static void
reload_level(Engine *engine, Level *level, const MapFile *file)
{
  Kept kept = keep_changes(level);
  Problem problem;
  if (!read_level(level, engine, &file->imported.stored, &problem))
    engine_warn(engine, "%s", problem.message);
  put_back_changes(level, kept);
}

static void
reload_cleared(Engine *engine, const Levels *all, const char *path)
{
  EACH_ITEM (Level *, level, &all->levels)
    for (size_t i = 0; i < (*level)->map.images.count; i++) {
      const MapImage *image = &(*level)->map.images.items[i];
      if (image->clear_rgb < 0 || strcmp(image->path, path) != 0)
        continue;
      LevelImage ids = (*level)->images[i];
      Picture *picture =
          without_color(scene_image(engine_scene(engine), ids.loaded), image->clear_rgb);
      scene_replace_image(engine_scene(engine), ids.shown, picture, NULL);
      picture_unref(picture);
    }
}

static bool
reload_file(Engine *engine, void *state, const char *path)
{
  Levels *all = state;
  bool was_loaded = false;
  reload_cleared(engine, all, path);
  EACH_ITEM (MapFile, file, &all->files) {
    if (!imported_comes_from(&file->imported, path))
      continue;
    was_loaded = true;
    Problem problem;
    if (!convert(engine, file, &problem)) {
      engine_warn(engine, "%s", problem.message);
      continue;
    }
    EACH_ITEM (Level *, level, &all->levels)
      if (strcmp((*level)->path, file->path) == 0)
        reload_level(engine, *level, file);
  }
  return was_loaded;
}

const GamePart maps_part = {.size = sizeof(Levels),
                            .release = release,
                            .save = save,
                            .restore = restore,
                            .reload_file = reload_file};
