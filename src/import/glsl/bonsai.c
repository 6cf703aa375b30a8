/* bonsai-2d: the @fs block of a file for sokol-shdc, with the standard fragment package. */
#include <string.h>

#include "import/glsl/kinds.h"

enum { LIMIT_BLOCK_DEPTH = 32, LIMIT_INCLUDES = 1000 };

static const Given givens[] = {
    {"vec2", "vUv", "vUv"},       {"vec2", "vLocalUv", "vLocalUv"},
    {"vec2", "vSize", "vSize"},   {"vec3", "vPosition", "vPosition"},
    {"vec4", "vColor", "vColor"}, {"vec4", "vColorOverride", "vColorOverride"},
    {"vec4", "vBytes", "vBytes"}, {"vec4", "vParams", "sheen_parameter0(0)"},
};

static const Channel channels[] = {{"uTex", CHANNEL_ATLAS}, {"uFontTex", CHANNEL_ATLAS}};

/* Neither GLSL 3.30 nor GLSL ES has textures apart from their samplers. So sampler2D(a, b) gives
 * two arguments, and the functions that read them have forms that take both. */
static const char separate_samplers[] =
    "struct sampler { bool is_linear; };\n"
    "vec4 textureLod(sampler2D image, sampler how, vec2 uv, float level) {\n"
    "  return textureLod(image, uv, how.is_linear ? 0.0 : -100.0);\n"
    "}\n"
    "vec4 texture(sampler2D image, sampler how, vec2 uv) { return textureLod(image, how, uv, 0.0); }\n"
    "vec4 texture(sampler2D image, sampler how, vec2 uv, float bias) { return texture(image, how, uv); }\n"
    "ivec2 textureSize(sampler2D image, sampler how, int level) { return textureSize(image, 0); }\n"
    "vec4 textureOffset(sampler2D image, sampler how, vec2 uv, ivec2 offset) {\n"
    "  return texture(image, how, uv + vec2(offset) / vec2(textureSize(image, 0)));\n"
    "}\n"
    "vec4 texelFetch(sampler2D image, sampler how, ivec2 texel, int level) {\n"
    "  return texelFetch(image, texel, 0);\n"
    "}\n"
    "const sampler uNearestSampler = sampler(false), uDefaultSampler = sampler(false);\n"
    "const sampler uLinearSampler = sampler(true);\n"
    "#define texture2D sampler2D\n"
    "#define sampler2D(image, how) image, how\n";

/* Text is white, with its coverage as alpha. A vector font's field goes from 0 to 1 over 8 texels,
 * and its edge is one drawn pixel wide. */
static const char core_package[] =
    "\nbool hasFlag(int flags, int flag) { return bool(flags & flag); }\n"
    "float median(float a, float b, float c) { return clamp(c, min(a, b), max(a, b)); }\n"
    "vec4 getTexColor(vec4 bytes, vec2 uv) {\n"
    "  int kind = int(round(bytes.x * 255.0));\n"
    "  if (kind != 2) return kind < 2 ? texture(uTex, uNearestSampler, uv) : vec4(1.0);\n"
    "  vec3 field = texture(uTex, uLinearSampler, uv).rgb;\n"
    "  vec2 texel = vUv * vec2(textureSize(uTex, 0));\n"
    "  float pixel = 0.5 * (length(dFdx(texel)) + length(dFdy(texel)));\n"
    "  float inside = (median(field.r, field.g, field.b) - 0.5) * max(8.0 / pixel, 1.0);\n"
    "  return vec4(vec3(1.0), clamp(inside + 0.5, 0.0, 1.0));\n"
    "}\n";

/* A line that starts with @. */
typedef struct {
  GlslRange line, word, argument;
} Tag;

typedef struct {
  const Code *code;
  ARRAY(Tag) tags;
} Tagged;

typedef struct {
  Job *job;
  bool is_in_fragment; /* only there is a file that cannot be found missed */
  bool has_core;
  int includes;
} Includer;

static Tagged
find_tags(const Code *code)
{
  Tagged tagged = {code};
  const char *text = buffer_text(&code->text);
  GlslToken *tokens = glsl_tokenize(text);
  for (const GlslToken *token = tokens, *next; token->kind != GLSL_END; token = next) {
    next = glsl_next_line(token);
    if (!glsl_range_is(text, token->range, "@") || next == token + 1)
      continue;
    GlslRange line = {token->range.start, next[-1].range.end};
    uint32_t argument = next > token + 2 ? token[2].range.start : line.end;
    ARRAY_PUSH(&tagged.tags, (Tag){line, token[1].range, {argument, line.end}});
  }
  free(tokens);
  return tagged;
}

static bool
tag_is(const Tagged *tagged, const Tag *tag, const char *words)
{
  return glsl_range_is_one_of(tagged->code->text.data, tag->word, words);
}

static const char *
argument_of(Job *job, const Tagged *tagged, const Tag *tag)
{
  const char *start = tagged->code->text.data + tag->argument.start;
  size_t size = tag->argument.end - tag->argument.start, quotes = size > 2 && *start == '"';
  return arena_copy(&job->arena, start + quotes, size - 2 * quotes);
}

static bool
may_include(Includer *includer, const Code *out, int depth, Span span)
{
  if (depth == LIMIT_BLOCK_DEPTH)
    return job_error(includer->job, span,
                     _("files and blocks can include each other at most %d deep"),
                     LIMIT_BLOCK_DEPTH);
  return (++includer->includes <= LIMIT_INCLUDES && out->text.size <= LIMIT_GLSL_BYTES) ||
         job_error(includer->job, span, _("this shader includes too much. Make it shorter"));
}

