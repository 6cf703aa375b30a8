#include "tests/assist/sample.h"

#include "engine/engine.h"

Sample *
sample_new(const char *text)
{
  g_autoptr(GString) main_text = g_string_new(text);
  Sample *sample = g_new0(Sample, 1);

  if (g_string_replace(main_text, "|", "", 1))
    sample->cursor = (uint32_t)strcspn(text, "|");
  sample->files = memory_files_new(main_text->str);
  memory_files_put(sample->files, "art/hero.png", "", -1);
  memory_files_put(sample->files, "lib.bas",
                   "CONST lives = 3\n"
                   "' Shoots from a place.\n"
                   "SUB fire(x, y)\n"
                   "    PRINT x, y, lives\n"
                   "END SUB\n",
                   -1);
  sample->program = program_load(&sample->files->files, "main.bas", &engine_library);
  return sample;
}

void
sample_free(Sample *sample)
{
  program_unref(sample->program);
  memory_files_free(sample->files);
  g_free(sample);
}

char *
sample_edited(const Sample *sample, uint32_t file, const Edits *edits)
{
  Buffer text = {0};
  edits_apply(edits, sample->program->sources.items[file], &text);
  return buffer_take(&text);
}

void
sample_fail(const char *text, const char *result)
{
  g_test_message("%s\ngives\n%s", text, result);
  g_test_fail();
}
