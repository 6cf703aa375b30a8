/* The pixels of MAKEIMAGE. */
#pragma once

#include "engine/part.h"

/* NULL after reporting an error. */
Picture *make_image_picture(NativeCall *call);
