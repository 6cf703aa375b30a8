/* fill-names TEMPLATE: writes the language definition, with the names from the table of built-ins.
 */
#include <glib.h>
#include <stdio.h>

#include "engine/engine.h"
#include "lang/syntax/lexer.h"

#define FORM(form) (1U << (form))

static const struct {
  const char *placeholder;
  BuiltinFlags places;
  unsigned forms;
} groups[] = {
    {"@COMMANDS@", BUILTIN_IN_PROGRAM | BUILTIN_IN_BEHAVIOR, FORM(BUILTIN_COMMAND)},
    {"@FUNCTIONS@", BUILTIN_IN_PROGRAM, FORM(BUILTIN_FUNCTION) | FORM(BUILTIN_OBJECT)},
    {"@VALUES@", BUILTIN_IN_PROGRAM, FORM(BUILTIN_VALUE)},
    {"@SHADER_FUNCTIONS@", BUILTIN_IN_SHADER, FORM(BUILTIN_FUNCTION)},
    {"@SHADER_VALUES@", BUILTIN_IN_SHADER, FORM(BUILTIN_VALUE)},
};

/* A function that changes something may be written as a command: PUSH list, 1. */
static unsigned
forms_of(const Builtin *builtin)
{
  bool acts = builtin->form == BUILTIN_FUNCTION && !(builtin->flags & BUILTIN_PURE);
  return FORM(builtin->form) | (acts ? FORM(BUILTIN_COMMAND) : 0);
}

static void
add_alternative(GString *pattern, const char *name)
{
  if (name)
    g_string_append_printf(pattern, "%s%s", pattern->len > 0 ? "|" : "", name);
}

static void
fill_builtins(GString *text, const char *placeholder, BuiltinFlags places, unsigned forms)
{
  g_autoptr(GString) pattern = g_string_new(NULL);
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(&engine_library, t)); t++)
    for (const Builtin *row = topic->builtins; row < topic->builtins + topic->count; row++)
      if (row->flags & places && forms_of(row) & forms) {
        add_alternative(pattern, row->name);
        add_alternative(pattern, row->alias);
      }
  g_string_replace(pattern, " ", "\\s+", 0);
  g_string_replace(text, placeholder, pattern->str, 0);
}

static void
fill_reserved_words(GString *text)
{
  g_autoptr(GString) pattern = g_string_new(NULL);
  for (Word word = WORD_NONE + 1; word_is_reserved(word); word++)
    add_alternative(pattern, word_text(word));
  g_string_replace(text, "@RESERVED@", pattern->str, 0);
}

int
main(int argc, char **argv)
{
  g_autofree char *template = NULL;
  if (argc != 2 || !g_file_get_contents(argv[1], &template, NULL, NULL)) {
    g_printerr("usage: fill-names TEMPLATE\n");
    return 2;
  }

  g_autoptr(GString) text = g_string_new(template);
  fill_reserved_words(text);
  for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
    fill_builtins(text, groups[i].placeholder, groups[i].places, groups[i].forms);
  return fputs(text->str, stdout) < 0;
}
