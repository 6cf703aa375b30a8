/* Reads and writes the defaults and ranges of a GLSL file's parameters. */
#pragma once

#include "lang/glsl/declarations.h"
#include "lang/glsl/stored.h"

/* Reads a signed number, true or false. Gives the bytes used, which is 0 if none stands there. */
size_t glsl_scan_number(const char *text, double *number);

/* The bytes of the value that `text` starts with: a number, a name in quotes, or something with
 * brackets, which ends on its line. */
size_t glsl_default_size(const char *text);

/* Reads the default into `numbers`, which has room for the type. False, with nothing changed,
 * unless it is of that type and made of plain numbers. */
bool glsl_default_read(const char *text, const GlslDeclaration *declaration, GlslType type,
                       double *numbers);

/* Gives the parameter whatever its declaration says plainly: its default, its range, and whether it
 * is a color. */
void glsl_parameter_follow(GlslParameter *parameter, const char *text,
                           const GlslDeclaration *declaration, Arena *arena);

/* What to put in the place of the declaration's value so that it holds the parameter's default.
 * `is_new` if there is none yet. */
void glsl_default_write(const GlslParameter *parameter, GlslNotation notation, bool is_new,
                        Buffer *out);
