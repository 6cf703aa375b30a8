#include "project/export/signature.h"

#include <glib.h>
#include <stdio.h>

/* Tiled writes a JSON map's keys in order, so those that tell come last. */
enum { SAMPLE_BYTES = 4096 };

static const struct {
  Role role;
  const char *pattern;
} signatures[] = {
    {ROLE_IMAGE,
     "^(\\x89PNG|\\xFF\\xD8\\xFF|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\\x00{4}|.{4}\\xE0\\xA5)"},
    {ROLE_SOUND,
     "^(RIFF.{4}WAVE|OggS|fLaC|ID3[\\x02-\\x04]|\\xFF[\\xF2\\xF3\\xFA\\xFB]|FORM.{4}AIF)"},
    {ROLE_SOUND, "^(Extended Module|IMPM|.{44}SCRM|.{1080}(M[.!]K[.!]|\\dCHN))"},
    {ROLE_FONT, "^(\\x00\\x01\\x00\\x00\\x00|(OTTO|true|ttcf)\\x00)"},
    {ROLE_FONT, "^(BMF\\x03|.{0,3}info face=|[^<]{0,3}(<\\?xml[^>]*>\\s*)?<font>)"},
    {ROLE_MAP, "^[^<{]{0,16}(<\\?xml[^>]*>\\s*)?<map\\s"},
    {ROLE_MAP, "^[^<{]{0,16}\\{.*(\"renderorder\"\\s*:|\"fileType\"\\s*:\\s*\"LDtk Project)"},
    {ROLE_MAP, "^[^<{]{0,16}\\{(?=.*\"tilewidth\"\\s*:).*\"type\"\\s*:\\s*\"map\""},
};

Role
signature_role(const char *path)
{
  char sample[2 * SAMPLE_BYTES];
  FILE *file = fopen(path, "rb");
  if (!file)
    return ROLE_NONE;
  size_t size = fread(sample, 1, sizeof sample, file);
  if (size == sizeof sample && fseek(file, -SAMPLE_BYTES, SEEK_END) == 0)
    size = SAMPLE_BYTES + fread(sample + SAMPLE_BYTES, 1, SAMPLE_BYTES, file);
  fclose(file);

  for (size_t i = 0; i < G_N_ELEMENTS(signatures); i++) {
    g_autoptr(GRegex) regex =
        g_regex_new(signatures[i].pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    if (g_regex_match_full(regex, sample, (gssize)size, 0, 0, NULL, NULL))
      return signatures[i].role;
  }
  return ROLE_NONE;
}
