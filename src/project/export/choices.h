/* How a program is exported, as its folder's manifest keeps that for the dialog and the command. */
#pragma once

#include "project/export/players.h"

/* A zeroed one leaves everything as usual. */
typedef struct {
  unsigned targets; /* a bit for each ExportTarget */
  gboolean is_packed;
  char *title, *version;
  char *icon; /* its path in the game's folder, or "" for none */
} ExportChoices;

/* A manifest that cannot be read has none. */
ExportChoices export_choices_read(const char *directory, const char *main_path);

/* The file is left alone if it says that already. */
gboolean export_choices_write(const char *directory, const char *main_path,
                              const ExportChoices *choices, GError **error);

void export_choices_clear(ExportChoices *choices);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ExportChoices, export_choices_clear)
