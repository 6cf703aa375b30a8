#include "lang/graph/thumbnails.h"

#include <math.h>
#include <string.h>

#include "lang/assist/shader-variables.h"
#include "lang/graph/reading.h"
#include "lang/maths.h"
#include "lang/shader/pictures.h"

/* Each output has a slot for its value at the present pixel, and so has a node with none. */
typedef struct {
  const Node *node;
  ShaderEventKind kind;
  int slot;
} Watch;

typedef struct {
  const Graph *graph;
  int *first_slots; /* of each node */
  ShaderValue *values;
  ARRAY(Watch) list;
  Watch *table; /* the list again, by a hash of its nodes; one node may have several */
  size_t mask;
  int walked; /* the graph's node whose statement is being walked */
} Recorder;

static size_t
hash_of(const Node *node)
{
  return (size_t)(((uint64_t)(uintptr_t)node * UINT64_C(0x9E3779B97F4A7C15)) >> 40);
}

static void
observe(void *context, const ShaderEvent *event)
{
  Recorder *recorder = context;
  const Watch *watch;
  for (size_t at = hash_of(event->node); (watch = &recorder->table[at & recorder->mask])->node;
       at++)
    if (watch->node == event->node && watch->kind == event->kind)
      recorder->values[watch->slot] = event->value;
}

static void
watch(Recorder *recorder, const Node *node, ShaderEventKind kind, int port)
{
  ARRAY_PUSH(&recorder->list, (Watch){node, kind, recorder->first_slots[recorder->walked] + port});
}

static bool
watch_setting(const Node *statement, const Node *parent, void *context)
{
  Recorder *recorder = context;
  const GraphNode *node = graph_node(recorder->graph, recorder->walked);
  const Symbol *symbol = reading_target(statement);
  bool is_block = node->kind == GRAPH_NODE_MERGE || node->kind == GRAPH_NODE_FOLDED;
  if (statement->kind == NODE_RETURN && !is_block)
    watch(recorder, statement, SHADER_EVENT_RESULT, 0);
  for (int port = 0; port < (int)node->outputs.count; port++)
    if ((symbol || statement->kind == NODE_SET_COLOR) && node->outputs.items[port].symbol == symbol)
      watch(recorder, statement, symbol ? SHADER_EVENT_ASSIGNED : SHADER_EVENT_RESULT, port);
  return true;
}

static void
watch_node(Recorder *recorder, const GraphNode *node)
{
  const Graph *graph = recorder->graph;
  switch (node->kind) {
  case GRAPH_NODE_ARGUMENT: watch(recorder, node->statement, SHADER_EVENT_ASSIGNED, 0); break;
  case GRAPH_NODE_PASS: watch(recorder, node->statement, SHADER_EVENT_PASS, 0); break;
  case GRAPH_NODE_OPERATION: watch(recorder, node->expression, SHADER_EVENT_VALUE, 0); break;
  case GRAPH_NODE_TEST:
    if (!node->tested)
      watch(recorder, node->expression, SHADER_EVENT_VALUE, 0);
    break;
  case GRAPH_NODE_VALUE:
  case GRAPH_NODE_ENTRY:
  case GRAPH_NODE_MERGE:
  case GRAPH_NODE_FOLDED: reading_walk(node->statement, NULL, watch_setting, recorder); break;
  case GRAPH_NODE_RESULT:
    if (graph_shows_function(graph))
      reading_walk(graph->routine, NULL, watch_setting, recorder);
    else if (graph_part_key(graph->routine))
      watch(recorder, graph->routine, SHADER_EVENT_PASS, 0);
    break;
  default: break;
  }
}

static int
start_recording(Recorder *recorder)
{
  const Graph *graph = recorder->graph;
  int slots = 0;
  recorder->first_slots = NEW_MANY(int, graph->nodes.count);
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    recorder->first_slots[recorder->walked = i] = slots;
    watch_node(recorder, node);
    slots += node->outputs.count ? (int)node->outputs.count : 1;
  }

  for (recorder->mask = 255; recorder->mask < recorder->list.count * 4;)
    recorder->mask = recorder->mask * 2 + 1;
  recorder->table = NEW_MANY(Watch, recorder->mask + 1);
  EACH_ITEM (Watch, entry, &recorder->list) {
    size_t at = hash_of(entry->node);
    while (recorder->table[at & recorder->mask].node)
      at++;
    recorder->table[at & recorder->mask] = *entry;
  }
  recorder->values = NEW_MANY(ShaderValue, slots);
  return slots;
}

static ShaderValue
sample(ShaderPicture picture, const float uv[2])
{
  Sampler sampler = sampler_of(&picture, true);
  return sampler_nearest(&sampler, uv);
}

static ShaderValue
builtin_value(const Builtin *builtin, const ShaderInputs *inputs)
{
  switch (builtin->intrinsic) {
  case INTRINSIC_OWN: return sample(inputs->own, inputs->uv);
  case INTRINSIC_BEHIND: return sample(inputs->behind, inputs->uv);
  case INTRINSIC_PI: return (ShaderValue){1, {(float)MATHS_PI}};
  case INTRINSIC_TRUE: return (ShaderValue){1, {1}};
  case INTRINSIC_FALSE: return (ShaderValue){1, {0}};
  default: return shader_input_value(inputs, builtin->intrinsic, inputs->uv);
  }
}

