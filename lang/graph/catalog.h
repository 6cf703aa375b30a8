/* The recipes with their forms parsed, and the reading of an expression as one of them. */
#pragma once

#include "lang/graph/recipes.h"

typedef struct {
  const Recipe *recipe;
  const Node *tree; /* of its form, whose spans count in that text */
  int weight;       /* how much of an expression it accounts for */
} Form;

typedef struct Catalog {
  ARRAY(Form) forms;
  Names names;
  Arena arena;
} Catalog;

Catalog *catalog_new(void);
void catalog_free(Catalog *catalog);

/* Parses the form of any recipe. It lives as long as the catalog. */
Form catalog_parse(Catalog *catalog, const Recipe *recipe);

int recipe_input_count(const Recipe *recipe);

/* Whether it is more than one operator or call, and so deserves a line and a name. */
bool form_is_compound(const Form *form);

/* Whether a shader's function has the parameters of the one that the form brings along. */
bool form_fits_function(const Form *form, const Node *routine);

/* Writes the form with what `fill` gives for each hole, which is `piece` of the form's tree. */
typedef const char *HoleFiller(void *context, int hole, const Node *piece, const Node *parent);
void form_write(const Form *form, HoleFiller *fill, void *context, Buffer *out);

/* What a node takes. It owns `uses`, which has more than one place only for a plain value. */
typedef struct {
  const char *label; /* translated */
  GraphType wanted;
  TreeNodes uses;
} Operand;

/* An expression that is not plain, as a node. The texts live as long as the graph. */
typedef struct {
  const Form *form; /* NULL if no recipe fits */
  const char *title;
  ARRAY(Operand) operands;
} Operation;

Operation catalog_read(Graph *graph, const Node *expression);
void operation_free(Operation *operation);
