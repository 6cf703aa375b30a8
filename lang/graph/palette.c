#include "lang/graph/palette.h"

#include <assert.h>
#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/graph/reading.h"

const char *
palette_group_title(RecipeGroup group)
{
  static const char *const titles[GROUP_COUNT] = {
      [GROUP_PATTERNS] = N_("Patterns"),     [GROUP_SHAPES] = N_("Shapes"),
      [GROUP_COLOR] = N_("Color"),           [GROUP_BLENDING] = N_("Blending"),
      [GROUP_PICTURES] = N_("Pictures"),     [GROUP_PLACES] = N_("UV"),
      [GROUP_SHAPING] = N_("Shaping"),       [GROUP_ARITHMETIC] = N_("Arithmetic"),
      [GROUP_WAVES] = N_("Waves"),           [GROUP_VECTORS] = N_("Vectors"),
      [GROUP_LOGIC] = N_("Logic"),           [GROUP_INPUTS] = N_("Inputs"),
      [GROUP_PARAMETERS] = N_("Parameters"), [GROUP_STRUCTURE] = N_("Structure"),
      [GROUP_OWN] = N_("This Shader"),
  };
  return _(titles[group]);
}

RecipeGroup
palette_group_for(GraphType type)
{
  switch (type) {
  case GRAPH_NUMBER: return GROUP_SHAPING;
  case GRAPH_PAIR: return GROUP_PLACES;
  case GRAPH_PICTURE: return GROUP_PICTURES;
  default: return GROUP_COLOR;
  }
}

/* clang-format off */
static const Recipe new_function = {
  GROUP_STRUCTURE, "FUNCTION", "result", GRAPH_ANY, "custom(value)", {TAKES(ANY, N_("value"), "UV.x")},
  N_("A node of your own, with a graph inside, to use many times."), "group subgraph custom",
  "RETURN value * value"};

