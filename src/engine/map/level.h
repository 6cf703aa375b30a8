/* A map in play: what was loaded, and what the game has changed in it since. Only the changes are
 * saved for rewinding, so a large map costs no more there than a small one. */
#pragma once

#include "base/array.h"
#include "engine/map/geometry.h"
#include "engine/map/obstacles.h"
#include "engine/part.h"

typedef struct {
  bool is_visible;
  float alpha;
  bool has_own_visibility, has_own_alpha; /* the game has set them; else they follow the file */
} LayerState;

static inline void
layer_state_set_visible(LayerState *state, bool is_visible)
{
  state->is_visible = is_visible;
  state->has_own_visibility = true;
}

static inline void
layer_state_set_alpha(LayerState *state, float alpha)
{
  state->alpha = alpha;
  state->has_own_alpha = true;
}

typedef struct {
  uint32_t layer, index;
  Cell original;
} Edit;

typedef struct {
  ImageId loaded, shown; /* these differ if a color is made transparent */
} LevelImage;

typedef struct {
  char *name;
  char *path;       /* exact; "" for one that was made */
  char *ldtk_level; /* which of its file's levels; "" for the first */
  Buffer made;      /* the stored form of one that was made */
  ImageId sheet;    /* and its image */

  TileMap map; /* its cells are changed in place */
  LevelImage *images;
  LayerState *layers;
  ARRAY(Edit) edits;
  ARRAY(uint8_t) solidities; /* by tile: 0, or 1 more than the Solidity that the game has set */

  const ObstacleTree *obstacles;
  Point overhang;  /* the most that the shape of a tile reaches out of its cell */
  bool is_aligned; /* all that is solid lies in its own cell, and no layer is moved */

  /* What path.c keeps between searches, or NULL. */
  uint8_t *ground; /* for each cell; 0 where it is yet to be found out */
  struct Search *search;
} Level;

/* Starts the level afresh. It takes over the map, in whose arena the images are. */
void level_start(Level *level, TileMap map, LevelImage *images);
void level_free(Level *level);

void level_save_changes(const Level *level, Buffer *out);
void level_restore_changes(Level *level, Reader *in);

/* 0 outside the map. */
Cell level_cell(const Level *level, const MapLayer *layer, int column, int row);

/* The cell is within the map. */
void level_set_cell(Level *level, const MapLayer *layer, int column, int row, Cell cell);

void level_set_solidity(Level *level, int tile, Solidity solidity);
Solidity level_solidity(const Level *level, int tile);

/* The layer's cells that a box in the world lies on, as far as the map goes. */
CellRange level_cells_under(const Level *level, Point layer_offset, Bounds box);

/* Where a tile's picture is. False if the map has no such tile. */
bool level_tile_picture(const Level *level, const Scene *scene, int tile, ImageId *image,
                        Box *part);

static inline CellRange
level_all_cells(const Level *level)
{
  const Box *area = &level->map.area;
  return (CellRange){area->x, area->y, area->x + area->width, area->y + area->height};
}

/* All of a game's levels. */

/* NULL, with a suggestion, if there is none of that name. */
Level *levels_find(const Engine *engine, const char *name, Problem *problem);

/* Each replaces a level of the same name. */
Level *levels_load(Engine *engine, const char *name, const char *path, const char *ldtk_level,
                   Problem *problem);
Level *levels_make(Engine *engine, const char *name, const TileMap *map, ImageId sheet,
                   Problem *problem);
