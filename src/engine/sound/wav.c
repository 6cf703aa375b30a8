/* WAV files: whole numbers of 8 to 32 bits and floats of 32 or 64, read where they lie. */
#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/reader.h"
#include "engine/sound/formats.h"

enum { ENCODING_WHOLE = 1, ENCODING_FLOAT = 3, ENCODING_EXTENSIBLE = 0xFFFE };

typedef struct {
  Clip clip;
  uint32_t encoding, channels;
  size_t width; /* of one channel's value, in bytes */
  size_t start; /* where the samples begin in the file */
} Wav;

static float
read_float(const uint8_t *bytes, size_t width)
{
  Reader reader = reader_of(bytes, width);
  double value;
  if (width == sizeof(double)) {
    value = reader_double(&reader);
  } else {
    uint32_t bits = reader_u32(&reader);
    float narrow;
    memcpy(&narrow, &bits, sizeof narrow);
    value = narrow;
  }
  /* One wild value must not reach the speakers, nor stay in the limiter. */
  return isnan(value) ? 0 : (float)fmax(-1, fmin(value, 1));
}

static float
read_value(const Wav *wav, const uint8_t *bytes)
{
  if (wav->encoding == ENCODING_FLOAT)
    return read_float(bytes, wav->width);
  if (wav->width == 1)
    return (float)(bytes[0] - 128) / 128;
  uint32_t bits = 0;
  for (size_t i = 0; i < wav->width; i++)
    bits = bits >> 8 | (uint32_t)bytes[i] << 24;
  return (float)(int32_t)bits / 0x1p31F;
}

static Stream *
wav_open(const Clip *clip)
{
  return NEW(Stream);
}

static void
wav_read(Stream *stream, Sample *out, size_t count)
{
  const Wav *wav = (const Wav *)stream->clip;
  size_t stride = wav->width * wav->channels;
  const uint8_t *next = (uint8_t *)wav->clip.data.data + wav->start + stream->position * stride;
  for (size_t i = 0; i < count; i++, next += stride)
    out[i] = (Sample){read_value(wav, next), read_value(wav, next + stride - wav->width)};
}

static const ClipKind wav_kind = {.open = wav_open, .read = wav_read};

static bool
parse_format(Wav *wav, Reader chunk)
{
  wav->encoding = reader_u16(&chunk);
  wav->channels = reader_u16(&chunk);
  wav->clip.rate = reader_u32(&chunk);
  reader_bytes(&chunk, 6); /* the bytes in a second and in a sample, which follow from the rest */
  wav->width = (reader_u16(&chunk) + 7U) / 8;
  if (wav->encoding == ENCODING_EXTENSIBLE) {
    reader_bytes(&chunk, 8); /* the extension's size, the bits in use, the speakers */
    wav->encoding = reader_u16(&chunk);
  }
  return !chunk.failed && wav->channels > 0;
}

/* Finds the format and the samples, whose size it gives. */
static bool
parse_chunks(Wav *wav, const Buffer *contents, size_t *data_size)
{
  Reader file = reader_of(contents->data, contents->size);
  reader_bytes(&file, 12);
  while (wav->channels == 0 || wav->start == 0) {
    const char *name = reader_bytes(&file, 4);
    size_t size = reader_u32(&file);
    if (file.failed)
      return false;
    bool is_data = memcmp(name, "data", 4) == 0;
    /* A recorder that writes to a pipe cannot go back to fill in the size. */
    if (is_data && size >= 0x7FFF0000)
      size = file.left;
    const char *chunk = reader_bytes(&file, size);
    if (!chunk || (memcmp(name, "fmt ", 4) == 0 && !parse_format(wav, reader_of(chunk, size))))
      return false;
    if (is_data) {
      wav->start = (size_t)(chunk - contents->data);
      *data_size = size;
    }
    reader_bytes(&file, size % 2);
  }
  return true;
}

static bool
is_wav(const Buffer *contents)
{
  return contents->size >= 12 && memcmp(contents->data, "RIFF", 4) == 0 &&
         memcmp(contents->data + 8, "WAVE", 4) == 0;
}

bool
wav_is_cut_off(const Buffer *contents)
{
  return is_wav(contents) && !parse_chunks(&(Wav){0}, contents, &(size_t){0});
}

static bool
parse(Wav *wav, const char *path, const Buffer *contents, Problem *problem)
{
  size_t data_size = 0;
  if (!is_wav(contents) || !parse_chunks(wav, contents, &data_size))
    return format_refuse_damaged(path, problem);
  bool is_whole = wav->encoding == ENCODING_WHOLE && wav->width >= 1 && wav->width <= 4;
  bool is_float = wav->encoding == ENCODING_FLOAT && (wav->width == 4 || wav->width == 8);
  if (!is_whole && !is_float)
    return format_refuse_damaged(path, problem);
  wav->clip.length = (uint32_t)(data_size / (wav->width * wav->channels));
  return format_check(path, wav->channels, wav->clip.rate, wav->clip.length, problem);
}

Clip *
wav_parse(const char *path, const Buffer *contents, Problem *problem)
{
  Wav wav = {.clip.kind = &wav_kind};
  return parse(&wav, path, contents, problem) ? memory_copy(&wav, sizeof wav) : NULL;
}
