#include "import/glsl/spirv.h"

#include <math.h>
#include <spirv.h>
#include <string.h>

#include "import/glsl/code.h"

enum { HEADER_WORDS = 5, BOUND_WORD = 3 };

/* What is known of one id. */
typedef struct {
  const uint32_t *definition; /* of a type, constant, global or function */
  const uint32_t *first_member_name;
  const char *name;
  bool is_used, is_block;
  uint64_t operations; /* of a function, once they have been counted */
} Id;

typedef struct {
  const uint32_t *start, *end;
  Id *ids;
  uint32_t entry, loops_before;
  const uint32_t *line; /* the last line mark that rewriting has passed */
  char prefix;
  Arena *arena;
  PlainModule plain;
} Module;

/* NOLINTBEGIN(bugprone-macro-parentheses): `at` is the name being declared. */
#define EACH_INSTRUCTION(at, from, module) \
  for (const uint32_t *at = (from); (at) < (module)->end; (at) += length_of(at))
/* NOLINTEND(bugprone-macro-parentheses) */

static SpvOp
op_of(const uint32_t *instruction)
{
  return *instruction & SpvOpCodeMask;
}

static uint32_t
length_of(const uint32_t *instruction)
{
  return *instruction >> SpvWordCountShift;
}

static const uint32_t *
definition_of(const Module *module, uint32_t id)
{
  return module->ids[id].definition;
}

static bool
is_global(const uint32_t *instruction)
{
  return instruction && op_of(instruction) == SpvOpVariable &&
         instruction[3] != SpvStorageClassFunction;
}

static void
note_instruction(Module *module, const uint32_t *at)
{
  Id *ids = module->ids;
  switch (op_of(at)) {
  case SpvOpEntryPoint: module->entry = at[2]; break;
  case SpvOpName: ids[at[1]].name = (const char *)(at + 2); break;
  case SpvOpMemberName:
    if (at[2] == 0)
      ids[at[1]].first_member_name = at;
    break;
  case SpvOpDecorate: ids[at[1]].is_block |= at[2] == SpvDecorationBlock; break;
  case SpvOpTypeVoid ... SpvOpTypePointer: ids[at[1]].definition = at; break;
  case SpvOpConstantTrue ... SpvOpConstantNull:
  case SpvOpVariable:
  case SpvOpFunction: ids[at[2]].definition = at; break;
  case SpvOpStore: ids[at[1]].is_used = true; break;
  case SpvOpLoad:
  case SpvOpAccessChain: ids[at[3]].is_used = true; break;
  case SpvOpFunctionCall:
    for (uint32_t i = 4; i < length_of(at); i++)
      ids[at[i]].is_used = true;
    break;
  default: break;
  }
}

/* glslang has refused recursion. The count stops growing once it is past the limit. */
static uint64_t
count_operations(Module *module, uint32_t function)
{
  uint64_t *count = &module->ids[function].operations;
  if (*count > 0)
    return *count;
  EACH_INSTRUCTION (at, definition_of(module, function), module) {
    if (op_of(at) == SpvOpFunctionEnd || *count > LIMIT_GLSL_OPERATIONS)
      break;
    *count +=
        op_of(at) == SpvOpFunctionCall ? count_operations(module, at[3]) : op_of(at) != SpvOpLine;
  }
  return *count;
}

/* Globals */

static const char *
name_other_image(const uint32_t *image)
{
  switch (image[3]) {
  case SpvDim1D: return "sampler1D";
  case SpvDim3D: return "sampler3D";
  case SpvDimCube: return "samplerCube";
  case SpvDimRect: return "sampler2DRect";
  case SpvDimBuffer: return "samplerBuffer";
  default:
    return image[4]   ? "sampler2DShadow"
           : image[5] ? "sampler2DArray"
           : image[6] ? "sampler2DMS"
                      : NULL;
  }
}

