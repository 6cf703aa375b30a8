/* Shadertoy: the code of one tab, or the site's JSON export with its common code and buffers. */
#include <string.h>

#include "base/utf8.h"
#include "import/glsl/kinds.h"

enum { CHANNELS = 4 };

static const char *const channel_names[CHANNELS] = {"iChannel0", "iChannel1", "iChannel2",
                                                    "iChannel3"};

/* sheen_drag goes from 0 to 1, with y down: where the drag is, and where it began. As on the site,
 * z is above zero while the button is held, and w in the frame of the click. */
#define MOUSE                                                                     \
  "(sheen_drag == vec4(0.0) ? vec4(0.0) : vec4(1.0, 1.0, sign(sheen_drag.zw)) * " \
  "sheen_gl_frame_size.xyxy * abs(vec4(0.0, 1.0, 0.0, 1.0) - abs(sheen_drag)))"

static const Given givens[] = {
    {"vec4", RESULT},
    {"vec3", "iResolution", "vec3(sheen_gl_resolution, 1.0)"},
    {"float", "iTime", "sheen_time", true},
    {"float", "iGlobalTime", "sheen_time", true},
    {"float", "iTimeDelta", "1.0 / 60.0"},
    {"float", "iFrameRate", "60.0"},
    {"int", "iFrame", "sheen_gl_frames", true},
    {"float[4]", "iChannelTime", "float[4](sheen_time, sheen_time, sheen_time, sheen_time)", true},
    {"vec4", "iMouse", MOUSE, true},
    {"vec4", "iDate", DATE_AT("0.0"), true},
    {"float", "iSampleRate", "44100.0"},
    {"vec3[4]", "iChannelResolution"},
};

/* GLSL ES 3.00 has these, and GLSL 3.30 does not. */
static const char packing[] =
    "uint sheen_pack(uvec2 v) { return v.x & 65535u | v.y << 16; }\n"
    "uvec2 sheen_unpack(uint v) { return uvec2(v & 65535u, v >> 16); }\n"
    "uint sheen_packUnorm(vec2 v) { return sheen_pack(uvec2(round(clamp(v, 0.0, 1.0) * 65535.0))); }\n"
    "vec2 sheen_unpackUnorm(uint v) { return vec2(sheen_unpack(v)) / 65535.0; }\n"
    "uint sheen_packSnorm(vec2 v) {\n"
    "  return sheen_pack(uvec2(ivec2(round(clamp(v, -1.0, 1.0) * 32767.0))));\n"
    "}\n"
    "vec2 sheen_unpackSnorm(uint v) { return max(vec2(ivec2(v << 16, v) >> 16) / 32767.0, -1.0); }\n"
    "uint sheen_half(float x) {\n"
    "  uint bits = floatBitsToUint(min(abs(x), 65536.0));\n"
    "  uint rest = abs(x) < exp2(-14.0) ? uint(roundEven(abs(x) * exp2(24.0)))\n"
    "                                   : bits - (112u << 23) + 4095u + (bits >> 13 & 1u) >> 13;\n"
    "  return floatBitsToUint(x) >> 16 & 32768u | rest;\n"
    "}\n"
    "float sheen_unhalf(uint h) {\n"
    "  uint rest = h & 32767u;\n"
    "  float size = rest < 1024u ? float(rest) * exp2(-24.0) : uintBitsToFloat((rest << 13) + (112u << 23));\n"
    "  return h > 32767u ? -size : size;\n"
    "}\n"
    "uint sheen_packHalf(vec2 v) { return sheen_half(v.x) | sheen_half(v.y) << 16; }\n"
    "vec2 sheen_unpackHalf(uint v) { return vec2(sheen_unhalf(v & 65535u), sheen_unhalf(v >> 16)); }\n"
    "#define packUnorm2x16 sheen_packUnorm\n#define unpackUnorm2x16 sheen_unpackUnorm\n"
    "#define packSnorm2x16 sheen_packSnorm\n#define unpackSnorm2x16 sheen_unpackSnorm\n"
    "#define packHalf2x16 sheen_packHalf\n#define unpackHalf2x16 sheen_unpackHalf\n";

