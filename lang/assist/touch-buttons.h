/* Reading and rewriting a program's choice of touch controls. */
#pragma once

#include "lang/assist/edits.h"
#include "lang/program.h"

typedef struct {
  const Node *statement; /* TOUCHBUTTONS, or NULL if there is none */
  const Node *list;      /* of strings; NULL if the controls are left to the engine */
  bool is_worked_out;    /* the program chooses as it runs, so no edit can choose for it */
} TouchChoice;

TouchChoice touch_choice_find(const Program *program);

/* In any letter case. The choice has a list. */
bool touch_choice_has(const TouchChoice *choice, const char *name);

/* Neither changes a choice that is worked out. */
void touch_choice_set(const Program *program, const char *const *names, size_t count, Edits *edits);
void touch_choice_remove(const Program *program, Edits *edits);
