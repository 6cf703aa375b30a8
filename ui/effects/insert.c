#include "ui/effects/insert.h"

#include <glib/gi18n.h>

#include "lang/assist/outline.h"
#include "lang/glsl/companions.h"
#include "lang/glsl/kind.h"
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

/* `use` is the statement that puts it on the screen, or NULL. */
static void
announce(SheenWindow *window, const char *name, const char *use)
{
  AdwToast *toast = sheen_window_toast(window, _("Added the shader “%s”"), name);

  if (!use)
    return;
  adw_toast_set_button_label(toast, _("_Use on Screen"));
  adw_toast_set_action_target(toast, "s", use);
  adw_toast_set_action_name(toast, "win.use-effect");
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

  g_autofree char *use = effect->is_for_sprites ? NULL : effect_write_use(effect, name);
  announce(window, name, use);
}

/* Every shader that is saved as Shadertoy's tabs has the same file name, so its folder's counts. */
static char *
name_after_file(const char *path)
{
  g_autofree char *name = g_path_get_basename(path), *folder = g_path_get_dirname(path);

  if (g_ascii_strcasecmp(name, GLSL_IMAGE_TAB) == 0 && !g_str_equal(folder, ".")) {
    g_free(name);
    name = g_path_get_basename(folder);
  }
  const char *dot = strrchr(name + 1, '.');
  return g_ascii_strdown(name, dot ? dot - name : -1);
}

static void
add_load_line(SheenWindow *window, const char *path)
{
  SheenSession *session = sheen_window_get_session(window);
  g_autofree char *wanted = name_after_file(path);
  g_autofree char *name = choose_name(sheen_session_get_program(session), wanted);
  g_autofree char *quoted_path = sheen_quote(path), *quoted_name = sheen_quote(name);
  g_autofree char *line = g_strdup_printf("LOADSHADER %s, %s", quoted_path, quoted_name);
  g_autofree char *use = g_strdup_printf("SET SCREEN !! shader(%s)", quoted_name);
  GlslKind kind;

  asset_add_to_setup(window, line);
  const Shader *added = program_find_shader(sheen_session_get_program(session), name);
  if (added)
    announce(window, name,
             glsl_find_kind(added->source->text, &kind) && kind != GLSL_TRANSITION ? use : NULL);
}

void
effect_insert_file(SheenWindow *window, const char *path)
{
  SheenSession *session = sheen_window_get_session(window);
  Files *files = folder_files(sheen_session_get_folder(session));

  /* A shader that is being shown alone hides the program. */
  if (sheen_session_get_main_path(session)[0] == '.' && files->exists(files, MAIN_FILE))
    sheen_window_show_file(window, MAIN_FILE, (Position){0});
  if (!program_find_source(sheen_session_get_program(session), path) && asset_can_be_named(path))
    add_load_line(window, path);
  sheen_window_show_file(window, path, (Position){1, 1});
}
