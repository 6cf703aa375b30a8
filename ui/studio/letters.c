#include "ui/studio/letters.h"

#include <glib/gi18n.h>

#include "ui/document.h"

enum { MOST_LETTERS = 1 << 20 };

static const char *
keep_text(Lettering *self, Span span)
{
  return g_string_chunk_insert_len(
      self->texts, program_source(self->program, span)->text + span.start, span.end - span.start);
}

static gboolean
read_rows(Lettering *self, Problem *problem)
{
  glong width = 0, height = (glong)node_count(self->rows->items);
  int y = 0;

  EACH_NODE (row, self->rows->items) {
    if (row->kind != NODE_STRING || !g_utf8_validate(row->string->text, -1, NULL))
      return problem_set(
          problem, _("Its rows are worked out as the program runs, so they cannot be edited here"));
    width = MAX(width, g_utf8_strlen(row->string->text, -1));
  }
  if (width * height > MOST_LETTERS)
    return problem_set(problem, _("It is too large to edit here"));
  self->letters = grid_new(MAX((int)width, 1), MAX((int)height, 1));
  EACH_NODE (row, self->rows->items) {
    int x = 0;
    for (const char *letter = row->string->text; *letter; letter = g_utf8_next_char(letter))
      grid_set(&self->letters, x++, y, g_utf8_get_char(letter));
    y++;
  }
  return TRUE;
}

gboolean
lettering_read(Lettering *self, const Program *program, const Node *call, size_t rows_at,
               size_t legend_at, LegendReader *read, gpointer data, Problem *problem)
{
  const Node *rows = call_argument(call, rows_at), *legend = call_argument(call, legend_at);

  *self = (Lettering){program, rows ? asset_argument_literal(program, call, rows) : NULL,
                      legend ? asset_argument_literal(program, call, legend) : NULL,
                      .legend = g_array_new(FALSE, FALSE, sizeof(LegendEntry)),
                      .texts = g_string_chunk_new(256)};
  if (!self->rows || self->rows->kind != NODE_LIST)
    return problem_set(
        problem, _("Its rows are worked out as the program runs, so they cannot be edited here"));
  gboolean is_plain = !legend || (self->legend_node && self->legend_node->kind == NODE_MAP);
  EACH_NODE (item, is_plain && legend ? self->legend_node->items : NULL) {
    LegendEntry entry = {0};
    is_plain = is_plain && item->target->kind == NODE_STRING &&
               g_utf8_validate(item->target->string->text, -1, NULL) &&
               g_utf8_strlen(item->target->string->text, -1) == 1 &&
               read(item->value, &entry.meaning, data);
    if (!is_plain)
      break;
    entry.letter = g_utf8_get_char(item->target->string->text);
    entry.text = keep_text(self, item->value->span);
    g_array_append_val(self->legend, entry);
  }
  if (!is_plain)
    return problem_set(
        problem,
        _("What its letters stand for is worked out as the program runs, so it cannot be edited here"));
  if (!read_rows(self, problem))
    return FALSE;

  /* A legend in a variable may serve other statements too. */
  for (int i = 0; self->legend_node == legend && i < self->letters.width * self->letters.height;
       i++)
    if ((i == 0 || self->letters.cells[i] != self->letters.cells[i - 1]) &&
        lettering_find_letter(self, self->letters.cells[i]))
      lettering_find_letter(self, self->letters.cells[i])->is_spare = TRUE;
  return TRUE;
}

void
lettering_clear(Lettering *self)
{
  grid_clear(&self->letters);
  g_clear_pointer(&self->legend, g_array_unref);
  g_clear_pointer(&self->texts, g_string_chunk_free);
}

LegendEntry *
lettering_find_letter(const Lettering *self, gunichar letter)
{
  for (guint i = 0; i < self->legend->len; i++)
    if (g_array_index(self->legend, LegendEntry, i).letter == letter)
      return &g_array_index(self->legend, LegendEntry, i);
  return NULL;
}

static guint32
meaning_of(const Lettering *self, gunichar letter, guint32 otherwise)
{
  const LegendEntry *entry = lettering_find_letter(self, letter);
  return entry ? entry->meaning : letter == 0 || letter == '.' || letter == ' ' ? 0 : otherwise;
}

