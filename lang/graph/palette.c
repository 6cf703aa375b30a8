#include "lang/graph/palette.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "lang/shader/shader.h"

typedef enum {
  GROUP_INPUTS,
  GROUP_PARAMETERS,
  GROUP_COLOR,
  GROUP_ARITHMETIC,
  GROUP_PLACES,
  GROUP_SHAPING,
  GROUP_WAVES,
  GROUP_LOGIC,
  GROUP_FUNCTIONS,
  GROUP_COUNT,
} Group;

static const char *const group_titles[GROUP_COUNT] = {
    N_("Inputs"),  N_("Parameters and Constants"), N_("Color"), N_("Arithmetic"), N_("Places"),
    N_("Shaping"), N_("Waves and Noise"),          N_("Logic"), N_("Functions"),
};

/* What the table of built-ins does not say: where each is listed, and what it starts with. One that
 * is missing here is listed with the functions, starting from zeros. */
static const struct {
  Intrinsic intrinsic;
  Group group;
  const char *name, *operands[4];
  int main;
} starts[] = {
    {INTRINSIC_OWNTEXTURE, GROUP_COLOR, "pixel", {"UV"}},
    {INTRINSIC_TEXTURE, GROUP_COLOR, "texel", {"", "UV"}, 1},
    {INTRINSIC_MIX, GROUP_COLOR, "mixed", {"0", "1", "0.5"}},
    {INTRINSIC_RGB, GROUP_COLOR, "solid", {"1", "0.5", "0"}},
    {INTRINSIC_RGBA, GROUP_COLOR, "paint", {"1", "0.5", "0", "1"}},
    {INTRINSIC_MIN, GROUP_ARITHMETIC, "least", {"0", "1"}},
    {INTRINSIC_MAX, GROUP_ARITHMETIC, "most", {"0", "0"}},
    {INTRINSIC_ABS, GROUP_ARITHMETIC, "amount", {"0"}},
    {INTRINSIC_SIGN, GROUP_ARITHMETIC, "side", {"0"}},
    {INTRINSIC_SQRT, GROUP_ARITHMETIC, "root", {"1"}},
    {INTRINSIC_POW, GROUP_ARITHMETIC, "raised", {"1", "2"}},
    {INTRINSIC_EXP, GROUP_ARITHMETIC, "growth", {"0"}},
    {INTRINSIC_LOG, GROUP_ARITHMETIC, "logarithm", {"1"}},
    {INTRINSIC_PX, GROUP_PLACES, "offset", {"0", "0"}},
    {INTRINSIC_LENGTH, GROUP_PLACES, "radius", {"UV"}},
    {INTRINSIC_DISTANCE, GROUP_PLACES, "away", {"UV", "(0.5, 0.5)"}},
    {INTRINSIC_DOT, GROUP_PLACES, "along", {"UV", "1"}},
    {INTRINSIC_NORMALIZE, GROUP_PLACES, "direction", {"UV"}},
    {INTRINSIC_ATAN2, GROUP_PLACES, "angle", {"0", "1"}},
    {INTRINSIC_STEP, GROUP_SHAPING, "mask", {"0.5", "0"}, 1},
    {INTRINSIC_SMOOTHSTEP, GROUP_SHAPING, "fade", {"0", "1", "0.5"}, 2},
    {INTRINSIC_CLAMP, GROUP_SHAPING, "limited", {"0", "0", "1"}},
    {INTRINSIC_FLOOR, GROUP_SHAPING, "whole", {"0"}},
    {INTRINSIC_CEIL, GROUP_SHAPING, "above", {"0"}},
    {INTRINSIC_ROUND, GROUP_SHAPING, "rounded", {"0"}},
    {INTRINSIC_FRACT, GROUP_SHAPING, "fraction", {"0"}},
    {INTRINSIC_SIN, GROUP_WAVES, "wave", {"0"}},
    {INTRINSIC_COS, GROUP_WAVES, "wave", {"0"}},
    {INTRINSIC_TAN, GROUP_WAVES, "slope", {"0"}},
    {INTRINSIC_NOISE, GROUP_WAVES, "cloud", {"UV"}},
    {INTRINSIC_RND, GROUP_WAVES, "chance", {"UV"}},
};

