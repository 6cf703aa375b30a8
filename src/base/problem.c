#include "base/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/utf8.h"

bool
problem_set(Problem *problem, const char *format, ...)
{
  if (!problem)
    return false;

  /* Formatted apart, because the old message may be one of the arguments. */
  Problem fresh;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
  va_end(arguments);
  fresh.message[utf8_valid_size(fresh.message, strlen(fresh.message))] = '\0';
  *problem = fresh;
  return false;
}