/* The value of a node that no statement works out. */
static ShaderValue
given_value(const Graph *graph, const GraphOutput *output, const ShaderInputs *inputs)
{
  const Symbol *symbol = output->symbol;
  if (symbol->builtin)
    return builtin_value(symbol->builtin, inputs);

  ShaderValue value = {output->type <= GRAPH_COLOR ? output->type : 0};
  for (size_t i = 0; i < graph->shader->parameter_count; i++) {
    const ShaderParameter *parameter = &graph->shader->parameters[i];
    if (parameter->parameter != symbol->parameter)
      continue;
    if (parameter->width == 0)
      return sample(inputs->images[parameter->index], inputs->uv);
    memcpy(value.parts, inputs->numbers.at + parameter->index, value.width * sizeof(float));
    return value;
  }
  Constant constant = symbol->parameter ? symbol->parameter->value : symbol->constant;
  for (uint32_t i = 0; i < value.width; i++)
    value.parts[i] = (float)constant.parts[i];
  return value;
}

/* What a block did not set at this pixel is what it was before. */
static void
fill_unset(Recorder *recorder, int number, const ShaderInputs *inputs)
{
  const Graph *graph = recorder->graph;
  const GraphNode *node = graph_node(graph, number);
  ShaderValue *values = recorder->values + recorder->first_slots[number];
  if (node->is_member && node->outputs.count && node->kind != GRAPH_NODE_OPERATION &&
      node->kind != GRAPH_NODE_PASS)
    values[0] = given_value(graph, &node->outputs.items[0], inputs);

  bool is_block = node->kind == GRAPH_NODE_MERGE || node->kind == GRAPH_NODE_FOLDED;
  for (size_t port = 0; is_block && port < node->outputs.count; port++) {
    const GraphOutput *output = &node->outputs.items[port];
    if (values[port].width || output->type > GRAPH_COLOR)
      continue;
    values[port] =
        output->before.node != GRAPH_NONE
            ? recorder->values[recorder->first_slots[output->before.node] + output->before.port]
        : output->symbol ? (ShaderValue){output->type}
                         : sample(inputs->own, inputs->uv);
  }
}

static void
measure_range(Thumbnail *thumbnail, const ShaderValue *values, size_t count)
{
  for (const ShaderValue *value = values; value < values + count; value++) {
    thumbnail->is_flat &= value->width > 0;
    for (uint32_t i = 0; i < value->width; i++) {
      float part = value->parts[i];
      thumbnail->is_flat &= part == values->parts[i];
      if (!isfinite(part))
        continue;
      thumbnail->least = part < thumbnail->least ? part : thumbnail->least;
      thumbnail->most = part > thumbnail->most ? part : thumbnail->most;
    }
    if (value->width)
      thumbnail->sample = *value;
  }
  thumbnail->is_stretched = !thumbnail->is_flat && thumbnail->sample.width <= 2 &&
                            (thumbnail->least < 0 || thumbnail->most > 1) &&
                            thumbnail->most > thumbnail->least &&
                            isfinite(thumbnail->most - thumbnail->least);
}

static Thumbnail
make_thumbnail(const ShaderValue *values, size_t count)
{
  Thumbnail made = {NEW_MANY(uint8_t, count * 4), .least = INFINITY, .most = -INFINITY,
                    .is_flat = true};
  measure_range(&made, values, count);
  for (size_t pixel = 0; pixel < count; pixel++) {
    ShaderValue value = values[pixel];
    for (uint32_t i = 0; made.is_stretched && i < value.width; i++)
      value.parts[i] = (value.parts[i] - made.least) / (made.most - made.least);
    ShaderValue color = value.width ? shader_value_as_color(value) : (ShaderValue){0};
    for (int i = 0; i < 4; i++)
      made.pixels[pixel * 4 + i] = (uint8_t)lrintf(color.parts[i] * 255);
  }
  return made;
}

int
thumbnails_shown_port(const GraphNode *node)
{
  int shown = 0;
  for (int port = 1; port < (int)node->outputs.count; port++)
    if (node->outputs.items[port].wire_count >= node->outputs.items[shown].wire_count)
      shown = port;
  return shown;
}

