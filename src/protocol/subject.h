/* One use of a shader, as it was in one picture: all that is needed to run it on the CPU. */
#pragma once

#include <glib.h>

#include "lang/shader/evaluate.h"

/* It never changes, so any thread may read it; take and drop references on one thread only. */
typedef struct {
  Program *program;
  const Shader *shader;
  ShaderInputs inputs;
  bool lacks_passes; /* they were too large to be sent, and read as zeros */
} SheenSubject;

/* As TYPE_SUBJECT. */
GVariant *variant_of_subject(const SheenSubject *subject);

/* NULL unless it fits a shader of that program. */
SheenSubject *variant_to_subject(GVariant *variant, Program *program);

SheenSubject *sheen_subject_ref(SheenSubject *subject);
void sheen_subject_unref(SheenSubject *subject);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SheenSubject, sheen_subject_unref)
