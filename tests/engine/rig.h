/* Runs programs from memory, with no display. All the games of a test program share one GL context.
 */
#pragma once

#include "engine/live.h"
#include "tests/support/memory-files.h"

typedef struct {
  MemoryFiles *files;
  Engine *engine;
  Recording replay;
  GString *printed;
} Rig;

/* Sets up GLib's tests; rig_run_tests runs them, and frees the context. */
void rig_init(int *argc, char ***argv);
int rig_run_tests(void);

Graphics *rig_graphics(void);

/* The folder has "block.png", 4 × 4 and white, and "sheet.png": cells of 2 × 2 in red, green, blue
 * and white. `input` is an input file's text, or NULL. Files and print are filled in for `options`.
 */
Rig *rig_new(const char *text, const char *input);
Rig *rig_new_with(const char *text, const char *input, EngineOptions options);
void rig_free(Rig *rig);

/* Fails the test if the text has errors. The rig's main.bas becomes that text. */
Program *rig_compile(Rig *rig, const char *text);
SwapOutcome rig_swap(Rig *rig, const char *text);

void rig_put_image(Rig *rig, const char *path, int width, int height, const guint32 *rgba);

/* Stops early if the program ends. A run-time error fails the test. */
void rig_play(Rig *rig, int frames);

void rig_tap(Rig *rig, const char *key);

/* Of the last frame. A pixel is 0xRRGGBB. */
Picture *rig_picture(Rig *rig);
guint32 rig_pixel(Rig *rig, int x, int y);

/* What has been printed since the last call, with spaces for line ends and none at the end. */
#define assert_printed(rig, wanted)                   \
  G_STMT_START                                        \
  {                                                   \
    g_autofree char *printed = rig_take_printed(rig); \
    g_assert_cmpstr(printed, ==, wanted);             \
  }                                                   \
  G_STMT_END
char *rig_take_printed(Rig *rig);

/* A program, and what it must print in 600 frames or else fail with: "error: " and some words. */
typedef struct {
  const char *name, *text, *wanted, *input;
} Case;

/* A program, and pixels of the last of `frames` frames, as "x,y=RRGGBB …". */
typedef struct {
  const char *name, *text;
  int frames;
  const char *pixels;
} PictureCase;

void rig_add_cases(const char *folder, const Case *cases, size_t count);
void rig_add_pictures(const char *folder, const PictureCase *cases, size_t count);

/* A shader "ink" that paints its parameter `tint`, which is red. */
#define INK_SHADER                                                                             \
  "SHADER \"ink\"\nUSE COLOR tint DEFAULT #FF0000\nUSE NUMBER level DEFAULT 1\nWHEN DRAWING\n" \
  "SET COLOR = RGBA(tint.rgb * level, IMAGE.a)\nEND WHEN\nEND SHADER\n"

/* Sprite 0 is the block, shown at the top left. */
#define BLOCK \
  "LOADIMG \"block.png\", \"block\"\nENABLE SPRITE 0\nSHOW SPRITE 0 !! image(\"block\")\n"
#define SHEET "LOADIMG \"sheet.png\", \"sheet\" !! frames((2, 2))\n"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_unref)
