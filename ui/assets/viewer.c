#include "ui/assets/viewer.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/assets/kinds.h"
#include "ui/decoding.h"
#include "ui/sound/listener.h"
#include "ui/widgets.h"

enum { MARGIN = 24, MOST_ZOOM = 16, LISTENING_SLACK_MS = 300 };

struct _SheenViewer {
  GtkBox parent;
  SheenWindow *window;
  char *path;

  cairo_surface_t *image;
  double seconds; /* 0 unless it is a sound */
  float peaks[SOUND_COLUMNS];
  guint stop_timer; /* 0 unless the sound is playing */

  GtkWidget *canvas, *insert;
  GtkButton *play;
  GtkLabel *details;
};

G_DEFINE_FINAL_TYPE(SheenViewer, sheen_viewer, GTK_TYPE_BOX)

/* Images */

static char *
take_image(SheenViewer *self, const Picture *picture)
{
  g_autoptr(GdkTexture) texture = sheen_texture_of(picture);
  self->image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, picture->width, picture->height);
  gdk_texture_download(texture, cairo_image_surface_get_data(self->image),
                       cairo_image_surface_get_stride(self->image));
  cairo_surface_mark_dirty(self->image);
  return g_strdup_printf(_("%d × %d pixels"), picture->width, picture->height);
}

static void
draw_image(cairo_surface_t *image, cairo_t *cr, int room_width, int room_height)
{
  double width = cairo_image_surface_get_width(image),
         height = cairo_image_surface_get_height(image);
  double fit =
      MIN(MAX(room_width - 2 * MARGIN, 1) / width, MAX(room_height - 2 * MARGIN, 1) / height);
  double zoom = fit < 1 ? fit : MIN(floor(fit), MOST_ZOOM);

  cairo_translate(cr, round((room_width - width * zoom) / 2),
                  round((room_height - height * zoom) / 2));
  cairo_rectangle(cr, 0, 0, width * zoom, height * zoom);
  sheen_fill_checkers(cr);
  cairo_scale(cr, zoom, zoom);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr),
                           zoom < 1 ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_NEAREST);
  cairo_paint(cr);
}

/* Sounds */

static char *
take_sound(SheenViewer *self, const Decoded *decoded)
{
  self->seconds = decoded->sound.seconds;
  memcpy(self->peaks, decoded->peaks, sizeof self->peaks);
  return g_strdup_printf(_("%.2f seconds at %u Hz"), self->seconds, decoded->sound.rate);
}

static void
draw_wave(SheenViewer *self, cairo_t *cr, int width, int height)
{
  double step = (double)(width - 2 * MARGIN) / SOUND_COLUMNS;
  GdkRGBA ink;

  gtk_style_context_get_color(gtk_widget_get_style_context(self->canvas), &ink);
  gdk_cairo_set_source_rgba(cr, &ink);
  for (int column = 0; column < SOUND_COLUMNS; column++) {
    double reach = 0.5 + height / 4.0 * self->peaks[column];
    cairo_rectangle(cr, MARGIN + column * step, height / 2.0 - reach, step * 0.7, 2 * reach);
  }
  cairo_fill(cr);
}

static void
note_silence(SheenViewer *self)
{
  g_clear_handle_id(&self->stop_timer, g_source_remove);
  gtk_button_set_label(self->play, _("_Play"));
}

static void
stop(SheenViewer *self)
{
  if (self->stop_timer)
    sheen_listener_stop(sheen_listener_of(self->window));
}

static gboolean
on_over(gpointer self)
{
  stop(self);
  return G_SOURCE_REMOVE;
}

static Folder *
get_folder(SheenViewer *self)
{
  return sheen_session_get_folder(sheen_window_get_session(self->window));
}

static void
on_play(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenViewer *self = SHEEN_VIEWER(widget);
  Parts parts = {0};

  if (self->stop_timer) {
    stop(self);
    return;
  }
  ARRAY_PUSH(&parts.list, (Part){self->path});
  if (!sheen_listener_play_aloud(sheen_listener_of(self->window), &parts, FALSE))
    return;
  self->stop_timer =
      g_timeout_add((guint)(self->seconds * 1000) + LISTENING_SLACK_MS, on_over, self);
  gtk_button_set_label(self->play, _("Sto_p"));
}

/* The file */

static void
forget(SheenViewer *self)
{
  g_clear_pointer(&self->image, cairo_surface_destroy);
  self->seconds = 0;
}

static void
on_decoded(gpointer data, const Decoded *decoded)
{
  SheenViewer *self = data;

  stop(self);
  forget(self);
  g_autofree char *details = decoded->problem   ? g_strdup(decoded->problem)
                             : decoded->picture ? take_image(self, decoded->picture)
                                                : take_sound(self, decoded);
  gtk_label_set_text(self->details, details);
  gtk_widget_set_visible(GTK_WIDGET(self->play), self->seconds > 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "viewer.insert", !decoded->problem);
  gtk_widget_queue_draw(self->canvas);
}

static void
load(SheenViewer *self)
{
  if (file_kind_of(self->path) == FILE_KIND_IMAGE)
    sheen_decode_picture(get_folder(self), self->path, self, on_decoded);
  else
    sheen_decode_sound(get_folder(self), self->path, self, on_decoded);
}

static void
on_file_changed(SheenViewer *self, const char *path)
{
  if (g_str_equal(path, self->path))
    sheen_refresh_soon(self, G_CALLBACK(load));
}

static void
draw(GtkDrawingArea *canvas, cairo_t *cr, int width, int height, gpointer data)
{
  SheenViewer *self = data;

  if (self->image)
    draw_image(self->image, cr, width, height);
  else if (self->seconds > 0)
    draw_wave(self, cr, width, height);
}

static void
on_insert(GtkWidget *widget, const char *action, GVariant *parameter)
{
  asset_insert_load_line(SHEEN_VIEWER(widget)->window, SHEEN_VIEWER(widget)->path);
}

GtkWidget *
sheen_viewer_new(SheenWindow *window, const char *path)
{
  SheenViewer *self = g_object_new(SHEEN_TYPE_VIEWER, NULL);
  g_autofree char *name = g_filename_display_name(path),
                  *line = asset_load_line(path, file_kind_of(path));

  self->window = window;
  self->path = g_strdup(path);
  sheen_set_name(self->canvas, name);
  gtk_widget_set_tooltip_text(self->insert, line);
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(on_file_changed), self, "file-changed",
               NULL);
  sheen_follow(sheen_listener_of(window), G_CALLBACK(note_silence), self, "stopped", NULL);
  load(self);
  return GTK_WIDGET(self);
}

static void
sheen_viewer_finalize(GObject *object)
{
  forget(SHEEN_VIEWER(object));
  g_free(SHEEN_VIEWER(object)->path);
  G_OBJECT_CLASS(sheen_viewer_parent_class)->finalize(object);
}

static void
sheen_viewer_class_init(SheenViewerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_viewer_finalize;
  gtk_widget_class_install_action(widget_class, "viewer.play", NULL, on_play);
  gtk_widget_class_install_action(widget_class, "viewer.insert", NULL, on_insert);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/assets/viewer.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenViewer, canvas);
  gtk_widget_class_bind_template_child(widget_class, SheenViewer, insert);
  gtk_widget_class_bind_template_child(widget_class, SheenViewer, play);
  gtk_widget_class_bind_template_child(widget_class, SheenViewer, details);
}

static void
sheen_viewer_init(SheenViewer *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->canvas), draw, self, NULL);
  g_signal_connect(self, "unmap", G_CALLBACK(stop), NULL);
}
