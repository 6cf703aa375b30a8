#include "ui/debugger/listing.h"

#include <glib/gi18n.h>

enum {
  LIMIT_LISTED_PARTS = 200, /* of one list or map */
  LIMIT_LISTED_LINES = 3000,
  SUMMARY_BYTES = 120,
};

typedef struct {
  GArray *lines;
  GHashTable *open;
} Listing;

void
line_clear(Line *line)
{
  g_free(line->path);
  g_free(line->name);
  g_free(line->value);
}

/* As it was most likely written. NULL unless that gives exactly this value. */
static char *
color_text(Value value)
{
  guint32 bytes = 0;

  for (size_t i = 0; i < 4; i++) {
    double byte = value.kind == KINDS_QUAD ? round(value.parts[i] * 255.0) : -1;
    if (!(byte >= 0 && byte <= 255) || (float)(byte / 255) != value.parts[i])
      return NULL;
    bytes = bytes << 8 | (guint32)byte;
  }
  return (bytes & 0xFF) == 0xFF ? g_strdup_printf("#%06X", bytes >> 8)
                                : g_strdup_printf("#%08X", bytes);
}

char *
debugger_value_text(Value value, size_t most)
{
  char *color = color_text(value);
  Buffer text = {0};

  if (color)
    return color;
  value_summarize(value, most, &text);
  char *valid = g_utf8_make_valid(text.data, (gssize)text.size);
  buffer_free(&text);
  return valid;
}

/* On one line, so that all rows are of one height. */
static char *
summary_of(Value value)
{
  return g_strdelimit(debugger_value_text(value, SUMMARY_BYTES), "\r\n\t", ' ');
}

/* Takes over the line's strings. Gives whether its parts are to follow. */
static gboolean
add(Listing *listing, Line line)
{
  line.is_open = line.has_parts && g_hash_table_contains(listing->open, line.path);
  if (line.is_lost)
    line.kind = LINE_FIXED;
  g_array_append_val(listing->lines, line);
  return line.is_open;
}

