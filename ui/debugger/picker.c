/* Choosing a sprite to look at: by a click on the picture, or one after another by keyboard. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "protocol/values.h"
#include "ui/debugger/debugger.h"
#include "ui/widgets.h"

static void
show_line(gpointer data, GVariant *answer)
{
  SheenDebugger *self = data;
  const RunReport *report = sheen_run_get_report(debugger_run(self));
  g_autoptr(GVariant) place = NULL;

  g_variant_get(answer, "m(d@" TYPE_SPAN ")", NULL, NULL, &place);
  Span span = place && report ? variant_to_span(place, report->program) : (Span){0};
  if (span.end > 0)
    sheen_window_show_span(self->window, report->program, span, 0);
}

void
picker_show_line(SheenDebugger *self)
{
  sheen_run_ask(debugger_run(self), QUESTION_SPRITE, g_variant_new_double(self->sprite), self,
                show_line);
}

static void
choose(gpointer data, GVariant *answer)
{
  SheenDebugger *self = data;

  g_variant_get(answer, "m(d@" TYPE_SPAN ")", &self->has_sprite, &self->sprite, NULL);
  if (!self->has_sprite) {
    debugger_refresh(self);
    return;
  }
  g_autofree char *path = g_strdup_printf("SPRITE(%s)", number_format(self->sprite).text);
  sheen_window_show_page(self->window, "debugger");
  sheen_variables_reveal(self->variables, path);
  show_line(self, answer);
}

static void
pick_at(SheenDebugger *self, double x, double y, AnswerHandler *handler)
{
  sheen_picture_to_screen(sheen_window_get_picture(self->window), &x, &y);
  sheen_run_ask(debugger_run(self), QUESTION_SPRITE_AT, g_variant_new("(dd)", x, y), self, handler);
}

static void
choose_by_tool(gpointer data, GVariant *answer)
{
  SheenDebugger *self = data;

  choose(self, answer);
  if (self->has_sprite)
    g_action_group_change_action_state(G_ACTION_GROUP(self->window), "pick-sprite",
                                       g_variant_new_boolean(FALSE));
  else
    sheen_window_toast(self->window, _("There is no sprite there"));
}

/* The cover lies over the picture while the tool is on, so that the game does not get the click. */
static void
on_cover_clicked(SheenDebugger *self, int presses, double x, double y)
{
  pick_at(self, x, y, choose_by_tool);
}

/* Where a click means nothing to the program, an open debugger needs no tool. */
static void
on_picture_clicked(SheenDebugger *self, int presses, double x, double y)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)) &&
      (!sheen_session_get_playing(self->session) || sheen_run_get_paused(self->game)))
    pick_at(self, x, y, choose);
}

static void
choose_next(gpointer data, GVariant *answer)
{
  SheenDebugger *self = data;

  choose(self, answer);
  if (!self->has_sprite)
    sheen_window_toast(self->window, _("No sprite is shown"));
}

static void
on_next_sprite(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenDebugger *self = data;
  sheen_run_ask(debugger_run(self), QUESTION_SPRITE_AFTER,
                g_variant_new_double(self->has_sprite ? self->sprite : -1), self, choose_next);
}

static void
follow_clicks(SheenDebugger *self, gpointer widget, GCallback handler)
{
  GtkGesture *click = gtk_gesture_click_new();

  sheen_follow(click, handler, self, "pressed", NULL);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
}

void
picker_attach(SheenDebugger *self)
{
  static const GActionEntry actions[] = {{"next-sprite", on_next_sprite}};
  GtkWidget *cover = g_object_new(ADW_TYPE_BIN, "visible", FALSE, NULL);
  g_autoptr(GPropertyAction) picking = g_property_action_new("pick-sprite", cover, "visible");

  gtk_widget_set_cursor_from_name(cover, "crosshair");
  follow_clicks(self, cover, G_CALLBACK(on_cover_clicked));
  follow_clicks(self, sheen_window_get_picture(self->window), G_CALLBACK(on_picture_clicked));
  sheen_window_add(self->window, SHEEN_SLOT_OVER_PICTURE, cover);
  g_action_map_add_action(G_ACTION_MAP(self->window), G_ACTION(picking));
  g_action_map_add_action_entries(G_ACTION_MAP(self->window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add_shortcut(self->window, SHEEN_SECTION_GAME, _("Inspect the Next Sprite"),
                            "win.next-sprite", "<Alt>n");
}
