/* The Interactive Shader Format, versions 1 and 2: GLSL under a JSON comment that lists its inputs
 * and passes, with perhaps a vertex shader in a .vs file beside it. */
#include <string.h>

#include "base/utf8.h"
#include "import/glsl/kinds.h"
#include "import/glsl/vertex.h"
#include "lang/glsl/defaults.h"
#include "lang/glsl/formula.h"

static const Given givens[] = {
    {"int", "PASSINDEX", "sheen_gl_pass"},  {"vec2", "RENDERSIZE", "sheen_gl_resolution"},
    {"float", "TIME", "sheen_time", true},  {"float", "TIMEDELTA", "1.0 / 60.0"},
    {"vec4", "DATE", DATE_AT("1.0"), true}, {"int", "FRAMEINDEX", "sheen_gl_frames", true},
};

static const Given vertex_givens[] = {{"vec4", POSITION}, {"vec2", "sheen_corner", "sheen_gl_uv"}};
static const Given coordinate = {"vec2", "isf_FragNormCoord", "sheen_gl_uv"};

/* Functions, since a file may have a variable that is called `texture`. No image has mipmaps,
 * so a bias changes nothing. */
static const char prelude[] =
    "#define vv_FragNormCoord isf_FragNormCoord\n"
    "vec2 IMG_SIZE(sampler2D image) { return vec2(textureSize(image, 0)); }\n"
    "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv) { return texture(image, uv); }\n"
    "vec4 IMG_PIXEL(sampler2D image, vec2 place) { return texture(image, place / IMG_SIZE(image)); }\n"
    "vec4 IMG_THIS_PIXEL(sampler2D image) { return texture(image, isf_FragNormCoord); }\n"
    "vec4 IMG_THIS_NORM_PIXEL(sampler2D image) { return texture(image, isf_FragNormCoord); }\n"
    "vec4 IMG_NORM_PIXEL(sampler2D image, vec2 uv, float bias) { return texture(image, uv); }\n"
    "vec4 IMG_PIXEL(sampler2D image, vec2 place, float bias) { return IMG_PIXEL(image, place); }\n";

static const char fragment_prelude[] = "#define varying in\n#define gl_FragColor " RESULT "\n";

static const char vertex_prelude[] = "#define varying out\n"
                                     "#define gl_Position " POSITION "\n"
                                     "#define vv_vertShaderInit isf_vertShaderInit\n"
                                     "void isf_vertShaderInit() {\n"
                                     "  isf_FragNormCoord = sheen_corner;\n"
                                     "  gl_Position = vec4(sheen_corner * 2.0 - 1.0, 0.0, 1.0);\n"
                                     "}\n";

static const struct {
  const char *name;
  GlslType type;
} input_types[] = {
    {"float", {GLSL_FLOAT, 1}}, {"point2D", {GLSL_FLOAT, 2}}, {"color", {GLSL_FLOAT, 4}},
    {"long", {GLSL_INT, 1}},    {"bool", {GLSL_BOOL, 1}},     {"event", {GLSL_BOOL, 1}},
    {"image", {GLSL_IMAGE}},
};

/* A name that the header gives to the code. */
typedef struct {
  const char *name;
  GlslType type;
  Origin origin;
} Input;

typedef struct {
  const char *target; /* "" if it draws the result */
  const char *width, *height;
  bool is_persistent, is_float;
  uint32_t index; /* its PASSINDEX */
} IsfPass;

typedef struct {
  Job *job;
  const GlslJson *header;
  ARRAY(Input) inputs;
  ARRAY(Channel) channels; /* of the images; those of the buffers differ from pass to pass */
  ARRAY(IsfPass) passes;
} Isf;

static const char *
text_of(const Isf *isf, const GlslJson *object, const char *key)
{
  return glsl_json_text(&isf->job->arena, glsl_json_member(object, key));
}

static const Input *
find_input(const Isf *isf, const char *name)
{
  EACH_ITEM (const Input, input, &isf->inputs)
    if (strcmp(input->name, name) == 0)
      return input;
  return NULL;
}

static bool
add_input(Isf *isf, const char *name, GlslType type, Span span)
{
  if (!*name || ascii_is_digit(*name) || name[glsl_word_size(name)])
    return job_error(isf->job, span,
                     _("this needs a name that GLSL can use, made of letters, digits and _"));
  if (find_input(isf, name))
    return job_error(isf->job, span, _("“%s” is already defined. Give this one another name"),
                     name);
  ARRAY_PUSH(&isf->inputs, (Input){name, type, {0, span.start + 1}});
  return true;
}

