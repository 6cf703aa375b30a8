/* Asks for one line of text, and says what is wrong with it. */
#pragma once

#include <gtk/gtk.h>

/* Signal "answered" (const char *answer): without the spaces round it. */
#define SHEEN_TYPE_QUESTION (sheen_question_get_type())
G_DECLARE_FINAL_TYPE(SheenQuestion, sheen_question, SHEEN, QUESTION, GtkBox)

GtkWidget *sheen_question_new(const char *title, const char *suggestion);
void sheen_question_show_error(SheenQuestion *self, const char *error);
