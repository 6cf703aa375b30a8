#include "lang/graph/thumbnails.h"

#include <math.h>
#include <string.h>

#include "lang/graph/reading.h"

/* Each output has a slot for its value at the present pixel, and so has the result. */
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
  Watch *table; /* the list again, by a hash of its nodes */
  size_t mask;
  int block; /* the node being walked */
} Watcher;

static Watch *
find_watch(const Watcher *watcher, const Node *node)
{
  size_t at = (size_t)(((uint64_t)(uintptr_t)node * UINT64_C(0x9E3779B97F4A7C15)) >> 40);
  while (watcher->table[at & watcher->mask].node && watcher->table[at & watcher->mask].node != node)
    at++;
  return &watcher->table[at & watcher->mask];
}

static void
observe(void *context, const ShaderEvent *event)
{
  Watcher *watcher = context;
  const Watch *watch = find_watch(watcher, event->node);
  if (watch->node && watch->kind == event->kind)
    watcher->values[watch->slot] = event->value;
}

static bool
watch_setting(const Node *statement, const Node *parent, void *context)
{
  Watcher *watcher = context;
  const GraphNode *node = graph_node(watcher->graph, watcher->block);
  const Symbol *symbol = reading_target(statement);
  for (int port = 0; port < (int)node->outputs.count; port++)
    if ((symbol || statement->kind == NODE_SET_COLOR) && node->outputs.items[port].symbol == symbol)
      ARRAY_PUSH(&watcher->list,
                 (Watch){statement, symbol ? SHADER_EVENT_ASSIGNED : SHADER_EVENT_RESULT,
                         watcher->first_slots[watcher->block] + port});
  return true;
}

static int
start_watching(Watcher *watcher)
{
  const Graph *graph = watcher->graph;
  int slots = 0;
  watcher->first_slots = NEW_MANY(int, graph->nodes.count);
  for (int i = 0; i < (int)graph->nodes.count; i++) {
    const GraphNode *node = graph_node(graph, i);
    watcher->first_slots[watcher->block = i] = slots;
    if (node->kind == GRAPH_NODE_OPERATION)
      ARRAY_PUSH(&watcher->list, (Watch){node->expression, SHADER_EVENT_VALUE, slots});
    else if (node->kind == GRAPH_NODE_VALUE || node->kind == GRAPH_NODE_BLOCK)
      reading_walk(node->statement, NULL, watch_setting, watcher);
    slots += node->outputs.count ? (int)node->outputs.count : 1;
  }

  for (watcher->mask = 255; watcher->mask < watcher->list.count * 4;)
    watcher->mask = watcher->mask * 2 + 1;
  watcher->table = NEW_MANY(Watch, watcher->mask + 1);
  EACH_ITEM (Watch, watch, &watcher->list)
    *find_watch(watcher, watch->node) = *watch;
  watcher->values = NEW_MANY(ShaderValue, slots);
  return slots;
}

static ShaderValue
sample(ShaderPicture picture, const float uv[2])
{
  ShaderValue value = {4};
  size_t x = (size_t)(uv[0] * (float)picture.width), y = (size_t)(uv[1] * (float)picture.height);
  for (int i = 0; picture.pixels && i < 4; i++)
    value.parts[i] = (float)picture.pixels[(y * picture.width + x) * 4 + i] / 255;
  return value;
}

static ShaderValue
builtin_value(const Builtin *builtin, const ShaderInputs *in)
{
  switch (builtin->intrinsic) {
  case INTRINSIC_UV: return (ShaderValue){2, {in->uv[0], in->uv[1]}};
  case INTRINSIC_IMAGE: return sample(in->own, in->uv);
  case INTRINSIC_TIME: return (ShaderValue){1, {in->time}};
  case INTRINSIC_ZOOM: return (ShaderValue){1, {in->zoom}};
  case INTRINSIC_OWN_SIZE: return (ShaderValue){2, {(float)in->own.width, (float)in->own.height}};
  case INTRINSIC_SCREEN_SIZE: return (ShaderValue){2, {in->screen_size[0], in->screen_size[1]}};
  case INTRINSIC_CAMERA: return (ShaderValue){2, {in->camera[0], in->camera[1]}};
  case INTRINSIC_PI: return (ShaderValue){1, {3.14159265F}};
  default: return (ShaderValue){1, {builtin->intrinsic == INTRINSIC_TRUE}};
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
    memcpy(value.parts, inputs->numbers.at + parameter->index, parameter->width * sizeof(float));
    return value;
  }
  Constant constant = symbol->parameter ? symbol->parameter->value : symbol->constant;
  for (uint32_t i = 0; i < value.width; i++)
    value.parts[i] = (float)constant.parts[i];
  return value;
}

