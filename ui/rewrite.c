#include "ui/rewrite.h"

#include "lang/assist/diff.h"

/* Edits are made last first, so the places of those that are left stay true. */
struct Rewrite {
  GtkTextBuffer *buffer;
  GBytes *old;
  Edits edits;
  int *places; /* where each starts, in the buffer's characters */
  size_t left;
};

static const char *
old_text(const Rewrite *self)
{
  const char *text = g_bytes_get_data(self->old, NULL);
  return text ? text : "";
}

Rewrite *
rewrite_new(const GtkTextIter *start, GBytes *old, const TextEdit *edits, size_t count)
{
  Rewrite *self = g_new0(Rewrite, 1);
  int place = gtk_text_iter_get_offset(start);
  uint32_t counted = 0;

  self->buffer = g_object_ref(gtk_text_iter_get_buffer(start));
  self->old = g_bytes_ref(old);
  for (size_t i = 0; i < count; i++)
    diff_narrow_edit(old_text(self), edits[i], &self->edits);
  self->left = self->edits.list.count;
  self->places = g_new(int, self->left);
  for (size_t i = 0; i < self->left; i++) {
    uint32_t next = self->edits.list.items[i].span.start;
    place += (int)g_utf8_strlen(old_text(self) + counted, next - counted);
    self->places[i] = place;
    counted = next;
  }
  return self;
}

void
rewrite_free(Rewrite *self)
{
  g_object_unref(self->buffer);
  g_bytes_unref(self->old);
  edits_free(&self->edits);
  g_free(self->places);
  g_free(self);
}

/* GTK joins a lone insertion to its neighbours, so that takes a character beside it along. */
void
rewrite_keep_apart(Rewrite *self)
{
  TextEdit *edit = self->edits.list.items;
  const char *old = old_text(self);

  if (self->edits.list.count != 1 || edit->span.start != edit->span.end)
    return;
  const char *at = old + edit->span.start;
  const char *first = at > old && at[-1] != '\n' ? g_utf8_prev_char(at) : at;
  const char *last = first == at && *at ? g_utf8_next_char(at) : at;
  g_autofree char *text =
      g_strdup_printf("%.*s%s%.*s", (int)(at - first), first, edit->text, (int)(last - at), at);
  self->places[0] -= first < at;
  *edit = (TextEdit){{0, (uint32_t)(first - old), (uint32_t)(last - old)},
                     arena_copy(&self->edits.texts, text, strlen(text))};
}

static void
replace(GtkTextBuffer *buffer, int place, const char *old, size_t old_size, const char *text,
        size_t size)
{
  GtkTextIter start, end;

  gtk_text_buffer_get_iter_at_offset(buffer, &start, place);
  end = start;
  gtk_text_iter_forward_chars(&end, (int)g_utf8_strlen(old, (gssize)old_size));
  gtk_text_buffer_delete(buffer, &start, &end);
  if (size > 0)
    gtk_text_buffer_insert(buffer, &start, text, (int)size);
}

gboolean
rewrite_advance(Rewrite *self, gint64 deadline)
{
  gtk_text_buffer_begin_user_action(self->buffer);
  while (self->left > 0) {
    const TextEdit *edit = &self->edits.list.items[--self->left];
    replace(self->buffer, self->places[self->left], old_text(self) + edit->span.start,
            edit->span.end - edit->span.start, edit->text, strlen(edit->text));
    if (g_get_monotonic_time() >= deadline)
      break;
  }
  gtk_text_buffer_end_user_action(self->buffer);
  return self->left == 0;
}

double
rewrite_get_progress(const Rewrite *self)
{
  return self->left > 0 ? 1 - (double)self->left / (double)self->edits.list.count : 1;
}

void
rewrite_revert(Rewrite *self)
{
  gtk_text_buffer_begin_user_action(self->buffer);
  for (; self->left < self->edits.list.count; self->left++) {
    const TextEdit *edit = &self->edits.list.items[self->left];
    replace(self->buffer, self->places[self->left], edit->text, strlen(edit->text),
            old_text(self) + edit->span.start, edit->span.end - edit->span.start);
  }
  gtk_text_buffer_end_user_action(self->buffer);
}
