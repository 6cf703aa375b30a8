#include "host/outputs.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "base/i18n.h"
#include "engine/input/event.h"
#include "host/system.h"

enum { SAMPLE_BYTES = 16 << 10 };

static bool
starts_with(const char *sample, size_t size, const char *signature)
{
  return size >= strlen(signature) && memcmp(sample, signature, strlen(signature)) == 0;
}

/* Comments alone make no recording: they could be anyone's notes. */
static bool
starts_recording(const char *sample, size_t size)
{
  Recording recording = {0};
  unsigned line = 0;
  if (size == SAMPLE_BYTES)
    while (size > 0 && sample[size - 1] != '\n')
      size--;
  bool is_one = recording_parse(&recording, sample, size, &line, NULL) &&
                (recording.has_seed || recording.events.count > 0);
  recording_free(&recording);
  return is_one;
}

bool
output_check_kind(const char *path, OutputKind kind, Problem *problem)
{
  static const char *const refusals[] = {
      [OUTPUT_PNG] = N_("“%s” is not a PNG image, so it is left as it is. Name another file"),
      [OUTPUT_GIF] = N_("“%s” is not a GIF image, so it is left as it is. Name another file"),
      [OUTPUT_RECORDING] =
          N_("“%s” is not a recording of input, so it is left as it is. Name another file"),
  };
  FileFacts facts;
  if (!system_look_at(path, &facts) || !facts.is_regular || facts.size == 0)
    return true;

  char sample[SAMPLE_BYTES];
  FILE *file = system_open(path, "rb");
  if (!file)
    return problem_set(problem, _("“%s” cannot be read: %s"), path, strerror(errno));
  size_t size = fread(sample, 1, sizeof sample, file);
  fclose(file);
  return (kind == OUTPUT_RECORDING
              ? starts_recording(sample, size)
              : starts_with(sample, size, kind == OUTPUT_PNG ? "\x89PNG" : "GIF8")) ||
         problem_set(problem, _(refusals[kind]), path);
}

static bool
are_one_file(const char *path, const char *other)
{
  FileFacts one, two;
  if (!system_look_at(path, &one) || !system_look_at(other, &two))
    return strcmp(path, other) == 0;
  return one.is_regular && one.device == two.device && one.number == two.number;
}

bool
output_check_apart(const char *path, const char *other, Problem *problem)
{
  return !path || !other || !are_one_file(path, other) ||
         problem_set(problem,
                     _("“%s” is named twice, and would be written over. Name another file"), path);
}
