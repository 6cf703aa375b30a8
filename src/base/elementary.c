/* Each function brings its argument into a small range and sums a Taylor series there. The leading
 * terms are kept in two doubles, so that only the last addition rounds noticeably. */
#include "base/elementary.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

/* A number that is the sum of the two, where `low` is far the smaller. */
typedef struct {
  double high, low;
} Wide;

static const double half_pi[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54,
                                 -0x1.f1976b7ed8fbcp-110};
static const Wide third = {0x1.5555555555555p-2, 0x1.5555555555555p-56};

/* In pieces whose last bits are 0, so that they can be multiplied by a whole number exactly. */
static const double half_pi_pieces[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34,
                                        0x1.3198a2e037073p-69};
static const double log_2_pieces[] = {0x1.62e42fefa4000p-1, -0x1.8432a1b0e2634p-43};

/* Of 0, 1/8, 2/8 … 1. */
static const Wide arctangents[] = {{0, 0},
                                   {0x1.fd5ba9aac2f6ep-4, -0x1.cd37686760c17p-59},
                                   {0x1.f5b75f92c80ddp-3, 0x1.8ab6e3cf7afbdp-57},
                                   {0x1.6f61941e4def1p-2, -0x1.c63aae6f6e918p-56},
                                   {0x1.dac670561bb4fp-2, 0x1.a2b7f222f65e2p-56},
                                   {0x1.1e00babdefeb4p-1, -0x1.928df287a668fp-58},
                                   {0x1.4978fa3269ee1p-1, 0x1.2419a87f2a458p-56},
                                   {0x1.700a7c5784634p-1, -0x1.8c34d25aadef6p-56},
                                   {0x1.921fb54442d18p-1, 0x1.1a62633145c07p-55}};

static inline Wide
exact_sum(double a, double b)
{
  double sum = a + b, b_share = sum - a;
  return (Wide){sum, (a - (sum - b_share)) + (b - b_share)};
}

/* Where `large` is the larger. */
static inline Wide
gather(double large, double small)
{
  double sum = large + small;
  return (Wide){sum, small - (sum - large)};
}

static inline Wide
halves(double x)
{
  double spread = x * (0x1p27 + 1), high = spread - (spread - x);
  return (Wide){high, x - high};
}

static inline Wide
exact_product(double a, double b)
{
  Wide x = halves(a), y = halves(b);
  double product = a * b;
  return (Wide){product,
                x.high * y.high - product + x.high * y.low + x.low * y.high + x.low * y.low};
}

static inline Wide
add(Wide a, Wide b)
{
  Wide sum = exact_sum(a.high, b.high);
  return gather(sum.high, sum.low + a.low + b.low);
}

static inline Wide
negative(Wide x)
{
  return (Wide){-x.high, -x.low};
}

