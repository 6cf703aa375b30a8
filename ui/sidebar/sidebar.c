#include "ui/sidebar/sidebar.h"

void
sheen_sidebar_attach(SheenWindow *window)
{
  sheen_window_add(window, SHEEN_SLOT_SIDEBAR, sheen_file_tree_new(window));
  sheen_window_add(window, SHEEN_SLOT_SIDEBAR, sheen_outline_new(window));
}