static bool
mentions_size_of(const Code *code, int channel)
{
  static const char array[] = "iChannelResolution";
  for (const char *at = buffer_text(&code->text); (at = strstr(at, array));) {
    at += strlen(array);
    const char *index = at + strspn(at, " [");
    bool is_another = *index >= '0' && *index <= '3' && *index != '0' + channel;
    if (*at != ';' && !is_another && strncmp(index, "4]", 2) != 0)
      return true;
  }
  return false;
}

/* The lines of main(). Asking for a channel's size counts as reading it, so only those are asked
 * for that the code wants. */
static const char *
write_body(Job *job, const Code *code, bool is_opaque)
{
  const char *body = "";
  for (int i = 0; i < CHANNELS; i++)
    if (mentions_size_of(code, i))
      body = arena_format(&job->arena, "%siChannelResolution[%d] = vec3(textureSize(%s, 0), 1);\n",
                          body, i, channel_names[i]);
  return arena_format(&job->arena, "%smainImage(" RESULT ", gl_FragCoord.xy);\n%s", body,
                      is_opaque ? RESULT "[3] = 1.0;\n" : "");
}

static void
import_tab(Job *job, const Code *code, PassPlan plan)
{
  Stage stage = {job, .entry = "void mainImage(out vec4 color, in vec2 place)"};
  stage_give(&stage, givens, COUNT_OF(givens));
  for (int i = 0; i < CHANNELS; i++)
    stage_declare_sampler(&stage, channel_names[i]);
  stage_declare_old_reads(&stage);
  code_add_ours(&stage.code, "#define HW_PERFORMANCE 0\n");
  code_add_ours(&stage.code, strstr(buffer_text(&code->text), "2x16") ? packing : "");
  plan.fragment = &stage;
  plan.channel_count = CHANNELS;
  plan.is_y_up = true;
  if (stage_compile(&stage, code, write_body(job, code, !plan.name)))
    link_pass(&plan);
  stage_free(&stage);
}

/* The site's textures are not Sheen's to give, and most that shaders read are noise. */
static Channel
texture_channel(int number)
{
  return (Channel){channel_names[number], CHANNEL_SAMPLER, {GLSL_PICTURE_PARAMETER, NOT_YET_MADE},
                   .is_flipped = true,    .repeats = true, .filter = GLSL_MIPMAP};
}

static void
add_common_tab(Job *job, Code *code)
{
  const char *common = job_path_beside(job, 0, GLSL_COMMON_TAB);
  Problem problem;
  if (ascii_equal_ignoring_case(job->result.paths.items[0],
                                job_path_beside(job, 0, GLSL_IMAGE_TAB)) &&
      job_has_file(job, common) && !job_read(job, common, code, &problem))
    job_error(job, (Span){0}, "%s", problem.message);
  code_add_ours(code, "\n");
}

void
import_shadertoy(Job *job, const Code *file)
{
  Channel channels[CHANNELS];
  for (int i = 0; i < CHANNELS; i++)
    channels[i] = i == 0 ? own_channel(channel_names[0], true) : texture_channel(i);
  Code code = {0};
  add_common_tab(job, &code);
  code_add_all(&code, file);
  import_tab(job, &code, (PassPlan){.channels = channels});
  code_free(&code);
}

/* The export. The site's own button and its API differ in a few keys. */

typedef struct {
  Job *job;
  const GlslJson *tabs;
  ARRAY(const GlslJson *) buffers; /* in the order in which they run */
  ARRAY(const char *) textures;    /* by the index of their parameter; NULL for the others */
} Export;

static const GlslJson *
either_key(const GlslJson *object, const char *key, const char *other_key)
{
  const GlslJson *member = glsl_json_member(object, key);
  return member ? member : glsl_json_member(object, other_key);
}

static const char *
text_of(Job *job, const GlslJson *object, const char *key, const char *other_key)
{
  return glsl_json_text(&job->arena, either_key(object, key, other_key));
}

