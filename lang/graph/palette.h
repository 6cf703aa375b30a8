/* Everything that can be added to a graph, and a search through it. */
#pragma once

#include "lang/graph/catalog.h"
#include "lang/shader/evaluate.h"

typedef enum {
  PALETTE_RECIPE,   /* form */
  PALETTE_FUNCTION, /* form; its function is always a new one */
  PALETTE_GIVEN,    /* text: the name of a built-in value, parameter or pass, which needs no line */
  PALETTE_CONSTANT, /* text: the value */
  PALETTE_ARGUMENT, /* text: what the function's callers give for it */
  PALETTE_PARAMETER, /* text: its line, with $ standing for the name */
  PALETTE_BLOCK,     /* text: its lines, likewise */
  PALETTE_PASS,      /* likewise */
} PaletteKind;

typedef struct {
  PaletteKind kind;
  RecipeGroup group;
  const char *title, *help; /* translated */
  const char *name;         /* for the value that it makes, until the user gives one */
  GraphType result;
  const char *text;
  const char *words;  /* others that it is found by */
  const char *sample; /* a value that shows what it is, for one that has no form */
  Form form;          /* its recipe is NULL if it has none */
} PaletteItem;

typedef struct {
  ARRAY(PaletteItem) items; /* group by group */
  Program *program;         /* holds the names of the shader's own members */
  Catalog *catalog;
} GraphPalette;

GraphPalette *graph_palette_new(const Graph *graph);
void graph_palette_free(GraphPalette *palette);

/* Translated. */
const char *palette_group_title(RecipeGroup group);

/* The group that a wire of that type is most likely looking for. */
RecipeGroup palette_group_for(GraphType type);

/* How well an item answers a search: 0 for not at all, and higher for better. */
int palette_item_score(const PaletteItem *item, const char *search);

/* How well a wire suits an input that is meant for a type. */
typedef enum { FIT_NONE, FIT_CONVERTED, FIT_AS_IT_IS } Fit;
Fit palette_fit(const Graph *graph, Outlet from, GraphType wanted);

/* The input of the item that takes a wire from there, or GRAPH_NONE. */
int palette_input_for(const Graph *graph, const PaletteItem *item, Outlet from);

/* What the item gives while its input `slot`, which may be GRAPH_NONE, gets `carried`. */
GraphType palette_result(const PaletteItem *item, int slot, GraphType carried);

/* Whether the item can feed `to`, and take the wire that ends there now. */
bool palette_feeds(const Graph *graph, const PaletteItem *item, Inlet to);

/* Whether the item can be added in that frame: EXIT FOR needs a loop. */
bool palette_can_stand_in(const Graph *graph, const PaletteItem *item, int frame);

/* The name that a new line gets for the value of the node's expression. */
const char *palette_name_for(const GraphNode *node);

/* Whether the node is too much to be folded into another's line. */
bool palette_keeps_line(const Graph *graph, const GraphNode *node);

/* Draws what an item does into `pixels`, as straight RGBA; see samples.c. It reads nothing of the
 * user's, and so gives false for a shader's own members. */
bool palette_draw_sample(const PaletteItem *item, const Library *library, int width, int height,
                         uint8_t *pixels);
