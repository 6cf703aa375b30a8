#include "import/glsl/loops.h"

#include <glib.h>
#include <string.h>

#include "base/memory.h"

enum {
  MOST_TRIPS = 32,           /* Mesa unrolls no more */
  MOST_PASSES_IN_LOOP = 500, /* with those of the short loops inside it */
  MOST_PASSES = 5000,        /* in a row, which is how far a pixel can go past its limit */
};

typedef struct {
  const char *text;
  const GlslToken *tokens, *next;
  GRegex *counted;
  GHashTable *functions; /* from the name of each so far, to its passes */
  bool *is_short;
} Finder;

static bool
is(const Finder *finder, const GlslToken *token, const char *word)
{
  return glsl_range_is(finder->text, token->range, word);
}

static char *
copy_text(const Finder *finder, const GlslToken *first, const GlslToken *last)
{
  return g_strndup(finder->text + first->range.start, last->range.end - first->range.start);
}

/* A statement starts with what it sets. A loop's heading is the only other place that sets. */
static bool
may_set(const Finder *finder, const GlslToken *from, const GlslToken *to, const char *name)
{
  bool is_in_heading = false;
  for (const GlslToken *token = from; token < to; token++) {
    if (token->starts_line)
      is_in_heading = is(finder, token, "for");
    if ((token->starts_line || is_in_heading) && is(finder, token, name))
      return true;
  }
  return false;
}

/* Of the loop that has just been walked. Past MOST_TRIPS if that is not known. */
static gint64
count_trips(const Finder *finder, const GlslToken *heading, const GlslToken *body)
{
  g_autofree char *line = copy_text(finder, heading, body - 1);
  g_auto(GStrv) parts = g_regex_split(finder->counted, line, 0);
  if (!parts[1] || may_set(finder, body, finder->next, parts[1]))
    return MOST_TRIPS + 1;
  gint64 first = g_ascii_strtoll(parts[2], NULL, 10), end = g_ascii_strtoll(parts[4], NULL, 10);
  return MAX(end + (*parts[3] == '=') - first, 0);
}

static int walk_block(Finder *finder);

static int
walk_loop(Finder *finder)
{
  const GlslToken *heading = finder->next, *body = glsl_next_line(heading);
  finder->next = body;
  int passes = walk_block(finder);
  gint64 trips = count_trips(finder, heading, body);
  if (trips > MOST_TRIPS || trips * (passes + 1) > MOST_PASSES_IN_LOOP)
    return passes;
  finder->is_short[heading - finder->tokens] = true;
  return (int)trips * (passes + 1);
}

static int
passes_of_function(const Finder *finder, const GlslToken *name)
{
  g_autofree char *key = copy_text(finder, name, name);
  return GPOINTER_TO_INT(g_hash_table_lookup(finder->functions, key));
}

/* From a { to past its }. Gives the passes of its short loops, with those of what it calls. */
static int
walk_block(Finder *finder)
{
  int passes = 0, depth = 0;
  do {
    const GlslToken *token = finder->next;
    if (is(finder, token, "for")) {
      passes += walk_loop(finder);
    } else {
      depth += is(finder, token, "{") - is(finder, token, "}");
      if (token->kind == GLSL_WORD && is(finder, token + 1, "("))
        passes += passes_of_function(finder, token);
      finder->next++;
    }
    passes = MIN(passes, MOST_PASSES + 1);
  } while (depth > 0 && finder->next->kind != GLSL_END);
  return passes;
}

bool *
loops_find_short(const char *text, const GlslToken *tokens)
{
  size_t count = 1;
  while (tokens[count - 1].kind != GLSL_END)
    count++;
  g_autoptr(GRegex) counted = g_regex_new(
      "^for \\(int (\\w+) = (-?\\d+); \\1 <(=?) \\(?(-?\\d+)\\)?; \\1\\+\\+\\)$", 0, 0, NULL);
  g_autoptr(GHashTable) functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Finder finder = {text, tokens, tokens, counted, functions, NEW_MANY(bool, count)};

  /* Each function stands before its callers, and main() last. */
  int passes = 0;
  for (const GlslToken *name = NULL; finder.next->kind != GLSL_END;) {
    if (name && is(&finder, finder.next, "{")) {
      passes = walk_block(&finder);
      int most = MAX(passes, passes_of_function(&finder, name)); /* of its overloads */
      g_hash_table_insert(functions, copy_text(&finder, name, name), GINT_TO_POINTER(most));
      name = NULL;
    } else {
      if (is(&finder, finder.next + 1, "("))
        name = finder.next;
      finder.next++;
    }
  }
  if (passes > MOST_PASSES)
    memset(finder.is_short, 0, count * sizeof *finder.is_short);
  return finder.is_short;
}
