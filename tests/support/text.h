#pragma once

#include <glib.h>

/* Shows both texts when it fails. */
#define assert_holds(text, part)             \
  do {                                       \
    const char *whole_text = (text);         \
    if (!strstr(whole_text, part))           \
      g_assert_cmpstr(whole_text, ==, part); \
  } while (0)
