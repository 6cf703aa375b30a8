#include "import/glsl/messages.h"

#include <glib.h>
#include <string.h>

#include "base/suggest.h"

static const char *const builtins[] = {
    "abs",         "acos",          "all",         "any",         "asin",       "atan",
    "ceil",        "clamp",         "cos",         "cosh",        "cross",      "degrees",
    "determinant", "dFdx",          "dFdy",        "distance",    "dot",        "equal",
    "exp",         "exp2",          "floor",       "fract",       "fwidth",     "gl_FragCoord",
    "greaterThan", "inverse",       "inversesqrt", "length",      "lessThan",   "log",
    "log2",        "max",           "min",         "mix",         "mod",        "modf",
    "normalize",   "not",           "pow",         "radians",     "reflect",    "refract",
    "round",       "sign",          "sin",         "sinh",        "smoothstep", "sqrt",
    "step",        "tan",           "tanh",        "texelFetch",  "texture",    "textureGrad",
    "textureLod",  "textureOffset", "textureProj", "textureSize", "transpose",  "trunc"};

/* One entry of the log: ERROR: 0:LINE: 'WORD' : REASON */
typedef struct {
  const Stage *stage;
  const Code *code;
  const GlslToken *tokens;       /* all of the code's */
  const GlslToken *first, *last; /* those of the line that are the file's; NULL if none is */
  const char *word, *reason;
} Entry;

static const char *
text_of(const Entry *entry, GlslRange range)
{
  return arena_copy(&entry->stage->job->arena, entry->code->text.data + range.start,
                    range.end - range.start);
}

static bool
is_ours(const Code *code, const GlslToken *token)
{
  return code->origins.items[token->range.start].file == CODE_OURS;
}

Span
messages_entry_span(const Stage *stage)
{
  const char *name = strchr(stage->entry, ' ') + 1, *text = buffer_text(&stage->code.text);
  name = arena_copy(&stage->job->arena, name, glsl_word_size(name));
  GlslToken *tokens = glsl_tokenize(text), *token = tokens;
  while (token->kind != GLSL_END &&
         (is_ours(&stage->code, token) || !glsl_range_is(text, token->range, name)))
    token++;
  Span span = code_span(&stage->code, token->range);
  free(tokens);
  return span;
}

static void
report_missing_entry(const Stage *stage)
{
  job_error(
      stage->job, messages_entry_span(stage),
      _("this shader needs a function that starts with %s. Add it, or write its first line so"),
      stage->entry);
}

bool
messages_check_uniform(const Stage *stage, const Global *uniform)
{
  Job *job = stage->job;
  const char *type = uniform->other_type;
  /* A `sampler` of bonsai-2d's says only how to read, and its zero asks for the nearest texel. */
  if (global_can_be_parameter(uniform) || g_strcmp0(type, "sampler") == 0)
    return true;
  Span span = stage_span_of(stage, uniform->name);
  if (type && strstr(type, "Cube"))
    return job_error(job, span, _("“%s” is a cube map, which Sheen does not have"), uniform->name);
  if (!type)
    type = arena_format(&job->arena, uniform->columns ? "mat%u" : "sampler2D[]", uniform->columns);
  return job_error(
      job, span,
      _("the uniform “%s” is a %s, which cannot be a parameter. Use float, int, bool, their vectors and arrays, or sampler2D"),
      uniform->name, type);
}

void
messages_refuse_feature(const Stage *stage, const char *feature)
{
  GlslRange place = code_find(&stage->code, feature, NULL);
  job_error(stage->job, place.end ? code_span(&stage->code, place) : messages_entry_span(stage),
            _("Sheen cannot give this the same meaning on GL, on GLES and on the web: %s"),
            feature);
}

/* Types */

static gboolean
shorten_type(const GMatchInfo *match, GString *out, gpointer data)
{
  g_autofree char *length = g_match_info_fetch_named(match, "length");
  g_autofree char *width = g_match_info_fetch_named(match, "width");
  g_autofree char *columns = g_match_info_fetch_named(match, "columns");
  g_autofree char *rows = g_match_info_fetch_named(match, "rows");
  g_autofree char *base = g_match_info_fetch_named(match, "base");
  if (*width)
    g_string_append_printf(out, "%.*svec%s", *base != 'f', base, width);
  else if (*columns)
    g_string_append_printf(out, *columns == *rows ? "mat%s" : "mat%sx%s", columns, rows);
  else
    g_string_append(out, g_str_has_prefix(base, "structure") ? "struct" : base);
  if (*length)
    g_string_append_printf(out, "[%s]", length);
  return FALSE;
}

