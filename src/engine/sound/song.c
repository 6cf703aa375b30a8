#include "engine/sound/song.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "engine/sound/mixer.h"
#include "engine/sound/resampler.h"

enum { BLOCK_SAMPLES = 256 };

typedef struct {
  Clip clip;
  Track tracks[LIMIT_SONG_TRACKS];
  size_t count;
} Song;

typedef struct {
  Stream *stream;       /* NULL if it is muted, or cannot be decoded */
  Resampler *resampler; /* NULL at the song's own rate */
  bool is_cut;          /* the song ends in the middle of it, and it has no tail to ease that */
} TrackReader;

typedef struct {
  Stream stream;
  SincTable *sinc; /* NULL until a track needs it */
  bool is_placed;  /* the tracks stand where the song does */
  TrackReader readers[LIMIT_SONG_TRACKS];
} SongStream;

static double
step_of(const Clip *track)
{
  return (double)track->rate / MIXER_RATE;
}

/* Where its first round ends, in the song's samples. */
static double
end_of(const Clip *track)
{
  return round((track->kind->has_tail ? track->loop_end : track->length) / step_of(track));
}

static double
tail_of(const Clip *track)
{
  return track->kind->has_tail ? track->length - track->loop_end : 0;
}

static Stream *
song_open(const Clip *clip)
{
  const Song *song = (const Song *)clip;
  SongStream *stream = NEW(SongStream);
  for (size_t i = 0; i < song->count; i++) {
    const Clip *track = song->tracks[i].clip;
    TrackReader *reader = &stream->readers[i];
    reader->stream = song->tracks[i].is_muted ? NULL : stream_open(track, 0);
    reader->is_cut = !tail_of(track) && end_of(track) < clip->loop_end &&
                     clip_wrap(track, clip->loop_end * step_of(track)) >= 1;
    if (track->rate == MIXER_RATE)
      continue;
    reader->resampler = NEW(Resampler);
    if (!stream->sinc)
      sinc_table_init(stream->sinc = NEW(SincTable));
  }
  return &stream->stream;
}

static void
song_close(Stream *base)
{
  SongStream *stream = (SongStream *)base;
  for (size_t i = 0; i < LIMIT_SONG_TRACKS; i++) {
    stream_close(stream->readers[i].stream);
    free(stream->readers[i].resampler);
  }
  free(stream->sinc);
}

static void
song_seek(Stream *stream)
{
  ((SongStream *)stream)->is_placed = false;
}

/* In the song's tail, each track plays its own. */
static void
place_track(TrackReader *reader, const Clip *song, uint32_t position)
{
  const Clip *track = reader->stream->clip;
  bool is_tail = position >= song->loop_end;
  double own = is_tail ? track->length - tail_of(track) + (position - song->loop_end)
                       : clip_wrap(track, position * step_of(track));
  /* One that has faded must not ease out of where it was a second time. */
  Stream *fresh = reader->is_cut && track->kind->has_tail ? stream_open(track, 0) : NULL;
  if (fresh) {
    stream_close(reader->stream);
    reader->stream = fresh;
  }
  stream_seek(reader->stream, (uint32_t)fmin(own, track->length));
  if (reader->resampler)
    resampler_start(reader->resampler, reader->stream, !is_tail);
}

static void
add_track(SongStream *stream, TrackReader *reader, uint32_t position, Sample *out, size_t count)
{
  const Clip *song = stream->stream.clip;
  bool is_tail = position >= song->loop_end;
  Sample block[BLOCK_SAMPLES];

  if (!stream->is_placed || position == song->loop_end)
    place_track(reader, song, position);
  if (!reader->resampler)
    stream_read(reader->stream, !is_tail, block, count);
  for (size_t i = 0; i < count; i++) {
    Sample sample = reader->resampler ? resampler_next(reader->resampler, stream->sinc,
                                                       step_of(reader->stream->clip), !is_tail)
                                      : block[i];
    float gain = !reader->is_cut ? 1
                 : is_tail       ? 0
                                 : fminf(1, (float)(song->loop_end - position - i) / EDGE_SAMPLES);
    out[i].left += sample.left * gain;
    out[i].right += sample.right * gain;
  }
}

static void
song_read(Stream *base, Sample *out, size_t count)
{
  SongStream *stream = (SongStream *)base;
  uint32_t position = base->position, loop_end = base->clip->loop_end;

  memset(out, 0, count * sizeof *out);
  while (count > 0) {
    uint32_t part = count < BLOCK_SAMPLES ? (uint32_t)count : BLOCK_SAMPLES;
    if (position < loop_end && part > loop_end - position)
      part = loop_end - position;
    for (size_t i = 0; i < LIMIT_SONG_TRACKS; i++)
      if (stream->readers[i].stream)
        add_track(stream, &stream->readers[i], position, out, part);
    stream->is_placed = true;
    position += part;
    out += part;
    count -= part;
  }
}

static void
song_release(Clip *clip)
{
  Song *song = (Song *)clip;
  for (size_t i = 0; i < song->count; i++)
    clip_unref(song->tracks[i].clip);
}

static const ClipKind song_kind = {.open = song_open,
                                   .read = song_read,
                                   .seek = song_seek,
                                   .close = song_close,
                                   .release = song_release,
                                   .has_tail = true};

Clip *
song_clip(const Track *tracks, size_t count)
{
  Song *song = NEW(Song);
  double end = 1, tail = 0;
  for (size_t i = 0; i < count; i++) {
    song->tracks[song->count++] = tracks[i];
    end = fmax(end, end_of(clip_ref(tracks[i].clip)));
    tail = fmax(tail, tail_of(tracks[i].clip));
  }
  song->clip = (Clip){.kind = &song_kind,
                      .references = 1,
                      .rate = MIXER_RATE,
                      .length = (uint32_t)fmin(end + tail, UINT32_MAX),
                      .loop_end = (uint32_t)fmin(end, UINT32_MAX),
                      .step_samples = tracks[0].clip->step_samples};
  return &song->clip;
}

size_t
song_tracks(const Clip *clip, const Track **tracks)
{
  if (clip->kind != &song_kind)
    return 0;
  *tracks = ((const Song *)clip)->tracks;
  return ((const Song *)clip)->count;
}

size_t
song_weight(const Clip *clip)
{
  const Track *tracks;
  size_t count = song_tracks(clip, &tracks), weight = 1;
  for (size_t i = 0; i < count; i++)
    weight += song_weight(tracks[i].clip);
  return weight;
}

Clip *
song_with_track(Clip *clip, Track track)
{
  const Track *old;
  Track tracks[LIMIT_SONG_TRACKS];
  size_t count = song_tracks(clip, &old), weight = 0;
  bool is_changed = false;

  for (size_t i = 0; i < count; i++) {
    tracks[i] = old[i];
    tracks[i].clip =
        old[i].sound == track.sound ? clip_ref(track.clip) : song_with_track(old[i].clip, track);
    is_changed |= tracks[i].clip != old[i].clip;
    weight += song_weight(tracks[i].clip);
  }
  Clip *result =
      is_changed && weight <= LIMIT_SONG_TRACKS ? song_clip(tracks, count) : clip_ref(clip);
  for (size_t i = 0; i < count; i++)
    clip_unref(tracks[i].clip);
  return result;
}
