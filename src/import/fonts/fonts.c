#include "import/fonts/fonts.h"

#include "render/font.h"

bool
font_import(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  return files->read(files, path, LIMIT_FONT_FILE_BYTES, stored, problem);
}
