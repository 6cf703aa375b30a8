#include "lang/assist/outline.h"

#include <string.h>

#include "lang/asset-statements.h"
#include "lang/assist/file-kinds.h"
#include "lang/shader/shader.h"

/* Declarations alone are of use only to a file that includes them. */
static bool
stands_alone(const Program *program)
{
  EACH_NODE (statement, program->statements)
    if (statement->kind == NODE_CALL || node_is_loop(statement))
      return true;
  return program->shaders.count > 0;
}

Program *
outline_load_program_of(Files *files, const char *path, const Library *library)
{
  Program *project =
      files->exists(files, MAIN_FILE) ? program_load(files, MAIN_FILE, library) : NULL;
  if (project && program_find_source(project, path))
    return project;

  Program *own = file_kind_of(path) == FILE_KIND_SHADER ? NULL : program_load(files, path, library);
  if (project && own && !stands_alone(own)) {
    program_unref(own);
    return project;
  }
  program_unref(project);
  return own;
}

typedef struct {
  uint32_t file;
  Definitions *found;
} Listing;

static bool
add_definition(Node *node, void *context)
{
  const Listing *listing = context;
  bool is_block = node->kind == NODE_SHADER || node->kind == NODE_BEHAVIOR;

  if (node->span.file != listing->file || !(is_block || node->kind == NODE_ROUTINE) ||
      node->name->size == 0)
    return node->kind == NODE_INCLUDE;
  Definition definition = {DEFINITION_ROUTINE, node->span, node_name_span(node)};
  if (is_block) {
    Span quoted = node->value->span;
    definition.kind = node->kind == NODE_SHADER ? DEFINITION_SHADER : DEFINITION_BEHAVIOR;
    definition.name = (Span){quoted.file, quoted.start + 1, quoted.end - 1};
  }
  if (definition.name.start < definition.name.end)
    ARRAY_PUSH(listing->found, definition);
  return false;
}

static int
compare_definitions(const void *left, const void *right)
{
  uint32_t a = ((const Definition *)left)->span.start, b = ((const Definition *)right)->span.start;
  return (a > b) - (a < b);
}

void
outline_list_definitions(const Program *program, uint32_t file, Definitions *found)
{
  AssetStatements assets = {0};
  size_t first = found->count;

  node_walk(program->statements, add_definition, &(Listing){file, found});
  asset_statements_list(program, &assets);
  EACH_ITEM (const AssetStatement, asset, &assets) {
    Span quoted = asset->name->span;
    if (asset->call->span.file == file && quoted.start + 2 < quoted.end)
      ARRAY_PUSH(found, (Definition){DEFINITION_IMAGE + asset->kind, asset->call->span,
                                     (Span){quoted.file, quoted.start + 1, quoted.end - 1}});
  }
  ARRAY_FREE(&assets);
  if (found->count > first)
    qsort(found->items + first, found->count - first, sizeof(Definition), compare_definitions);
}

static bool
is_declaration(const Node *statement)
{
  return statement->kind == NODE_USE || statement->kind == NODE_CONST ||
         statement->kind == NODE_SHADER || statement->kind == NODE_BEHAVIOR ||
         statement->kind == NODE_ROUTINE;
}

static const Builtin *
builtin_called(const Node *statement)
{
  return statement->kind == NODE_CALL && statement->symbol ? statement->symbol->builtin : NULL;
}

static bool
sets_up(const Node *statement)
{
  const Builtin *builtin = builtin_called(statement);
  return statement->kind == NODE_INCLUDE || asset_call_is_repeatable(statement) ||
         (builtin &&
          (builtin->arguments[0].role == ROLE_FILE || strcmp(builtin->name, "SCREEN") == 0));
}

Span
outline_end_of_setup(const Program *program)
{
  const Source *source = program->sources.items[0];
  const Node *first = program->statements, *last = NULL;
  bool is_opening = true;

  EACH_NODE (statement, program->statements) {
    const Builtin *builtin = builtin_called(statement);
    if (node_is_loop(statement) || (builtin && builtin->flags & BUILTIN_WAITS))
      break;
    if (sets_up(statement) || (is_opening && is_declaration(statement)))
      last = statement;
    else
      is_opening = false;
  }
  uint32_t line = last ? source_position(source, last->span.end).line + 1
                       : source_position(source, first ? first->span.start : source->size).line;
  uint32_t offset = first ? source_line(source, line).start : source->size;
  return (Span){source->file, offset, offset};
}

Span
outline_place_for_shader(const Program *program, uint32_t file)
{
  Span place = {0, program->sources.items[0]->size};
  bool is_in_file = false;

  EACH_ITEM (Shader *, shader, &program->shaders) {
    const Node *block = (*shader)->node;
    if (!block || block->flags & NODE_IS_UNCLOSED || (is_in_file && block->span.file != file))
      continue;
    const Source *source = (*shader)->source;
    place = (Span){source->file,
                   source_line(source, source_position(source, block->span.end).line).end};
    is_in_file = source->file == file;
  }
  place.end = place.start;
  return place;
}
