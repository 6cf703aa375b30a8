/* Makes games in the current folder, and runs programs on them as a user would. */
#pragma once

#include "project/export/export.h"
#include "render/picture.h"
#include "tests/support/scratch.h"

/* Each makes the folders that are needed. */
void put_text(const char *path, const char *text);
void put_sound(const char *path);
void put_bytes(const char *path, const void *bytes, size_t size);
void put_image(const char *path, int width, int height, guint32 rgb);
void put_link(const char *path, const char *target);

GBytes *get_bytes(const char *path);
Picture *get_picture(const char *path);

typedef struct {
  int status;
  char *out, *err;
} Outcome;

/* Splits the line as a shell would, but runs none. "sheen" is the one that was just built. The
 * outcome lasts until the next call. */
G_GNUC_PRINTF(1, 2) const Outcome *run(const char *format, ...);

/* Likewise, and fails unless it succeeds. Gives its output. */
G_GNUC_PRINTF(1, 2) const char *run_fine(const char *format, ...);

/* Marks the test as skipped if that player is not built. */
bool has_player(ExportTarget target);

/* The largest difference in any channel of any pixel; 256 if the sizes differ. */
int picture_difference(const Picture *one, const Picture *other);

/* Makes game/: a program that loads an image, a map, a sound and an include, all by names that are
 * written the Windows way, and draws with text and shaders. */
void put_sample_game(void);

/* With that, it needs the player that has HarfBuzz. */
void add_font_to_sample_game(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_unref)
