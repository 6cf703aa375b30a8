/* Ogg Vorbis files, decoded a little at a time as they play. stb_vorbis trusts its input, so the
 * file's pages are checked first, and it gets a fixed amount of memory to work in. */
#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/reader.h"
#include "engine/sound/formats.h"
#include "engine/sound/stb-vorbis.h"

enum {
  DECODER_BYTES = 768 << 10, /* libvorbis's largest code books need under half of this */
  PAGE_HEADER_BYTES = 27,
  PAGE_CHECKSUM_AT = 22,
  PAGE_IS_LAST = 4,
};

typedef struct {
  Clip clip;
  size_t decoder_bytes;
} Ogg;

typedef struct {
  Stream stream;
  stb_vorbis *decoder; /* lives wholly in `memory` */
  alignas(double) char memory[];
} OggStream;

static OggStream *
open_decoder(const Buffer *contents, size_t decoder_bytes)
{
  OggStream *ogg = memory_zeroed(1, sizeof *ogg + decoder_bytes);
  stb_vorbis_alloc memory = {ogg->memory, (int)decoder_bytes};
  int error;
  ogg->decoder =
      stb_vorbis_open_memory((uint8_t *)contents->data, (int)contents->size, &error, &memory);
  if (ogg->decoder)
    return ogg;
  free(ogg);
  return NULL;
}

static Stream *
ogg_open(const Clip *clip)
{
  return (Stream *)open_decoder(&clip->data, ((const Ogg *)clip)->decoder_bytes);
}

/* Lossy coding overshoots a little; anything more is damage. */
static float
tamed(float value)
{
  return fabsf(value) < 2 ? value : 0;
}

static void
ogg_read(Stream *stream, Sample *out, size_t count)
{
  stb_vorbis *decoder = ((OggStream *)stream)->decoder;
  bool is_mono = stb_vorbis_get_info(decoder).channels == 1;
  size_t got = stb_vorbis_get_samples_float_interleaved(decoder, 2, &out->left, (int)count * 2);
  for (size_t i = 0; i < got; i++)
    out[i] = (Sample){tamed(out[i].left), tamed(is_mono ? out[i].left : out[i].right)};
  memset(out + got, 0, (count - got) * sizeof *out);
}

static void
ogg_seek(Stream *stream)
{
  stb_vorbis_seek(((OggStream *)stream)->decoder, stream->position);
}

static const ClipKind ogg_kind = {.open = ogg_open, .read = ogg_read, .seek = ogg_seek};

static bool
has_right_checksum(const uint8_t *page, size_t size)
{
  uint32_t sum = 0;
  for (size_t i = 0; i < size; i++) {
    if (i < PAGE_CHECKSUM_AT || i >= PAGE_CHECKSUM_AT + 4)
      sum ^= (uint32_t)page[i] << 24;
    for (int bit = 0; bit < 8; bit++)
      sum = sum << 1 ^ (sum >> 31 ? 0x04C11DB7 : 0);
  }
  Reader stored = reader_of(page + PAGE_CHECKSUM_AT, 4);
  return sum == reader_u32(&stored);
}

/* Gives the next page, or NULL if it is not whole. */
static const uint8_t *
read_page(Reader *file)
{
  const uint8_t *page = reader_bytes(file, PAGE_HEADER_BYTES);
  if (!page || memcmp(page, "OggS", 4) != 0)
    return NULL;
  size_t size = 0;
  for (int segments = page[PAGE_HEADER_BYTES - 1]; segments > 0; segments--)
    size += reader_u8(file);
  reader_bytes(file, size);
  return file->failed ? NULL : page;
}

/* Whether every page is whole up to the last, and those that set up the decoder are undamaged. */
static bool
check_pages(const Buffer *contents, size_t *setup_bytes)
{
  Reader file = reader_of(contents->data, contents->size);
  for (bool in_setup = true; file.left > 0;) {
    const uint8_t *page = read_page(&file);
    if (!page || (in_setup && !has_right_checksum(page, (size_t)(file.next - page))))
      return false;
    if (in_setup)
      *setup_bytes = contents->size - file.left;
    /* The count of samples so far is 0 in the setup, or -1 where no packet ends on the page. */
    Reader count = reader_of(page + 6, 4);
    in_setup &= reader_u32(&count) + 1 <= 1;
    if (page[5] & PAGE_IS_LAST)
      return true;
  }
  return false;
}

Clip *
ogg_parse(const char *path, const Buffer *contents, Problem *problem)
{
  /* The decoder keeps a copy of the comments, which may hold a picture. */
  size_t setup_bytes = 0;
  bool is_whole = check_pages(contents, &setup_bytes);
  Ogg ogg = {.clip.kind = &ogg_kind, .decoder_bytes = DECODER_BYTES + setup_bytes / 8 * 8};
  OggStream *trial = is_whole ? open_decoder(contents, ogg.decoder_bytes) : NULL;
  if (!trial) {
    format_refuse_damaged(path, problem);
    return NULL;
  }
  stb_vorbis_info info = stb_vorbis_get_info(trial->decoder);
  ogg.clip.rate = info.sample_rate;
  ogg.clip.length = stb_vorbis_stream_length_in_samples(trial->decoder);
  free(trial);
  if (!format_check(path, info.channels, ogg.clip.rate, ogg.clip.length, problem))
    return NULL;
  return memory_copy(&ogg, sizeof ogg);
}