/* The types in quotes, as GLSL writes them: ' temp highp 3-component vector of float' is vec3. */
static GStrv
types_in(const char *reason)
{
  g_autoptr(GRegex) type =
      g_regex_new("^.*?((?<length>\\d+)-element array of.*?)?((?<width>\\d)-component vector of |"
                  "(?<columns>\\d)X(?<rows>\\d) matrix of )?"
                  "\\b(?<base>float|u?int|bool|void|sampler\\w*|structure\\{.*)$",
                  0, 0, NULL);
  g_autoptr(GStrvBuilder) types = g_strv_builder_new();
  g_auto(GStrv) pieces = g_strsplit(reason, "'", 0);
  for (char **piece = pieces; *piece; piece++) {
    if (!g_regex_match(type, *piece, 0, NULL))
      continue;
    g_autofree char *shortened =
        g_regex_replace_eval(type, *piece, -1, 0, 0, shorten_type, NULL, NULL);
    g_strv_builder_add(types, shortened);
  }
  return g_strv_builder_end(types);
}

/* Entries */

static const GlslToken *
find_on_line(const Entry *entry, const char *word)
{
  for (const GlslToken *token = entry->first; token <= entry->last; token++)
    if (!is_ours(entry->code, token) &&
        strcmp(name_in_file(text_of(entry, token->range)), word) == 0)
      return token;
  return NULL;
}

static Span
span_to_mark(const Entry *entry)
{
  const GlslToken *token = find_on_line(entry, entry->word);
  bool is_named = token && token->kind == GLSL_WORD;
  return code_span(entry->code,
                   is_named ? token->range
                            : (GlslRange){entry->first->range.start, entry->last->range.end});
}

/* The nearest name that stands above the line or is GLSL's own, unless this is one itself. */
static const char *
suggest_name(const Entry *entry)
{
  Suggestion near = suggestion_for(entry->word);
  for (const GlslToken *token = entry->tokens; token < entry->first; token++) {
    const char *name = token->kind == GLSL_WORD ? text_of(entry, token->range) : "";
    if (strcmp(name, entry->word) == 0)
      return NULL;
    if (strlen(name) > 2 && !g_str_has_prefix(name, "sheen_"))
      suggestion_consider(&near, name);
  }
  for (size_t i = 0; i < COUNT_OF(builtins); i++) {
    if (strcmp(builtins[i], entry->word) == 0)
      return NULL;
    suggestion_consider(&near, builtins[i]);
  }
  return near.best;
}

static bool
reads_channel(const Entry *entry)
{
  return g_str_has_prefix(entry->word, "texture") &&
         strstr(text_of(entry, (GlslRange){entry->first->range.start, entry->last->range.end}),
                "iChannel");
}

static bool
explain_name(const Entry *entry, Span span)
{
  Job *job = entry->stage->job;
  const char *word = entry->word, *reason = entry->reason;
  bool is_unknown = strstr(reason, "undeclared identifier");
  bool is_bad_call = strstr(reason, "no matching overloaded function");
  const char *near = is_unknown || is_bad_call ? suggest_name(entry) : NULL;
  if (near)
    job_error(job, span, _("“%s” is not declared. Did you mean “%s”?"), word, near);
  else if (is_unknown)
    job_error(job, span, _("“%s” is not declared. Declare it above this line"), word);
  else if (is_bad_call && reads_channel(entry))
    job_error(
        job, span,
        _("“%s” cannot take these arguments. A channel is read at a vec2, since Sheen has no cube maps or volumes"),
        word);
  else if (is_bad_call)
    job_error(
        job, span,
        _("no function “%s” above this line takes these arguments. Check their number and their types"),
        word);
  else if (strstr(reason, "redefinition") || strstr(reason, "already has a body"))
    job_error(job, span, _("“%s” is already defined. Give this one another name"), word);
  else if (strstr(reason, "eserved word"))
    job_error(job, span, _("GLSL keeps the word “%s” for itself. Use another name"), word);
  else if (strstr(reason, "function syntax on variable"))
    job_error(
        job, span,
        _("“%s” is a variable here, which hides the function. Give the variable another name"),
        word);
  else
    return false;
  return true;
}

