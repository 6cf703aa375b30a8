/* Takes the place of HarfBuzz in the players for games that have no vector font. */
#include "render/text/glyph.h"

Font *
vector_font_decode(const void *bytes, size_t size, const char *name, Problem *problem)
{
  font_refuse_damaged(name, problem);
  return NULL;
}
