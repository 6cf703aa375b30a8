/* Between UTF-8 and the UTF-16 of Windows. Release each result with free(). */
#pragma once

#include <wchar.h>

wchar_t *wide_from_utf8(const char *text);
char *wide_to_utf8(const wchar_t *text);
