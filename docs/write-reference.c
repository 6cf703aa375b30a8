/* write-reference FILE: makes the reference from the table of built-ins. */
#include <glib.h>

#include "engine/engine.h"
#include "lang/assist/reference.h"

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  Buffer page = {0};

  reference_write(&engine_library, &page);
  if (argc != 2 || !g_file_set_contents(argv[1], page.data, (gssize)page.size, &error))
    g_printerr("%s\n", error ? error->message : "usage: write-reference FILE");
  buffer_free(&page);
  return argc != 2 || error;
}
