#include "import/glsl/job.h"

#include <string.h>

#include "base/utf8.h"

PRINTF_LIKE(4, 0)
static void
add_message(Job *job, Severity severity, Span span, const char *format, va_list arguments)
{
  GlslMessage message = {severity, span.file == CODE_OURS ? (Span){0} : span,
                         arena_vformat(&job->arena, format, arguments)};
  /* Passes that share code would each say the same of it. */
  EACH_ITEM (const GlslMessage, other, &job->result.messages)
    if (other->span.start == message.span.start && strcmp(other->text, message.text) == 0)
      return;
  size_t room = severity == SEVERITY_ERROR ? LIMIT_DIAGNOSTICS : LIMIT_DIAGNOSTICS / 2;
  if (job->result.messages.count < room)
    ARRAY_PUSH(&job->result.messages, message);
}

bool
job_error(Job *job, Span span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  add_message(job, SEVERITY_ERROR, span, format, arguments);
  va_end(arguments);
  job->has_failed = true;
  return false;
}

void
job_warning(Job *job, Span span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  add_message(job, SEVERITY_WARNING, span, format, arguments);
  va_end(arguments);
}

const GlslJson *
job_parse_json(Job *job, const Code *file, uint32_t offset)
{
  const GlslJson *json = glsl_json_parse(&job->arena, buffer_text(&file->text), &offset);
  if (!json)
    job_error(job, (Span){0, offset, offset + 1},
              _("the JSON goes wrong here. Look for a missing comma, quote or bracket"));
  return json;
}

const char *
job_path_beside(Job *job, uint32_t beside, const char *name)
{
  const char *path = job->result.paths.items[beside], *slash = strrchr(path, '/');
  return arena_format(&job->arena, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name);
}

bool
job_has_file(const Job *job, const char *path)
{
  return files_find(job->files, path, &(Path){0}, NULL);
}

/* The count of paths if that one is new. */
static uint32_t
number_of_path(const GlslFile *file, const char *path)
{
  uint32_t number = 0;
  while (number < file->paths.count && strcmp(file->paths.items[number], path) != 0)
    number++;
  return number;
}

bool
job_read(Job *job, const char *path, Code *code, Problem *problem)
{
  Path exact;
  if (!files_find(job->files, path, &exact, problem))
    return false;
  uint32_t number = number_of_path(&job->result, exact.text);
  if (number == LIMIT_GLSL_FILES)
    return problem_set(problem, _("a shader can be made of at most %d files"), LIMIT_GLSL_FILES);

  Buffer text = {0};
  bool is_read = job->files->read(job->files, exact.text, LIMIT_GLSL_BYTES, &text, problem);
  job->bytes_read += text.size;
  if (is_read && job->bytes_read > LIMIT_GLSL_BYTES)
    is_read =
        problem_set(problem, _("this shader is larger than the limit of %d MiB. Make it shorter"),
                    LIMIT_GLSL_BYTES >> 20);
  /* Some hosts save their files with a zero byte at the end. */
  if (is_read && strlen(buffer_text(&text)) + 1 < text.size)
    is_read = problem_set(problem, _("“%s” is not plain text. Save it as UTF-8"), exact.text);
  if (is_read) {
    if (number == job->result.paths.count)
      ARRAY_PUSH(&job->result.paths, arena_format(&job->arena, "%s", exact.text));
    code_add_file(code, number, buffer_text(&text));
  }
  buffer_free(&text);
  return is_read;
}

static bool
has_room_for(Job *job, GlslType type, Span span)
{
  size_t items = glsl_item_count(type), images = type.base == GLSL_IMAGE;
  EACH_ITEM (const GlslParameter, parameter, &job->result.parameters) {
    items += glsl_item_count(parameter->type);
    images += parameter->type.base == GLSL_IMAGE;
  }
  if (images > LIMIT_GLSL_IMAGES)
    return job_error(job, span, _("a shader can have at most %d images as parameters. Remove one"),
                     LIMIT_GLSL_IMAGES);
  return items <= LIMIT_GLSL_ITEMS ||
         job_error(
             job, span,
             _("a shader’s uniforms can hold at most %d numbers or vectors in all. Make some of them constants"),
             LIMIT_GLSL_ITEMS);
}

GlslParameter *
job_parameter(Job *job, const char *name, GlslType type, Span span)
{
  EACH_ITEM (GlslParameter, parameter, &job->result.parameters) {
    if (strcmp(parameter->name, name) == 0 && memcmp(&parameter->type, &type, sizeof type) == 0)
      return parameter;
    if (ascii_equal_ignoring_case(parameter->name, name)) {
      job_error(job, span,
                _("this shader already has a parameter “%s”. Give this one another name"),
                parameter->name);
      return NULL;
    }
  }
  if (!has_room_for(job, type, span))
    return NULL;
  size_t count = (size_t)glsl_item_count(type) * type.width;
  ARRAY_PUSH(&job->result.parameters,
             (GlslParameter){name, type, span.file == CODE_OURS ? 0 : span.file,
                             .numbers = ARENA_NEW_MANY(&job->arena, double, count), .image = ""});
  return &ARRAY_LAST(&job->result.parameters);
}

uint32_t
job_image(Job *job, const char *name, Span span)
{
  const GlslParameter *image = job_parameter(job, name, (GlslType){GLSL_IMAGE}, span);
  return image ? (uint32_t)(image - job->result.parameters.items) : UINT32_MAX;
}
