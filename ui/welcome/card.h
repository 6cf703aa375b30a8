/* An example in the gallery: a button that opens the user's own copy of it. */
#pragma once

#include "ui/welcome/examples.h"

#define SHEEN_TYPE_EXAMPLE_CARD (sheen_example_card_get_type())
G_DECLARE_FINAL_TYPE(SheenExampleCard, sheen_example_card, SHEEN, EXAMPLE_CARD, GtkButton)

GtkWidget *sheen_example_card_new(const Example *example);
void sheen_example_card_set_picture(SheenExampleCard *self, GdkTexture *picture);
