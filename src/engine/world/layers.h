/* The screen and its layers. */
#pragma once

#include "engine/extras.h"
#include "engine/part.h"

#define LEAST_ZOOM (1.0 / 64)
#define MOST_ZOOM 1024.0

/* The screen is one too, of which only the extras count. */
typedef struct {
  double alpha, camera[2], zoom, angle;
  float limits[4];   /* it has none while their width is 0 */
  uint64_t followed; /* 1 more than the number of a sprite, or 0 */
  uint64_t frames_paused;
  const Name *map;
  int detail;
  bool visible, is_paused;
  uint8_t blend; /* Blend */

  Extras *extras; /* all before this is plain data */
} Layer;

typedef struct {
  int width, height;
  int pen_layer;
  const Name *pen_image; /* if not NULL, drawing goes there */
  bool fullscreen, hides_pointer, has_whole_pixels;
  unsigned fullscreen_requests;
  uint64_t fullscreen_repeats_until; /* the frame up to which asking again is no new request */

  Layer layers[LAYER_COUNT + 1]; /* all before this is plain data; the last is the screen itself */
} Screen;

extern const Topic layers_topic;
extern const GamePart screen_part;

static inline Screen *
screen_of(const Engine *engine)
{
  return engine_part(engine, PART_SCREEN);
}

bool layers_check_number(double number, Problem *problem);

/* Each side is from 1 to LIMIT_PICTURE_SIDE. */
bool screen_set_size(Engine *engine, int width, int height, Problem *problem);

bool layer_set_map(Engine *engine, Layer *layer, const char *name, Problem *problem);
bool layer_set_detail(Engine *engine, Layer *layer, double detail, Problem *problem);
