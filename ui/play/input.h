/* Gives the game the keys and the mouse of the picture. */
#pragma once

#include "ui/window.h"

void sheen_input_attach(SheenWindow *window);
