#include "ui/run/pool.h"

#include "ui/run/connection-private.h"

/* In milliseconds. */
enum {
  STOP_PATIENCE = 60,
  SAVING_PATIENCE = 10000, /* with a game that may have saves to hand in, which nobody waits for */
  CLOSING_PATIENCE = 2000,
  SPARE_DELAY = 500, /* the runner that was just taken has the processor first */
};

enum { MOST_IDLE = 2 };

static GQueue idle;      /* the one to take comes first */
static GList *lingering; /* abandoned, but given time to hand in their saves */
static guint spare_timer;

void
pool_discard(Connection *connection)
{
  connection_kill(connection);
  g_queue_remove(&idle, connection);
  lingering = g_list_remove(lingering, connection);
  connection_unref(connection);
}

static void
give_up(gpointer data)
{
  Connection *connection = data;

  connection->stop_timer = 0;
  pool_discard(connection);
}

static void
linger_or_discard(Connection *connection)
{
  if (!connection->uses_saves || !connection->reader) {
    pool_discard(connection);
    return;
  }
  connection->is_abandoned = TRUE;
  g_queue_remove(&idle, connection);
  lingering = g_list_prepend(lingering, connection);
  g_clear_handle_id(&connection->stop_timer, g_source_remove);
  connection->stop_timer = g_timeout_add_once(SAVING_PATIENCE, give_up, connection);
}

void
pool_abandon(Connection *connection)
{
  connection_send(connection, COMMAND_STOP, NULL);
  connection_part_from_client(connection);
  linger_or_discard(connection);
}

static void
on_stop_overdue(gpointer data)
{
  Connection *connection = data;
  ConnectionClient client = connection->client;

  connection->stop_timer = 0;
  if (client.owner) {
    client.lose(client.owner, NULL);
    connection_part_from_client(connection);
  }
  linger_or_discard(connection);
}

void
pool_watch_stopping(Connection *connection)
{
  g_clear_handle_id(&connection->stop_timer, g_source_remove);
  if (connection->has_started && connection->stopping.length > 0)
    connection->stop_timer = g_timeout_add_once(STOP_PATIENCE, on_stop_overdue, connection);
}

void
pool_give_back(Connection *connection)
{
  connection_send(connection, COMMAND_STOP, NULL);
  connection_part_from_client(connection);
  if (!connection->reader) {
    pool_discard(connection);
    return;
  }
  if (!connection->stop_timer)
    pool_watch_stopping(connection);
  g_queue_push_head(&idle, connection);
  if (idle.length > MOST_IDLE)
    linger_or_discard(idle.tail->data);
}

void
pool_prepare(void)
{
  Connection *spare = idle.length == 0 ? connection_new(NULL) : NULL;

  g_clear_handle_id(&spare_timer, g_source_remove);
  if (spare)
    g_queue_push_tail(&idle, spare);
}

static void
on_spare_due(gpointer unused)
{
  spare_timer = 0;
  pool_prepare();
}

Connection *
pool_take(ConnectionClient client, GError **error)
{
  Connection *connection = idle.length > 0 ? g_queue_pop_head(&idle) : connection_new(error);

  if (!connection) {
    free(client.saves);
    return NULL;
  }
  connection->client = client;
  if (!spare_timer)
    spare_timer = g_timeout_add_once(SPARE_DELAY, on_spare_due, NULL);
  return connection;
}

static void
note_timeout(gpointer timer)
{
  *(guint *)timer = 0;
}

void
pool_wait_and_close(void)
{
  guint timer = g_timeout_add_once(CLOSING_PATIENCE, note_timeout, &timer);

  g_clear_handle_id(&spare_timer, g_source_remove);
  while (idle.head)
    linger_or_discard(idle.head->data);
  while (lingering && timer)
    g_main_context_iteration(NULL, TRUE);
  while (lingering)
    pool_discard(lingering->data);
  g_clear_handle_id(&timer, g_source_remove);
}
