/* The pixels of MAKEIMAGE. */
#pragma once

#include "engine/part.h"

/* The ids of the properties of MAKEIMAGE and LOADIMG. */
enum { IMAGE_FRAMES, IMAGE_ORIGIN, IMAGE_HITBOX, IMAGE_MARGIN, IMAGE_SPACING };

/* NULL after reporting an error. */
Picture *make_image_picture(NativeCall *call);
