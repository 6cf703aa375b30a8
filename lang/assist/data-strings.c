#include "lang/assist/data-strings.h"

#include <string.h>

#include "base/array.h"

/* Of XML's escapes, only these two can be needed for a file's name between double quotes. */
static const struct {
  char plain;
  const char *escaped;
} xml_escapes[] = {{'&', "&amp;"}, {'<', "&lt;"}};

static void
translate(const char *text, size_t size, bool is_xml, bool escapes, Buffer *out)
{
  for (const char *end = text + size; text < end; text++) {
    const char *written = NULL;
    char plain = *text;
    for (size_t i = 0; is_xml && i < COUNT_OF(xml_escapes); i++) {
      size_t length = strlen(xml_escapes[i].escaped);
      if (escapes && plain == xml_escapes[i].plain) {
        written = xml_escapes[i].escaped;
      } else if (!escapes && strncmp(text, xml_escapes[i].escaped, length) == 0) {
        plain = xml_escapes[i].plain;
        text += length - 1;
        break;
      }
    }
    if (written)
      buffer_add_text(out, written);
    else
      buffer_add_char(out, plain);
  }
}

static bool
is_in_xml(const char *text)
{
  return text[strcspn(text, "<{[\"")] == '<';
}

void
data_strings_visit(const char *text, DataStringVisitor *visit, void *context)
{
  bool is_xml = is_in_xml(text);
  Buffer plain = {0};

  for (const char *open = strchr(text, '"'), *close; open && (close = strchr(open + 1, '"'));
       open = close) {
    buffer_truncate(&plain, 0);
    translate(open + 1, (size_t)(close - open - 1), is_xml, false, &plain);
    visit(context, (Span){0, (uint32_t)(open + 1 - text), (uint32_t)(close - text)},
          buffer_text(&plain));
  }
  buffer_free(&plain);
}

void
data_string_write(const char *text, const char *plain, Buffer *out)
{
  translate(plain, strlen(plain), is_in_xml(text), true, out);
}
