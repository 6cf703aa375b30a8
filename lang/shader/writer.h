/* The state that the two halves of the GLSL generator share. */
#pragma once

#include "lang/shader/code.h"
#include "lang/shader/helpers.h"

typedef struct {
  const ShaderOptions *options;
  const Node *shown_node; /* without its brackets */
  ShaderGlsl *glsl;
  Buffer code; /* the functions; the helpers that they turn out to need go before them */
  Helpers helpers;
  const Function *function;
  int indent;
} Writer;

/* A user's name gets a prefix, so that it is none of GLSL's. One that GLSL cannot spell becomes the
 * prefix and `number`. */
void write_name(Buffer *out, char prefix, const Name *name, uint32_t number);

void write_variable(Writer *writer, const Variable *variable);
void write_function_name(Writer *writer, const Function *function);
void write_picks(Writer *writer, const uint8_t picks[4], uint32_t count);
void write_value(Writer *writer, const Term *term);

/* Writes a bool that needs no brackets before &&. */
void write_condition(Writer *writer, const Term *term);
