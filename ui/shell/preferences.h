/* The window in which the style and the font are chosen. */
#pragma once

#include <adwaita.h>

#define SHEEN_TYPE_PREFERENCES (sheen_preferences_get_type())
G_DECLARE_FINAL_TYPE(SheenPreferences, sheen_preferences, SHEEN, PREFERENCES, AdwPreferencesWindow)
