/* Without a GPU, drawing every wire and letter again for each frame of a pan is too slow. So while
 * only the camera moves, the view is put together from square bitmaps, each drawn once. They count
 * from the graph's origin, in pixels at the present zoom. */
#include <math.h>

#include "ui/graph/canvas-private.h"
#include "ui/graph/look.h"

enum { TILE_SIZE = 128, MOST_TILES = 600, STILL_MILLISECONDS = 250 };

void
sheen_graph_canvas_thaw(SheenGraphCanvas *self)
{
  g_clear_handle_id(&self->thaw_timer, g_source_remove);
  g_clear_pointer(&self->tiles, g_hash_table_unref);
}

static void
on_still(gpointer data)
{
  SheenGraphCanvas *self = data;
  self->thaw_timer = 0;
  sheen_graph_canvas_redraw(self);
}

void
sheen_graph_canvas_freeze(SheenGraphCanvas *self)
{
  g_clear_handle_id(&self->thaw_timer, g_source_remove);
  self->thaw_timer = g_timeout_add_once(STILL_MILLISECONDS, on_still, self);
  if (!self->tiles)
    self->tiles = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_object_unref);
  if (g_hash_table_size(self->tiles) > MOST_TILES)
    g_hash_table_remove_all(self->tiles);
}

static GdkTexture *
draw_tile(SheenGraphCanvas *self, GraphBox area)
{
  int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self)), side = TILE_SIZE * scale;
  gsize stride = (gsize)side * 4;
  guchar *pixels = g_malloc(stride * side);
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, side, side, (int)stride);
  cairo_surface_set_device_scale(surface, scale, scale);
  cairo_t *cr = cairo_create(surface);
  cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
  sheen_ink(cr, sheen_graph_colors()->ground, 1);
  cairo_paint(cr);
  cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
  cairo_translate(cr, -area.x, -area.y);
  sheen_graph_paint_ground(self, cr, area);

  GtkSnapshot *snapshot = gtk_snapshot_new();
  sheen_graph_canvas_snapshot_cards(self, snapshot, area);
  g_autoptr(GskRenderNode) cards = gtk_snapshot_free_to_node(snapshot);
  if (cards)
    gsk_render_node_draw(cards, cr);
  cairo_destroy(cr);
  cairo_surface_destroy(surface);
  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, stride * side);
  return gdk_memory_texture_new(side, side, GDK_MEMORY_DEFAULT, bytes, stride);
}

void
sheen_graph_canvas_snapshot_tiles(SheenGraphCanvas *self, GtkSnapshot *snapshot)
{
  Camera camera = self->camera;
  int left = (int)floor(-camera.x / TILE_SIZE), top = (int)floor(-camera.y / TILE_SIZE);
  for (int row = top; camera.y + row * TILE_SIZE < self->size.height; row++) {
    for (int column = left; camera.x + column * TILE_SIZE < self->size.width; column++) {
      GraphBox area = {camera.x + column * TILE_SIZE, camera.y + row * TILE_SIZE, TILE_SIZE,
                       TILE_SIZE};
      gint64 key = (gint64)row * 1000003 + column;
      GdkTexture *tile = g_hash_table_lookup(self->tiles, &key);
      if (!tile)
        g_hash_table_insert(self->tiles, g_memdup2(&key, sizeof key), tile = draw_tile(self, area));
      gtk_snapshot_append_texture(
          snapshot, tile, &GRAPHENE_RECT_INIT((float)area.x, (float)area.y, TILE_SIZE, TILE_SIZE));
    }
  }
}
