/* Giving a sprite, a layer or the screen the properties that follow !! in a statement. */
#pragma once

#include "engine/world/properties.h"

/* Sets all the properties that the call was given. */
bool target_take(NativeCall *call, Target target);