static void
describe_type(const Module *module, uint32_t id, Global *global)
{
  const uint32_t *type = definition_of(module, id);
  switch (op_of(type)) {
  case SpvOpTypeBool: global->type.base = GLSL_BOOL; return;
  case SpvOpTypeInt: global->type.base = type[3] ? GLSL_INT : GLSL_UINT; return;
  case SpvOpTypeFloat: global->type.base = GLSL_FLOAT; return;
  case SpvOpTypeVector: global->type.width = type[3]; break;
  case SpvOpTypeMatrix: global->columns = type[3]; break;
  case SpvOpTypeArray: global->type.length = definition_of(module, type[3])[3]; break;
  case SpvOpTypeSampledImage: break;
  case SpvOpTypeImage:
    global->type = (GlslType){GLSL_IMAGE, 0, global->type.length};
    global->other_type = op_of(definition_of(module, type[2])) == SpvOpTypeFloat
                             ? name_other_image(type)
                             : "isampler2D";
    return;
  default: global->other_type = module->ids[id].name ? module->ids[id].name : "struct"; return;
  }
  describe_type(module, type[2], global);
}

/* Gives the place after the constant's last number. */
static double *
flatten_constant(const Module *module, uint32_t id, double *out)
{
  const uint32_t *constant = definition_of(module, id), *type = definition_of(module, constant[1]);
  if (op_of(constant) == SpvOpConstantComposite) {
    for (uint32_t i = 3; i < length_of(constant); i++)
      out = flatten_constant(module, constant[i], out);
    return out;
  }
  if (op_of(constant) != SpvOpConstant) {
    *out = op_of(constant) == SpvOpConstantTrue;
  } else if (op_of(type) == SpvOpTypeFloat) {
    float number;
    memcpy(&number, &constant[3], sizeof number);
    *out = number;
  } else {
    *out = type[3] ? (double)(int32_t)constant[3] : constant[3];
  }
  return out + 1;
}

/* GLSL keeps names with two underscores together for itself, and a function's has its arguments
 * after a bracket. The number keeps those apart that SPIRV-Cross must not rename. */
static const char *
plain_name(const Module *module, uint32_t number, const char *name)
{
  Buffer plain = {0};
  buffer_format(&plain, number ? "%c%u_" : "%c_", module->prefix, number);
  for (; name && *name && *name != '('; name++)
    if (*name != '_' || plain.data[plain.size - 1] != '_')
      buffer_add_char(&plain, *name);
  const char *copy = arena_copy(module->arena, plain.data, plain.size);
  buffer_free(&plain);
  return copy;
}

static GlobalKind
kind_of_storage(SpvStorageClass storage)
{
  switch (storage) {
  case SpvStorageClassPrivate: return GLOBAL_PLAIN;
  case SpvStorageClassInput: return GLOBAL_IN;
  case SpvStorageClassOutput: return GLOBAL_OUT;
  default: return GLOBAL_UNIFORM;
  }
}

static void
add_members(Module *module, Global block, uint32_t type)
{
  const uint32_t *structure = definition_of(module, type);
  const uint32_t *name = module->ids[type].first_member_name;
  for (uint32_t i = 0; i + 2 < length_of(structure); i++, name += length_of(name)) {
    Global member = block;
    member.name = arena_format(module->arena, "%s", name_in_file((const char *)(name + 3)));
    member.target = arena_format(module->arena, "%s.%s", block.target,
                                 plain_name(module, i + 1, (const char *)(name + 3)));
    describe_type(module, structure[i + 2], &member);
    ARRAY_PUSH(&module->plain.globals, member);
  }
}

static void
add_global(Module *module, const uint32_t *variable)
{
  const Id *id = &module->ids[variable[2]];
  uint32_t type = definition_of(module, variable[1])[3];
  Global global = {arena_format(module->arena, "%s", id->name ? name_in_file(id->name) : ""),
                   plain_name(module, variable[2], id->name), kind_of_storage(variable[3]),
                   .type.width = 1, .is_used = id->is_used};
  if (module->ids[type].is_block) {
    add_members(module, global, type);
    return;
  }
  describe_type(module, type, &global);
  if (global.kind == GLOBAL_UNIFORM && length_of(variable) > 4 && !global.other_type &&
      !global.columns) {
    size_t count = (size_t)glsl_item_count(global.type) * global.type.width;
    double *initial = ARENA_NEW_MANY(module->arena, double, count);
    flatten_constant(module, variable[4], initial);
    global.initial = initial;
  }
  ARRAY_PUSH(&module->plain.globals, global);
}

/* Rewriting */

