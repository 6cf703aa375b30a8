/* What the Export dialog starts with. The game's manifest holds the choices, and so a team shares
 * them. The user's settings hold what it cannot: an icon outside the game's folder, and the title
 * of a game that has no manifest. */
#pragma once

#include "ui/export/order.h"

/* Unlike the manifest's, its `icon` is a whole path, or NULL. Title and version are set. */
ExportChoices export_saved_choices_load(const ExportPlan *plan, const char *usual_title);

/* Takes choices of that kind. The order writes the manifest's share once it has succeeded. */
void export_saved_choices_store(ExportOrder *order, const ExportChoices *choices,
                                const char *usual_title);
