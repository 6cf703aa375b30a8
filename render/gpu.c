#include "render/gpu.h"

#include <string.h>

#include "base/i18n.h"
#include "render/gl.h"
#include "render/relay.h"
#include "render/scene.h"

enum { SPARE_PICTURES = 8, VALUE_ATTRIBUTES = 2 + MATERIAL_QUAD_SLOTS };

/* Colors are premultiplied. The modes that only change light leave alpha as it is. */
static const struct {
  GLenum equation, source, target, source_alpha, target_alpha;
} blends[] = {
    [BLEND_NORMAL] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [BLEND_ADD] = {GL_FUNC_ADD, GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    [BLEND_MULTIPLY] = {GL_FUNC_ADD, GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE},
    [BLEND_SCREEN] = {GL_FUNC_ADD, GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ZERO, GL_ONE},
    [BLEND_SUBTRACT] = {GL_FUNC_REVERSE_SUBTRACT, GL_ONE, GL_ONE, GL_ZERO, GL_ONE},
    [BLEND_ERASE] = {GL_FUNC_ADD, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
};

static QuadBuffers
buffers_new(void)
{
  QuadBuffers buffers;
  glGenBuffers(1, &buffers.quads);
  glGenBuffers(1, &buffers.values);
  return buffers;
}

static void
buffers_free(const QuadBuffers *buffers)
{
  glDeleteBuffers(1, &buffers->quads);
  glDeleteBuffers(1, &buffers->values);
}

Gpu *
gpu_new(Problem *problem)
{
  const char *version = (const char *)glGetString(GL_VERSION);
  const char *renderer = (const char *)glGetString(GL_RENDERER);
  bool is_es = version && strstr(version, "OpenGL ES");
  GLint major = 0, minor = 0;
  glGetIntegerv(GL_MAJOR_VERSION, &major);
  glGetIntegerv(GL_MINOR_VERSION, &minor);
  if (!renderer || major * 10 + minor < (is_es ? 30 : 33)) {
    problem_set(problem,
                _("Sheen needs OpenGL 3.3 or OpenGL ES 3.0, and the graphics driver offers “%s”"),
                version ? version : "");
    return NULL;
  }

  Gpu *gpu = NEW(Gpu);
  gpu->is_es = is_es;
  gpu->is_software = strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe") ||
                     strstr(renderer, "SwiftShader");
  if (strstr(renderer, "llvmpipe") && !is_es)
    relay_start(gpu);
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &gpu->largest_side);
  gpu->number_format = is_es ? target_find_number_format() : GL_RGBA32F;
  const char *extensions = is_es ? (const char *)glGetString(GL_EXTENSIONS) : NULL;
  gpu->filters_numbers = !is_es || (extensions && strstr(extensions, "OES_texture_float_linear"));
  samplers_start(&gpu->samplers);
  gpu->listed = buffers_new();
  gpu->whole = buffers_new();
  glGenVertexArrays(1, &gpu->vertex_array);
  glBindVertexArray(gpu->vertex_array);
  for (GLuint i = 0; i < ATTRIBUTE_VALUES + VALUE_ATTRIBUTES; i++)
    glVertexAttribDivisor(i, 1);
  for (GLuint i = 0; i < ATTRIBUTE_VALUES; i++)
    glEnableVertexAttribArray(i);
  glBindVertexArray(0);
  return gpu;
}

void
gpu_free(Gpu *gpu)
{
  if (!gpu)
    return;
  while (gpu->scenes.count > 0) {
    Scene *scene = ARRAY_LAST(&gpu->scenes);
    Feedback kept = feedback_snapshot(&scene->feedback); /* so that it can go on with another Gpu */
    feedback_fill_copies(&scene->feedback, gpu);
    feedback_free(&kept);
    scene_set_gpu(scene, NULL);
  }
  ARRAY_FREE(&gpu->scenes);
  samplers_end(gpu);
  targets_trim(gpu, 0);
  ARRAY_FREE(&gpu->spares);
  glUseProgram(0);
  relay_end(gpu);
  programs_free(gpu);
  glDeleteVertexArrays(1, &gpu->vertex_array);
  buffers_free(&gpu->listed);
  buffers_free(&gpu->whole);
  material_unref(gpu->refused);
  free(gpu);
}

bool
gpu_is_es(const Gpu *gpu)
{
  return gpu->is_es;
}

const char *
gpu_check_material(Gpu *gpu, Material *material, MaterialUse use)
{
  const MaterialSource *source = material_source(material);
  for (int i = 0; i < source->pass_count; i++) {
    const char *log = gpu_check_material(gpu, source->passes[i], use);
    if (log)
      return log;
  }
  return programs_find(gpu, program_kind_for(use), material)->log;
}

void
gpu_watch_loops(Gpu *gpu, StoppedLoop *found)
{
  gpu->stopped_loop = found;
}

void
gpu_refuse(Gpu *gpu, Material *material, const char *format, ...)
{
  if (gpu->refused)
    return;
  Buffer message = {0};
  va_list arguments;
  va_start(arguments, format);
  buffer_vformat(&message, format, arguments);
  va_end(arguments);
  gpu->refused = material_ref(material);
  problem_set(&gpu->refusal, "%s", buffer_text(&message));
  buffer_free(&message);
}

Material *
gpu_refused_material(const Gpu *gpu)
{
  return gpu->refused;
}

GpuCounts
gpu_counts(const Gpu *gpu)
{
  GpuCounts counts = gpu->counts;
  counts.programs = (int)gpu->programs.count;
  return counts;
}

void
gpu_begin(Gpu *gpu)
{
  gpu->picture_number++;
  gpu->counts.draw_calls = gpu->counts.quads = 0;
  material_unref(gpu->refused);
  gpu->refused = NULL;

  glDisable(GL_DEPTH_TEST);
  glDisable(GL_CULL_FACE);
  glDisable(GL_SCISSOR_TEST);
  glDisable(GL_DITHER);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glPixelStorei(GL_PACK_ALIGNMENT, 4);
  glActiveTexture(GL_TEXTURE0);
  glBindVertexArray(gpu->vertex_array);
}

bool
gpu_end(Gpu *gpu, Problem *problem)
{
  glBindVertexArray(0);
  glBindSampler(0, 0);
  samplers_trim(gpu, SPARE_PICTURES);
  targets_trim(gpu, SPARE_PICTURES);
  return !(gpu->refused || gpu->is_overtaxed) || problem_set(problem, "%s", gpu->refusal.message);
}

static void
upload(const QuadBuffers *buffers, const Quad *quads, size_t quad_count, const float *values,
       size_t value_count)
{
  glBindBuffer(GL_ARRAY_BUFFER, buffers->quads);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(quad_count * sizeof *quads), quads, GL_STREAM_DRAW);
  if (value_count == 0)
    return;
  glBindBuffer(GL_ARRAY_BUFFER, buffers->values);
  glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(value_count * sizeof *values), values, GL_STREAM_DRAW);
}

