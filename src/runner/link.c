#include "runner/link.h"

#include <poll.h>

void
link_send(Link *link, MessageKind kind, GVariant *body)
{
  channel_send(link->channel, kind, body);
  while (!channel_flush(link->channel))
    poll(&(struct pollfd){channel_fd(link->channel), POLLOUT}, 1, -1);
}

bool
link_next_command(Link *link, bool waits, Message *command)
{
  g_autofree Message *early = g_queue_pop_head(&link->waiting);

  if (early)
    *command = *early;
  else if (!channel_wait(link->channel, waits ? -1 : 0, command))
    return false;
  link->commands_taken++;
  return true;
}

GVariant *
link_request(Link *link, MessageKind kind, GVariant *body)
{
  Message message;

  link_send(link, kind, body);
  while (channel_wait(link->channel, -1, &message)) {
    if (message.kind == COMMAND_REPLY) {
      GVariant *reply = message_unwrap(&message, kind);
      message_clear(&message);
      return reply;
    }
    g_queue_push_tail(&link->waiting, g_memdup2(&message, sizeof message));
  }
  return g_variant_ref_sink(
      g_variant_new_from_data(message_answer_type(kind), NULL, 0, FALSE, NULL, NULL));
}

void
link_clear(Link *link)
{
  for (Message *message; (message = g_queue_pop_head(&link->waiting)); g_free(message))
    message_clear(message);
  g_clear_pointer(&link->channel, channel_free);
}
