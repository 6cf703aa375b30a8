/* All the manual's pages: the guides from docs/, and a page of the reference for each topic of
 * built-ins, in the user's language. */
#pragma once

#include "lang/builtin.h"
#include "ui/manual/page.h"

typedef struct {
  GPtrArray *pages; /* of Page: the guides, then the topics */
  guint guide_count;
} Book;

/* A heading, with what follows it up to the next. */
typedef struct {
  const Page *page; /* NULL for none */
  guint heading;    /* among the page's pieces */
} Section;

Book *book_new(void);
void book_free(Book *book);

/* Follows a link on the page `from`, such as "shaders.md#loops". */
Section book_follow(const Book *book, const Page *from, const char *link);

Section book_find_builtin(const Book *book, const Builtin *builtin);

/* The Sections that have all the words, best first. A word in capitals is taken as a word of the
 * language, and must stand just so; others may be part of a word, in any letter case. */
GArray *book_search(const Book *book, const char *words);

/* The first paragraph, or "". */
const char *section_summary(Section section);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Book, book_free)
