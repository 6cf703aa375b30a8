/* Loads a program from its files, and looks things up in it. */
#include <string.h>

#include "base/hash.h"
#include "base/utf8.h"
#include "lang/check/checker.h"
#include "lang/syntax/parse.h"

typedef struct {
  ParseJob job;
  Program *program;
  Files *files;
  uint32_t depth;
} Loader;

static Source *
add_source(Program *program, const char *path, Buffer *text)
{
  uint32_t size = (uint32_t)text->size;
  Source *source = source_new((uint32_t)program->sources.count, path, buffer_take(text), size);
  ARRAY_PUSH(&program->sources, source);
  return source;
}

static bool
check_encoding(Program *program, const Source *source)
{
  uint32_t good = (uint32_t)utf8_valid_size(source->text, strlen(source->text));
  if (good < source->size)
    diagnostics_error(
        &program->diagnostics, (Span){source->file, good, good + 1},
        _("this file is not UTF-8 text. Open it in a text editor, and save it again with the encoding UTF-8"));
  return good == source->size;
}

/* Adds a file to the sources, or gives NULL after reporting why it cannot be used. */
static Source *
read_source(Program *program, Files *files, const char *path, Span asked_at)
{
  size_t room = LIMIT_SOURCE_BYTES;
  EACH_ITEM (Source *, source, &program->sources)
    room -= (*source)->size;

  Path exact;
  Problem problem;
  Buffer text = {0};
  bool is_read = files_find(files, path, &exact, &problem);
  const Source *known = is_read ? program_find_source(program, exact.text) : NULL;
  if (known)
    return program->sources.items[known->file];

  is_read = is_read && files->read(files, exact.text, LIMIT_SOURCE_BYTES, &text, &problem);
  if (is_read && text.size > room)
    is_read =
        problem_set(&problem, _("with this file, the program is larger than the limit of %d MiB"),
                    LIMIT_SOURCE_BYTES >> 20);
  if (!is_read) {
    buffer_free(&text);
    if (program->sources.count == 0)
      add_source(program, path, &text);
    diagnostics_error(&program->diagnostics, asked_at, "%s", problem.message);
    return NULL;
  }
  Source *source = add_source(program, exact.text, &text);
  return check_encoding(program, source) ? source : NULL;
}

static Node *
include(ParseJob *job, const Node *path)
{
  Loader *loader = (Loader *)job;
  Program *program = loader->program;
  if (loader->depth == LIMIT_INCLUDE_DEPTH) {
    diagnostics_error(
        &program->diagnostics, path->span,
        _("files include each other more than %d deep, which is the limit. Include this one from the main file"),
        LIMIT_INCLUDE_DEPTH);
    return NULL;
  }

  size_t known = program->sources.count;
  Source *source = read_source(program, loader->files, path->string->text, path->span);
  if (!source || source->file < known)
    return NULL;
  loader->depth++;
  Node *statements = parse_source(job, source);
  loader->depth--;
  return statements;
}

static bool
on_one_line(const Program *program, Span a, Span b)
{
  const Source *source = program_source(program, a);
  uint32_t first = a.start < b.start ? a.start : b.start,
           last = a.start < b.start ? b.start : a.start;
  return a.file == b.file && first + strcspn(source->text + first, "\r\n") >= last;
}

/* One mistake gives one error: all else that is said of an unreadable line is dropped. */
static void
drop_cascading_errors(Program *program, size_t syntax_errors)
{
  Diagnostics *diagnostics = &program->diagnostics;
  Diagnostic *list = diagnostics->list.items;
  size_t kept = syntax_errors;
  for (size_t i = syntax_errors; i < diagnostics->list.count; i++) {
    bool is_cascading = false;
    for (size_t k = 0; k < kept && !is_cascading; k++)
      is_cascading = (k < syntax_errors || strcmp(list[k].message, list[i].message) == 0) &&
                     on_one_line(program, list[k].span, list[i].span);
    if (!is_cascading)
      list[kept++] = list[i];
    else if (list[i].severity == SEVERITY_ERROR)
      diagnostics->error_count--;
    else
      diagnostics->warning_count--;
  }
  diagnostics->list.count = kept;
}

