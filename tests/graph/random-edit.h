/* Any edit that the graph offers, at any place, for the property test and the fuzzer. */
#pragma once

#include <glib.h>

#include "lang/graph/edit.h"

typedef enum {
  EDIT_ADD,
  EDIT_RENAME,
  EDIT_MAKE_PARAMETER, /* up to here, they leave the picture as it is */
  EDIT_CONNECT,
  EDIT_MOVE_WIRE,
  EDIT_DISCONNECT,
  EDIT_INSERT,
  EDIT_SPLICE,
  EDIT_SET_LITERAL,
  EDIT_SET_INPUT_TEXT,
  EDIT_DELETE,
  EDIT_SAME_TEXT,
  EDIT_KIND_COUNT,
} EditKind;

typedef struct {
  EditKind kind;
  int node; /* the one whose value it may change */
  bool is_accepted;
} RandomEdit;

RandomEdit random_edit(const Graph *graph, GRand *chance, GraphChange *change);
