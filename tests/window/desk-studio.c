#include "tests/window/desk-studio.h"

#include "ui/sound/roll.h"
#include "ui/studio/board.h"
#include "ui/studio/tray.h"

void
desk_choose_in_game_menu(const char *item)
{
  desk_click("Main Menu");
  desk_click("Game");
  desk_click(item);
  desk_find("Close the Editor");
  desk_settle();
}

static void
drag(gpointer widget, graphene_point_t from, graphene_point_t to)
{
  if (graphene_point_equal(&from, &to))
    desk_click_at(widget, from.x, from.y);
  else
    desk_drag(widget, from.x, from.y, to.x, to.y);
}

void
desk_stroke(int x, int y, int to_x, int to_y)
{
  SheenBoard *board = SHEEN_BOARD(desk_find_type(SHEEN_TYPE_BOARD));
  drag(board, sheen_board_locate(board, x, y), sheen_board_locate(board, to_x, to_y));
}

void
desk_dot(int x, int y)
{
  desk_stroke(x, y, x, y);
}

void
desk_choose_items(const char *name, int first, int last)
{
  SheenTray *tray = SHEEN_TRAY(desk_find(name));
  drag(tray, sheen_tray_locate(tray, first), sheen_tray_locate(tray, last));
}

void
desk_choose_in_list(const char *name, const char *item)
{
  GListModel *items = gtk_drop_down_get_model(GTK_DROP_DOWN(desk_find(name)));

  desk_click(name);
  desk_press("Home");
  for (guint i = 0; !g_str_equal(gtk_string_list_get_string(GTK_STRING_LIST(items), i), item); i++)
    desk_press("Down");
  desk_press("Return");
}

void
desk_drag_note(int step, int pitch, int to_step, int to_pitch)
{
  SheenRoll *roll = SHEEN_ROLL(desk_find_type(SHEEN_TYPE_ROLL));
  drag(roll, sheen_roll_locate(roll, step, pitch), sheen_roll_locate(roll, to_step, to_pitch));
}
