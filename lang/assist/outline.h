/* How a program is laid out: which file it starts from, what it defines, and where new lines
 * belong. */
#pragma once

#include "lang/program.h"

/* Loads the program that a file of BASIC or GLSL is part of. That is the project's, if it uses the
 * file or the file has nothing to run or show by itself; else it starts from the file. NULL for
 * GLSL that the project does not use. */
Program *outline_load_program_of(Files *files, const char *path, const Library *library);

typedef enum {
  DEFINITION_ROUTINE,
  DEFINITION_SHADER,
  DEFINITION_BEHAVIOR,
  DEFINITION_IMAGE, /* these four are in the order of AssetKind */
  DEFINITION_MAP,
  DEFINITION_SOUND,
  DEFINITION_SONG,
} DefinitionKind;

typedef struct {
  DefinitionKind kind;
  Span span, name;
} Definition;

typedef ARRAY(Definition) Definitions;

/* Adds those of one file, in order. */
void outline_list_definitions(const Program *program, uint32_t file, Definitions *found);

/* The start of the main file's line after its set-up: the declarations that it opens with, and what
 * loads files, makes assets or sizes the screen before the first loop or frame. It may be the end
 * of a text whose last line has no line end. */
Span outline_end_of_setup(const Program *program);

/* Shaders stay together: a new one goes after the last, in `file` if that has any. The first goes
 * at the end of the main file. */
Span outline_place_for_shader(const Program *program, uint32_t file);
