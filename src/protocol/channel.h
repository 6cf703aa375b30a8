/* Messages on a stream socket: each is its kind and size, and then its GVariant's bytes. Nothing
 * here blocks but channel_wait. */
#pragma once

#include <stdbool.h>

#include "protocol/messages.h"

enum { LIMIT_MESSAGE_BYTES = 512 << 20 }; /* the largest file, or a shader's largest pictures */

typedef struct Channel Channel;

typedef struct {
  MessageKind kind;
  GVariant *body; /* of that kind's type */
} Message;

/* Takes over the socket. */
Channel *channel_new(int fd);
void channel_free(Channel *channel);

int channel_fd(const Channel *channel);

/* Sends what the socket takes, and keeps the rest. A floating `body` is used up; NULL is "()". */
void channel_send(Channel *channel, MessageKind kind, GVariant *body);

/* Sends more of what was kept. Gives whether all is gone. */
bool channel_flush(Channel *channel);

/* Gives whether a whole message has come. Its body is then the caller's. */
bool channel_receive(Channel *channel, Message *message);

/* Whether the other side has gone, or has sent something that is no message. */
bool channel_is_broken(const Channel *channel);

/* Flushes and receives, for at most that many microseconds. A negative timeout is no limit. */
bool channel_wait(Channel *channel, gint64 timeout, Message *message);

/* What an answer or a reply holds, if it has the type that `asked` calls for. Otherwise NULL. */
GVariant *message_unwrap(const Message *answer, MessageKind asked);

void message_clear(Message *message);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Message, message_clear)
