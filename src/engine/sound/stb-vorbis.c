#define SHEEN_VORBIS_IMPLEMENTATION
#include "engine/sound/stb-vorbis.h"
