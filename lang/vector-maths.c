/* The language's arithmetic on whole vectors, shared by the VM and by shaders on the CPU. */
#include <float.h>

#include "lang/maths.h"
#include "lang/noise.h"

/* A number goes with every part of a vector. */
static double
part_of(const MathsVector *value, size_t index)
{
  return value->parts[value->width > 1 ? index : 0];
}

static size_t
widest(const MathsVector *values, size_t count)
{
  size_t width = 1;
  for (size_t i = 0; i < count; i++)
    width = values[i].width > width ? values[i].width : width;
  return width;
}

static double
dot(const MathsVector values[2])
{
  double sum = 0;
  for (size_t i = 0; i < widest(values, 2); i++)
    sum += part_of(&values[0], i) * part_of(&values[1], i);
  return sum;
}

/* `ray` times one number, less `normal` times another. */
static MathsVector
bend(const MathsVector ray_and_normal[2], double of_ray, double of_normal)
{
  MathsVector result = {widest(ray_and_normal, 2)};
  for (size_t i = 0; i < result.width; i++)
    result.parts[i] =
        of_ray * part_of(&ray_and_normal[0], i) - of_normal * part_of(&ray_and_normal[1], i);
  return result;
}

static MathsVector
refract(const MathsVector ray_and_normal[2], double ratio)
{
  double cosine = dot(ray_and_normal), k = 1 - ratio * ratio * (1 - cosine * cosine);
  return k < 0 ? bend(ray_and_normal, 0, 0) : bend(ray_and_normal, ratio, ratio * cosine + sqrt(k));
}

static MathsVector
rotate(const double point[2], double radians)
{
  double cosine = maths_apply(INTRINSIC_COS, radians, 0, 0);
  double sine = maths_apply(INTRINSIC_SIN, radians, 0, 0);
  return (MathsVector){2,
                       {point[0] * cosine - point[1] * sine, point[0] * sine + point[1] * cosine}};
}

static MathsVector
remap(const MathsVector values[5])
{
  MathsVector result = {widest(values, 5)};
  for (size_t i = 0; i < result.width; i++) {
    double from = part_of(&values[1], i), span = part_of(&values[2], i) - from;
    double low = part_of(&values[3], i), reach = part_of(&values[4], i) - low;
    result.parts[i] = span == 0 ? low : low + reach * (part_of(&values[0], i) - from) / span;
  }
  return result;
}

static MathsVector
from_hsv(const double hsv[3])
{
  MathsVector color = {4, {0, 0, 0, 1}};
  for (int i = 0; i < 3; i++) {
    double sixths = maths_mod((hsv[0] - floor(hsv[0])) * 6 + 4 * i, 6);
    double pure = fmin(fmax(fabs(sixths - 3) - 1, 0), 1);
    color.parts[i] = hsv[2] * (1 + (pure - 1) * hsv[1]);
  }
  return color;
}

static MathsVector
to_hsv(const double rgb[3])
{
  double high = fmax(rgb[0], fmax(rgb[1], rgb[2]));
  double span = high - fmin(rgb[0], fmin(rgb[1], rgb[2]));
  if (!(span > 0))
    return (MathsVector){3, {0, 0, high}};
  int top = high == rgb[0] ? 0 : high == rgb[1] ? 1 : 2;
  double hue = ((rgb[(top + 1) % 3] - rgb[(top + 2) % 3]) / span + 2 * top) / 6;
  return (MathsVector){3, {hue - floor(hue), high > 0 ? span / high : 0, high}};
}

static MathsVector
pattern(Intrinsic intrinsic, const MathsVector *place, double octaves)
{
  float at[3] = {0};
  for (size_t i = 0; i < place->width; i++)
    at[i] = (float)fmin(fmax(place->parts[i], -FLT_MAX), FLT_MAX);
  float value = intrinsic == INTRINSIC_NOISE ? noise_smooth(at, place->width)
                : intrinsic == INTRINSIC_CELLS
                    ? noise_cells(at, place->width)
                    : noise_fractal(at, place->width, (float)fmin(octaves, LIMIT_OCTAVES));
  return (MathsVector){1, {value}};
}

MathsVector
maths_apply_to_vectors(Intrinsic intrinsic, const MathsVector arguments[MATHS_MOST_ARGUMENTS])
{
  const double *a = arguments[0].parts, *b = arguments[1].parts;
  switch (intrinsic) {
  case INTRINSIC_CROSS:
    return (MathsVector){
        3, {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]}};
  case INTRINSIC_REFLECT: return bend(arguments, 1, 2 * dot(arguments));
  case INTRINSIC_REFRACT: return refract(arguments, arguments[2].parts[0]);
  case INTRINSIC_ROTATE: return rotate(a, b[0]);
  case INTRINSIC_REMAP: return remap(arguments);
  case INTRINSIC_HSV: return from_hsv(a);
  case INTRINSIC_TOHSV: return to_hsv(a);
  default: return pattern(intrinsic, &arguments[0], b[0]);
  }
}

double
maths_share(double from, double to, double t)
{
  return to > from ? fmin(fmax((t - from) / (to - from), 0), 1) : t >= to;
}
