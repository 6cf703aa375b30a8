/* The names that a game has given to things, and the images and fonts behind them. What has been
 * loaded stays for the engine's life; rewinding only takes back which name means what. */
#pragma once

#include "engine/part.h"

enum { LIMIT_NAMES = 100000 }; /* of images, fonts, groups and buttons together; also of files */

/* What LOADIMG has loaded. */
typedef struct {
  ImageId id;
  int cell_width, cell_height; /* 0 unless `frames` was given */
  int margin, spacing;
  const Name *path;
  float origin[2], hitbox[4]; /* for sprites that have none of their own */
} Image;

/* How an image is cut up: as its statement says, as its file does, or into one cell. */
typedef struct {
  int cell_width, cell_height, margin, spacing, columns, count;
} Sheet;

Sheet image_sheet(const Scene *scene, const Image *image);

typedef struct {
  Image image;           /* its id is 0 if the name is no image's */
  const Name *font_path; /* NULL if it is no font's */
  uint32_t fallbacks[LIMIT_FALLBACK_FONTS], fallback_count; /* the ids of fonts' names */
} Meaning;

typedef struct {
  ImageId image;
  Font *font;
  const Name *font_path;
  Imported font_files; /* only its sources, and only if it has several */
} Loaded;

typedef struct {
  Arena arena;
  Names names, paths;
  ARRAY(const Name *) names_by_id;
  ARRAY(Meaning) meanings;  /* by the id of a name; it may be shorter */
  ARRAY(ImageId) drawables; /* likewise: the one that a name gets when it is drawn on, or 0 */
  ARRAY(Loaded) loaded;     /* by the id of a path */
  uint64_t revision;        /* changes whenever a sprite may have other bounds for it */
} Assets;

extern const Topic assets_topic;
extern const GamePart assets_part;

static inline Assets *
assets_of(const Engine *engine)
{
  return engine_part(engine, PART_ASSETS);
}

/* The one Name for this text, in lower case. */
const Name *assets_name(Assets *assets, const char *text);

/* Likewise for a name that a program makes up, which is refused past the limit. */
const Name *assets_new_name(Assets *assets, const char *text, Problem *problem);

/* NULL if nothing has ever had this name. */
const Name *assets_find_name(const Assets *assets, const char *text);

/* NULL if `name` is NULL or no image's. */
static inline const Image *
assets_image(const Assets *assets, const Name *name)
{
  const Meaning *meanings = assets->meanings.items;
  return name && name->id < assets->meanings.count && meanings[name->id].image.id
             ? &meanings[name->id].image
             : NULL;
}

/* NULL stands for the built-in font. */
Font *assets_font(const Assets *assets, const Name *name);

/* Gives the text that font and its fallbacks. */
void assets_give_font(const Assets *assets, const Name *name, Text *text);

/* These two set `name` to NULL for "", and refuse a name that is not of their kind. */
bool assets_check_image(const Assets *assets, const char *text, const Name **name,
                        Problem *problem);
bool assets_check_font(const Assets *assets, const char *text, const Name **name, Problem *problem);

int image_frame_count(const Scene *scene, const Image *image);

/* Frame numbers round down, and go round past the last. */
Box image_frame(const Scene *scene, const Image *image, double frame);

/* NULL, with a suggestion, if there is none of that name. */
const Image *assets_find_image(Engine *engine, const char *name, Problem *problem);

/* Reads an image file into the scene. The id is 0 on failure. */
Image assets_load_image(Engine *engine, const char *written, Problem *problem);

/* For one that lies inside the file `name`. The same bytes give the same image. 0 on failure. */
ImageId assets_add_stored_image(Engine *engine, const void *bytes, size_t size, const char *name,
                                Problem *problem);

/* An image of the name's own, with the pixels that it stands for now. 0 on failure. */
ImageId assets_drawable(Engine *engine, const Name *name, Problem *problem);

/* These serve the statements that load and make things. */
Meaning *assets_meaning(Assets *assets, const Name *name);

/* The id is 0 on failure. */
Image assets_add_made_image(Engine *engine, const Name *name, Picture *picture, Problem *problem);

/* Makes it the name's own drawable. After an edit it keeps what has been drawn. 0 on failure. */
ImageId assets_add_blank_image(Engine *engine, const Name *name, Picture *blank, Problem *problem);

/* Gives its exact path, or NULL. */
const Name *assets_load_font(Engine *engine, const char *written, Problem *problem);
