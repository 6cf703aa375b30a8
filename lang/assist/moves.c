/* Strings are looked at, and not statements, so that a name in a CONST or a list and the start of
 * "art/" + name are found too, also in text that has errors. */
#include "lang/assist/moves.h"

#include <string.h>

#include "base/files.h"
#include "base/utf8.h"
#include "lang/assist/data-strings.h"
#include "lang/assist/file-kinds.h"
#include "lang/assist/literals.h"
#include "lang/assist/tokens.h"
#include "lang/glsl/json.h"

typedef struct {
  const char *from, *to;
  const char *holder; /* the file that paths are relative to; "" for the project's folder */
} Move;

bool
move_may_concern(const char *path)
{
  FileKind kind = file_kind_of(path);
  return file_kind_is_code(kind) || kind == FILE_KIND_MAP || kind == FILE_KIND_TILESET ||
         file_has_ending(path, "json") || file_has_ending(path, "fnt");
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

typedef struct {
  Move move;
  const char *text;
  Edits *edits;
} Follower;

static void
follow_at(void *context, Span span, const char *written)
{
  const Follower *follower = context;
  Buffer path = {0}, escaped = {0};

  if (follow(&follower->move, written, &path)) {
    data_string_write(follower->text, buffer_text(&path), &escaped);
    edits_add(follower->edits, span, buffer_text(&escaped));
  }
  buffer_free(&path);
  buffer_free(&escaped);
}

static void
follow_in_glsl(Follower *follower)
{
  static const char word[] = "@include";
  Buffer written = {0};

  for (const char *at = follower->text; (at = strstr(at, word));) {
    at += strlen(word);
    at += strspn(at, " \t\"");
    uint32_t start = (uint32_t)(at - follower->text), size = (uint32_t)strcspn(at, " \t\"\r\n");
    buffer_truncate(&written, 0);
    buffer_add(&written, at, size);
    follow_at(follower, (Span){0, start, start + size}, buffer_text(&written));
  }
  buffer_free(&written);
}

void
move_follow(const char *path, const char *text, const char *from, const char *to, Edits *edits)
{
  FileKind kind = file_kind_with_text(path, text);
  Follower from_top = {{from, to, ""}, text, edits}, from_itself = {{from, to, path}, text, edits};

  if (kind == FILE_KIND_BASIC)
    follow_in_basic(&from_top.move, text, edits);
  else if (kind == FILE_KIND_SHADER && !glsl_json_find_header(text))
    follow_in_glsl(&from_top);
  else /* It is the program that loads what its data names. */
    data_strings_visit(text, follow_at, kind == FILE_KIND_DATA ? &from_top : &from_itself);
}
