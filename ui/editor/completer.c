/* The list of what could be written at the cursor. GtkSourceCompletion will not do: it asks for
 * proposals before the key is drawn, and only ever replaces one word, where "SET SPRITE" and
 * "art/hero.png" are several. */
#include "ui/editor/editor-private.h"
#include "ui/editor/proposal-list.h"

enum { LETTERS_TO_OPEN = 2 };

struct Completer {
  SheenEditor *editor;
  Program *program; /* which the proposals point into; NULL while the list is closed */
  Proposals proposals;
  size_t chosen;
  gboolean was_asked_for; /* by Ctrl+Space or the arrow keys, so Return means "take it" */

  GtkWidget *tip;
  SheenProposalList *list;
};

static void
forget_proposals(Completer *self)
{
  proposals_free(&self->proposals);
  g_clear_pointer(&self->program, program_unref);
}

gboolean
completer_is_open(const Completer *self)
{
  return self->program != NULL;
}

gboolean
completer_close(Completer *self)
{
  forget_proposals(self);
  self->was_asked_for = FALSE;
  return editor_tip_hide(self->tip);
}

/* Gives the kind of place, and keeps what could be written there. */
static PlaceKind
find_proposals(Completer *self)
{
  SheenEditor *editor = self->editor;
  const Program *program;
  const Source *source = editor_get_basic_source(editor, &program);

  forget_proposals(self);
  self->chosen = 0;
  if (!source)
    return PLACE_NOWHERE;
  Place place = place_at(program, source->file, sheen_document_get_cursor(editor->document));
  self->program = program_ref(sheen_session_get_program(editor->session));
  self->proposals =
      complete_at(program, &place, folder_files(sheen_session_get_folder(editor->session)));
  return place.kind;
}

/* Accepting */

/* The rest of the word or string after the cursor is replaced too. */
static GtkTextIter
end_of_word(SheenEditor *editor, const Proposal *proposal)
{
  GtkTextIter end = editor_get_cursor(editor), quote = end;

  if (proposal->kind != PROPOSAL_NAME && proposal->kind != PROPOSAL_FILE)
    return end;
  while (!gtk_text_iter_ends_line(&quote) &&
         !strchr("\"(),", (int)MIN(gtk_text_iter_get_char(&quote), '~')))
    gtk_text_iter_forward_char(&quote);
  return gtk_text_iter_get_char(&quote) == '"' ? quote : end;
}

static void
accept(Completer *self)
{
  SheenEditor *editor = self->editor;
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER(editor->document);
  const Proposal *proposal = &self->proposals.list.items[self->chosen];
  GtkTextIter start = editor_iter_at(editor, self->proposals.typed.start);
  GtkTextIter end = end_of_word(editor, proposal);
  gboolean is_closed =
      *proposal->closing && gtk_text_iter_get_char(&end) == (gunichar)*proposal->closing;
  g_autofree char *text =
      g_strdup_printf("%s%.*s", proposal->text, is_closed ? 1 : 2, proposal->closing);
  gunichar last = *proposal->closing == '"' ? 0 : (gunichar)*proposal->closing;

  completer_close(self);
  gtk_text_iter_forward_chars(&end, is_closed);
  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete(buffer, &start, &end);
  gtk_text_buffer_insert(buffer, &start, text, -1);
  gtk_text_buffer_place_cursor(buffer, &start);
  editor_settle_line(editor);
  gtk_text_buffer_end_user_action(buffer);
  editor_note_typed(editor, last);
}

/* The widgets */

static void
show_proposals(Completer *self)
{
  GtkTextIter start = editor_iter_at(self->editor, self->proposals.typed.start);

  sheen_proposal_list_show(self->list, self->program, &self->proposals, self->chosen);
  editor_tip_show(self->editor, self->tip, &start);
}

static void
choose(Completer *self, long index)
{
  self->chosen = (size_t)CLAMP(index, 0, (long)self->proposals.list.count - 1);
  self->was_asked_for = TRUE;
  show_proposals(self);
}

