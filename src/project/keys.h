/* Reading the key files in which drafts and takes are kept. */
#pragma once

#include <glib.h>

/* As g_key_file_get_string, but a value with a broken escape is given as it stands, so that its
 * text is not lost. GLib would also warn of it. */
char *keys_get_text(GKeyFile *keys, const char *group, const char *key);
