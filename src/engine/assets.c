#include "engine/assets.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "engine/remake.h"
#include "lang/maths.h"

static void
init(Engine *engine, void *state)
{
  Assets *assets = state;
  assets->names.arena = assets->paths.arena = &assets->arena;
}

static void
release(void *state)
{
  Assets *assets = state;
  EACH_ITEM (Loaded, loaded, &assets->loaded) {
    font_unref(loaded->font);
    imported_free(&loaded->font_files);
  }
  ARRAY_FREE(&assets->loaded);
  ARRAY_FREE(&assets->meanings);
  ARRAY_FREE(&assets->drawables);
  ARRAY_FREE(&assets->names_by_id);
  names_free(&assets->names);
  names_free(&assets->paths);
  arena_free(&assets->arena);
}

const Name *
assets_name(Assets *assets, const char *text)
{
  const Name *name = names_add_folded(&assets->names, text, strlen(text));
  if (name->id == assets->names_by_id.count)
    ARRAY_PUSH(&assets->names_by_id, name);
  return name;
}

const Name *
assets_find_name(const Assets *assets, const char *text)
{
  return names_find(&assets->names, text, strlen(text));
}

const Name *
assets_new_name(Assets *assets, const char *text, Problem *problem)
{
  if (!*text)
    problem_set(problem, _("a name cannot be empty. Write a word between the quotes"));
  else if (strlen(text) > LIMIT_PATH_BYTES)
    problem_set(problem, _("a name has at most %d bytes. Use a shorter one"), LIMIT_PATH_BYTES);
  else if (assets->names.count >= LIMIT_NAMES && !assets_find_name(assets, text))
    problem_set(problem, _("a game can give at most %d names to things. Use the same ones again"),
                LIMIT_NAMES);
  else
    return assets_name(assets, text);
  return NULL;
}

Meaning *
assets_meaning(Assets *assets, const Name *name)
{
  while (assets->meanings.count <= name->id)
    ARRAY_PUSH(&assets->meanings, (Meaning){0});
  return &assets->meanings.items[name->id];
}

Font *
assets_font(const Assets *assets, const Name *name)
{
  const Name *path =
      name && name->id < assets->meanings.count ? assets->meanings.items[name->id].font_path : NULL;
  return path ? assets->loaded.items[path->id].font : NULL;
}

void
assets_give_font(const Assets *assets, const Name *name, Text *text)
{
  text->font = assets_font(assets, name);
  const Meaning *meaning = text->font ? &assets->meanings.items[name->id] : NULL;
  for (uint32_t i = 0; meaning && i < meaning->fallback_count; i++)
    text->fallbacks[i] = assets_font(assets, assets->names_by_id.items[meaning->fallbacks[i]]);
}

static Suggestion
nearest(const Assets *assets, const char *text, bool is_font)
{
  Suggestion near = suggestion_for(text);
  EACH_ITEM (const Name *, name, &assets->names_by_id)
    if (is_font ? assets_font(assets, *name) != NULL : assets_image(assets, *name) != NULL)
      suggestion_consider(&near, (*name)->text);
  return near;
}

bool
assets_check_image(const Assets *assets, const char *text, const Name **name, Problem *problem)
{
  const Name *found = *text ? assets_find_name(assets, text) : NULL;
  if (*text && !assets_image(assets, found)) {
    Suggestion near = nearest(assets, text, false);
    return refuse_name(&near,
                       _("no image is named “%s” yet. Load it with LOADIMG before this line"),
                       _("no image is named “%s”. Did you mean “%s”?"), problem);
  }
  *name = found;
  return true;
}

bool
assets_check_font(const Assets *assets, const char *text, const Name **name, Problem *problem)
{
  const Name *found = *text ? assets_find_name(assets, text) : NULL;
  if (*text && !assets_font(assets, found)) {
    Suggestion near = nearest(assets, text, true);
    return refuse_name(&near,
                       _("no font is named “%s” yet. Load it with LOADFONT before this line"),
                       _("no font is named “%s”. Did you mean “%s”?"), problem);
  }
  *name = found;
  return true;
}

const Image *
assets_find_image(Engine *engine, const char *name, Problem *problem)
{
  const Name *found = NULL;
  if (assets_check_image(assets_of(engine), name, &found, problem) && !found)
    problem_set(problem, _("the name of the image is empty. Write it between the quotes"));
  return assets_image(assets_of(engine), found);
}

