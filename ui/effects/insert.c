#include "ui/effects/insert.h"

#include <glib/gi18n.h>

static char *
choose_name(const Program *program, const char *wanted)
{
  char *name = g_strdup(wanted);

  for (int number = 2; program_find_shader(program, name); number++) {
    g_free(name);
    name = g_strdup_printf("%s %d", wanted, number);
  }
  return name;
}

/* Shaders stay together: it goes after the last, in the present file if that has any. The first
 * goes at the end of the main file. */
static Span
choose_place(SheenSession *session, const Program *program)
{
  Span cursor = {0}, place = {0, program->sources.items[0]->size};
  gboolean is_in_present_file = FALSE;

  sheen_session_get_cursor(session, &cursor);
  EACH_ITEM (Shader *, shader, &program->shaders) {
    const Node *block = (*shader)->node;
    if (!block || block->flags & NODE_IS_UNCLOSED ||
        (is_in_present_file && block->span.file != cursor.file))
      continue;
    const Source *source = (*shader)->source;
    place = (Span){source->file,
                   source_line(source, source_position(source, block->span.end).line).end};
    is_in_present_file = source->file == cursor.file;
  }
  place.end = place.start;
  return place;
}

/* The line ends that leave one blank line before `offset`. */
static const char *
gap_before(const char *text, uint32_t offset)
{
  if (offset == 0 || (offset > 1 && text[offset - 1] == '\n' && text[offset - 2] == '\n'))
    return "";
  return text[offset - 1] == '\n' ? "\n" : "\n\n";
}

void
effect_insert(SheenWindow *window, const Effect *effect)
{
  SheenSession *session = sheen_window_get_session(window);
  const Program *program = sheen_session_get_program(session);
  Span place = choose_place(session, program);
  const Source *source = program_source(program, place);
  g_autofree char *name = choose_name(program, effect->shader->name->text);
  g_autofree char *block = effect_write(effect, name);
  g_autofree char *text = g_strconcat(gap_before(source->text, place.start), block,
                                      place.start == source->size ? "\n" : "", NULL);

  sheen_session_edit(session, &(TextEdit){place, text}, 1);
  program = sheen_session_get_program(session);
  const Shader *added = program_find_shader(program, name);
  if (added)
    sheen_window_show_span(window, program, added->node->value->span, SHEEN_SHOW_FOCUS);

  AdwToast *toast = sheen_window_toast(window, _("Added the shader “%s”"), name);
  if (effect->is_for_sprites)
    return;
  g_autofree char *use = effect_write_use(effect, name);
  adw_toast_set_button_label(toast, _("_Use on Screen"));
  adw_toast_set_action_target(toast, "s", use);
  adw_toast_set_action_name(toast, "win.use-effect");
}

static gboolean
is_preamble(const Node *statement)
{
  return statement->kind == NODE_USE || statement->kind == NODE_CONST ||
         statement->kind == NODE_INCLUDE || statement->kind == NODE_SHADER ||
         statement->kind == NODE_BEHAVIOR || statement->kind == NODE_ROUTINE ||
         (statement->kind == NODE_CALL && g_str_equal(statement->name->text, "screen"));
}

void
effect_insert_use(SheenWindow *window, const char *statement)
{
  SheenSession *session = sheen_window_get_session(window);
  const Program *program = sheen_session_get_program(session);
  const Source *source = program->sources.items[0];
  const Node *first = program->statements;

  while (first && is_preamble(first))
    first = first->next;
  uint32_t at = first ? first->span.start : source->size;
  g_autofree char *text =
      g_strconcat(first ? "" : gap_before(source->text, at), statement, "\n", NULL);
  sheen_session_edit(session, &(TextEdit){{0, at, at}, text}, 1);
  sheen_window_show_span(window, sheen_session_get_program(session), (Span){0, at, at},
                         SHEEN_SHOW_FOCUS);
}
