/* The import of one file, as it goes along. */
#pragma once

#include "base/files.h"
#include "base/i18n.h"
#include "import/glsl/code.h"
#include "lang/glsl/stored.h"

typedef struct {
  Files *files;
  Arena arena; /* holds every text and number of `result` */
  GlslFile result;
  size_t bytes_read;
  bool has_failed;
} Job;

/* A span in text of ours is put at the file's start. Gives false, for `return job_error(…)`. */
PRINTF_LIKE(3, 4) bool job_error(Job *job, Span span, const char *format, ...);
PRINTF_LIKE(3, 4) void job_warning(Job *job, Span span, const char *format, ...);

static inline Span
job_json_span(const GlslJson *json)
{
  return json ? (Span){0, json->range.start, json->range.end} : (Span){0};
}

/* Reports JSON that is not well formed, and gives NULL. */
const GlslJson *job_parse_json(Job *job, const Code *file, uint32_t offset);

/* The path that `name` has when the file number `beside` mentions it. */
const char *job_path_beside(Job *job, uint32_t beside, const char *name);
bool job_has_file(const Job *job, const char *path);

/* Adds a file of code to `code`, and to the result's paths. */
bool job_read(Job *job, const char *path, Code *code, Problem *problem);

/* The parameter of that name, which is made, as zeros, if it is not there yet. It moves when the
 * next is made. NULL, with an error at `span`, past a limit or if the name is taken. */
GlslParameter *job_parameter(Job *job, const char *name, GlslType type, Span span);

/* An image parameter's index, or UINT32_MAX. */
uint32_t job_image(Job *job, const char *name, Span span);
