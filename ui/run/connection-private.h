/* What a connection and the pool ask of each other. */
#pragma once

#include "player/speakers.h"
#include "project/runner/process.h"
#include "ui/run/connection.h"

/* Counted, since whoever is told of a message may give the connection back. */
struct Connection {
  RunnerProcess *process;
  guint reader, writer, stop_timer;
  guint64 commands_sent;
  GQueue questions;
  Speakers *speakers;

  ConnectionClient client;
  GQueue stopping;     /* the saves of each owner whose program has not stopped yet */
  gboolean is_saving;  /* a thread has the saves */
  gboolean uses_saves; /* the program has looked at saves that it can write */
  gboolean has_started, is_abandoned, is_distrusted;
};

Connection *connection_new(GError **error);
void connection_unref(Connection *self);
void connection_kill(Connection *self);

/* Its questions get their default answers, and its saves wait for the program to stop. */
void connection_part_from_client(Connection *self);

/* Kills and drops one that has no owner. */
void pool_discard(Connection *connection);

/* Gives the runner a moment from now to stop its last owner's program, if it has yet to. */
void pool_watch_stopping(Connection *connection);
