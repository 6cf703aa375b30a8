/* Keeps takes true to a program in which something has been renamed. */
#pragma once

#include "lang/assist/rename.h"
#include "ui/takes/album.h"

gboolean takes_can_mention(const Rename *rename);

/* As a SheenTakeReviser, for a Rename. */
gboolean take_follow_rename(SheenTake *take, gconstpointer data);
