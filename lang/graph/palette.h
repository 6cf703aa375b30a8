/* Everything that can be added to a shader's graph, and a search through it. */
#pragma once

#include "lang/graph/graph.h"

typedef enum {
  PALETTE_INPUT,     /* a built-in value, which needs no line of its own */
  PALETTE_PARAMETER, /* text: its line, with $ standing for the name */
  PALETTE_CONSTANT,  /* text: the value */
  PALETTE_OPERATOR,  /* op, operands */
  PALETTE_CALL,      /* text: the function's name, or "" for a vector; operands */
  PALETTE_BLOCK,     /* text: its lines, likewise */
  PALETTE_FUNCTION,  /* likewise */
} PaletteKind;

enum { PALETTE_MOST_OPERANDS = 8 };

typedef struct {
  PaletteKind kind;
  const char *group, *title, *help; /* translated */
  const char *name;                 /* for the value that it makes, until the user gives one */
  const char *text;
  Operator op;
  const char *operands[PALETTE_MOST_OPERANDS]; /* what it starts with, up to the first NULL */
  int main;                                    /* the operand that a wire is meant for */
  const char *words;                           /* others that it is found by */
  const Builtin *builtin;
} PaletteItem;

typedef struct {
  ARRAY(PaletteItem) items; /* group by group */
  Program *program;         /* holds the names of the shader's own functions and images */
} GraphPalette;

GraphPalette *graph_palette_new(const Graph *graph);
void graph_palette_free(GraphPalette *palette);

/* How well an item answers a search: 0 for not at all, and higher for better. */
int palette_item_score(const PaletteItem *item, const char *search);

/* The name that a new line gets for the value of `expression`. */
const char *palette_name_for(const Node *expression);

/* The operand of `expression` that a wire is most likely meant for. */
int palette_main_operand(const Node *expression);

/* What an operator is called, such as "Multiply". */
const char *palette_operator_title(Operator op);
