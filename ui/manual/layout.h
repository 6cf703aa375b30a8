/* The widgets that show a page of the manual. */
#pragma once

#include <gtk/gtk.h>

#include "ui/manual/page.h"

/* A box with one child for each piece. Links activate "manual.follow" with their target, and
 * examples "manual.try" with their text. */
GtkWidget *page_layout_new(const Page *page);
