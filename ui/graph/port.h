/* One control on a card: an output, an input with its slider, or a button. It only
 * shows itself and takes the focus; the canvas handles the pointer and the keys. */
#pragma once

#include "ui/graph/model.h"

typedef enum {
  PORT_OUTLET,
  PORT_INLET,
  PORT_SLIDER,
  PORT_SWATCH,
  PORT_STOPS,
  PORT_BUTTON
} PortKind;

typedef enum { BUTTON_OPEN, BUTTON_FOLD, BUTTON_ENTER, BUTTON_SHOW } ButtonKind;

typedef struct {
  PortKind kind;
  int node, port;
  int part;          /* a slider's part of its literal, or a ButtonKind */
  const char *parts; /* an outlet's, or "" */
  GdkRectangle area; /* in its card */
} PortPlace;

#define SHEEN_TYPE_GRAPH_PORT (sheen_graph_port_get_type())
G_DECLARE_FINAL_TYPE(SheenGraphPort, sheen_graph_port, SHEEN, GRAPH_PORT, GtkWidget)

/* Its kind never changes, though its place may. */
GtkWidget *sheen_graph_port_new(SheenGraphModel *model, PortKind kind);
void sheen_graph_port_set_place(SheenGraphPort *self, PortPlace place);
const PortPlace *sheen_graph_port_get_place(SheenGraphPort *self);

Outlet sheen_port_outlet(const PortPlace *place);

static inline Inlet
sheen_port_inlet(const PortPlace *place)
{
  return (Inlet){place->node, place->port};
}

static inline gboolean
sheen_port_is_input(const PortPlace *place)
{
  return place->kind != PORT_OUTLET && place->kind != PORT_BUTTON;
}

SliderRange sheen_graph_port_get_range(SheenGraphPort *self);

/* Keeps the range as it is while the slider is being dragged. */
void sheen_graph_port_hold(SheenGraphPort *self, gboolean held);

/* Gives a slider this value, rounded to `step`, by editing the text. */
void sheen_graph_port_slide(SheenGraphPort *self, double value, double step);
double sheen_graph_port_get_value(SheenGraphPort *self);
