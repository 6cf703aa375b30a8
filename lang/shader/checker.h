/* The state that the parts of the shader checker share. */
#pragma once

#include "base/i18n.h"
#include "lang/check/shaders.h"
#include "lang/shader/code.h"

/* What a piece of code asks of the GPU, with each call written out. */
typedef struct {
  uint32_t operations, depth;
  uint32_t pictures; /* a bit for each that it reads */
} Cost;

/* A name that belongs to one function. */
typedef struct {
  const Name *name;
  Node *statement; /* the first that gives it a value; NULL for a parameter */
  Symbol *symbol;
  Symbol *hidden; /* the built-in value of the same name */
  Variable *variable;
  const Term *constant; /* the literal or list that a CONST stands for */
  uint32_t assignments; /* met so far */
  bool is_typed, is_being_typed;
} Local;

/* The function that is being checked. */
typedef struct {
  Function *function;
  ARRAY(Local) locals; /* complete before the first statement is looked at */
  Variable **variables_end;
  Action *loop;
  Cost cost;
  uint32_t outer_depth;
  bool is_foreign;  /* a top-level FUNCTION, whose names the program's checker resolves */
  bool is_uncalled; /* so the widths of its parameters are not known */
  bool has_returned;
} Scope;

/* A function as it was checked for one list of widths and handles. */
typedef struct {
  Function *function;
  Cost cost;
  bool is_open;  /* its check has not ended, so a call to it is recursion */
  bool is_trial; /* it was checked quietly, and is no part of the code */
} Instance;

/* A USE, CONST, FUNCTION or pass of the shader. */
typedef struct {
  Node *node;
  const ShaderParameter *parameter;
  const Term *constant; /* a literal or a handle */
} Member;

typedef struct {
  Program *program;
  Shader *shader;
  ShaderCode *code;
  Function **functions_end;
  ARRAY(Member) members;
  ARRAY(Instance) instances;
  ARRAY(Member) top_lists; /* the program's CONST lists that have been read */
  Scope *scope;
  uint32_t pass;
  uint32_t depth, term_count;
  bool is_trial;     /* only a width is wanted, so nothing is reported */
  bool is_muted;     /* the parser has already complained of this statement */
  bool has_given_up; /* a limit was passed */
} Checker;

/* check.c */

PRINTF_LIKE(3, 4) bool shader_error(Checker *checker, Span span, const char *format, ...);

/* Reports a limit, even in a trial, and ends the checking. */
PRINTF_LIKE(3, 4) void shader_give_up(Checker *checker, Span span, const char *format, ...);

/* Goes further in. If that gives true, take `levels` from checker->depth afterwards. */
bool shader_descend(Checker *checker, Span span, uint32_t levels);

/* Adds to the scope's cost, and reports passing a limit at `span`. */
void shader_spend(Checker *checker, Span span, Cost cost);

/* The heading of a block. */
Span shader_first_line(const Checker *checker, const Node *node);

/* Checks a FUNCTION for these arguments, once, and spends its cost. NULL for recursion. */
const Function *shader_instantiate(Checker *checker, Node *routine, bool is_foreign,
                                   const Term *arguments, const Node *call);

/* passes.c */

/* Gives a WHEN DRAWING its place among the passes. False, after an error, if there is none. */
bool shader_add_pass(Checker *checker, Node *when);

/* Reads the properties of a pass, once all the constants are known. */
void shader_check_pass_properties(Checker *checker, const Node *when, ShaderPass *pass);

/* Notes what the checked pass reads. */
void shader_finish_pass(Checker *checker, ShaderPass *pass, const Function *drawing, Cost cost);

/* handles.c. A faulty handle is a term of the width 0, too. */

Term *shader_picture(Checker *checker, const Node *node, uint32_t picture);
Term *shader_parameter_list(Checker *checker, const ShaderParameter *parameter);

/* A NODE_LIST of constants. */
Term *shader_constant_list(Checker *checker, Node *node);

/* One of the program's CONST lists, or NULL if the symbol is none. */
const Term *shader_top_level_list(Checker *checker, Symbol *symbol);

/* A NODE_LIST of any values that have one width. */
Term *shader_check_row(Checker *checker, Node *node);

/* Gives a value as it is, and reports a handle. */
Term *shader_refuse_handle(Checker *checker, const Node *node, Term *term);

Term *shader_check_picture(Checker *checker, Node *node);
Term *shader_check_list(Checker *checker, Node *node);
Term *shader_list_size(Checker *checker, const Node *node, const Term *list);
Term *shader_item(Checker *checker, const Node *node, const Term *list, Term *index);

/* scope.c */

Variable *shader_new_variable(Checker *checker, uint32_t width);
void shader_declare_locals(Checker *checker, Node *routine, const Term *arguments);
Local *shader_find_local(const Checker *checker, const Name *name);
const Member *shader_find_member(const Checker *checker, const Name *name, bool is_function);
void shader_note_symbol(const Checker *checker, Node *node, Symbol *symbol);
void shader_settle_width(Checker *checker, Local *local, uint32_t width);

/* Gives a value or a handle. */
Term *shader_read_name(Checker *checker, Node *node);

/* The picture of that name, even where a variable hides it; NULL if there is none. */
Term *shader_read_picture_name(Checker *checker, Node *node);
void shader_report_unknown(Checker *checker, const Node *node, bool is_called);

/* The name as it is written. */
const char *shader_spelling(const Checker *checker, const Node *node);

/* terms.c. None of these gives NULL: a faulty term has the width 0. */

Term *shader_new_term(Checker *checker, TermKind kind, const Node *node, uint32_t width);
Term *shader_fault(Checker *checker);
Term *shader_literal(Checker *checker, const Node *node, ShaderValue value);
Term *shader_number(Checker *checker, float number);
Term *shader_builtin_value(Checker *checker, const Node *node, const Builtin *builtin);
Term *shader_variable(Checker *checker, const Node *node, const Variable *variable);

/* Gives `term` a list of operands, which make it constant if they all are, or faulty. */
Term *shader_with_operands(Term *term, Term *operands);

/* Three numbers as a color, or one as a grey. */
Term *shader_opaque(Checker *checker, Term *light);

Term *shader_operate(Checker *checker, const Node *node, Operator op, Term *left, Term *right);
Term *shader_check_value(Checker *checker, Node *node);

/* A value or a handle. */
Term *shader_check_argument(Checker *checker, Node *node);
Term *shader_copy_term(Checker *checker, const Node *node, const Term *term);
Term *shader_check_values(Checker *checker, Node *first);
Term *shader_check_condition(Checker *checker, Node *node);

/* The value of a CONST as one literal, or NULL if it is not known before the shader runs. */
Term *shader_fold(Checker *checker, const Term *term, Symbol *symbol);

/* The parts that a NODE_FIELD picks from a value of `width`. Gives how many, or 0 for a fault. */
uint32_t shader_check_picks(Checker *checker, const Node *field, uint32_t width, uint8_t picks[4]);

/* calls.c */

Term *shader_check_call(Checker *checker, Node *call);

/* statements.c */

Action *shader_check_block(Checker *checker, Node *first);

/* What an assignment, or the declaration of a variable, gives it. */
Term *shader_check_assigned(Checker *checker, Node *statement);
