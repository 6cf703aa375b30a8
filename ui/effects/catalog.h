/* The effects that the library offers: the first shader of each program in examples/effects. */
#pragma once

#include <gio/gio.h>

#include "lang/shader/shader.h"

typedef struct {
  Program *program;
  const Shader *shader;
  char *title, *blurb; /* its first two comments */
  gboolean is_for_sprites;
  double padding; /* that its example gives the sprite */
} Effect;

/* Of Effect, by title. */
GPtrArray *effects_load(void);

/* The SHADER block under another name, after comments that say what it does and how to use it. */
char *effect_write(const Effect *effect, const char *name);

/* The statement that uses the shader under that name. */
char *effect_write_use(const Effect *effect, const char *name);
