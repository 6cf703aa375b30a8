#include "engine/input/feed.h"

void
feed_add(Feed *feed, InputEvent event)
{
  input_begin_frame(&feed->devices);
  if (!input_apply(&feed->devices, event))
    return;
  if (event.kind == INPUT_MOUSE && feed->waiting.count &&
      ARRAY_LAST(&feed->waiting).kind == INPUT_MOUSE)
    ARRAY_LAST(&feed->waiting) = event;
  else if (feed->waiting.count < LIMIT_WAITING_EVENTS)
    ARRAY_PUSH(&feed->waiting, event);
  else
    feed->needs_resync = true;
}

static void
deliver(Feed *feed, Input *input, uint64_t frame, InputEvent event)
{
  if (input_apply(input, event) && feed->log)
    ARRAY_PUSH(&feed->log->events, (TimedEvent){frame, event});
}

static void
add_waiting(void *context, InputEvent event)
{
  Feed *feed = context;
  ARRAY_PUSH(&feed->waiting, event);
}

static bool
is_in_replay(const Feed *feed, uint64_t frame)
{
  const Recording *replay = feed->replay;
  return replay && ((replay->events.count && frame <= ARRAY_LAST(&replay->events).frame) ||
                    (replay->saves.count && frame <= ARRAY_LAST(&replay->saves).frame));
}

void
feed_new_frame(Feed *feed, Input *input, uint64_t frame)
{
  input_begin_frame(input);
  if (feed->log)
    recording_truncate(feed->log, frame);

  if (is_in_replay(feed, frame)) {
    size_t end = recording_find(feed->replay, frame + 1);
    for (size_t i = recording_find(feed->replay, frame); i < end; i++)
      deliver(feed, input, frame, feed->replay->events.items[i].event);
    feed->waiting.count = 0;
    feed->needs_resync = false;
    return;
  }

  if (feed->needs_resync) {
    feed->waiting.count = 0;
    input_difference(input, &feed->devices, add_waiting, feed);
    feed->needs_resync = false;
  }
  EACH_ITEM (InputEvent, event, &feed->waiting)
    deliver(feed, input, frame, *event);
  feed->waiting.count = 0;
}

void
feed_old_frame(Feed *feed, Input *input, uint64_t frame)
{
  input_begin_frame(input);
  size_t end = recording_find(feed->log, frame + 1);
  for (size_t i = recording_find(feed->log, frame); i < end; i++)
    input_apply(input, feed->log->events.items[i].event);
  feed->needs_resync = true;
}

const Recording *
feed_source(const Feed *feed, uint64_t frame)
{
  return frame < feed->old_until ? feed->log : is_in_replay(feed, frame) ? feed->replay : NULL;
}

bool
feed_has_more(const Feed *feed, uint64_t frame)
{
  return feed->waiting.count || is_in_replay(feed, frame);
}

void
feed_free(Feed *feed)
{
  ARRAY_FREE(&feed->waiting);
}