/* What is not one expression. */
static const PaletteItem others[] = {
  {PALETTE_PARAMETER, GROUP_PARAMETERS, N_("Number Parameter"),
   N_("A number with a slider, which the game can change."), "amount", GRAPH_NUMBER,
   "USE NUMBER $ DEFAULT 0.5 FROM 0 TO 1", "use float uniform property slider",
   "MIX(#3584E4, #D0D4E0, STEP(0.5, UV.x)) * STEP(ABS(UV.y - 0.5), 0.15)"},
  {PALETTE_PARAMETER, GROUP_PARAMETERS, N_("Color Parameter"),
   N_("A color with a picker, which the game can change."), "tint", GRAPH_COLOR,
   "USE COLOR $ DEFAULT #FF8000", "use uniform property", "#FF8000"},
  {PALETTE_PARAMETER, GROUP_PARAMETERS, N_("Pair Parameter"),
   N_("Two numbers with sliders, which the game can change."), "center", GRAPH_PAIR,
   "USE VECTOR $ DEFAULT (0.5, 0.5) FROM 0 TO 1", "use vector2 uniform property",
   "STEP(MIN(ABS(UV.x - 0.6), ABS(UV.y - 0.4)), 0.025)"},
  {PALETTE_PARAMETER, GROUP_PARAMETERS, N_("Image Parameter"),
   N_("Another picture, such as an image that the program loads."), "picture", GRAPH_PICTURE,
   "USE IMAGE $ DEFAULT ", "use texture2d sampler uniform property", "IMAGE.gbra"},
  {PALETTE_CONSTANT, GROUP_PARAMETERS, N_("Number"), N_("A fixed number with a name."), "value",
   GRAPH_NUMBER, "0.5", "constant float value", "0.5"},
  {PALETTE_CONSTANT, GROUP_PARAMETERS, N_("Color"), N_("A fixed color with a name."), "ink",
   GRAPH_COLOR, "#FF8000", "constant", "#FF8000"},
  {PALETTE_ARGUMENT, GROUP_PARAMETERS, N_("Number Input"),
   N_("One more number for this function to be given."), "amount", GRAPH_NUMBER, "0.5",
   "argument group", "0.5"},
  {PALETTE_ARGUMENT, GROUP_PARAMETERS, N_("Pair Input"),
   N_("One more pair for this function to be given."), "place", GRAPH_PAIR, "UV",
   "argument group", "RGB(UV, 0)"},
  {PALETTE_ARGUMENT, GROUP_PARAMETERS, N_("Color Input"),
   N_("One more color for this function to be given."), "tint", GRAPH_COLOR, "#FF8000",
   "argument group", "#FF8000"},
  {PALETTE_BLOCK, GROUP_STRUCTURE, "IF",
   N_("A frame for the nodes to use where a test holds, and one for elsewhere."), "choice",
   GRAPH_COLOR, "IF UV.x < 0.5 THEN\n\t$ = IMAGE\nELSE\n\t$ = #3584E4\nEND IF", "branch condition",
   "MIX(IMAGE, #3584E4, STEP(0.5, UV.x))"},
  {PALETTE_BLOCK, GROUP_STRUCTURE, "SELECT CASE",
   N_("A frame for each of the values that a number may have."), "choice", GRAPH_COLOR,
   "SELECT CASE FLOOR(UV.x * 3)\nCASE 0\n\t$ = IMAGE\nCASE 1\n\t$ = #FF8000\nCASE ELSE\n"
   "\t$ = #3584E4\nEND SELECT", "switch",
   "MIX(MIX(IMAGE, #FF8000, STEP(0.33, UV.x)), #3584E4, STEP(0.66, UV.x))"},
  {PALETTE_BLOCK, GROUP_STRUCTURE, "FOR", N_("A frame whose nodes are repeated, with a counter."),
   "total", GRAPH_COLOR, "FOR @ = 1 TO 4\n\t$ += OWNTEXTURE(UV + PX(@ * 4, 0)) / 4\nNEXT",
   "loop repeat zone", "(IMAGE + OWNTEXTURE(UV + (0.1, 0)) + OWNTEXTURE(UV + (0.2, 0))) / 3"},
  {PALETTE_BLOCK, GROUP_STRUCTURE, "WHILE",
   N_("A frame whose nodes are repeated for as long as a test holds."), "reached", GRAPH_NUMBER,
   "$ = 0\nWHILE $ < UV.x\n\t$ += 0.125\nWEND", "loop repeat until", "CEIL(UV.x * 8) / 8"},
  {PALETTE_BLOCK, GROUP_STRUCTURE, "EXIT FOR", N_("Leaves the FOR loop that it is in, if a test holds."),
   "", GRAPH_STOPS, "IF UV.x > 0.5 THEN\n\tEXIT FOR\nEND IF", "break", "CEIL(MIN(UV.x, 0.5) * 8) / 8"},
  {PALETTE_PASS, GROUP_STRUCTURE, N_("Pass"),
   N_("A picture that is drawn first, by a graph of its own, for later ones to read anywhere."),
   "pass", GRAPH_PICTURE, "WHEN DRAWING $ !! scale(0.5)\n\tSET COLOR = IMAGE\nEND WHEN",
   "buffer render target viewport feedback", "OWNTEXTURE((FLOOR(UV * 10) + 0.5) / 10)"},
};
/* clang-format on */

static void
add_form(GraphPalette *palette, PaletteKind kind, Form form)
{
  const Recipe *recipe = form.recipe;
  const Name *called =
      form.tree->kind == NODE_CALL
          ? names_find(&palette->program->names, form.tree->name->text, form.tree->name->size)
          : NULL;
  const Symbol *symbol = called ? program_find_builtin(called, BUILTIN_IN_SHADER, true) : NULL;
  PaletteItem item = {kind,
                      recipe->group,
                      .name = recipe->name,
                      .result = recipe->result,
                      .words = recipe->words,
                      .form = form};
  assert(symbol || (recipe->title && recipe->help));
  item.title = recipe->title ? _(recipe->title) : symbol->builtin->name;
  item.help = _(recipe->help ? recipe->help : symbol->builtin->help);
  if (symbol && !form_is_compound(&form))
    item.text = symbol->builtin->name;
  ARRAY_PUSH(&palette->items, item);
}

/* A recipe for a plain call, to which add_hole gives inputs and close_call an end. */
static Recipe *
open_call(GraphPalette *palette, RecipeGroup group, const char *function)
{
  Recipe *recipe = ARENA_NEW(&palette->catalog->arena, Recipe);
  *recipe = (Recipe){group, function, "result",
                     .form = arena_format(&palette->catalog->arena, "%s(", function)};
  return recipe;
}

