/* The portable functions against the C library's long double ones, and against fixed bits. */
#include "base/elementary.h"

#include <glib.h>
#include <math.h>

#include "base/hash.h"

enum { SAMPLES = 20000 };

static void
check_near(const char *name, double x, double found, long double truth, uint64_t *hash)
{
  *hash = hash_bytes(*hash, &found, sizeof found);
  if (found == (double)truth)
    return;
  double unit = nextafter(fabs(found), INFINITY) - fabs(found);
  if (!(fabsl(found - truth) < unit))
    g_error("%s(%a) gave %a, and not %La", name, x, found, truth);
}

/* Of either sign, and spread evenly over that many powers of two on each side of 1. */
static double
any_number(GRand *rand, int powers)
{
  double fraction = g_rand_double(rand) * 2 - 1;
  return ldexp(fraction, g_rand_int_range(rand, -powers, powers + 1));
}

static void
test_accuracy_and_sameness(void)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  uint64_t hash = HASH_START;
  for (int i = 0; i < SAMPLES; i++) {
    double angle = any_number(rand, i % 2 ? 4 : 40), unit = any_number(rand, 0);
    double small = any_number(rand, 8), wide = any_number(rand, i % 2 ? 3 : 900);
    check_near("sin", angle, elementary_sin(angle), sinl(angle), &hash);
    check_near("cos", angle, elementary_cos(angle), cosl(angle), &hash);
    check_near("tan", angle, elementary_tan(angle), tanl(angle), &hash);
    check_near("asin", unit, elementary_asin(unit), asinl(unit), &hash);
    check_near("acos", unit, elementary_acos(unit), acosl(unit), &hash);
    check_near("atan2", wide, elementary_atan2(wide, small), atan2l(wide, small), &hash);
    check_near("exp", small, elementary_exp(small), expl(small), &hash);
    check_near("log", wide, elementary_log(fabs(wide)), logl(fabs(wide)), &hash);
    check_near("pow", angle, elementary_pow(fabs(angle), small), powl(fabs(angle), small), &hash);
    check_near("pow", angle, elementary_pow(angle, round(small)), powl(angle, round(small)), &hash);
  }
  /* Recordings depend on every one of these bits. */
  g_assert_cmphex(hash, ==, UINT64_C(0x3ADFEAC29981C91E));
}

static void
test_edges(void)
{
  g_assert_true(isnan(elementary_sin(INFINITY)) && isnan(elementary_tan(NAN)));
  g_assert_true(isnan(elementary_asin(1.5)) && isnan(elementary_log(-1)) &&
                isnan(elementary_exp(NAN)));
  g_assert_true(isnan(elementary_pow(-8, 0.5)) && isnan(elementary_atan2(NAN, 1)));
  g_assert_cmpfloat(fabs(elementary_cos(1e300)), <=, 1);
  g_assert_cmpfloat(elementary_asin(-1), ==, -G_PI_2);
  g_assert_cmpfloat(elementary_acos(1), ==, 0);
  g_assert_cmpfloat(elementary_atan2(INFINITY, 1), ==, G_PI_2);
  g_assert_cmpfloat(elementary_atan2(-1, -INFINITY), ==, -G_PI);
  g_assert_cmpfloat(elementary_log(0), ==, -INFINITY);
  g_assert_cmpfloat(elementary_log(1), ==, 0);
  g_assert_cmpfloat(elementary_exp(1000), ==, INFINITY);
  g_assert_cmpfloat(elementary_exp(-1000), ==, 0);
  g_assert_cmpfloat(elementary_pow(2, 1023), ==, 0x1p1023);
  g_assert_cmpfloat(elementary_pow(-2, -1073), ==, -0x1p-1073);
  g_assert_cmpfloat(elementary_pow(10, 22), ==, 1e22);
  g_assert_cmpfloat(elementary_pow(16, 0.25), ==, 2);
  g_assert_cmpfloat(elementary_pow(0, -1), ==, INFINITY);
}

static void
test_extreme_powers(void)
{
  static const double bases[] = {0, -0.0, 1, -1, INFINITY, -INFINITY, NAN, 0.5, -0.5, 2, -2};
  static const double powers[] = {0, 1, -1, -2, 3, -3, 4, 1e30, -1e30, INFINITY, -INFINITY, NAN};
  for (size_t i = 0; i < G_N_ELEMENTS(bases); i++)
    for (size_t k = 0; k < G_N_ELEMENTS(powers); k++) {
      double found = elementary_pow(bases[i], powers[k]), truth = pow(bases[i], powers[k]);
      if (isnan(truth) ? !isnan(found) : found != truth || !signbit(found) != !signbit(truth))
        g_error("%g ^ %g gave %g", bases[i], powers[k], found);
    }
}

static void
test_turns(void)
{
  for (int eighths = -8000; eighths <= 8000; eighths++) {
    double cosine, sine, most = eighths % 720 ? 1e-15 : 0;
    long double radians = eighths / 8.0L * acosl(-1) / 180;
    elementary_turn(eighths / 8.0, &cosine, &sine);
    g_assert_cmpfloat(fabsl(cosine - (most ? cosl(radians) : roundl(cosl(radians)))), <=, most);
    g_assert_cmpfloat(fabsl(sine - (most ? sinl(radians) : roundl(sinl(radians)))), <=, most);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/vm/elementary/accuracy", test_accuracy_and_sameness);
  g_test_add_func("/vm/elementary/edges", test_edges);
  g_test_add_func("/vm/elementary/extreme-powers", test_extreme_powers);
  g_test_add_func("/vm/elementary/turns", test_turns);
  return g_test_run();
}
