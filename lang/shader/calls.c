/* Checks the calls in a shader: to its own functions, the program's, and the built-ins. */
#include "lang/maths.h"
#include "lang/shader/checker.h"
#include "lang/shader/grain.h"

static Term *
call_function(Checker *checker, Node *call, Symbol *symbol, bool is_foreign)
{
  /* The tree is the checker's to annotate; a symbol only lends it out read-only. */
  Node *routine = (Node *)symbol->definition;
  shader_note_symbol(checker, call, symbol);
  symbol->is_read = true;

  Term *arguments = shader_check_values(checker, call->items);
  size_t wanted = node_count(routine->items), given = node_count(call->items);
  if (wanted != given) {
    shader_error(
        checker, node_name_span(call),
        PLURAL("“%s” takes %zu value, but is given %zu. Give one for each of its parameters",
               "“%s” takes %zu values, but is given %zu. Give one for each of its parameters",
               wanted),
        symbol->spelling, wanted, given);
    return shader_fault(checker);
  }

  const Function *function = shader_instantiate(checker, routine, is_foreign, arguments, call);
  if (!function)
    return shader_fault(checker);
  if (!is_foreign && !checker->is_trial)
    symbol->kinds |= kinds_of_width(function->width);
  Term *term = shader_new_term(checker, TERM_CALL, call, function->width);
  term->function = function;
  term->operands = arguments;
  return term;
}

static const char *
signature_of(const Checker *checker, const Builtin *builtin)
{
  Buffer text = {0};
  builtin_signature(builtin, &text);
  const char *signature = arena_copy(&checker->program->arena, text.data, text.size);
  buffer_free(&text);
  return signature;
}

static Term *
new_builtin(Checker *checker, const Node *call, Intrinsic intrinsic, uint32_t width, Term *operands)
{
  Term *term = shader_new_term(checker, TERM_BUILTIN, call, width);
  term->intrinsic = intrinsic;
  shader_with_operands(term, operands);
  checker->shader->fine_reads -= term_rounds_uv(term);
  return term;
}

/* The width that all the arguments share, where a number goes with any. 0 after an error. */
static uint32_t
shared_width(Checker *checker, const Node *call, const Term *arguments)
{
  uint32_t width = 1;
  for (const Term *argument = arguments; argument; argument = argument->next) {
    if (argument->width > 1 && width > 1 && argument->width != width) {
      shader_error(
          checker, argument->node ? argument->node->span : call->span,
          _("%s is given %s and then %s. Make them the same size by picking parts, such as .xy or .rgb"),
          shader_spelling(checker, call), shader_describe_width(width),
          shader_describe_width(argument->width));
      return 0;
    }
    width = argument->width > width ? argument->width : width;
  }
  return width;
}

/* Makes one value of all the arguments, which must hold from `least` to `most` numbers. */
static Term *
flatten(Checker *checker, const Node *call, const Builtin *builtin, Term *arguments, uint32_t least,
        uint32_t most)
{
  uint32_t count = 0;
  for (const Term *argument = arguments; argument; argument = argument->next)
    count += argument->width;
  if (count >= least && count <= most)
    return shader_with_operands(shader_new_term(checker, TERM_JOIN, NULL, count), arguments);

  if (least == most)
    shader_error(checker, call->span, _("%s needs %u numbers in all, but is given %u. Write %s"),
                 builtin->name, most, count, signature_of(checker, builtin));
  else
    shader_error(checker, call->span,
                 _("%s needs from %u to %u numbers in all, but is given %u. Write %s"),
                 builtin->name, least, most, count, signature_of(checker, builtin));
  return shader_fault(checker);
}

static Term *
call_color(Checker *checker, const Node *call, const Builtin *builtin, Term *arguments)
{
  bool is_opaque = builtin->intrinsic == INTRINSIC_RGB;
  Term *color = flatten(checker, call, builtin, arguments, 4 - is_opaque, 4 - is_opaque);
  if (color->width && is_opaque)
    color = shader_opaque(checker, color);
  color->node = call;
  return color;
}

/* The built-ins that read the pixel's surroundings are not constant, whatever they are given. */
static Term *
call_with_place(Checker *checker, const Node *call, const Builtin *builtin, Term *arguments)
{
  Term *place = flatten(checker, call, builtin, arguments, 2, 2);
  Term *term =
      new_builtin(checker, call, builtin->intrinsic, width_of_kinds(builtin->result), place);
  term->is_constant = false;
  return term;
}

