#include "lang/builtin.h"

#include <string.h>

#include "base/i18n.h"

/* Counts `index` down through the topics that it passes. */
static const Topic *
find_topic(const Library *library, size_t *index)
{
  const Topic *inherited = library->base ? find_topic(library->base, index) : NULL;
  if (inherited)
    return inherited;
  for (const Topic *const *topic = library->topics; *topic; topic++)
    if ((*index)-- == 0)
      return *topic;
  return NULL;
}

const Topic *
library_topic(const Library *library, size_t index)
{
  return find_topic(library, &index);
}

static size_t
described_arguments(const Builtin *builtin)
{
  size_t count = 0;
  while (count < BUILTIN_MAX_ARGUMENTS && builtin->arguments[count].name)
    count++;
  return count;
}

size_t
builtin_least_arguments(const Builtin *builtin)
{
  size_t count = described_arguments(builtin);
  while (count > 0 && builtin->arguments[count - 1].optional)
    count--;
  return count;
}

size_t
builtin_most_arguments(const Builtin *builtin)
{
  return builtin->flags & BUILTIN_VARIADIC ? SIZE_MAX : described_arguments(builtin);
}

const Argument *
builtin_argument(const Builtin *builtin, size_t index)
{
  size_t count = described_arguments(builtin);
  if (index < count)
    return &builtin->arguments[index];
  return count > 0 && builtin->flags & BUILTIN_VARIADIC ? &builtin->arguments[count - 1] : NULL;
}

const Property *
builtin_property(const Builtin *builtin, const char *name)
{
  for (const Property *const *property = builtin->properties; property && *property; property++)
    if (strcmp((*property)->value.name, name) == 0)
      return *property;
  return NULL;
}

void
builtin_signature(const Builtin *builtin, Buffer *out)
{
  size_t count = described_arguments(builtin), least = builtin_least_arguments(builtin);
  bool bracketed = builtin->form == BUILTIN_FUNCTION || builtin->form == BUILTIN_OBJECT;

  buffer_add_text(out, builtin->name);
  if (bracketed || count > 0)
    buffer_add_char(out, bracketed ? '(' : ' ');
  for (size_t i = 0; i < count; i++)
    buffer_format(out, "%s%s%s", i >= least ? "[" : "", i > 0 ? ", " : "",
                  builtin->arguments[i].name);
  if (builtin->flags & BUILTIN_VARIADIC)
    buffer_add_text(out, ", …");
  for (size_t i = least; i < count; i++)
    buffer_add_char(out, ']');
  if (bracketed)
    buffer_add_char(out, ')');
  if (builtin->properties)
    buffer_add_text(out, builtin->form == BUILTIN_OBJECT ? ".…" : " !! …");
}

void
kinds_describe(Kinds kinds, Buffer *out)
{
  /* Wider sets come before their members, so that the shortest wording is found. */
  static const struct {
    Kinds kinds;
    const char *words;
  } wordings[] = {
      {KINDS_ANY, N_("any value")},     {KINDS_NUMBER, N_("a number")},
      {KINDS_VECTOR, N_("a vector")},   {KINDS_PAIR, N_("a pair")},
      {KINDS_COLOR, N_("a color")},     {KINDS_TRIPLE, N_("a vector of 3 numbers")},
      {KINDS_QUAD, N_("a color")},      {KINDS_STRING, N_("a string")},
      {KINDS_LIST, N_("a list")},       {KINDS_MAP, N_("a map")},
      {KINDS_ROUTINE, N_("a routine")}, {KINDS_NOTHING, N_("NOTHING")},
  };

  unsigned left = kinds;
  for (size_t i = 0; i < COUNT_OF(wordings); i++) {
    if ((left & wordings[i].kinds) != wordings[i].kinds)
      continue;
    bool first = left == kinds;
    left &= ~(unsigned)wordings[i].kinds;
    if (!first)
      buffer_add_text(out, left ? ", " : _(" or "));
    buffer_add_text(out, _(wordings[i].words));
  }
}

void
argument_describe(const Argument *argument, Buffer *out)
{
  if (argument->kinds == KINDS_QUAD)
    buffer_add_text(out, _("a vector of 4 numbers"));
  else
    kinds_describe(argument->kinds, out);
}

const char *
argument_advice(const Argument *argument, Kinds given)
{
  if (argument->kinds == KINDS_STRING && given == KINDS_NUMBER)
    return _("STR turns any value into a string");
  if (argument->kinds & KINDS_PAIR && given == KINDS_NUMBER)
    return _("A pair is two numbers in brackets of their own, as in (10, 20)");
  if ((argument->kinds & KINDS_NUMERIC) == KINDS_COLOR)
    return _("A color is written as #FF8000 or RGB(1, 0.5, 0)");
  return NULL;
}
