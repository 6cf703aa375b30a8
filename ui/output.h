/* Writes a picture, an animation or a recording where the user has chosen to have it. */
#pragma once

#include "host/outputs.h"
#include "ui/session.h"

/* Refuses to write over a file of another kind, or over one that the game reads. */
gboolean sheen_write_output(SheenSession *session, const char *path, OutputKind kind,
                            const char *bytes, gsize size, Problem *problem);
