/* The calls, and the rows of the tree of variables, as plain text. Values do not outlast a run of
 * the program, so the tree is listed afresh each time, and a row is known by the code that reaches
 * its value. */
#include "base/i18n.h"
#include "base/number.h"
#include "runner/runner.h"

enum {
  LIMIT_LISTED_PARTS = 200, /* of one list or map */
  SUMMARY_BYTES = 120,
};

typedef struct {
  GVariantBuilder lines;
  size_t count;
  GHashTable *open; /* the paths whose parts are listed */
} Listing;

typedef struct {
  const char *path, *name, *value;
  int depth;
  LineKind kind;
  bool has_parts;
  bool is_lost; /* its path does not lead to it */
} Line;

/* On one line, so that all rows are of one height. */
static char *
summary_of(Value value)
{
  return g_strdelimit(debugger_value_text(value, SUMMARY_BYTES), "\r\n\t", ' ');
}

/* Gives whether its parts are to follow. */
static bool
add(Listing *listing, Line line)
{
  bool is_open = line.has_parts && g_hash_table_contains(listing->open, line.path);

  g_variant_builder_add(&listing->lines, TYPE_LINE, line.path, line.name, line.value, line.depth,
                        line.is_lost ? LINE_FIXED : line.kind, line.has_parts, is_open);
  listing->count++;
  return is_open;
}

