#include "ui/export/saved-choices.h"

#include "ui/window.h"

/* From a program's address to "(ssay)": a target, a title and an icon's path; any may be empty. */
#define CHOICES_KEY "export-choices"

static char *
address_of(const ExportPlan *plan)
{
  g_autofree char *path = g_build_filename(folder_directory(plan->folder), plan->main_path, NULL);
  return g_filename_to_uri(path, NULL, NULL);
}

ExportChoices
export_saved_choices_load(const ExportPlan *plan, const char *usual_title)
{
  ExportChoices choices = export_choices_read(folder_directory(plan->folder), plan->main_path);
  g_autoptr(GVariant) all = g_settings_get_value(sheen_settings(), CHOICES_KEY);
  g_autofree char *address = address_of(plan), *icon_name = g_steal_pointer(&choices.icon);
  const char *title = "", *icon = "";

  g_variant_lookup(all, address, "(&s&s^&ay)", NULL, &title, &icon);
  if (!choices.title)
    choices.title = g_strdup(*title && !choices.targets ? title : usual_title);
  if (!choices.version)
    choices.version = g_strdup(EXPORT_FIRST_VERSION);
  choices.icon = !icon_name && g_file_test(icon, G_FILE_TEST_EXISTS)
                     ? g_strdup(icon)
                     : export_icon_find(plan->folder, icon_name);
  return choices;
}

static char *
copy_unless(const char *text, const char *usual)
{
  return g_strcmp0(text, usual) == 0 ? NULL : g_strdup(text);
}

/* NULL if it is outside the game's folder. */
static char *
name_in_folder(const ExportPlan *plan, const char *path)
{
  g_autoptr(GFile) folder = g_file_new_for_path(folder_directory(plan->folder));
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *name = g_file_get_relative_path(folder, file);
  return name && g_utf8_validate(name, -1, NULL) ? g_steal_pointer(&name) : NULL;
}

/* What is as usual is not kept, so that it follows the game's own title and icon.png. */
void
export_saved_choices_store(ExportOrder *order, const ExportChoices *choices,
                           const char *usual_title)
{
  const ExportPlan *plan = order->plan;
  g_autofree char *usual_icon = export_icon_find(plan->folder, NULL), *address = address_of(plan);
  gboolean has_own_icon = g_strcmp0(choices->icon, usual_icon) != 0;
  ExportChoices *kept = &order->choices;

  *kept = (ExportChoices){choices->targets, choices->is_packed,
                          copy_unless(choices->title, usual_title),
                          copy_unless(choices->version, EXPORT_FIRST_VERSION)};
  if (has_own_icon)
    kept->icon = choices->icon ? name_in_folder(plan, choices->icon) : g_strdup("");

  g_autoptr(GVariant) all = g_settings_get_value(sheen_settings(), CHOICES_KEY);
  g_autoptr(GVariantDict) changed = g_variant_dict_new(all);
  g_variant_dict_insert(changed, address, "(ss^ay)", "", kept->title ? kept->title : "",
                        has_own_icon && !kept->icon ? choices->icon : "");
  g_settings_set_value(sheen_settings(), CHOICES_KEY, g_variant_dict_end(changed));
}
