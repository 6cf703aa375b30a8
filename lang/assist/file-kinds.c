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

FileKind
file_kind_of(const char *path)
{
  const char *dot = strrchr(path, '.');
  for (FileKind kind = 0; dot && kind < FILE_KIND_COUNT; kind++)
    for (const char *const *ending = file_kinds[kind].endings; *ending; ending++)
      if (ascii_equal_ignoring_case(dot + 1, *ending))
        return kind;
  return FILE_KIND_OTHER;
}

FileKind
file_kind_for_role(Role role)
{
  for (FileKind kind = 0; role != ROLE_NONE && kind < FILE_KIND_COUNT; kind++)
    if (file_kinds[kind].role == role)
      return kind;
  return FILE_KIND_DATA;
}
