#include "import/glsl/cross.h"

#include <spirv_cross_c.h>
#include <string.h>

#include "base/utf8.h"
#include "import/glsl/loops.h"
#include "import/glsl/sampling.h"
#include "lang/glsl/tokens.h"

static void
adopt_word(const char *text, GlslRange word, char prefix, Buffer *out)
{
  int size = (int)(word.end - word.start);
  if (glsl_range_is(text, word, "sampler2D"))
    buffer_add_text(out, "int");
  else if (glsl_range_is(text, word, "discard"))
    buffer_add_text(out, "sheen_gl_is_discarded = true");
  else if (glsl_range_is(text, word, "main"))
    buffer_format(out, "%c_entry", prefix);
  else if (sampling_replaces(text, word))
    buffer_format(out, "sheen_gl_%.*s", size, text + word.start);
  else if (text[word.start] == '_') /* a temporary, which the other stage may have too */
    buffer_format(out, "%c%.*s", ascii_upper(prefix), size, text + word.start);
  else
    buffer_add(out, text + word.start, (size_t)size);
}

/* SPIRV-Cross writes one statement to a line, with braces around every loop's body. Since all the
 * module's names have the prefix, any other word is one of GLSL's. */
bool
cross_adopt(const char *text, char prefix, Buffer *out, Problem *problem)
{
  GlslToken *tokens = glsl_tokenize(text);
  bool *is_short = loops_find_short(text, tokens), is_whole = true;
  const GlslToken *heading = NULL; /* the line before, if it starts a loop */
  unsigned long loop = 0;
  for (const GlslToken *token = tokens; token->kind != GLSL_END;) {
    const GlslToken *next = token + 1;
    if (token->is_in_directive || glsl_range_is(text, token->range, "precision")) {
      if (glsl_range_is(text, next->range, "line"))
        loop = strtoul(text + next->range.end, NULL, 10);
      next = glsl_next_line(token);
    } else if (!glsl_range_is_one_of(text, token->range, " uniform highp mediump lowp ")) {
      if (!strncmp(text + token->range.start, "texture", strlen("texture")) &&
          !sampling_replaces(text, token->range))
        is_whole = problem_set(problem, "%.*s", (int)(token->range.end - token->range.start),
                               text + token->range.start);
      adopt_word(text, token->range, prefix, out);
      if (token->starts_line && heading)
        buffer_format(
            out, is_short[heading - tokens] ? " sheen_gl_passes++;" : " sheen_gl_count_pass(%lu)",
            loop);
      if (token->starts_line)
        heading = glsl_range_is_one_of(text, token->range, " for while do ") ? token : NULL;
      buffer_add(out, text + token->range.end, next->range.start - token->range.end);
    }
    token = next;
  }
  free(is_short);
  free(tokens);
  return is_whole;
}

static bool
set_options(spvc_compiler compiler)
{
  spvc_compiler_options options;
  if (spvc_compiler_create_compiler_options(compiler, &options) != SPVC_SUCCESS)
    return false;
  spvc_compiler_options_set_uint(options, SPVC_COMPILER_OPTION_GLSL_VERSION, 300);
  spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_GLSL_ES, SPVC_TRUE);
  spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_EMIT_LINE_DIRECTIVES, SPVC_TRUE);
  /* WebGL starts every variable at zero, and shaders from the web rely on it. */
  spvc_compiler_options_set_bool(options, SPVC_COMPILER_OPTION_FORCE_ZERO_INITIALIZED_VARIABLES,
                                 SPVC_TRUE);
  return spvc_compiler_install_compiler_options(compiler, options) == SPVC_SUCCESS;
}

bool
cross_write(const PlainModule *module, Buffer *out, Problem *problem)
{
  spvc_context context;
  spvc_parsed_ir ir;
  spvc_compiler compiler;
  const char *text;
  if (spvc_context_create(&context) != SPVC_SUCCESS)
    abort();
  bool is_written =
      spvc_context_parse_spirv(context, module->words.items, module->words.count, &ir) ==
          SPVC_SUCCESS &&
      spvc_context_create_compiler(context, SPVC_BACKEND_GLSL, ir, SPVC_CAPTURE_MODE_TAKE_OWNERSHIP,
                                   &compiler) == SPVC_SUCCESS &&
      set_options(compiler) && spvc_compiler_compile(compiler, &text) == SPVC_SUCCESS;
  if (is_written)
    buffer_add_text(out, text);
  else
    problem_set(problem, "%s", spvc_context_get_last_error_string(context));
  spvc_context_destroy(context);
  return is_written;
}
