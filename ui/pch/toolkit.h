/* Compiled once, since reading these is most of the time that a file of the window takes. */
#include <adwaita.h>
#include <gtksourceview/gtksource.h>
