/* One parameter, as an item of the inspector's list. A new value rewrites the default in the text,
 * unless the program sets the parameter itself: then the item follows the program, or overrides it.
 * It finds its parameter again by name in each new Program. */
#pragma once

#include "ui/session.h"

/* Signal "changed": any of the fields. */
#define SHEEN_TYPE_PARAMETER (sheen_parameter_get_type())
G_DECLARE_FINAL_TYPE(SheenParameter, sheen_parameter, SHEEN, PARAMETER, GObject)

/* Rows read these fields. */
struct _SheenParameter {
  GObject parent;
  SheenSession *session;
  char *shader; /* NULL at top level */
  char *name, *spelling;
  char *heading; /* of the group that it is the first of, or NULL */
  UseKind use;
  guint width;

  Constant shown; /* the text's value, the program's, or the override */
  Constant value; /* in the text */
  Constant typed; /* what the text had before a control changed it */
  SliderRange range;
  gboolean is_held, is_driven, is_overridden;
  guint looks;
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

void sheen_parameter_set(SheenParameter *self, const Constant *value);
void sheen_parameter_set_image(SheenParameter *self, const char *name);

/* What is set from TRUE until FALSE is one undo step. */
void sheen_parameter_hold(SheenParameter *self, gboolean held);

/* Goes back to what was typed, or hands it back to the program. */
gboolean sheen_parameter_can_reset(SheenParameter *self);
void sheen_parameter_reset(SheenParameter *self);

/* For one that leaves the list: nothing may stay overridden that the user cannot hand back. */
void sheen_parameter_let_go(SheenParameter *self);
