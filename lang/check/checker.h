/* The checker's own state, shared by the files of this folder. It gives every name its symbol, and
 * reports what is wrong. What is sure to fail only if it is reached is a warning. */
#pragma once

#include "base/i18n.h"
#include "lang/check/shaders.h"

/* A routine, a loop or a loop's condition, as far as the frame rule is concerned. */
typedef struct Region Region;

/* A string that should name something, to be looked up once all the names are known. */
typedef struct {
  Role role;
  const Node *string;
  const char *const *built_in; /* names that need no defining, or NULL */
  bool may_be_group;           /* as the solids of SLIDE, which are maps or groups */
} Mention;

typedef struct {
  Program *program;
  Files *files; /* NULL for a snippet */
  Arena *arena;
  Diagnostics *diagnostics;
  bool is_snippet; /* nothing of the program may be changed */

  Routine *routine; /* the one being checked, or NULL at top level */
  Symbol **scope;   /* by Name.id: that routine's locals, and the globals that it declares */
  ARRAY(const Name *) scope_names;
  bool in_behavior;
  uint32_t loop_depth;

  Region *region;
  Region *referenced;      /* stands for every routine that is named with @ */
  ARRAY(Region *) regions; /* the routines' come first, by Routine.index */
  ARRAY(Mention) mentions;
  ARRAY(const Name *) groups; /* that sprites are put in, as written */
  uint16_t roles_named_late;  /* bit n: something of Role n gets its name at run time */
} Checker;

#define checker_error(checker, ...) diagnostics_error((checker)->diagnostics, __VA_ARGS__)
#define checker_warning(checker, ...) diagnostics_warning((checker)->diagnostics, __VA_ARGS__)

/* scopes.c: which variable a name means. */

/* The node's name, and the whole node, as they are written. Only the first serves a snippet. */
const char *checker_spelling(Checker *checker, const Node *node);
const char *checker_text(Checker *checker, const Node *node);
uint32_t checker_line(const Checker *checker, Span span);

void scopes_add_builtins(Program *program);
void scopes_declare(Checker *checker);
void scopes_enter(Checker *checker, Routine *routine);
void scopes_leave(Checker *checker);
Symbol *scopes_find_variable(const Checker *checker, const Name *name);

/* Reports a routine that sets a top-level variable which is not declared GLOBAL. */
void scopes_require_global(Checker *checker, const Node *named);

/* expressions.c. Each gives the kinds that the value can have. */
Kinds check_expression(Checker *checker, Node *node);
void check_expressions(Checker *checker, Node *first);

/* calls.c */
Kinds check_call(Checker *checker, Node *call);
void check_object_field(Checker *checker, Node *field, const Builtin *object);
void check_argument(Checker *checker, const char *owner, const Argument *described, Node *value,
                    const Node *statement);

/* Turns a(i) into a[i] if DIM declared it. Gives whether it did. */
bool call_becomes_index(Checker *checker, Node *call);

/* values.c */
Kinds check_reference(Checker *checker, Node *node);
void check_call_by_value(Checker *checker, const Node *call, const Node *callee);
void check_defaults(Checker *checker, const Routine *routine);
void check_swapped(Checker *checker, const Node *place);

/* statements.c */
void report_read_only(Checker *checker, Span span, const Symbol *symbol);
void check_part_target(Checker *checker, const Node *target);
void check_statement(Checker *checker, Node *statement);
void check_program(Checker *checker);

/* frames.c: settles which loops are frame loops. */
void frames_start(Checker *checker);
void frames_enter_routine(Checker *checker, const Routine *routine);
void frames_check_loop(Checker *checker, Node *loop, void (*check_body)(Checker *, Node *));
void frames_note_builtin(Checker *checker, const Builtin *builtin);
void frames_note_call(Checker *checker, const Routine *routine); /* NULL: any that has an @ */
void frames_note_reference(Checker *checker, const Routine *routine);
void frames_settle(Checker *checker);

/* assets.c: names of images, shaders and so on, and files. */
void assets_note_argument(Checker *checker, const Argument *described, const Node *value,
                          const Node *statement);
void assets_define(Checker *checker, Asset asset);
void assets_check_mentions(Checker *checker);

/* hints.c: unknown names, and the mistakes that would otherwise be silent. */
void hint_unknown_value(Checker *checker, const Node *name);
void hint_unknown_routine(Checker *checker, const Node *call);
void hint_unknown_reference(Checker *checker, const Node *name);
void hint_unknown_property(Checker *checker, const Node *named, const Builtin *builtin);
void hint_angle(Checker *checker, const char *owner, Role role, const Node *value);
void hint_unread(Checker *checker, const Symbol *variable);

/* habits.c: what is right in other languages, and means something else here. */
void habits_check_program(Checker *checker);
void habits_check_color(Checker *checker, const Node *parts, Span whole);

/* Gives whether it has reported the call, whose arguments are then best left alone. */
bool habits_refuse_call(Checker *checker, const Node *call);
