/* A game's files as one run of bytes, which export puts after a player. The players read it, so
 * nothing here uses GLib.
 *
 *   "SHEENPAK", version, id, title, main file, icon, count, each path and its contents, checksum,
 *   size
 *
 * Version 1 has no id. Texts and contents have their size before them and a zero byte after them.
 * The size comes last, so that a bundle can be found from the end of a file. */
#pragma once

#include "base/array.h"
#include "base/files.h"

enum { LIMIT_BUNDLE_BYTES = 256 << 20 /* of its files; as text, it must fit a browser's string */ };

typedef struct {
  const void *data;
  size_t size;
} Bytes;

typedef struct {
  const char *path;
  Bytes contents;
} BundleFile;

/* It owns only the array. The rest is lent by whoever filled it in, or by the bytes it was read
 * from. */
typedef struct {
  Files files;    /* set by bundle_read */
  const char *id; /* of the game; "" for none */
  const char *title, *main_path;
  Bytes icon; /* a PNG file, or empty */
  ARRAY(BundleFile) entries;
} Bundle;

void bundle_write(const Bundle *bundle, Buffer *out);

/* Whether `bytes` end in a whole bundle, of any version. */
bool bundle_is_at_end(Bytes bytes);

/* Reads the bundle at the end of `bytes`. Safe on any bytes. Free it even when this fails. */
bool bundle_read(Bundle *bundle, Bytes bytes, Problem *problem);

void bundle_free(Bundle *bundle);
