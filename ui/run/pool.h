/* The runners that stand by, and what becomes of one that its owner is done with. */
#pragma once

#include "ui/run/connection.h"

/* Starts a spare now, so that it gets ready while the window does. */
void pool_prepare(void);

/* The runner that was given back last, since it has the most decoded and compiled; or a spare. */
Connection *pool_take(ConnectionClient client, GError **error);

/* Stops its program. A runner that does not stop at once is killed. */
void pool_give_back(Connection *connection);

/* Likewise, for one that is known to be of no more use. */
void pool_abandon(Connection *connection);

/* Waits a moment for games that were stopped to hand in their saves, and ends all idle runners. */
void pool_wait_and_close(void);
