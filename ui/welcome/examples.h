/* The examples that Sheen carries inside it, and their pictures. */
#pragma once

#include "ui/window.h"

typedef struct {
  char *folder;    /* among the resources */
  char *main_path; /* in that folder */
  char *uri;       /* for sheen_window_open() */
  char *title, *blurb;
  char *checksum; /* of the main file */
} Example;

/* Of Example, by title. `kind` is "templates", "games" or "effects". */
GPtrArray *examples_list(const char *kind);

/* The caller gets the reference. */
Program *example_load(const Example *example);

/* From the cache, or else by playing the example for a moment. `picture` is NULL if that cannot be
 * done. An asker has one such request at a time, which ends with it. */
typedef void ExamplePictureHandler(gpointer asker, GdkTexture *picture);
void example_make_picture(const Example *example, gpointer asker, ExamplePictureHandler *done);
