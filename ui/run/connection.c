#include <glib-unix.h>
#include <glib/gi18n.h>

#include "project/runner/requests.h"
#include "ui/run/connection-private.h"

enum { MESSAGES_A_TURN = 64, SOUND_PATIENCE = 8 /* milliseconds */ };

typedef struct {
  MessageKind kind;
  GWeakRef asker;
  AnswerHandler *handler; /* NULL once it has been called */
} Question;

static char *gl_failure;

/* Questions */

static void
answer(Question *question, GVariant *value)
{
  g_autoptr(GObject) asker = g_weak_ref_get(&question->asker);
  g_autoptr(GVariant) held =
      g_variant_ref_sink(value ? value
                               : g_variant_new_from_data(message_answer_type(question->kind), NULL,
                                                         0, FALSE, NULL, NULL));
  AnswerHandler *handler = g_steal_pointer(&question->handler);

  if (asker && handler)
    handler(asker, held);
}

static void
question_free(gpointer data)
{
  g_weak_ref_clear(&((Question *)data)->asker);
  g_free(data);
}

void
connection_ask(Connection *self, MessageKind kind, GVariant *body, gpointer asker,
               AnswerHandler *handler)
{
  Question *question = g_new(Question, 1);

  *question = (Question){kind, .handler = handler};
  g_weak_ref_init(&question->asker, asker);
  if (self) {
    g_queue_push_tail(&self->questions, question);
    connection_send(self, kind, body);
    return;
  }
  g_variant_unref(g_variant_ref_sink(body));
  answer(question, NULL);
  question_free(question);
}

/* Ends */

static void
connection_clear(gpointer data)
{
  Connection *self = data;

  runner_process_free(self->process);
  g_queue_clear_full(&self->questions, question_free);
  g_queue_clear_full(&self->stopping, free);
}

void
connection_unref(Connection *self)
{
  g_rc_box_release_full(self, connection_clear);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Connection, connection_unref)

void
connection_kill(Connection *self)
{
  g_clear_handle_id(&self->reader, g_source_remove);
  g_clear_handle_id(&self->writer, g_source_remove);
  g_clear_handle_id(&self->stop_timer, g_source_remove);
  g_subprocess_force_exit(self->process->subprocess);
}

void
connection_part_from_client(Connection *self)
{
  g_clear_pointer(&self->speakers, speakers_close);
  g_queue_push_tail(&self->stopping, self->client.saves);
  self->client = (ConnectionClient){0};
  for (GList *link = self->questions.head; link; link = link->next)
    answer(link->data, NULL);
}

static void
on_ended(GObject *subprocess, GAsyncResult *result, gpointer data)
{
  g_autoptr(Connection) self = data;
  ConnectionClient client = self->client;
  g_autofree char *why = self->is_distrusted ? g_strdup(_("it sent something that makes no sense"))
                                             : runner_process_explain_end(self->process);
  gboolean was_ours = self->stopping.length == 0;

  if (!client.owner)
    return;
  client.lose(client.owner, was_ours ? why : NULL);
  connection_part_from_client(self);
  pool_discard(self);
}

static void
lose(Connection *self)
{
  if (!self->client.owner) {
    pool_discard(self);
    return;
  }
  connection_kill(self);
  g_subprocess_wait_async(self->process->subprocess, NULL, on_ended, g_rc_box_acquire(self));
}

void
connection_distrust(Connection *self)
{
  self->is_distrusted = TRUE;
  if (self->reader)
    lose(self);
}

/* Messages */

static gboolean
on_writable(int fd, GIOCondition condition, gpointer data)
{
  Connection *self = data;

  if (channel_flush(self->process->channel))
    self->writer = 0;
  return self->writer != 0;
}

guint64
connection_send(Connection *self, MessageKind kind, GVariant *body)
{
  Channel *channel = self->process->channel;

  channel_send(channel, kind, body);
  if (self->reader && !self->writer && !channel_flush(channel))
    self->writer = g_unix_fd_add(channel_fd(channel), G_IO_OUT, on_writable, self);
  return self->commands_sent += kind != COMMAND_REPLY;
}

typedef struct {
  Message request;
  SaveStore *saves;
} SaveJob;

static void
serve_saves(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  SaveJob *job = data;
  GVariant *reply = g_variant_ref_sink(request_serve(&job->request, NULL, job->saves));

  message_clear(&job->request);
  g_task_return_pointer(task, reply, (GDestroyNotify)g_variant_unref);
}

static void
on_saves_served(GObject *source, GAsyncResult *result, gpointer data)
{
  g_autoptr(Connection) self = data;
  g_autoptr(GVariant) reply = g_task_propagate_pointer(G_TASK(result), NULL);

  self->is_saving = FALSE;
  connection_send(self, COMMAND_REPLY, reply);
}

