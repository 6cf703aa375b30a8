#include "lang/assist/file-kinds.h"

#include <string.h>

#include "base/utf8.h"

#define ENDINGS(...) ((const char *const[]){__VA_ARGS__, NULL})

const FileKindRow file_kinds[FILE_KIND_COUNT] = {
    [FILE_KIND_OTHER] = {ENDINGS(NULL)},
    [FILE_KIND_BASIC] = {ENDINGS("bas"), "INCLUDE"},
    [FILE_KIND_SHADER] = {ENDINGS("glsl", "fs", "frag", "vs"), "LOADSHADER", ROLE_SHADER},
    [FILE_KIND_IMAGE] = {ENDINGS("png", "jpg", "jpeg", "bmp", "gif", "webp", "ase", "aseprite"),
                         "LOADIMG", ROLE_IMAGE},
    [FILE_KIND_SOUND] = {ENDINGS("wav", "ogg", "oga", "opus", "mp3", "flac", "aif", "aiff", "aifc",
                                 "mod", "xm", "s3m", "it"),
                         "LOADSOUND", ROLE_SOUND},
    [FILE_KIND_FONT] = {ENDINGS("ttf", "otf", "ttc", "fnt"), "LOADFONT", ROLE_FONT},
    [FILE_KIND_MAP] = {ENDINGS("tmx", "tmj", "ldtk"), "LOADMAP", ROLE_MAP},
    [FILE_KIND_TILESET] = {ENDINGS("tsx", "tsj", "tx", "tj", "ldtkl")},
    [FILE_KIND_DATA] = {ENDINGS("txt", "csv", "json")},
};

bool
file_has_ending(const char *path, const char *ending)
{
  const char *dot = strrchr(path, '.');
  return dot && ascii_equal_ignoring_case(dot + 1, ending);
}

FileKind
file_kind_of(const char *path)
{
  for (FileKind kind = 0; kind < FILE_KIND_COUNT; kind++)
    for (const char *const *ending = file_kinds[kind].endings; *ending; ending++)
      if (file_has_ending(path, *ending))
        return kind;
  return FILE_KIND_OTHER;
}

FileKind
file_kind_with_text(const char *path, const char *text)
{
  if (!file_has_ending(path, "json") || !strstr(text, "\"tilewidth\""))
    return file_kind_of(path);
  if (strstr(text, "\"tilesets\"") && strstr(text, "\"layers\""))
    return FILE_KIND_MAP;
  return strstr(text, "\"tilecount\"") ? FILE_KIND_TILESET : FILE_KIND_DATA;
}

FileKind
file_kind_for_role(Role role)
{
  for (FileKind kind = 0; role != ROLE_NONE && kind < FILE_KIND_COUNT; kind++)
    if (file_kinds[kind].role == role)
      return kind;
  return FILE_KIND_DATA;
}