/* Inputs */

static void
read_choices(const Isf *isf, const GlslJson *input, GlslParameter *parameter)
{
  const GlslJson *labels = glsl_json_member(input, "LABELS"),
                 *label = labels ? labels->first : NULL;
  GlslChoice choices[LIMIT_GLSL_CHOICES];
  uint32_t count = 0;
  EACH_JSON (value, glsl_json_member(input, "VALUES")) {
    if (count < LIMIT_GLSL_CHOICES && glsl_json_number(value, &choices[count].value))
      choices[count++].label = glsl_json_text(&isf->job->arena, label ? label : value);
    label = label ? label->next : NULL;
  }
  parameter->choices = arena_copy(&isf->job->arena, choices, count * sizeof *choices);
  parameter->choice_count = count;
  parameter->numbers[0] = count > 0 ? choices[0].value : 0;
}

/* ISF's transitions go from startImage to endImage, which until they are set are what TRANSITION
 * gives. */
static void
add_image(Isf *isf, const char *name, uint32_t parameter, Span span)
{
  Channel channel = {
      name, CHANNEL_PICTURE, {GLSL_PICTURE_PARAMETER, parameter}, .is_flipped = true};
  bool is_start = strcmp(name, "startImage") == 0;
  if (is_start || strcmp(name, "endImage") == 0) {
    channel.kind = CHANNEL_FRAME;
    channel.has_fallback = true;
  }
  if (is_start)
    channel.fallback = (GlslPicture){GLSL_PICTURE_PARAMETER, job_image(isf->job, "before", span)};
  ARRAY_PUSH(&isf->channels, channel);
}

static void
refuse_input(Job *job, const char *name, const char *type, Span span)
{
  const char *format = _("“%s” is an input of the kind “%s”, which Sheen does not have");
  if (strncmp(type, "audio", strlen("audio")) == 0)
    format = _("“%s” is sound (“%s”), which Sheen cannot give to a shader");
  else if (strcmp(type, "cube") == 0)
    format = _("“%s” is a cube map (“%s”), which Sheen does not have");
  job_error(job, span, format, name, type);
}

static void
read_input(Isf *isf, const char *text, const GlslDeclaration *declaration)
{
  Job *job = isf->job;
  const GlslJson *input = declaration->input;
  const char *name = text_of(isf, input, "NAME"), *type_name = text_of(isf, input, "TYPE");
  Span span = job_json_span(glsl_json_member(input, "NAME"));
  size_t i = 0;
  while (i < COUNT_OF(input_types) && !ascii_equal_ignoring_case(input_types[i].name, type_name))
    i++;
  if (i == COUNT_OF(input_types)) {
    refuse_input(job, name, type_name, span);
    return;
  }
  GlslType type = input_types[i].type;
  if (!add_input(isf, name, type, span))
    return;
  if (type.base == GLSL_IMAGE && strcmp(name, "inputImage") == 0) {
    ARRAY_PUSH(&isf->channels, own_channel(name, true));
    return;
  }

  GlslParameter *parameter = job_parameter(job, name, type, span);
  if (!parameter)
    return;
  parameter->is_color = type.width == 4;
  if (type.base == GLSL_INT)
    read_choices(isf, input, parameter);
  glsl_parameter_follow(parameter, text, declaration, &job->arena);
  if (type.base == GLSL_IMAGE)
    add_image(isf, name, (uint32_t)(parameter - job->result.parameters.items), span);
}

/* Version 1 has a list, whose items hold their names. */
static void
read_imported(Isf *isf, const GlslJson *imported)
{
  Job *job = isf->job;
  const GlslJson *path = glsl_json_member(imported, "PATH");
  const char *name = text_of(isf, imported, "NAME");
  if (!*name)
    name = arena_copy(&job->arena, imported->text + imported->key.start,
                      imported->key.end - imported->key.start);
  Span span = job_json_span(path ? path : imported);
  if (path && path->kind == GLSL_JSON_ARRAY) {
    refuse_input(job, name, "cube", span);
    return;
  }
  Path exact;
  Problem problem;
  if (!files_find(job->files, job_path_beside(job, 0, text_of(isf, imported, "PATH")), &exact,
                  &problem)) {
    job_error(job, span, "%s", problem.message);
    return;
  }
  GlslParameter *image = add_input(isf, name, (GlslType){GLSL_IMAGE}, span)
                             ? job_parameter(job, name, (GlslType){GLSL_IMAGE}, span)
                             : NULL;
  if (image) {
    image->image = arena_format(&job->arena, "%s", exact.text);
    image->is_image_file = true;
    add_image(isf, name, (uint32_t)(image - job->result.parameters.items), span);
  }
}

