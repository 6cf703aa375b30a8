#include "project/export/pattern.h"

#include "base/files.h"

/* Constants can be made of constants, so a short program can spell a very long name. */
enum { MOST_PARTS = 256 };

typedef struct {
  GString *start, *end;
  unsigned parts;
} Spelling;

static void
spell(Spelling *spelling, const Node *value)
{
  value = node_ungrouped(value);
  bool may_look = ++spelling->parts <= MOST_PARTS;
  const Symbol *symbol = value->kind == NODE_NAME ? value->symbol : NULL;
  if (may_look && value->kind == NODE_STRING) {
    g_string_append(spelling->end ? spelling->end : spelling->start, value->string->text);
  } else if (may_look && value->kind == NODE_BINARY && value->op == OP_ADD) {
    spell(spelling, value->left);
    spell(spelling, value->right);
  } else if (may_look && symbol && symbol->kind == SYMBOL_CONSTANT) {
    spell(spelling, symbol->definition->value);
  } else {
    spelling->end = spelling->end ? g_string_truncate(spelling->end, 0) : g_string_new(NULL);
  }
}

static const Node *
file_argument(const Node *call)
{
  size_t index = 0;
  if (call->kind != NODE_CALL || !call->symbol || call->symbol->kind != SYMBOL_BUILTIN)
    return NULL;
  EACH_NODE (value, call->items) {
    const Argument *described = builtin_argument(call->symbol->builtin, index++);
    if (described && described->role == ROLE_FILE)
      return value;
  }
  return NULL;
}

/* Works out "." and \ as the engine will, although the name stops short. */
static char *
clean_start(const char *written)
{
  g_autofree char *whole = g_strconcat(written, "x", NULL);
  Path clean;
  return path_clean(whole, &clean, NULL) ? g_strndup(clean.text, strlen(clean.text) - 1)
                                         : g_strdup(written);
}

bool
file_pattern_init(FilePattern *pattern, const Asset *asset, Span *span)
{
  const Node *value = asset->file ? asset->file : file_argument(asset->statement);
  if (!value)
    return false;
  Spelling spelling = {.start = g_string_new(NULL)};
  spell(&spelling, value);
  *span = value->span;
  *pattern = (FilePattern){
      .role = asset->role,
      .start = spelling.end ? clean_start(spelling.start->str) : g_strdup(spelling.start->str),
      .end = spelling.end ? g_strdelimit(g_string_free(spelling.end, FALSE), "\\", '/') : NULL,
  };
  g_string_free(spelling.start, TRUE);
  return true;
}

void
file_pattern_clear(FilePattern *pattern)
{
  g_free(pattern->start);
  g_free(pattern->end);
}

static bool
ends_with(const char *path, const char *end)
{
  size_t size = strlen(path), end_size = strlen(end);
  return size >= end_size && g_ascii_strcasecmp(path + size - end_size, end) == 0;
}

/* What comes before the end's slash may be empty, or ".". */
static const char *
end_of_name(const FilePattern *pattern)
{
  const char *slash = strrchr(pattern->end, '/');
  return slash ? slash + 1 : pattern->end;
}

bool
file_pattern_matches(const FilePattern *pattern, const char *path)
{
  return g_ascii_strncasecmp(path, pattern->start, strlen(pattern->start)) == 0 &&
         ends_with(path, end_of_name(pattern));
}

bool
file_pattern_fixes_ending(const FilePattern *pattern)
{
  return strchr(end_of_name(pattern), '.');
}

bool
file_pattern_may_match_inside(const FilePattern *pattern, const char *folder)
{
  g_autofree char *start = g_strconcat(folder, "/", NULL);
  size_t shared = MIN(strlen(start), strlen(pattern->start));
  return g_ascii_strncasecmp(start, pattern->start, shared) == 0;
}
