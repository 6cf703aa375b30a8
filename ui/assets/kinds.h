/* The kinds of file that a program loads, and the line that loads each. */
#pragma once

#include "ui/window.h"

typedef enum {
  ASSET_IMAGE,
  ASSET_SOUND,
  ASSET_FONT,
  ASSET_MAP,
  ASSET_SHADER,
  ASSET_CODE,
  ASSET_OTHER
} AssetKind;

AssetKind asset_kind_of(const char *path);
const char *asset_icon_name(AssetKind kind);

/* Such as: LOADIMG "art/hero.png", "hero". NULL for a file that nothing loads. */
char *asset_load_line(const char *path);

/* Puts that line among the main file's others like it and shows it, or shows the one that is there.
 */
void asset_insert_load_line(SheenWindow *window, const char *path);