/* What glslang says, without the names that only Sheen's lines have. */
static void
pass_on(const Entry *entry, Span span)
{
  g_autoptr(GRegex) ours = g_regex_new(" *[\"']?\\bsheen_\\w*[\"']?", 0, 0, NULL);
  g_autofree char *reason = g_regex_replace_literal(ours, entry->reason, -1, 0, "", 0, NULL);
  if (*entry->word && find_on_line(entry, entry->word))
    job_error(entry->stage->job, span, "“%s”: %s", entry->word, reason);
  else
    job_error(entry->stage->job, span, "%s", reason);
}

static void
explain_entry(const Entry *entry)
{
  Job *job = entry->stage->job;
  Span span = span_to_mark(entry);
  g_auto(GStrv) types = types_in(entry->reason);
  bool has_two_types = g_strv_length(types) == 2;
  if (strstr(entry->reason, "syntax error"))
    job_error(
        job, span,
        _("GLSL cannot read this line. Look for a missing semicolon, comma or bracket, also at the end of the line before"));
  else if (strstr(entry->reason, "include_directive"))
    job_error(job, span, _("GLSL has no #include. Put that file’s code in the place of this line"));
  else if (has_two_types && strstr(entry->reason, "cannot convert from"))
    job_error(job, span, _("this gives a value of type %s where one of type %s is needed"),
              types[0], types[1]);
  else if (has_two_types && strstr(entry->reason, "wrong operand types"))
    job_error(job, span, _("“%s” cannot combine the types %s and %s. Convert one of them"),
              entry->word, types[0], types[1]);
  else if (g_str_has_prefix(entry->word, "sheen_") || !explain_name(entry, span))
    pass_on(entry, span);
}

static void
find_line(Entry *entry, unsigned long line)
{
  GlslRange place = code_line(entry->code, line);
  for (const GlslToken *token = entry->tokens;
       token->kind != GLSL_END && token->range.start < place.end; token++) {
    if (token->range.start < place.start || is_ours(entry->code, token))
      continue;
    entry->first = entry->first ? entry->first : token;
    entry->last = token;
  }
}

/* The lines after the file's are valid, so the fault is in how the file ends. */
static void
explain_ending(const Entry *entry)
{
  const GlslToken *last = entry->tokens;
  for (const GlslToken *token = last; token->kind != GLSL_END; token++)
    last = is_ours(entry->code, token) ? last : token;
  Span span = code_span(entry->code, last->range);
  if (strstr(entry->reason, "#endif"))
    job_error(entry->stage->job, span, _("an #if is never closed. Put #endif after its last line"));
  else if (strstr(entry->reason, "syntax error") || strstr(entry->reason, "End of input"))
    job_error(entry->stage->job, span,
              _("the code ends before it is complete. Look for a bracket that is never closed"));
  else
    report_missing_entry(entry->stage);
}

unsigned long
messages_line(const char *log)
{
  static const char start[] = "ERROR: 0:";
  const char *entry = strstr(log, start);
  return entry ? strtoul(entry + strlen(start), NULL, 10) : 0;
}

void
messages_explain(const Stage *stage, const Code *code, const char *log)
{
  /* The entries after the first follow from it. */
  g_autoptr(GRegex) form = g_regex_new("^ERROR: \\d+:\\d+: '(.*?)' : *(.*?) *$",
                                       G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(form, log, 0, &match)) {
    job_error(stage->job, messages_entry_span(stage), "%.*s", (int)strcspn(log, "\n"), log);
    return;
  }
  g_auto(GStrv) parts = g_match_info_fetch_all(match);
  GlslToken *tokens = glsl_tokenize(code->text.data);
  Entry entry = {stage, code, tokens, .word = name_in_file(parts[1]), .reason = parts[2]};
  find_line(&entry, messages_line(log));
  if (entry.first)
    explain_entry(&entry);
  else
    explain_ending(&entry);
  free(tokens);
}

void
messages_explain_link(const Stage *stage, const char *log)
{
  /* The line after the first names a function. */
  const char *second = log + strcspn(log, "\n");
  second += strspn(second, "\n ");
  const char *name = name_in_file(arena_copy(&stage->job->arena, second, glsl_word_size(second)));
  Span span = code_span(&stage->code, code_find(&stage->code, name, NULL));
  if (strstr(log, "Recursion"))
    job_error(stage->job, span,
              _("“%s” ends up calling itself, which GLSL does not allow. Use a loop"), name);
  else if (strstr(log, "No function definition"))
    job_error(stage->job, span, _("the function “%s” is declared, but has no body. Give it one"),
              name);
  else if (strstr(log, "entry point"))
    report_missing_entry(stage);
  else
    job_error(stage->job, messages_entry_span(stage), "%.*s", (int)strcspn(log, "\n"), log);
}
