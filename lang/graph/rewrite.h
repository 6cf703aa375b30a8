/* An edit in the making: replacements in the text that a graph was read from. They are made from
 * the inside out, and a replacement swallows those that lie within it. So a piece can be changed,
 * taken with rewrite_text, and put somewhere else. */
#pragma once

#include "lang/graph/edit.h"

enum { PRECEDENCE_ATOM = 100 };

/* Text for an expression, and how tightly that holds together. */
typedef struct {
  const char *text;
  int precedence;
} Phrase;

static inline Phrase
atom(const char *text)
{
  return (Phrase){text, PRECEDENCE_ATOM};
}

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
  TreeNodes moved;   /* the statements that have moved up */
  TreeNodes removed; /* those that are being deleted */
  TreeNodes spread;  /* the one-line IFs that need more lines */
  bool is_refused;
} Rewrite;

Rewrite rewrite_begin(const Graph *graph, GraphChange *change);

/* Tries the edits, unless the rewrite is refused, and says whether they stand. */
bool rewrite_finish(Rewrite *rewrite);

/* The first reason is the one that is kept. Gives false. */
PRINTF_LIKE(2, 3) bool rewrite_refuse(Rewrite *rewrite, const char *format, ...);

/* The text lives as long as the change. */
PRINTF_LIKE(2, 3) const char *rewrite_format(Rewrite *rewrite, const char *format, ...);

/* Gives the buffer's text that life, and frees it. */
const char *rewrite_keep(Rewrite *rewrite, Buffer *text);

void rewrite_replace(Rewrite *rewrite, Span span, const char *text);
const char *rewrite_text(Rewrite *rewrite, Span span);

/* Expressions. */

Phrase rewrite_phrase(Rewrite *rewrite, const Node *expression);

/* The phrase as an operand of `op`, in brackets if it needs them. */
const char *rewrite_operand(Rewrite *rewrite, Phrase phrase, Operator op, bool is_right);

/* The phrase as a child of `parent`, which may be NULL. */
const char *rewrite_child(Rewrite *rewrite, Phrase phrase, const Node *parent, const Node *child);

/* Puts a phrase in the place of an expression of `statement`, with just the brackets it needs. */
void rewrite_put(Rewrite *rewrite, const Node *statement, const Node *expression, Phrase phrase);

/* Gives whole numbers a ".0" if that is how the shader writes them. */
const char *rewrite_in_style(Rewrite *rewrite, const char *text);

/* Names. A variable's must be free in the part being shown, and a member's in the whole shader. */

typedef enum { NAME_OF_VARIABLE, NAME_OF_MEMBER } NameReach;

bool rewrite_has_name(const Rewrite *rewrite, const char *name, NameReach reach);

/* `wanted`, with a number after it if it is taken. From then on it is. */
const char *rewrite_new_name(Rewrite *rewrite, const char *wanted, NameReach reach);

/* Lines: see lines.c. Those that are put at one spot stand in the order in which they were put. */

typedef enum {
  BELOW_COMMENTS, /* of the statement that follows */
  ABOVE_COMMENTS,
  ABOVE_GAP, /* directly after the statement before */
} LinePlace;
void rewrite_insert_line(Rewrite *rewrite, Spot spot, LinePlace place, const char *text);

/* For these two, \n separates lines, and a tab at the start of one is a level of indentation. */
void rewrite_insert_block(Rewrite *rewrite, Spot spot, LinePlace place, const char *text);

typedef enum {
  MEMBER_PARAMETER, /* goes after the USE lines */
  MEMBER_FUNCTION,  /* before the first WHEN DRAWING */
  MEMBER_PASS,      /* before the one being shown, or else the nameless one */
} MemberKind;
void rewrite_insert_member(Rewrite *rewrite, MemberKind kind, const char *text);

/* `lines` with a level of indentation, between a heading and closing words. */
const char *rewrite_enclosed(Rewrite *rewrite, const char *heading, const char *lines,
                             const char *closing);

/* Ends the line before the statement at `spot`, if it shares that with another. */
void rewrite_start_line(Rewrite *rewrite, Spot spot);

/* Leaves an empty line above the statement at `spot` and its comments, unless there is one. */
void rewrite_insert_gap(Rewrite *rewrite, Spot spot);

/* Writes a branch of an IF or SELECT before another, or for NULL at its end. */
void rewrite_insert_branch(Rewrite *rewrite, const Node *block, const Node *before,
                           const char *text);

/* Leaves its comments where they are. */
void rewrite_remove_line(Rewrite *rewrite, const Node *statement);

/* Removes it with a comment at its end, and gives both for rewrite_insert_block. */
const char *rewrite_take_line(Rewrite *rewrite, const Node *statement);

/* Takes its comments along. Both stand in one body. */
void rewrite_move_line(Rewrite *rewrite, const Node *statement, const Node *before);

/* Removes the whole lines that the span touches. */
void rewrite_remove_lines(Rewrite *rewrite, Span span);

bool rewrite_line_has_comment(const Rewrite *rewrite, const Node *statement);

/* `text` with the line ends of the file, and later lines indented as the one at `offset` is. */
const char *rewrite_indented(Rewrite *rewrite, uint32_t offset, const char *text);

/* The blanks that start the line at `offset`, and those of one level in this shader. */
const char *rewrite_indent_at(Rewrite *rewrite, uint32_t offset);
const char *rewrite_indent_unit(Rewrite *rewrite);

/* A line end of the file's kind, followed by both texts. */
const char *rewrite_new_line(Rewrite *rewrite, const char *indent, const char *text);
