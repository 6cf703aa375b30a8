/* Strings are looked at, and not statements, so that a name in a CONST or a list and the start of
 * "art/" + name are found too, also in text that has errors. */
#include "lang/assist/moves.h"

#include <string.h>

#include "base/files.h"
#include "base/utf8.h"
#include "lang/assist/file-kinds.h"
#include "lang/assist/literals.h"
#include "lang/assist/tokens.h"

typedef struct {
  const char *from, *to;
  const char *holder; /* the file that paths are relative to; "" for the project's folder */
} Move;

bool
move_may_concern(const char *path)
{
  FileKind kind = file_kind_of(path);
  return file_kind_is_code(kind) || kind == FILE_KIND_MAP || kind == FILE_KIND_TILESET;
}

static size_t
folder_size(const char *path)
{
  const char *slash = strrchr(path, '/');
  return slash ? (size_t)(slash + 1 - path) : 0;
}

/* What follows `from` in `path`, or NULL if that is neither it nor inside it. */
static const char *
rest_after(const char *path, const char *from)
{
  for (; *from; from++, path++)
    if (ascii_lower(*path) != ascii_lower(*from))
      return NULL;
  return *path == '\0' || *path == '/' ? path : NULL;
}

static void
write_relative(const char *holder, const char *target, Buffer *out)
{
  size_t shared = 0;
  for (size_t i = 0; holder[i] && holder[i] == target[i]; i++)
    if (holder[i] == '/')
      shared = i + 1;
  for (const char *slash = holder + shared; (slash = strchr(slash, '/')); slash++)
    buffer_add_text(out, "../");
  buffer_add_text(out, target + shared);
}

/* Writes what `written` becomes. A bare word is far more likely to be text than a folder. */
static bool
follow(const Move *move, const char *written, Buffer *out)
{
  Buffer whole = {0};
  Path clean;

  if (!strpbrk(written, "./\\") || strlen(written) > LIMIT_PATH_BYTES)
    return false;
  buffer_format(&whole, "%.*s%s", (int)folder_size(move->holder), move->holder, written);
  const char *rest =
      path_clean(buffer_text(&whole), &clean, NULL) ? rest_after(clean.text, move->from) : NULL;
  if (rest) {
    bool is_folder = strchr("/\\", written[strlen(written) - 1]);
    buffer_truncate(&whole, 0);
    buffer_format(&whole, "%s%s%s", move->to, rest, is_folder ? "/" : "");
    write_relative(move->holder, buffer_text(&whole), out);
  }
  buffer_free(&whole);
  return rest != NULL;
}

static void
follow_in_basic(const Move *move, const char *text, Edits *edits)
{
  Tokens tokens;

  tokens_read(&tokens, text, strlen(text));
  EACH_ITEM (const Token, token, &tokens.list) {
    Buffer path = {0}, quoted = {0};
    if (token->kind == TOKEN_STRING && follow(move, token->name->text, &path)) {
      string_literal_write(buffer_text(&path), &quoted);
      edits_add(edits, (Span){0, token->start, token->end}, buffer_text(&quoted));
    }
    buffer_free(&path);
    buffer_free(&quoted);
  }
  tokens_free(&tokens);
}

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

static void
follow_at(const Move *move, const char *text, Span span, bool is_xml, Edits *edits)
{
  Buffer written = {0}, path = {0};

  translate(text + span.start, span.end - span.start, is_xml, false, &written);
  if (follow(move, buffer_text(&written), &path)) {
    buffer_truncate(&written, 0);
    translate(path.data, path.size, is_xml, true, &written);
    edits_add(edits, span, buffer_text(&written));
  }
  buffer_free(&written);
  buffer_free(&path);
}

/* In XML and JSON a path is all of a string. Each stretch between two quotes is tried, so that a
 * stray one cannot hide the rest. */
static void
follow_in_data(const Move *move, const char *text, Edits *edits)
{
  bool is_xml = text[strcspn(text, "<{")] == '<';

  for (const char *open = strchr(text, '"'), *close; open && (close = strchr(open + 1, '"'));
       open = close)
    follow_at(move, text, (Span){0, (uint32_t)(open + 1 - text), (uint32_t)(close - text)}, is_xml,
              edits);
}

static void
follow_in_glsl(const Move *move, const char *text, Edits *edits)
{
  static const char word[] = "@include";

  for (const char *at = text; (at = strstr(at, word));) {
    at += strlen(word);
    at += strspn(at, " \t\"");
    uint32_t start = (uint32_t)(at - text);
    follow_at(move, text, (Span){0, start, start + (uint32_t)strcspn(at, " \t\"\r\n")}, false,
              edits);
  }
}

void
move_follow(const char *path, const char *text, const char *from, const char *to, Edits *edits)
{
  switch (file_kind_of(path)) {
  case FILE_KIND_BASIC: follow_in_basic(&(Move){from, to, ""}, text, edits); break;
  case FILE_KIND_SHADER: follow_in_glsl(&(Move){from, to, ""}, text, edits); break;
  default: follow_in_data(&(Move){from, to, path}, text, edits); break;
  }
}
