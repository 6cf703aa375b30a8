#include "engine/sound/clip.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/i18n.h"
#include "engine/sound/formats.h"

static bool
holds_at(const Buffer *contents, size_t offset, const char *mark)
{
  return contents->size >= offset + strlen(mark) &&
         memcmp(contents->data + offset, mark, strlen(mark)) == 0;
}

/* The name of a common format that Sheen does not play, or NULL. */
static const char *
foreign_format(const Buffer *contents)
{
  static const struct {
    size_t offset;
    const char *mark, *name;
  } formats[] = {
      {0, "ID3", "MP3"},  {0, "\xFF\xFB", "MP3"}, {0, "fLaC", "FLAC"},      {0, "MThd", "MIDI"},
      {8, "AIF", "AIFF"}, {4, "ftyp", "MP4"},     {28, "OpusHead", "Opus"}, {29, "FLAC", "FLAC"},
  };
  for (size_t i = 0; i < COUNT_OF(formats); i++)
    if (holds_at(contents, formats[i].offset, formats[i].mark))
      return formats[i].name;
  return NULL;
}

static Clip *
parse(const char *path, const Buffer *contents, Problem *problem)
{
  if (holds_at(contents, 0, "RIFF") && holds_at(contents, 8, "WAVE"))
    return wav_parse(path, contents, problem);

  const char *foreign = foreign_format(contents);
  if (foreign)
    problem_set(
        problem,
        _("“%s” is in the %s format, which Sheen cannot play. Convert it to Ogg Vorbis or WAV"),
        path, foreign);
  else if (holds_at(contents, 0, "OggS"))
    return ogg_parse(path, contents, problem);
  else
    problem_set(problem, _("“%s” is not a sound. Use an Ogg Vorbis or WAV file"), path);
  return NULL;
}

Clip *
clip_from_file(const char *path, Buffer *contents, Problem *problem)
{
  Clip *clip = parse(path, contents, problem);
  if (!clip) {
    buffer_free(contents);
    return NULL;
  }
  clip->references = 1;
  clip->loop_end = clip->length;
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
