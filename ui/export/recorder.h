/* Keeps what the picture shows, as a PNG file or as a few seconds of GIF. */
#pragma once

#include "ui/window.h"

enum { LIMIT_ANIMATION_SECONDS = 10 };

/* Adds win.save-picture and win.record, and the button that shows while it records. */
void sheen_recorder_attach(SheenWindow *window);