static void
add_hole(GraphPalette *palette, Recipe *recipe, const char *name, GraphType type)
{
  static const char *const starts[] = {"0.5", "0.5", "UV", "IMAGE.rgb", "IMAGE", "OWN", "[0, 1]"};
  int count = recipe_input_count(recipe);
  recipe->inputs[count] = (RecipeInput){name, type, starts[type]};
  recipe->form =
      arena_format(&palette->catalog->arena, "%s%s%s", recipe->form, count ? ", " : "", name);
}

static void
close_call(GraphPalette *palette, Recipe *recipe)
{
  recipe->form = arena_format(&palette->catalog->arena, "%s)", recipe->form);
  add_form(palette, PALETTE_RECIPE, catalog_parse(palette->catalog, recipe));
}

static bool
is_in_a_recipe(const GraphPalette *palette, const Builtin *builtin)
{
  EACH_ITEM (Form, form, &palette->catalog->forms)
    if (form->tree->kind == NODE_CALL &&
        ascii_equal_ignoring_case(form->tree->name->text, builtin->name))
      return true;
  return false;
}

static void
add_builtin(GraphPalette *palette, const Builtin *builtin)
{
  const Name *name = names_find(&palette->program->names, builtin->name, strlen(builtin->name));
  const Symbol *value = program_find_builtin(name, BUILTIN_IN_SHADER, false);
  if (builtin->form == BUILTIN_VALUE) {
    ARRAY_PUSH(&palette->items, (PaletteItem){PALETTE_GIVEN, GROUP_INPUTS, builtin->name,
                                              _(builtin->help), "", reading_symbol_type(value),
                                              builtin->name, builtin->alias, builtin->name});
  } else if (!is_in_a_recipe(palette, builtin) && builtin->arguments[0].kinds & KINDS_NUMBER) {
    Recipe *recipe = open_call(palette, GROUP_ARITHMETIC, builtin->name);
    recipe->title = NULL;
    recipe->words = builtin->alias;
    for (size_t i = 0; i < builtin_least_arguments(builtin); i++)
      add_hole(palette, recipe, builtin->arguments[i].name, GRAPH_ANY);
    close_call(palette, recipe);
  }
}

static void
add_builtins(GraphPalette *palette)
{
  /* Shaders' own come first, being what a shader is most likely to want. */
  const Topic *topic = &shading_topic;
  for (size_t next = 0; topic; topic = library_topic(palette->program->library, next++))
    for (size_t i = 0; i < topic->count && (next == 0 || topic != &shading_topic); i++)
      if (topic->builtins[i].flags & BUILTIN_IN_SHADER)
        add_builtin(palette, &topic->builtins[i]);
}

static bool
came_with_recipe(const GraphPalette *palette, const Node *routine)
{
  EACH_ITEM (Form, form, &palette->catalog->forms)
    if (form->recipe->function && strcmp(form->tree->name->text, routine->name->text) == 0 &&
        form_fits_function(form, routine))
      return true;
  return false;
}

static void
add_own_function(GraphPalette *palette, const Node *routine)
{
  if (node_count(routine->items) > RECIPE_MOST_INPUTS || came_with_recipe(palette, routine))
    return;
  Recipe *recipe = open_call(palette, GROUP_OWN, routine->symbol->spelling);
  recipe->help = N_("A function of this shader.");
  recipe->result = reading_symbol_type(routine->symbol);
  EACH_NODE (parameter, routine->items)
    add_hole(palette, recipe, parameter->name->text, reading_symbol_type(parameter->symbol));
  close_call(palette, recipe);
  ARRAY_LAST(&palette->items).title = recipe->title;
}

static void
add_own_members(GraphPalette *palette, const Graph *graph)
{
  EACH_NODE (member, graph->block->body) {
    if (member->kind == NODE_ROUTINE && member != graph->routine)
      add_own_function(palette, member);
    else if (member->kind != NODE_ROUTINE && member->name)
      ARRAY_PUSH(&palette->items,
                 (PaletteItem){PALETTE_GIVEN, GROUP_OWN, member->symbol->spelling,
                               member->kind == NODE_WHEN
                                   ? _("The picture of this pass.")
                                   : _("A parameter or constant of this shader."),
                               "", reading_symbol_type(member->symbol), member->symbol->spelling});
  }
}

