#include "ui/editor/matches.h"

#include "lang/assist/file-kinds.h"
#include "ui/list.h"
#include "ui/scan.h"

enum { CONTEXT_BEFORE = 30, CONTEXT_AFTER = 120, FIRST_REACH = 512 };

typedef struct {
  const Source *source;
  uint32_t start, end;
  SheenItem *item; /* once it has been asked for */
} Found;

struct _SheenMatches {
  GObject parent;
  GRegex *pattern;
  GPtrArray *sources;
  GArray *found;
};

static void sheen_matches_model_init(GListModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(SheenMatches, sheen_matches, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, sheen_matches_model_init))

/* Items */

static char *
make_excerpt(const Found *found, Span line)
{
  const char *text = found->source->text, *match = text + found->start;
  const char *match_end = text + CLAMP(line.end, found->start, found->end);
  const char *first = MIN(match, text + line.start + strspn(text + line.start, " \t"));
  const char *last = MAX(match_end, text + line.end);

  if (match - first > CONTEXT_BEFORE)
    first = g_utf8_find_next_char(match - CONTEXT_BEFORE, NULL);
  if (last - match_end > CONTEXT_AFTER)
    last = g_utf8_find_prev_char(text, match_end + CONTEXT_AFTER);
  g_autofree char *before = g_markup_escape_text(first, match - first);
  g_autofree char *matched = g_markup_escape_text(match, match_end - match);
  g_autofree char *after = g_markup_escape_text(match_end, last - match_end);
  return g_strconcat(before, "<span weight='bold' background='#F5C21155'>", matched, "</span>",
                     after, NULL);
}

static void
match_free(gpointer data)
{
  Match *match = data;

  g_free(match->path);
  g_free(match->excerpt);
  g_free(match);
}

static Match *
match_new(const Found *found)
{
  Position position = source_position(found->source, found->start);
  Match match = {g_strdup(found->source->path), position,
                 make_excerpt(found, source_line(found->source, position.line))};
  return g_memdup2(&match, sizeof match);
}

static gpointer
sheen_matches_get_item(GListModel *model, guint position)
{
  GArray *all = SHEEN_MATCHES(model)->found;

  if (position >= all->len)
    return NULL;
  Found *found = &g_array_index(all, Found, position);
  if (!found->item)
    found->item = sheen_item_new(NULL, match_new(found), match_free);
  return g_object_ref(found->item);
}

static guint
sheen_matches_get_n_items(GListModel *model)
{
  return SHEEN_MATCHES(model)->found->len;
}

static GType
sheen_matches_get_item_type(GListModel *model)
{
  return SHEEN_TYPE_ITEM;
}

/* Searching */

/* GRegex checks all the text that is left for UTF-8 at every match, so it is shown only a stretch,
 * which grows for as long as a match might run past its end. */
GMatchInfo *
sheen_find_match(const GRegex *pattern, const char *text, size_t size, size_t *from, GError **error)
{
  for (size_t reach = FIRST_REACH; *from < size; reach *= 2) {
    g_autoptr(GMatchInfo) match = NULL;
    GError *failure = NULL;
    size_t end = MIN(*from + reach, size);
    int last = 0;

    while ((text[end] & 0xC0) == 0x80 || text[end] == '\n')
      end++;
    if (g_regex_match_full(pattern, text, (gssize)end, (int)*from,
                           end < size ? G_REGEX_MATCH_PARTIAL_HARD : 0, &match, &failure)) {
      g_match_info_fetch_pos(match, 0, NULL, &last);
      *from = (size_t)last;
      return g_steal_pointer(&match);
    }
    if (failure) {
      g_propagate_error(error, failure);
      break;
    }
    if (!g_match_info_is_partial_match(match))
      *from = end;
  }
  return NULL;
}

static bool
is_code(const char *path)
{
  return file_kind_is_code(file_kind_of(path));
}

