#include "lang/glsl/kind.h"

#include <string.h>

#include "lang/glsl/json.h"

/* Where a file has the marks of several, the first here counts: ports keep their old functions. */
static const struct {
  GlslKind kind;
  const char *first, *second; /* the tokens that stand together, each of them one of these words */
} marks[] = {
    {GLSL_BONSAI, " @ ", " fs "},
    {GLSL_SHADERTOY, " void define ", " mainImage "},
    {GLSL_TRANSITION, " vec4 ", " transition "},
    {GLSL_LOVE, " vec4 void ", " effect "},
};

bool
glsl_find_kind(const char *text, GlslKind *kind)
{
  GlslToken *tokens = glsl_tokenize(text);
  bool is_json = glsl_range_is_one_of(text, tokens->range, " { [ ");
  size_t found = COUNT_OF(marks);
  for (const GlslToken *token = tokens; !is_json && token->kind != GLSL_END; token++)
    for (size_t i = 0; i < found; i++)
      if (glsl_range_is_one_of(text, token->range, marks[i].first) &&
          glsl_range_is_one_of(text, token[1].range, marks[i].second))
        found = i;
  free(tokens);

  if (is_json && strstr(text, "\"renderpass\""))
    *kind = GLSL_SHADERTOY_EXPORT;
  else if (glsl_json_find_header(text))
    *kind = GLSL_ISF;
  else if (found < COUNT_OF(marks))
    *kind = marks[found].kind;
  else
    return false;
  return true;
}

bool
glsl_is_shader(const char *text)
{
  GlslKind kind;
  if (!glsl_find_kind(text, &kind))
    return false;
  GlslToken *tokens = glsl_tokenize(text);
  bool has_quote = false, has_body = false;
  for (const GlslToken *token = tokens; token->kind != GLSL_END; token++) {
    has_quote |= !token->is_in_directive && glsl_range_is_one_of(text, token->range, " ' \" ` ");
    has_body |= glsl_range_is(text, token->range, "{");
  }
  free(tokens);
  return kind == GLSL_SHADERTOY_EXPORT || (has_body && !has_quote);
}
