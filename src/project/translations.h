/* Makes _() speak the user's language. */
#pragma once

/* For the top of main(). SHEEN_LOCALEDIR names other catalogues than the installed ones, such as
 * those in a build's po/ folder. */
void translations_start(void);
