/* The options of `sheen run`, which exported games take too. */
#pragma once

#include <stdint.h>

#include "base/array.h"
#include "render/picture.h"

enum { STATUS_FINE, STATUS_FAULT, STATUS_USAGE }; /* for exit() */

enum { LIMIT_SCALE = 64 };

typedef struct {
  const char *file; /* NULL if none is named */
  bool headless, uncapped, wants_help;
  bool has_seed;
  double seed;
  uint64_t frames; /* 0 for no end */
  int scale;       /* 0 if none is given */
  const char *screenshot, *input, *record;
  ARRAY(const char *) assignments;
  const Picture *icon; /* an exported game's; NULL for none */

  /* Shows why a game has stopped, where nobody would see standard error. May be NULL. */
  void (*alert)(const char *title, const char *message);
} RunOptions;

/* Reads argv[1] onward, and points into it. Free the options even when this fails. */
bool run_options_parse(RunOptions *options, int argc, char **argv, Problem *problem);
void run_options_free(RunOptions *options);

/* A line for each option, translated. */
const char *run_options_help(void);
