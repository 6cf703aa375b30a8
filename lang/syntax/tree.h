/* The syntax tree. The parser builds it, and the checker fills in what the names mean. Every node
 * keeps its span, so that tools can make the smallest possible edit to the text.
 *
 * Broken text still gives a tree: NODE_ERROR stands for a value that could not be read, the empty
 * name for a name that is missing; a statement that could not be read is left out, and a block that
 * is never closed keeps its body. */
#pragma once

#include "lang/builtin.h"
#include "lang/source.h"
#include "lang/syntax/names.h"

enum {
  LIMIT_NESTING = 200,           /* brackets inside brackets, and blocks inside blocks */
  LIMIT_EXPRESSION_DEPTH = 1000, /* operators on top of each other; this bounds every recursion */
  LIMIT_ARGUMENTS = 100,         /* of one call or routine, and properties of one statement */
};

/* Each kind, with the fields that it uses. Those in [brackets] may be NULL. */
typedef enum {
  NODE_ERROR,    /* a value that could not be read */
  NODE_NUMBER,   /* number; never negative, since a minus sign is a NODE_UNARY */
  NODE_STRING,   /* string */
  NODE_COLOR,    /* color: #FF8000 */
  NODE_NAME,     /* name, symbol: a variable, a constant, a built-in value or @routine */
  NODE_GROUP,    /* value: one in brackets */
  NODE_VECTOR,   /* items: 2 to 4 numbers or vectors, to be flattened */
  NODE_LIST,     /* items */
  NODE_MAP,      /* items: NODE_ENTRY */
  NODE_ENTRY,    /* target: a NODE_STRING (lower-cased if bare), NODE_NUMBER or pair, value */
  NODE_UNARY,    /* op, value */
  NODE_BINARY,   /* op, left, right; name_start is where the operator stands */
  NODE_FIELD,    /* target, name, [property: set when the target calls a BUILTIN_OBJECT] */
  NODE_INDEX,    /* target, value; a[x, y] is two, and the checker turns a DIM's a(i) into one */
  NODE_CALL,     /* name, symbol, items, [properties]; a value or a statement */
  NODE_PROPERTY, /* name, property, value: one of those after !! */

  NODE_ASSIGN, /* target: a NODE_NAME, NODE_FIELD or NODE_INDEX, value, op: OP_NONE for plain = */
  NODE_CONST,  /* name, symbol, value */
  NODE_GLOBAL, /* name, symbol, [value] */
  NODE_LOCAL,  /* name, symbol, [value: without one it is set to 0 or ""] */
  NODE_DIM, /* name, symbol, items: the last index of each dimension; none for a plain variable */
  NODE_IF,  /* items: NODE_BRANCH */
  NODE_BRANCH,   /* [condition: NULL for ELSE], body */
  NODE_SELECT,   /* value, body: NODE_CASE */
  NODE_CASE,     /* items: NODE_TEST, none for CASE ELSE, body */
  NODE_TEST,     /* op: a comparison with left; or OP_NONE for left TO right */
  NODE_FOR,      /* name, symbol, from, limit, [step], body */
  NODE_FOR_EACH, /* name, symbol, value, body */
  NODE_WHILE,    /* condition, body */
  NODE_DO,       /* [condition], body */
  NODE_EXIT,     /* loop */
  NODE_CONTINUE, /* loop */
  NODE_RETURN,   /* [value]; also EXIT SUB and EXIT FUNCTION */
  NODE_END,      /* the END statement */
  NODE_ROUTINE,  /* name, symbol, items: a NODE_NAME with [value: the default] each, body */
  NODE_INCLUDE,  /* value: a NODE_STRING, body: that file's statements, the first time */

  NODE_SHADER, /* name, value: the name as a NODE_STRING, body: NODE_USE, NODE_ROUTINE, NODE_WHEN,
                  NODE_CONST */
  NODE_WHEN,   /* [name, symbol: of a pass], [properties], body: WHEN DRAWING */
  NODE_SET_COLOR, /* value */
  NODE_USE,       /* name, symbol, use, [value: the DEFAULT], [range] */
  NODE_RANGE,     /* from, limit, [step] */
  NODE_BEHAVIOR,  /* name, symbol, value: the name as a NODE_STRING, body: NODE_CALL of USE … */
} NodeKind;

