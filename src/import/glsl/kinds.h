/* Each of these adds a file's passes and parameters to the job's result, or else errors. */
#pragma once

#include "import/glsl/link.h"
#include "lang/glsl/companions.h"

void import_shadertoy(Job *job, const Code *file);
void import_shadertoy_export(Job *job, const Code *file);
void import_transition(Job *job, const Code *file);
void import_isf(Job *job, const Code *file);
void import_love(Job *job, const Code *file);
void import_bonsai(Job *job, const Code *file);

/* The own picture, under the name that a kind has for it. */
static inline Channel
own_channel(const char *name, bool is_y_up)
{
  return (Channel){name, CHANNEL_FRAME, {GLSL_PICTURE_OWN}, is_y_up};
}

/* What Shadertoy and ISF call the date: a fixed day, whose seconds are the game's. */
#define DATE_AT(month) "vec4(2024.0, " month ", 1.0, sheen_time)"
