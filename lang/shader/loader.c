/* Turns a hand-written GLSL file into a material's text. The driver checks the code itself; the
 * loader picks out the @fs block, bounds its loops, and keeps every token on its own line number.
 */
#include "lang/shader/loader.h"

#include <string.h>

#include "lang/check/shaders.h"
#include "lang/shader/core-package.h"

void
loader_error(Loader *loader, Span span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add(&loader->program->diagnostics, SEVERITY_ERROR, span, format, arguments);
  va_end(arguments);
  loader->shader->is_broken = true;
}

bool
loader_is(const Loader *loader, const GlslToken *token, const char *text)
{
  size_t size = token->span.end - token->span.start;
  return size == strlen(text) && memcmp(loader->source->text + token->span.start, text, size) == 0;
}

static const char *
text_of(const Loader *loader, Span span)
{
  return arena_copy(&loader->program->arena, loader->source->text + span.start,
                    span.end - span.start);
}

const char *
loader_spelling(const Loader *loader, const GlslToken *token)
{
  return text_of(loader, token->span);
}

void
loader_copy(Loader *loader, const GlslToken *token)
{
  if (token->line == loader->line + 1)
    buffer_add_char(&loader->text, '\n');
  else if (token->line != loader->line)
    buffer_format(&loader->text, "\n#line %u\n", token->line);
  else if (token->follows_space)
    buffer_add_char(&loader->text, ' ');
  loader->line = token->line;

  const char *text = loader->source->text + token->span.start;
  if ((uint8_t)*text < ' ' || (uint8_t)*text > '~')
    loader_error(
        loader, token->span,
        _("outside comments, GLSL has only the letters and signs of ASCII. Remove this, or use another name"));
  buffer_add(&loader->text, text, token->span.end - token->span.start);
}

static const GlslToken *
next_line(const GlslToken *token)
{
  uint32_t line = token->line;
  while (token->kind != GLSL_END && token->line == line)
    token++;
  return token;
}

/* What follows a tag on its line. */
static Span
tag_argument(const GlslToken *tag)
{
  const GlslToken *last = next_line(tag) - 1;
  return last == tag ? tag->span : span_join(tag[1].span, last->span);
}

/* The first block before `end` that has this tag and, unless that is NULL, this name. */
static const GlslToken *
find_block(const Loader *loader, const char *tag, const char *name, const GlslToken *end)
{
  for (const GlslToken *token = loader->tokens; token != end && token->kind != GLSL_END; token++)
    if (token->kind == GLSL_TAG && loader_is(loader, token, tag) &&
        (!name || loader_is(loader, token + 1, name)))
      return token;
  return NULL;
}

static void copy_block(Loader *loader, const GlslToken *opening, int depth);

static void
follow_tag(Loader *loader, const GlslToken *tag, const GlslToken *opening, int depth)
{
  Span span = tag_argument(tag);
  const char *name = text_of(loader, span);
  if (loader_is(loader, tag, "@include")) {
    loader->has_core = true;
    if (!strstr(name, "shader_fs_core.glsl"))
      loader_error(
          loader, span,
          _("only shader_fs_core.glsl can be included. Copy the code of “%s” into this file"),
          name);
  } else if (loader_is(loader, tag, "@include_block")) {
    const GlslToken *block = find_block(loader, "@block", name, opening);
    if (!block)
      loader_error(loader, span,
                   _("there is no @block called “%s” above this one. Check the spelling"), name);
    else if (depth == LIMIT_INCLUDE_DEPTH)
      loader_error(loader, span, _("blocks can include each other at most %d deep"),
                   LIMIT_INCLUDE_DEPTH);
    else
      copy_block(loader, block, depth + 1);
  } else if (!strstr(loader_spelling(loader, tag), "_options")) {
    loader_error(loader, tag->span,
                 _("“%s” cannot stand inside a block. Close that with @end first"),
                 loader_spelling(loader, tag));
  }
}

static bool
is_loop(const Loader *loader, const GlslToken *token)
{
  return loader_is(loader, token, "for") || loader_is(loader, token, "while");
}

/* The token at which a clause of a loop's heading ends, or goes wrong. */
static const GlslToken *
clause_end(Loader *loader, const GlslToken *token)
{
  for (int depth = 0; token->kind != GLSL_END && token->kind != GLSL_TAG; token++) {
    depth += loader_is(loader, token, "(") - loader_is(loader, token, ")");
    if (depth < 0 || loader_is(loader, token, ";") || is_loop(loader, token))
      break;
  }
  return token;
}

/* Copies the heading of a loop as far as the end of its condition, which is made to spend a pass.
 * Gives the token after what it has copied. */
