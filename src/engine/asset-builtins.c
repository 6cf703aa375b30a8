/* The statements that load and make images and fonts, and the questions about images. */
#include <string.h>

#include "engine/assets.h"
#include "engine/make-image.h"
#include "engine/remake.h"
#include "lang/vm/object.h"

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
has_same_bounds(const Scene *scene, const Image *old, const Image *new)
{
  if (!scene_image(scene, old->id))
    return false;
  Sheet before = image_sheet(scene, old), after = image_sheet(scene, new);
  bool is_same = before.cell_width == after.cell_width && before.cell_height == after.cell_height;
  for (size_t i = 0; i < 4; i++)
    is_same &= old->hitbox[i] == new->hitbox[i] && old->origin[i % 2] == new->origin[i % 2];
  return is_same;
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
  Image *meant = &assets_meaning(assets_of(engine), name)->image;
  assets_of(engine)->revision += meant->id && !has_same_bounds(engine_scene(engine), meant, &image);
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
  Image image = assets_load_image(engine_of(call), native_text(call, 0), &problem);
  native_charge(call, 2000);
  return image.id ? name_image(call, 1, image)
                  : native_fail_argument(call, 0, "%s", problem.message);
}

static bool
take_fallbacks(NativeCall *call, Meaning *meaning)
{
  Value given = call->property_values[call->property_count - 1];
  size_t count = listed_count(given);
  if (count > LIMIT_FALLBACK_FONTS)
    return native_fail_property(call, 0, _("a font can have at most %d fallbacks. Name fewer"),
                                LIMIT_FALLBACK_FONTS);
  for (size_t i = 0; i < count; i++) {
    Value item = listed_item(given, i);
    const Name *name = NULL;
    Problem problem;
    if (item.kind == KINDS_STRING &&
        !assets_check_font(assets_of(engine_of(call)), item.string->text, &name, &problem))
      return native_fail_property(call, 0, "%s", problem.message);
    if (!name)
      return native_fail_property(call, 0, _("a fallback is a name that LOADFONT has given"));
    meaning->fallbacks[meaning->fallback_count++] = (uint32_t)name->id;
  }
  return true;
}

static bool
load_font(NativeCall *call)
{
  Assets *assets = assets_of(engine_of(call));
  Problem problem;
  const Name *path = assets_load_font(engine_of(call), native_text(call, 0), &problem);
  native_charge(call, 2000);
  if (!path)
    return native_fail_argument(call, 0, "%s", problem.message);
  const Name *name = assets_new_name(assets, native_text(call, 1), &problem);
  if (!name)
    return native_fail_argument(call, 1, "%s", problem.message);
  Meaning *meaning = assets_meaning(assets, name);
  meaning->font_path = path;
  meaning->fallback_count = 0;
  assets->revision++;
  return call->property_count == 0 || take_fallbacks(call, meaning);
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
                    ? (Image){assets_add_blank_image(engine, name, picture, &problem)}
                    : assets_add_made_image(engine, name, picture, &problem);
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
static const Property fallback = {
    {"fallback", KINDS_STRING | KINDS_LIST, ROLE_FONT},
    .help = N_("A font, or a list of them, for the characters that this one lacks.")};
static const Property *const font_properties[] = {&fallback, NULL};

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
     .properties = font_properties, .call = load_font,
     .help =
         N_("Reads a TrueType, OpenType or BMFont file. Text is made of its layer’s pixels: for "
            "smooth letters in an enlarged window, give that layer detail(4)."),
     .example = "LOADFONT \"font.ttf\", \"title\"\nSET LAYER 0 !! detail(4)\n"
                "TEXT (20, 20), \"Hello\" !! font(\"title\") size(40)\n"},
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
