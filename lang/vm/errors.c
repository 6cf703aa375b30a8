/* Run-time errors: where they are, how they name what is at fault, and how they are written. */
#include <stdio.h>

#include "base/utf8.h"
#include "lang/vm/machine.h"

enum {
  QUOTED_BYTES = 40,
  MOST_CALLS_AT_EACH_END = 8, /* of a long list of calls, those that are written */
};

Span
activation_span(const Activation *call)
{
  const Node *node = call->code->nodes[call->at - call->code->instructions];
  return node ? node->span : (Span){0};
}

void
vm_forget_error(Vm *vm)
{
  free((char *)vm->error.diagnostic.message);
  ARRAY_FREE(&vm->error.calls);
  vm->error = (VmError){0};
}

void
vm_place_error(Vm *vm, Span span)
{
  vm->error.diagnostic.span = span;
  vm->error.calls.count = 0;
  for (size_t depth = (size_t)(vm->call - vm->calls) + 1; depth-- > 0;) {
    const Activation *call = &vm->calls[depth];
    ARRAY_PUSH(&vm->error.calls,
               (VmCall){call->code->routine, call == vm->call ? span : activation_span(call)});
  }
}

bool
vm_vfail_at(Vm *vm, Span span, const char *format, va_list arguments)
{
  if (vm->status == VM_FAILED)
    return false;
  vm->status = VM_FAILED;

  Buffer message = {0};
  buffer_vformat(&message, format, arguments);
  vm->error.diagnostic = (Diagnostic){SEVERITY_ERROR, span, buffer_take(&message)};
  vm_place_error(vm, span);
  return false;
}

bool
vm_fail_at(Vm *vm, Span span, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  vm_vfail_at(vm, span, format, arguments);
  va_end(arguments);
  return false;
}

bool
vm_fail(Vm *vm, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  vm_vfail_at(vm, activation_span(vm->call), format, arguments);
  va_end(arguments);
  return false;
}

const VmError *
vm_error(const Vm *vm)
{
  return vm->status == VM_FAILED ? &vm->error : NULL;
}

Phrase
vm_quote(const Vm *vm, const Node *node)
{
  Span span = node->kind == NODE_FOR ? node_name_span(node) : node_ungrouped(node)->span;
  const Source *source =
      span.file < vm->program->sources.count ? program_source(vm->program, span) : vm->line_source;
  const char *text = source->text + span.start;
  size_t whole = span.end - span.start, size = 0;
  while (size < whole && text[size] != '\n' && text[size] != '\r' &&
         (size < QUOTED_BYTES || utf8_is_continuation(text[size])))
    size++;

  Phrase phrase;
  snprintf(phrase.text, sizeof phrase.text, "“%.*s%s”", (int)size, text, size < whole ? "…" : "");
  return phrase;
}

Phrase
vm_describe(const Vm *vm, const Node *node, Value value)
{
  Buffer kind = {0}, phrase = {0};
  kinds_describe(value.kind, &kind);
  NodeKind written = node_ungrouped(node)->kind;
  if (written == NODE_NUMBER || written == NODE_STRING || written == NODE_COLOR ||
      (written == NODE_NAME && node_ungrouped(node)->symbol->kind == SYMBOL_BUILTIN &&
       value.kind == KINDS_NOTHING)) {
    buffer_format(&phrase, _("this is %s"), kind.data);
  } else {
    buffer_format(&phrase, _("%s is %s"), vm_quote(vm, node).text, kind.data);
    if (value.kind != KINDS_NOTHING && written != NODE_LIST && written != NODE_MAP) {
      buffer_add_text(&phrase, ", ");
      value_summarize(value, QUOTED_BYTES, &phrase);
    }
  }

  Phrase result;
  snprintf(result.text, sizeof result.text, "%s", phrase.data);
  buffer_free(&kind);
  buffer_free(&phrase);
  return result;
}

static const char *
advice_for_nothing(const Node *node)
{
  switch (node_ungrouped(node)->kind) {
  case NODE_FIELD:
  case NODE_INDEX:
    return N_(
        "A key that a map does not have reads as NOTHING: check its spelling, or set it first");
  case NODE_CALL:
    return N_(
        "A FUNCTION that ends without RETURN gives NOTHING: see that it always returns a value");
  default: return N_("Give it a value first, or test for NOTHING with IF");
  }
}

bool
vm_fail_kind(Vm *vm, const Node *node, Value value, const char *need, const char *advice)
{
  /* TRANSLATORS: what is needed, what was found, and what to do. */
  return vm_fail_at(vm, node->span, _("%s, but %s. %s"), _(need), vm_describe(vm, node, value).text,
                    _(value.kind == KINDS_NOTHING ? advice_for_nothing(node) : advice));
}

static void
print_call(const Vm *vm, const VmCall *call, const char *folder, Buffer *out)
{
  const Source *source = program_source(vm->program, call->span);
  Position position = source_position(source, call->span.start);
  const Node *node = call->routine ? call->routine->node : NULL;
  buffer_add_text(out, "  ");
  if (!node)
    buffer_add_text(out, _("at the top level"));
  else if (node->kind == NODE_BEHAVIOR)
    buffer_format(out, _("in the behavior “%s”"), node->value->string->text);
  else
    buffer_format(out, _("in %s"), node->symbol->spelling);
  buffer_format(out, " (%s%s:%u:%u)\n", folder, source->path, position.line, position.column);
}

void
vm_print_error(const Vm *vm, const char *folder, Buffer *out)
{
  const Diagnostic *diagnostic = &vm->error.diagnostic;
  diagnostic_print(diagnostic, program_source(vm->program, diagnostic->span), folder, out);

  const VmCall *calls = vm->error.calls.items;
  size_t count = vm->error.calls.count;
  for (size_t i = 0, written = 0; count > 1 && i < count; i++, written++) {
    print_call(vm, &calls[i], folder, out);
    size_t skipped = 0;
    if (written >= MOST_CALLS_AT_EACH_END && count - i > MOST_CALLS_AT_EACH_END)
      skipped = count - i - MOST_CALLS_AT_EACH_END;
    while (i + skipped + 1 < count && span_compare(calls[i].span, calls[i + skipped + 1].span) == 0)
      skipped++;
    if (skipped > 1) {
      buffer_add_text(out, "  ");
      buffer_format(out, PLURAL("… and %zu more call", "… and %zu more calls", skipped), skipped);
      buffer_add_char(out, '\n');
      i += skipped;
    }
  }
}
