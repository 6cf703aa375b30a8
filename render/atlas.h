/* Packs pictures into pages, each of which is a texture. A picture never moves once it is placed:
 * pages grow to the right and downwards, and recorded quads stay good. */
#pragma once

#include "base/array.h"
#include "render/picture.h"
#include "render/target.h"

typedef struct {
  Picture *picture;
  int page, x, y;
} Placement;

typedef ARRAY(Placement) Placements;

typedef struct {
  int y, height, used_width;
} Shelf;

typedef struct {
  int width, height;
  bool holds_fields; /* distance fields, rather than colors */
  bool is_shared;    /* a large picture has a page to itself */
  bool is_drawable;  /* likewise; its picture changes, and may change size */
  ARRAY(Shelf) shelves;
  Placements placements;
  Target target;
  size_t uploaded; /* how many of the placements the target has */
} Page;

/* A zeroed Atlas is empty. */
typedef struct {
  ARRAY(Page) pages;
  size_t pixels;
} Atlas;

/* Takes a reference to the picture, which the result borrows. */
Placement atlas_add(Atlas *atlas, Picture *picture, bool is_field);

Placement atlas_add_drawable(Atlas *atlas);

/* Puts a picture where another is. Only that of a drawable may have another size. */
void atlas_swap(Atlas *atlas, Placement *placement, Picture *picture);

/* Brings every page's texture up to date. */
void atlas_upload(Atlas *atlas, Gpu *gpu);

/* Hands the textures back, with a note of what they hold: the next start of a game mostly places
 * the same pictures in the same way, and uploads nothing. This does not touch GL. */
void atlas_leave_gpu(Atlas *atlas, Gpu *gpu);

void atlas_free(Atlas *atlas);
void placements_free(Placements *placements);