static const struct {
  Group group;
  const char *title, *name, *left, *right, *help;
} operators[] = {
    [OP_POWER] = {GROUP_ARITHMETIC, N_("Power"), "raised", "1", "2",
                  N_("Raises a to the power of b.")},
    [OP_MULTIPLY] = {GROUP_ARITHMETIC, N_("Multiply"), "scaled", "1", "1",
                     N_("Makes a value larger or smaller, or tints a color.")},
    [OP_DIVIDE] = {GROUP_ARITHMETIC, N_("Divide"), "share", "1", "2",
                   N_("Divides a by b. Dividing by zero gives 0.")},
    [OP_FLOOR_DIVIDE] = {GROUP_ARITHMETIC, N_("Whole Divide"), "count", "1", "2",
                         N_("Divides a by b, and rounds down.")},
    [OP_MOD] = {GROUP_ARITHMETIC, N_("Remainder"), "rest", "1", "2",
                N_("What is left of a after dividing by b.")},
    [OP_ADD] = {GROUP_ARITHMETIC, N_("Add"), "sum", "0", "0",
                N_("Adds numbers, shifts a place, or lightens a color.")},
    [OP_SUBTRACT] = {GROUP_ARITHMETIC, N_("Subtract"), "difference", "1", "0",
                     N_("Takes b away from a.")},
    [OP_EQUAL] = {GROUP_LOGIC, N_("Equal"), "same", "0", "0",
                  N_("1 where a and b are the same, and otherwise 0.")},
    [OP_NOT_EQUAL] = {GROUP_LOGIC, N_("Not Equal"), "differs", "0", "0",
                      N_("1 where a and b differ, and otherwise 0.")},
    [OP_LESS] = {GROUP_LOGIC, N_("Less"), "under", "0", "0.5",
                 N_("1 where a is less than b, and otherwise 0.")},
    [OP_LESS_EQUAL] = {GROUP_LOGIC, N_("At Most"), "under", "0", "0.5",
                       N_("1 where a is at most b, and otherwise 0.")},
    [OP_GREATER] = {GROUP_LOGIC, N_("Greater"), "over", "0", "0.5",
                    N_("1 where a is greater than b, and otherwise 0.")},
    [OP_GREATER_EQUAL] = {GROUP_LOGIC, N_("At Least"), "over", "0", "0.5",
                          N_("1 where a is at least b, and otherwise 0.")},
    [OP_AND] = {GROUP_LOGIC, N_("And"), "both", "1", "1", N_("1 where neither a nor b is 0.")},
    [OP_OR] = {GROUP_LOGIC, N_("Or"), "either", "0", "0", N_("1 where a or b is not 0.")},
    [OP_NEGATE] = {GROUP_ARITHMETIC, N_("Negate"), "opposite", "TIME", NULL,
                   N_("Changes the sign.")},
    [OP_NOT] = {GROUP_LOGIC, N_("Not"), "unless", "0", NULL,
                N_("1 where the value is 0, and otherwise 0.")},
};