static void
search_source(GObject *collector, Source *source, GCancellable *cancellable)
{
  SheenMatches *self = SHEEN_MATCHES(collector);
  guint count_before = self->found->len;
  int start = 0, end = 0;

  for (size_t from = 0; !g_cancellable_is_cancelled(cancellable);) {
    g_autoptr(GMatchInfo) match =
        sheen_find_match(self->pattern, source->text, source->size, &from, NULL);
    if (!match)
      break;
    g_match_info_fetch_pos(match, 0, &start, &end);
    Found found = {source, (uint32_t)start, (uint32_t)end};
    g_array_append_val(self->found, found);
  }
  if (self->found->len > count_before)
    g_ptr_array_add(self->sources, source);
  else
    source_free(source);
}

void
sheen_matches_search(SheenSession *session, GRegex *pattern, GCancellable *cancellable,
                     GAsyncReadyCallback done, gpointer data)
{
  g_autoptr(SheenMatches) self = g_object_new(SHEEN_TYPE_MATCHES, NULL);

  self->pattern = g_regex_ref(pattern);
  sheen_scan_project(session, is_code, search_source, self, cancellable, done, data);
}

/* One that was never shown need not look the same. */
static gboolean
can_keep_row(const Found *old, const Found *fresh)
{
  if (!old->item)
    return TRUE;
  const Match *shown = sheen_item_get_data(old->item);
  Match *match = match_new(fresh);
  gboolean is_same = g_str_equal(shown->path, match->path) &&
                     g_str_equal(shown->excerpt, match->excerpt) &&
                     memcmp(&shown->position, &match->position, sizeof(Position)) == 0;
  match_free(match);
  return is_same;
}

void
sheen_matches_take(SheenMatches *self, SheenMatches *found)
{
  g_autoptr(SheenMatches) other =
      found ? g_object_ref(found) : g_object_new(SHEEN_TYPE_MATCHES, NULL);
  GPtrArray *old_sources = self->sources;
  GArray *old = self->found, *fresh = other->found;
  guint kept = 0;

  for (; kept < MIN(old->len, fresh->len); kept++) {
    Found *was = &g_array_index(old, Found, kept), *is = &g_array_index(fresh, Found, kept);
    if (!can_keep_row(was, is))
      break;
    is->item = g_steal_pointer(&was->item);
  }
  self->sources = other->sources;
  self->found = fresh;
  other->sources = old_sources;
  other->found = old;
  if (kept < old->len || kept < fresh->len)
    g_list_model_items_changed(G_LIST_MODEL(self), kept, old->len - kept, fresh->len - kept);
  /* The thread may be the one to free `found`, and items belong to this one. */
  g_array_set_size(old, 0);
}

GPtrArray *
sheen_matches_list_paths(SheenMatches *self)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

  for (guint i = 0; i < self->sources->len; i++)
    g_ptr_array_add(paths, g_strdup(((const Source *)self->sources->pdata[i])->path));
  return paths;
}

/* The type */

static void
sheen_matches_finalize(GObject *object)
{
  SheenMatches *self = SHEEN_MATCHES(object);

  g_clear_pointer(&self->pattern, g_regex_unref);
  g_array_unref(self->found);
  g_ptr_array_unref(self->sources);
  G_OBJECT_CLASS(sheen_matches_parent_class)->finalize(object);
}

static void
sheen_matches_model_init(GListModelInterface *interface)
{
  interface->get_item = sheen_matches_get_item;
  interface->get_n_items = sheen_matches_get_n_items;
  interface->get_item_type = sheen_matches_get_item_type;
}

static void
sheen_matches_class_init(SheenMatchesClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_matches_finalize;
}

static void
clear_found(gpointer found)
{
  g_clear_object(&((Found *)found)->item);
}

static void
sheen_matches_init(SheenMatches *self)
{
  self->sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
  self->found = g_array_new(FALSE, FALSE, sizeof(Found));
  g_array_set_clear_func(self->found, clear_found);
}
