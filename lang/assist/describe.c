#include "lang/assist/describe.h"

#include <string.h>

#include "base/i18n.h"
#include "base/number.h"

enum { MOST_COMMENT_LINES = 6 };

void
describe_builtin(const Builtin *builtin, Description *out)
{
  builtin_signature(builtin, &out->code);
  if (builtin->help)
    buffer_add_text(&out->help, _(builtin->help));
}

void
describe_property(const Property *property, Description *out)
{
  buffer_format(&out->code, "%s(", property->value.name);
  out->active_start = out->code.size;
  argument_describe(&property->value, &out->code);
  out->active_end = out->code.size;
  buffer_add_char(&out->code, ')');
  if (property->help)
    buffer_add_text(&out->help, _(property->help));
}

static void
add_span(Buffer *out, const Program *program, Span span)
{
  buffer_add(out, program_source(program, span)->text + span.start, span.end - span.start);
}

/* The text of a line that holds nothing but a comment, or NULL. */
static const char *
comment_on(const Source *source, uint32_t line)
{
  const char *text = source->text + source_line(source, line).start;
  text += strspn(text, " \t");
  return *text == '\'' ? text + strspn(text, "' \t") : NULL;
}

/* The comment lines right above a definition are its help. */
static void
add_comment_above(Buffer *out, const Program *program, Span definition)
{
  const Source *source = program_source(program, definition);
  uint32_t line = source_position(source, definition.start).line, first = line;
  while (first > 1 && line - first < MOST_COMMENT_LINES && comment_on(source, first - 1))
    first--;
  for (uint32_t at = first; at < line; at++) {
    const char *text = comment_on(source, at);
    if (out->size > 0)
      buffer_add_char(out, at == first ? '\n' : ' ');
    buffer_add(out, text, strcspn(text, "\r\n"));
  }
}

static void
describe_routine(const Program *program, const Node *routine, Description *out)
{
  buffer_add_text(&out->code, routine->flags & NODE_IS_FUNCTION ? "FUNCTION " : "SUB ");
  routine_signature(program, routine, &out->code);
  add_comment_above(&out->help, program, routine->span);
}

static void
add_constant(Buffer *out, Constant constant)
{
  if (constant.kind == KINDS_STRING) {
    buffer_format(out, " = \"%s\"", constant.string->text);
  } else if (constant.kind == KINDS_NUMBER) {
    buffer_format(out, " = %s", number_format(constant.parts[0]).text);
  } else if (constant.kind) {
    for (size_t i = 0; i < constant_width(&constant); i++)
      buffer_format(out, "%s%s", i > 0 ? ", " : " = (",
                    number_format_digits(constant.parts[i], 7).text);
    buffer_add_char(out, ')');
  }
}

static const char *
what_it_is(const Symbol *symbol)
{
  if (symbol->definition->kind == NODE_USE)
    return _("A parameter with a control in the inspector.");
  if (symbol->definition->kind == NODE_CONST)
    return _("A constant.");
  switch (symbol->kind) {
  case SYMBOL_IN_SHADER: return _("A variable of this shader.");
  case SYMBOL_LOCAL: return _("A variable of this routine.");
  default: return _("A top-level variable.");
  }
}

void
describe_symbol(const Program *program, const Symbol *symbol, Description *out)
{
  const Node *definition = symbol->definition;
  if (symbol->kind == SYMBOL_BUILTIN) {
    describe_builtin(symbol->builtin, out);
    return;
  }
  if (definition->kind == NODE_ROUTINE) {
    describe_routine(program, definition, out);
    return;
  }

  if (definition->kind == NODE_USE) {
    add_span(&out->code, program, definition->span);
  } else if (definition->kind == NODE_CONST) {
    buffer_format(&out->code, "CONST %s", symbol->spelling);
    add_constant(&out->code, symbol->constant);
  } else {
    buffer_add_text(&out->code, symbol->spelling);
  }

  buffer_add_text(&out->help, what_it_is(symbol));
  if (symbol->kinds && symbol->kinds != KINDS_ANY) {
    Buffer kinds = {0};
    kinds_describe(symbol->kinds, &kinds);
    buffer_add_char(&out->help, ' ');
    buffer_format(&out->help, _("Its value is %s."), buffer_text(&kinds));
    buffer_free(&kinds);
  }
  add_comment_above(&out->help, program, definition->span);
}

/* An asset is shown by the line that defines it. */
static void
describe_asset(const Program *program, const Mention *mention, Description *out)
{
  Span definition;
  if (!mention_find_definition(program, mention, &definition)) {
    add_span(&out->code, program, mention->node->span);
    return;
  }
  const Source *source = program_source(program, definition);
  Span line = source_line(source, source_position(source, definition.start).line);
  line.start += (uint32_t)strspn(source->text + line.start, " \t");
  add_span(&out->code, program, line);
  add_comment_above(&out->help, program, definition);
}

void
describe_mention(const Program *program, const Mention *mention, Description *out)
{
  if (mention->kind == MENTION_SYMBOL)
    describe_symbol(program, mention->symbol, out);
  else if (mention->kind == MENTION_PROPERTY)
    describe_property(mention->property, out);
  else
    describe_asset(program, mention, out);
  out->active_start = out->active_end = 0;
}

/* Finds argument number `index` in the signature, whose names start after `skipped` bytes. */
static void
mark_argument(Description *out, size_t skipped, size_t index)
{
  const char *code = buffer_text(&out->code), *at = code + skipped;
  for (size_t i = 0;; i++) {
    at += strspn(at, " ,([");
    size_t size = strcspn(at, " ,()[]");
    if (size == 0 || *at == '!')
      return;
    if (i == index || strncmp(at, "…", size) == 0) {
      out->active_start = (size_t)(at - code);
      out->active_end = out->active_start + size;
      return;
    }
    at += size;
  }
}

bool
describe_call(const Program *program, const Place *place, Description *out)
{
  if (place->property) {
    describe_property(place->property, out);
  } else if (place->builtin) {
    describe_builtin(place->builtin, out);
    mark_argument(out, strlen(place->builtin->name), place->argument);
  } else if (place->callee) {
    describe_routine(program, place->callee, out);
    mark_argument(out, strcspn(buffer_text(&out->code), "("), place->argument);
  }
  return out->code.size > 0;
}

void
description_free(Description *description)
{
  buffer_free(&description->code);
  buffer_free(&description->help);
  *description = (Description){0};
}
