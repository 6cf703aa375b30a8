/* Choosing a sprite to look at: by a click on the picture, or one after another by keyboard. */
#include <glib/gi18n.h>

#include "base/number.h"
#include "ui/debugger/debugger.h"
#include "ui/widgets.h"

char *
picker_sprite_path(SheenDebugger *self)
{
  return g_strdup_printf("SPRITE(%s)", number_format(self->sprite).text);
}

void
picker_show_line(SheenDebugger *self)
{
  const Engine *engine = debugger_engine(self);
  Span span;

  if (engine && engine_sprite_set_at(engine, self->sprite, &span))
    sheen_window_show_span(self->window, engine_program(engine), span, 0);
}

static void
choose(SheenDebugger *self, double sprite)
{
  self->sprite = sprite;
  self->has_sprite = TRUE;
  g_autofree char *path = picker_sprite_path(self);
  sheen_window_show_page(self->window, "debugger");
  sheen_variables_reveal(self->variables, path);
  picker_show_line(self);
}

static gboolean
pick_at(SheenDebugger *self, double x, double y)
{
  const Engine *engine = debugger_engine(self);
  double sprite;

  self->has_sprite = engine &&
                     sheen_picture_to_screen(sheen_window_get_picture(self->window), &x, &y) &&
                     engine_sprite_at(engine, x, y, &sprite);
  if (self->has_sprite)
    choose(self, sprite);
  debugger_refresh(self);
  return self->has_sprite;
}

/* The cover lies over the picture while the tool is on, so that the game does not get the click. */
static void
on_cover_clicked(SheenDebugger *self, int presses, double x, double y, GtkEventController *click)
{
  if (pick_at(self, x, y))
    gtk_widget_set_visible(gtk_event_controller_get_widget(click), FALSE);
  else
    sheen_window_toast(self->window, _("There is no sprite there"));
}

/* Where a click means nothing to the program, an open debugger needs no tool. */
static void
on_picture_clicked(SheenDebugger *self, int presses, double x, double y)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)) &&
      (!sheen_session_get_playing(self->session) || sheen_run_get_paused(self->game)))
    pick_at(self, x, y);
}

static void
on_next_sprite(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenDebugger *self = data;
  const Engine *engine = debugger_engine(self);
  double sprite;

  if (engine && engine_next_sprite(engine, self->has_sprite ? self->sprite : -1, &sprite))
    choose(self, sprite);
  else
    sheen_window_toast(self->window, _("No sprite is shown"));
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
