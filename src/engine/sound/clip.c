#include "engine/sound/clip.h"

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

static void
seek(Stream *stream, uint32_t position)
{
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
  if (position > 0)
    seek(stream, position < clip->length ? position : clip->length - 1);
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
    if (stream->position == clip->length)
      seek(stream, 0);
    size_t left = clip->length - stream->position;
    size_t part = count < left ? count : left;
    clip->kind->read(stream, out, part);
    stream->position += (uint32_t)part;
    out += part;
    count -= part;
  }
  memset(out, 0, count * sizeof *out);
}
