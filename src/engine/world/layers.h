/* The screen and its layers. */
#pragma once

#include "engine/part.h"
#include "engine/world/extras.h"

/* The screen is one too, of which only the extras count. */
typedef struct {
  double alpha, camera[2];
  const Name *map;
  int detail;
  bool visible;
  uint8_t blend; /* Blend */

  Extras *extras; /* all before this is plain data */
} Layer;

extern const Topic layers_topic;

void layers_init(Layer layers[LAYER_COUNT + 1]);
void layers_free(Layer layers[LAYER_COUNT + 1]);

bool layers_check_number(double number, Problem *problem);

/* From "layer 2"; LAYER_COUNT from "screen"; otherwise -1. */
int layers_number_of(const char *name);

bool layer_set_map(Engine *engine, Layer *layer, const char *name, Problem *problem);
bool layer_set_detail(Engine *engine, Layer *layer, double detail, Problem *problem);

Pen layer_pen(const Engine *engine, int layer, bool on_stage);