/* Beside the file that asks, at the top of the game, or where bonsai-2d keeps its packages. */
static const char *
find_included(Job *job, uint32_t beside, const char *name)
{
  const char *package = glsl_package_path(name, &job->arena);
  const char *paths[] = {job_path_beside(job, beside, name), name,
                         job_path_beside(job, beside, package),
                         arena_format(&job->arena, "bonsai/shaders/%s", package)};
  for (size_t i = 0; i < COUNT_OF(paths); i++)
    if (job_has_file(job, paths[i]))
      return paths[i];
  return NULL;
}

static void include_files(Includer *includer, const Code *file, int depth, Code *out);

static void
include_file(Includer *includer, const char *name, Span span, int depth, Code *out)
{
  Job *job = includer->job;
  if (strstr(name, "shader_fs_core.glsl")) {
    includer->has_core = true;
    return;
  }
  const char *path = find_included(job, span.file, name);
  if ((!path && !includer->is_in_fragment) || !may_include(includer, out, depth, span))
    return;
  Code included = {0};
  Problem problem;
  if (job_read(job, path ? path : job_path_beside(job, span.file, name), &included, &problem))
    include_files(includer, &included, depth + 1, out);
  else
    job_error(job, span, "%s", problem.message);
  code_add_ours(out, "\n");
  code_free(&included);
}

/* Copies the file with each @include replaced. */
static void
include_files(Includer *includer, const Code *file, int depth, Code *out)
{
  Tagged tagged = find_tags(file);
  uint32_t copied = 0;
  EACH_ITEM (const Tag, tag, &tagged.tags) {
    if (tag_is(&tagged, tag, " fs block vs end "))
      includer->is_in_fragment = tag_is(&tagged, tag, " fs block ");
    if (!tag_is(&tagged, tag, " include ") || includer->job->has_failed)
      continue;
    code_add_part(out, file, (GlslRange){copied, tag->line.start});
    copied = tag->line.end;
    bool is_named = tag->argument.end > tag->argument.start;
    include_file(includer, argument_of(includer->job, &tagged, tag),
                 code_span(file, is_named ? tag->argument : tag->line), depth, out);
  }
  code_add_part(out, file, (GlslRange){copied, (uint32_t)file->text.size});
  ARRAY_FREE(&tagged.tags);
}

static void copy_block(Includer *includer, const Tagged *tagged, const Tag *opening, int depth,
                       Code *out);

static void
include_block(Includer *includer, const Tagged *tagged, const Tag *asking, const Tag *opening,
              int depth, Code *out)
{
  const char *name = argument_of(includer->job, tagged, asking);
  Span span = code_span(tagged->code, asking->line);
  const Tag *block = tagged->tags.items;
  while (block < opening && !(tag_is(tagged, block, " block ") &&
                              glsl_range_is(tagged->code->text.data, block->argument, name)))
    block++;
  if (block == opening)
    job_error(includer->job, span,
              _("there is no @block called “%s” above this one. Check the spelling"), name);
  else if (may_include(includer, out, depth, span))
    copy_block(includer, tagged, block, depth + 1, out);
}

static void
copy_block(Includer *includer, const Tagged *tagged, const Tag *opening, int depth, Code *out)
{
  Job *job = includer->job;
  for (const Tag *tag = opening + 1; !job->has_failed; tag++) {
    if (tag > &ARRAY_LAST(&tagged->tags)) {
      job_error(job, code_span(tagged->code, opening->line),
                _("this block is never closed. Put @end after its last line"));
      return;
    }
    code_add_part(out, tagged->code, (GlslRange){tag[-1].line.end, tag->line.start});
    if (tag_is(tagged, tag, " end "))
      return;
    if (tag_is(tagged, tag, " include_block "))
      include_block(includer, tagged, tag, opening, depth, out);
    else if (tag_is(tagged, tag, " fs vs cs block program "))
      job_error(job, code_span(tagged->code, tag->line),
                _("this cannot stand inside a block. Close that with @end first"));
  }
}

static void
import_block(Job *job, const Code *block, bool has_core)
{
  Stage stage = {job, .entry = "void main()"};
  stage_give(&stage, givens, COUNT_OF(givens));
  for (size_t i = 0; i < COUNT_OF(channels); i++)
    stage_declare_sampler(&stage, channels[i].name);
  static const char *const samplers[] = {"uNearestSampler", "uLinearSampler", "uDefaultSampler"};
  for (size_t i = 0; i < COUNT_OF(samplers); i++)
    ARRAY_PUSH(&stage.provided, samplers[i]);
  code_add_ours(&stage.code, separate_samplers);
  code_add_ours(&stage.code, has_core ? core_package : "");
  if (stage_compile(&stage, block, NULL))
    link_pass(
        &(PassPlan){.fragment = &stage, .channels = channels, .channel_count = COUNT_OF(channels)});
  stage_free(&stage);
}

void
import_bonsai(Job *job, const Code *file)
{
  job_parameter(job, "params", (GlslType){GLSL_FLOAT, 4}, (Span){0});
  Includer includer = {job};
  Code whole = {0}, block = {0};
  include_files(&includer, file, 0, &whole);
  Tagged tagged = find_tags(&whole);
  const Tag *fragment = NULL;
  EACH_ITEM (const Tag, tag, &tagged.tags)
    if (!fragment && tag_is(&tagged, tag, " fs "))
      fragment = tag;

  if (fragment)
    copy_block(&includer, &tagged, fragment, 0, &block);
  else
    job_error(job, code_span(file, code_find(file, "@", "fs")),
              _("put @fs at the start of a line"));
  if (!job->has_failed)
    import_block(job, &block, includer.has_core);
  ARRAY_FREE(&tagged.tags);
  code_free(&whole);
  code_free(&block);
}
