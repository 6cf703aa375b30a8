/* The window's end of one runner, which comes from pool.h. Nothing here waits unless its name says
 * so. */
#pragma once

#include <glib-object.h>

#include "base/files.h"
#include "engine/saves/store.h"
#include "protocol/channel.h"
#include "protocol/shared.h"

typedef struct Connection Connection;

/* Who uses a runner. It hears nothing that was meant for whoever had it before. */
typedef struct {
  void (*take_event)(gpointer owner, const Message *event);
  /* The connection is the owner's no longer. `why` is NULL if the runner did not end by itself, but
   * was too busy with its last owner's program: then another will do. */
  void (*lose)(gpointer owner, const char *why);
  gpointer owner;
  Files *files;     /* must last while the connection is the owner's */
  SaveStore *saves; /* is taken over; may be NULL */
} ConnectionClient;

/* Kills the runner, and has its owner lose it for that reason. */
void connection_distrust(Connection *self);

/* Gives the count of commands so far, for comparing with RunStatus.commands_taken. */
guint64 connection_send(Connection *self, MessageKind kind, GVariant *body);

/* Called only while `asker` lives. If the runner is lost or given back first, or has no program,
 * the answer is its type's default: empty, zero or nothing. */
typedef void AnswerHandler(gpointer asker, GVariant *answer);

/* `self` may be NULL, for that default at once. */
void connection_ask(Connection *self, MessageKind kind, GVariant *body, gpointer asker,
                    AnswerHandler *handler);

/* Handles one message, if it comes before the deadline. */
gboolean connection_wait(Connection *self, gint64 deadline);

/* Tells the runner if its game's saves have been written since the last call. */
void connection_check_saves(Connection *self);

/* Whether the runner has started up, and has stopped its last owner's program. */
gboolean connection_is_ready(const Connection *self);

Shared *connection_get_shared(const Connection *self);

/* Plays the runner's sound until it is given back. FALSE if there is no sound device. */
gboolean connection_open_speakers(Connection *self);

/* Why runners cannot draw, once one has said so. Otherwise NULL. */
const char *connections_get_gl_failure(void);
