/* A program that has been read and checked: its sources, its tree, what its names mean, and its
 * diagnostics. Loading never fails, and a loaded program never changes. Only one without errors may
 * be compiled. */
#pragma once

#include "base/files.h"
#include "lang/diagnostic.h"
#include "lang/syntax/tree.h"

enum {
  LIMIT_SOURCE_BYTES = 8 << 20, /* of all the program's files together */
  LIMIT_INCLUDE_DEPTH = 32,
};

/* A value that is known without running the program. */
typedef struct {
  Kinds kind; /* one of number, pair, triple, quad and string; 0 if the value is not known */
  double parts[4];
  const Name *string;
} Constant;

/* How many parts it has: 1 for a number, and 0 for a string. */
static inline size_t
constant_width(const Constant *constant)
{
  switch (constant->kind) {
  case KINDS_NUMBER: return 1;
  case KINDS_PAIR: return 2;
  case KINDS_TRIPLE: return 3;
  case KINDS_QUAD: return 4;
  default: return 0;
  }
}

/* How the inspector offers a number. */
typedef enum { CONTROL_PLAIN, CONTROL_WHOLE, CONTROL_SWITCH, CONTROL_CHOICE } ParameterControl;

typedef struct {
  const char *label;
  double value;
} ParameterChoice;

/* A USE line, at top level or in a shader: a value with a control in the inspector. */
typedef struct {
  const Name *name;
  const char *spelling; /* the name as it is written */
  UseKind use;
  Span span;         /* the whole line */
  Span default_span; /* the text to rewrite; empty, where " DEFAULT …" would go, if there is none */
  Constant value;    /* a color always has four parts; of a list, its first item */
  bool has_range;
  double from, to, step; /* `step` is 0 if none is given */

  const Constant *items; /* of a list */
  size_t item_count;
  ParameterControl control;
  const ParameterChoice *choices;
  size_t choice_count;
} Parameter;

typedef struct Routine Routine;
typedef struct Shader Shader; /* see lang/shader/shader.h */

typedef enum {
  SYMBOL_GLOBAL,    /* a top-level variable; slot */
  SYMBOL_LOCAL,     /* a routine's variable or parameter; slot, routine */
  SYMBOL_CONSTANT,  /* slot, constant, [routine: if local]; its NODE_CONST sets the slot */
  SYMBOL_TUNABLE,   /* a top-level USE; slot, parameter; the slot has its value from the start */
  SYMBOL_ROUTINE,   /* routine; also a behavior */
  SYMBOL_BUILTIN,   /* builtin */
  SYMBOL_IN_SHADER, /* a shader's own variable, parameter or function */
} SymbolKind;

struct Symbol {
  SymbolKind kind;
  const Name *name;
  const char *spelling;    /* as it is written where it is defined */
  const Node *definition;  /* what defines it, or first assigns it; NULL for built-ins */
  uint32_t slot;           /* its place in Program.globals, or in its routine's locals */
  Kinds kinds;             /* what it is seen to be given: a hint for the editor, and no promise */
  bool is_read;            /* of a routine: as a value, with @ */
  bool is_set_at_top;      /* a global that the top level assigns, and not only routines */
  uint8_t dimensions;      /* as many as its DIM has */
  bool is_dimmed;          /* a(i) indexes it */
  bool is_declared_global; /* by GLOBAL at top level, so that any routine may assign it */
  Constant constant;
  Routine *routine;
  const Parameter *parameter;
  const Builtin *builtin;
  Symbol *next;
};

/* Of the built-in that the node names or calls. INTRINSIC_NONE for any other node. */
static inline Intrinsic
node_intrinsic(const Node *node)
{
  const Symbol *symbol = node->kind == NODE_NAME || node->kind == NODE_CALL ? node->symbol : NULL;
  return symbol && symbol->builtin ? symbol->builtin->intrinsic : INTRINSIC_NONE;
}

/* A SUB or FUNCTION. A BEHAVIOR is one too: its lines run, without waiting, each time it starts. */
struct Routine {
  const Node *node;
  uint32_t index;                            /* in Program.routines */
  uint32_t parameter_count, least_arguments; /* the others have defaults */
  ARRAY(Symbol *) locals;                    /* the parameters come first */
};

/* A name given to an image, a sound or the like, or a mention of a file. */
typedef struct {
  Role role;
  const Node *name; /* a NODE_STRING; NULL if the name is made at run time */
  const Node *file; /* a NODE_STRING; NULL if there is no file, or its name is made at run time */
  const Node *statement;
} Asset;

typedef struct Program {
  unsigned references;
  const Library *library;
  Arena arena; /* holds the nodes, names and symbols */
  Names names;
  ARRAY(Source *) sources;
  Diagnostics diagnostics;

  Node *statements;
  ARRAY(Symbol *) globals; /* variables, constants and tunables, by slot */
  ARRAY(Routine *) routines;
  ARRAY(Shader *) shaders; /* SHADER blocks, and the files that LOADSHADER names in plain strings */
  ARRAY(const Parameter *) tunables;
  ARRAY(Asset) assets;
  ARRAY(const Node *) frame_loops;
  bool needs_window;

  /* A hash of the tokens outside SHADER blocks and top-level USE lines, and of those lines' names.
   * Two programs that agree in it differ only in shaders, defaults, comments and spacing. */
  uint64_t code_hash;
} Program;

/* Reads `path` and all that it includes. `files` is not kept. */
Program *program_load(Files *files, const char *path, const Library *library);

Program *program_ref(Program *program);
void program_unref(Program *program);

static inline bool
program_has_errors(const Program *program)
{
  return program->diagnostics.error_count > 0;
}

static inline const Source *
program_source(const Program *program, Span span)
{
  return program->sources.items[span.file];
}

/* By its exact path. NULL if that file is no part of the program. */
const Source *program_find_source(const Program *program, const char *path);

/* The built-in of that name for `place`, which is one of the BUILTIN_IN_ flags. `called` chooses
 * between functions, commands and objects on the one hand and values on the other. */
Symbol *program_find_builtin(const Name *name, BuiltinFlags place, bool called);

/* What the name means before brackets and a dot: LAYER is a command, but LAYER(0).camera is not. */
Symbol *program_find_object(const Name *name);

/* Writes a NODE_ROUTINE's name and parameters, such as "spawn(at, hp = 3)". */
void routine_signature(const Program *program, const Node *routine, Buffer *out);

/* Ignores ASCII letter case. NULL if there is none. */
const Routine *program_find_behavior(const Program *program, const char *name);

/* Writes the errors, and the warnings too if asked, as diagnostic_print does. */
void program_print_diagnostics(const Program *program, const char *folder, bool with_warnings,
                               Buffer *out);

/* Reads and checks one more line against a loaded program, for the debugger: an expression, or else
 * an assignment or call. `routine` is the one whose locals it sees, or NULL. The program is left as
 * it is; the result shares its symbols and holds a reference to it. */
typedef struct {
  Program *program;
  Source *source; /* its spans have the file number one past the program's last */
  Node *node;
  bool is_expression;
  Diagnostics diagnostics;
  Arena arena;
  Names names;
} Snippet;

Snippet *snippet_load(Program *program, const Routine *routine, const char *text,
                      bool prefer_statement);
void snippet_free(Snippet *snippet);
