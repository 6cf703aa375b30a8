/* An edit in the making: replacements in the text that a graph was read from. They are made from
 * the inside out, and a replacement swallows those that lie within it. So a piece can be changed,
 * taken with draft_text, and put somewhere else. */
#pragma once

#include "lang/graph/edit.h"

enum { PRECEDENCE_ATOM = 100 };

/* Text for an expression, and how tightly that holds together. */
typedef struct {
  const char *text;
  int precedence;
} Phrase;

/* An operation that has been given a line of its own. */
typedef struct {
  int node;
  const char *name;
} Hoist;

typedef struct {
  const Graph *graph;
  const Source *source;
  GraphChange *change;
  ARRAY(const char *) new_names;
  ARRAY(Hoist) hoists;
  ARRAY(int) moved; /* the nodes whose lines have moved up */
  int removed;      /* the node that is being deleted, or GRAPH_NONE */
  bool is_refused;
} Draft;

Draft draft_begin(const Graph *graph, GraphChange *change);

/* Tries the edits, unless the draft is refused, and says whether they stand. */
bool draft_finish(Draft *draft);

/* The first reason is the one that is kept. Gives false. */
PRINTF_LIKE(2, 3) bool draft_refuse(Draft *draft, const char *format, ...);

/* The text lives as long as the change. */
PRINTF_LIKE(2, 3) const char *draft_format(Draft *draft, const char *format, ...);

void draft_replace(Draft *draft, Span span, const char *text);
const char *draft_text(Draft *draft, Span span);

/* Expressions. */

Phrase draft_phrase(Draft *draft, const Node *expression);

/* The phrase as an operand of `op`, in brackets if it needs them. */
const char *draft_operand(Draft *draft, Phrase phrase, Operator op, bool is_right);

/* Puts a phrase in the place of an expression of `statement`, with just the brackets it needs. */
void draft_put(Draft *draft, const Node *statement, const Node *expression, Phrase phrase);

/* Gives whole numbers a ".0" if that is how the shader writes them. */
const char *draft_in_style(Draft *draft, const char *text);

/* Names. */

bool draft_has_name(const Draft *draft, const char *name);

/* `wanted`, with a number after it if it is taken. From then on it is. */
const char *draft_new_name(Draft *draft, const char *wanted);

/* Lines: see lines.c. New ones go before a statement, where NULL is the end of WHEN DRAWING. */

typedef enum { BELOW_COMMENTS, ABOVE_COMMENTS } LinePlace;
void draft_insert_line(Draft *draft, const Node *statement, LinePlace place, const char *text);

/* For these two, \n separates lines, and a tab at the start of one is a level of indentation. A
 * member goes after the shader's USE lines, or else just before WHEN DRAWING. */
void draft_insert_block(Draft *draft, const Node *statement, const char *text);
void draft_insert_member(Draft *draft, bool is_parameter, const char *text);

/* Leaves its comments where they are. */
void draft_remove_line(Draft *draft, const Node *statement);

/* Takes its comments along. */
void draft_move_line(Draft *draft, const Node *statement, const Node *before);

bool draft_line_has_comment(const Draft *draft, const Node *statement);

/* `text` with the line ends of the file, and later lines indented as the one at `offset` is. */
const char *draft_indented(Draft *draft, uint32_t offset, const char *text);
