/* A strip that says something for as long as it holds, and offers what can be done about it. */
#pragma once

#include <adwaita.h>

#define SHEEN_TYPE_NOTICE (sheen_notice_get_type())
G_DECLARE_FINAL_TYPE(SheenNotice, sheen_notice, SHEEN, NOTICE, GtkBox)

/* Hidden until it has a text. */
SheenNotice *sheen_notice_new(void);

/* Plain text; NULL hides the notice. */
void sheen_notice_set_text(SheenNotice *self, const char *text);

/* `label` has a mnemonic. */
GtkWidget *sheen_notice_add_button(SheenNotice *self, const char *label, const char *action);
