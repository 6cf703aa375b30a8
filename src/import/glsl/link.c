#include "import/glsl/link.h"

#include <string.h>

#include "import/glsl/messages.h"
#include "import/glsl/vertex.h"
#include "lang/glsl/defaults.h"

static const char globals[] =
    "vec2 sheen_gl_uv, sheen_gl_coord, sheen_gl_resolution, sheen_gl_frame_size;\n"
    "vec2 sheen_gl_drawn_size;\n"
    "float sheen_gl_upward;\n"
    "int sheen_gl_passes = 0, sheen_stopped = 0;\n"
    "#define sheen_gl_count_pass(loop) if (++sheen_gl_passes > sheen_gl_most) "
    "{ if (sheen_stopped == 0) sheen_stopped = loop; break; }\n"
    "bool sheen_gl_is_discarded = false;\n";

/* Hashes of gl_FragCoord need it to be exactly a pixel's centre, wherever it is meant to be. */
static const char on_target[] =
    "  sheen_gl_frame_size = sheen_gl_resolution = sheen_target_size;\n"
    "  vec2 slope = vec2(length(vec2(dFdx(uv.x), dFdy(uv.x))), length(vec2(dFdx(uv.y), dFdy(uv.y))));\n"
    "  sheen_gl_drawn_size = 1.0 / max(slope, 1e-6);\n"
    "  vec2 coord = uv * sheen_gl_resolution, centre = floor(coord) + 0.5;\n"
    "  sheen_gl_coord = mix(coord, centre, lessThan(abs(coord - centre), vec2(0.01)));\n";

static const char on_own_pixels[] =
    "  sheen_gl_frame_size = sheen_gl_drawn_size = sheen_base_size;\n"
    "  sheen_gl_resolution = %s;\n"
    "  sheen_gl_coord = floor(uv * sheen_gl_resolution) + 0.5;\n";

typedef struct {
  Job *job;
  const PassPlan *plan;
  ARRAY(Channel) channels; /* those that are read */
  const Global *output;
} Linker;

/* Samplers */

static GlslParameter *
add_parameter(const Stage *stage, const Global *uniform)
{
  Job *job = stage->job;
  Span span = stage_span_of(stage, uniform->name);
  const GlslDeclaration *declaration =
      glsl_declarations_find_uniform(&stage->declarations, uniform->name);
  const char *text = stage->declarations.text;
  GlslType type = uniform->type;
  /* In a block, SPIR-V holds a bool as a uint. */
  if (declaration && type.base == GLSL_UINT && text[declaration->type.start] == 'b')
    type.base = GLSL_BOOL;

  size_t known = job->result.parameters.count;
  GlslParameter *parameter = job_parameter(job, uniform->name, type, span);
  if (job->result.parameters.count == known)
    return parameter;
  if (uniform->initial)
    memcpy(parameter->numbers, uniform->initial,
           sizeof(double) * glsl_item_count(type) * type.width);
  if (declaration)
    glsl_parameter_follow(parameter, text, declaration, &job->arena);
  return parameter;
}

static const Channel *
find_channel(const Channel *channels, size_t count, const char *name)
{
  for (size_t i = 0; i < count; i++)
    if (strcmp(channels[i].name, name) == 0)
      return &channels[i];
  return NULL;
}

static void
link_sampler(Linker *linker, const Stage *stage, const Global *sampler, Buffer *out)
{
  const PassPlan *plan = linker->plan;
  const Channel *planned = find_channel(plan->channels, plan->channel_count, sampler->name);
  if (!sampler->is_used && planned)
    return;
  Channel channel = planned ? *planned
                            : (Channel){sampler->name,
                                        CHANNEL_PICTURE,
                                        {GLSL_PICTURE_PARAMETER, NOT_YET_MADE},
                                        plan->is_y_up};
  if (channel.picture.index == NOT_YET_MADE) {
    const GlslParameter *image = add_parameter(stage, sampler);
    if (!image)
      return;
    channel.picture.index = (uint32_t)(image - linker->job->result.parameters.items);
  }
  if (sampler->is_used) {
    buffer_format(out, "  %s = %zu;\n", sampler->target, linker->channels.count);
    ARRAY_PUSH(&linker->channels, channel);
  }
}

