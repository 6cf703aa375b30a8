/* What the checker and the shader checker ask of each other. */
#pragma once

#include "lang/program.h"

/* The checker's side. */

/* A symbol named after `definition`, which lives as long as the program. */
Symbol *program_new_symbol(Program *program, SymbolKind kind, const Node *definition);

/* Works out a NODE_USE, and reports what is wrong with it. Its names must have their symbols. */
Parameter *parameter_check(Program *program, const Node *use);

/* The value of an expression whose names have their symbols; its kind is 0 if only running could
 * tell. */
Constant constant_evaluate(const Node *value);

/* Three numbers as a color. */
Constant constant_make_opaque(Constant color);

/* The shader checker's side. These run once the top-level constants and tunables are known, and
 * report to the program's diagnostics. A shader lives in the program's arena. */

/* Gives every name inside a NODE_SHADER its symbol, and infers the types. */
Shader *shader_check(Program *program, Node *block);

/* Imports the GLSL file at an exact path, and adds it and what it includes to the sources. */
Shader *shader_load_glsl(Program *program, Files *files, const Name *name, const char *path,
                         Span asked_at);
