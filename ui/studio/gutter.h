/* The column of buttons beside the statements that make images, maps, sounds and songs. */
#pragma once

#include "ui/window.h"

void studio_gutter_attach(SheenWindow *window, GtkSourceView *view);