/* Copies the first `count` words as a whole instruction, and gives the copy. */
static uint32_t *
copy_words(Module *module, const uint32_t *instruction, uint32_t count)
{
  for (uint32_t i = 0; i < count; i++)
    ARRAY_PUSH(&module->plain.words, instruction[i]);
  uint32_t *copy = &ARRAY_LAST(&module->plain.words) + 1 - count;
  *copy = count << SpvWordCountShift | op_of(instruction);
  return copy;
}

/* The first `kept` words, and then the text. */
static void
copy_with_text(Module *module, const uint32_t *instruction, uint32_t kept, const char *text)
{
  size_t size = strlen(text), count = kept + size / sizeof(uint32_t) + 1;
  uint32_t *words = NEW_MANY(uint32_t, count);
  memcpy(words, instruction, kept * sizeof *words);
  memcpy(words + kept, text, size + 1);
  copy_words(module, words, (uint32_t)count);
  free(words);
}

static SpvStorageClass
plain_storage(const Module *module, const uint32_t *pointer)
{
  Global pointee = {0};
  if (pointer[2] == SpvStorageClassUniformConstant)
    describe_type(module, pointer[3], &pointee);
  bool stays = pointer[2] == SpvStorageClassFunction || pointee.type.base == GLSL_IMAGE;
  return stays ? pointer[2] : SpvStorageClassPrivate;
}

/* glslang puts a loop's header right after the branch into it. */
static void
mark_if_loop(Module *module, const uint32_t *branch)
{
  const uint32_t *at = branch + length_of(branch), *line = module->line;
  for (; op_of(at) == SpvOpLabel || op_of(at) == SpvOpLine; at += length_of(at))
    line = op_of(at) == SpvOpLine ? at : line;
  if (op_of(at) != SpvOpLoopMerge || !line)
    return;
  ARRAY_PUSH(&module->plain.loop_lines, line[2]);
  copy_words(module, line, length_of(line))[2] =
      module->loops_before + (uint32_t)module->plain.loop_lines.count;
}

static void
rewrite_instruction(Module *module, const uint32_t *at)
{
  switch (op_of(at)) {
  case SpvOpDecorate:
  case SpvOpMemberDecorate: break;
  case SpvOpLine: module->line = at; break;
  case SpvOpBranch:
    mark_if_loop(module, at);
    copy_words(module, at, length_of(at));
    break;
  case SpvOpEntryPoint: copy_with_text(module, at, 3, "main"); break;
  case SpvOpName: {
    uint32_t number = is_global(definition_of(module, at[1])) ? at[1] : 0;
    copy_with_text(module, at, 2, plain_name(module, number, (const char *)(at + 2)));
    break;
  }
  case SpvOpMemberName:
    copy_with_text(module, at, 3, plain_name(module, at[2] + 1, (const char *)(at + 3)));
    break;
  case SpvOpTypePointer: copy_words(module, at, 4)[2] = plain_storage(module, at); break;
  case SpvOpVariable: {
    /* A uniform's initializer is its parameter's default, and no part of the code. */
    uint32_t count = kind_of_storage(at[3]) == GLOBAL_UNIFORM && is_global(at) ? 4 : length_of(at);
    copy_words(module, at, count)[3] = plain_storage(module, definition_of(module, at[1]));
    break;
  }
  default: copy_words(module, at, length_of(at)); break;
  }
}

PlainModule
spirv_make_plain(const uint32_t *words, size_t count, char prefix, uint32_t loops_before,
                 Arena *arena)
{
  Module module = {words + HEADER_WORDS,
                   words + count,
                   NEW_MANY(Id, words[BOUND_WORD]),
                   .prefix = prefix,
                   .loops_before = loops_before,
                   .arena = arena};
  EACH_INSTRUCTION (at, module.start, &module)
    note_instruction(&module, at);
  module.plain.operations = count_operations(&module, module.entry);

  for (size_t i = 0; i < HEADER_WORDS; i++)
    ARRAY_PUSH(&module.plain.words, words[i]);
  EACH_INSTRUCTION (at, module.start, &module) {
    if (is_global(at))
      add_global(&module, at);
    rewrite_instruction(&module, at);
  }
  free(module.ids);
  return module.plain;
}

void
plain_module_free(PlainModule *module)
{
  ARRAY_FREE(&module->globals);
  ARRAY_FREE(&module->loop_lines);
  ARRAY_FREE(&module->words);
}
