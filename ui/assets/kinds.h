/* What the window shows of each kind of file, and the line that loads one. */
#pragma once

#include "lang/assist/file-kinds.h"
#include "ui/window.h"

const char *asset_icon_name(FileKind kind);

/* Its kind, by its name and by what it holds. If it is one that may name other files, `text` gets
 * that, unless it is NULL. Part of a shader is no such file. */
FileKind asset_read(GFile *file, char **text);

/* Whether a string in a program can hold the path. */
gboolean asset_can_be_named(const char *path);

/* Such as: LOADIMG "art/hero.png", "hero". NULL for a file that nothing loads. */
char *asset_load_line(const char *path, FileKind kind);

/* Shows the main file's line that loads it, first adding one if there is none. */
void asset_insert_load_line(SheenWindow *window, const char *path);

/* Adds a line where the main file's set-up ends, and shows it. */
void asset_add_to_setup(SheenWindow *window, const char *line);