Program *
program_load(Files *files, const char *path, const Library *library)
{
  Program *program = NEW(Program);
  *program = (Program){.references = 1, .library = library, .names = {.arena = &program->arena}};
  scopes_add_builtins(program);

  Loader loader = {{&program->arena, &program->names, &program->diagnostics, HASH_START, include},
                   program,
                   files};
  Source *main_source = read_source(program, files, path, (Span){0});
  if (main_source)
    program->statements = parse_source(&loader.job, main_source);
  program->code_hash = loader.job.code_hash;

  size_t syntax_errors = program->diagnostics.list.count;
  check_program(&(Checker){.program = program,
                           .files = files,
                           .arena = &program->arena,
                           .diagnostics = &program->diagnostics});
  drop_cascading_errors(program, syntax_errors);
  diagnostics_sort(&program->diagnostics);
  return program;
}

Program *
program_ref(Program *program)
{
  program->references++;
  return program;
}

void
program_unref(Program *program)
{
  if (!program || --program->references > 0)
    return;
  EACH_ITEM (Source *, source, &program->sources)
    source_free(*source);
  EACH_ITEM (Routine *, routine, &program->routines)
    ARRAY_FREE(&(*routine)->locals);
  ARRAY_FREE(&program->sources);
  ARRAY_FREE(&program->globals);
  ARRAY_FREE(&program->routines);
  ARRAY_FREE(&program->shaders);
  ARRAY_FREE(&program->tunables);
  ARRAY_FREE(&program->assets);
  ARRAY_FREE(&program->frame_loops);
  diagnostics_free(&program->diagnostics);
  names_free(&program->names);
  arena_free(&program->arena);
  free(program);
}

const Source *
program_find_source(const Program *program, const char *path)
{
  EACH_ITEM (Source *, source, &program->sources)
    if (strcmp((*source)->path, path) == 0)
      return *source;
  return NULL;
}

void
program_print_diagnostics(const Program *program, const char *folder, bool with_warnings,
                          Buffer *out)
{
  EACH_ITEM (Diagnostic, diagnostic, &program->diagnostics.list)
    if (with_warnings || diagnostic->severity == SEVERITY_ERROR)
      diagnostic_print(diagnostic, program_source(program, diagnostic->span), folder, out);
}

Symbol *
program_find_builtin(const Name *name, BuiltinFlags place, bool called)
{
  for (Symbol *symbol = name->builtins; symbol; symbol = symbol->next) {
    BuiltinForm form = symbol->builtin->form;
    if (symbol->builtin->flags & place && form != BUILTIN_OBJECT &&
        (form != BUILTIN_VALUE) == called)
      return symbol;
  }
  return called && place & BUILTIN_IN_PROGRAM ? program_find_object(name) : NULL;
}

Symbol *
program_find_object(const Name *name)
{
  Symbol *symbol = name->builtins;
  while (symbol && symbol->builtin->form != BUILTIN_OBJECT)
    symbol = symbol->next;
  return symbol;
}

const Routine *
program_find_behavior(const Program *program, const char *name)
{
  EACH_ITEM (Routine *, routine, &program->routines)
    if ((*routine)->node->kind == NODE_BEHAVIOR &&
        ascii_equal_ignoring_case((*routine)->node->name->text, name))
      return *routine;
  return NULL;
}

void
routine_signature(const Program *program, const Node *routine, Buffer *out)
{
  const char *text = program_source(program, routine->span)->text;
  buffer_add(out, text + routine->name_start, routine->name_end - routine->name_start);
  buffer_add_char(out, '(');
  EACH_NODE (parameter, routine->items) {
    buffer_add(out, text + parameter->span.start, parameter->span.end - parameter->span.start);
    buffer_add_text(out, parameter->next ? ", " : "");
  }
  buffer_add_char(out, ')');
}
