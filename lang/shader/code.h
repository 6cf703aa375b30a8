/* What the checker turns a SHADER block into, and what the GLSL writer and the evaluator both read.
 * Every value has its width, SELECT has become IF, and there is one kind of loop.
 *
 * Pictures and lists are handles: no variable holds one, and which one a term means is settled
 * here. So each pass has its own form of a function for each list of widths and handles that it
 * calls it with. */
#pragma once

#include "lang/shader/shader.h"

typedef struct Term Term;
typedef struct Action Action;
typedef struct Function Function;

typedef struct Variable {
  const Symbol *symbol; /* NULL for one that only holds a loop's end or a SELECT's value */
  uint32_t slot;        /* its place among its function's variables */
  uint32_t width;
  const Term *initial; /* the built-in value that it hides; without one it starts as zero */
  const Term *handle;  /* what a parameter stands for, if it is no value */
  struct Variable *next;
} Variable;

typedef struct List {
  uint32_t number; /* different for each list of the shader */
  uint32_t width;
  const ShaderParameter *parameter; /* a USE LIST; without one, these are its items: */
  const ShaderValue *items;
  uint32_t count;
  struct List *next;
} List;

typedef enum {
  TERM_LITERAL,   /* value */
  TERM_VARIABLE,  /* variable */
  TERM_PARAMETER, /* parameter */
  TERM_TUNABLE,   /* tunable */
  TERM_INPUT,     /* intrinsic: UV, TIME and the like */
  TERM_SWIZZLE,   /* one operand, picks */
  TERM_JOIN,      /* operands, flattened into one vector */
  TERM_OPERATOR,  /* op, one or two operands */
  TERM_BUILTIN,   /* intrinsic, operands */
  TERM_CALL,      /* function, operands */
  TERM_ITEM,      /* two operands: a TERM_LIST and an index */
  /* These are only ever operands. Their width is that of a pixel or an item. */
  TERM_PICTURE, /* picture */
  TERM_LIST,    /* list */
  TERM_ROW,     /* operands: the items of a list that is written out in a RAMP */
} TermKind;

struct Term {
  TermKind kind;
  uint32_t width; /* 0 only where an error was reported, or in a function that nothing calls */
  bool is_constant;
  Operator op;
  Intrinsic intrinsic;
  const Node *node; /* NULL if the checker made it up */
  Term *operands, *next;
  union {
    ShaderValue value;
    const Variable *variable;
    const ShaderParameter *parameter;
    const Parameter *tunable;
    uint8_t picks[4];
    const Function *function;
    uint32_t picture;
    const List *list;
  };
};

static inline bool
term_is_handle(const Term *term)
{
  return term->kind == TERM_PICTURE || term->kind == TERM_LIST;
}

typedef enum {
  ACTION_ASSIGN,    /* variable, value, and picks if it sets only some parts */
  ACTION_SET_COLOR, /* value */
  ACTION_IF,        /* body: ACTION_BRANCH */
  ACTION_BRANCH,    /* value: the condition, or NULL; body */
  ACTION_LOOP,      /* value: the condition to go on, or NULL; body, advance, tests_last */
  ACTION_EXIT,      /* loop */
  ACTION_CONTINUE,  /* of the innermost loop */
  ACTION_RETURN,    /* value, or NULL */
} ActionKind;

struct Action {
  ActionKind kind;
  const Node *node; /* NULL if the checker made it up */
  const Term *value;
  Action *body, *next;

  const Variable *variable;
  bool is_partial;
  uint8_t picks[4];

  const Action *advance;  /* an assignment that follows each pass */
  const Term *end, *step; /* of a FOR whose body leaves its counter alone; else NULL */
  uint32_t number;        /* of a loop, from 1 */
  bool tests_last;
  uint32_t depth;         /* how many loops of its function lie around this one */
  bool is_left_by_nested; /* an EXIT in a loop inside it leaves it */
  Action *loop;           /* the one that an EXIT leaves, or that a loop lies in */
};

struct Function {
  const Node *node;    /* a NODE_ROUTINE or NODE_WHEN */
  uint32_t number;     /* different for each function of the shader */
  uint32_t width;      /* of its result */
  uint32_t pass;       /* that it is part of */
  bool is_foreign;     /* a top-level FUNCTION */
  Variable *variables; /* the parameters come first */
  uint32_t parameter_count, variable_count;
  Action *body;
  Function *next;
};

typedef struct ShaderCode {
  Function *functions; /* by pass; each after those that it calls, so a pass ends with its own */
  const Function *drawings[LIMIT_SHADER_PASSES + 1];
  List *lists;
  uint32_t list_count, loop_count;
  bool reads_neighbours; /* FWIDTH */
} ShaderCode;

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is the name being declared. */
#define EACH_OPERAND(operand, term) \
  for (const Term *operand = (term)->operands; operand; operand = operand->next)
#define EACH_ACTION(action, first) \
  for (const Action *action = (first); action; action = action->next)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline uint32_t
term_operand_count(const Term *term)
{
  uint32_t count = 0;
  EACH_OPERAND (operand, term)
    count++;
  return count;
}

static inline Kinds
kinds_of_width(uint32_t width)
{
  return width ? (Kinds)(KINDS_NUMBER << (width - 1)) : 0;
}

/* Of the narrowest number or vector among `kinds`; 0 if there is none. */
static inline uint32_t
width_of_kinds(Kinds kinds)
{
  return kinds & KINDS_NUMERIC ? (uint32_t)__builtin_ctz(kinds) + 1 : 0;
}

/* The number with the fewest digits that gives this part: 0.1 and not 0.100000001. */
double shader_part_as_written(float part);

ShaderValue shader_value_of_constant(Constant constant);
ShaderValue tunables_read(const Tunables *tunables, const Parameter *tunable);

/* `term` is constant. */
ShaderValue term_evaluate(const Term *term);

/* The value of a term that reads nothing but parameters and these variables. */
ShaderValue term_evaluate_with(const Term *term, const ShaderNumbers *numbers, Tunables tunables,
                               ShaderValue *variables);

/* Works out `has_tuned_loops` and `has_open_loops`, and then is shader_check_loops for the
 * defaults. */
bool shader_survey_loops(Shader *shader, Span *place, Problem *problem);

/* A FOR may pass its end by this share of its STEP's fraction, so that 0 TO 1 STEP 0.1 reaches 1
 * in spite of rounding. */
#define STEP_SLACK (1.0F / 1024)

/* Gives the next parameter its place, or reports that there is no room. */
bool shader_add_parameter(Shader *shader, ShaderParameter *slot, const Parameter *parameter,
                          Diagnostics *diagnostics);

/* Writes the GLSL that reads a parameter which is not an image. For a list, that is a vec2 of its
 * first slot and its length. */
void glsl_write_parameter(const ShaderParameter *parameter, Buffer *out);
