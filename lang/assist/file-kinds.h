/* The kinds of file that a project holds, told by their names. */
#pragma once

#include "lang/builtin.h"

/* The file that a project's program starts from. */
#define MAIN_FILE "main.bas"

typedef enum {
  FILE_KIND_OTHER,
  FILE_KIND_BASIC,
  FILE_KIND_SHADER,
  FILE_KIND_IMAGE,
  FILE_KIND_SOUND,
  FILE_KIND_FONT,
  FILE_KIND_MAP,
  FILE_KIND_TILESET, /* also a template: what only a map names */
  FILE_KIND_DATA,
  FILE_KIND_COUNT
} FileKind;

typedef struct {
  const char *const *endings; /* in lower case and without the dot, up to a NULL */
  const char *command;        /* the statement that brings one into a program, or NULL */
  Role role;                  /* of the name that the statement gives it */
} FileKindRow;

extern const FileKindRow file_kinds[FILE_KIND_COUNT];

/* Ignores letter case. */
FileKind file_kind_of(const char *path);

bool file_has_ending(const char *path, const char *ending);

/* Tiled's maps and tile sets may be .json files, which only their text tells from a game's data. */
FileKind file_kind_with_text(const char *path, const char *text);

/* What things of that role are loaded from; FILE_KIND_DATA for a file that is read as it is. */
FileKind file_kind_for_role(Role role);

static inline bool
file_kind_is_code(FileKind kind)
{
  return kind == FILE_KIND_BASIC || kind == FILE_KIND_SHADER;
}
