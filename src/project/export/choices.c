#include "project/export/choices.h"

#include "project/manifest.h"

ExportChoices
export_choices_read(const char *directory, const char *main_path)
{
  g_autoptr(GKeyFile) manifest = manifest_read(directory, NULL);
  if (!manifest)
    return (ExportChoices){0};

  g_autofree char *targets = manifest_get_export(manifest, main_path, "targets");
  g_autofree char *packed = manifest_get_export(manifest, main_path, "packed");
  ExportChoices choices = {.is_packed = packed && g_str_equal(g_strstrip(packed), "true"),
                           .title = manifest_get_export(manifest, main_path, "title"),
                           .version = manifest_get_export(manifest, main_path, "version"),
                           .icon = manifest_get_export(manifest, main_path, "icon")};
  g_auto(GStrv) names = g_strsplit_set(targets ? targets : "", ";, ", 0);
  ExportTarget target;
  for (char **name = names; *name; name++)
    if (export_target_named(*name, &target))
      choices.targets |= 1U << target;
  return choices;
}

gboolean
export_choices_write(const char *directory, const char *main_path, const ExportChoices *choices,
                     GError **error)
{
  g_autoptr(GKeyFile) manifest = manifest_read(directory, error);
  if (!manifest)
    return FALSE;

  g_autofree char *before = g_key_file_to_data(manifest, NULL, NULL);
  g_autoptr(GString) targets = g_string_new(NULL);
  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++)
    if (choices->targets & 1U << target)
      g_string_append_printf(targets, "%s;", export_target_name(target));
  manifest_set_export(manifest, main_path, "targets", targets->len ? targets->str : NULL);
  manifest_set_export(manifest, main_path, "packed", choices->is_packed ? "true" : NULL);
  manifest_set_export(manifest, main_path, "title", choices->title);
  manifest_set_export(manifest, main_path, "version", choices->version);
  manifest_set_export(manifest, main_path, "icon", choices->icon);
  g_autofree char *after = g_key_file_to_data(manifest, NULL, NULL);
  return g_str_equal(before, after) || manifest_write(directory, manifest, error);
}

void
export_choices_clear(ExportChoices *choices)
{
  g_free(choices->title);
  g_free(choices->version);
  g_free(choices->icon);
  *choices = (ExportChoices){0};
}
