#include "ui/effects/insert.h"

#include <glib/gi18n.h>

#include "lang/assist/outline.h"
#include "ui/assets/kinds.h"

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
  Span cursor = {0};

  sheen_session_get_cursor(session, &cursor);
  Span place = outline_place_for_shader(program, cursor.file);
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

void
effect_insert_use(SheenWindow *window, const char *statement)
{
  asset_add_to_setup(window, statement);
}