/* Passes */

static bool
look_up(const void *context, const char *formula, GlslRange name, double *value)
{
  const Isf *isf = context;
  *value = 1;
  EACH_ITEM (const Input, input, &isf->inputs)
    if (input->type.width == 1 && glsl_range_is(formula, name, input->name))
      return true;
  return glsl_range_is_one_of(formula, name, " WIDTH HEIGHT ");
}

static const char *
read_formula(const Isf *isf, const GlslJson *json)
{
  const char *formula = glsl_json_text(&isf->job->arena, json);
  if (*formula && !glsl_formula_evaluate(formula, look_up, isf, &(double){0}))
    job_error(
        isf->job, job_json_span(json),
        _("this size cannot be worked out. Write it with numbers, $WIDTH, $HEIGHT and the inputs, as in \"floor($WIDTH / 2)\""));
  return formula;
}

/* Version 1 names its persistent buffers apart from the passes, in a list or with their sizes. */
static const GlslJson *
find_old_buffer(const Isf *isf, const char *target)
{
  EACH_JSON (buffer, glsl_json_member(isf->header, "PERSISTENT_BUFFERS"))
    if (*target && (glsl_range_is(buffer->text, buffer->key, target) ||
                    strcmp(glsl_json_text(&isf->job->arena, buffer), target) == 0))
      return buffer;
  return NULL;
}

static const GlslJson *
either_member(const GlslJson *first, const GlslJson *second, const char *key)
{
  const GlslJson *member = glsl_json_member(first, key);
  return member ? member : glsl_json_member(second, key);
}

static void
read_pass(Isf *isf, const GlslJson *json, uint32_t index)
{
  IsfPass pass = {text_of(isf, json, "TARGET"), .index = index};
  const GlslJson *old = find_old_buffer(isf, pass.target);
  pass.width = read_formula(isf, either_member(json, old, "WIDTH"));
  pass.height = read_formula(isf, either_member(json, old, "HEIGHT"));
  pass.is_float = glsl_json_is_true(either_member(json, old, "FLOAT"));
  pass.is_persistent = old || glsl_json_is_true(glsl_json_member(json, "PERSISTENT"));

  bool is_known = !*pass.target;
  EACH_ITEM (const IsfPass, earlier, &isf->passes)
    is_known |= strcmp(earlier->target, pass.target) == 0;
  if (!is_known)
    add_input(isf, pass.target, (GlslType){GLSL_IMAGE},
              job_json_span(glsl_json_member(json, "TARGET")));
  /* What a pass draws with no target, the next one draws over. */
  if (*pass.target || !json || !json->next)
    ARRAY_PUSH(&isf->passes, pass);
  if (isf->passes.count == LIMIT_GLSL_PASSES + !*pass.target)
    job_error(isf->job, job_json_span(json), _("a shader can have at most %d passes. Remove one"),
              LIMIT_GLSL_PASSES);
}

/* A buffer holds what was last drawn into it: in this frame, or in the last if it persists. */
static Channel
buffer_channel(const Isf *isf, const char *target, size_t reader)
{
  Channel channel = {target, CHANNEL_EMPTY, .is_flipped = true};
  for (size_t step = 0; step < isf->passes.count; step++) {
    size_t writer = (reader + step) % isf->passes.count;
    const IsfPass *pass = &isf->passes.items[writer];
    if (strcmp(pass->target, target) == 0 && (writer < reader || pass->is_persistent)) {
      channel.kind = CHANNEL_PICTURE;
      channel.picture = (GlslPicture){GLSL_PICTURE_PASS, (uint32_t)writer};
    }
  }
  return channel;
}

/* Where the last pass has a target, that buffer is the result. */
static void
link_copy(Isf *isf)
{
  Stage stage = {isf->job, .entry = "void main()"};
  Channel last = buffer_channel(isf, ARRAY_LAST(&isf->passes).target, isf->passes.count);
  last.name = "sheen_last";
  stage_give(&stage, (Given[]){{"vec4", RESULT}, coordinate}, 2);
  stage_declare_sampler(&stage, last.name);
  if (stage_compile(&stage, &(Code){0}, RESULT " = texture(sheen_last, isf_FragNormCoord);"))
    link_pass(&(PassPlan){.fragment = &stage,
                          .channels = &last,
                          .channel_count = 1,
                          .is_y_up = true,
                          .has_buffers = true});
  stage_free(&stage);
}

