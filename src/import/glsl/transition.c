/* gl-transitions: a function that mixes two pictures by `progress`. */
#include "import/glsl/kinds.h"

static const Given givens[] = {
    {"vec4", RESULT},
    {"vec2", "sheen_place", "sheen_gl_uv"},
    {"float", "ratio", "sheen_gl_resolution.x / sheen_gl_resolution.y"},
};

static const char prelude[] = "vec4 getFromColor(vec2 uv) { return texture(sheen_from, uv); }\n"
                              "vec4 getToColor(vec2 uv) { return texture(sheen_to, uv); }\n";

void
import_transition(Job *job, const Code *file)
{
  /* Half way is where there is most to see of one that nothing drives yet. */
  GlslParameter *progress = job_parameter(job, "progress", (GlslType){GLSL_FLOAT, 1}, (Span){0});
  progress->numbers[0] = 0.5;
  progress->has_range = true;
  progress->to = 1;
  Channel channels[] = {
      {"sheen_from",
       CHANNEL_FRAME,
       {GLSL_PICTURE_PARAMETER, job_image(job, "before", (Span){0})},
       true},
      own_channel("sheen_to", true),
  };

  Stage stage = {job, .entry = "vec4 transition(vec2 uv)"};
  stage_give(&stage, givens, COUNT_OF(givens));
  stage_declare(&stage, "uniform float", "progress", (Origin){CODE_OURS});
  for (size_t i = 0; i < COUNT_OF(channels); i++)
    stage_declare_sampler(&stage, channels[i].name);
  stage_declare_old_reads(&stage);
  code_add_ours(&stage.code, prelude);
  if (stage_compile(&stage, file, RESULT " = transition(sheen_place);"))
    link_pass(&(PassPlan){.fragment = &stage,
                          .channels = channels,
                          .channel_count = COUNT_OF(channels),
                          .is_y_up = true});
  stage_free(&stage);
}