ShaderOptions
thumbnails_enlarge(const Graph *graph, const GraphNode *node)
{
  const GraphOutput *output =
      node->outputs.count ? &node->outputs.items[thumbnails_shown_port(node)] : NULL;
  const Symbol *symbol = output ? output->symbol : NULL;
  const Node *shown = NULL;
  if (output && output->type == GRAPH_LIST)
    return (ShaderOptions){0};
  switch (node->kind) {
  case GRAPH_NODE_PARAMETER:
  case GRAPH_NODE_PASS: shown = node->statement; break;
  case GRAPH_NODE_INPUT:
    if (symbol && symbol->builtin && output->type <= GRAPH_COLOR)
      shown = shader_find_node(graph->shader, node->span);
    break;
  case GRAPH_NODE_OPERATION:
  case GRAPH_NODE_TEST: shown = node->is_member ? NULL : node->expression; break;
  case GRAPH_NODE_VALUE:
    shown = node->is_member || node->statement->kind == NODE_CONST ? NULL : node->statement;
    break;
  case GRAPH_NODE_ARGUMENT:
  case GRAPH_NODE_MERGE:
  case GRAPH_NODE_FOLDED:
    if (symbol && output->type <= GRAPH_COLOR)
      return (ShaderOptions){.shown_variable = symbol, .shown_node = node->statement};
    break;
  case GRAPH_NODE_RESULT:
    shown = graph_shows_function(graph)      ? node->statement
            : graph_part_key(graph->routine) ? graph->routine
                                             : NULL;
    break;
  default: break;
  }
  return (ShaderOptions){.shown_node = shown};
}

static bool
has_value(const GraphNode *node)
{
  return node->outputs.count > 0 || (node->kind == GRAPH_NODE_TEST && !node->tested) ||
         node->kind == GRAPH_NODE_RESULT;
}

Thumbnails
thumbnails_make(const Graph *graph, const ShaderInputs *inputs, int width, int height,
                const bool *wanted, const atomic_bool *cancelled)
{
  Thumbnails made = {width, height};
  Recorder recorder = {graph};
  int slot_count = start_recording(&recorder), count = (int)graph->nodes.count;
  size_t size = (size_t)width * height;
  ShaderValue **planes = NEW_MANY(ShaderValue *, count);
  for (int i = 0; i < count; i++)
    if (has_value(graph_node(graph, i)) && (!wanted || wanted[i]))
      planes[i] = NEW_MANY(ShaderValue, size);

  ShaderInputs at = *inputs;
  ShaderPassCache cache = {0};
  at.cache = &cache;
  for (int pixel = 0; pixel < width * height && !(cancelled && *cancelled); pixel++) {
    int x = pixel % width, y = pixel / width;
    at.uv[0] = ((float)x + 0.5F) / (float)width;
    at.uv[1] = ((float)y + 0.5F) / (float)height;
    memset(recorder.values, 0, slot_count * sizeof *recorder.values);
    ShaderValue result = shader_evaluate(graph->shader, &at, observe, &recorder);
    if (!graph_part_key(graph->routine))
      recorder.values[slot_count - 1] = result;
    for (int i = 0; i < count; i++) {
      fill_unset(&recorder, i, &at);
      if (planes[i])
        planes[i][pixel] =
            recorder.values[recorder.first_slots[i] + thumbnails_shown_port(graph_node(graph, i))];
    }
  }

  for (int i = 0; i < count; i++) {
    ARRAY_PUSH(&made.nodes, planes[i] ? make_thumbnail(planes[i], size) : (Thumbnail){0});
    free(planes[i]);
  }
  shader_pass_cache_free(&cache);
  free(planes);
  free(recorder.first_slots);
  free(recorder.values);
  free(recorder.table);
  ARRAY_FREE(&recorder.list);
  return made;
}

void
thumbnails_free(Thumbnails *thumbnails)
{
  EACH_ITEM (Thumbnail, thumbnail, &thumbnails->nodes)
    free(thumbnail->pixels);
  ARRAY_FREE(&thumbnails->nodes);
}

static bool
is_clock(const Symbol *symbol)
{
  return symbol && symbol->builtin &&
         (symbol->builtin->intrinsic == INTRINSIC_TIME ||
          symbol->builtin->intrinsic == INTRINSIC_FRAME);
}

/* A function or a pass may read it too. */
static bool
look_for_clock(const Node *piece, const Node *parent, void *context)
{
  *(bool *)context |= (piece->kind == NODE_NAME && is_clock(piece->symbol)) ||
                      (piece->kind == NODE_CALL && piece->symbol && !piece->symbol->builtin);
  return true;
}

bool *
thumbnails_find_moving(const Graph *graph)
{
  bool *moving = NEW_MANY(bool, graph->nodes.count), has_any = false;
  for (int i = 0; i < graph_count(graph); i++) {
    const GraphNode *node = graph_node(graph, i);
    const Node *text = node->kind == GRAPH_NODE_FOLDED ? node->statement : node->expression;
    if (node->kind == GRAPH_NODE_INPUT)
      moving[i] = is_clock(node->outputs.items[0].symbol);
    else if (graph->shader->reads_time && text)
      reading_walk(text, NULL, look_for_clock, &moving[i]);
    else
      moving[i] = graph->shader->reads_time &&
                  (node->kind == GRAPH_NODE_PASS || node->kind == GRAPH_NODE_ARGUMENT);
    has_any |= moving[i];
  }
  if (!has_any) {
    free(moving);
    return NULL;
  }
  graph_mark_affected(graph, moving);
  return moving;
}
