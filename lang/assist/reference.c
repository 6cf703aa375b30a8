#include "lang/assist/reference.h"

#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"

/* Help is plain text, in which no character may be taken for markup. */
static void
write_plain(const char *text, Buffer *out)
{
  for (; *text; text++) {
    if (strchr("\\`*|<[", *text))
      buffer_add_char(out, '\\');
    buffer_add_char(out, *text);
  }
}

static void
write_kinds(const Argument *argument, Buffer *out)
{
  argument_describe(argument, out);
  for (const char *const *choice = argument->choices; choice && *choice; choice++)
    buffer_format(out, "%s`\"%s\"`", choice == argument->choices ? ": " : " ", *choice);
}

static void
write_arguments(const Builtin *builtin, Buffer *out)
{
  size_t start = out->size;
  for (size_t i = 0; i < BUILTIN_MAX_ARGUMENTS && builtin->arguments[i].name; i++) {
    buffer_format(out, "- `%s`: ", builtin->arguments[i].name);
    write_kinds(&builtin->arguments[i], out);
    buffer_add_char(out, '\n');
  }
  if (builtin->result) {
    buffer_format(out, "- %s ", _("Result:"));
    kinds_describe(builtin->result, out);
    buffer_add_char(out, '\n');
  }
  if (builtin->alias)
    buffer_format(out, "- %s `%s`\n", _("Also written:"), builtin->alias);
  if (out->size > start)
    buffer_add_char(out, '\n');
}

static void
write_properties(const Builtin *builtin, Buffer *out)
{
  buffer_format(out, "| %s | %s | %s |\n|---|---|---|\n", _("Property"), _("Value"), _("Meaning"));
  for (const Property *const *property = builtin->properties; *property; property++) {
    buffer_format(out, "| `%s` | ", (*property)->value.name);
    write_kinds(&(*property)->value, out);
    buffer_add_text(out, " | ");
    write_plain((*property)->help ? _((*property)->help) : "", out);
    buffer_add_text(out, " |\n");
  }
  buffer_add_char(out, '\n');
}

static const char *
where_it_works(const Builtin *builtin)
{
  if (builtin->flags & BUILTIN_IN_SHADER)
    return builtin->flags & BUILTIN_IN_PROGRAM ? _("in programs and shaders") : _("in shaders");
  return builtin->flags & BUILTIN_IN_PROGRAM ? NULL : _("in behaviors");
}

static void
write_builtin(const Builtin *builtin, Buffer *out)
{
  buffer_format(out, "### %s\n\n`", builtin->name);
  builtin_signature(builtin, out);
  const char *where = where_it_works(builtin);
  buffer_format(out, where ? "` (%s)\n\n" : "`\n\n", where);
  write_plain(_(builtin->help), out);
  buffer_add_text(out, "\n\n");
  write_arguments(builtin, out);
  if (builtin->properties)
    write_properties(builtin, out);

  size_t size = strlen(builtin->example);
  buffer_format(out, "```basic\n%s%s```\n\n", builtin->example,
                size > 0 && builtin->example[size - 1] == '\n' ? "" : "\n");
}

void
reference_write_topic(const Topic *topic, Buffer *out)
{
  buffer_format(out, "## %s\n\n", _(topic->title));
  for (size_t i = 0; i < topic->count; i++)
    write_builtin(&topic->builtins[i], out);
}

static void
write_contents_row(const Topic *topic, Buffer *out)
{
  buffer_format(out, "| [%s](#", topic->title);
  for (const char *letter = topic->title; *letter; letter++)
    if (*letter != ',')
      buffer_add_char(out, *letter == ' ' ? '-' : ascii_lower(*letter));
  buffer_add_text(out, ") |");
  for (size_t i = 0; i < topic->count; i++)
    buffer_format(out, " `%s`", topic->builtins[i].name);
  buffer_add_text(out, " |\n");
}

void
reference_write(const Library *library, Buffer *out)
{
  buffer_add_text(
      out,
      "# Reference\n\n"
      "Every built-in, with an example that is a whole program. Arguments in [square brackets] may be\n"
      "left out, and `!! …` stands for any of the properties listed. This page is made from the table\n"
      "of built-ins by `meson compile -C build reference`.\n\n"
      "| Subject | Built-ins |\n|---|---|\n");
  const Topic *topic;
  for (size_t t = 0; (topic = library_topic(library, t)); t++)
    write_contents_row(topic, out);
  buffer_add_char(out, '\n');
  for (size_t t = 0; (topic = library_topic(library, t)); t++)
    reference_write_topic(topic, out);
  buffer_truncate(out, out->size - 1);
}