static void
link_passes(Isf *isf, const Stage *fragment, const Stage *vertex)
{
  size_t images = isf->channels.count;
  for (size_t i = 0; i < isf->passes.count && !isf->job->has_failed; i++) {
    const IsfPass *pass = &isf->passes.items[i];
    isf->channels.count = images;
    EACH_ITEM (const IsfPass, writer, &isf->passes)
      ARRAY_PUSH(&isf->channels, buffer_channel(isf, writer->target, i));
    link_pass(&(PassPlan){*pass->target ? pass->target : NULL, pass->width, pass->height, fragment,
                          vertex, isf->channels.items, isf->channels.count, .is_y_up = true,
                          .has_buffers = *isf->passes.items[0].target,
                          .holds_bytes = *pass->target && !pass->is_float, .index = pass->index});
  }
  if (*ARRAY_LAST(&isf->passes).target && !isf->job->has_failed)
    link_copy(isf);
}

/* Stages */

/* Version 1 has these beside each image. */
static const char old_image_names[] = "#define _%s_imgSize IMG_SIZE(%s)\n"
                                      "#define _%s_imgRect vec4(0.0, 0.0, IMG_SIZE(%s))\n"
                                      "#define _%s_flip false\n";

static bool
compile(const Isf *isf, Stage *stage, const Code *code, bool has_vertex_stage)
{
  stage_give(stage, givens, COUNT_OF(givens));
  if (stage->is_vertex)
    stage_give(stage, vertex_givens, COUNT_OF(vertex_givens));
  else
    stage_give(stage, &(Given){"vec4", RESULT}, 1);
  if (has_vertex_stage)
    stage_declare(stage, stage->is_vertex ? "out vec2" : "in vec2", coordinate.name,
                  (Origin){CODE_OURS});
  else
    stage_give(stage, &coordinate, 1);
  stage_declare_old_reads(stage);
  code_add_ours(&stage->code, prelude);
  code_add_ours(&stage->code, stage->is_vertex ? vertex_prelude : fragment_prelude);

  Arena *arena = &isf->job->arena;
  EACH_ITEM (const Input, input, &isf->inputs) {
    const char *name = input->name;
    stage_declare(stage, arena_format(arena, "uniform %s", glsl_type_name(input->type)), name,
                  input->origin);
    if (input->type.base == GLSL_IMAGE)
      code_add_ours(&stage->code,
                    arena_format(arena, old_image_names, name, name, name, name, name));
  }
  return stage_compile(stage, code, NULL);
}

static void
compile_and_link(Isf *isf, const Code *file)
{
  Job *job = isf->job;
  const char *vertex_path = glsl_vertex_path(job->result.paths.items[0], &job->arena);
  bool has_vertex_stage = job_has_file(job, vertex_path);
  Code vertex_code = {0};
  Problem problem;
  Stage fragment = {job, .entry = "void main()"}, vertex = {job, true, "void main()"};
  if (has_vertex_stage && !job_read(job, vertex_path, &vertex_code, &problem))
    job_error(job, (Span){0}, "%s", problem.message);
  else if (compile(isf, &fragment, file, has_vertex_stage) &&
           (!has_vertex_stage || compile(isf, &vertex, &vertex_code, true)))
    link_passes(isf, &fragment, has_vertex_stage ? &vertex : NULL);
  stage_free(&fragment);
  stage_free(&vertex);
  code_free(&vertex_code);
}

void
import_isf(Job *job, const Code *file)
{
  const char *text = buffer_text(&file->text);
  Isf isf = {job, job_parse_json(job, file, glsl_json_find_header(text))};
  if (!isf.header)
    return;
  GlslDeclarations declarations = glsl_declarations_scan(text, false);
  EACH_ITEM (const GlslDeclaration, declaration, &declarations.list)
    if (declaration->input && job->result.messages.count < LIMIT_DIAGNOSTICS)
      read_input(&isf, text, declaration);
  glsl_declarations_free(&declarations);
  EACH_JSON (imported, glsl_json_member(isf.header, "IMPORTED"))
    if (!job->has_failed)
      read_imported(&isf, imported);

  uint32_t index = 0;
  EACH_JSON (pass, glsl_json_member(isf.header, "PASSES"))
    if (!job->has_failed)
      read_pass(&isf, pass, index++);
  if (index == 0)
    read_pass(&isf, NULL, 0);

  if (!job->has_failed)
    compile_and_link(&isf, file);
  ARRAY_FREE(&isf.inputs);
  ARRAY_FREE(&isf.channels);
  ARRAY_FREE(&isf.passes);
}
