/* One parameter, as an item of the inspector's list. A new value rewrites the default in the text,
 * unless the program sets the parameter itself: then the item follows the program, or overrides it.
 * It finds its parameter again by name in each new Program. */
#pragma once

#include "ui/session.h"

/* Signal "changed": any of the fields. */
#define SHEEN_TYPE_PARAMETER (sheen_parameter_get_type())
G_DECLARE_FINAL_TYPE(SheenParameter, sheen_parameter, SHEEN, PARAMETER, GObject)

typedef enum { LOOK_IMAGE, LOOK_SLIDERS, LOOK_COLOR, LOOK_SWITCHES, LOOK_CHOICE } ParameterLook;

/* Rows read these fields. */
struct _SheenParameter {
  GObject parent;
  SheenSession *session;
  char *shader; /* NULL at top level */
  char *name, *spelling;
  char *heading; /* of the group that it is the first of, or NULL */
  UseKind use;
  guint width;
  ParameterLook look; /* of it, or of each of its items */
  gboolean is_whole;
  GStrv labels; /* of its choices, and a double for each */
  GArray *choices;

  /* These hold Constants: one, or a list's items. They never change, and may be the same array. */
  GArray *shown;  /* the text's, the program's, or the override */
  GArray *values; /* in the text */
  GArray *typed;  /* what the text had before a control changed it */
  guint chosen;   /* the item that the control is for */
  guint fewest_items, most_items;

  SliderRange range;
  gboolean is_held, is_driven, is_overridden;
  guint frames_seen;
  guint64 code_hash; /* of the program that was seen to drive it */
};

SheenParameter *sheen_parameter_new(SheenSession *session, const Shader *shader,
                                    const Parameter *parameter);

/* The same for every parameter that one item can stand for. */
char *sheen_parameter_make_key(const Shader *shader, const Parameter *parameter);

/* In the newest Program; NULL if the text is too broken to have it. */
const Parameter *sheen_parameter_find(SheenParameter *self, const Shader **shader);

/* Takes up the text as it now is. */
void sheen_parameter_update(SheenParameter *self);

/* Takes up what the program has set. */
void sheen_parameter_follow_run(SheenParameter *self, SheenRun *run);

/* Of a list, these two are about the chosen item. */
const Constant *sheen_parameter_get(SheenParameter *self);
void sheen_parameter_set(SheenParameter *self, const Constant *value);
void sheen_parameter_set_image(SheenParameter *self, const char *name);

/* A new item is a copy of the chosen one, and comes after it. */
void sheen_parameter_choose_item(SheenParameter *self, guint index);
void sheen_parameter_add_item(SheenParameter *self);
void sheen_parameter_remove_item(SheenParameter *self);

/* Some of what a GLSL file is given, such as a transition's `progress`, is written nowhere. */
gboolean parameter_has_text(const Parameter *parameter);

/* What is set from TRUE until FALSE is one undo step. */
void sheen_parameter_hold(SheenParameter *self, gboolean held);

/* Goes back to what was typed, or hands it back to the program. */
gboolean sheen_parameter_can_reset(SheenParameter *self);
void sheen_parameter_reset(SheenParameter *self);

/* For one that leaves the list: nothing may stay overridden that the user cannot hand back. */
void sheen_parameter_release(SheenParameter *self);
