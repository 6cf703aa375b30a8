/* The parts of stb that the renderer uses, built from the system's headers. */
#include <stdlib.h>

#include "render/picture.h"

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ASSERT(condition) ((void)0)
/* A JPEG that lacks a scan would otherwise show what the memory held before. */
#define STBI_MALLOC(size) calloc(1, size)
/* A PNG of a few pixels can hold gigabytes of compressed data, for which stb would keep making
 * room. */
#define STBI_REALLOC(block, size) \
  ((size) <= 2U * LIMIT_PICTURE_FILE_BYTES ? realloc(block, size) : NULL)
#define STBI_FREE(block) free(block)
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>