Sheet
image_sheet(const Scene *scene, const Image *image)
{
  const Picture *picture = scene_image(scene, image->id);
  const Animation *animation = &picture->animation;
  Sheet sheet = {image->cell_width, image->cell_height, image->margin, image->spacing};

  if (sheet.cell_width) {
    sheet.columns =
        (picture->width - sheet.margin + sheet.spacing) / (sheet.cell_width + sheet.spacing);
    sheet.count = sheet.columns * ((picture->height - sheet.margin + sheet.spacing) /
                                   (sheet.cell_height + sheet.spacing));
  } else if (animation->cell_width) {
    sheet = (Sheet){animation->cell_width,
                    animation->cell_height,
                    0,
                    0,
                    picture->width / animation->cell_width,
                    (int)animation->milliseconds.count};
  }
  /* A sheet that was reloaded may have become smaller than its cells. */
  return sheet.columns > 0 && sheet.count > 0
             ? sheet
             : (Sheet){picture->width, picture->height, 0, 0, 1, 1};
}

int
image_frame_count(const Scene *scene, const Image *image)
{
  return image_sheet(scene, image).count;
}

Box
image_frame(const Scene *scene, const Image *image, double frame)
{
  Sheet sheet = image_sheet(scene, image);
  int cell = frame >= 0 && frame < sheet.count
                 ? (int)frame
                 : whole_within(maths_mod(floor(frame), sheet.count), 0, sheet.count - 1);
  return (Box){sheet.margin + cell % sheet.columns * (sheet.cell_width + sheet.spacing),
               sheet.margin + cell / sheet.columns * (sheet.cell_height + sheet.spacing),
               sheet.cell_width, sheet.cell_height};
}

/* `key` is a file's exact path, or stands for pixels that the program made. */
static const Name *
note_path(Assets *assets, const char *key, Problem *problem)
{
  if (assets->paths.count >= LIMIT_NAMES) {
    problem_set(problem, _("a game can have at most %d images and fonts. Use fewer"), LIMIT_NAMES);
    return NULL;
  }
  const Name *path = names_add_exact(&assets->paths, key, strlen(key));
  if (path->id == assets->loaded.count)
    ARRAY_PUSH(&assets->loaded, (Loaded){0});
  return path;
}

static const Name *
find_file(Engine *engine, const char *written, Problem *problem)
{
  Path exact;
  return files_find(engine_options(engine)->files, written, &exact, problem)
             ? note_path(assets_of(engine), exact.text, problem)
             : NULL;
}

static bool
read_image(Engine *engine, const Name *path, Problem *problem)
{
  Loaded *loaded = &assets_of(engine)->loaded.items[path->id];
  const EngineOptions *options = engine_options(engine);
  Picture *picture = media_cache_load_picture(graphics_media(options->graphics), options->files,
                                              path->text, problem);
  if (!picture)
    return false;

  bool is_fine =
      loaded->image
          ? scene_replace_image(engine_scene(engine), loaded->image, picture, problem)
          : (loaded->image = scene_add_image(engine_scene(engine), picture, problem)) != 0;
  picture_unref(picture);
  return is_fine;
}

static bool
read_font(Engine *engine, const Name *path, Problem *problem)
{
  Loaded *loaded = &assets_of(engine)->loaded.items[path->id];
  const EngineOptions *options = engine_options(engine);
  buffer_free(&loaded->font_files.sources);
  Font *font = media_cache_load_font(graphics_media(options->graphics), options->files, path->text,
                                     &loaded->font_files.sources, problem);
  loaded->font_path = path;
  if (font) {
    font_unref(loaded->font);
    loaded->font = font;
  }
  return font;
}

const Name *
assets_load_font(Engine *engine, const char *written, Problem *problem)
{
  const Name *path = find_file(engine, written, problem);
  return path && (assets_of(engine)->loaded.items[path->id].font ||
                  read_font(engine, path, problem))
             ? path
             : NULL;
}

Image
assets_load_image(Engine *engine, const char *written, Problem *problem)
{
  const Name *path = find_file(engine, written, problem);
  if (!path ||
      (!assets_of(engine)->loaded.items[path->id].image && !read_image(engine, path, problem)))
    return (Image){0};
  return (Image){.id = assets_of(engine)->loaded.items[path->id].image, .path = path};
}

ImageId
assets_add_stored_image(Engine *engine, const void *bytes, size_t size, const char *name,
                        Problem *problem)
{
  char key[32];
  snprintf(key, sizeof key, "/%" PRIx64, hash_bytes(HASH_START, bytes, size));
  const Name *path = note_path(assets_of(engine), key, problem);
  if (!path)
    return 0;
  ImageId *id = &assets_of(engine)->loaded.items[path->id].image;
  Picture *picture = *id ? NULL : picture_decode(bytes, size, name, problem);
  if (picture)
    *id = scene_add_image(engine_scene(engine), picture, problem);
  picture_unref(picture);
  return *id;
}

