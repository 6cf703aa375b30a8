/* Checks a SHADER block as a whole: its parameters, constants and functions, and its limits. */
#include "lang/shader/checker.h"
#include "lang/syntax/lexer.h"

bool
shader_error(Checker *checker, Span span, const char *format, ...)
{
  if (checker->is_trial)
    return false;
  checker->shader->is_broken = true;
  if (checker->is_muted || checker->has_given_up)
    return false;

  /* A function that is called with several kinds of value would repeat its faults. */
  Diagnostics *diagnostics = &checker->program->diagnostics;
  EACH_ITEM (Diagnostic, said, &diagnostics->list)
    if (said->severity == SEVERITY_ERROR && said->span.file == span.file &&
        said->span.start == span.start && said->span.end == span.end)
      return false;

  va_list arguments;
  va_start(arguments, format);
  diagnostics_add(diagnostics, SEVERITY_ERROR, span, format, arguments);
  va_end(arguments);
  return true;
}

void
shader_give_up(Checker *checker, Span span, const char *format, ...)
{
  if (checker->has_given_up)
    return;
  checker->has_given_up = checker->shader->is_broken = true;
  va_list arguments;
  va_start(arguments, format);
  diagnostics_add(&checker->program->diagnostics, SEVERITY_ERROR, span, format, arguments);
  va_end(arguments);
}

static void
reach_depth(Checker *checker, Span span, uint32_t depth)
{
  Scope *scope = checker->scope;
  if (depth - scope->outer_depth > scope->cost.depth)
    scope->cost.depth = depth - scope->outer_depth;
  if (depth > LIMIT_SHADER_DEPTH)
    shader_give_up(
        checker, span,
        _("this lies more than %d operations deep, counting each block or call around it as %d, which is the limit in a shader. Work it out in several steps"),
        LIMIT_SHADER_DEPTH, SHADER_BLOCK_DEPTH);
}

bool
shader_descend(Checker *checker, Span span, uint32_t levels)
{
  reach_depth(checker, span, checker->depth + levels);
  if (checker->has_given_up)
    return false;
  checker->depth += levels;
  return true;
}

void
shader_spend(Checker *checker, Span span, Cost cost)
{
  /* Trials and unused functions cost the GPU nothing, but must not hold up the checker. */
  enum { MOST_TERMS = (10 + LIMIT_SHADER_PASSES) * LIMIT_SHADER_OPERATIONS };
  Cost *total = &checker->scope->cost;

  if (checker->has_given_up)
    return;
  total->operations += cost.operations;
  total->pictures |= cost.pictures;
  reach_depth(checker, span, checker->depth + cost.depth);
  if (total->operations > LIMIT_SHADER_OPERATIONS || checker->term_count > MOST_TERMS)
    shader_give_up(
        checker, span,
        _("this shader has more than %d operations, counting a function once for each call. Make it simpler, or move some of the work into another pass"),
        LIMIT_SHADER_OPERATIONS);
}

/* A variable that hides a built-in value starts as that, if their widths turn out the same. */
static void
start_hiding_variables(Checker *checker)
{
  EACH_ITEM (Local, local, &checker->scope->locals) {
    const Builtin *builtin = local->hidden ? local->hidden->builtin : NULL;
    if (!builtin || width_of_kinds(builtin->result) != local->variable->width)
      continue;
    local->variable->initial = shader_builtin_value(checker, NULL, builtin);
  }
}

static void
warn_of_missing_set(Checker *checker)
{
  EACH_ITEM (Local, local, &checker->scope->locals) {
    const Node *statement = local->statement;
    if (local->name->word != WORD_COLOR || local->symbol->is_read || statement->kind != NODE_ASSIGN)
      continue;
    Diagnostics *diagnostics = &checker->program->diagnostics;
    Span name = statement->target->span;
    diagnostics_warning(
        diagnostics, name,
        _("this only sets a variable called “%s”. Write SET COLOR to color the pixel"),
        local->symbol->spelling);
    diagnostics_offer_name(diagnostics, (Span){name.file, statement->span.start, name.end},
                           "SET COLOR");
  }
}