static const ShaderParameter *
check_image(Checker *checker, Node *argument)
{
  const Member *member =
      argument->kind == NODE_NAME ? shader_find_member(checker, argument->name, false) : NULL;
  if (member) {
    shader_note_symbol(checker, argument, member->node->symbol);
    member->node->symbol->is_read = true;
  }
  if (member && member->node->kind == NODE_USE && member->node->use == USE_IMAGE)
    return member->parameter;
  shader_error(
      checker, argument->span,
      _("TEXTURE reads a USE IMAGE parameter. Add one, as in USE IMAGE mask DEFAULT \"clouds\", and write its name here"));
  return NULL;
}

static Term *
apply_builtin(Checker *checker, const Node *call, const Builtin *builtin, Term *arguments)
{
  Intrinsic intrinsic = builtin->intrinsic;
  switch (intrinsic) {
  case INTRINSIC_RGB:
  case INTRINSIC_RGBA: return call_color(checker, call, builtin, arguments);
  case INTRINSIC_PX:
  case INTRINSIC_OWNTEXTURE:
  case INTRINSIC_TEXTURE: return call_with_place(checker, call, builtin, arguments);
  case INTRINSIC_RND:
  case INTRINSIC_NOISE:
    return new_builtin(
        checker, call, intrinsic, 1,
        flatten(checker, call, builtin, arguments, 1, intrinsic == INTRINSIC_RND ? 2 : 3));
  default: break;
  }

  uint32_t width = shared_width(checker, call, arguments);
  bool keeps_width = intrinsic_is_part_by_part(intrinsic) || intrinsic == INTRINSIC_NORMALIZE;
  return new_builtin(checker, call, intrinsic, keeps_width ? width : width > 0, arguments);
}

static bool
check_argument_count(Checker *checker, const Node *call, const Builtin *builtin)
{
  size_t given = node_count(call->items);
  /* A place may be written as its two numbers. */
  bool takes_place =
      builtin->intrinsic == INTRINSIC_OWNTEXTURE || builtin->intrinsic == INTRINSIC_TEXTURE;
  if (given == 0 && builtin->intrinsic == INTRINSIC_RND)
    shader_error(
        checker, call->span,
        _("in a shader, RND needs numbers to make its result from. Write RND(UV), or RND(TIME)"));
  else if (given < builtin_least_arguments(builtin) || given == 0)
    shader_error(checker, call->span, _("%s needs more values. Write %s"), builtin->name,
                 signature_of(checker, builtin));
  else if (given - takes_place > builtin_most_arguments(builtin))
    shader_error(checker, call->span, _("%s is given too many values. Write %s"), builtin->name,
                 signature_of(checker, builtin));
  else
    return true;
  return false;
}

static Term *
call_builtin(Checker *checker, Node *call, Symbol *symbol)
{
  const Builtin *builtin = symbol->builtin;
  shader_note_symbol(checker, call, symbol);

  bool reads_image = builtin->intrinsic == INTRINSIC_TEXTURE && call->items;
  const ShaderParameter *image = reads_image ? check_image(checker, call->items) : NULL;
  Term *arguments = shader_check_values(checker, reads_image ? call->items->next : call->items);
  bool is_sound = check_argument_count(checker, call, builtin) && (image || !reads_image);
  for (const Term *argument = arguments; argument; argument = argument->next)
    is_sound &= argument->width > 0;
  if (!is_sound || !arguments)
    return shader_fault(checker);

  Term *term = apply_builtin(checker, call, builtin, arguments);
  if (image)
    term->parameter = image;
  return term;
}

Term *
shader_check_call(Checker *checker, Node *call)
{
  const Member *member = shader_find_member(checker, call->name, true);
  if (member)
    return call_function(checker, call, member->node->symbol, false);
  Symbol *symbol = call->name->routine;
  if (symbol && symbol->definition->flags & NODE_IS_FUNCTION)
    return call_function(checker, call, symbol, true);
  Symbol *builtin = program_find_builtin(call->name, BUILTIN_IN_SHADER, true);
  if (builtin)
    return call_builtin(checker, call, builtin);

  if (symbol)
    shader_error(
        checker, node_name_span(call),
        _("“%s” is a SUB, which a shader cannot call. Make it a FUNCTION that returns a value"),
        symbol->spelling);
  else
    shader_report_unknown(checker, call, true);
  EACH_NODE (argument, call->items)
    if (argument->kind != NODE_STRING)
      shader_check_value(checker, argument);
  return shader_fault(checker);
}
