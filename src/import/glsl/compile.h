/* The two things that the importer asks of glslang. */
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/problem.h"

typedef struct {
  enum { COMPILED, COMPILED_NOT_PARSED, COMPILED_NOT_LINKED } outcome;
  Buffer log;
  uint32_t *words; /* SPIR-V */
  size_t word_count;
} Compiled;

/* `text` has no #version line; `version` is that of desktop GLSL, such as 330. */
Compiled compile_to_spirv(const char *text, bool is_vertex, int version);
void compiled_free(Compiled *compiled);

/* Whether a whole shader is valid GLSL ES. If not, `problem` has the first word at fault. */
bool compile_check_es(const char *text, bool is_vertex, Problem *problem);