Grid
lettering_get_meanings(const Lettering *self, guint32 otherwise)
{
  const guint32 *letters = self->letters.cells;
  Grid meanings = grid_new(self->letters.width, self->letters.height);

  for (int i = 0; i < meanings.width * meanings.height; i++)
    meanings.cells[i] = i > 0 && letters[i] == letters[i - 1]
                            ? meanings.cells[i - 1]
                            : meaning_of(self, letters[i], otherwise);
  return meanings;
}

static gunichar
letter_meaning(const Lettering *self, guint32 meaning)
{
  for (guint i = 0; i < self->legend->len; i++)
    if (g_array_index(self->legend, LegendEntry, i).meaning == meaning)
      return g_array_index(self->legend, LegendEntry, i).letter;
  return 0;
}

gunichar
lettering_provide(Lettering *self, guint32 meaning, const char *text, const char *wished)
{
  enum { FIRST_ACCENTED = 0xC0, LAST_ACCENTED = 0x24F };
  g_autofree char *usual = g_strconcat(
      wished, "#o*+=x%@&$abcdefghijklmnpqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", NULL);
  LegendEntry entry = {letter_meaning(self, meaning), meaning};

  if (entry.letter)
    return entry.letter;
  for (const char *letter = usual; *letter && !entry.letter; letter++)
    entry.letter = lettering_find_letter(self, (guchar)*letter) ? 0 : (guchar)*letter;
  for (gunichar letter = FIRST_ACCENTED; letter <= LAST_ACCENTED && !entry.letter; letter++)
    entry.letter = lettering_find_letter(self, letter) ? 0 : letter;
  entry.text = g_string_chunk_insert(self->texts, text);
  if (entry.letter)
    g_array_append_val(self->legend, entry);
  return entry.letter;
}

/* Spaces, if that is what the rows have. */
static gunichar
choose_blank(const Lettering *self)
{
  for (int i = 0; i < self->letters.width * self->letters.height; i++)
    if ((self->letters.cells[i] == '.' || self->letters.cells[i] == ' ') &&
        meaning_of(self, self->letters.cells[i], 0) == 0)
      return self->letters.cells[i];
  return meaning_of(self, '.', 0) ? ' ' : '.';
}

void
lettering_set_meanings(Lettering *self, const Grid *meanings, guint32 otherwise)
{
  g_auto(Grid) old = lettering_get_meanings(self, otherwise);
  Grid letters = grid_cut(&self->letters, grid_bounds(meanings));
  gunichar blank = choose_blank(self);

  for (int y = 0; y < letters.height; y++)
    for (int x = 0; x < letters.width; x++) {
      guint32 meaning = grid_get(meanings, x, y);
      if (meaning != grid_get(&old, x, y) || !grid_get(&letters, x, y))
        grid_set(&letters, x, y, meaning ? letter_meaning(self, meaning) : blank);
    }
  grid_take(&self->letters, letters);
}

static char *
quote_letters(const guint32 *letters, int count)
{
  g_autofree char *text = g_ucs4_to_utf8(letters, count, NULL, NULL, NULL);
  return sheen_quote(text);
}

static gboolean
is_in_rows(const Lettering *self, gunichar letter)
{
  for (int i = 0; i < self->letters.width * self->letters.height; i++)
    if (self->letters.cells[i] == letter)
      return TRUE;
  return FALSE;
}

void
lettering_write(const Lettering *self, const Node *call, size_t legend_at, Edits *edits)
{
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free),
                       entries = g_ptr_array_new_with_free_func(g_free);

  for (int y = 0; y < self->letters.height; y++)
    g_ptr_array_add(
        rows, quote_letters(&self->letters.cells[y * self->letters.width], self->letters.width));
  literal_set_items(self->program, self->rows, (const char *const *)rows->pdata, rows->len, TRUE,
                    edits);

  for (guint i = 0; i < self->legend->len; i++) {
    const LegendEntry *entry = &g_array_index(self->legend, LegendEntry, i);
    g_autofree char *key = quote_letters(&entry->letter, 1);
    if (!entry->is_spare || is_in_rows(self, entry->letter))
      g_ptr_array_add(entries, g_strconcat(key, ": ", entry->text, NULL));
  }
  if (self->legend_node) {
    literal_set_items(self->program, self->legend_node, (const char *const *)entries->pdata,
                      entries->len, FALSE, edits);
  } else if (entries->len > 0) {
    g_ptr_array_add(entries, NULL);
    g_autofree char *joined = g_strjoinv(", ", (char **)entries->pdata),
                    *legend = g_strconcat("{", joined, "}", NULL);
    call_set_argument(self->program, call, legend_at, legend, edits);
  }
}
