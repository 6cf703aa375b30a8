/* Where the members of Tiled's JSON stand in its XML, for the importer and for the map editor. Any
 * other member that has a plain value is an attribute of the same name. */
#pragma once

#include <stddef.h>

/* Each item of these lists is an element, inside one called `holder` if that is given. */
static const struct {
  const char *name, *holder, *tag;
} tiled_json_lists[] = {{"layers", NULL, "layer"},
                        {"tilesets", NULL, "tileset"},
                        {"tiles", NULL, "tile"},
                        {"objects", NULL, "object"},
                        {"properties", "properties", "property"},
                        {"propertyTypes", NULL, "propertytype"},
                        {"members", "properties", "property"},
                        {"animation", "animation", "frame"},
                        {"chunks", "data", "chunk"}};

/* A layer with one of these for its "type" has that for its tag. */
static const char *const tiled_json_layer_tags[] = {"objectgroup", "imagelayer", "group", NULL};

/* These are attributes of a child. */
static const struct {
  const char *name, *holder, *attribute;
} tiled_json_moved[] = {{"image", "image", "source"},       {"imagewidth", "image", "width"},
                        {"imageheight", "image", "height"}, {"transparentcolor", "image", "trans"},
                        {"encoding", "data", "encoding"},   {"compression", "data", "compression"}};
