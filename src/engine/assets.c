#include "engine/assets.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/hash.h"
#include "engine/make-image.h"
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
  EACH_ITEM (Loaded, loaded, &assets->loaded)
    if (loaded->font)
      font_unref(loaded->font);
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

static Meaning *
meaning_of(Assets *assets, const Name *name)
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
  Font *font =
      media_cache_load_font(graphics_media(options->graphics), options->files, path->text, problem);
  if (font && loaded->font)
    font_unref(loaded->font);
  if (font)
    loaded->font = font;
  return font;
}

static Image
load_image_file(Engine *engine, const char *written, Problem *problem)
{
  const Name *path = find_file(engine, written, problem);
  if (!path ||
      (!assets_of(engine)->loaded.items[path->id].image && !read_image(engine, path, problem)))
    return (Image){0};
  return (Image){.id = assets_of(engine)->loaded.items[path->id].image, .path = path};
}

ImageId
assets_load_image(Engine *engine, const char *path, Problem *problem)
{
  return load_image_file(engine, path, problem).id;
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
  Loaded loaded = known ? assets->loaded.items[known->id] : (Loaded){0};
  if ((loaded.image && !read_image(engine, known, &problem)) ||
      (loaded.font && !read_font(engine, known, &problem)))
    engine_warn(engine, "%s", problem.message);
  assets->revision++;
  return loaded.image || loaded.font;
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

/* Gives the name's own drawable that picture. 0 on failure. */
static ImageId
fill_drawable(Engine *engine, const Name *name, Picture *picture, Problem *problem)
{
  Assets *assets = assets_of(engine);
  while (assets->drawables.count <= name->id)
    ARRAY_PUSH(&assets->drawables, 0);
  ImageId *own = &assets->drawables.items[name->id];
  if (!*own)
    *own = scene_add_drawable(engine_scene(engine));
  return scene_replace_image(engine_scene(engine), *own, picture, problem) ? *own : 0;
}

ImageId
assets_drawable(Engine *engine, const Name *name, Problem *problem)
{
  Assets *assets = assets_of(engine);
  Image *image = &meaning_of(assets, name)->image;
  if (name->id < assets->drawables.count && image->id == assets->drawables.items[name->id])
    return image->id;
  ImageId own = fill_drawable(engine, name, scene_image(engine_scene(engine), image->id), problem);
  if (own)
    image->id = own;
  return own;
}

static bool
take_property(NativeCall *call, size_t index, Image *image)
{
  const Picture *picture = scene_image(engine_scene(engine_of(call)), image->id);
  Value value = call->property_values[index];
  const double *pair = value.pair;

  switch (call->properties[index]->id) {
  case IMAGE_ORIGIN:
    image->origin[0] = (float)pair[0];
    image->origin[1] = (float)pair[1];
    return true;
  case IMAGE_MARGIN:
  case IMAGE_SPACING:
    *(call->properties[index]->id == IMAGE_MARGIN ? &image->margin : &image->spacing) =
        whole_within(value.number, 0, LIMIT_PICTURE_SIDE);
    return value.number >= 0 || native_fail_property(call, index, _("“%s” cannot be below 0"),
                                                     call->properties[index]->value.name);
  case IMAGE_HITBOX:
    memcpy(image->hitbox, value.parts, sizeof image->hitbox);
    return (image->hitbox[2] >= 0 && image->hitbox[3] >= 0) ||
           native_fail_property(call, index,
                                _("a hitbox is (x, y, width, height), with no size below 0"));
  default:
    if (!(pair[0] >= 1 && pair[0] <= picture->width && pair[1] >= 1 && pair[1] <= picture->height))
      return native_fail_property(
          call, index,
          _("a frame must fit in the image, which is %d × %d. Give the size of one cell"),
          picture->width, picture->height);
    image->cell_width = (int)pair[0];
    image->cell_height = (int)pair[1];
    return true;
  }
}

/* A sheet may end with its margin, with a gap, or with neither. */
static bool
cells_fit(int side, int cell, const Image *image)
{
  int rest = (side - image->margin + image->spacing) % (cell + image->spacing);
  return rest == 0 || rest == image->margin || rest == image->spacing;
}

static void
warn_of_leftovers(NativeCall *call, const Name *name, const Image *image)
{
  const Picture *picture = scene_image(engine_scene(engine_of(call)), image->id);
  if (image->cell_width && !(cells_fit(picture->width, image->cell_width, image) &&
                             cells_fit(picture->height, image->cell_height, image)))
    engine_warn(
        engine_of(call),
        _("the sheet “%s” is %d × %d, which cells of %d × %d do not fill. Check their size, "
          "and give margin() and spacing() if it has gaps"),
        name->text, picture->width, picture->height, image->cell_width, image->cell_height);
}

static bool
name_image(NativeCall *call, size_t name_at, Image image)
{
  Engine *engine = engine_of(call);
  Problem problem;
  const Name *name = assets_new_name(assets_of(engine), native_text(call, name_at), &problem);
  if (!name)
    return native_fail_argument(call, name_at, "%s", problem.message);

  for (size_t i = 0; i < call->property_count; i++)
    if (!take_property(call, i, &image))
      return false;

  warn_of_leftovers(call, name, &image);

  /* Field by field, since snapshots compare the padding too. */
  Image *meant = &meaning_of(assets_of(engine), name)->image;
  assets_of(engine)->revision += meant->id != 0;
  meant->id = image.id;
  meant->cell_width = image.cell_width;
  meant->cell_height = image.cell_height;
  meant->margin = image.margin;
  meant->spacing = image.spacing;
  meant->path = image.path;
  memcpy(meant->origin, image.origin, sizeof image.origin);
  memcpy(meant->hitbox, image.hitbox, sizeof image.hitbox);
  remake_note(call);
  return true;
}

static bool
load_image(NativeCall *call)
{
  Problem problem;
  Image image = load_image_file(engine_of(call), native_text(call, 0), &problem);
  native_charge(call, 2000);
  return image.id ? name_image(call, 1, image)
                  : native_fail_argument(call, 0, "%s", problem.message);
}

static bool
load_font(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Problem problem;
  const Name *path = find_file(engine, native_text(call, 0), &problem);
  native_charge(call, 2000);
  if (!path ||
      (!assets_of(engine)->loaded.items[path->id].font && !read_font(engine, path, &problem)))
    return native_fail_argument(call, 0, "%s", problem.message);
  const Name *name = assets_new_name(assets_of(engine), native_text(call, 1), &problem);
  if (!name)
    return native_fail_argument(call, 1, "%s", problem.message);
  meaning_of(assets_of(engine), name)->font_path = path;
  assets_of(engine)->revision++;
  return true;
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
static Image
add_made_image(Engine *engine, const Name *name, Picture *picture, Problem *problem)
{
  Assets *assets = assets_of(engine);
  const Name *path = meaning_of(assets, name)->image.path;
  if (!remake_is_under_way(engine) || !path || path->text[0] != '/')
    path = key_of_made_image(assets, name, picture, problem);
  if (!path)
    return (Image){0};

  ImageId *id = &assets->loaded.items[path->id].image;
  const Picture *held = *id ? scene_image(engine_scene(engine), *id) : NULL;
  if (!held)
    *id = scene_add_image(engine_scene(engine), picture, problem);
  else if ((held->width != picture->width || held->height != picture->height ||
            memcmp(held->pixels, picture->pixels, picture_bytes(held)) != 0) &&
           !scene_replace_image(engine_scene(engine), *id, picture, problem))
    return (Image){0};
  return (Image){.id = *id, .path = path};
}

static bool
make_image(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Problem problem;
  const Name *name = assets_new_name(assets_of(engine), native_text(call, 0), &problem);
  if (!name)
    return native_fail_argument(call, 0, "%s", problem.message);
  Picture *picture = make_image_picture(call);
  if (!picture)
    return false;
  Image image = call->arguments[1].kind == KINDS_PAIR
                    ? (Image){fill_drawable(engine, name, picture, &problem)}
                    : add_made_image(engine, name, picture, &problem);
  picture_unref(picture);
  return image.id ? name_image(call, 0, image) : native_fail(call, "%s", problem.message);
}

static const Image *
image_argument(NativeCall *call)
{
  Problem problem;
  const Image *image = assets_find_image(engine_of(call), native_text(call, 0), &problem);
  if (!image)
    native_fail_argument(call, 0, "%s", problem.message);
  return image;
}

static bool
image_size(NativeCall *call)
{
  const Image *image = image_argument(call);
  if (!image)
    return false;
  Box box = image_frame(engine_scene(engine_of(call)), image, 0);
  return native_give(call, value_pair(box.width, box.height));
}

static bool
image_frames(NativeCall *call)
{
  const Image *image = image_argument(call);
  return image && native_give_number(call, image_frame_count(engine_scene(engine_of(call)), image));
}

static bool
image_pixel(NativeCall *call)
{
  const Image *image = image_argument(call);
  if (!image)
    return false;
  const Picture *picture = scene_image(engine_scene(engine_of(call)), image->id);
  const double *at = call->arguments[1].pair;
  if (!(at[0] >= 0 && at[0] < picture->width && at[1] >= 0 && at[1] < picture->height))
    return native_give(call, value_color(0, 0, 0, 0));
  const uint8_t *pixel = picture_at(picture, (int)at[0], (int)at[1]);
  return native_give(call, value_color((float)(pixel[0] / 255.0), (float)(pixel[1] / 255.0),
                                       (float)(pixel[2] / 255.0), (float)(pixel[3] / 255.0)));
}

static const Property frames = {
    {"frames", KINDS_PAIR},
    IMAGE_FRAMES,
    .help = N_("The size of one cell of a sheet. Cells count from 0, row by row.")};
static const Property origin = {
    {"origin", KINDS_PAIR},
    IMAGE_ORIGIN,
    .help = N_("The origin of the sprites that show it, unless they are given their own.")};
static const Property hitbox = {
    {"hitbox", KINDS_QUAD},
    IMAGE_HITBOX,
    .help = N_(
        "(x, y, width, height): the hitbox of the sprites that show it, unless they are given their own.")};
static const Property margin = {
    {"margin", KINDS_NUMBER},
    IMAGE_MARGIN,
    .help = N_("The pixels above and to the left of a sheet’s first cell.")};
static const Property spacing = {
    {"spacing", KINDS_NUMBER}, IMAGE_SPACING, .help = N_("The pixels between a sheet’s cells.")};
static const Property *const sheet_properties[] = {&frames, &origin, &hitbox, NULL};
static const Property *const file_properties[] = {&frames, &margin, &spacing,
                                                  &origin, &hitbox, NULL};

#define FILE_NAME "file", KINDS_STRING, ROLE_FILE
#define IMAGE_NAME "image", KINDS_STRING, ROLE_IMAGE
#define DOT "MAKEIMAGE \"dots\", [\"#..#\", \"..##\"] !! frames((2, 2))\n"

static const Builtin builtins[] = {
    {"LOADIMG", GAME_COMMAND,
     .arguments = {{FILE_NAME}, {"name", KINDS_STRING, ROLE_IMAGE, .defines = true}},
     .properties = file_properties, .call = load_image,
     .help = N_(
         "Reads a PNG, JPEG, GIF, WebP, BMP or Aseprite file from the game’s folder, and gives it a name. An animated one is a sheet of its frames."),
     .example = "LOADIMG \"hero.png\", \"hero\"\nPUTIMAGE (20, 20), \"hero\" !! scale(4)\n"},
    {"MAKEIMAGE", GAME_COMMAND,
     .arguments = {{"name", KINDS_STRING, ROLE_IMAGE, .defines = true},
                   {"rows_or_size", KINDS_LIST | KINDS_PAIR},
                   {"colors", KINDS_MAP, .optional = true}},
     .properties = sheet_properties, .call = make_image,
     .help = N_(
         "Makes an image from a list of strings, with a letter for each pixel. The map gives "
         "each letter’s color; without one they are white. Dots and spaces are transparent. A (width, height) makes a blank one, for DRAWON."),
     .example =
         "MAKEIMAGE \"ship\", [\"..o..\", \".###.\", \"#.#.#\"], {\"#\": #80C0FF, \"o\": #FFE040}\n"
         "PUTIMAGE (20, 20), \"ship\" !! scale(8)\n"},
    {"LOADFONT", GAME_COMMAND,
     .arguments = {{FILE_NAME}, {"name", KINDS_STRING, ROLE_FONT, .defines = true}},
     .call = load_font,
     .help = N_("Reads a TrueType or OpenType font, which stays sharp at any size."),
     .example =
         "LOADFONT \"font.ttf\", \"title\"\nTEXT (20, 20), \"Hello\" !! font(\"title\") size(40)\n"},
    {"IMAGESIZE", GAME_QUESTION, .arguments = {{IMAGE_NAME}}, .result = KINDS_PAIR,
     .call = image_size, .help = N_("The width and height of an image, or of one cell of a sheet."),
     .example = DOT "PRINT IMAGESIZE(\"dots\") ' expect: (2, 2)\n"},
    {"IMAGEFRAMES", GAME_QUESTION, .arguments = {{IMAGE_NAME}}, .result = KINDS_NUMBER,
     .call = image_frames, .help = N_("How many cells a sheet has."),
     .example = DOT "PRINT IMAGEFRAMES(\"dots\") ' expect: 2\n"},
    {"IMAGEPIXEL", GAME_QUESTION, .arguments = {{IMAGE_NAME}, {"position", KINDS_PAIR}},
     .result = KINDS_QUAD, .call = image_pixel,
     .help = N_("The color of one pixel of an image. Outside it, all is transparent."),
     .example = DOT "PRINT IMAGEPIXEL(\"dots\", (3, 0)) ' expect: (1, 1, 1, 1)\n"},
};

const Topic assets_topic = {N_("Images and fonts"), builtins, COUNT_OF(builtins)};
