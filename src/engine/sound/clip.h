/* A sound that can be played: a WAV file, an Ogg Vorbis file, a recipe for the synthesiser, or a
 * song. A clip never changes, and nothing is decoded until a Stream reads it, so loading costs a
 * silent preview next to nothing. */
#pragma once

#include "base/buffer.h"
#include "base/problem.h"

enum {
  LIMIT_SOUND_FILE_BYTES = 128 << 20,
  LIMIT_SOUND_SECONDS = 3600,
  LIMIT_SAMPLE_RATE = 384000,
};

/* One moment of stereo sound. Full scale is -1 to 1. */
typedef struct {
  float left, right;
} Sample;

typedef struct Clip Clip;
typedef struct Stream Stream;

/* What each kind of clip provides. Its struct starts with a Clip, and its stream with a Stream. */
typedef struct {
  /* A stream that stands at the start. NULL if it cannot be decoded. */
  Stream *(*open)(const Clip *clip);
  /* Fills `out`, with silence where the data is damaged. Never asked to go past the end. */
  void (*read)(Stream *stream, Sample *out, size_t count);
  /* Makes ready to read at the stream's new position. NULL if there is nothing to do. */
  void (*seek)(Stream *stream);
  /* These free what the two hold, beyond their own memory. Either may be NULL. */
  void (*close)(Stream *stream);
  void (*release)(Clip *clip);
  /* What follows the end of its loop is only what still rings then, wherever it came from. */
  bool has_tail;
} ClipKind;

struct Clip {
  const ClipKind *kind;
  unsigned references;
  uint32_t rate;                 /* samples in a second */
  uint32_t length;               /* in samples; never 0 */
  uint32_t loop_start, loop_end; /* the start is before the end, and that at most the length */
  double step_samples;           /* how long a step of its tune is; 0 if it has none */
  char *path;                    /* its file, or NULL if the program made it */
  Buffer data;
};

struct Stream {
  const Clip *clip;
  uint32_t position;
};

/* Makes the stored form of a plain WAV or Ogg Vorbis file. An `end` of 0 is the sound's own. */
void clip_store_loop(Buffer *file, uint32_t start, uint32_t end);

/* Reads that. Takes over `contents`, even when it refuses them. `path` is the name to use in
 * messages. */
Clip *clip_from_file(const char *path, Buffer *contents, Problem *problem);

Clip *clip_ref(Clip *clip);

/* Accepts NULL. */
void clip_unref(Clip *clip);

static inline double
clip_seconds(const Clip *clip)
{
  return (double)clip->length / clip->rate;
}

/* Where a loop is that has played that many samples from the start. */
double clip_wrap(const Clip *clip, double position);

/* Where a loop is that stood at `position`, that many samples later. */
double clip_loop_on(const Clip *clip, double position, double samples);

/* The same place in the tune of an edited clip, which may have another tempo or length. */
double clip_carry_position(const Clip *from, const Clip *to, double position, bool loop);

/* Close it before the clip goes. NULL if the clip cannot be decoded. */
Stream *stream_open(const Clip *clip, uint32_t position);

/* Accepts NULL. */
void stream_close(Stream *stream);

/* `position` is at most the clip's length. */
void stream_seek(Stream *stream, uint32_t position);

/* Goes round between the loop points if `loop` is set. If not, silence follows the end. */
void stream_read(Stream *stream, bool loop, Sample *out, size_t count);