/* The other globals */

static void
link_uniform(Linker *linker, const Stage *stage, const Global *uniform, Buffer *out)
{
  const GlslParameter *parameter = add_parameter(stage, uniform);
  GlslType type = uniform->type;
  for (uint32_t i = 0; parameter && uniform->is_used && i < glsl_item_count(type); i++) {
    buffer_format(out, type.length ? "  %s[%u]" : "  %s", uniform->target, i);
    buffer_format(out, " = %s(%s(sheen_parameter%td(%u)));\n", glsl_type_name(type),
                  type.base == GLSL_INT || type.base == GLSL_UINT ? "round" : "",
                  parameter - linker->job->result.parameters.items, i);
  }
}

static void
link_given(Linker *linker, const Stage *stage, const Global *global, Buffer *out)
{
  EACH_ITEM (const Given, given, &stage->givens) {
    if (!global->is_used || !given->value || strcmp(given->name, global->name) != 0)
      continue;
    buffer_format(out, "  %s = %s;\n", global->target, given->value);
    linker->job->result.is_moving |= given->is_moving;
  }
}

static void
link_input(Linker *linker, const Stage *stage, const Global *input, Buffer *out)
{
  if (strcmp(input->name, "gl_FragCoord") == 0)
    buffer_format(out, "  %s = vec4(sheen_gl_coord, 0.5, 1.0);\n", input->target);
  else if (strcmp(input->name, "gl_FrontFacing") == 0)
    buffer_format(out, "  %s = true;\n", input->target);
  else if (input->is_used && !vertex_find_output(linker->plan->vertex, input))
    job_error(
        linker->job, stage_span_of(stage, input->name),
        linker->job->result.kind == GLSL_ISF
            ? _("nothing gives the input “%s” a value. Put the shader’s .vs file beside it, under the same name")
            : _("nothing gives the input “%s” a value. Make it a uniform"),
        input->name);
}

static void
link_output(Linker *linker, const Stage *stage, const Global *output)
{
  if (stage->is_vertex || !stage->has_own_main || !strncmp(output->name, "gl_", strlen("gl_")))
    return;
  GlslType color = {GLSL_FLOAT, 4};
  if ((linker->output && linker->output->kind == GLOBAL_OUT) ||
      memcmp(&output->type, &color, sizeof color) != 0)
    job_error(linker->job, stage_span_of(stage, output->name),
              _("a shader has one output, its color. Write it like out vec4 oColor;"));
  linker->output = output;
}

/* Writes the statements that give a stage's globals their values. */
static void
link_globals(Linker *linker, const Stage *stage, Buffer *out)
{
  EACH_ITEM (const Global, global, &stage->module.globals) {
    if (!strncmp(global->name, "sheen_unused", strlen("sheen_unused")))
      continue;
    if (!linker->output && !stage->is_vertex && strcmp(global->name, RESULT) == 0)
      linker->output = global;

    if (global->kind == GLOBAL_PLAIN) {
      link_given(linker, stage, global, out);
    } else if (global->kind == GLOBAL_IN) {
      link_input(linker, stage, global, out);
    } else if (global->kind == GLOBAL_OUT) {
      link_output(linker, stage, global);
    } else if (global_can_be_parameter(global)) {
      (global->type.base == GLSL_IMAGE ? link_sampler : link_uniform)(linker, stage, global, out);
    }
  }
}

/* The pass */

