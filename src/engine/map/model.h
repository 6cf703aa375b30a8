/* A tile map as it was loaded. It never changes afterwards: what a game alters is in level.h. */
#pragma once

#include "base/arena.h"
#include "base/reader.h"
#include "render/render.h"

enum {
  LIMIT_MAP_FILE_BYTES = 16 << 20,
  LIMIT_MAP_STORED_BYTES = 64 << 20,
  LIMIT_MAP_CELLS = 4 << 20, /* in all its tile layers together */
  LIMIT_MAP_LAYERS = 256,
  LIMIT_MAP_TILE_SETS = 256,
  LIMIT_MAP_OBJECTS = 100000,
  LIMIT_PIECE_CORNERS = 16,
  LIMIT_MAP_NESTING = 16,    /* of groups, and of properties */
  LIMIT_MAP_TILE = 1000000,  /* the highest tile number */
  LIMIT_MAP_REACH = 1000000, /* of a cell's column or row, or an offset, either way from 0 */
};

/* As in Tiled: 0 for an empty cell, or else its tile's number plus 1, with these flags. */
typedef uint32_t Cell;
#define CELL_FLIP_X 0x80000000U
#define CELL_FLIP_Y 0x40000000U
#define CELL_TRANSPOSED 0x20000000U
#define CELL_TURNED_120 0x10000000U /* on a hexagonal map, where CELL_TRANSPOSED turns by 60° */
#define CELL_TILE_BITS 0x07FFFFFFU

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in brackets. */
#define SLICE(Type) \
  struct {          \
    Type *items;    \
    size_t count;   \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

/* The numbers of these are stored. */
typedef enum {
  SOLIDITY_NONE,
  SOLIDITY_PLATFORM,
  SOLIDITY_SOLID,
  SOLIDITY_SLOPE_UP,
  SOLIDITY_SLOPE_DOWN
} Solidity;
typedef enum { MAP_TEXT, MAP_NUMBER, MAP_COLOR, MAP_GROUP, MAP_LIST } MapValueKind;
typedef enum { LAYER_OF_TILES, LAYER_OF_OBJECTS, LAYER_OF_IMAGE } MapLayerKind;
typedef enum { MAP_ORTHOGONAL, MAP_ISOMETRIC, MAP_STAGGERED, MAP_HEXAGONAL } Orientation;
typedef enum { TILES_AS_THEY_ARE, TILES_STRETCHED, TILES_FITTED } TileScaling; /* to their cells */

typedef struct MapProperty MapProperty;
typedef SLICE(MapProperty) MapProperties;

struct MapProperty {
  const char *name; /* in lower case */
  int kind;         /* a MapValueKind, which says which one of the rest counts */
  const char *text;
  double number;
  Color color;
  MapProperties members; /* of a list too, where they have no names */
};

typedef struct {
  const char *path;     /* exact, from the game's folder; "" if it is embedded, or MAKEMAP's */
  int clear_rgb;        /* the color that counts as transparent, or -1 */
  SLICE(char) embedded; /* in its stored form */
} MapImage;

typedef struct {
  int id, milliseconds;
} TileFrame;

/* A convex outline, or a line. Every solid shape is cut into these. */
typedef SLICE(Point) Piece;

/* The solid part of a tile, in the pixels of a picture that stands on the bottom left corner of
 * its cell, and is then moved by `offset`. With no pieces, the whole cell is solid. */
typedef struct {
  SLICE(Piece) pieces;
  Point size, offset;
} TileShape;

/* A piece of a solid object, in the world. */
typedef struct {
  Piece piece;
  int solidity;
} Obstacle;

/* A tile that has more to it than its place in the sheet. */
typedef struct {
  int id;
  int image; /* its own, or -1 */
  Box part;  /* of its own image; empty for all of it */
  const char *class_name;
  MapProperties properties;
  SLICE(TileFrame) frames;
  int solidity;
  TileShape shape;
} Tile;

typedef struct {
  int first; /* the number of its tile 0 */
  int image; /* -1 if each tile has its own */
  int tile_width, tile_height, margin, spacing;
  int columns; /* that its numbers count in a row; 0 for as many as its image has */
  Point offset;
  int scaling;       /* a TileScaling */
  SLICE(Tile) tiles; /* by id */
} TileSet;

/* Groups are gone: each layer has what its groups gave it. */
typedef struct {
  const char *name;
  int kind; /* a MapLayerKind */
  bool is_visible;
  Color color; /* its tint, with its opacity */
  Point offset, parallax;
  MapProperties properties;
  int solidity;      /* the least that its tiles have */
  SLICE(Cell) cells; /* row by row, in a layer of tiles */
  int image;         /* or -1 */
  bool repeats_x, repeats_y;
  bool draws_objects;
  int blend; /* a Blend */
} MapLayer;

typedef struct {
  int id, layer;
  const char *name, *class_name, *shape, *text;
  Point position; /* of its top left, which it turns about; its layer's offset is in this */
  Point size;
  double angle, transparency;
  bool is_decoration; /* a tile off the grid, which is no object to the program */
  bool is_visible;
  Cell cell;
  SLICE(Point) points; /* from its position */
  MapProperties properties;
} MapObject;

/* All that it points to is in its arena, and no text is NULL. */
typedef struct {
  Arena arena;
  Box area; /* in cells; only an infinite map starts elsewhere than at 0, 0 */
  int tile_width, tile_height;
  int orientation; /* an Orientation */
  int origin_rows; /* an isometric map's cell 0, 0 is half as many cells from the left */
  int hexagon_side;
  bool staggers_columns; /* rather than rows */
  bool staggers_even;    /* the even ones are the ones that are shifted */
  bool draws_leftwards, draws_upwards;
  Color background;
  Point parallax_origin;
  MapProperties properties;
  SLICE(MapImage) images;
  SLICE(TileSet) sets; /* by first tile */
  SLICE(MapLayer) layers;
  SLICE(MapObject) objects;
  SLICE(Obstacle) obstacles;
} TileMap;

/* The right and the bottom are just past it. */
typedef struct {
  int left, top, right, bottom;
} CellRange;

/* What joins with any range to give that one. */
#define NO_CELLS ((CellRange){LIMIT_MAP_REACH, LIMIT_MAP_REACH, -LIMIT_MAP_REACH, -LIMIT_MAP_REACH})

CellRange cell_range_join(CellRange a, CellRange b);

static inline bool
cell_range_has(CellRange range, int column, int row)
{
  return column >= range.left && column < range.right && row >= range.top && row < range.bottom;
}

/* -1 for an empty cell. */
static inline int
cell_tile(Cell cell)
{
  return (int)(cell & CELL_TILE_BITS) - 1;
}

void tile_set_sort(TileSet *set);

/* These give NULL where there is none. */
const TileSet *tile_map_set(const TileMap *map, int tile);
const Tile *tile_set_tile(const TileSet *set, int id);
const Tile *tile_map_tile(const TileMap *map, int tile);
const MapProperty *map_property(MapProperties properties, const char *name);

/* Whether the class, or a property that is true, has that name. */
bool map_is_marked(const char *class_name, MapProperties properties, const char *name);

/* The stored form, which exported games carry. It has a version. False past its limit. */
bool tile_map_write(const TileMap *map, Buffer *out);

/* Safe on any bytes. The caller frees the map's arena, whatever the result. */
bool tile_map_read(TileMap *map, const void *bytes, size_t size, const char *name,
                   Problem *problem);

/* A file of several levels is stored as their names and their own stored forms. */
void world_add_level(Buffer *world, const char *name, const Buffer *stored);

/* Gives each level in turn. Any other map is one level, whose name is "". */
typedef struct {
  Reader rest, stored;
  const char *name;
} WorldIter;
WorldIter world_iter(const Buffer *world);
bool world_next(WorldIter *iter);