/* Checks a NODE_ROUTINE or NODE_WHEN in `scope`, and gives its place among the instances. */
static size_t
check_function(Checker *checker, Node *node, Scope scope, const Term *arguments)
{
  Function *function = ARENA_NEW(&checker->program->arena, Function);
  size_t index = checker->instances.count;
  *function = (Function){.node = node,
                         .number = (uint32_t)index,
                         .pass = checker->pass,
                         .is_foreign = scope.is_foreign};
  ARRAY_PUSH(&checker->instances,
             (Instance){.function = function, .is_open = true, .is_trial = checker->is_trial});

  Scope *outer = checker->scope;
  bool was_muted = checker->is_muted;
  scope.function = function;
  scope.variables_end = &function->variables;
  scope.outer_depth = checker->depth;
  checker->scope = &scope;
  checker->is_muted = false;

  shader_declare_locals(checker, node, arguments);
  function->body = shader_check_block(checker, node->body);
  start_hiding_variables(checker);
  if (node->kind == NODE_WHEN)
    warn_of_missing_set(checker);
  else if (!scope.has_returned && !(node->flags & NODE_IS_UNCLOSED))
    shader_error(checker, node_name_span(node),
                 _("the function “%s” gives nothing back. End it with RETURN and a value"),
                 shader_spelling(checker, node));

  checker->scope = outer;
  checker->is_muted = was_muted;
  checker->instances.items[index].is_open = false;
  checker->instances.items[index].cost = scope.cost;
  ARRAY_FREE(&scope.locals);
  if (!checker->is_trial && !outer->is_uncalled && !scope.is_uncalled) {
    *checker->functions_end = function;
    checker->functions_end = &function->next;
  }
  return index;
}

static bool
is_same_handle(const Term *handle, const Term *argument)
{
  if (!handle || handle->kind != argument->kind)
    return !handle && !term_is_handle(argument);
  return handle->kind == TERM_LIST ? handle->list == argument->list
                                   : handle->picture == argument->picture;
}

static bool
takes(const Function *function, const Term *arguments)
{
  const Variable *parameter = function->variables;
  for (; arguments && parameter; arguments = arguments->next, parameter = parameter->next)
    if (arguments->width != parameter->width || !is_same_handle(parameter->handle, arguments))
      return false;
  return true;
}

const Function *
shader_instantiate(Checker *checker, Node *routine, bool is_foreign, const Term *arguments,
                   const Node *call)
{
  size_t found = SIZE_MAX;
  for (size_t i = 0; i < checker->instances.count; i++) {
    const Instance *instance = &checker->instances.items[i];
    if (instance->function->node != routine)
      continue;
    if (instance->is_open) {
      shader_error(
          checker, node_name_span(call),
          _("this call leads back into “%s”, but a shader cannot use recursion. Write a FOR loop instead"),
          shader_spelling(checker, routine));
      return NULL;
    }
    if ((checker->is_trial || !instance->is_trial) && instance->function->pass == checker->pass &&
        takes(instance->function, arguments))
      found = i;
  }
  if (found == SIZE_MAX) {
    Scope scope = {.is_foreign = is_foreign, .is_uncalled = checker->scope->is_uncalled};
    found = check_function(checker, routine, scope, arguments);
  }
  shader_spend(checker, node_name_span(call), checker->instances.items[found].cost);
  return checker->instances.items[found].function;
}

/* Names must be resolved, and plain faults found, in a function that nothing calls yet. */
static void
check_uncalled_functions(Checker *checker)
{
  EACH_ITEM (Member, member, &checker->members) {
    bool is_called = member->node->kind != NODE_ROUTINE;
    EACH_ITEM (Instance, instance, &checker->instances)
      is_called |= instance->function->node == member->node && !instance->is_trial;
    if (!is_called)
      check_function(checker, member->node, (Scope){.is_uncalled = true}, NULL);
  }
}

static void
check_constant(Checker *checker, Member *member)
{
  Node *node = member->node;
  Term *value = shader_check_argument(checker, node->value);
  member->constant = shader_fold(checker, value, node->symbol);
  if (member->constant)
    return;
  member->constant = shader_fault(checker);
  if (value->width)
    shader_error(checker, node->value->span,
                 _("this is not known until the shader runs. Move the line inside WHEN DRAWING"));
}

static bool
resolve_constant_name(Node *node, void *context)
{
  if (node->kind != NODE_NAME && node->kind != NODE_CALL)
    return true;
  shader_check_argument(context, node);
  return false;
}

static void
check_parameter(Checker *checker, Member *member, ShaderParameter *parameters)
{
  Node *node = member->node;
  node_walk(node->value, resolve_constant_name, checker);
  node_walk(node->range, resolve_constant_name, checker);

  const Parameter *parameter = parameter_check(checker->program, node);
  ShaderParameter *slot = &parameters[checker->shader->parameter_count];
  if (!parameter ||
      !shader_add_parameter(checker->shader, slot, parameter, &checker->program->diagnostics))
    return;
  member->parameter = slot;
  node->symbol->parameter = parameter;
  if (parameter->use == USE_IMAGE) {
    member->constant = shader_picture(checker, NULL, slot->index);
    node->symbol->kinds = KINDS_STRING;
  } else if (parameter->use == USE_LIST) {
    member->constant = shader_parameter_list(checker, slot);
    node->symbol->kinds = KINDS_LIST;
  } else {
    node->symbol->kinds = kinds_of_width(slot->width);
  }
}

