/* What a shader run on the CPU is given: UV, TIME and the other built-in values. */
#include "lang/shader/pictures.h"

ShaderInputs
shader_inputs(const Shader *shader, ShaderPicture own)
{
  return (ShaderInputs){.own = own,
                        .screen_size = {(float)own.width, (float)own.height},
                        .zoom = 1,
                        .numbers = shader->defaults};
}

static ShaderValue
pair(const float parts[2])
{
  return (ShaderValue){2, {parts[0], parts[1]}};
}

static ShaderValue
own_size(const ShaderInputs *inputs)
{
  float density = inputs->density > 0 ? inputs->density : 1;
  return (ShaderValue){2,
                       {(float)inputs->own.width / density, (float)inputs->own.height / density}};
}

static ShaderValue
own_pixel(const ShaderInputs *inputs, const float uv[2])
{
  Sampler own = sampler_of(&inputs->own, !inputs->is_sprite);
  return sampler_nearest(&own, uv);
}

static ShaderValue
place_in(const ShaderInputs *inputs, const float frame[3][2], const float uv[2])
{
  ShaderValue place = pair(uv);
  for (int i = 0; i < 2 && inputs->is_sprite; i++)
    place.parts[i] = frame[0][i] + frame[1][i] * uv[0] + frame[2][i] * uv[1];
  return place;
}

ShaderValue
shader_input_value(const ShaderInputs *inputs, Intrinsic intrinsic, const float uv[2])
{
  switch (intrinsic) {
  case INTRINSIC_UV: return pair(uv);
  case INTRINSIC_SCREEN_UV: return place_in(inputs, inputs->on_screen, uv);
  case INTRINSIC_SHEET_UV: return place_in(inputs, inputs->on_sheet, uv);
  case INTRINSIC_IMAGE: return own_pixel(inputs, uv);
  case INTRINSIC_OWN_SIZE: return own_size(inputs);
  case INTRINSIC_SCREEN_SIZE: return pair(inputs->screen_size);
  case INTRINSIC_CAMERA: return pair(inputs->camera);
  case INTRINSIC_MOUSE: return pair(inputs->mouse);
  case INTRINSIC_ZOOM: return (ShaderValue){1, {inputs->zoom}};
  case INTRINSIC_FRAME: return (ShaderValue){1, {inputs->frame}};
  default: return (ShaderValue){1, {inputs->time}};
  }
}