void
gpu_upload(Gpu *gpu, const Quad *quads, size_t quad_count, const float *values, size_t value_count)
{
  upload(&gpu->listed, quads, quad_count, values, value_count);
}

static void
point_attribute(GLuint index, GLint count, GLenum type, size_t stride, size_t offset)
{
  glVertexAttribPointer(index, count, type, type == GL_UNSIGNED_BYTE, (GLsizei)stride,
                        (const void *)offset);
}

static void
point_attributes(Gpu *gpu, const DrawCall *call)
{
  const QuadBuffers *buffers = call->is_whole ? &gpu->whole : &gpu->listed;
  size_t size = sizeof(Quad), start = call->first_quad * size;
  glBindBuffer(GL_ARRAY_BUFFER, buffers->quads);
  point_attribute(ATTRIBUTE_AXES, 4, GL_FLOAT, size, start + offsetof(Quad, axes));
  point_attribute(ATTRIBUTE_CORNER, 2, GL_FLOAT, size, start + offsetof(Quad, x));
  point_attribute(ATTRIBUTE_SOURCE, 4, GL_UNSIGNED_SHORT, size, start + offsetof(Quad, source));
  point_attribute(ATTRIBUTE_COLOR, 4, GL_FLOAT, size, start + offsetof(Quad, color));
  point_attribute(ATTRIBUTE_OVERLAY, 4, GL_UNSIGNED_BYTE, size, start + offsetof(Quad, overlay));

  GLuint used = call->material ? 2 + (GLuint)glsl_quad_slots(call->kind, call->material) : 0;
  size_t stride = (size_t)used * 4 * sizeof(float);
  glBindBuffer(GL_ARRAY_BUFFER, buffers->values);
  for (GLuint i = 0; i < used; i++) {
    glEnableVertexAttribArray(ATTRIBUTE_VALUES + i);
    point_attribute(ATTRIBUTE_VALUES + i, 4, GL_FLOAT, stride,
                    (call->first_value + (size_t)i * 4) * sizeof(float));
  }
  for (GLuint i = used; i < VALUE_ATTRIBUTES; i++)
    glDisableVertexAttribArray(ATTRIBUTE_VALUES + i);
}

