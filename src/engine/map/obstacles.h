/* Finds the obstacles near a place without looking at the rest: a bounding volume hierarchy. */
#pragma once

#include "engine/map/model.h"

typedef struct ObstacleTree ObstacleTree;

/* It lives in the map's arena. NULL if the map has no obstacles. */
ObstacleTree *obstacles_index(TileMap *map);

/* Round them all. */
Bounds obstacles_bounds(const ObstacleTree *tree);

/* Visits those whose bounds meet these. Gives how many boxes it looked at. */
typedef void ObstacleVisitor(void *context, const Obstacle *obstacle);
size_t obstacles_search(const ObstacleTree *tree, const Bounds *bounds, ObstacleVisitor *visit,
                        void *context);
