/* The strip under a running game, which goes back in it and loops a stretch of it. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_TIMELINE (sheen_timeline_get_type())
G_DECLARE_FINAL_TYPE(SheenTimeline, sheen_timeline, SHEEN, TIMELINE, GtkBox)

void sheen_timeline_attach(SheenWindow *window);

/* Says when an edit cannot apply to the running game. */
void sheen_swapper_attach(SheenWindow *window);

/* The graph of frame times, behind the action "win.frame-meter". */
void sheen_meter_attach(SheenWindow *window);