/* What a block did not set at this pixel is what it was before. */
static void
fill_unset(Watcher *watcher, int number, const ShaderInputs *inputs)
{
  const Graph *graph = watcher->graph;
  const GraphNode *node = graph_node(graph, number);
  ShaderValue *values = watcher->values + watcher->first_slots[number];
  if (node->is_member && node->kind != GRAPH_NODE_OPERATION)
    values[0] = given_value(graph, &node->outputs.items[0], inputs);

  for (size_t port = 0; node->kind == GRAPH_NODE_BLOCK && port < node->outputs.count; port++) {
    const GraphOutput *output = &node->outputs.items[port];
    if (values[port].width)
      continue;
    values[port] = output->symbol ? (ShaderValue){output->type} : sample(inputs->own, inputs->uv);
    EACH_ITEM (GraphInput, input, &node->inputs)
      if (input->carried == output->label && graph_is_wired(input))
        values[port] =
            watcher->values[watcher->first_slots[input->source.node] + input->source.port];
  }
}

static void
survey(Thumbnail *thumbnail, const ShaderValue *values, size_t count)
{
  for (const ShaderValue *value = values; value < values + count; value++) {
    thumbnail->is_flat &= value->width > 0;
    for (uint32_t i = 0; i < value->width; i++) {
      float part = value->parts[i];
      thumbnail->is_flat &= part == values->parts[i];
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
develop(const ShaderValue *values, size_t count)
{
  Thumbnail made = {NEW_MANY(uint8_t, count * 4), .least = INFINITY, .most = -INFINITY,
                    .is_flat = true};
  survey(&made, values, count);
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

Thumbnails
thumbnails_make(const Graph *graph, const ShaderInputs *inputs, int width, int height,
                const bool *wanted, const atomic_bool *cancelled)
{
  Thumbnails made = {width, height};
  Watcher watcher = {graph};
  int slot_count = start_watching(&watcher), count = (int)graph->nodes.count;
  size_t size = (size_t)width * height;
  ShaderValue **negatives = NEW_MANY(ShaderValue *, count);
  for (int i = 0; i < count; i++)
    if (graph_node(graph, i)->kind != GRAPH_NODE_FUNCTION && (!wanted || wanted[i]))
      negatives[i] = NEW_MANY(ShaderValue, size);

  ShaderInputs at = *inputs;
  for (int pixel = 0; pixel < width * height && !(cancelled && *cancelled); pixel++) {
    int x = pixel % width, y = pixel / width;
    at.uv[0] = ((float)x + 0.5F) / (float)width;
    at.uv[1] = ((float)y + 0.5F) / (float)height;
    memset(watcher.values, 0, slot_count * sizeof *watcher.values);
    ShaderValue result = shader_evaluate(graph->shader, &at, observe, &watcher);
    watcher.values[slot_count - 1] = result;
    for (int i = 0; i < count; i++) {
      fill_unset(&watcher, i, &at);
      if (negatives[i])
        negatives[i][pixel] =
            watcher.values[watcher.first_slots[i] + thumbnails_shown_port(graph_node(graph, i))];
    }
  }

  for (int i = 0; i < count; i++) {
    ARRAY_PUSH(&made.nodes, negatives[i] ? develop(negatives[i], size) : (Thumbnail){0});
    free(negatives[i]);
  }
  free(negatives);
  free(watcher.first_slots);
  free(watcher.values);
  free(watcher.table);
  ARRAY_FREE(&watcher.list);
  return made;
}

void
thumbnails_free(Thumbnails *thumbnails)
{
  EACH_ITEM (Thumbnail, thumbnail, &thumbnails->nodes)
    free(thumbnail->pixels);
  ARRAY_FREE(&thumbnails->nodes);
}

bool *
thumbnails_find_moving(const Graph *graph)
{
  if (!graph->shader->reads_time &&
      graph_find(graph, graph_name_key("TIME", GRAPH_KEY_OF_INPUT)) == GRAPH_NONE)
    return NULL;
  bool *moving = NEW_MANY(bool, graph->nodes.count);
  for (size_t i = 0; i < graph->nodes.count; i++) {
    const GraphNode *node = &graph->nodes.items[i];
    const Symbol *symbol = node->kind == GRAPH_NODE_INPUT ? node->outputs.items[0].symbol : NULL;
    moving[i] = symbol && symbol->builtin && symbol->builtin->intrinsic == INTRINSIC_TIME;
    EACH_ITEM (GraphInput, input, &node->inputs)
      moving[i] |= graph_is_wired(input) && moving[input->source.node];
  }
  return moving;
}
