#include "player/options.h"

#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/number.h"
#include "base/suggest.h"

typedef enum {
  OPTION_HEADLESS,
  OPTION_UNCAPPED,
  OPTION_HELP,
  OPTION_FRAMES, /* these take a value */
  OPTION_SCALE,
  OPTION_SEED,
  OPTION_SCREENSHOT,
  OPTION_INPUT,
  OPTION_RECORD,
  OPTION_SET,
  OPTION_COUNT,
} Option;

static const char *const names[OPTION_COUNT] = {
    "--headless", "--uncapped",   "--help",  "--frames", "--scale",
    "--seed",     "--screenshot", "--input", "--record", "--set"};

const char *
run_options_help(void)
{
  return _(
      "  --headless                 no display, no sound and no sleeping; the seed defaults to 0\n"
      "  --frames N                 stop after frames 0 to N-1\n"
      "  --screenshot OUT.png       save the last frame\n"
      "  --scale N                  enlarge the screen N times\n"
      "  --seed N                   the seed of RND\n"
      "  --input FILE               replay input\n"
      "  --record FILE              save the input, for --input\n"
      "  --uncapped                 in a window, without sleeping\n"
      "  --set [SHADER.]NAME=VALUE  another DEFAULT\n");
}

static bool
parse_number(const char *text, double *value)
{
  const char *digits = text + (*text == '-');
  size_t size = strlen(digits);
  if (!size || number_parse(digits, size, value) != size)
    return false;
  *value = digits == text ? *value : -*value;
  return isfinite(*value);
}

static bool
parse_count(Option option, const char *text, double most, double *count, Problem *problem)
{
  return (parse_number(text, count) && *count >= 1 && *count <= most && *count == floor(*count)) ||
         problem_set(problem, _("%s takes a whole number from 1 to %s, and not “%s”"),
                     names[option], number_format(most).text, text);
}

static bool
take_option(RunOptions *options, Option option, const char *value, Problem *problem)
{
  double count;
  switch (option) {
  case OPTION_HEADLESS: options->headless = true; break;
  case OPTION_UNCAPPED: options->uncapped = true; break;
  case OPTION_SCREENSHOT: options->screenshot = value; break;
  case OPTION_INPUT: options->input = value; break;
  case OPTION_RECORD: options->record = value; break;
  case OPTION_SET: ARRAY_PUSH(&options->assignments, value); break;
  case OPTION_FRAMES:
    if (!parse_count(option, value, 1e12, &count, problem))
      return false;
    options->frames = (uint64_t)count;
    break;
  case OPTION_SCALE:
    if (!parse_count(option, value, LIMIT_SCALE, &count, problem))
      return false;
    options->scale = (int)count;
    break;
  case OPTION_SEED:
    options->has_seed = true;
    return parse_number(value, &options->seed) ||
           problem_set(problem, _("--seed takes a number, and not “%s”"), value);
  default: options->wants_help = true; break;
  }
  return true;
}

static bool
find_option(const char *word, Option *option, Problem *problem)
{
  size_t size = strcspn(word, "=");
  Suggestion near = suggestion_for(word);
  for (*option = 0; *option < OPTION_COUNT; (*option)++) {
    if (strlen(names[*option]) == size && strncmp(word, names[*option], size) == 0)
      return *option >= OPTION_FRAMES || !word[size] ||
             problem_set(problem, _("%s takes no value"), names[*option]);
    suggestion_consider(&near, names[*option]);
  }
  if (near.best)
    return problem_set(problem, _("there is no option “%s”. Did you mean “%s”?"), word, near.best);
  return problem_set(problem, _("there is no option “%s”"), word);
}

bool
run_options_parse(RunOptions *options, int argc, char **argv, Problem *problem)
{
  *options = (RunOptions){0};
  bool options_are_over = false;
  for (int i = 1; i < argc; i++) {
    const char *word = strcmp(argv[i], "-h") == 0 ? "--help" : argv[i];
    if (options_are_over || word[0] != '-') {
      if (options->file)
        return problem_set(problem, _("one program runs at a time, so “%s” is one too many"), word);
      options->file = argv[i];
      continue;
    }
    if (strcmp(word, "--") == 0) {
      options_are_over = true;
      continue;
    }

    Option option;
    if (!find_option(word, &option, problem))
      return false;
    const char *equals = strchr(word, '=');
    const char *value = equals ? equals + 1 : "";
    if (option >= OPTION_FRAMES && !equals) {
      if (++i == argc)
        return problem_set(problem, _("%s needs a value after it"), word);
      value = argv[i];
    }
    if (!take_option(options, option, value, problem))
      return false;
  }
  return true;
}

void
run_options_free(RunOptions *options)
{
  ARRAY_FREE(&options->assignments);
}
