#include "ui/studio/sheets.h"

#include "ui/decoding.h"
#include "ui/pixels/image-statement.h"
#include "ui/studio/pixel-text.h"
#include "ui/widgets.h"

typedef struct {
  cairo_surface_t *surface;
  gboolean is_stale, is_loading;
} Entry;

struct _SheenSheetCache {
  GObject parent;
  SheenSession *session;
  GHashTable *files; /* exact path → Entry */
  GHashTable *made;  /* a call of the newest Program → Entry */
  Program *program;
};

G_DEFINE_FINAL_TYPE(SheenSheetCache, sheen_sheet_cache, G_TYPE_OBJECT)

static void
entry_free(gpointer entry)
{
  cairo_surface_destroy(((Entry *)entry)->surface);
  g_free(entry);
}

cairo_surface_t *
sheet_of_colors(const Grid *colors)
{
  cairo_surface_t *sheet =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, colors->width, colors->height);
  guint32 *pixels = (guint32 *)(void *)cairo_image_surface_get_data(sheet);

  for (int i = 0; pixels && i < colors->width * colors->height; i++) {
    guint32 color = colors->cells[i], alpha = color & 0xFF;
    pixels[i] = alpha == 0xFF ? 0xFF000000 | color >> 8
                              : alpha << 24 | (color >> 24) * alpha / 255 << 16 |
                                    (color >> 16 & 0xFF) * alpha / 255 << 8 |
                                    (color >> 8 & 0xFF) * alpha / 255;
  }
  cairo_surface_mark_dirty(sheet);
  return sheet;
}

cairo_surface_t *
sheet_without_color(cairo_surface_t *sheet, guint32 rgb)
{
  static const cairo_user_data_key_t copy_key, color_key;
  cairo_surface_t *copy = cairo_surface_get_user_data(sheet, &copy_key);
  guint32 opaque = 0xFF000000 | rgb;

  if (copy && GPOINTER_TO_UINT(cairo_surface_get_user_data(copy, &color_key)) == opaque)
    return copy;
  int width = cairo_image_surface_get_width(sheet), height = cairo_image_surface_get_height(sheet);
  copy = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  const guint32 *from = (const guint32 *)(const void *)cairo_image_surface_get_data(sheet);
  guint32 *to = (guint32 *)(void *)cairo_image_surface_get_data(copy);
  for (int i = 0; to && i < width * height; i++)
    to[i] = from[i] == opaque ? 0 : from[i];
  cairo_surface_mark_dirty(copy);
  cairo_surface_set_user_data(copy, &color_key, GUINT_TO_POINTER(opaque), NULL);
  cairo_surface_set_user_data(sheet, &copy_key, copy, (cairo_destroy_func_t)cairo_surface_destroy);
  return copy;
}

void
sheet_draw(cairo_t *cr, cairo_surface_t *sheet, GdkRectangle part, graphene_rect_t box,
           double alpha)
{
  if (part.width < 1 || part.height < 1 || box.size.width <= 0 || box.size.height <= 0)
    return;
  cairo_save(cr);
  cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
  cairo_translate(cr, box.origin.x, box.origin.y);
  cairo_scale(cr, (double)box.size.width / part.width, (double)box.size.height / part.height);
  cairo_rectangle(cr, 0, 0, part.width, part.height);
  cairo_clip(cr);
  cairo_set_source_surface(cr, sheet, -part.x, -part.y);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha(cr, alpha);
  cairo_restore(cr);
}

void
sheet_draw_backdrop(cairo_t *cr, double width, double height)
{
  cairo_rectangle(cr, 0, 0, width, height);
  cairo_save(cr);
  cairo_identity_matrix(cr);
  sheen_fill_checkers(cr);
  cairo_restore(cr);
}

static void
on_decoded(gpointer data, const Decoded *decoded)
{
  SheenSheetCache *self = data;
  Entry *entry = g_hash_table_lookup(self->files, decoded->path);

  entry->is_loading = FALSE;
  g_clear_pointer(&entry->surface, cairo_surface_destroy);
  if (decoded->picture) {
    g_auto(Grid) colors = colors_of_picture(decoded->picture);
    entry->surface = sheet_of_colors(&colors);
  }
  g_signal_emit_by_name(self, "loaded");
}

