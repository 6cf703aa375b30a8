#include "ui/manual/book.h"

#include <gio/gio.h>

#include "docs/manual-pages.h"
#include "engine/library.h"
#include "lang/assist/reference.h"

#define REFERENCE "reference.md"

enum {
  SCORE_IS_TITLE = 1000,
  SCORE_IN_TITLE = 100,
  SCORE_IN_PROSE = 3,
  SCORE_IN_CODE = 1,
};

Book *
book_new(void)
{
  g_auto(GStrv) names = g_strsplit(MANUAL_PAGES, " ", 0);
  Book *book = g_new(Book, 1);
  const Topic *topic;

  *book = (Book){g_ptr_array_new_with_free_func((GDestroyNotify)page_free), g_strv_length(names)};
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat("/org/sheenbasic/Sheen/docs/", *name, NULL);
    g_autoptr(GBytes) text = g_resources_lookup_data(path, 0, NULL);
    g_ptr_array_add(book->pages, page_new(*name, g_bytes_get_data(text, NULL)));
  }
  for (size_t i = 0; (topic = library_topic(&engine_library, i)); i++) {
    Buffer text = {0};
    reference_write_topic(topic, &text);
    g_ptr_array_add(book->pages, page_new(REFERENCE, buffer_text(&text)));
    buffer_free(&text);
  }
  return book;
}

void
book_free(Book *book)
{
  g_ptr_array_unref(book->pages);
  g_free(book);
}

static Section
find_heading(const Page *page, const char *anchor)
{
  for (guint i = 0; i < page->pieces->len; i++)
    if (page_piece(page, i)->kind == PIECE_HEADING &&
        g_str_equal(page_piece(page, i)->label, anchor))
      return (Section){page, i};
  return (Section){0};
}

/* Links name a topic in English, whatever language its page is in. */
static gboolean
is_topic(const Book *book, guint page, const char *anchor)
{
  if (page < book->guide_count)
    return FALSE;
  g_autofree char *own =
      page_anchor_for(library_topic(&engine_library, page - book->guide_count)->title);
  return g_str_equal(own, anchor);
}

Section
book_follow(const Book *book, const Page *from, const char *link)
{
  const char *anchor = strchr(link, '#');
  g_autofree char *name =
      anchor == link ? g_strdup(from->name) : g_strndup(link, strcspn(link, "#"));
  Section section = {0};

  for (guint i = 0; i < book->pages->len && !section.page; i++) {
    const Page *page = book->pages->pdata[i];
    if (g_str_equal(page->name, name))
      section = !anchor || is_topic(book, i, anchor + 1) ? (Section){page}
                                                         : find_heading(page, anchor + 1);
  }
  return section;
}

Section
book_find_builtin(const Book *book, const Builtin *builtin)
{
  const Topic *topic;

  for (guint t = 0; (topic = library_topic(&engine_library, t)); t++) {
    const Page *page = book->pages->pdata[book->guide_count + t];
    const Builtin *row = topic->builtins;
    for (guint i = 1; i < page->pieces->len; i++)
      if (page_piece(page, i)->kind == PIECE_HEADING && row++ == builtin)
        return (Section){page, i};
  }
  return (Section){0};
}

/* Searching */

typedef struct {
  Section section;
  guint score;
} Hit;

static GRegex *
pattern_for(const char *word)
{
  g_autofree char *escaped = g_regex_escape_string(word, -1);
  if (!g_regex_match_simple("^[A-Z][A-Z0-9_]+$", word, 0, 0))
    return g_regex_new(escaped, G_REGEX_CASELESS, 0, NULL);
  g_autofree char *whole = g_strdup_printf("\\b%s\\b", escaped);
  return g_regex_new(whole, 0, 0, NULL);
}

static guint
count_matches(const GRegex *pattern, const char *text)
{
  g_autoptr(GMatchInfo) match = NULL;
  guint count = 0;
  for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match); count++)
    g_match_info_next(match, NULL);
  return count;
}

static guint
score_word(Section section, const GRegex *pattern)
{
  const Page *page = section.page;
  guint score = 0;

  for (guint i = section.heading + 1;
       i < page->pieces->len && page_piece(page, i)->kind != PIECE_HEADING; i++)
    score += count_matches(pattern, page_piece(page, i)->text->str) *
             (page_piece(page, i)->kind == PIECE_CODE ? SCORE_IN_CODE : SCORE_IN_PROSE);
  return MIN(score, SCORE_IN_TITLE - 1) +
         (count_matches(pattern, page_piece(page, section.heading)->text->str) ? SCORE_IN_TITLE
                                                                               : 0);
}

static guint
score_section(Section section, const GPtrArray *patterns, const char *words)
{
  const char *title = page_piece(section.page, section.heading)->text->str;
  guint total = g_ascii_strcasecmp(title, words) == 0 ? SCORE_IS_TITLE : 0;

  for (guint i = 0; i < patterns->len; i++) {
    guint score = score_word(section, patterns->pdata[i]);
    if (score == 0)
      return 0;
    total += score;
  }
  return total;
}

static int
compare_hits(gconstpointer a, gconstpointer b)
{
  return (int)((const Hit *)b)->score - (int)((const Hit *)a)->score;
}

GArray *
book_search(const Book *book, const char *words)
{
  g_autofree char *trimmed = g_strstrip(g_strdup(words));
  g_auto(GStrv) parts = g_strsplit(trimmed, " ", 0);
  g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
  g_autoptr(GArray) hits = g_array_new(FALSE, FALSE, sizeof(Hit));
  GArray *sections = g_array_new(FALSE, FALSE, sizeof(Section));

  for (char **part = parts; *part; part++) {
    GRegex *pattern = **part ? pattern_for(*part) : NULL;
    if (pattern)
      g_ptr_array_add(patterns, pattern);
  }
  for (guint p = 0; p < book->pages->len; p++) {
    const Page *page = book->pages->pdata[p];
    for (guint i = 0; i < page->pieces->len; i++) {
      Hit hit = {{page, i}};
      if (page_piece(page, i)->kind == PIECE_HEADING)
        hit.score = score_section(hit.section, patterns, trimmed);
      if (hit.score > 0)
        g_array_append_val(hits, hit);
    }
  }
  g_array_sort(hits, compare_hits);
  for (guint i = 0; i < hits->len; i++)
    g_array_append_val(sections, g_array_index(hits, Hit, i).section);
  return sections;
}

const char *
section_summary(Section section)
{
  const Page *page = section.page;
  /* A built-in's first paragraph is its signature. */
  guint first = section.heading + 1 + g_str_equal(page->name, REFERENCE);

  for (guint i = first; i < page->pieces->len && page_piece(page, i)->kind != PIECE_HEADING; i++)
    if (page_piece(page, i)->kind == PIECE_PARAGRAPH)
      return page_piece(page, i)->text->str;
  return "";
}
