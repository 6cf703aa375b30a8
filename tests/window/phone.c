/* The picture as a phone, choosing its controls, and input that must be as it is in the players. */
#include "tests/window/desk.h"

enum { BLACK = 0x000000, RED = 0xFF0000, GREEN = 0x00FF00 };

#define GAME "DO\n    CLS RGB(BUTTON(\"left\"), BUTTON(\"action\"), KEY(\"r\"))\nLOOP\n"

static void
show_phone(const char *shape)
{
  desk_click("Phone and Touch Controls");
  desk_click(shape);
  desk_press("Escape");
}

static const RunPicture *
shown(void)
{
  return sheen_run_get_picture(sheen_session_get_shown_run(desk_session()));
}

/* Of a place in CSS pixels on the upright phone, whose screen's width is the phone's. */
static graphene_point_t
place_on_phone(float x, float y)
{
  graphene_rect_t screen;
  g_assert_true(sheen_picture_get_bounds(SHEEN_PICTURE(desk_picture()), &screen));
  float unit = screen.size.width / 360;
  float top = ((float)gtk_widget_get_height(desk_picture()) - 700 * unit) / 2;
  return GRAPHENE_POINT_INIT(screen.origin.x + x * unit, top + y * unit);
}

static bool
has_control_at(graphene_point_t place)
{
  return desk_pixel(desk_picture(), place.x, place.y) != BLACK;
}

static void
test_controls_show_and_work(void)
{
  desk_open_text(GAME);
  show_phone("Portrait");
  DESK_WAIT(shown() && shown()->height > shown()->width);
  graphene_point_t left = place_on_phone(48, 608), action = place_on_phone(313, 575);
  DESK_WAIT(has_control_at(left) && has_control_at(action));

  desk_press("F5");
  DESK_WAIT(sheen_session_get_playing(desk_session()) && shown());
  desk_move(desk_picture(), left.x, left.y);
  desk_button(1, TRUE);
  DESK_WAIT(desk_game_pixel(160, 120) == RED);
  desk_button(1, FALSE);
  desk_move(desk_picture(), action.x, action.y);
  desk_button(1, TRUE);
  DESK_WAIT(desk_game_pixel(160, 120) == GREEN);
  desk_button(1, FALSE);
  DESK_WAIT(desk_game_pixel(160, 120) == BLACK);

  show_phone("Landscape");
  DESK_WAIT(shown()->width > shown()->height * 1.9);
  show_phone("Off");
  DESK_WAIT(shown()->width == gtk_widget_get_width(desk_picture()));
}

static bool
is_checked(const char *name)
{
  return gtk_check_button_get_active(GTK_CHECK_BUTTON(desk_find(name)));
}

static void
test_choosing_edits_the_text(void)
{
  desk_open_text("SCREEN 320, 240\n" GAME);
  show_phone("Portrait");
  DESK_WAIT(shown() && shown()->height > shown()->width);
  graphene_point_t left = place_on_phone(48, 608);
  desk_click("Phone and Touch Controls");
  g_assert_true(is_checked("left") && is_checked("action") && is_checked("r"));
  desk_assert_all_named();

  desk_click("r");
  g_assert_cmpstr(desk_text(), ==, "SCREEN 320, 240\nTOUCHBUTTONS [\"left\", \"action\"]\n" GAME);
  desk_click("left");
  g_assert_cmpstr(desk_text(), ==, "SCREEN 320, 240\nTOUCHBUTTONS [\"action\"]\n" GAME);
  DESK_WAIT(!has_control_at(left));
  desk_click("None");
  g_assert_cmpstr(desk_text(), ==, "SCREEN 320, 240\nTOUCHBUTTONS []\n" GAME);
  desk_click("Automatic");
  g_assert_cmpstr(desk_text(), ==, "SCREEN 320, 240\n" GAME);
  DESK_WAIT(is_checked("r") && has_control_at(left));
}

static void
test_worked_out_choice_is_left_alone(void)
{
  desk_open_text("names = [\"r\"]\nTOUCHBUTTONS names\n" GAME);
  desk_click("Phone and Touch Controls");
  DESK_WAIT(desk_shows("chooses them as it runs") && is_checked("r") && !is_checked("left"));
  g_assert_false(gtk_widget_is_sensitive(desk_find("r")));
  g_assert_false(gtk_widget_is_sensitive(desk_find("None")));
}

static void
test_input_is_as_in_the_players(void)
{
  desk_open_text(
      "CLS\nDO\nFOR EACH name IN PRESSEDKEYS : PRINT \"[\"; name; \"]\"; : NEXT\nLOOP\n");
  desk_click("Console");
  desk_press("F5");
  DESK_WAIT(desk_status()->frames > 1);
  desk_move(desk_picture(), 50, 50);
  for (guint button = 8; button <= 9; button++) {
    desk_button(button, TRUE);
    desk_button(button, FALSE);
  }
  DESK_WAIT(desk_shows("[mouse back][mouse forward]"));
  desk_press("KP_4");
  DESK_WAIT(desk_shows("[keypad4]"));
  g_assert_false(desk_shows("[4]"));
}

static void
test_dead_key(void)
{
  desk_open_text("CLS\nDO\nIF TYPED <> \"\" THEN PRINT \"<\"; TYPED; \">\"\nLOOP\n");
  desk_click("Console");
  desk_press("F5");
  DESK_WAIT(desk_status()->frames > 1);
  desk_press("dead_acute");
  desk_press("e");
  DESK_WAIT(desk_shows("<é>"));
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/phone/controls-show-and-work", test_controls_show_and_work);
  desk_add("/phone/choosing-edits-the-text", test_choosing_edits_the_text);
  desk_add("/phone/worked-out-choice-is-left-alone", test_worked_out_choice_is_left_alone);
  desk_add("/input/is-as-in-the-players", test_input_is_as_in_the_players);
  desk_add("/input/dead-key", test_dead_key);
  return desk_run();
}
