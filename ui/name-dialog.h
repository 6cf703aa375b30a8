/* Asks what to call a file or folder, and accepts only a name that is free. */
#pragma once

#include <adwaita.h>

/* Signal "named" (GFile *): the user has settled on one, which does not exist yet. */
#define SHEEN_TYPE_NAME_DIALOG (sheen_name_dialog_get_type())
G_DECLARE_FINAL_TYPE(SheenNameDialog, sheen_name_dialog, SHEEN, NAME_DIALOG, AdwMessageDialog)

/* Shown at once. `verb` labels the button, and has a mnemonic. */
SheenNameDialog *sheen_name_dialog_new(gpointer widget, const char *heading, const char *verb,
                                       GFile *suggestion);

/* Also shows the folder that it goes into, and lets the user pick another. If that folder is gone
 * or would not last, the user has to. */
void sheen_name_dialog_offer_place(SheenNameDialog *self);
