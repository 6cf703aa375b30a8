/* A runner's end of the socket. Unlike the window, a runner may wait. */
#pragma once

#include "protocol/channel.h"

typedef struct {
  Channel *channel;
  GQueue waiting; /* of Message: commands that came before a reply */
  uint64_t commands_taken;
} Link;

void link_send(Link *link, MessageKind kind, GVariant *body);

/* Gives false if there is none: at once, or with `waits` only when the window has gone. */
bool link_next_command(Link *link, bool waits, Message *command);

/* Gives the reply. If the window has gone, that is its type's default value. */
GVariant *link_request(Link *link, MessageKind kind, GVariant *body);

void link_clear(Link *link);
