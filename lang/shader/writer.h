/* The state that the parts of the GLSL generator share. */
#pragma once

#include "lang/shader/code.h"
#include "lang/shader/helpers.h"

typedef struct {
  const Shader *shader;
  const ShaderOptions *options;
  const Node *shown_node; /* without its brackets */
  ShaderGlsl *glsl;
  Buffer code;     /* the function being written */
  Buffer finished; /* those before it; the helpers that they turn out to need go first of all */
  Helpers helpers;
  ARRAY(const List *) lists; /* those whose readers are written */
  size_t literal_room;       /* how many numbers may be uniforms */
  const Function *function;
  bool has_loops;
  int indent;
  int depth;              /* blocks, else-ifs and operations around what is being written */
  uint32_t made_up_count; /* of the names that the writer has invented */
} Writer;

/* WebGL refuses a syntax tree more than 256 deep, and each step of `depth` is at most two levels of
 * it. The checker keeps blocks below 100, so that there is always room for an expression. */
enum { DEEPEST_ELSE = 12, DEEPEST_OPERATION = 118 };

/* Moves `code` to the end of `finished`. */
void writer_finish_function(Writer *writer);

/* A user's name gets a prefix, so that it is none of GLSL's. One that GLSL cannot spell becomes the
 * prefix and `number`. */
void write_name(Buffer *out, char prefix, const Name *name, uint32_t number);

void write_variable(Writer *writer, const Variable *variable);
void write_function_name(Writer *writer, const Function *function);
void write_picks(Writer *writer, const uint8_t picks[4], uint32_t count);
void write_value(Writer *writer, const Term *term);

/* Writes the value as it is, never as a uniform. */
void write_constant(Buffer *out, ShaderValue value);

/* Writes a bool that needs no brackets before &&. */
void write_condition(Writer *writer, const Term *term);

/* write-lists.c: each of these takes a term of its kind. */
void write_item(Writer *writer, const Term *item);
void write_length(Buffer *out, const Term *list);
void write_ramp(Writer *writer, const Term *ramp);