static inline Wide
multiply(Wide a, Wide b)
{
  Wide product = exact_product(a.high, b.high);
  return gather(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline Wide
divide(Wide a, Wide b)
{
  double quotient = a.high / b.high;
  Wide back = exact_product(quotient, b.high);
  return gather(quotient, (a.high - back.high - back.low + a.low - quotient * b.low) / b.high);
}

/* For less than 2^51 either way. */
static inline double
nearest_whole(double x)
{
  return x + 0x1.8p52 - 0x1.8p52;
}

/* terms[0] + terms[1] x + …, for an even number of terms. Two chains run side by side. */
static inline double
series(const double *terms, size_t count, double x)
{
  double square = x * x, even = terms[count - 2], odd = terms[count - 1];
#pragma GCC unroll 8
  for (size_t i = count - 2; i > 0; i -= 2) {
    even = even * square + terms[i - 2];
    odd = odd * square + terms[i - 1];
  }
  return even + odd * x;
}

#define SERIES(terms, x) series(terms, COUNT_OF(terms), x)

/* Gives what is left of the angle after a whole number of quarter turns. */
static inline Wide
reduce_angle(double angle, unsigned *quarters)
{
  /* Numbers this large are radians apart, so only sameness matters. */
  if (fabs(angle) > 0x1p50)
    angle = fmod(angle, 4 * half_pi[0]);
  double count = nearest_whole(angle * (1 / half_pi[0]));
  *quarters = (unsigned)(int64_t)count;
  if (fabs(count) < 0x1p20) {
    Wide rest = exact_sum(angle - count * half_pi_pieces[0], -count * half_pi_pieces[1]);
    return gather(rest.high, rest.low - count * half_pi_pieces[2]);
  }
  Wide rest = add((Wide){angle}, exact_product(-count, half_pi[0]));
  return add(add(rest, exact_product(-count, half_pi[1])), (Wide){-count * half_pi[2]});
}

static inline Wide
sine_after_quarters(Wide angle, unsigned quarters)
{
  static const double sine[] = {
      -1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
      -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
  static const double cosine[] = {
      1 / 24.0,        -1 / 720.0,         1 / 40320.0,          -1 / 3628800.0,
      1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0, -1 / 6402373705728000.0};
  double x = angle.high, square = x * x;
  Wide result;
  if (quarters & 1) {
    Wide start = gather(1, -square / 2);
    result =
        gather(start.high, start.low + (square * square * SERIES(cosine, square) - x * angle.low));
  } else {
    result = gather(x, x * square * SERIES(sine, square) + angle.low * (1 - square / 2));
  }
  return quarters & 2 ? negative(result) : result;
}

static double
sine_ahead(double radians, unsigned ahead)
{
  if (!isfinite(radians))
    return NAN;
  unsigned quarters;
  Wide rest = reduce_angle(radians, &quarters);
  return sine_after_quarters(rest, quarters + ahead).high;
}

double
elementary_sin(double radians)
{
  return sine_ahead(radians, 0);
}

double
elementary_cos(double radians)
{
  return sine_ahead(radians, 1);
}

double
elementary_tan(double radians)
{
  if (!isfinite(radians))
    return NAN;
  unsigned quarters;
  Wide rest = reduce_angle(radians, &quarters);
  return divide(sine_after_quarters(rest, quarters), sine_after_quarters(rest, quarters + 1)).high;
}

/* The direction to a point that is not (0, 0), and whose parts are not huge. */
static double
direction(Wide y, Wide x)
{
  static const double terms[] = {-1 / 3.0,  1 / 5.0,  -1 / 7.0,  1 / 9.0,
                                 -1 / 11.0, 1 / 13.0, -1 / 15.0, 1 / 17.0};
  Wide up = y.high < 0 ? negative(y) : y, along = x.high < 0 ? negative(x) : x;
  bool is_steep = up.high > along.high;
  Wide slope = is_steep ? divide(along, up) : divide(up, along);

  double eighths = nearest_whole(slope.high * 8);
  Wide known = {eighths / 8};
  Wide rest = divide(add(slope, negative(known)), add((Wide){1}, multiply(slope, known)));
  double square = rest.high * rest.high;
  rest.low += rest.high * square * SERIES(terms, square);
  Wide angle = add(arctangents[(int)eighths], rest);

  if (is_steep)
    angle = add((Wide){half_pi[0], half_pi[1]}, negative(angle));
  if (x.high < 0)
    angle = add((Wide){2 * half_pi[0], 2 * half_pi[1]}, negative(angle));
  return y.high < 0 ? -angle.high : angle.high;
}

double
elementary_atan2(double y, double x)
{
  if (isnan(x) || isnan(y))
    return NAN;
  if (isinf(x) || isinf(y))
    return direction(
        (Wide){isinf(y) ? copysign(1, y) : copysign(y != 0 && x < 0 ? 0x1p-500 : 0, y)},
        (Wide){isinf(x) ? copysign(1, x) : 0});
  double larger = fabs(x) > fabs(y) ? fabs(x) : fabs(y);
  double scale = larger > 0x1p500 ? 0x1p-500 : larger < 0x1p-500 ? 0x1p500 : 1;
  return larger == 0 ? 0 : direction((Wide){y * scale}, (Wide){x * scale});
}

/* The square root of 1 - x². */
static Wide
other_side(double x)
{
  Wide square = add((Wide){1}, exact_product(-x, x));
  double root = sqrt(square.high);
  return root == 0 ? square
                   : gather(root, add(square, exact_product(-root, root)).high / (2 * root));
}

double
elementary_asin(double x)
{
  return fabs(x) <= 1 ? direction((Wide){x}, other_side(x)) : NAN;
}

double
elementary_acos(double x)
{
  return fabs(x) <= 1 ? direction(other_side(x), (Wide){x}) : NAN;
}

static Wide
times_log_2(double whole)
{
  return (Wide){whole * log_2_pieces[0], whole * log_2_pieces[1]};
}

static double
exponential(Wide x)
{
  static const double terms[] = {1 / 6.0,         1 / 24.0,         1 / 120.0,
                                 1 / 720.0,       1 / 5040.0,       1 / 40320.0,
                                 1 / 362880.0,    1 / 3628800.0,    1 / 39916800.0,
                                 1 / 479001600.0, 1 / 6227020800.0, 1 / 87178291200.0};
  if (!(fabs(x.high) < 800))
    return isnan(x.high) ? NAN : x.high > 0 ? INFINITY : 0;
  double doublings = nearest_whole(x.high * (1 / log_2_pieces[0]));
  Wide taken = times_log_2(doublings);
  Wide rest = exact_sum(x.high - taken.high, x.low - taken.low);
  Wide square = multiply(rest, rest);
  Wide sum = add(add((Wide){1}, rest), (Wide){square.high / 2, square.low / 2});
  return ldexp(sum.high + (sum.low + square.high * rest.high * SERIES(terms, rest.high)),
               (int)doublings);
}

double
elementary_exp(double x)
{
  return exponential((Wide){x});
}

/* With s = (x - 1) / (x + 1), it is 2 (s + s³/3 + s⁵/5 + …). `x` is finite and above 0. */
static Wide
logarithm(double x)
{
  static const double terms[] = {1 / 5.0,  1 / 7.0,  1 / 9.0,  1 / 11.0, 1 / 13.0, 1 / 15.0,
                                 1 / 17.0, 1 / 19.0, 1 / 21.0, 1 / 23.0, 1 / 25.0, 1 / 27.0};
  int doublings;
  x = frexp(x, &doublings);
  if (x * x < 0.5) {
    x *= 2;
    doublings--;
  }
  Wide s = divide((Wide){x - 1}, exact_sum(x, 1)), square = multiply(s, s);
  Wide tail = add(third, (Wide){square.high * SERIES(terms, square.high)});
  Wide half = add(s, multiply(multiply(s, square), tail));
  return add(times_log_2(doublings), (Wide){2 * half.high, 2 * half.low});
}

double
elementary_log(double x)
{
  if (x > 0 && isfinite(x))
    return logarithm(x).high;
  return x == 0 ? -INFINITY : x > 0 ? x : NAN;
}

/* By squaring, which is exact wherever the result can be. */
static double
whole_power(double x, int power)
{
  Wide result = {1}, factor = {x};
  for (int rest = power < 0 ? -power : power; rest > 0; rest /= 2) {
    if (rest % 2)
      result = multiply(result, factor);
    if (rest > 1)
      factor = multiply(factor, factor);
  }
  return power < 0 ? divide((Wide){1}, result).high : result.high;
}

/* The cases that the C standard fixes, whose size is 0, 1, infinite or not a number. */
static double
extreme_power(double x, double power)
{
  if (power == 0 || x == 1)
    return 1;
  if (isnan(x) || isnan(power) || (x < 0 && isfinite(x) && power != floor(power)))
    return NAN;
  double size = x == -1 ? 1 : (fabs(x) > 1) == (power > 0) ? INFINITY : 0;
  return signbit(x) && isfinite(power) && fabs(fmod(power, 2)) == 1 ? -size : size;
}

double
elementary_pow(double x, double power)
{
  if (power == 2)
    return x * x;
  bool is_whole = power == floor(power);
  if (x == 0 || fabs(x) == 1 || !isfinite(x) || !(fabs(power) < 0x1p70) || (x < 0 && !is_whole))
    return extreme_power(x, power);
  if (power == 0.5)
    return sqrt(x);
  if (is_whole && (fabs((double)ilogb(x)) + 1) * fabs(power) < 900)
    return whole_power(x, (int)power);
  double size = exponential(multiply(logarithm(fabs(x)), (Wide){power}));
  return x < 0 && fmod(power, 2) != 0 ? -size : size;
}

void
elementary_turn(double degrees, double *cosine, double *sine)
{
  /* Each term of the Taylor series over the one before, without the square. */
  static const double ratios[] = {1.0 / 2,   1.0 / 6,   1.0 / 12,  1.0 / 20,  1.0 / 30,  1.0 / 42,
                                  1.0 / 56,  1.0 / 72,  1.0 / 90,  1.0 / 110, 1.0 / 132, 1.0 / 156,
                                  1.0 / 182, 1.0 / 210, 1.0 / 240, 1.0 / 272};
  if (!(fabs(degrees) < 1e9))
    degrees = fmod(degrees, 360);
  if (isnan(degrees)) {
    *cosine = *sine = NAN;
    return;
  }
  int quarters = (int)(degrees / 90 + (degrees < 0 ? -0.5 : 0.5));
  double rest = (degrees - quarters * 90.0) * (M_PI / 180), square = rest * rest;
  double even = 1, odd = 1;
  for (size_t i = COUNT_OF(ratios); i > 0; i -= 2) {
    even = 1 - even * (square * ratios[i - 2]);
    odd = 1 - odd * (square * ratios[i - 1]);
  }
  odd *= rest;
  const double round_the_circle[] = {even, 0 - odd, -even, odd};
  *cosine = round_the_circle[quarters & 3];
  *sine = round_the_circle[(quarters + 3) & 3];
}
