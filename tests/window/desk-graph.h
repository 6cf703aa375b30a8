/* Gestures in the shader graph, by the accessible names of nodes and ports. See desk.h. */
#pragma once

#include "tests/window/desk.h"

/* A program whose shader is over orange and blue stripes. */
#define GRAPH_PROGRAM(members, lines)                                                          \
  "SHADER \"fx\"\n" members "    WHEN DRAWING\n" lines "    END WHEN\nEND SHADER\n"            \
  "CLS #C86432\nFOR x = 0 TO 319 STEP 16\n    RECT (x, 0), (8, 240) !! color(#2080F0)\nNEXT\n" \
  "SET LAYER 0 !! shader(\"fx\")\nPAUSE\n"

void desk_open_graph(const char *text);
GtkWidget *desk_canvas(void);

/* Whether the keyboard is on that node, or on one of its ports. */
gboolean desk_has_keyboard(const char *node);

/* Where a widget's top left corner lies in the canvas. */
graphene_point_t desk_place_of(const char *name);

/* Each drag, click and double click since the graph was opened is one, and so is a choice from the
 * node list. */
int desk_count_gestures(void);

void desk_point_at_port(const char *name);
void desk_start_wire(const char *from);
void desk_wire(const char *from, const char *to);

/* These add the node that a search for `words` finds first: anywhere, on a wire that is dragged
 * from a port into the open, or into the wire that ends at an input. */
void desk_add_node(const char *words);
void desk_grow(const char *port, const char *words);
void desk_insert(const char *input, const char *words);

void desk_click_node(const char *name);
void desk_use_menu(const char *name, const char *item);

/* Drags a slider until it shows the value, as a person does who watches the number. */
void desk_slide(const char *name, double value);

/* The picture must be that of the same effect as a person typed it, at the same moment. */
void desk_expect_picture_of(const char *typed);