static Span
span_of_input(const GlslJson *input)
{
  return job_json_span(either_key(input, "type", "ctype"));
}

static bool
has_text(Job *job, const GlslJson *object, const char *key, const char *text)
{
  return strcmp(glsl_json_text(&job->arena, glsl_json_member(object, key)), text) == 0;
}

static const GlslJson *
find_tab(const Export *export, const char *type)
{
  EACH_JSON (tab, export->tabs)
    if (has_text(export->job, tab, "type", type))
      return tab;
  return NULL;
}

static void
find_buffers(Export *export)
{
  for (int letter = 'A'; letter <= 'D'; letter++) {
    EACH_JSON (tab, export->tabs) {
      const char *name = text_of(export->job, tab, "name", "name");
      /* The oldest exports have no names. */
      bool is_due = *name && strchr("ABCD", name[strlen(name) - 1])
                        ? name[strlen(name) - 1] == letter
                        : letter == 'D';
      if (is_due && has_text(export->job, tab, "type", "buffer"))
        ARRAY_PUSH(&export->buffers, tab);
    }
  }
}

static void
read_buffer(const Export *export, const GlslJson *input, Channel *channel)
{
  const char *id = text_of(export->job, input, "id", "id");
  channel->kind = CHANNEL_EMPTY;
  channel->is_flipped = true;
  for (uint32_t i = 0; i < export->buffers.count; i++) {
    EACH_JSON (output, glsl_json_member(export->buffers.items[i], "outputs")) {
      if (has_text(export->job, output, "id", id)) {
        channel->kind =
            channel->repeats || channel->filter == GLSL_MIPMAP ? CHANNEL_SAMPLER : CHANNEL_PICTURE;
        channel->picture = (GlslPicture){GLSL_PICTURE_PASS, i};
      }
    }
  }
}

/* Each texture is one parameter, named after the first channel that has it. */
static uint32_t
texture_parameter(Export *export, const GlslJson *input, const char *channel, const char *tab)
{
  Job *job = export->job;
  const char *address = text_of(job, input, "filepath", "src"), *name = channel;
  for (uint32_t i = 0; i < export->textures.count; i++) {
    const char *other = export->textures.items[i];
    if (other && strcmp(other, address) == 0)
      return i;
    if (other && strcmp(job->result.parameters.items[i].name, channel) == 0)
      name = arena_format(&job->arena, "%s_%s", tab ? tab : "image", channel);
  }

  Span span = span_of_input(input);
  uint32_t index = job_image(job, name, span);
  if (index == NOT_YET_MADE)
    return 0;
  while (export->textures.count <= index)
    ARRAY_PUSH(&export->textures, NULL);
  export->textures.items[index] = address;

  const char *file = strrchr(address, '/') ? strrchr(address, '/') + 1 : address;
  GlslParameter *image = &job->result.parameters.items[index];
  image->is_image_file = *file && job_has_file(job, job_path_beside(job, 0, file));
  if (image->is_image_file)
    image->image = job_path_beside(job, 0, file);
  else
    job_warning(
        job, span,
        _("an export holds none of Shadertoy’s textures, so noise stands in. Put “%s” beside this file, or give the parameter “%s” an image"),
        file, name);
  return index;
}

static void
refuse_input(Job *job, const GlslJson *input, const char *channel, const char *type)
{
  const char *format = _("“%s” is an input of the kind “%s”, which Sheen does not have");
  if (strstr(type, "music") || strcmp(type, "mic") == 0)
    format = _("“%s” is sound (“%s”), which Sheen cannot give to a shader");
  else if (strcmp(type, "video") == 0 || strcmp(type, "webcam") == 0)
    format = _(
        "“%s” is video (“%s”), which Sheen cannot give to a shader. Remove this input, and iChannel0 is the own picture");
  else if (strcmp(type, "cubemap") == 0)
    format = _("“%s” is a cube map (“%s”), which Sheen does not have");
  job_error(job, span_of_input(input), format, channel, type);
}

