/* What a runner may have of the user's: the files of one game, and that game's saves. */
#pragma once

#include "base/files.h"
#include "engine/saves/store.h"
#include "protocol/channel.h"

/* Whether it is answered from the saves, which may wait for the disk. */
bool request_is_for_saves(MessageKind kind);

/* The floating body of the COMMAND_REPLY. With no `files` or no `saves`, those are empty. */
GVariant *request_serve(const Message *request, Files *files, SaveStore *saves);
