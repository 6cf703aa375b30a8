/* Writes an edited PNG again, with all of the old file that can be kept. */
#pragma once

#include "ui/studio/pixel-text.h"

/* The chunks of a PNG that still hold once its pixels have changed: its color space, its
 * resolution and its texts. */
GBytes *png_keep_chunks(const void *bytes, size_t size);

/* A sentence on what writing that PNG again would lose, or NULL. */
const char *png_describe_loss(const void *bytes, size_t size);

/* `chunks` may be NULL. */
GString *png_write(const Grid *colors, GBytes *chunks);