static bool
is_word(const char *text)
{
  return g_ascii_islower(*text) && !text[strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789_")];
}

static void add_value(Listing *listing, Line line, Value value);

static void
add_part(Listing *listing, const Line *whole, Value key, Value item)
{
  g_autofree char *written = summary_of(key);
  g_autofree char *exact = debugger_value_text(key, 2 * SUMMARY_BYTES);
  g_autofree char *word =
      key.kind == KINDS_STRING ? g_strndup(written + 1, strlen(written) - 2) : NULL;
  bool is_field = word && is_word(word);
  g_autofree char *name = is_field ? g_strdup(word) : g_strdup_printf("[%s]", written);
  g_autofree char *path = g_strconcat(whole->path, is_field ? "." : "", name, NULL);

  /* A key that had to be shortened or tidied would name another entry. */
  add_value(listing,
            (Line){path, name, .depth = whole->depth + 1, .kind = LINE_EDITABLE,
                   .is_lost = whole->is_lost || !g_str_equal(exact, written)},
            item);
}

static void
add_rest(Listing *listing, const Line *whole, size_t count)
{
  g_autofree char *path = g_strconcat(whole->path, "…", NULL);
  g_autofree char *remark = g_strdup_printf(PLURAL("%zu more: type its index or key below",
                                                   "%zu more: type an index or key below", count),
                                            count);

  add(listing, (Line){path, "…", remark, whole->depth + 1});
}

static void
add_value(Listing *listing, Line line, Value value)
{
  size_t count = value.kind == KINDS_LIST  ? list_count(value.list)
                 : value.kind == KINDS_MAP ? map_count(value.map)
                                           : 0;
  g_autofree char *summary = summary_of(value);
  g_autofree char *counted =
      g_strdup_printf(PLURAL("%zu item: %s", "%zu items: %s", count), count, summary);
  line.has_parts = count > 0;
  line.value = value.kind == KINDS_LIST && count > 3 ? counted : summary;
  if (!add(listing, line))
    return;

  size_t listed = 0, cursor = 0;
  for (; listed < MIN(count, LIMIT_LISTED_PARTS) && listing->count < LIMIT_LISTED_LINES; listed++) {
    Value key = value_number((double)listed), item;
    if (value.kind == KINDS_LIST)
      item = list_get(value.list, listed);
    else
      map_next(value.map, &cursor, &key, &item);
    add_part(listing, &line, key, item);
  }
  if (listed < count)
    add_rest(listing, &line, count - listed);
}

typedef struct {
  Listing *listing;
  const char *path;
} SpriteLines;

static void
add_property(void *context, const char *name, const char *value)
{
  const SpriteLines *sprite = context;
  g_autofree char *path = g_strdup_printf("%s.%s", sprite->path, name);
  g_autofree char *text = g_strdelimit(g_utf8_make_valid(value, -1), "\r\n\t", ' ');

  add(sprite->listing, (Line){path, name, text, 1, LINE_EDITABLE});
}

static void
skip_property(void *context, const char *name, const char *value)
{
}

static void
add_sprite(Listing *listing, const Engine *engine, double number)
{
  g_autofree char *path = g_strdup_printf("SPRITE(%s)", number_format(number).text);
  bool is_there = engine_describe_sprite(engine, number, skip_property, NULL);
  Span span;

  if (!add(listing, (Line){path, path, is_there ? "" : _("no longer there"), .has_parts = true}))
    return;
  if (engine_sprite_set_at(engine, number, &span)) {
    const Source *source = program_source(engine_program(engine), span);
    g_autofree char *file = g_utf8_make_valid(source->path, -1);
    g_autofree char *link = g_strconcat(path, "@", NULL);
    g_autofree char *place =
        g_strdup_printf("%s:%u", file, source_position(source, span.start).line);
    add(listing, (Line){link, _("last set at"), place, 1, LINE_LINK});
  }
  engine_describe_sprite(engine, number, add_property, &(SpriteLines){listing, path});
}

/* Its path has a space before it, which keeps its rows apart from those of a variable that is
 * written the same. */
static void
add_watched(Listing *listing, Vm *vm, size_t depth, const char *path)
{
  Line line = {path, path + 1, _("has no value here")};
  Evaluated result;

  if (vm_evaluate(vm, depth, line.name, EVALUATE_LOOKING, &result, NULL))
    add_value(listing, line, result.value);
  else
    add(listing, line);
}

static bool
is_hidden_by_local(const Routine *routine, const Symbol *variable)
{
  for (size_t i = 0; routine && !variable->routine && i < routine->locals.count; i++)
    if (routine->locals.items[i]->name == variable->name)
      return true;
  return false;
}

/* Constants whose values stand in the text are left out. */
static void
add_variables(Listing *listing, const Vm *vm, size_t depth, Symbol *const *variables, size_t count)
{
  for (size_t i = 0; i < count && listing->count < LIMIT_LISTED_LINES; i++) {
    const Symbol *variable = variables[i];
    bool can_be_set = variable->kind == SYMBOL_GLOBAL || variable->kind == SYMBOL_LOCAL;
    if (!variable->constant.kind && !is_hidden_by_local(vm_call(vm, depth).routine, variable))
      add_value(listing,
                (Line){variable->spelling, variable->spelling,
                       .kind = can_be_set ? LINE_EDITABLE : LINE_FIXED},
                vm_variable(vm, depth, variable));
  }
}

static GVariant *
list_calls(const Vm *vm)
{
  GVariantBuilder calls;

  g_variant_builder_init(&calls, G_VARIANT_TYPE("a(s" TYPE_SPAN ")"));
  for (size_t up = 0; up < MIN(vm_call_count(vm), LIMIT_LISTED_CALLS); up++) {
    VmCall call = vm_call(vm, debugger_depth(vm, up));
    g_variant_builder_add(&calls, "(s@" TYPE_SPAN ")",
                          call.routine ? call.routine->node->symbol->spelling : _("Top level"),
                          variant_of_span(call.span));
  }
  return g_variant_builder_end(&calls);
}

GVariant *
debugger_variables(Runner *runner, GVariant *body)
{
  Vm *vm = engine_vm(runner->run.engine);
  g_autoptr(GHashTable) open = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree const char **paths = NULL;
  Listing listing = {.open = open};
  const char *watched = NULL;
  guint32 calls_up = 0;
  gboolean has_sprite = FALSE;
  double sprite = 0;

  g_variant_get(body, "(um&smd^a&s)", &calls_up, &watched, &has_sprite, &sprite, &paths);
  for (const char **path = paths; *path; path++)
    g_hash_table_add(open, (gpointer)*path);
  size_t depth = debugger_depth(vm, calls_up);
  const Routine *routine = vm_call(vm, depth).routine;
  const Program *program = vm_program(vm);

  g_variant_builder_init(&listing.lines, G_VARIANT_TYPE("a" TYPE_LINE));
  if (watched)
    add_watched(&listing, vm, depth, watched);
  if (has_sprite)
    add_sprite(&listing, runner->run.engine, sprite);
  if (routine)
    add_variables(&listing, vm, depth, routine->locals.items, routine->locals.count);
  add_variables(&listing, vm, depth, program->globals.items, program->globals.count);
  return g_variant_new("(@a(s" TYPE_SPAN ")a" TYPE_LINE ")", list_calls(vm), &listing.lines);
}
