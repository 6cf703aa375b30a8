/* The prebuilt players that export joins to games. */
#pragma once

#include "project/export/progress.h"

typedef enum { EXPORT_WEB, EXPORT_WINDOWS, EXPORT_LINUX, EXPORT_TARGET_COUNT } ExportTarget;

/* "web", "windows" or "linux". */
const char *export_target_name(ExportTarget target);

/* In any letter case. */
gboolean export_target_named(const char *name, ExportTarget *target);

/* How a file for that target ends, such as ".exe" or "-linux.tar.gz". All differ. */
const char *export_target_ending(ExportTarget target, gboolean is_packed);

/* The player's path, or NULL with a message that says how to get it. */
char *export_find_player(ExportTarget target, GError **error);

/* Whether export_load_player will first build it, as it does in Sheen's source folder. */
gboolean export_will_build_player(ExportTarget target);

/* Each target has a second, larger player, for games with a vector font. */
GBytes *export_load_player(ExportTarget target, gboolean has_vector_font,
                           const ExportProgress *progress, GError **error);
