#include "import/glsl/stage.h"

#include <string.h>

#include "import/glsl/compile.h"
#include "import/glsl/cross.h"
#include "import/glsl/messages.h"
#include "lang/glsl/defaults.h"

void
stage_declare(Stage *stage, const char *declaration, const char *name, Origin origin)
{
  Arena *arena = &stage->job->arena;
  code_add_ours(&stage->code, arena_format(arena, "%s ", declaration));
  code_add_for(&stage->code, origin, name);
  code_add_ours(&stage->code, ";\n");
  ARRAY_PUSH(&stage->provided, name);
}

void
stage_declare_sampler(Stage *stage, const char *name)
{
  stage_declare(stage, "uniform sampler2D", name, (Origin){CODE_OURS});
}

void
stage_give(Stage *stage, const Given *givens, size_t count)
{
  for (const Given *given = givens; given < givens + count; given++) {
    stage_declare(stage, given->type, given->name, (Origin){CODE_OURS});
    ARRAY_PUSH(&stage->givens, *given);
  }
}

/* Preparing the code */

static bool
is_provided(const Stage *stage, const GlslDeclaration *declaration)
{
  EACH_ITEM (const char *const, name, &stage->provided)
    if (glsl_range_is(stage->declarations.text, declaration->name, *name))
      return !declaration->is_qualified;
  return false;
}

/* Whether the importer reads the initializer itself. It is then kept from glslang, so that editing
 * it leaves the finished text as it is. */
static bool
has_plain_initializer(const char *text, const GlslDeclaration *declaration)
{
  if (!declaration->is_uniform || !declaration->equals)
    return false;
  double numbers[LIMIT_GLSL_ITEMS * 4];
  for (GlslType type = {0, 0, declaration->length}; type.base < GLSL_IMAGE; type.base++)
    for (type.width = 1; type.width <= 4; type.width++)
      if (glsl_range_is(text, declaration->type, glsl_type_name(type)))
        return glsl_default_read(text, declaration, type, numbers);
  return glsl_range_is(text, declaration->type, "number") &&
         glsl_default_read(text, declaration, (GlslType){GLSL_FLOAT, 1, declaration->length},
                           numbers);
}

/* The token after those that glslang must not see. Sheen lays everything out itself. */
static const GlslToken *
skip_unwanted(const char *text, const GlslToken *token)
{
  if (token->starts_line && glsl_range_is(text, token->range, "#") &&
      glsl_range_is_one_of(text, token[1].range, " version extension line pragma "))
    return glsl_next_line(token);
  if (!glsl_range_is(text, token->range, "layout") || !glsl_range_is(text, token[1].range, "("))
    return token;
  while (token->kind != GLSL_END && !glsl_range_is(text, token++->range, ")"))
    continue;
  return token;
}

static void
copy_token(const Stage *stage, const GlslToken *token, Code *out)
{
  const Code *code = &stage->code;
  code_add_part(out, code, token->range);
  uint8_t first = (uint8_t)code->text.data[token->range.start];
  if (first < ' ' || first > '~')
    job_error(
        stage->job, code_span(code, token->range),
        _("outside comments, GLSL has only the letters and signs of ASCII. Remove this, or use another name"));
}

/* Leaves out comments and odd spaces too, so that glslang sees only ASCII and one kind of line. */
static Code
prepare(const Stage *stage)
{
  const char *text = stage->declarations.text;
  const GlslDeclaration *declaration = stage->declarations.list.items;
  const GlslDeclaration *end = declaration ? declaration + stage->declarations.list.count : NULL;
  GlslToken *tokens = glsl_tokenize(text);
  Code out = {0};
  int brackets = 0;

  for (const GlslToken *token = tokens, *next; token->kind != GLSL_END; token = next) {
    if (token->starts_line || token->range.start > token[-1].range.end)
      code_add_ours(&out, token->starts_line ? "\n" : " ");
    next = skip_unwanted(text, token);
    if (next != token)
      continue;
    next++;
    /* glslang would drop what follows a loop with no condition, which the limit can leave. */
    brackets += glsl_range_is(text, token->range, "(") -
                (brackets > 0 && glsl_range_is(text, token->range, ")"));
    if (brackets > 0 && glsl_range_is(text, token->range, ";") &&
        glsl_range_is(text, token[-1].range, ";"))
      code_add_ours(&out, "true");
    while (declaration != end && declaration->name.start < token->range.start)
      declaration++;
    bool is_declared = declaration != end && declaration->name.start == token->range.start &&
                       token->range.start >= stage->file_start;
    if (is_declared && is_provided(stage, declaration))
      code_add_ours(
          &out, arena_format(&stage->job->arena, "sheen_unused%zu", (size_t)(end - declaration)));
    else
      copy_token(stage, token, &out);

    if (is_declared && has_plain_initializer(text, declaration)) {
      for (; next->range.start < declaration->value.end; next++)
        if (next->range.start < declaration->equals)
          copy_token(stage, next, &out);
    }
  }
  code_add_ours(&out, "\n");
  free(tokens);
  return out;
}

