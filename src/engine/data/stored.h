/* What a JSON file is imported as, so that players need no parser:
 *
 *   "SHEENDAT", version, a value
 *
 * A value is a DataTag and what that needs. */
#pragma once

#include "base/files.h"
#include "lang/vm/value.h"

#define DATA_MARK "SHEENDAT"

/* Where an export keeps these. Nothing of the game's own is in a hidden folder, and it may want the
 * same file as text too. */
#define DATA_EXPORT_FOLDER ".data/"

enum {
  DATA_VERSION = 1,
  LIMIT_DATA_FILE_BYTES = 32 << 20, /* of a file for LOADTEXT or LOADDATA */
  LIMIT_DATA_STORED_BYTES = 5 * LIMIT_DATA_FILE_BYTES,
  LIMIT_DATA_DEPTH = 128,
};

typedef enum {
  DATA_NOTHING,
  DATA_NUMBER, /* a double */
  DATA_STRING, /* its size, its bytes */
  DATA_LIST,   /* its count, each item */
  DATA_MAP,    /* its count, each key as a string's size and bytes and then its value */
} DataTag;

/* Safe on any bytes. Gives false if they are faulty, or after a run-time error. */
bool data_read(Vm *vm, const Buffer *stored, Value *value);

/* Adds a UTF-8 file's text, with no byte-order mark and a line feed for every line end. */
bool data_read_text(Files *files, const char *path, Buffer *text, Problem *problem);
