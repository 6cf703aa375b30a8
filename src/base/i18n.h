/* gettext for every layer. Exported games carry no catalogues. */
#pragma once

#if SHEEN_STANDALONE
#define _(text) (text)
#define PLURAL(one, many, count) ((count) == 1 ? (one) : (many))
#else
#include <libintl.h>
#define _(text) ((const char *)dgettext(GETTEXT_PACKAGE, text))
#define PLURAL(one, many, count) ((const char *)dngettext(GETTEXT_PACKAGE, one, many, count))
#endif

/* Marks text in a table, which is translated with _() where it is shown. */
#define N_(text) (text)