typedef enum {
  OP_NONE,
  OP_POWER,
  OP_MULTIPLY,
  OP_DIVIDE,
  OP_FLOOR_DIVIDE,
  OP_MOD,
  OP_ADD,
  OP_SUBTRACT,
  OP_EQUAL,
  OP_NOT_EQUAL,
  OP_LESS,
  OP_LESS_EQUAL,
  OP_GREATER,
  OP_GREATER_EQUAL,
  OP_AND,
  OP_OR,
  OP_NEGATE,
  OP_NOT,
} Operator;

typedef enum { USE_NUMBER, USE_VECTOR, USE_COLOR, USE_IMAGE, USE_LIST } UseKind;

typedef enum {
  NODE_IS_STATEMENT = 1 << 0,  /* a NODE_CALL whose result is not used */
  NODE_IS_BRACKETED = 1 << 1,  /* a NODE_CALL written with brackets round its arguments */
  NODE_IS_FUNCTION = 1 << 2,   /* a NODE_ROUTINE that is not a SUB */
  NODE_IS_ONE_LINE = 1 << 3,   /* a NODE_IF with no END IF */
  NODE_IS_UNTIL = 1 << 4,      /* a NODE_DO that ends when its condition is true */
  NODE_TESTS_LAST = 1 << 5,    /* a NODE_DO whose condition follows LOOP */
  NODE_IS_FRAME_LOOP = 1 << 6, /* a NODE_DO or NODE_WHILE that takes a frame for each pass */
  NODE_IS_UNCLOSED = 1 << 7,   /* a block whose closing words are missing */
  NODE_THEN_JOIN = 1 << 8,     /* an argument of PRINT with ; after it */
  NODE_THEN_TAB = 1 << 9,      /* an argument of a statement with , after it */
  NODE_IS_BROKEN = 1 << 10, /* a statement or block heading in which a syntax error was reported */
  NODE_IS_LEFT_EARLY = 1 << 11, /* a loop that an EXIT or RETURN leaves */
  NODE_IS_REFERENCE = 1 << 12,  /* a NODE_NAME with @ before it */
  NODE_CALLS_VALUE = 1 << 13,   /* item.action(1): a nameless NODE_CALL of INVOKE(item.action, 1) */
} NodeFlags;

typedef struct Node Node;
struct Node {
  uint8_t kind; /* NodeKind */
  union {
    uint8_t op;  /* Operator */
    uint8_t use; /* UseKind */
  };
  uint16_t flags;      /* NodeFlags */
  Span span;           /* a block's runs to the end of its closing words */
  uint32_t name_start; /* where `name` is written; see node_name_span */
  uint32_t name_end;
  Name *name;
  Node *next; /* the next statement, or the next of the items */

  union {
    double number;
    uint32_t color; /* 0xRRGGBBAA */
    const Name *string;
    Symbol *symbol; /* NULL if the name is unknown */
    const Property *property;
    const Node *loop;
  };

  /* Four lists of children, under the names that the kinds give them. */
  union {
    Node *children[4];
    struct {
      union {
        Node *left, *target, *condition, *from;
      };
      union {
        Node *right, *value, *items, *limit;
      };
      union {
        Node *step, *properties, *range;
      };
      Node *body;
    };
  };
};

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `node` is the name being declared. */
#define EACH_NODE(node, first) for (Node *node = (first); node; node = node->next)

static inline bool
node_is_loop(const Node *statement)
{
  return statement->kind == NODE_FOR || statement->kind == NODE_FOR_EACH ||
         statement->kind == NODE_WHILE || statement->kind == NODE_DO;
}

static inline Span
node_name_span(const Node *node)
{
  return (Span){node->span.file, node->name_start, node->name_end};
}

/* How many nodes there are from `first` on. */
size_t node_count(const Node *first);

/* The value inside any number of brackets. */
const Node *node_ungrouped(const Node *node);

/* Visits `first`, those after it and everything inside them, each before its children. The visitor
 * gives false to pass over a node's children. */
typedef bool NodeVisitor(Node *node, void *context);
void node_walk(Node *first, NodeVisitor *visit, void *context);

/* The first node that passes the test, in node_walk's order. NULL if there is none. */
const Node *node_find(const Node *first, bool (*test)(const Node *node));

/* The first NODE_NAME that means `symbol`, in or after `first`. NULL if there is none. */
const Node *node_find_symbol(const Node *first, const Symbol *symbol);

/* As it is written, such as "<=" or "MOD". */
const char *operator_text(Operator op);

/* A higher number binds tighter. */
int operator_precedence(Operator op);

static inline bool
operator_compares(Operator op)
{
  return op >= OP_EQUAL && op <= OP_GREATER_EQUAL;
}
