#include "import/json.h"

#include "base/i18n.h"
#include "base/number.h"
#include "engine/data/stored.h"

#define SIGNS "{}[],: \t\n"

/* json-glib goes down its stack for each bracket, so ask this first. Gives the line at which they
 * are nested deeper than LIMIT_DATA_DEPTH, or 0. */
static unsigned
find_too_deep(const char *text, size_t size)
{
  unsigned line = 1;
  int depth = 0;
  bool is_quoted = false;
  for (size_t i = 0; i < size && depth <= LIMIT_DATA_DEPTH; i++) {
    line += text[i] == '\n';
    if (is_quoted && text[i] == '\\')
      i++;
    else if (text[i] == '"')
      is_quoted = !is_quoted;
    else if (!is_quoted)
      depth +=
          (text[i] == '[' || text[i] == '{') - (depth > 0 && (text[i] == ']' || text[i] == '}'));
  }
  return depth > LIMIT_DATA_DEPTH ? line : 0;
}

static void
write_text(const char *text, Buffer *out)
{
  buffer_add_u32(out, (uint32_t)strlen(text));
  buffer_add_text(out, text);
}

static void write_value(JsonNode *node, Buffer *out);

static void
write_member(JsonObject *object, const char *name, JsonNode *node, gpointer out)
{
  write_text(name, out);
  write_value(node, out);
}

static void
write_element(JsonArray *array, guint index, JsonNode *node, gpointer out)
{
  write_value(node, out);
}

static void
write_value(JsonNode *node, Buffer *out)
{
  if (JSON_NODE_HOLDS_OBJECT(node)) {
    buffer_add_char(out, DATA_MAP);
    buffer_add_u32(out, json_object_get_size(json_node_get_object(node)));
    json_object_foreach_member(json_node_get_object(node), write_member, out);
  } else if (JSON_NODE_HOLDS_ARRAY(node)) {
    buffer_add_char(out, DATA_LIST);
    buffer_add_u32(out, json_array_get_length(json_node_get_array(node)));
    json_array_foreach_element(json_node_get_array(node), write_element, out);
  } else if (JSON_NODE_HOLDS_NULL(node)) {
    buffer_add_char(out, DATA_NOTHING);
  } else if (json_node_get_value_type(node) == G_TYPE_STRING) {
    buffer_add_char(out, DATA_STRING);
    write_text(json_node_get_string(node), out);
  } else {
    buffer_add_char(out, DATA_NUMBER);
    buffer_add_double(out, json_node_get_double(node));
  }
}

/* Of the four digits after \u, or -1. */
static int
read_code_unit(const char *escape)
{
  int unit = g_str_has_prefix(escape, "\\u") ? 0 : -1;
  for (int i = 2; i < 6 && unit >= 0; i++)
    unit = g_ascii_isxdigit(escape[i]) ? unit * 16 + g_ascii_xdigit_value(escape[i]) : -1;
  return unit;
}

/* Of an escape that starts with \u, with its second half if it has one. 0 if it is no character. */
static size_t
measure_character(const char *escape)
{
  enum { HIGH = 0xD800, LOW = 0xDC00, HALF = 0xFC00, SIZE = 6 };
  int unit = read_code_unit(escape);
  if (unit <= 0 || (unit & HALF) == LOW)
    return 0;
  if ((unit & HALF) != HIGH)
    return SIZE;
  return (read_code_unit(escape + SIZE) & HALF) == LOW ? 2 * SIZE : 0;
}

/* Each of these moves past a token, and gives what is wrong with it or NULL. */

static const char *
copy_string(const char **at, GString *out)
{
  const char *end = *at + 1;
  for (size_t size; *end && *end != '"' && *end != '\n'; end += size) {
    if (*end == '\\' && (!end[1] || !strchr("\"\\/bfnrtu", end[1])))
      return _("a backslash in a string is written twice");
    size = *end != '\\' ? 1 : end[1] != 'u' ? 2 : measure_character(end);
    if (size == 0)
      return _(
          "this \\u is not followed by the number of a whole character. Write the character itself, or a backslash twice");
  }
  if (*end != '"')
    return _("this string is never closed. End it with a quote, and write a line end as \\n");
  g_string_append_len(out, *at, end + 1 - *at);
  *at = end + 1;
  return NULL;
}

