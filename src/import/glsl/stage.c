#include "import/glsl/stage.h"

#include <string.h>

#include "import/glsl/compile.h"
#include "import/glsl/cross.h"
#include "import/glsl/messages.h"
#include "import/glsl/prepare.h"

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
stage_declare_old_reads(Stage *stage)
{
  code_add_ours(&stage->code,
                "vec4 texture2D(sampler2D image, vec2 uv) { return texture(image, uv); }\n");
  if (!stage->is_vertex)
    code_add_ours(&stage->code, "vec4 texture2D(sampler2D image, vec2 uv, float bias) {\n"
                                "  return texture(image, uv, bias);\n}\n");
}

void
stage_give(Stage *stage, const Given *givens, size_t count)
{
  for (const Given *given = givens; given < givens + count; given++) {
    stage_declare(stage, given->type, given->name, (Origin){CODE_OURS});
    ARRAY_PUSH(&stage->givens, *given);
  }
}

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
static Compiled
compile_as_either_version(const Stage *stage, const Code *code)
{
  Compiled compiled = compile_to_spirv(code->text.data, stage->is_vertex, 330);
  if (compiled.outcome == COMPILED_NOT_PARSED) {
    Compiled later = compile_to_spirv(code->text.data, stage->is_vertex, 410);
    bool is_further = later.outcome != COMPILED_NOT_PARSED ||
                      messages_line(later.log.data) > messages_line(compiled.log.data);
    compiled_free(is_further ? &compiled : &later);
    compiled = is_further ? later : compiled;
  }
  return compiled;
}

static bool
compile(Stage *stage, Code *code)
{
  enum { MOST_LOOSENED_CONSTANTS = 100 };
  Compiled compiled = compile_as_either_version(stage, code);
  /* Browsers work out any built-in of constants, such as intBitsToFloat, and glslang only some. */
  for (int i = 0; i < MOST_LOOSENED_CONSTANTS &&
                  strstr(buffer_text(&compiled.log), "const initializers must be constant") &&
                  prepare_loosen_constant(code, messages_line(compiled.log.data));
       i++) {
    compiled_free(&compiled);
    compiled = compile_as_either_version(stage, code);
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
  Code prepared = prepare_code(stage);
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
