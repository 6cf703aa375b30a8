/* The list of the language's topics, and the few built-ins that belong to none. */
#include "lang/library/library.h"

#include "lang/shader/shader.h"

static bool
call_assert(NativeCall *call)
{
  const Node *condition = vm_node(call->vm)->items;
  bool holds;
  if (!vm_test_truth(call->vm, condition, call->arguments[0], &holds))
    return false;
  if (holds)
    return true;

  Buffer message = {0};
  if (call->count > 1) {
    value_print(call->arguments[1], sizeof(Problem), &message);
    native_fail(call, _("an ASSERT failed: %s"), buffer_text(&message));
  } else {
    native_fail(call, _("an ASSERT failed: %s is not true"), vm_quote(call->vm, condition).text);
  }
  buffer_free(&message);
  return false;
}

static const Builtin builtins[] = {
    {"PRINT", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_PROGRAM | BUILTIN_VARIADIC,
     .arguments = {{"value", KINDS_ANY, .optional = true}}, .intrinsic = INTRINSIC_PRINT,
     .help = N_(
         "Writes values to the console. A semicolon joins two, a comma puts a tab between them, and either one at the end keeps the line open."),
     .example = "lives = 3\nPRINT \"Lives: \"; lives   ' expect: Lives: 3\n"},
    {"ASSERT", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_PROGRAM,
     .arguments = {{"condition", KINDS_ANY}, {"message", KINDS_ANY, .optional = true}},
     .intrinsic = INTRINSIC_ASSERT, .call = call_assert,
     .help = N_(
         "Stops the program with an error unless the condition is true. It catches a mistake close to where it was made."),
     .example =
         "lives = 3\nASSERT lives >= 0, \"lives went below zero\"\nPRINT \"fine\"   ' expect: fine\n"},
    {"SWAP", .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_PROGRAM,
     .arguments = {{"a", KINDS_ANY}, {"b", KINDS_ANY}}, .intrinsic = INTRINSIC_SWAP,
     .help = N_("Exchanges the values of two variables, or of parts such as list[0] and p.x."),
     .example = "a = 1\nb = 2\nSWAP a, b\nPRINT a; b   ' expect: 21\n"},
    {"INVOKE", .form = BUILTIN_FUNCTION, .flags = BUILTIN_IN_PROGRAM | BUILTIN_VARIADIC,
     .arguments = {{"routine", KINDS_ROUTINE}, {"value", KINDS_ANY, .optional = true}},
     .result = KINDS_ANY, .intrinsic = INTRINSIC_INVOKE,
     .help = N_(
         "Calls a routine that is held as a value, which @name gives. One in a map or a list is called as item.action(1) or list[0](1)."),
     .example =
         "scene = @title\nINVOKE(scene, 3)   ' expect: Lives: 3\n\nSUB title(lives)\n    PRINT \"Lives: \"; lives\nEND SUB\n"},
    {"TRUE", .form = BUILTIN_VALUE, .flags = EVERYWHERE, .result = KINDS_NUMBER,
     .intrinsic = INTRINSIC_TRUE,
     .help = N_("The number 1, which a comparison gives when it holds."),
     .example = "alive = TRUE\nIF alive THEN PRINT \"alive\"   ' expect: alive\n"},
    {"FALSE", .form = BUILTIN_VALUE, .flags = EVERYWHERE, .result = KINDS_NUMBER,
     .intrinsic = INTRINSIC_FALSE,
     .help = N_("The number 0, which a comparison gives when it does not hold."),
     .example = "PRINT (2 > 3) = FALSE   ' expect: 1\n"},
    {"NOTHING", .form = BUILTIN_VALUE, .flags = BUILTIN_IN_PROGRAM | BUILTIN_PURE,
     .result = KINDS_NOTHING, .intrinsic = INTRINSIC_NOTHING,
     .help = N_(
         "No value at all. A key that a map does not have reads as NOTHING, and it counts as false."),
     .example =
         "hero = {name: \"Ada\"}\nIF hero.sword = NOTHING THEN PRINT \"unarmed\"   ' expect: unarmed\n"},
};

const Topic basics_topic = {N_("Basics"), builtins, COUNT_OF(builtins)};

const Library core_library = {
    .topics = (const Topic *const[]){&basics_topic, &numbers_topic, &vectors_topic, &patterns_topic,
                                     &chance_topic, &strings_topic, &collections_topic, &time_topic,
                                     &shading_topic, NULL}};