/* The first image that the program loads, as it is written. */
static const char *
first_image(GraphPalette *palette)
{
  EACH_ITEM (Asset, asset, &palette->program->assets) {
    if (asset->role != ROLE_IMAGE || !asset->name || !asset->file)
      continue;
    Span span = asset->name->span;
    return arena_copy(&palette->catalog->arena,
                      program_source(palette->program, span)->text + span.start,
                      span.end - span.start);
  }
  return "\"last frame\"";
}

static void
add_others(GraphPalette *palette, const Graph *graph)
{
  for (size_t i = 0; i < COUNT_OF(others); i++) {
    PaletteItem item = others[i];
    item.title = _(item.title);
    item.help = _(item.help);
    if (item.kind == PALETTE_PARAMETER && item.result == GRAPH_PICTURE)
      item.text = arena_format(&palette->catalog->arena, "%s%s", item.text, first_image(palette));
    if (item.kind != PALETTE_ARGUMENT || graph_shows_function(graph))
      ARRAY_PUSH(&palette->items, item);
  }
  add_form(palette, PALETTE_FUNCTION, catalog_parse(palette->catalog, &new_function));
}

GraphPalette *
graph_palette_new(const Graph *graph)
{
  GraphPalette found = {.program = program_ref(graph->program), .catalog = catalog_new()};
  EACH_ITEM (Form, form, &found.catalog->forms)
    add_form(&found, PALETTE_RECIPE, *form);
  add_builtins(&found);
  add_others(&found, graph);
  add_own_members(&found, graph);

  GraphPalette *palette = NEW(GraphPalette);
  *palette = (GraphPalette){.program = found.program, .catalog = found.catalog};
  for (RecipeGroup group = 0; group < GROUP_COUNT; group++)
    EACH_ITEM (PaletteItem, item, &found.items)
      if (item->group == group)
        ARRAY_PUSH(&palette->items, *item);
  ARRAY_FREE(&found.items);
  return palette;
}

void
graph_palette_free(GraphPalette *palette)
{
  if (!palette)
    return;
  program_unref(palette->program);
  catalog_free(palette->catalog);
  ARRAY_FREE(&palette->items);
  free(palette);
}

/* 3 if `text` is `search`, 2 if one of its words starts so, 1 if it holds it, and otherwise 0. */
static int
closeness(const char *text, const char *search)
{
  int best = 0;
  for (const char *at = text; at && *at; at++) {
    size_t size = 0;
    while (search[size] && ascii_lower(at[size]) == ascii_lower(search[size]))
      size++;
    int here = search[size] ? 0 : at == text && !at[size] ? 3 : at == text || at[-1] == ' ' ? 2 : 1;
    best = here > best ? here : best;
  }
  return best;
}

static int
score_word(const PaletteItem *item, const char *word)
{
  const Recipe *recipe = item->form.recipe;
  int by_title = closeness(item->title, word), by_words = closeness(item->words, word);
  int by_call = recipe ? closeness(item->text, word) : 0;
  /* The English title still serves those who know it from elsewhere. */
  int by_english = recipe ? closeness(recipe->title, word) : 0;
  by_title = by_call > by_title ? by_call : by_title;
  by_words = by_english > by_words ? by_english : by_words;
  if (by_title || by_words > 1)
    return by_title >= by_words ? 2 * by_title + 1 : 2 * by_words;
  return closeness(item->help, word) > 1 || closeness(palette_group_title(item->group), word) > 1;
}

/* Every word must be found, unless they all stand together in the title. */
int
palette_item_score(const PaletteItem *item, const char *search)
{
  int score = 1 + (search[0] ? 100 * closeness(item->title, search) / 3 : 0);
  while (*(search += strspn(search, " "))) {
    char word[64] = "";
    size_t size = strcspn(search, " ");
    memcpy(word, search, size < sizeof word ? size : sizeof word - 1);
    int found = score_word(item, word);
    if (!found)
      return 0;
    score += 34 * found;
    search += size;
  }
  return score;
}

