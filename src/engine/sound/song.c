#include "engine/sound/song.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "engine/sound/mixer.h"

enum { BLOCK_SAMPLES = 256 };

typedef struct {
  Clip clip;
  Clip *tracks[LIMIT_SONG_TRACKS];
  size_t count;
} Song;

/* Reads one track at the song's rate, along straight lines between its samples. */
typedef struct {
  Stream *stream;                  /* NULL if it cannot be decoded */
  Sample block[BLOCK_SAMPLES + 1]; /* the first is the last of the block before */
  double place;                    /* in the block */
} TrackReader;

typedef struct {
  Stream stream;
  size_t count;
  TrackReader readers[];
} SongStream;

static void
song_close(Stream *base)
{
  SongStream *stream = (SongStream *)base;
  for (size_t i = 0; i < stream->count; i++)
    stream_close(stream->readers[i].stream);
}

static void
start_tracks(SongStream *stream, const Song *song, uint32_t position)
{
  song_close(&stream->stream);
  for (size_t i = 0; i < song->count; i++) {
    const Clip *track = song->tracks[i];
    uint64_t own = (uint64_t)position * track->rate / MIXER_RATE % track->length;
    stream->readers[i] =
        (TrackReader){stream_open(track, (uint32_t)own), .place = BLOCK_SAMPLES + 1};
  }
}

static Stream *
song_open(const Clip *clip)
{
  const Song *song = (const Song *)clip;
  SongStream *stream = memory_zeroed(1, sizeof *stream + song->count * sizeof(TrackReader));
  stream->count = song->count;
  start_tracks(stream, song, 0);
  return &stream->stream;
}

static void
song_seek(Stream *stream)
{
  start_tracks((SongStream *)stream, (const Song *)stream->clip, stream->position);
}

static void
add_track(TrackReader *reader, Sample *out, size_t count)
{
  double step = (double)reader->stream->clip->rate / MIXER_RATE;
  for (Sample *sum = out; sum < out + count; sum++, reader->place += step) {
    while (reader->place >= BLOCK_SAMPLES) {
      reader->block[0] = reader->block[BLOCK_SAMPLES];
      stream_read(reader->stream, true, reader->block + 1, BLOCK_SAMPLES);
      reader->place -= BLOCK_SAMPLES;
    }
    const Sample *before = &reader->block[(int)reader->place], *after = before + 1;
    float share = (float)(reader->place - floor(reader->place));
    sum->left += before->left + (after->left - before->left) * share;
    sum->right += before->right + (after->right - before->right) * share;
  }
}

static void
song_read(Stream *base, Sample *out, size_t count)
{
  SongStream *stream = (SongStream *)base;
  memset(out, 0, count * sizeof *out);
  for (size_t i = 0; i < stream->count; i++)
    if (stream->readers[i].stream)
      add_track(&stream->readers[i], out, count);
}

static void
song_release(Clip *clip)
{
  Song *song = (Song *)clip;
  for (size_t i = 0; i < song->count; i++)
    clip_unref(song->tracks[i]);
}

static const ClipKind song_kind = {.open = song_open,
                                   .read = song_read,
                                   .seek = song_seek,
                                   .close = song_close,
                                   .release = song_release};

Clip *
song_clip(Clip *const *tracks, size_t count)
{
  Song *song = NEW(Song);
  double length = 1;
  for (; song->count < count; song->count++) {
    song->tracks[song->count] = clip_ref(tracks[song->count]);
    length = fmax(length, round(clip_seconds(tracks[song->count]) * MIXER_RATE));
  }
  song->clip = (Clip){.kind = &song_kind,
                      .references = 1,
                      .rate = MIXER_RATE,
                      .length = (uint32_t)fmin(length, UINT32_MAX)};
  return &song->clip;
}

size_t
song_tracks(const Clip *clip, Clip *const **tracks)
{
  if (clip->kind != &song_kind)
    return 0;
  *tracks = ((const Song *)clip)->tracks;
  return ((const Song *)clip)->count;
}

size_t
song_weight(const Clip *clip)
{
  Clip *const *tracks;
  size_t count = song_tracks(clip, &tracks), weight = 1;
  for (size_t i = 0; i < count; i++)
    weight += song_weight(tracks[i]);
  return weight;
}
