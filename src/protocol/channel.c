#define _GNU_SOURCE
#include "protocol/channel.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

typedef struct {
  uint32_t kind, size;
} Header;

struct Channel {
  int fd;
  bool is_broken;

  GQueue outgoing; /* of GBytes */
  size_t sent;     /* of the first */

  Header header;
  char *body;
  size_t received; /* of the header, and then of both */
};

Channel *
channel_new(int fd)
{
  Channel *channel = g_new0(Channel, 1);
  channel->fd = fd;
  return channel;
}

void
channel_free(Channel *channel)
{
  close(channel->fd);
  g_queue_clear_full(&channel->outgoing, (GDestroyNotify)g_bytes_unref);
  g_free(channel->body);
  g_free(channel);
}

int
channel_fd(const Channel *channel)
{
  return channel->fd;
}

bool
channel_is_broken(const Channel *channel)
{
  return channel->is_broken;
}

bool
channel_flush(Channel *channel)
{
  for (GBytes *first; (first = g_queue_peek_head(&channel->outgoing));) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(first, &size);
    ssize_t sent =
        send(channel->fd, bytes + channel->sent, size - channel->sent, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && (errno == EAGAIN || errno == EINTR))
      return false;
    /* What a closed socket refuses is dropped. Reading finds out, after its last messages. */
    channel->sent = sent < 0 ? size : channel->sent + (size_t)sent;
    if (channel->sent == size) {
      g_bytes_unref(g_queue_pop_head(&channel->outgoing));
      channel->sent = 0;
    }
  }
  return true;
}

void
channel_send(Channel *channel, MessageKind kind, GVariant *body)
{
  g_autoptr(GVariant) held = g_variant_ref_sink(body ? body : g_variant_new("()"));
  g_return_if_fail(g_variant_is_of_type(held, message_type(kind)));

  Header header = {kind, (uint32_t)MIN(g_variant_get_size(held), UINT32_MAX)};
  gsize size = sizeof header + g_variant_get_size(held);
  char *bytes = g_malloc(size);
  memcpy(bytes, &header, sizeof header);
  g_variant_store(held, bytes + sizeof header);
  g_queue_push_tail(&channel->outgoing, g_bytes_new_take(bytes, size));
  channel_flush(channel);
}

/* Gives whether `place`, which holds the bytes from `start` up to `end`, is full. */
static bool
fill(Channel *channel, void *place, size_t start, size_t end)
{
  while (channel->received < end) {
    ssize_t got = recv(channel->fd, (char *)place + (channel->received - start),
                       end - channel->received, MSG_DONTWAIT);
    if (got <= 0) {
      channel->is_broken = got == 0 || (errno != EAGAIN && errno != EINTR);
      return false;
    }
    channel->received += (size_t)got;
  }
  return true;
}

bool
channel_receive(Channel *channel, Message *message)
{
  const Header *header = &channel->header;

  if (channel->is_broken || !fill(channel, &channel->header, 0, sizeof *header))
    return false;
  if (header->kind >= MESSAGE_KIND_COUNT || header->size > LIMIT_MESSAGE_BYTES) {
    channel->is_broken = true;
    return false;
  }
  if (!channel->body)
    channel->body = g_malloc(MAX(header->size, 1));
  if (!fill(channel, channel->body, sizeof *header, sizeof *header + header->size))
    return false;

  /* GVariant gives default values for whatever is malformed in bytes that it does not trust. */
  g_autoptr(GBytes) bytes = g_bytes_new_take(g_steal_pointer(&channel->body), header->size);
  *message = (Message){header->kind, g_variant_ref_sink(g_variant_new_from_bytes(
                                         message_type(header->kind), bytes, FALSE))};
  channel->received = 0;
  return true;
}

bool
channel_wait(Channel *channel, gint64 timeout, Message *message)
{
  gint64 deadline = g_get_monotonic_time() + timeout;

  for (;;) {
    struct pollfd wanted = {channel->fd, channel_flush(channel) ? POLLIN : POLLIN | POLLOUT};
    if (channel_receive(channel, message))
      return true;
    gint64 left = deadline - g_get_monotonic_time();
    if (channel->is_broken || (timeout >= 0 && left <= 0))
      return false;
    struct timespec limit = {left / G_USEC_PER_SEC, left % G_USEC_PER_SEC * 1000};
    ppoll(&wanted, 1, timeout < 0 ? NULL : &limit, NULL);
  }
}

GVariant *
message_unwrap(const Message *answer, MessageKind asked)
{
  g_autoptr(GVariant) inner = g_variant_get_variant(answer->body);
  return g_variant_is_of_type(inner, message_answer_type(asked)) ? g_steal_pointer(&inner) : NULL;
}

void
message_clear(Message *message)
{
  g_clear_pointer(&message->body, g_variant_unref);
}