static void
add_member(Checker *checker, Node *node, ShaderParameter *parameters)
{
  if (!node->name)
    return;
  if (checker->members.count == LIMIT_SHADER_NAMES) {
    shader_give_up(
        checker, node_name_span(node),
        _("a shader can have at most %d parameters, constants and functions. Remove some"),
        LIMIT_SHADER_NAMES);
    return;
  }
  if (shader_find_member(checker, node->name, node->kind == NODE_ROUTINE))
    shader_error(checker, node_name_span(node),
                 _("this shader already has a “%s”. Give one of them another name"),
                 shader_spelling(checker, node));

  Member member = {.node = node};
  node->symbol = program_new_symbol(checker->program, SYMBOL_IN_SHADER, node);
  if (node->kind == NODE_USE)
    check_parameter(checker, &member, parameters);
  else if (node->kind == NODE_CONST)
    check_constant(checker, &member);
  if (node->kind == NODE_WHEN) {
    uint32_t picture = SHADER_PICTURE_FIRST_PASS + (uint32_t)checker->shader->pass_count - 1;
    member.constant = shader_picture(checker, NULL, picture);
    node->symbol->kinds = KINDS_STRING;
  }
  ARRAY_PUSH(&checker->members, member);
}

/* Gives the WHEN DRAWING that has no name, if there is one. */
static Node *
check_members(Checker *checker, Node *block)
{
  size_t use_count = 0;
  EACH_NODE (node, block->body)
    use_count += node->kind == NODE_USE;
  ShaderParameter *parameters =
      ARENA_NEW_MANY(&checker->program->arena, ShaderParameter, use_count + 1);
  checker->shader->parameters = parameters;

  Node *drawing = NULL;
  EACH_NODE (node, block->body) {
    if (node->kind == NODE_USE || node->kind == NODE_CONST || node->kind == NODE_ROUTINE ||
        (node->kind == NODE_WHEN && node->name && shader_add_pass(checker, node)))
      add_member(checker, node, parameters);
    else if (node->kind != NODE_WHEN)
      shader_error(checker, node->span, _("this must stand between WHEN DRAWING and END WHEN"));
    else if (!node->name && drawing)
      shader_error(
          checker, shader_first_line(checker, node),
          _("a shader has only one WHEN DRAWING without a name. Give this one a name to make it a pass, or move its lines into the first"));
    else if (!node->name)
      drawing = node;
  }
  return drawing;
}

Span
shader_first_line(const Checker *checker, const Node *node)
{
  const Source *source = program_source(checker->program, node->span);
  Span line = source_line(source, source_position(source, node->span.start).line);
  return (Span){line.file, node->span.start, line.end < node->span.end ? line.end : node->span.end};
}

static bool
has_error_inside(const Program *program, Span span)
{
  EACH_ITEM (Diagnostic, diagnostic, &program->diagnostics.list)
    if (diagnostic->severity == SEVERITY_ERROR &&
        span_touches(span, diagnostic->span.file, diagnostic->span.start))
      return true;
  return program->diagnostics.error_count >= LIMIT_DIAGNOSTICS;
}

static void
check_pass(Checker *checker, uint32_t index)
{
  ShaderPass *pass = &checker->shader->passes[index];
  checker->pass = index;
  shader_check_pass_properties(checker, pass->node, pass);
  checker->shader->fine_reads = 0;
  /* The tree is the checker's to annotate; a pass only lends it out read-only. */
  size_t found = check_function(checker, (Node *)pass->node, (Scope){0}, NULL);
  const Instance *instance = &checker->instances.items[found];
  checker->code->drawings[index] = instance->function;
  shader_finish_pass(checker, pass, instance->function, instance->cost);
}

Shader *
shader_check(Program *program, Node *block)
{
  Shader *shader = ARENA_NEW(&program->arena, Shader);
  ShaderCode *code = ARENA_NEW(&program->arena, ShaderCode);
  *shader = (Shader){.name = block->name ? block->name : names_add_folded(&program->names, "", 0),
                     .node = block,
                     .source = program_source(program, block->span),
                     .code = code};
  Scope outside = {0};
  Checker checker = {.program = program,
                     .shader = shader,
                     .code = code,
                     .functions_end = &code->functions,
                     .scope = &outside};

  Node *drawing = check_members(&checker, block);
  if (!drawing) {
    /* With no SET COLOR the pixel is left as it is, and so it is with no block to hold one. */
    drawing = ARENA_NEW(&program->arena, Node);
    *drawing = (Node){.kind = NODE_WHEN, .span = block->span};
  }
  shader->passes[shader->pass_count].node = drawing;
  for (size_t pass = 0; pass <= shader->pass_count; pass++)
    check_pass(&checker, (uint32_t)pass);
  check_uncalled_functions(&checker);

  shader->is_broken |= has_error_inside(program, block->span);
  Span place;
  Problem problem;
  if (!shader->is_broken && !shader_survey_loops(shader, &place, &problem))
    shader_error(&checker, place, "%s", problem.message);
  ARRAY_FREE(&checker.top_lists);
  ARRAY_FREE(&checker.members);
  ARRAY_FREE(&checker.instances);
  return shader;
}
