#include "ui/sample.h"

#include <gtk/gtk.h>
#include <math.h>

enum { WIDTH = 320, HEIGHT = 240, SWATCHES = 8 };

static void
draw_sky(cairo_t *cr)
{
  cairo_pattern_t *sky = cairo_pattern_create_linear(0, 0, 0, HEIGHT * 0.7);

  cairo_pattern_add_color_stop_rgb(sky, 0, 0.12, 0.2, 0.5);
  cairo_pattern_add_color_stop_rgb(sky, 0.6, 0.75, 0.4, 0.55);
  cairo_pattern_add_color_stop_rgb(sky, 1, 1, 0.7, 0.4);
  cairo_set_source(cr, sky);
  cairo_paint(cr);
  cairo_pattern_destroy(sky);

  cairo_set_source_rgb(cr, 1, 0.96, 0.8);
  cairo_arc(cr, WIDTH * 0.65, HEIGHT * 0.42, 34, 0, 2 * G_PI);
  for (int star = 1; star < 24; star++)
    cairo_rectangle(cr, star * star * 37 % WIDTH, star * 53 % 70, 1, 1);
  cairo_fill(cr);
}

static void
draw_hills(cairo_t *cr)
{
  for (int ridge = 0; ridge < 3; ridge++) {
    cairo_move_to(cr, 0, HEIGHT);
    for (int x = 0; x <= WIDTH; x += 4)
      cairo_line_to(cr, x,
                    135 + ridge * 28 + sin(x / 40.0 + ridge * 2) * 14 + sin(x / 13.0 + ridge) * 4);
    cairo_line_to(cr, WIDTH, HEIGHT);
    cairo_set_source_rgb(cr, 0.35 - ridge * 0.15, 0.3 - ridge * 0.04, 0.5 - ridge * 0.14);
    cairo_fill(cr);
  }
}

static void
draw_swatches(cairo_t *cr)
{
  for (int i = 0; i < SWATCHES; i++) {
    float red = 0, green = 0, blue = 0;
    gtk_hsv_to_rgb((float)i / SWATCHES, 0.8F, 1, &red, &green, &blue);
    cairo_set_source_rgb(cr, red, green, blue);
    cairo_rectangle(cr, 68 + i * 24, 212, 16, 16);
    cairo_fill(cr);
  }
}

GBytes *
sheen_sample_draw(void)
{
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create(surface);

  cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
  draw_sky(cr);
  draw_hills(cr);
  draw_swatches(cr);
  cairo_destroy(cr);
  cairo_surface_flush(surface);

  gsize stride = cairo_image_surface_get_stride(surface);
  g_autoptr(GBytes) pixels = g_bytes_new(cairo_image_surface_get_data(surface), stride * HEIGHT);
  g_autoptr(GdkTexture) texture =
      gdk_memory_texture_new(WIDTH, HEIGHT, GDK_MEMORY_DEFAULT, pixels, stride);
  cairo_surface_destroy(surface);
  return gdk_texture_save_to_png_bytes(texture);
}
