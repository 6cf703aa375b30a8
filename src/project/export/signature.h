/* What a file is by its first bytes, for one whose name does not tell. */
#pragma once

#include "lang/builtin.h"

/* The kind of thing that the file at that path on disk can be loaded as, or ROLE_NONE. */
Role signature_role(const char *path);
