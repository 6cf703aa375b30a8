/* The application: its style, its settings, and which windows it starts with. */
#pragma once

#include "ui/window.h"

#define SHEEN_TYPE_APPLICATION (sheen_application_get_type())
G_DECLARE_FINAL_TYPE(SheenApplication, sheen_application, SHEEN, APPLICATION, AdwApplication)

SheenApplication *sheen_application_new(void);

/* Opens a window on FILE[:LINE[:COLUMN]] or FOLDER. With NULL it takes up where the user left off,
 * or shows a newcomer an example. */
void sheen_application_open(SheenApplication *self, const char *argument);
