/* What the checker turns a SHADER block into, and what the GLSL writer and the evaluator both read.
 * Every value has its width, a function is there once for each list of widths that it is called
 * with, SELECT has become IF, and there is one kind of loop. */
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
  struct Variable *next;
} Variable;

typedef enum {
  TERM_LITERAL,   /* value */
  TERM_VARIABLE,  /* variable */
  TERM_PARAMETER, /* parameter */
  TERM_TUNABLE,   /* tunable */
  TERM_INPUT,     /* intrinsic: UV, TIME and the like */
  TERM_SWIZZLE,   /* one operand, picks */
  TERM_JOIN,      /* operands, flattened into one vector */
  TERM_OPERATOR,  /* op, one or two operands */
  TERM_BUILTIN,   /* intrinsic, operands; TEXTURE also has its parameter */
  TERM_CALL,      /* function, operands */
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
  };
};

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

  const Action *advance; /* an assignment that follows each pass */
  bool tests_last;
  uint32_t depth;         /* how many loops of its function lie around this one */
  bool is_left_by_nested; /* an EXIT in a loop inside it leaves it */
  Action *loop;           /* the one that an EXIT leaves, or that a loop lies in */
};

struct Function {
  const Node *node;    /* a NODE_ROUTINE or NODE_WHEN */
  uint32_t number;     /* different for each function of the shader */
  uint32_t width;      /* of its result */
  bool is_foreign;     /* a top-level FUNCTION */
  Variable *variables; /* the parameters come first */
  uint32_t parameter_count, variable_count;
  Action *body;
  Function *next;
};

typedef struct ShaderCode {
  Function *functions; /* each after those that it calls; the last is WHEN DRAWING */
  const Function *drawing;
  bool has_loops;
  const char *glsl; /* of a hand-written shader, ready for the renderer; it has no functions */
} ShaderCode;

/* NOLINTBEGIN(bugprone-macro-parentheses): the first argument is the name being declared. */
#define EACH_OPERAND(operand, term) \
  for (const Term *operand = (term)->operands; operand; operand = operand->next)
#define EACH_ACTION(action, first) \
  for (const Action *action = (first); action; action = action->next)
/* NOLINTEND(bugprone-macro-parentheses) */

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

/* Translated words such as "a pair (2 numbers)". */
const char *shader_describe_width(uint32_t width);

/* The number with the fewest digits that gives this part: 0.1 and not 0.100000001. */
double shader_part_as_written(float part);

ShaderValue shader_value_of_constant(Constant constant);
ShaderValue tunables_read(const Tunables *tunables, const Parameter *tunable);

/* `term` is constant. */
ShaderValue term_evaluate(const Term *term);

/* Gives the next parameter its place, or reports that there is no room. */
bool shader_add_parameter(Shader *shader, ShaderParameter *slot, const Parameter *parameter,
                          Diagnostics *diagnostics);

/* Writes the GLSL that reads a parameter which is not an image. */
void glsl_write_parameter(const ShaderParameter *parameter, Buffer *out);
