/* Where a file says that its music loops. */
#include <math.h>
#include <ogg/ogg.h>

#include "import/sounds/formats.h"

enum { FLAC_COMMENTS = 4, FLAC_LAST_BLOCK = 0x80 };

Reader
wav_find_chunk(Reader file, const char *wanted)
{
  reader_bytes(&file, 12);
  for (const char *name; (name = reader_bytes(&file, 4));) {
    size_t size = reader_u32(&file);
    if (memcmp(name, wanted, 4) == 0)
      return reader_of(file.next, MIN(size, file.left));
    reader_bytes(&file, size + size % 2);
  }
  return (Reader){.failed = true};
}

static LoopPoints
find_in_wav(Reader file)
{
  Reader chunk = wav_find_chunk(file, "smpl");
  reader_bytes(&chunk, 28); /* of the instrument */
  uint32_t count = reader_u32(&chunk);
  reader_bytes(&chunk, 12); /* a size; the first loop's id and type */
  uint32_t start = reader_u32(&chunk), last = reader_u32(&chunk);
  return count > 0 && !chunk.failed ? (LoopPoints){start, last + 1} : (LoopPoints){0};
}

/* A count of samples; or a time, such as 1:02.5. */
static uint32_t
parse_place(const char *text, uint32_t rate)
{
  g_auto(GStrv) parts = g_strsplit(text, ":", 3);
  double value = 0;

  for (char **part = parts; *part; part++)
    value = value * 60 + g_ascii_strtod(*part, NULL);
  value = round(strpbrk(text, ":.") ? value * rate : value);
  return value > 0 && value < G_MAXUINT32 ? (uint32_t)value : 0;
}

static LoopPoints
find_in_comments(Reader comments, uint32_t rate)
{
  g_autoptr(GRegex) tag =
      g_regex_new("^LOOP[_-]?(START|END|LENGTH)=(.+)", G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
  LoopPoints loop = {0};
  uint32_t length = 0;

  reader_bytes(&comments, reader_u32(&comments)); /* who wrote it */
  for (uint32_t count = reader_u32(&comments); count > 0 && !comments.failed; count--) {
    size_t size = reader_u32(&comments);
    const char *comment = reader_bytes(&comments, size);
    g_autoptr(GMatchInfo) match = NULL;
    if (!comment || !g_regex_match_full(tag, comment, (gssize)size, 0, 0, &match, NULL))
      continue;
    g_autofree char *key = g_match_info_fetch(match, 1), *value = g_match_info_fetch(match, 2);
    char initial = g_ascii_toupper(*key);
    *(initial == 'S'   ? &loop.start
      : initial == 'E' ? &loop.end
                       : &length) = parse_place(value, rate);
  }
  loop.end = length ? loop.start + length : loop.end;
  return loop;
}

static LoopPoints
find_in_flac(Reader file, uint32_t rate)
{
  reader_bytes(&file, 4);
  for (uint32_t header = 0; !(header >> 24 & FLAC_LAST_BLOCK) && !file.failed;) {
    header = reader_u32_big_endian(&file);
    if ((header >> 24 & ~(uint32_t)FLAC_LAST_BLOCK) == FLAC_COMMENTS)
      return find_in_comments(file, rate);
    reader_bytes(&file, header & 0xFFFFFF);
  }
  return (LoopPoints){0};
}

/* Vorbis and Opus have their comments in the second packet, after a word of their own. */
static LoopPoints
find_in_ogg(Reader file, uint32_t rate)
{
  ogg_sync_state sync;
  ogg_stream_state stream = {0};
  ogg_page page;
  ogg_packet packet = {0};
  LoopPoints loop = {0};

  ogg_sync_init(&sync);
  memcpy(ogg_sync_buffer(&sync, (long)file.left), file.next, file.left);
  ogg_sync_wrote(&sync, (long)file.left);
  while (packet.packetno < 1 && ogg_sync_pageout(&sync, &page) == 1) {
    if (ogg_stream_check(&stream) != 0)
      ogg_stream_init(&stream, ogg_page_serialno(&page));
    ogg_stream_pagein(&stream, &page);
    while (packet.packetno < 1 && ogg_stream_packetout(&stream, &packet) == 1)
      continue;
  }
  if (packet.packetno == 1 && packet.bytes > 8) {
    size_t word = packet.packet[0] == 'O' ? strlen("OpusTags") : strlen("\3vorbis");
    loop = find_in_comments(reader_of(packet.packet + word, (size_t)packet.bytes - word), rate);
  }
  ogg_stream_clear(&stream);
  ogg_sync_clear(&sync);
  return loop;
}

LoopPoints
loop_points_find(const Buffer *file, uint32_t rate)
{
  Reader bytes = reader_of(file->data, file->size);
  const char *start = buffer_text(file);

  return g_str_has_prefix(start, "RIFF")   ? find_in_wav(bytes)
         : g_str_has_prefix(start, "fLaC") ? find_in_flac(bytes, rate)
         : g_str_has_prefix(start, "OggS") ? find_in_ogg(bytes, rate)
                                           : (LoopPoints){0};
}
