/* The fuzz targets. Each takes any bytes, and aborts if they bring a fault to light. libFuzzer
 * drives them in libfuzzer.c, and the tests replay a few inputs in replay.c. */
#pragma once

#include <glib.h>

#include "engine/engine.h"
#include "tests/support/memory-files.h"

typedef struct {
  const char *name;
  void (*run)(const char *bytes, size_t size);
  /* Adds a GBytes for each input to start from. `root` is the top of the source tree. */
  void (*seed)(GPtrArray *seeds, const char *root);
} FuzzTarget;

extern const FuzzTarget fuzz_source, fuzz_tools, fuzz_glsl, fuzz_maps, fuzz_saves, fuzz_drafts,
    fuzz_recordings, fuzz_bundles, fuzz_messages, fuzz_images, fuzz_fonts, fuzz_sounds, fuzz_data,
    fuzz_editors;

/* Ends with NULL. */
extern const FuzzTarget *const fuzz_targets[];

GPtrArray *fuzz_seeds(const FuzzTarget *target, const char *root);

/* Adds every file under root/folder whose name ends so, in the order of their names. */
void fuzz_seed_files(GPtrArray *seeds, const char *root, const char *folder, const char *ending);
void fuzz_seed_text(GPtrArray *seeds, const char *text);

/* Takes over the buffer. */
void fuzz_seed_buffer(GPtrArray *seeds, Buffer *bytes);

/* A folder with `main_text` as main.bas, and hero.png, also as sheet.png. */
MemoryFiles *fuzz_folder(const char *main_text);

/* Loads main.bas and, if it checks, steps it a few times without drawing. */
void fuzz_play(MemoryFiles *folder, EngineOptions options, int steps);
