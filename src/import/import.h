/* Reads the files that players cannot, with full libraries. Only a confined process links this;
 * everything else reaches it through files_import. */
#pragma once

#include "base/files.h"

/* A pure function of the files that it reads, which it lists in `imported->sources` itself, also
 * when it fails. */
Importer import_file;
