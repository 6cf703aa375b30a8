/* What a SHADER block did for one pixel, by line and by variable: for `sheen probe` and the pixel
 * inspector. */
#pragma once

#include "lang/shader/evaluate.h"

typedef struct {
  const Symbol *symbol;
  const Symbol *function; /* or pass; NULL in the last WHEN DRAWING, and for a pass itself */
  ShaderValue value;      /* its last */
} TracedVariable;

/* A line on which a statement starts. */
typedef struct {
  uint32_t file, number;
  Span span;            /* its statements, or a block's heading */
  uint32_t runs;        /* how often it gave its value; 0 if it was not reached */
  const Node *node;     /* what gave the value */
  const Symbol *symbol; /* the variable that it sets, or NULL */
  ShaderValue value;    /* the last; 0 wide if it has none */
  bool is_test;         /* the value says whether the lines under it ran */
  const char *fault;    /* the first, in translated words, or NULL */
  Span fault_span;
} TracedLine;

typedef struct {
  ARRAY(TracedVariable) variables; /* in the order in which they were first set */
  ARRAY(TracedLine) lines;         /* in the order of the text */
  ShaderValue color;
} Trace;

/* The result lends from the program. Release it with trace_free. */
Trace shader_trace(const Program *program, const Shader *shader, const ShaderInputs *inputs);
void trace_free(Trace *trace);

/* NULL if no statement of the shader starts on that line. */
const TracedLine *trace_find_line(const Trace *trace, uint32_t file, uint32_t number);
