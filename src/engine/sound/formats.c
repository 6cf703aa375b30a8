#include "engine/sound/formats.h"

#include "base/i18n.h"

bool
format_check(const char *path, uint32_t channels, uint32_t rate, uint32_t length, Problem *problem)
{
  if (channels == 0 || rate == 0)
    return format_refuse_damaged(path, problem);
  if (channels > 2)
    return problem_set(problem, _("“%s” has %u channels. Save it as mono or stereo"), path,
                       channels);
  if (rate > LIMIT_SAMPLE_RATE)
    return problem_set(problem,
                       _("“%s” has a sample rate above the limit of %d Hz. Save it at 48000 Hz"),
                       path, LIMIT_SAMPLE_RATE);
  return length > 0 ||
         problem_set(problem, _("“%s” holds no sound. Save it again from your sound editor"), path);
}

bool
format_refuse_damaged(const char *path, Problem *problem)
{
  return problem_set(problem, _("“%s” is damaged or cut off. Save it again from your sound editor"),
                     path);
}