static const GlslToken *
copy_loop(Loader *loader, const GlslToken *token)
{
  bool is_opened = loader_is(loader, token + 1, "("), is_for = loader_is(loader, token, "for");
  const GlslToken *before = is_opened && is_for ? clause_end(loader, token + 2) : token + 1;
  const GlslToken *end =
      loader_is(loader, before, is_for ? ";" : "(") ? clause_end(loader, before + 1) : token;
  if (!is_opened || !loader_is(loader, end, is_for ? ";" : ")")) {
    loader_error(
        loader, token->span,
        _("the brackets of this loop are not complete. Write for (start; condition; step) or while (condition)"));
    return token + 1;
  }

  while (token <= before)
    loader_copy(loader, token++);
  buffer_add_text(&loader->text, token == end ? "(true" : "(");
  while (token < end)
    loader_copy(loader, token++);
  buffer_format(&loader->text, ") && sheen_passes++ < %d", LIMIT_GLSL_PASSES);
  return end;
}

/* The renderer writes these lines itself. */
static bool
is_heading(const Loader *loader, const GlslToken *token)
{
  const char *directive = token->kind == GLSL_DIRECTIVE ? loader_spelling(loader, token) : "";
  return strstr(directive, "version") || strstr(directive, "extension");
}

static void
copy_block(Loader *loader, const GlslToken *opening, int depth)
{
  int brackets = 0;
  const GlslToken *token = next_line(opening);
  while (!loader_is(loader, token, "@end")) {
    if (loader->copied > LIMIT_GLSL_TOKENS)
      return;
    if (token->kind == GLSL_END) {
      loader_error(loader, opening->span,
                   _("this block is never closed. Put @end after its last line"));
      return;
    }

    const GlslToken *next = brackets == 0 ? loader_take_declaration(loader, token) : token;
    if (token->kind == GLSL_TAG) {
      loader->copied += LIMIT_GLSL_TOKENS / 1000;
      follow_tag(loader, token, opening, depth);
    }
    if (token->kind == GLSL_TAG || is_heading(loader, token)) {
      next = next_line(token);
    } else if (is_loop(loader, token)) {
      next = copy_loop(loader, token);
      brackets++;
    } else if (next == token) {
      loader->has_main |= brackets == 0 && loader_is(loader, token, "main");
      brackets += loader_is(loader, token, "(") + loader_is(loader, token, "{");
      brackets -= loader_is(loader, token, ")") + loader_is(loader, token, "}");
      loader_copy(loader, next++);
    }
    loader->copied += next - token;
    token = next;
  }
}

static const char *
assemble(const Loader *loader)
{
  const char *output = loader_spelling(loader, loader->output);
  return arena_format(
      &loader->program->arena,
      "vec4 vParams;\nint sheen_passes = 0;\n%s\n#define main sheen_main%s\n\n"
      "vec4 sheen_shade() {\n%s  %s = vec4(0.0);\n  sheen_main();\n  return %s;\n}\n",
      loader->has_core ? CORE_PACKAGE : "", buffer_text(&loader->text), buffer_text(&loader->start),
      output, output);
}

static void
load(Loader *loader)
{
  const GlslToken *block = find_block(loader, "@fs", NULL, NULL);
  loader_add_params(loader);
  if (!block) {
    loader_error(
        loader, source_line(loader->source, 1),
        _("this file has no fragment shader. Put its code between the lines @fs fs and @end"));
    return;
  }

  copy_block(loader, block, 0);
  if (loader->copied > LIMIT_GLSL_TOKENS)
    loader_error(loader, block->span,
                 _("this shader has more than %d words and signs. Make it shorter"),
                 LIMIT_GLSL_TOKENS);
  else if (loader->shader->is_broken)
    return;
  else if (!loader->output)
    loader_error(
        loader, block->span,
        _("this shader has nowhere to put its color. Add the line out vec4 oColor; above main"));
  else if (!loader->has_main)
    loader_error(
        loader, block->span,
        _("this shader has no main function. Add void main() { … }, and see that the brackets above it are closed"));
  else
    loader->shader->passes[0].glsl = assemble(loader);
}

Shader *
shader_check_glsl(Program *program, const Name *name, const Source *source)
{
  Shader *shader = ARENA_NEW(&program->arena, Shader);
  ShaderCode *code = ARENA_NEW(&program->arena, ShaderCode);
  ShaderParameter *parameters =
      ARENA_NEW_MANY(&program->arena, ShaderParameter, LIMIT_SHADER_VALUES + 1);
  *shader = (Shader){.name = name, .source = source, .parameters = parameters, .code = code};

  GlslToken *tokens = glsl_tokenize(source);
  Loader loader = {program, shader, source, tokens, parameters, .line = UINT32_MAX - 1};
  load(&loader);
  buffer_free(&loader.text);
  buffer_free(&loader.start);
  free(tokens);
  return shader;
}
