/* Run and Stop, and who has the keyboard meanwhile. */
#include <glib/gi18n.h>

#include "ui/play/input.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_PLAY_BUTTONS (sheen_play_buttons_get_type())
G_DECLARE_FINAL_TYPE(SheenPlayButtons, sheen_play_buttons, SHEEN, PLAY_BUTTONS, GtkBox)

struct _SheenPlayButtons {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  GtkWidget *picture;
};

G_DEFINE_FINAL_TYPE(SheenPlayButtons, sheen_play_buttons, GTK_TYPE_BOX)

void sheen_play_attach(SheenWindow *window);

static void
focus_editor(SheenPlayButtons *self)
{
  SheenDocument *document = sheen_session_get_document(self->session);
  if (document)
    sheen_window_show_file(self->window, sheen_document_get_path(document), (Position){0});
}

static void
show_first_error(SheenPlayButtons *self, const Program *program)
{
  EACH_ITEM (const Diagnostic, diagnostic, &program->diagnostics.list) {
    if (diagnostic->severity != SEVERITY_ERROR)
      continue;
    sheen_window_show_page(self->window, "problems");
    sheen_window_show_span(self->window, program, diagnostic->span, SHEEN_SHOW_FOCUS);
    sheen_window_toast(self->window, _("Mend this problem, and the game can run"));
    return;
  }
}

static void
on_run(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenPlayButtons *self = data;
  const Program *program = sheen_session_get_program(self->session);

  if (program_has_errors(program)) {
    show_first_error(self, program);
    return;
  }
  gtk_widget_grab_focus(self->picture);
  if (!program->needs_window)
    sheen_window_show_page(self->window, "console");
  if (sheen_session_play(self->session))
    return;
  focus_editor(self);
  sheen_window_toast(self->window, _("The game cannot run without OpenGL"));
}

static void
on_stop(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenPlayButtons *self = data;

  sheen_session_stop(self->session);
  focus_editor(self);
}

static void
on_switch_keyboard(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenPlayButtons *self = data;

  if (sheen_session_get_playing(self->session) && !gtk_widget_is_focus(self->picture))
    gtk_widget_grab_focus(self->picture);
  else
    focus_editor(self);
}

/* The keyboard stays with the game, or keys that are still held would type into the code. Someone
 * who is editing is left alone: the picture says what is wrong, and it is most likely the line that
 * they have half typed. */
static void
on_failed(SheenPlayButtons *self, SheenRun *game)
{
  const RunReport *report = sheen_run_get_report(game);

  if (!gtk_widget_is_focus(self->picture))
    return;
  sheen_window_show_page(self->window, "problems");
  sheen_window_show_span(self->window, report->error_program, report->status.error_span, 0);
}

static void
on_playing_changed(SheenPlayButtons *self)
{
  sheen_enable_action(self->window, "stop", sheen_session_get_playing(self->session));
}

void
sheen_play_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {
      {"run", on_run}, {"stop", on_stop}, {"switch-keyboard", on_switch_keyboard}};
  SheenPlayButtons *self = g_object_new(SHEEN_TYPE_PLAY_BUTTONS, NULL);
  SheenSection game = SHEEN_SECTION_GAME;

  self->window = window;
  self->session = sheen_window_get_session(window);
  self->picture = GTK_WIDGET(sheen_window_get_picture(window));
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_enable_action(window, "stop", FALSE);
  sheen_window_add(window, SHEEN_SLOT_HEADER, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, game, _("Run"), "win.run", "F5");
  sheen_window_add_shortcut(window, game, _("Stop"), "win.stop", "<Shift>F5");
  sheen_window_add_shortcut(window, game, _("Keyboard to Game or Code"), "win.switch-keyboard",
                            "F6");
  sheen_follow(self->session, G_CALLBACK(on_playing_changed), self, "notify::playing", NULL);
  sheen_follow(sheen_session_get_game(self->session), G_CALLBACK(on_failed), self, "failed", NULL);
  sheen_input_attach(window);
}

static void
sheen_play_buttons_class_init(SheenPlayButtonsClass *class)
{
  gtk_widget_class_set_template_from_resource(GTK_WIDGET_CLASS(class),
                                              "/org/sheenbasic/Sheen/play/play.ui");
}

static void
sheen_play_buttons_init(SheenPlayButtons *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
