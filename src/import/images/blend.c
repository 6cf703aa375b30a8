/* The blend modes of the W3C's compositing rules, and three more, in Aseprite's order. */
#include <math.h>

#include "import/images/formats.h"

typedef enum {
  NORMAL,
  MULTIPLY,
  SCREEN,
  OVERLAY,
  DARKEN,
  LIGHTEN,
  COLOR_DODGE,
  COLOR_BURN,
  HARD_LIGHT,
  SOFT_LIGHT,
  DIFFERENCE,
  EXCLUSION,
  HUE,
  SATURATION,
  COLOR,
  LUMINOSITY,
  ADDITION,
  SUBTRACT,
  DIVIDE,
} BlendMode;

static double
hard_light(double back, double source)
{
  return source < 0.5 ? 2 * back * source : 1 - 2 * (1 - back) * (1 - source);
}

static double
soft_light(double back, double source)
{
  double lifted = back <= 0.25 ? ((16 * back - 12) * back + 4) * back : sqrt(back);
  return back + (2 * source - 1) * (source <= 0.5 ? back * (1 - back) : lifted - back);
}

/* Of two shares; 0 over 0 is 0, and the result is at most 1. */
static double
ratio(double top, double bottom)
{
  return top <= 0 ? 0 : top >= bottom ? 1 : top / bottom;
}

static double
blend_channel(BlendMode mode, double back, double source)
{
  switch (mode) {
  case MULTIPLY: return back * source;
  case SCREEN: return back + source - back * source;
  case OVERLAY: return hard_light(source, back); /* NOLINT(readability-suspicious-call-argument) */
  case DARKEN: return fmin(back, source);
  case LIGHTEN: return fmax(back, source);
  case COLOR_DODGE: return ratio(back, 1 - source);
  case COLOR_BURN: return 1 - ratio(1 - back, source);
  case HARD_LIGHT: return hard_light(back, source);
  case SOFT_LIGHT: return soft_light(back, source);
  case DIFFERENCE: return fabs(back - source);
  case EXCLUSION: return back + source - 2 * back * source;
  case ADDITION: return fmin(back + source, 1);
  case SUBTRACT: return fmax(back - source, 0);
  case DIVIDE: return ratio(back, source);
  default: return source;
  }
}

static double
luminosity(const double color[3])
{
  return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

static double
least(const double color[3])
{
  return fmin(color[0], fmin(color[1], color[2]));
}

static double
spread(const double color[3])
{
  return fmax(color[0], fmax(color[1], color[2])) - least(color);
}

/* The hue of one color, the saturation of another and the luminosity of a third. */
static void
combine(const double hue[3], const double saturation[3], const double light[3], double out[3])
{
  double wanted = luminosity(light);
  for (int i = 0; i < 3; i++)
    out[i] = ratio(hue[i] - least(hue), spread(hue)) * spread(saturation);
  double shift = wanted - luminosity(out), low = least(out) + shift, high = low + spread(out);
  double squeeze = low < 0    ? wanted / (wanted - low)
                   : high > 1 ? (1 - wanted) / (high - wanted)
                              : 1;
  for (int i = 0; i < 3; i++)
    out[i] = wanted + (out[i] + shift - wanted) * squeeze;
}

bool
blend_needs_color(unsigned mode)
{
  return mode >= HUE && mode <= LUMINOSITY;
}

static void
blend_colors(const uint8_t back[4], uint8_t source[4], int alpha, BlendMode mode)
{
  double under[3], over[3], mixed[3];
  for (int i = 0; i < 3; i++) {
    under[i] = back[i] / 255.0;
    over[i] = source[i] / 255.0;
    mixed[i] = blend_channel(mode, under[i], over[i]);
  }
  if (blend_needs_color(mode))
    combine(mode == HUE || mode == COLOR ? over : under,
            mode == SATURATION || mode == COLOR ? over : under, mode == LUMINOSITY ? over : under,
            mixed);
  /* The mode counts only as far as there is something to blend with. Aseprite then weighs it in a
   * second time, by how much the two overlap. */
  double cover = back[3] / 255.0, weight = 1 - (1 - cover) * (1 - cover * alpha / 255);
  for (int i = 0; i < 3; i++)
    source[i] = (uint8_t)lround(source[i] + (CLAMP(mixed[i], 0, 1) - over[i]) * weight * 255);
}

void
blend_pixel(uint8_t back[4], const uint8_t source[4], int opacity, unsigned mode)
{
  int alpha = multiply_bytes(source[3], opacity);
  uint8_t color[4] = {source[0], source[1], source[2]};

  if (alpha == 0)
    return;
  if (mode != NORMAL)
    blend_colors(back, color, alpha, mode);
  int total = alpha + back[3] - multiply_bytes(back[3], alpha);
  for (int i = 0; i < 3; i++)
    back[i] = (uint8_t)(back[i] + (color[i] - back[i]) * alpha / total);
  back[3] = (uint8_t)total;
}
