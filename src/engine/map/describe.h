/* Parts of a map as values for the program. Each gives false after a run-time error. */
#pragma once

#include "engine/map/level.h"

bool describe_properties(Vm *vm, MapProperties properties, Value *result);
bool describe_object(Vm *vm, const Level *level, const MapObject *object, Value *result);
bool describe_tile(Vm *vm, const Level *level, int tile, Value *result);
bool describe_layers(Vm *vm, const Level *level, Value *result);