cairo_surface_t *
sheen_sheet_cache_get_file(SheenSheetCache *self, const char *path)
{
  Folder *folder = sheen_session_get_folder(self->session);
  Entry *entry = g_hash_table_lookup(self->files, path);

  if (!entry) {
    g_hash_table_insert(self->files, g_strdup(path), entry = g_new0(Entry, 1));
    entry->is_stale = TRUE;
  }
  if (entry->is_stale && !entry->is_loading) {
    *entry = (Entry){entry->surface, .is_loading = TRUE};
    sheen_decode_picture(folder, path, self, on_decoded);
  }
  return entry->surface;
}

cairo_surface_t *
sheen_sheet_cache_get_image(SheenSheetCache *self, const Program *program,
                            const AssetStatement *statement)
{
  if (statement->is_loaded)
    return statement->file ? sheen_sheet_cache_get_file(self, statement->file) : NULL;
  if (program != self->program) {
    g_hash_table_remove_all(self->made);
    program_unref(self->program);
    self->program = program_ref((Program *)program);
  }
  Entry *entry = g_hash_table_lookup(self->made, statement->call);
  g_auto(Grid) colors = {0};
  if (!entry) {
    g_hash_table_insert(self->made, (gpointer)statement->call, entry = g_new0(Entry, 1));
    if (image_statement_read(program, statement->call, &colors, NULL))
      entry->surface = sheet_of_colors(&colors);
  }
  return entry->surface;
}

/* A file may be known under several spellings, so its last part is what is compared. */
static void
on_file_changed(SheenSheetCache *self, const char *path)
{
  g_autofree char *name =
      g_ascii_strdown(path ? strrchr(path, '/') ? strrchr(path, '/') + 1 : path : "", -1);
  GHashTableIter each;
  gboolean has_any = FALSE;

  g_hash_table_iter_init(&each, self->files);
  for (gpointer known, entry; g_hash_table_iter_next(&each, &known, &entry);) {
    g_autofree char *lower = g_ascii_strdown(known, -1);
    if (g_str_has_suffix(lower, name))
      has_any = ((Entry *)entry)->is_stale = TRUE;
  }
  if (has_any)
    g_signal_emit_by_name(self, "loaded");
}

static gboolean
is_unused(gpointer path, gpointer data, gpointer unused)
{
  const Entry *entry = data;
  return entry->is_stale && !entry->is_loading;
}

/* What nobody has asked for since it went stale is of an earlier project, or is gone. */
static void
on_opened(SheenSheetCache *self)
{
  g_hash_table_foreach_remove(self->files, is_unused, NULL);
  on_file_changed(self, NULL);
}

SheenSheetCache *
sheen_sheet_cache_of(SheenWindow *window)
{
  SheenSheetCache *self = g_object_get_data(G_OBJECT(window), "sheen-sheet-cache");
  if (self)
    return self;

  self = g_object_new(SHEEN_TYPE_SHEET_CACHE, NULL);
  self->session = sheen_window_get_session(window);
  g_object_set_data_full(G_OBJECT(window), "sheen-sheet-cache", self, g_object_unref);
  g_signal_connect_object(self->session, "file-changed", G_CALLBACK(on_file_changed), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(self->session, "asset-edited", G_CALLBACK(on_file_changed), self,
                          G_CONNECT_SWAPPED);
  sheen_follow(self->session, G_CALLBACK(on_opened), self, "opened", NULL);
  return self;
}

static void
sheen_sheet_cache_finalize(GObject *object)
{
  SheenSheetCache *self = SHEEN_SHEET_CACHE(object);

  g_hash_table_unref(self->files);
  g_hash_table_unref(self->made);
  program_unref(self->program);
  G_OBJECT_CLASS(sheen_sheet_cache_parent_class)->finalize(object);
}

static void
sheen_sheet_cache_class_init(SheenSheetCacheClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_sheet_cache_finalize;
  g_signal_new("loaded", SHEEN_TYPE_SHEET_CACHE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void
sheen_sheet_cache_init(SheenSheetCache *self)
{
  self->files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_free);
  self->made = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
}