static gboolean
is_word(const char *text)
{
  return g_ascii_islower(*text) && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

static void add_value(Listing *listing, Line line, Value value);

static void
add_part(Listing *listing, const Line *whole, Value key, Value item)
{
  g_autofree char *written = summary_of(key);
  g_autofree char *word =
      key.kind == KINDS_STRING ? g_strndup(written + 1, strlen(written) - 2) : NULL;
  gboolean is_field = word && is_word(word);
  Line line = {is_field ? g_strdup_printf("%s.%s", whole->path, word)
                        : g_strdup_printf("%s[%s]", whole->path, written),
               is_field ? g_strdup(word) : g_strdup_printf("[%s]", written),
               .depth = whole->depth + 1, .kind = LINE_EDITABLE};

  /* A key that had to be shortened or tidied would name another entry. */
  g_autofree char *exact = debugger_value_text(key, 2 * SUMMARY_BYTES);
  if (!g_str_equal(exact, written) || whole->is_lost)
    line.is_lost = TRUE;
  add_value(listing, line, item);
}

static void
add_value(Listing *listing, Line line, Value value)
{
  size_t count = value.kind == KINDS_LIST  ? list_count(value.list)
                 : value.kind == KINDS_MAP ? map_count(value.map)
                                           : 0;
  g_autofree char *summary = summary_of(value);
  line.has_parts = count > 0;
  line.value =
      value.kind == KINDS_LIST && count > 3
          ? g_strdup_printf(ngettext("%zu item: %s", "%zu items: %s", count), count, summary)
          : g_steal_pointer(&summary);
  if (!add(listing, line))
    return;

  size_t listed = 0, cursor = 0;
  for (; listed < MIN(count, LIMIT_LISTED_PARTS) && listing->lines->len < LIMIT_LISTED_LINES;
       listed++) {
    Value key = value_number((double)listed), item;
    if (value.kind == KINDS_LIST)
      item = list_get(value.list, listed);
    else
      map_next(value.map, &cursor, &key, &item);
    add_part(listing, &line, key, item);
  }
  if (listed < count)
    add(listing,
        (Line){g_strconcat(line.path, "…", NULL), g_strdup("…"),
               g_strdup_printf(ngettext("%zu more: type its index or key below",
                                        "%zu more: type an index or key below", count - listed),
                               count - listed),
               line.depth + 1});
}

typedef struct {
  Listing *listing;
  const char *path;
} Sprite;

static void
add_property(void *context, const char *name, const char *value)
{
  const Sprite *sprite = context;
  add(sprite->listing,
      (Line){g_strdup_printf("%s.%s", sprite->path, name), g_strdup(name),
             g_strdelimit(g_utf8_make_valid(value, -1), "\r\n\t", ' '), 1, LINE_EDITABLE});
}

static void
add_sprite(Listing *listing, SheenDebugger *debugger, const Engine *engine)
{
  g_autofree char *path = picker_sprite_path(debugger);
  Span span;
  gboolean is_placed = engine_sprite_set_at(engine, debugger->sprite, &span);
  g_autofree char *place = is_placed ? debugger_place_text(engine_program(engine), span) : NULL;
  guint heading = listing->lines->len;

  if (add(listing, (Line){g_strdup(path), g_strdup(path), g_strdup(""), .has_parts = TRUE})) {
    if (place)
      add(listing, (Line){g_strconcat(path, "@", NULL), g_strdup(_("last set at")),
                          g_steal_pointer(&place), 1, LINE_LINK});
    if (!engine_describe_sprite(engine, debugger->sprite, add_property, &(Sprite){listing, path})) {
      Line *line = &g_array_index(listing->lines, Line, heading);
      g_free(line->value);
      line->value = g_strdup(_("no longer there"));
    }
  }
}

/* The space keeps its rows apart from those of a variable that is written the same. */
char *
debugger_watched_path(SheenDebugger *self)
{
  return g_strconcat(" ", self->watched, NULL);
}

static void
add_watched(Listing *listing, SheenDebugger *debugger, Vm *vm)
{
  Line line = {debugger_watched_path(debugger), g_strdup(debugger->watched)};
  Evaluated result;

  if (vm_evaluate(vm, debugger_depth(debugger), debugger->watched, EVALUATE_LOOKING, &result,
                  NULL)) {
    add_value(listing, line, result.value);
  } else {
    line.value = g_strdup(_("has no value here"));
    add(listing, line);
  }
}

static gboolean
is_hidden_by_local(const Routine *routine, const Symbol *variable)
{
  for (size_t i = 0; routine && !variable->routine && i < routine->locals.count; i++)
    if (routine->locals.items[i]->name == variable->name)
      return TRUE;
  return FALSE;
}

/* Constants whose values stand in the text are left out. */
static void
add_variables(Listing *listing, const Vm *vm, size_t depth, Symbol *const *variables, size_t count)
{
  for (size_t i = 0; i < count && listing->lines->len < LIMIT_LISTED_LINES; i++) {
    const Symbol *variable = variables[i];
    gboolean can_be_set = variable->kind == SYMBOL_GLOBAL || variable->kind == SYMBOL_LOCAL;
    if (!variable->constant.kind && !is_hidden_by_local(vm_call(vm, depth).routine, variable))
      add_value(listing,
                (Line){g_strdup(variable->spelling), g_strdup(variable->spelling),
                       .kind = can_be_set ? LINE_EDITABLE : LINE_FIXED},
                vm_variable(vm, depth, variable));
  }
}

GArray *
debugger_list_variables(SheenDebugger *debugger, GHashTable *open)
{
  Listing listing = {g_array_new(FALSE, FALSE, sizeof(Line)), open};
  Vm *vm = debugger_vm(debugger);

  g_array_set_clear_func(listing.lines, (GDestroyNotify)line_clear);
  if (!vm)
    return listing.lines;
  if (debugger->watched)
    add_watched(&listing, debugger, vm);
  if (debugger->has_sprite)
    add_sprite(&listing, debugger, debugger_engine(debugger));

  size_t depth = debugger_depth(debugger);
  const Routine *routine = vm_call(vm, depth).routine;
  if (routine)
    add_variables(&listing, vm, depth, routine->locals.items, routine->locals.count);
  add_variables(&listing, vm, depth, vm_program(vm)->globals.items, vm_program(vm)->globals.count);
  return listing.lines;
}
