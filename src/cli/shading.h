/* What `sheen shade` and `sheen probe` share: one shader of a program, an image to run it on, and
 * the values of its parameters. */
#pragma once

#include "cli/cli.h"
#include "lang/shader/evaluate.h"
#include "render/picture.h"

typedef struct {
  OpenedGame *game;
  const Shader *shader;
  Picture *picture;
  Picture *images[LIMIT_SHADER_IMAGES]; /* NULL where one is transparent */
  ShaderInputs inputs;                  /* which lend from the pictures */
  ShaderPassCache cache;
  GHashTable *tunables; /* Parameter → Constant, for those that --set names */
} ShadingJob;

/* Reads the command line, whose operands start with FILE SHADER IN.png, and all that it names.
 * Gives STATUS_FINE, or else the exit status after reporting why. */
int shading_job_start(ShadingJob *job, int *argc, char ***argv, const char *operands);
void shading_job_clear(ShadingJob *job);

/* Reports that there is none, with a suggestion. */
const Shader *shading_find_shader(const Program *program, const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShadingJob, shading_job_clear)
