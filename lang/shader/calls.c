/* Checks the calls in a shader: to its own functions, the program's, and the built-ins. */
#include "lang/shader/checker.h"
#include "lang/shader/grain.h"

/* Until a variable is assigned, its name may still mean a picture. */
static Term *
check_arguments(Checker *checker, Node *first)
{
  Term *terms = NULL, **end = &terms;
  EACH_NODE (node, first) {
    const Local *local = node->kind == NODE_NAME ? shader_find_local(checker, node->name) : NULL;
    bool is_unset = local && local->assignments == 0 && !checker->scope->loop;
    *end = is_unset ? shader_read_picture_name(checker, node) : NULL;
    if (!*end)
      *end = shader_check_argument(checker, node);
    end = &(*end)->next;
  }
  return terms;
}

static Term *
call_function(Checker *checker, Node *call, Symbol *symbol, bool is_foreign)
{
  /* The tree is the checker's to annotate; a symbol only lends it out read-only. */
  Node *routine = (Node *)symbol->definition;
  shader_note_symbol(checker, call, symbol);
  symbol->is_read = true;

  Term *arguments = check_arguments(checker, call->items);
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
  checker->shader->fine_reads -= term_rounds_uv(checker->shader, term);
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
  bool is_grey = is_opaque && arguments->width == 1 && !arguments->next;
  Term *color = is_grey ? arguments
                        : flatten(checker, call, builtin, arguments, 4 - is_opaque, 4 - is_opaque);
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

/* Whether each argument has a width that the built-in's row allows. */
static bool
check_widths(Checker *checker, const Node *call, const Builtin *builtin, const Term *arguments)
{
  const Node *written = call->items;
  for (size_t i = 0; arguments; arguments = arguments->next, written = written->next, i++) {
    const Argument *described = builtin_argument(builtin, i);
    if (!(described->kinds & KINDS_NUMERIC) || described->kinds & kinds_of_width(arguments->width))
      continue;
    Buffer wanted = {0};
    kinds_describe(described->kinds, &wanted);
    shader_error(checker, written->span, _("%s needs %s here, but this is %s. Write %s"),
                 builtin->name, buffer_text(&wanted), shader_describe_width(arguments->width),
                 signature_of(checker, builtin));
    buffer_free(&wanted);
    return false;
  }
  return true;
}

static Term *
call_texture(Checker *checker, const Node *call, const Builtin *builtin, Term *picture)
{
  picture->next = flatten(checker, call, builtin, picture->next, 2, 2);
  return new_builtin(checker, call, builtin->intrinsic, 4, picture);
}

/* 0 where the length is not known until the shader runs. */
static size_t
length_of(const Term *list)
{
  return list->kind == TERM_LIST ? list->list->count : term_operand_count(list);
}

static Term *
call_ramp(Checker *checker, const Node *call, Term *arguments)
{
  const Term *values = arguments->next, *places = values->next;
  const Node *written = call->items->next->next;
  if (places && places->width > 1)
    shader_error(checker, written->span,
                 _("the places of a RAMP are single numbers, as in [0, 0.2, 1]"));
  else if (places && length_of(values) && length_of(places) &&
           length_of(values) != length_of(places))
    shader_error(checker, written->span,
                 _("RAMP needs one place for each value, but has %zu values and %zu places"),
                 length_of(values), length_of(places));
  else
    return new_builtin(checker, call, INTRINSIC_RAMP, values->width, arguments);
  return shader_fault(checker);
}

static uint32_t
result_width(Checker *checker, const Node *call, const Builtin *builtin, const Term *arguments)
{
  switch (builtin->intrinsic) {
  case INTRINSIC_IIF: return shared_width(checker, call, arguments->next);
  case INTRINSIC_FRACTAL:
  case INTRINSIC_ROTATE:
  case INTRINSIC_TOHSV:
  case INTRINSIC_TEXTURESIZE:
  case INTRINSIC_LEN: return width_of_kinds(builtin->result);
  default: break;
  }
  uint32_t width = shared_width(checker, call, arguments);
  bool is_fixed = __builtin_popcount(builtin->result) == 1;
  return is_fixed && width ? width_of_kinds(builtin->result) : width;
}

static Term *
apply_builtin(Checker *checker, const Node *call, const Builtin *builtin, Term *arguments)
{
  Intrinsic intrinsic = builtin->intrinsic;
  switch (intrinsic) {
  case INTRINSIC_RGB:
  case INTRINSIC_RGBA: return call_color(checker, call, builtin, arguments);
  case INTRINSIC_PX:
  case INTRINSIC_OWNTEXTURE: return call_with_place(checker, call, builtin, arguments);
  case INTRINSIC_TEXTURE:
  case INTRINSIC_SMOOTHTEXTURE: return call_texture(checker, call, builtin, arguments);
  case INTRINSIC_RND:
  case INTRINSIC_NOISE:
  case INTRINSIC_CELLS:
    return new_builtin(
        checker, call, intrinsic, 1,
        flatten(checker, call, builtin, arguments, 1, intrinsic == INTRINSIC_RND ? 2 : 3));
  case INTRINSIC_HSV:
    return new_builtin(checker, call, intrinsic, 4,
                       flatten(checker, call, builtin, arguments, 3, 3));
  default: break;
  }

  if (!check_widths(checker, call, builtin, arguments))
    return shader_fault(checker);
  if (intrinsic == INTRINSIC_RAMP)
    return call_ramp(checker, call, arguments);
  if (intrinsic == INTRINSIC_FWIDTH) {
    checker->code->reads_neighbours = true;
    checker->shader->fine_reads++;
  }
  return new_builtin(checker, call, intrinsic, result_width(checker, call, builtin, arguments),
                     arguments);
}

static bool
check_argument_count(Checker *checker, const Node *call, const Builtin *builtin)
{
  size_t given = node_count(call->items);
  /* A place may be written as its two numbers. */
  bool takes_place = builtin->intrinsic == INTRINSIC_OWNTEXTURE ||
                     builtin->intrinsic == INTRINSIC_TEXTURE ||
                     builtin->intrinsic == INTRINSIC_SMOOTHTEXTURE;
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

/* In a shader, an argument that is described as a string is a picture. */
static Term *
check_described(Checker *checker, const Builtin *builtin, size_t index, Node *node)
{
  const Argument *described = builtin_argument(builtin, index);
  Kinds kinds = described ? described->kinds : KINDS_NUMERIC;
  if (builtin->intrinsic == INTRINSIC_IIF && index == 0)
    return shader_check_condition(checker, node);
  if (kinds & KINDS_NUMERIC)
    return shader_check_value(checker, node);
  if (!(kinds & KINDS_LIST))
    return shader_check_picture(checker, node);
  return builtin->intrinsic == INTRINSIC_RAMP && node->kind == NODE_LIST
             ? shader_check_row(checker, node)
             : shader_check_list(checker, node);
}

static Term *
call_builtin(Checker *checker, Node *call, Symbol *symbol)
{
  const Builtin *builtin = symbol->builtin;
  shader_note_symbol(checker, call, symbol);

  Term *arguments = NULL, **end = &arguments;
  bool is_sound = true;
  size_t index = 0;
  EACH_NODE (node, call->items) {
    *end = check_described(checker, builtin, index++, node);
    is_sound &= (*end)->width > 0;
    end = &(*end)->next;
  }
  if (!check_argument_count(checker, call, builtin) || !is_sound || !arguments)
    return shader_fault(checker);
  return apply_builtin(checker, call, builtin, arguments);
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
    if (argument->kind != NODE_STRING && argument->kind != NODE_LIST)
      shader_check_argument(checker, argument);
  return shader_fault(checker);
}