/* What no single built-in stands for. */
static const struct {
  Group group;
  PaletteItem item;
} recipes[] = {
    {GROUP_PARAMETERS,
     {PALETTE_PARAMETER, .title = N_("Number Parameter"), .name = "amount",
      .text = "USE NUMBER $ DEFAULT 0.5",
      .help = N_("A number with a slider, which the game can change."), .words = "USE NUMBER"}},
    {GROUP_PARAMETERS,
     {PALETTE_PARAMETER, .title = N_("Color Parameter"), .name = "tint",
      .text = "USE COLOR $ DEFAULT #FF8000",
      .help = N_("A color with a picker, which the game can change."), .words = "USE COLOR"}},
    {GROUP_PARAMETERS,
     {PALETTE_PARAMETER, .title = N_("Pair Parameter"), .name = "center",
      .text = "USE VECTOR $ DEFAULT (0.5, 0.5)",
      .help = N_("Two numbers with sliders, which the game can change."), .words = "USE VECTOR"}},
    {GROUP_PARAMETERS,
     {PALETTE_PARAMETER, .title = N_("Image Parameter"), .name = "picture",
      .text = "USE IMAGE $ DEFAULT \"last frame\"",
      .help = N_("Another picture, for TEXTURE to read."), .words = "USE IMAGE"}},
    {GROUP_PARAMETERS,
     {PALETTE_CONSTANT, .title = N_("Number"), .name = "value", .text = "0.5",
      .help = N_("A fixed number with a name.")}},
    {GROUP_PARAMETERS,
     {PALETTE_CONSTANT, .title = N_("Color"), .name = "ink", .text = "#FF8000",
      .help = N_("A fixed color with a name.")}},
    {GROUP_COLOR,
     {PALETTE_CALL, .title = N_("Brightness"), .name = "gray", .text = "DOT",
      .operands = {"IMAGE.rgb", "(0.3, 0.59, 0.11)"}, .words = "gray grey luminance",
      .help = N_("How light a color looks, from 0 to 1.")}},
    {GROUP_COLOR,
     {PALETTE_OPERATOR, .title = N_("Tint"), .name = "tinted", .op = OP_MULTIPLY,
      .operands = {"1", "(1, 1, 1)"},
      .help = N_("Multiplies red, green and blue, each by a number of its own.")}},
    {GROUP_COLOR,
     {PALETTE_CALL, .title = N_("Wash"), .name = "mixed", .text = "MIX",
      .operands = {"IMAGE", "RGBA(0, 0.5, 1, IMAGE.a)", "0.5"}, .words = "mix blend fog",
      .help = N_("Mixes a color into the picture, and leaves clear parts clear.")}},
    {GROUP_COLOR,
     {PALETTE_OPERATOR, .title = N_("Invert"), .name = "inverse", .op = OP_SUBTRACT,
      .operands = {"1", "IMAGE.rgb"}, .main = 1, .words = "negative",
      .help = N_("Turns light into dark, and dark into light.")}},
    {GROUP_COLOR,
     {PALETTE_CALL, .title = N_("With Alpha"), .name = "paint", .text = "RGBA",
      .operands = {"IMAGE.rgb", "IMAGE.a"}, .words = "opacity transparent",
      .help = N_("Joins red, green and blue to an alpha. At first that is the picture’s own.")}},
    {GROUP_PLACES,
     {PALETTE_CALL, .title = N_("Pair"), .name = "place", .text = "", .operands = {"0", "0"},
      .words = "vector xy", .help = N_("Joins two numbers.")}},
    {GROUP_PLACES,
     {PALETTE_CALL, .title = N_("Triple"), .name = "triple", .text = "",
      .operands = {"0", "0", "0"}, .words = "vector xyz", .help = N_("Joins three numbers.")}},
    {GROUP_LOGIC,
     {PALETTE_BLOCK, .title = "IF", .name = "choice",
      .text = "IF UV.x < 0.5 THEN\n\t$ = 1\nELSE\n\t$ = 0\nEND IF",
      .help = N_("Chooses between two values. Edit it as text.")}},
    {GROUP_LOGIC,
     {PALETTE_BLOCK, .title = "FOR", .name = "blurred", .words = "loop blur",
      .text = "FOR i = -2 TO 2\n\t$ += OWNTEXTURE(UV + PX(i, 0)) / 5\nNEXT",
      .help = N_("Repeats some lines. Edit it as text.")}},
    {GROUP_FUNCTIONS,
     {PALETTE_FUNCTION, .title = "FUNCTION", .name = "curve",
      .text = "FUNCTION $(x)\n\tRETURN x * x\nEND FUNCTION",
      .help = N_("A node of your own, to use many times. Edit it as text.")}},
};

static size_t
start_of(const Builtin *builtin)
{
  size_t i = 0;
  while (i < COUNT_OF(starts) && starts[i].intrinsic != builtin->intrinsic)
    i++;
  return i;
}

static const char *
first_image(const Graph *graph)
{
  EACH_ITEM (GraphNode, node, &graph->nodes)
    if (node->parameter && node->parameter->use == USE_IMAGE)
      return node->title;
  return NULL;
}

static void
add_builtin(GraphPalette *palette, const Graph *graph, const Builtin *builtin, Group group)
{
  PaletteItem item = {.kind = builtin->form == BUILTIN_VALUE ? PALETTE_INPUT : PALETTE_CALL,
                      .title = builtin->name,
                      .help = _(builtin->help),
                      .name = "value",
                      .text = builtin->name,
                      .words = builtin->alias,
                      .builtin = builtin};
  size_t start = start_of(builtin);
  Group own = item.kind == PALETTE_INPUT ? GROUP_INPUTS : GROUP_FUNCTIONS;
  for (size_t i = 0; item.kind == PALETTE_CALL && i < builtin_least_arguments(builtin); i++)
    item.operands[i] = "0";
  if (start < COUNT_OF(starts)) {
    own = starts[start].group;
    item.name = starts[start].name;
    item.main = starts[start].main;
    memcpy(item.operands, starts[start].operands, sizeof starts[start].operands);
  }
  if (builtin->intrinsic == INTRINSIC_TEXTURE && !(item.operands[0] = first_image(graph)))
    return;
  if (own == group)
    ARRAY_PUSH(&palette->items, item);
}