static void
serve(Connection *self, const Message *request)
{
  gboolean is_stopping = self->stopping.length > 0;
  SaveStore *saves = is_stopping ? self->stopping.head->data : self->client.saves;

  if (!request_is_for_saves(request->kind) || request->kind == REQUEST_SAVES_PLACE) {
    connection_send(self, COMMAND_REPLY,
                    request_serve(request, is_stopping ? NULL : self->client.files, saves));
    return;
  }
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_saves_served, g_rc_box_acquire(self));
  SaveJob job = {{request->kind, g_variant_ref(request->body)}, saves};
  self->is_saving = TRUE;
  self->uses_saves |= saves && saves->write;
  g_task_set_task_data(task, g_memdup2(&job, sizeof job), g_free);
  g_task_run_in_thread(task, serve_saves);
}

void
connection_check_saves(Connection *self)
{
  SaveStore *saves = self->client.saves;

  if (self->uses_saves && !self->is_saving && saves && saves->has_changed &&
      saves->has_changed(saves))
    connection_send(self, COMMAND_SAVES_CHANGED, NULL);
}

/* These give whether the message was one that could come. */

static gboolean
take_answer(Connection *self, const Message *message)
{
  Question *question = g_queue_peek_head(&self->questions);
  g_autoptr(GVariant) value = question ? message_unwrap(message, question->kind) : NULL;

  if (!value)
    return FALSE;
  g_queue_pop_head(&self->questions);
  answer(question, value);
  question_free(question);
  return TRUE;
}

static gboolean
take_stopped(Connection *self)
{
  if (self->stopping.length == 0)
    return FALSE;
  free(g_queue_pop_head(&self->stopping));
  self->uses_saves = FALSE;
  if (self->is_abandoned)
    pool_discard(self);
  else
    pool_watch_stopping(self);
  return TRUE;
}

static gboolean
take(Connection *self, const Message *message)
{
  if ((int)message->kind < FIRST_EVENT || self->is_saving)
    return FALSE;
  if (message->kind == EVENT_ANSWER)
    return take_answer(self, message);
  if (message->kind == EVENT_STOPPED)
    return take_stopped(self);
  if (message->kind == EVENT_READY && !self->has_started) {
    g_clear_pointer(&gl_failure, g_free);
    g_variant_get(message->body, "ms", &gl_failure);
    self->has_started = TRUE;
    pool_watch_stopping(self);
  }
  if ((int)message->kind >= FIRST_REQUEST)
    serve(self, message);
  else if (self->client.owner && self->stopping.length == 0)
    self->client.take_event(self->client.owner, message);
  return TRUE;
}

gboolean
connection_wait(Connection *self, gint64 deadline)
{
  g_autoptr(Connection) held = g_rc_box_acquire(self);
  g_auto(Message) message = {0};
  Channel *channel = held->process->channel;

  if (!held->reader)
    return FALSE;
  if (!channel_wait(channel, MAX(deadline - g_get_monotonic_time(), 0), &message)) {
    if (channel_is_broken(channel))
      lose(held);
    return FALSE;
  }
  if (!take(held, &message))
    connection_distrust(held);
  return TRUE;
}

static gboolean
on_readable(int fd, GIOCondition condition, gpointer data)
{
  g_autoptr(Connection) self = g_rc_box_acquire(data);

  for (int i = 0; i < MESSAGES_A_TURN && connection_wait(self, 0); i++)
    continue;
  return G_SOURCE_CONTINUE;
}

gboolean
connection_is_ready(const Connection *self)
{
  return self->has_started && self->stopping.length == 0;
}

Shared *
connection_get_shared(const Connection *self)
{
  return self->process->shared;
}

/* On the device's thread, which may pull several times at once, and can wait for the mixer. */
static void
pull_sound(void *shared, Sample *out, size_t count)
{
  size_t taken = shared_read_sound(shared, out, count);

  for (int naps = 0; taken < count && naps < SOUND_PATIENCE; naps++) {
    g_usleep(1000);
    taken += shared_read_sound(shared, out + taken, count - taken);
  }
  memset(out + taken, 0, (count - taken) * sizeof *out);
}

gboolean
connection_open_speakers(Connection *self)
{
  Shared *shared = self->process->shared;

  /* What the last game had mixed ahead. */
  shared->samples_read = shared->samples_written;
  if (!self->speakers)
    self->speakers = speakers_open_source(pull_sound, shared);
  return self->speakers != NULL;
}

Connection *
connection_new(GError **error)
{
  RunnerProcess *process = runner_process_new(true, error);
  if (!process)
    return NULL;

  Connection *self = g_rc_box_new0(Connection);
  self->process = process;
  self->reader = g_unix_fd_add(channel_fd(process->channel), G_IO_IN, on_readable, self);
  return self;
}

const char *
connections_get_gl_failure(void)
{
  return gl_failure;
}