static Fit
fit_of(GraphType carried, GraphType wanted)
{
  if (carried == wanted ||
      (carried <= GRAPH_COLOR && wanted <= GRAPH_COLOR && (!carried || !wanted)))
    return FIT_AS_IT_IS;
  bool makes_color = carried == GRAPH_NUMBER || carried == GRAPH_TRIPLE || carried == GRAPH_PICTURE;
  return (wanted == GRAPH_COLOR && makes_color) ||
                 (wanted == GRAPH_TRIPLE && carried == GRAPH_COLOR)
             ? FIT_CONVERTED
             : FIT_NONE;
}

Fit
palette_fit(const Graph *graph, Outlet from, GraphType wanted)
{
  const Symbol *symbol = graph_output(graph, from)->symbol;
  bool is_own_pixel =
      symbol && symbol->builtin && symbol->builtin->intrinsic == INTRINSIC_IMAGE && !from.parts[0];
  return is_own_pixel && wanted == GRAPH_PICTURE ? FIT_CONVERTED
                                                 : fit_of(graph_outlet_type(graph, from), wanted);
}

int
palette_input_for(const Graph *graph, const PaletteItem *item, Outlet from)
{
  const Recipe *recipe = item->form.recipe;
  int found = GRAPH_NONE;
  Fit best = FIT_NONE;
  for (int i = 0; recipe && i < recipe_input_count(recipe); i++) {
    const RecipeInput *input = &recipe->inputs[i];
    Fit fit = input->is_exact ? FIT_NONE : palette_fit(graph, from, input->type);
    /* An input of any size beside one of a fixed size is sure to take only a number. */
    bool is_free = i == recipe->main || recipe->result == GRAPH_ANY;
    if (input->type == GRAPH_ANY && !is_free && graph_outlet_type(graph, from) > GRAPH_NUMBER)
      continue;
    if (fit > best || (fit == FIT_AS_IT_IS && i == recipe->main)) {
      best = fit;
      found = i;
    }
  }
  return found;
}

GraphType
palette_result(const PaletteItem *item, int slot, GraphType carried)
{
  if (item->result != GRAPH_ANY)
    return item->result;
  const RecipeInput *inputs = item->form.recipe->inputs;
  if (slot != GRAPH_NONE && inputs[slot].type == GRAPH_ANY)
    return carried;
  const char *start = inputs[0].name ? inputs[0].start : "";
  return strcmp(start, "UV") == 0      ? GRAPH_PAIR
         : strcmp(start, "IMAGE") == 0 ? GRAPH_COLOR
                                       : GRAPH_NUMBER;
}

bool
palette_feeds(const Graph *graph, const PaletteItem *item, Inlet to)
{
  const GraphNode *node = graph_node(graph, to.node);
  const GraphInput *input = graph_input(graph, to);
  int slot = graph_is_wired(input) ? palette_input_for(graph, item, input->source) : GRAPH_NONE;
  if (graph_is_wired(input) && slot == GRAPH_NONE)
    return false;
  GraphType result = palette_result(item, slot, input->type);
  if (fit_of(result, input->wanted ? input->wanted : input->type))
    return true;
  /* An input of any size takes a number, or what the node works with. */
  return !input->wanted && input->type <= GRAPH_COLOR &&
         (result == GRAPH_NUMBER ||
          (node->outputs.count && !graph_is_closed(node) && result == node->outputs.items[0].type));
}

bool
palette_can_stand_in(const Graph *graph, const PaletteItem *item, int frame)
{
  if (item->kind != PALETTE_BLOCK || item->name[0])
    return true;
  for (; frame != GRAPH_NONE; frame = graph_node(graph, frame)->frame)
    if (graph_node(graph, frame)->kind == GRAPH_NODE_BLOCK &&
        graph_node(graph, frame)->statement->kind == NODE_FOR)
      return true;
  return false;
}

const char *
palette_name_for(const GraphNode *node)
{
  if (node->recipe)
    return node->recipe->name;
  if (reading_calls_color(node->expression) || node->statement->kind == NODE_SET_COLOR)
    return node->outputs.items[0].type == GRAPH_COLOR ? "paint" : "value";
  return node->expression->kind == NODE_CALL && !node->expression->symbol->builtin ? "result"
                                                                                   : "value";
}

bool
palette_keeps_line(const Graph *graph, const GraphNode *node)
{
  EACH_ITEM (Form, form, &graph->catalog->forms)
    if (form->recipe == node->recipe)
      return form_is_compound(form);
  return node->expression->kind != NODE_CALL;
}