static gboolean
is_current(const Completer *self)
{
  return self->program == sheen_session_get_program(self->editor->session) &&
         self->proposals.typed.end == sheen_document_get_cursor(self->editor->document);
}

static void
on_picked(Completer *self, guint index)
{
  self->chosen = index;
  if (is_current(self))
    accept(self);
}

static void
on_stepped(Completer *self, int rows)
{
  if (is_current(self))
    choose(self, (long)self->chosen + rows);
}

static void
build_widgets(Completer *self)
{
  self->list = g_object_new(SHEEN_TYPE_PROPOSAL_LIST, NULL);
  g_signal_connect_swapped(self->list, "picked", G_CALLBACK(on_picked), self);
  g_signal_connect_swapped(self->list, "stepped", G_CALLBACK(on_stepped), self);
  self->tip = editor_tip_new(self->editor, GTK_POS_BOTTOM, GTK_WIDGET(self->list));
  gtk_widget_add_css_class(self->tip, "completions");
}

/* Opening and closing */

static void
show_or_close(Completer *self, gboolean wanted)
{
  size_t count = self->proposals.list.count;
  gboolean adds_nothing = count == 1 && self->proposals.is_whole && !self->was_asked_for;

  if (!wanted || count == 0 || adds_nothing) {
    completer_close(self);
    return;
  }
  if (!self->tip)
    build_widgets(self);
  hover_close(self->editor->hover);
  show_proposals(self);
}

void
completer_open(Completer *self)
{
  find_proposals(self);
  self->was_asked_for = TRUE;
  show_or_close(self, TRUE);
}

void
completer_follow(Completer *self, gunichar typed)
{
  gboolean was_open = completer_is_open(self);
  gboolean is_letter = g_unichar_isalnum(typed) || typed == '_';
  uint32_t start_before = self->proposals.typed.start;

  if (was_open ? is_current(self)
               : !is_letter && !(typed && typed < 128 && strchr(".\"/ {", (int)typed)))
    return;

  PlaceKind kind = find_proposals(self);
  Span word = self->proposals.typed;
  gboolean goes_on = was_open && word.start == start_before && (word.end > word.start || typed);
  gboolean has_few_choices =
      kind == PLACE_FIELD || kind == PLACE_STRING || kind == PLACE_PROPERTY || kind == PLACE_KEY;
  if (!goes_on)
    self->was_asked_for = FALSE;
  show_or_close(self, goes_on || (typed && has_few_choices) ||
                          (is_letter && word.end - word.start >= LETTERS_TO_OPEN));
}

/* Return is also how a line ends, so it takes a proposal only when that is plainly meant. */
static gboolean
return_accepts(const Completer *self)
{
  const Proposals *proposals = &self->proposals;
  return self->was_asked_for ||
         (!proposals->is_whole && proposals->typed.end > proposals->typed.start &&
          proposals->list.items[self->chosen].is_prefixed);
}

gboolean
completer_handle_key(Completer *self, guint key)
{
  gboolean is_return = key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  long step = key == GDK_KEY_Down        ? 1
              : key == GDK_KEY_Up        ? -1
              : key == GDK_KEY_Page_Down ? PROPOSAL_ROW_COUNT
              : key == GDK_KEY_Page_Up   ? -PROPOSAL_ROW_COUNT
                                         : 0;

  if (!completer_is_open(self) || (!step && !is_return && key != GDK_KEY_Tab))
    return FALSE;
  completer_follow(self, self->editor->typed);
  if (!completer_is_open(self))
    return FALSE;
  if (is_return && !return_accepts(self)) {
    completer_close(self);
    return FALSE;
  }
  if (step)
    choose(self, (long)self->chosen + step);
  else
    accept(self);
  return TRUE;
}

Completer *
completer_new(SheenEditor *editor)
{
  Completer *self = g_new0(Completer, 1);
  self->editor = editor;
  return self;
}

void
completer_free(Completer *self)
{
  forget_proposals(self);
  g_clear_pointer(&self->tip, gtk_widget_unparent);
  g_free(self);
}