static bool
reload_file(Engine *engine, void *state, const char *path)
{
  Assets *assets = state;
  Problem problem;
  const Name *known = note_path(assets, path, NULL);
  bool was_loaded = known && assets->loaded.items[known->id].image;
  if (was_loaded && !read_image(engine, known, &problem))
    engine_warn(engine, "%s", problem.message);
  EACH_ITEM (Loaded, loaded, &assets->loaded)
    if (loaded->font &&
        (loaded->font_path == known || imported_comes_from(&loaded->font_files, path))) {
      was_loaded = true;
      if (!read_font(engine, loaded->font_path, &problem))
        engine_warn(engine, "%s", problem.message);
    }
  assets->revision++;
  return was_loaded;
}

static void
save(const void *state, Buffer *out)
{
  SAVE_ARRAY(&((const Assets *)state)->meanings, out);
}

static void
restore(Engine *engine, void *state, Reader *in)
{
  Assets *assets = state;
  RESTORE_ARRAY(&assets->meanings, in);
  assets->revision++;
}

const GamePart assets_part = {
    .size = sizeof(Assets),
    .init = init,
    .release = release,
    .save = save,
    .restore = restore,
    .reload_file = reload_file,
};

static void
note_new_size(Assets *assets, const Picture *old, const Picture *new)
{
  assets->revision += old && (old->width != new->width || old->height != new->height);
}

static ImageId
fill_drawable(Engine *engine, const Name *name, Picture *picture, Problem *problem)
{
  Assets *assets = assets_of(engine);
  while (assets->drawables.count <= name->id)
    ARRAY_PUSH(&assets->drawables, 0);
  ImageId *own = &assets->drawables.items[name->id];
  if (!*own)
    *own = scene_add_drawable(engine_scene(engine));
  note_new_size(assets, scene_image(engine_scene(engine), *own), picture);
  return scene_replace_image(engine_scene(engine), *own, picture, problem) ? *own : 0;
}

/* The top left corners lie on each other. */
static void
copy_overlap(Picture *to, const Picture *from)
{
  size_t width = (size_t)(to->width < from->width ? to->width : from->width);
  for (int y = 0; y < to->height && y < from->height; y++)
    memcpy(picture_at(to, 0, y), picture_at(from, 0, y), width * 4);
}

ImageId
assets_add_blank_image(Engine *engine, const Name *name, Picture *blank, Problem *problem)
{
  const Image *old = assets_image(assets_of(engine), name);
  if (remake_is_under_way(engine) && old && !old->path)
    copy_overlap(blank, scene_image(engine_scene(engine), old->id));
  return fill_drawable(engine, name, blank, problem);
}

ImageId
assets_drawable(Engine *engine, const Name *name, Problem *problem)
{
  Assets *assets = assets_of(engine);
  Image *image = &assets_meaning(assets, name)->image;
  if (name->id < assets->drawables.count && image->id == assets->drawables.items[name->id])
    return image->id;
  ImageId own = fill_drawable(engine, name, scene_image(engine_scene(engine), image->id), problem);
  if (own)
    image->id = own;
  return own;
}

/* It is known by its name and pixels, so that a replay makes no second one. No file's path starts
 * with a slash. */
static const Name *
key_of_made_image(Assets *assets, const Name *name, const Picture *picture, Problem *problem)
{
  char key[64];
  snprintf(key, sizeof key, "/%zu/%d/%" PRIx64, (size_t)name->id, picture->width,
           hash_bytes(HASH_START, picture->pixels, picture_bytes(picture)));
  return note_path(assets, key, problem);
}

/* An edit changes the pixels in place, as saving a file does: a stroke takes no more memory. */
Image
assets_add_made_image(Engine *engine, const Name *name, Picture *picture, Problem *problem)
{
  Assets *assets = assets_of(engine);
  const Name *path = assets_meaning(assets, name)->image.path;
  if (!remake_is_under_way(engine) || !path || path->text[0] != '/')
    path = key_of_made_image(assets, name, picture, problem);
  if (!path)
    return (Image){0};

  ImageId *id = &assets->loaded.items[path->id].image;
  const Picture *held = *id ? scene_image(engine_scene(engine), *id) : NULL;
  note_new_size(assets, held, picture);
  if (!held)
    *id = scene_add_image(engine_scene(engine), picture, problem);
  else if ((held->width != picture->width || held->height != picture->height ||
            memcmp(held->pixels, picture->pixels, picture_bytes(held)) != 0) &&
           !scene_replace_image(engine_scene(engine), *id, picture, problem))
    return (Image){0};
  return (Image){.id = *id, .path = path};
}
