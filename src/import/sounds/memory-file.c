#include "import/sounds/formats.h"

size_t
memory_file_read(MemoryFile *file, void *out, size_t size)
{
  size = file->place < file->bytes->size ? MIN(size, file->bytes->size - file->place) : 0;
  if (size > 0)
    memcpy(out, file->bytes->data + file->place, size);
  file->place += size;
  return size;
}

int64_t
memory_file_seek(MemoryFile *file, int64_t offset, int whence)
{
  size_t from = whence == SEEK_CUR ? file->place : whence == SEEK_END ? file->bytes->size : 0;
  if (offset < -(int64_t)from || offset > G_MAXUINT32)
    return -1;
  file->place = from + (size_t)offset;
  return (int64_t)file->place;
}

static sf_count_t
measure(void *file)
{
  return (sf_count_t)((MemoryFile *)file)->bytes->size;
}

static sf_count_t
seek(sf_count_t offset, int whence, void *file)
{
  return memory_file_seek(file, offset, whence);
}

static sf_count_t
tell(void *file)
{
  return memory_file_seek(file, 0, SEEK_CUR);
}

static sf_count_t
read_bytes(void *out, sf_count_t size, void *file)
{
  return (sf_count_t)memory_file_read(file, out, (size_t)size);
}

static sf_count_t
write_bytes(const void *bytes, sf_count_t size, void *data)
{
  MemoryFile *file = data;
  size_t end = file->place + (size_t)size;

  if (end > file->bytes->size)
    buffer_extend(file->bytes, end - file->bytes->size);
  memcpy(file->bytes->data + file->place, bytes, (size_t)size);
  file->place = end;
  return size;
}

SNDFILE *
memory_file_open_sound(MemoryFile *file, int mode, SF_INFO *info)
{
  return sf_open_virtual(&(SF_VIRTUAL_IO){measure, seek, read_bytes, write_bytes, tell}, mode, info,
                         file);
}
