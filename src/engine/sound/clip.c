#include "engine/sound/clip.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/reader.h"
#include "engine/sound/formats.h"

/* What follows the file in the stored form: the loop's start and end, a version, and this. */
static const char magic[8] = "SheenSnd";
enum { STORED_VERSION = 1, TRAILER_BYTES = 12 + sizeof magic };

void
clip_store_loop(Buffer *file, uint32_t start, uint32_t end)
{
  buffer_add_u32(file, start);
  buffer_add_u32(file, end);
  buffer_add_u32(file, STORED_VERSION);
  buffer_add(file, magic, sizeof magic);
}

/* Takes them off the end. A file with no trailer loops as a whole. */
static void
take_loop(Buffer *stored, uint32_t *start, uint32_t *end)
{
  if (stored->size < TRAILER_BYTES ||
      memcmp(stored->data + stored->size - sizeof magic, magic, sizeof magic) != 0)
    return;
  Reader trailer = reader_of(stored->data + stored->size - TRAILER_BYTES, TRAILER_BYTES);
  *start = reader_u32(&trailer);
  *end = reader_u32(&trailer);
  buffer_truncate(stored, stored->size - TRAILER_BYTES);
}

Clip *
clip_from_file(const char *path, Buffer *contents, Problem *problem)
{
  uint32_t start = 0, end = 0;
  take_loop(contents, &start, &end);
  Clip *clip = strncmp(buffer_text(contents), "OggS", 4) == 0 ? ogg_parse(path, contents, problem)
                                                              : wav_parse(path, contents, problem);
  if (!clip) {
    buffer_free(contents);
    return NULL;
  }
  clip->references = 1;
  clip->loop_end = end > start && end < clip->length ? end : clip->length;
  clip->loop_start = start < clip->loop_end ? start : 0;
  clip->path = memory_copy_text(path);
  clip->data = *contents;
  *contents = (Buffer){0};
  return clip;
}

Clip *
clip_ref(Clip *clip)
{
  clip->references++;
  return clip;
}

void
clip_unref(Clip *clip)
{
  if (!clip || --clip->references > 0)
    return;
  if (clip->kind->release)
    clip->kind->release(clip);
  buffer_free(&clip->data);
  free(clip->path);
  free(clip);
}

double
clip_wrap(const Clip *clip, double position)
{
  return position < clip->loop_end ? position
                                   : clip->loop_start + fmod(position - clip->loop_end,
                                                             clip->loop_end - clip->loop_start);
}

/* One that was told to loop only after its loop point plays to its very end first. */
static uint32_t
end_of_round(const Clip *clip, double position)
{
  return position <= clip->loop_end ? clip->loop_end : clip->length;
}

double
clip_loop_on(const Clip *clip, double position, double samples)
{
  double beyond = position + samples - end_of_round(clip, position);
  return beyond < 0 ? position + samples : clip_wrap(clip, clip->loop_end + beyond);
}

double
clip_carry_position(const Clip *from, const Clip *to, double position, bool loop)
{
  position *= from->step_samples > 0 && to->step_samples > 0
                  ? fmin(to->step_samples / from->step_samples, UINT32_MAX)
                  : (double)to->rate / from->rate;
  return loop ? clip_wrap(to, position) : fmin(position, to->length);
}

void
stream_seek(Stream *stream, uint32_t position)
{
  if (position == stream->position)
    return;
  stream->position = position;
  if (stream->clip->kind->seek)
    stream->clip->kind->seek(stream);
}

Stream *
stream_open(const Clip *clip, uint32_t position)
{
  Stream *stream = clip->kind->open(clip);
  if (!stream)
    return NULL;
  stream->clip = clip;
  stream_seek(stream, position < clip->length ? position : clip->length);
  return stream;
}

void
stream_close(Stream *stream)
{
  if (stream && stream->clip->kind->close)
    stream->clip->kind->close(stream);
  free(stream);
}

void
stream_read(Stream *stream, bool loop, Sample *out, size_t count)
{
  const Clip *clip = stream->clip;
  while (count > 0 && (loop || stream->position < clip->length)) {
    if (loop && stream->position == end_of_round(clip, stream->position))
      stream_seek(stream, clip->loop_start);
    size_t left = (loop ? end_of_round(clip, stream->position) : clip->length) - stream->position;
    size_t part = count < left ? count : left;
    clip->kind->read(stream, out, part);
    stream->position += (uint32_t)part;
    out += part;
    count -= part;
  }
  memset(out, 0, count * sizeof *out);
}