static void
write_shade(const Linker *linker, const char *setup, const char *discarded, Buffer *out)
{
  const PassPlan *plan = linker->plan;
  buffer_format(out,
                "vec4 sheen_shade() {\n  vec2 uv = vec2(sheen_uv.x, %ssheen_uv.y);\n"
                "  sheen_gl_upward = dFdy(uv.y) < 0.0 ? -1.0 : 1.0;\n",
                plan->is_y_up ? "1.0 - " : "");
  if (plan->has_buffers)
    buffer_format(out, on_own_pixels, plan->name ? "sheen_target_size" : "sheen_base_size");
  else
    buffer_add_text(out, on_target);
  buffer_add_text(out, "  sheen_gl_uv = sheen_gl_coord / sheen_gl_resolution;\n");
  if (plan->vertex)
    buffer_add_text(out, "  sheen_gl_is_discarded = !sheen_gl_rasterize();\n");
  buffer_format(out, "%s  f_entry();\n  if (sheen_gl_is_discarded) return %s;\n", setup, discarded);
  buffer_format(out,
                plan->holds_bytes ? "  return round(clamp(%s, 0.0, 1.0) * 255.0) / 255.0;\n}\n"
                                  : "  return %s;\n}\n",
                linker->output->target);
}

/* What a discarded pixel is: a buffer keeps what it had. */
static const char *
link_discard(Linker *linker, const char *code)
{
  if (!linker->plan->name || !strstr(code, "sheen_gl_is_discarded"))
    return "vec4(0.0)";
  GlslPicture itself = {GLSL_PICTURE_PASS, (uint32_t)linker->job->result.passes.count};
  ARRAY_PUSH(&linker->channels, (Channel){"", CHANNEL_PICTURE, itself});
  return arena_format(&linker->job->arena, "sheen_gl_nearest(%zu, sheen_uv)",
                      linker->channels.count - 1);
}

static void
add_pass(Linker *linker, const char *vertex_setup, const char *setup)
{
  Job *job = linker->job;
  const PassPlan *plan = linker->plan;
  GlslPass pass = {plan->name, .width = plan->width, .height = plan->height};
  const char *code = arena_format(&job->arena, "%s%s", plan->vertex ? plan->vertex->text.data : "",
                                  plan->fragment->text.data);
  const char *discarded = link_discard(linker, code);

  Buffer text = {0};
  buffer_format(&text, "%sconst int sheen_gl_pass = %u, sheen_gl_most = %d;\n", globals,
                plan->index, LIMIT_GLSL_LOOP_PASSES);
  if (strstr(setup, "sheen_gl_frames") || strstr(vertex_setup, "sheen_gl_frames"))
    buffer_format(&text, "#define sheen_gl_frames int(%s)\n",
                  plan->has_buffers ? "sheen_age" : "sheen_frame");
  if (!sampling_write(linker->channels.items, linker->channels.count, code, &pass, &text))
    job_error(job, messages_entry_span(plan->fragment),
              _("one pass can read at most %d images and buffers. Remove one"),
              LIMIT_GLSL_PICTURES);
  buffer_add_text(&text, code);
  if (plan->vertex)
    vertex_write(plan->vertex, plan->fragment, vertex_setup, &text);
  write_shade(linker, setup, discarded, &text);
  pass.text = arena_copy(&job->arena, text.data, text.size);
  ARRAY_PUSH(&job->result.passes, pass);
  buffer_free(&text);
}

void
link_pass(const PassPlan *plan)
{
  Linker linker = {plan->fragment->job, plan};
  Buffer vertex_setup = {0}, setup = {0};
  link_globals(&linker, plan->fragment, &setup);
  if (plan->vertex)
    link_globals(&linker, plan->vertex, &vertex_setup);
  if (!linker.output)
    job_error(
        linker.job, messages_entry_span(plan->fragment),
        _("this shader has nowhere to put its color. Add the line out vec4 oColor; above main"));
  else if (!linker.job->has_failed)
    add_pass(&linker, buffer_text(&vertex_setup), buffer_text(&setup));
  buffer_free(&vertex_setup);
  buffer_free(&setup);
  ARRAY_FREE(&linker.channels);
}
