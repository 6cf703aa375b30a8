#include "ui/play/input.h"

#include <math.h>

#include "ui/widgets.h"

enum { EVDEV_OFFSET = 8 }; /* GDK's key codes are Linux's, plus this */

static SheenSession *
get_session(gpointer picture)
{
  return sheen_window_get_session(SHEEN_WINDOW(gtk_widget_get_root(picture)));
}

/* Gives whether a game is there to take it. */
static gboolean
give(gpointer picture, InputEvent event)
{
  SheenRun *game =
      gtk_widget_get_root(picture) ? sheen_session_get_game(get_session(picture)) : NULL;

  if (!game || !sheen_run_get_program(game))
    return FALSE;
  sheen_run_give_input(game, event);
  return TRUE;
}

/* Keys */

/* What it types with no modifier held, so that Shift does not make it another key. */
static gunichar
character_of_key(GdkEvent *event)
{
  guint keyval = gdk_key_event_get_keyval(event);

  gdk_display_translate_key(gdk_event_get_display(event), gdk_key_event_get_keycode(event), 0,
                            (int)gdk_key_event_get_layout(event), &keyval, NULL, NULL, NULL);
  return gdk_keyval_to_unicode(keyval);
}

static gboolean
send_key(SheenPicture *picture, GdkEvent *event)
{
  gboolean is_down = gdk_event_get_event_type(event) == GDK_KEY_PRESS;
  Control place = control_at_evdev(gdk_key_event_get_keycode(event) - EVDEV_OFFSET);

  if (!give(picture, key_event(is_down, place, character_of_key(event))))
    return FALSE;
  gtk_im_context_filter_keypress(g_object_get_data(G_OBJECT(picture), "sheen-input-method"), event);
  if (is_down && gdk_key_event_get_keyval(event) == GDK_KEY_BackSpace)
    give(picture, (InputEvent){.kind = INPUT_TEXT, .x = '\b'});
  return TRUE;
}

static void
on_text(SheenPicture *picture, const char *text)
{
  for (; *text; text = g_utf8_next_char(text))
    give(picture, (InputEvent){.kind = INPUT_TEXT, .x = (int32_t)g_utf8_get_char(text)});
}

static void
release_all(SheenPicture *picture)
{
  give(picture, (InputEvent){.kind = INPUT_RELEASE_ALL});
}

static void
on_activity_changed(SheenPicture *picture, GParamSpec *spec, GtkWindow *window)
{
  if (!gtk_window_is_active(window))
    release_all(picture);
}

/* The mouse */

/* On a phone it is a finger. Gives whether it is. */
static gboolean
touch(SheenPicture *picture, FingerPhase phase, double x, double y)
{
  if (!sheen_picture_to_phone(picture, &x, &y))
    return FALSE;
  sheen_run_send(sheen_session_get_game(get_session(picture)), COMMAND_FINGER,
                 g_variant_new("(udd)", phase, x, y));
  return TRUE;
}

static void
on_motion(SheenPicture *picture, double x, double y)
{
  graphene_rect_t bounds;

  if (touch(picture, FINGER_MOVE, x, y) || !sheen_picture_get_bounds(picture, &bounds))
    return;
  sheen_picture_to_screen(picture, &x, &y);
  give(picture, (InputEvent){.kind = INPUT_MOUSE, .x = (int32_t)floor(x), .y = (int32_t)floor(y)});
}

static gboolean
on_scroll(SheenPicture *picture, double right, double down)
{
  return give(picture, (InputEvent){.kind = INPUT_WHEEL, .x = (int32_t)right, .y = (int32_t)down});
}

static void
send_button(SheenPicture *picture, GdkEvent *event)
{
  gboolean is_down = gdk_event_get_event_type(event) == GDK_BUTTON_PRESS;
  Control button = control_of_gdk_mouse(gdk_button_event_get_button(event));
  GtkNative *native = gtk_widget_get_native(GTK_WIDGET(picture));
  double x = 0, y = 0, left = 0, top = 0;

  gdk_event_get_position(event, &x, &y);
  gtk_native_get_surface_transform(native, &left, &top);
  graphene_point_t at = {(float)(x - left), (float)(y - top)};
  if (!gtk_widget_compute_point(GTK_WIDGET(native), GTK_WIDGET(picture), &at, &at) ||
      !touch(picture, is_down ? FINGER_DOWN : FINGER_UP, at.x, at.y))
    give(picture, (InputEvent){is_down ? INPUT_DOWN : INPUT_UP, button});
  if (is_down && sheen_run_get_program(sheen_session_get_game(get_session(picture))))
    gtk_widget_grab_focus(GTK_WIDGET(picture));
}

/* Gestures would lose a second button while the first is held. */
static gboolean
on_event(SheenPicture *picture, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type(event);

  if (type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE)
    send_button(picture, event);
  return (type == GDK_KEY_PRESS || type == GDK_KEY_RELEASE) && send_key(picture, event);
}

static void
update_cursor(GtkWidget *picture, SheenRun *game)
{
  gboolean hides = sheen_run_get_report(game)->status.hides_pointer && !sheen_run_get_paused(game);

  if (hides != (gtk_widget_get_cursor(picture) != NULL))
    gtk_widget_set_cursor_from_name(picture, hides ? "none" : NULL);
}

static void
reset_cursor(GtkWidget *picture)
{
  gtk_widget_set_cursor(picture, NULL);
}

static void
add_controller(GtkWidget *picture, GtkEventController *controller, const char *signal,
               GCallback handler)
{
  sheen_follow(controller, handler, picture, signal, NULL);
  gtk_widget_add_controller(picture, controller);
}

void
sheen_input_attach(SheenWindow *window)
{
  GtkWidget *picture = GTK_WIDGET(sheen_window_get_picture(window));
  SheenRun *game = sheen_session_get_game(sheen_window_get_session(window));
  GtkIMContext *input_method = gtk_im_context_simple_new(); /* for dead keys */

  g_object_set_data_full(G_OBJECT(picture), "sheen-input-method", input_method, g_object_unref);
  sheen_follow(input_method, G_CALLBACK(on_text), picture, "commit", NULL);
  add_controller(picture, gtk_event_controller_legacy_new(), "event", G_CALLBACK(on_event));
  add_controller(picture, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion));
  add_controller(picture, gtk_event_controller_motion_new(), "enter", G_CALLBACK(on_motion));
  add_controller(picture, gtk_event_controller_focus_new(), "leave", G_CALLBACK(release_all));
  add_controller(picture,
                 gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES |
                                                 GTK_EVENT_CONTROLLER_SCROLL_DISCRETE),
                 "scroll", G_CALLBACK(on_scroll));
  sheen_follow(window, G_CALLBACK(on_activity_changed), picture, "notify::is-active", NULL);
  sheen_follow(game, G_CALLBACK(update_cursor), picture, "frame", NULL);
  sheen_follow(game, G_CALLBACK(reset_cursor), picture, "stopped", "notify::paused", NULL);
}
