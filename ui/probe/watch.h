/* Follows what a shader is given in the picture that is on screen, for running it on the CPU. */
#pragma once

#include "protocol/subject.h"
#include "ui/window.h"

G_BEGIN_DECLS

/* Signals:
 *   "seen"  a picture has been drawn while the watch was aimed
 */
#define SHEEN_TYPE_WATCH (sheen_watch_get_type())
G_DECLARE_FINAL_TYPE(SheenWatch, sheen_watch, SHEEN, WATCH, GObject)

typedef struct {
  const char *shader;   /* the one to look for, or NULL */
  gboolean takes_other; /* failing that, the frontmost of any other */
  gboolean has_place;   /* only at this point of the game's screen */
  double x, y;
} SheenAim;

/* It costs nothing until it is aimed. */
SheenWatch *sheen_watch_new(SheenWindow *window);

/* Has the picture drawn again if the aim is new. NULL stops watching. */
void sheen_watch_aim(SheenWatch *self, const SheenAim *aim);

/* From the last picture; NULL if that had no such shader. */
SheenSubject *sheen_watch_get_subject(SheenWatch *self);

/* The last picture's pixels around the place, or NULL. */
Picture *sheen_watch_get_closeup(SheenWatch *self);

G_END_DECLS
