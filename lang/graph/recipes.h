/* The nodes that are one expression. A recipe is that expression with holes in it: filling them
 * writes the node, and finding the same shape in a shader's text reads it again (see catalog.h). */
#pragma once

#include "lang/graph/graph.h"

enum { RECIPE_MOST_INPUTS = 8 };

/* In the order of the node list. */
typedef enum {
  GROUP_PATTERNS,
  GROUP_SHAPES,
  GROUP_COLOR,
  GROUP_BLENDING,
  GROUP_PICTURES,
  GROUP_PLACES,
  GROUP_SHAPING,
  GROUP_ARITHMETIC,
  GROUP_WAVES,
  GROUP_VECTORS,
  GROUP_LOGIC,
  GROUP_INPUTS,
  GROUP_PARAMETERS,
  GROUP_STRUCTURE,
  GROUP_OWN,
  GROUP_COUNT,
} RecipeGroup;

typedef struct {
  const char *name; /* of its hole and, translated, of its port */
  GraphType type;
  const char *start; /* what it holds in a new node */
  bool is_exact;     /* with any other number there, this is not that recipe */
} RecipeInput;

struct Recipe {
  RecipeGroup group;
  const char *title; /* NULL for that of the built-in that it calls; so too for `help` */
  const char *name;  /* for the value that it makes, until the user gives one */
  GraphType result;  /* GRAPH_ANY if that follows the inputs */
  const char *form;
  RecipeInput inputs[RECIPE_MOST_INPUTS]; /* up to the first that has no name */
  const char *help;
  const char *words;    /* others that it is found by, such as other programs' names for it */
  const char *function; /* the lines of the FUNCTION that `form` calls, which comes with it */
  int main;             /* the input that a wire is meant for, if its type fits */
};

/* Those that make pictures, and those that work with numbers. Each ends with one with no form. */
extern const Recipe picture_recipes[], number_recipes[];

/* For those tables. */
#define TAKES(type, name, start) \
  {                              \
    name, GRAPH_##type, start    \
  }
#define TAKES_UV TAKES(PAIR, N_("uv"), "UV")