static void
read_input(Export *export, const GlslJson *input, const char *tab, Channel *channel)
{
  Job *job = export->job;
  const GlslJson *sampler = glsl_json_member(input, "sampler");
  const char *type = text_of(job, input, "type", "ctype");
  *channel = (Channel){channel->name, CHANNEL_PICTURE,
                       .is_flipped = glsl_json_is_true(glsl_json_member(sampler, "vflip")),
                       .repeats = has_text(job, sampler, "wrap", "repeat"),
                       .filter = has_text(job, sampler, "filter", "nearest")  ? GLSL_NEAREST
                                 : has_text(job, sampler, "filter", "mipmap") ? GLSL_MIPMAP
                                                                              : GLSL_LINEAR};
  if (strcmp(type, "buffer") == 0) {
    read_buffer(export, input, channel);
  } else if (strcmp(type, "texture") == 0) {
    channel->picture =
        (GlslPicture){GLSL_PICTURE_PARAMETER, texture_parameter(export, input, channel->name, tab)};
    channel->kind = CHANNEL_SAMPLER;
  } else if (strcmp(type, "keyboard") == 0) {
    const GlslParameter *keys =
        job_parameter(job, "keys", (GlslType){GLSL_INT, 1, KEYBOARD_KEYS}, span_of_input(input));
    *channel =
        (Channel){channel->name, CHANNEL_KEYBOARD,
                  .picture.index = keys ? (uint32_t)(keys - job->result.parameters.items) : 0};
  } else {
    refuse_input(job, input, channel->name, type);
  }
}

static void
import_exported_tab(Export *export, const GlslJson *tab, const char *name)
{
  Job *job = export->job;
  Code code = {0};
  code_add_json_string(&code, glsl_json_member(find_tab(export, "common"), "code"));
  code_add_ours(&code, "\n");
  code_add_json_string(&code, glsl_json_member(tab, "code"));

  Channel channels[CHANNELS];
  for (int i = 0; i < CHANNELS; i++)
    channels[i] = i == 0 ? own_channel(channel_names[0], true) : (Channel){channel_names[i]};
  EACH_JSON (input, glsl_json_member(tab, "inputs")) {
    double number;
    /* Many shaders have music that only plays along. */
    if (glsl_json_number(glsl_json_member(input, "channel"), &number) && number >= 0 &&
        number < CHANNELS &&
        (code_has(&code, channel_names[(int)number], NULL) ||
         mentions_size_of(&code, (int)number) || strstr(buffer_text(&code.text), "##")))
      read_input(export, input, name, &channels[(int)number]);
  }
  if (!job->has_failed)
    import_tab(job, &code,
               (PassPlan){name, .channels = channels, .has_buffers = export->buffers.count > 0});
  code_free(&code);
}

static const GlslJson *
find_tabs(const GlslJson *json)
{
  const GlslJson *tabs = glsl_json_member(json, "renderpass");
  EACH_JSON (inner, json)
    tabs = tabs ? tabs : find_tabs(inner);
  return tabs;
}

void
import_shadertoy_export(Job *job, const Code *file)
{
  const GlslJson *json = job_parse_json(job, file, 0);
  if (!json)
    return;
  Export export = {job, find_tabs(json)};
  const GlslJson *image = find_tab(&export, "image"), *sound = find_tab(&export, "sound");
  find_buffers(&export);
  if (!image)
    job_error(job, (Span){0}, _("this export has no Image tab. Export the shader again"));
  else if (export.buffers.count >= LIMIT_GLSL_PASSES)
    job_error(job, (Span){0}, _("a shader can have at most %d passes. Remove one"),
              LIMIT_GLSL_PASSES);
  if (sound)
    job_warning(job, job_json_span(glsl_json_member(sound, "type")),
                _("Sheen shows this shader’s picture, but does not play its sound"));

  for (size_t i = 0; i < export.buffers.count && !job->has_failed; i++)
    import_exported_tab(&export, export.buffers.items[i],
                        arena_format(&job->arena, "buffer_%c", (int)('a' + i)));
  if (!job->has_failed)
    import_exported_tab(&export, image, NULL);
  ARRAY_FREE(&export.buffers);
  ARRAY_FREE(&export.textures);
}
