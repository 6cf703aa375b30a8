/* Sines, logarithms and powers that give the same bits on every machine. C libraries differ in the
 * last place, which is enough for a replay to drift. These use only operations that IEEE 754 fixes,
 * and are right to within one unit in that place. */
#pragma once

double elementary_sin(double radians);
double elementary_cos(double radians);
double elementary_tan(double radians);
double elementary_asin(double x);
double elementary_acos(double x);
double elementary_atan2(double y, double x);
double elementary_exp(double x);
double elementary_log(double x);
double elementary_pow(double x, double power);

/* Both at once and quickly, to within 1e-15. Quarter turns are exact, so that they move whole
 * pixels to whole pixels. */
void elementary_turn(double degrees, double *cosine, double *sine);
