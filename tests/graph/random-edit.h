/* Any edit that the graph offers, at any place, for the property test and the fuzzer. */
#pragma once

#include <glib.h>

#include "lang/graph/edit.h"

typedef enum {
  EDIT_ADD,
  EDIT_RENAME,
  EDIT_PASTE,
  EDIT_DUPLICATE,
  EDIT_MAKE_FUNCTION,
  EDIT_COMMENT,
  EDIT_ADD_BRANCH,
  EDIT_SET_RANGE,
  EDIT_MAKE_PARAMETER, /* up to here, they leave the values as they are */
  EDIT_MAKE_PASS,
  EDIT_MOVE_INTO,
  EDIT_SET_STOPS,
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
  int nodes[3]; /* those whose values it may change; some may be the same */
  bool is_accepted;
} RandomEdit;

RandomEdit random_edit(const Graph *graph, GRand *chance, GraphChange *change);