/* Compiling */

static void
note_loops(const Stage *stage, const Code *code)
{
  ARRAY(GlslRange) lines = {0};
  for (uint32_t start = 0; start < code->text.size; start = ARRAY_LAST(&lines).end + 1)
    ARRAY_PUSH(&lines,
               (GlslRange){start, start + (uint32_t)strcspn(code->text.data + start, "\n")});
  EACH_ITEM (const uint32_t, line, &stage->module.loop_lines) {
    Span span = *line - 1 < lines.count ? code_span(code, lines.items[*line - 1]) : (Span){0};
    ARRAY_PUSH(&stage->job->result.loops, span.file == CODE_OURS ? (Span){0} : span);
  }
  ARRAY_FREE(&lines);
}

static bool
write_text(Stage *stage, const Code *code, const Compiled *compiled)
{
  char prefix = stage->is_vertex ? 'v' : 'f';
  stage->module = spirv_make_plain(compiled->words, compiled->word_count, prefix,
                                   (uint32_t)stage->job->result.loops.count, &stage->job->arena);
  note_loops(stage, code);
  if (stage->module.operations > LIMIT_GLSL_OPERATIONS)
    return job_error(
        stage->job, messages_entry_span(stage),
        _("with each call written out, as the graphics driver will do, this shader has more than %d operations. Call its long functions in fewer places"),
        LIMIT_GLSL_OPERATIONS);
  EACH_ITEM (const Global, global, &stage->module.globals)
    if (global->kind == GLOBAL_UNIFORM && global->is_used && !messages_check_uniform(stage, global))
      return false;

  Buffer whole = {0};
  Problem problem;
  bool is_written = cross_write(&stage->module, &whole, &problem) &&
                    compile_check_es(whole.data, stage->is_vertex, &problem) &&
                    cross_adopt(whole.data, prefix, &stage->text, &problem);
  if (!is_written)
    messages_refuse_feature(stage, problem.message);
  buffer_free(&whole);
  return is_written;
}

/* GLSL 3.30 takes what files for GLSL ES and for 1.20 have, and reserves few of their names. Files
 * for macOS may need 4.10, which turns an int into a uint. */
static bool
compile(Stage *stage, const Code *code)
{
  Compiled compiled = compile_to_spirv(code->text.data, stage->is_vertex, 330);
  if (compiled.outcome == COMPILED_NOT_PARSED) {
    Compiled later = compile_to_spirv(code->text.data, stage->is_vertex, 410);
    bool is_further = later.outcome != COMPILED_NOT_PARSED ||
                      messages_line(later.log.data) > messages_line(compiled.log.data);
    compiled_free(is_further ? &compiled : &later);
    compiled = is_further ? later : compiled;
  }

  if (compiled.outcome == COMPILED_NOT_PARSED)
    messages_explain(stage, code, compiled.log.data);
  else if (compiled.outcome == COMPILED_NOT_LINKED)
    messages_explain_link(stage, compiled.log.data);
  bool is_written = compiled.outcome == COMPILED && write_text(stage, code, &compiled);
  compiled_free(&compiled);
  return is_written;
}

bool
stage_compile(Stage *stage, const Code *file, const char *body)
{
  /* A file that was ported to another host may have a main() of its own besides. */
  code_add_ours(&stage->code, body ? "#define main sheen_unused\n" : "");
  stage->has_own_main = !body;
  stage->file_start = (uint32_t)stage->code.text.size;
  code_add_all(&stage->code, file);
  if (body)
    code_add_ours(&stage->code,
                  arena_format(&stage->job->arena, "\n#undef main\nvoid main() {\n%s}\n", body));
  stage->declarations = glsl_declarations_scan(buffer_text(&stage->code.text), false);

  size_t messages = stage->job->result.messages.count;
  Code prepared = prepare(stage);
  bool is_compiled = stage->job->result.messages.count == messages && compile(stage, &prepared);
  code_free(&prepared);
  return is_compiled;
}

Span
stage_span_of(const Stage *stage, const char *name)
{
  EACH_ITEM (const GlslDeclaration, declaration, &stage->declarations.list)
    if (glsl_range_is(stage->declarations.text, declaration->name, name))
      return code_span(&stage->code, declaration->name);
  return code_span(&stage->code, code_find(&stage->code, name, NULL));
}

void
stage_free(Stage *stage)
{
  code_free(&stage->code);
  ARRAY_FREE(&stage->givens);
  ARRAY_FREE(&stage->provided);
  glsl_declarations_free(&stage->declarations);
  plain_module_free(&stage->module);
  buffer_free(&stage->text);
}
