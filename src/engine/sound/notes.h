/* Tunes written as text: "C E G C5:2 R G4:0.5 C+E+G:4". */
#pragma once

#include "base/array.h"
#include "base/problem.h"

enum { LIMIT_TUNE_NOTES = 4096, LIMIT_CHORD_NOTES = 8 };

typedef struct {
  double frequencies[LIMIT_CHORD_NOTES]; /* in Hz; 0 for a rest */
  size_t count;
} Chord;

typedef struct {
  Chord chord;
  double beats;
} Note;

typedef ARRAY(Note) Notes;

/* Adds at least one note to `notes`, which the caller frees even after a refusal. */
bool notes_parse(const char *text, Notes *notes, Problem *problem);
