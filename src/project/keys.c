#include "project/keys.h"

char *
keys_get_text(GKeyFile *keys, const char *group, const char *key)
{
  g_autofree char *raw = g_key_file_get_value(keys, group, key, NULL);
  for (const char *at = raw; at && (at = strchr(at, '\\')); at += 2)
    if (!at[1] || !strchr("sntr\\", at[1]))
      return g_utf8_make_valid(raw, -1);
  return g_key_file_get_string(keys, group, key, NULL);
}