static void
add_builtins(GraphPalette *palette, const Graph *graph, Group group)
{
  /* Shaders' own come first, being what a shader is most likely to want. */
  const Topic *topic = &shading_topic;
  for (size_t next = 0; topic; topic = library_topic(graph->program->library, next++))
    for (size_t i = 0; i < topic->count && (next == 0 || topic != &shading_topic); i++)
      if (topic->builtins[i].flags & BUILTIN_IN_SHADER)
        add_builtin(palette, graph, &topic->builtins[i], group);
}

static void
add_operator(GraphPalette *palette, Operator op)
{
  ARRAY_PUSH(&palette->items, (PaletteItem){.kind = PALETTE_OPERATOR,
                                            .title = _(operators[op].title),
                                            .help = _(operators[op].help),
                                            .name = operators[op].name,
                                            .op = op,
                                            .operands = {operators[op].left, operators[op].right},
                                            .words = operator_text(op)});
}

static void
add_operators(GraphPalette *palette, Group group)
{
  static const Operator order[] = {OP_ADD,   OP_SUBTRACT,     OP_MULTIPLY, OP_DIVIDE,
                                   OP_POWER, OP_FLOOR_DIVIDE, OP_MOD,      OP_NEGATE};
  for (size_t i = 0; group == GROUP_ARITHMETIC && i < COUNT_OF(order); i++)
    add_operator(palette, order[i]);
  for (Operator op = OP_EQUAL; group == GROUP_LOGIC && op <= OP_NOT; op++)
    if (operators[op].group == group)
      add_operator(palette, op);
}

static void
add_own_functions(GraphPalette *palette, const Graph *graph)
{
  EACH_ITEM (GraphNode, node, &graph->nodes) {
    size_t count =
        node->kind == GRAPH_NODE_FUNCTION ? node_count(node->statement->items) : SIZE_MAX;
    if (count > PALETTE_MOST_OPERANDS)
      continue;
    const char *name = node->title;
    PaletteItem item = {PALETTE_CALL, .title = name, .help = _("A function of this shader."),
                        .name = "result", .text = name};
    for (size_t i = 0; i < count; i++)
      item.operands[i] = "0.5";
    ARRAY_PUSH(&palette->items, item);
  }
}

GraphPalette *
graph_palette_new(const Graph *graph)
{
  GraphPalette *palette = NEW(GraphPalette);
  palette->program = program_ref(graph->program);
  for (Group group = 0; group < GROUP_COUNT; group++) {
    size_t first = palette->items.count;
    for (size_t i = 0; i < COUNT_OF(recipes); i++) {
      PaletteItem item = recipes[i].item;
      item.title = _(item.title);
      item.help = _(item.help);
      if (recipes[i].group == group)
        ARRAY_PUSH(&palette->items, item);
    }
    if (group == GROUP_FUNCTIONS)
      add_own_functions(palette, graph);
    add_operators(palette, group);
    add_builtins(palette, graph, group);
    for (size_t i = first; i < palette->items.count; i++)
      palette->items.items[i].group = _(group_titles[group]);
  }
  return palette;
}

void
graph_palette_free(GraphPalette *palette)
{
  if (!palette)
    return;
  program_unref(palette->program);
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

int
palette_item_score(const PaletteItem *item, const char *search)
{
  if (!search[0])
    return 1;
  int by_title = closeness(item->title, search), by_words = closeness(item->words, search);
  if (by_title || by_words > 1)
    return by_title >= by_words ? 2 * by_title + 1 : 2 * by_words;
  return closeness(item->help, search) > 1 || closeness(item->group, search) > 1;
}

const char *
palette_name_for(const Node *expression)
{
  if (expression->kind == NODE_UNARY || expression->kind == NODE_BINARY)
    return operators[expression->op].name;
  if (expression->kind == NODE_VECTOR)
    return node_count(expression->items) == 3 ? "triple" : "place";
  if (expression->kind != NODE_CALL)
    return "part";
  if (!expression->symbol->builtin)
    return "result";
  size_t start = start_of(expression->symbol->builtin);
  return start < COUNT_OF(starts) ? starts[start].name : "value";
}

int
palette_main_operand(const Node *expression)
{
  bool is_builtin = expression->kind == NODE_CALL && expression->symbol->builtin;
  size_t start = is_builtin ? start_of(expression->symbol->builtin) : COUNT_OF(starts);
  return start < COUNT_OF(starts) ? starts[start].main : 0;
}

const char *
palette_operator_title(Operator op)
{
  return _(operators[op].title);
}
