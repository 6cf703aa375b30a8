/* Reads the globals of glslang's SPIR-V, and makes them plain ones. The module is trusted. */
#pragma once

#include "lang/glsl/stored.h"

typedef enum { GLOBAL_PLAIN, GLOBAL_UNIFORM, GLOBAL_IN, GLOBAL_OUT } GlobalKind;

/* A variable outside the functions, or a member of a block. */
typedef struct {
  const char *name;   /* as its file has it */
  const char *target; /* what to write for it in the finished text */
  GlobalKind kind;
  GlslType type;
  uint32_t columns;       /* of a matrix, or 0 */
  const char *other_type; /* a struct's name, "samplerCube" and so on; NULL if `type` says it all */
  const double *initial;  /* what a uniform's initializer gives, or NULL */
  bool is_used;
} Global;

static inline bool
global_can_be_parameter(const Global *global)
{
  return !global->other_type && !global->columns && (global->type.width || !global->type.length);
}

typedef struct {
  ARRAY(Global) globals;
  uint64_t operations; /* with each call written out */
  ARRAY(uint32_t) loop_lines;

  /* The module with no interface: it has only plain globals and samplers, and no decorations. Every
   * name starts with the prefix, so none can clash with the renderer's or with GLSL ES's words. Its
   * only line marks stand before the loops, and hold their numbers, which count on from
   * `loops_before`. */
  ARRAY(uint32_t) words;
} PlainModule;

PlainModule spirv_make_plain(const uint32_t *words, size_t count, char prefix,
                             uint32_t loops_before, Arena *arena);
void plain_module_free(PlainModule *module);