static void
set_blend(const DrawCall *call)
{
  if (call->is_straight) {
    glDisable(GL_BLEND);
    return;
  }
  bool spares_alpha = call->keeps_alpha && call->blend == BLEND_ERASE;
  bool gives_straight = call->kind == PROGRAM_ALIGNED && !call->own.is_premultiplied;
  glEnable(GL_BLEND);
  glBlendEquationSeparate(blends[call->blend].equation, GL_FUNC_ADD);
  glBlendFuncSeparate(gives_straight ? GL_SRC_ALPHA : blends[call->blend].source,
                      blends[call->blend].target, blends[call->blend].source_alpha,
                      spares_alpha ? GL_ONE : blends[call->blend].target_alpha);
}

static void
set_uniform(const GlProgram *program, Uniform uniform, int count, const float *values)
{
  if (program->locations[uniform] >= 0)
    glUniform4fv(program->locations[uniform], count, values);
}

static void
box_to_floats(const Box *box, float out[4])
{
  out[0] = (float)box->x;
  out[1] = (float)box->y;
  out[2] = (float)box->width;
  out[3] = (float)box->height;
}

static void
bind_unit(int unit, unsigned texture, unsigned sampler)
{
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_2D, texture);
  glBindSampler((GLuint)unit, sampler);
}

static void
bind_pictures(const Gpu *gpu, const GlProgram *program, const DrawCall *call)
{
  const MaterialSource *source = material_source(call->material);
  float facts[LIMIT_MATERIAL_TEXTURES][8];
  int count = 0;
  for (int number = 0; source->pictures >> number && count < LIMIT_MATERIAL_TEXTURES; number++) {
    if (!(source->pictures & 1U << number))
      continue;
    const Sampled *picture = pictures_get(call->pictures, source, number);
    float *fact = facts[count++];
    box_to_floats(&picture->box, fact);
    box_to_floats(picture->is_nothing ? &(Box){0} : &picture->box, fact + 4);
    fact[4] = picture->is_premultiplied;
    bind_unit(count, picture->texture, 0);
  }
  for (int i = 0; i < source->sampler_count; i++)
    bind_unit(count + 1 + i, call->pictures->samplers[i],
              samplers_object(&gpu->samplers, &source->samplers[i]));
  glActiveTexture(GL_TEXTURE0);
  set_uniform(program, UNIFORM_INPUTS, count * 2, facts[0]);
}

static void
set_material(const Gpu *gpu, const GlProgram *program, const DrawCall *call)
{
  const MaterialSource *source = material_source(call->material);
  const Moment *moment = &call->moment;
  int quad_slots = glsl_quad_slots(call->kind, call->material);
  float own_box[4];
  box_to_floats(&call->own.box, own_box);
  bind_pictures(gpu, program, call);

  set_uniform(program, UNIFORM_MOMENT, 1,
              (float[]){moment->frame, call->age, moment->mouse[0], moment->mouse[1]});
  set_uniform(program, UNIFORM_BASE, 1, (float[]){call->base[0], call->base[1], 0, 0});
  set_uniform(program, UNIFORM_DRAG, 1, moment->drag);
  set_uniform(program, UNIFORM_STAGE, 1,
              (float[]){call->screen_width, call->screen_height, call->camera_x, call->camera_y});
  set_uniform(program, UNIFORM_CLOCK, 1,
              (float[]){call->zoom, call->time, call->detail, call->alpha});
  set_uniform(program, UNIFORM_OWN_BOX, 1, own_box);
  set_uniform(program, UNIFORM_LITERALS, source->literal_count, source->literals);
  if (source->slot_count > quad_slots)
    set_uniform(program, UNIFORM_SLOTS, source->slot_count - quad_slots,
                call->slots + (size_t)quad_slots * 4);
}

