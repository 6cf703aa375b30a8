#include "import/import.h"

#include <string.h>

#include "engine/map/model.h"
#include "import/fonts/fonts.h"
#include "import/glsl/glsl.h"
#include "import/images/images.h"
#include "import/json.h"
#include "import/ldtk/ldtk.h"
#include "import/sounds/sounds.h"
#include "import/tiled/tiled.h"

typedef bool Converter(Files *files, const char *path, Buffer *stored, Problem *problem);

static bool
map_import(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  Buffer file = {0};
  bool is_read = files->read(files, path, LIMIT_MAP_FILE_BYTES, &file, problem);
  Converter *convert = ldtk_recognizes(&file) ? ldtk_import : tiled_import;

  buffer_free(&file);
  return is_read && convert(files, path, stored, problem);
}

static Converter *const converters[IMPORT_KIND_COUNT] = {
    [IMPORT_DATA] = json_import,   [IMPORT_GLSL] = glsl_import,
    [IMPORT_IMAGE] = image_import, [IMPORT_FONT] = font_import,
    [IMPORT_SOUND] = sound_import, [IMPORT_PACKED_SOUND] = sound_import_packed,
    [IMPORT_MAP] = map_import,
};

/* Notes what a converter reads, and what it looks for in vain. */
typedef struct {
  Files files;
  Files *inner;
  Imported *imported;
} NotedFiles;

static Files *
note(Files *files, const char *path)
{
  NotedFiles *noted = (NotedFiles *)files;
  if (!imported_comes_from(noted->imported, path))
    buffer_add(&noted->imported->sources, path, strlen(path) + 1);
  return noted->inner;
}

static bool
noted_exists(Files *files, const char *path)
{
  Files *inner = ((NotedFiles *)files)->inner;
  if (inner->exists(inner, path))
    return true;
  note(files, path);
  return false;
}

static void
noted_list(Files *files, const char *folder, FileVisitor *visit, void *context)
{
  Files *inner = ((NotedFiles *)files)->inner;
  inner->list(inner, folder, visit, context);
}

static bool
noted_read(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  Files *inner = note(files, path);
  return inner->read(inner, path, most, contents, problem);
}

bool
import_file(Files *files, ImportKind kind, const char *path, Imported *imported, Problem *problem)
{
  NotedFiles noted = {{noted_exists, noted_list, noted_read}, files, imported};
  return converters[kind](&noted.files, path, &imported->stored, problem);
}
