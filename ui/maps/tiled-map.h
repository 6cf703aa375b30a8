/* What the reader and the writer of Tiled's files share. */
#pragma once

#include "ui/maps/edited-map.h"

extern const MapFormat tiled_format;

/* The names of the bool properties that mark a tile, by Solidity. */
extern const char *const tiled_mark_names[SOLIDITY_SLOPE_DOWN + 1];

enum { CHUNK_SIDE = 16 };

static inline Markup *
tiled_markup(const EditedMap *map)
{
  return map->markups->pdata[0];
}

static inline gboolean
tiled_is_infinite(const EditedMap *map)
{
  return element_number(tiled_markup(map)->root, "infinite", 0) != 0;
}

/* Tiled has called an element's class its "type" before and since version 1.9. */
static inline const char *
tiled_class_attribute(const Element *element)
{
  return element_text(element, "class", NULL) ? "class" : "type";
}

/* The mark with that name, in any case. */
Solidity tiled_mark_named(const char *name);

/* Of a <chunk>, in cells. */
GdkRectangle tiled_chunk_get_box(const Element *chunk);

/* Whether it can be shown and typed as "name = value". The others are left alone. */
gboolean tiled_property_is_plain(const Element *property);

/* A row on each line, as Tiled writes them. */
char *tiled_write_csv(const Grid *cells);