static void
run_program(Gpu *gpu, const GlProgram *program, const DrawCall *call, bool shows_loops)
{
  float down = call->is_flipped ? -1 : 1;
  set_uniform(program, UNIFORM_VIEW, 1,
              (float[]){2 / (float)call->width, 2 * down / (float)call->height, -1, -down});
  set_uniform(program, UNIFORM_ALPHA, 1,
              (float[]){call->own.is_premultiplied, call->is_straight, (float)call->own.width,
                        (float)call->own.height});
  set_uniform(program, UNIFORM_TARGET, 1,
              (float[]){(float)call->target_width, (float)call->target_height, shows_loops,
                        call->softness > 1 ? call->softness : 1});
  if (call->material)
    set_material(gpu, program, call);
  glBindTexture(GL_TEXTURE_2D, call->own.texture);
  glBindSampler(0, call->kind == PROGRAM_ALIGNED
                       ? samplers_object(&gpu->samplers, &(MaterialSampler){0})
                       : 0);
  set_blend(call);
  point_attributes(gpu, call);
  glDrawArraysInstanced(GL_TRIANGLES, 0, 6, (GLsizei)call->quad_count);
  gpu->counts.draw_calls++;
  gpu->counts.quads += (int)call->quad_count;
}

/* Draws the call again on a scrap, where each pixel is the number of the loop that it gave up. */
static void
find_stopped_loop(Gpu *gpu, const GlProgram *program, DrawCall call)
{
  GLint viewport[4], framebuffer;
  glGetIntegerv(GL_VIEWPORT, viewport);
  glGetIntegerv(GL_FRAMEBUFFER_BINDING, &framebuffer);
  Target scrap = {0};
  target_fit(&scrap, gpu, viewport[2], viewport[3]);
  target_clear(&scrap, (Color){0});
  call.blend = BLEND_NORMAL;
  call.is_straight = false;
  run_program(gpu, program, &call, true);

  Picture *numbers = target_read(&scrap);
  const uint8_t *end = numbers->pixels + picture_bytes(numbers), *pixel = numbers->pixels;
  while (pixel < end && !pixel[3])
    pixel += 4;
  if (pixel < end)
    *gpu->stopped_loop = (StoppedLoop){call.pictures->material,
                                       (uint32_t)(pixel[0] | pixel[1] << 8 | pixel[2] << 16)};
  picture_unref(numbers);
  target_release(&scrap, gpu);
  glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)framebuffer);
  glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
}

void
gpu_draw(Gpu *gpu, const DrawCall *call)
{
  const GlProgram *program = call->kind == PROGRAM_ON_LAYER ? relay_use(gpu, call->material) : NULL;
  if (!program) {
    program = programs_find(gpu, call->kind, call->material);
    glUseProgram(program->name);
  }
  if (program->name) {
    run_program(gpu, program, call, false);
    if (gpu->stopped_loop && !gpu->stopped_loop->material && call->material &&
        material_source(call->material)->tells_of_loops)
      find_stopped_loop(gpu, program, *call);
  } else if (call->material) {
    gpu_refuse(gpu, call->pictures->material, _("the graphics driver refused a shader: %s"),
               program->log);
    DrawCall plain = *call;
    plain.kind = PROGRAM_PLAIN;
    plain.material = NULL;
    gpu_draw(gpu, &plain);
  }
}

void
gpu_draw_whole(Gpu *gpu, DrawCall *call)
{
  const Box *box = &call->own.box;
  Quad quad = {
      .axes = {(float)call->width, 0, 0, (float)call->height},
      .x = call->shift_x,
      .y = call->shift_y,
      .source = {(uint16_t)box->x, (uint16_t)box->y, (uint16_t)box->width, (uint16_t)box->height},
      .color = {1, 1, 1, call->material ? 1 : call->alpha},
  };
  quad_set_overlay(&quad, call->overlay);
  const float traits[TRAITS_FLOATS] = {0, 1, QUAD_LAYER, TEXTURE_SPRITE, 0, 0, 1, 1};
  upload(&gpu->whole, &quad, 1, traits, TRAITS_FLOATS);
  call->is_whole = true;
  call->first_quad = call->first_value = 0;
  call->quad_count = 1;
  gpu_draw(gpu, call);
}
