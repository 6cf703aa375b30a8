/* What the parts of sound_convert share. */
#pragma once

#include <glib.h>
#include <sndfile.h>

#include "base/array.h"
#include "base/i18n.h"
#include "base/reader.h"
#include "engine/sound/formats.h"

/* In samples. An end of 0 stands for the end of the sound. */
typedef struct {
  uint32_t start, end;
} LoopPoints;

typedef struct {
  uint32_t rate, channels;
  ARRAY(int16_t) values; /* each moment's channels in turn */
  LoopPoints loop;
} Pcm;

typedef enum { DECODED, DECODE_REFUSED, NOT_THAT_KIND } Decoding;

typedef Decoding SoundDecoder(Buffer *file, const char *name, Pcm *pcm, Problem *problem);
SoundDecoder vorbis_decode, mpeg_decode, sndfile_decode, tracker_decode;

/* Whether it is Ogg Vorbis in one piece, with that many samples from its very start. */
bool vorbis_is_plain(Buffer *file, uint32_t length);

/* Leaves any other kind of file as it is. */
void ogg_keep_only_sound(Buffer *file);

/* The size of the first of a chain of Ogg streams; of any other bytes, all. */
size_t ogg_first_link_size(Reader file);

/* From the start of that chunk's contents to their end, or the file's. Failed if there is none. */
Reader wav_find_chunk(Reader file, const char *wanted);

/* From a WAV's smpl chunk, or the LOOPSTART, LOOPEND and LOOPLENGTH tags of an Ogg or a FLAC. */
LoopPoints loop_points_find(const Buffer *file, uint32_t rate);

/* A Buffer as libsndfile and libvorbisfile want a file. */
typedef struct {
  Buffer *bytes;
  size_t place;
} MemoryFile;

size_t memory_file_read(MemoryFile *file, void *out, size_t size);
int64_t memory_file_seek(MemoryFile *file, int64_t offset, int whence);
SNDFILE *memory_file_open_sound(MemoryFile *file, int mode, SF_INFO *info);
