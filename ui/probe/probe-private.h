/* The pixel inspector: the bar under the picture, and what its parts share. */
#pragma once

#include "ui/probe/loupe.h"
#include "ui/probe/notes.h"
#include "ui/probe/watch.h"

/* Signal "shown-changed": another variable or pass stands in for the result, or none. */
#define SHEEN_TYPE_PROBE (sheen_probe_get_type())
G_DECLARE_FINAL_TYPE(SheenProbe, sheen_probe, SHEEN, PROBE, GtkBox)

struct _SheenProbe {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  SheenLoupe *loupe;
  SheenWatch *watch;

  gboolean is_pinned;
  gboolean goes_to_shader; /* once the pixel that was clicked is known */
  graphene_point_t pin;    /* on the game's screen */
  SheenSubject *subject;
  Trace trace;
  char *told; /* all the notes, to see when they change */
  guint rest; /* runs while it is too soon to trace again */
  gboolean is_due;

  char *shown_shader, *shown_name; /* the variable or pass that stands in for the result */
  gboolean is_listing;

  GtkPicture *swatch;
  GtkInscription *title, *detail;
  GtkDropDown *chooser;
  GtkStringList *names;
};

void sheen_probe_attach(SheenWindow *window);

/* probe.c */

/* NULL unpins. */
void probe_pin(SheenProbe *self, const graphene_point_t *place);
Notes probe_get_notes(SheenProbe *self);
void probe_redraw_notes(SheenProbe *self);

/* pass-chooser.c */

/* Lies over the picture, and offers the passes of the shader under the cursor. */
GtkWidget *sheen_pass_chooser_new(SheenProbe *probe);

/* pointing.c */

void probe_follow_pointer(SheenProbe *self);

/* variables.c */

void probe_follow_chooser(SheenProbe *self);

/* Fills the chooser from the subject's shader. */
void probe_list_variables(SheenProbe *self);

/* Shows a variable of the subject's shader in the picture. NULL goes back to the result. */
void probe_show_variable(SheenProbe *self, const Symbol *symbol);

/* Likewise by name, which may be a pass's. */
void probe_show_named(SheenProbe *self, const char *shader, const char *name);

/* In the last program that had no errors, or NULL. */
const ShaderPass *probe_get_shown_pass(SheenProbe *self);

/* In the subject's program, or NULL. */
const Symbol *probe_get_shown_variable(SheenProbe *self);
