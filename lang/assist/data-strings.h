/* The strings of an XML, JSON or BMFont file, among which are the paths that it names. */
#pragma once

#include "base/buffer.h"
#include "lang/source.h"

/* `span` lies between the quotes. */
typedef void DataStringVisitor(void *context, Span span, const char *plain);

/* Each stretch between two quotes is visited, so that a stray one cannot hide the rest. */
void data_strings_visit(const char *text, DataStringVisitor *visit, void *context);

/* Writes a path as it must stand between quotes in `text`. */
void data_string_write(const char *text, const char *plain, Buffer *out);
