/* One fragment or vertex shader on its way through glslang. Start one with its job, declare what
 * its host would, add the file's code and the lines that call it, and compile. */
#pragma once

#include "import/glsl/job.h"
#include "import/glsl/spirv.h"
#include "lang/glsl/declarations.h"

/* A variable that the host sets. Its value is GLSL, in the names of material.h and link.h. */
typedef struct {
  const char *type, *name;
  const char *value; /* NULL for one that starts as zero */
  bool is_moving;    /* it changes while the game stands still */
} Given;

typedef struct {
  Job *job;
  bool is_vertex;
  const char *entry; /* the function that the file must have, as it is written */
  Code code;
  bool has_own_main;
  uint32_t file_start; /* where the file's code starts in that */
  ARRAY(Given) givens;
  ARRAY(const char *) provided; /* what is declared for the file, which may declare it again */

  GlslDeclarations declarations; /* these three are made by stage_compile */
  PlainModule module;
  Buffer text;
} Stage;

void stage_give(Stage *stage, const Given *givens, size_t count);

/* `declaration` is such as "uniform sampler2D". Errors in the name are marked at `origin`. */
void stage_declare(Stage *stage, const char *declaration, const char *name, Origin origin);
void stage_declare_sampler(Stage *stage, const char *name);

/* texture2D, as GLSL 1.20 and GLSL ES 1.00 have it. */
void stage_declare_old_reads(Stage *stage);

/* With a main() of ours that runs `body`, or with the file's own if that is NULL. */
bool stage_compile(Stage *stage, const Code *file, const char *body);

/* Where the file declares a name. */
Span stage_span_of(const Stage *stage, const char *name);

void stage_free(Stage *stage);