static const char *
copy_word(const char **at, GString *out)
{
  static const char *const words[] = {"true", "false", "null", NULL};
  g_autofree char *word = g_strndup(*at, strcspn(*at, SIGNS "\""));
  const char *digits = word + (*word == '-');
  double number = 0;
  bool is_number = *digits && number_parse(digits, strlen(digits), &number) == strlen(digits);

  if (!is_number && !g_strv_contains(words, word))
    return _(
        "keys and text need straight double quotes. JSON has no comments, and its only bare words are true, false and null");
  g_string_append(out, *digits == '.' ? (*word == '-' ? "-0" : "0") : *word == '-' ? "-" : "");
  g_string_append(out, digits);
  g_string_append(out, is_number && !strpbrk(word, ".eE") ? ".0" : "");
  *at += strlen(word);
  return NULL;
}

/* json-glib would read 010 as 8, wrap long whole numbers round, and drop a second value unseen. So
 * it gets every number with a point, and only what is JSON word by word. */
static const char *
screen(const char *at, GString *out, unsigned *line)
{
  const char *fault = NULL;
  bool is_over = false;
  for (int depth = 0; *at && !fault;) {
    bool is_space = g_ascii_isspace(*at);
    if (is_over && !is_space)
      return _("more follows the end of the value. Put them all between [ and ], with commas");
    *line += *at == '\n';
    depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
    if (strchr(SIGNS, *at))
      g_string_append_c(out, *at++);
    else
      fault = *at == '"' ? copy_string(&at, out) : copy_word(&at, out);
    is_over |= depth == 0 && !is_space;
  }
  return fault;
}

static const char *
explain(const GError *error)
{
  switch (error->code) {
  case JSON_PARSER_ERROR_TRAILING_COMMA:
    return _("a comma stands before a closing bracket. Remove it");
  case JSON_PARSER_ERROR_MISSING_COMMA:
    return _("a comma or a closing bracket is missing after a value");
  case JSON_PARSER_ERROR_MISSING_COLON: return _("a colon is missing after the key");
  default: return _("this is not JSON. Look for a missing quote, comma or bracket");
  }
}

static bool
convert(const char *path, const Buffer *text, Buffer *stored, Problem *problem)
{
  g_autoptr(JsonParser) parser = json_parser_new();
  g_autoptr(GString) screened = g_string_new(NULL);
  g_autoptr(GError) error = NULL;
  unsigned line = 1, deep_line = find_too_deep(buffer_text(text), text->size);
  const char *fault = screen(buffer_text(text), screened, &line);

  if (!fault && deep_line)
    return problem_set(
        problem, _("“%s”, line %u: brackets are nested more than %d deep, which is the limit"),
        path, deep_line, LIMIT_DATA_DEPTH);
  if (!fault && !json_parser_load_from_data(parser, screened->str, (gssize)screened->len, &error)) {
    const char *place = strchr(error->message, ':'); /* it starts with "<data>:LINE:" */
    line = place ? (unsigned)g_ascii_strtoull(place + 1, NULL, 10) : 1;
    fault = explain(error);
  }
  if (fault)
    return problem_set(problem, _("“%s”, line %u: %s"), path, line, fault);
  if (!json_parser_get_root(parser))
    return problem_set(problem, _("“%s” is empty. Write JSON in it, such as {}"), path);
  buffer_add_text(stored, DATA_MARK);
  buffer_add_u32(stored, DATA_VERSION);
  write_value(json_parser_get_root(parser), stored);
  return true;
}

bool
json_import(Files *files, const char *path, Buffer *stored, Problem *problem)
{
  Buffer text = {0};
  bool is_imported =
      data_read_text(files, path, &text, problem) && convert(path, &text, stored, problem);
  buffer_free(&text);
  return is_imported;
}

JsonNode *
json_read_object(const char *text, size_t size, GError **error)
{
  static const char byte_order_mark[] = "\xEF\xBB\xBF";
  size_t start = g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0;
  g_autoptr(JsonParser) parser = json_parser_new_immutable();

  if (find_too_deep(text, size) ||
      !json_parser_load_from_data(parser, text + start, (gssize)(size - start), error))
    return NULL;
  JsonNode *root = json_parser_get_root(parser);
  return root && JSON_NODE_HOLDS_OBJECT(root) ? json_node_ref(root) : NULL;
}

JsonNode *
json_member(JsonNode *object, const char *name)
{
  return object && JSON_NODE_HOLDS_OBJECT(object)
             ? json_object_get_member(json_node_get_object(object), name)
             : NULL;
}
