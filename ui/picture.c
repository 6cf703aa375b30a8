#include "ui/picture.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>
#include <math.h>

#include "protocol/values.h"
#include "ui/widgets.h"

#define FIRST_SAMPLE "/org/sheenbasic/Sheen/examples/effects/harbor.png"

enum { LEAST_HEIGHT = 120, MOST_BUSY_MICROSECONDS = 100000 };

struct _SheenPicture {
  GtkGLArea parent;
  SheenSession *session;
  Picture *sample;
  guint tick, idle;
  gint64 busy_since; /* when `idle` was added */
  double aspect;     /* the height that it asks for, as a share of its width */
  int phone_width, phone_height;

  /* It stays while one run hands over to the other, and has no pixels while there is none. */
  RunPicture shown;
  GdkTexture *texture; /* of that, once it has been needed */
  GLuint gl_texture, gl_framebuffer;
};

G_DEFINE_FINAL_TYPE(SheenPicture, sheen_picture, GTK_TYPE_GL_AREA)

/* Places */

/* Device pixels to one of the widget's. Only GTK 4.12 and later know of fractions. */
static double
get_scale(GtkWidget *widget)
{
  GtkNative *native = gtk_widget_get_native(widget);
  GdkSurface *surface = native ? gtk_native_get_surface(native) : NULL;
  double scale = gtk_widget_get_scale_factor(widget);

  if (surface && g_object_class_find_property(G_OBJECT_GET_CLASS(surface), "scale"))
    g_object_get(surface, "scale", &scale, NULL);
  return scale;
}

/* The whole device pixels that the widget covers, in its own coordinates. */
static graphene_rect_t
find_room(GtkWidget *widget, double scale)
{
  GtkNative *native = gtk_widget_get_native(widget);
  graphene_point_t origin = {0};
  double x = 0, y = 0;

  if (native && gtk_widget_compute_point(widget, GTK_WIDGET(native), &origin, &origin))
    gtk_native_get_surface_transform(native, &x, &y);
  x += origin.x;
  y += origin.y;
  double left = ceil(x * scale) / scale - x, top = ceil(y * scale) / scale - y;
  return GRAPHENE_RECT_INIT((float)left, (float)top,
                            (float)(floor((gtk_widget_get_width(widget) - left) * scale) / scale),
                            (float)(floor((gtk_widget_get_height(widget) - top) * scale) / scale));
}

/* That is all of the room, unless a picture for its new size is still to come. */
static graphene_rect_t
place_picture(SheenPicture *self)
{
  graphene_rect_t room = find_room(GTK_WIDGET(self), get_scale(GTK_WIDGET(self)));
  float width = (float)self->shown.width, height = (float)self->shown.height;
  float fit = MIN(room.size.width / width, room.size.height / height);

  graphene_rect_inset(&room, (room.size.width - width * fit) / 2,
                      (room.size.height - height * fit) / 2);
  return room;
}

gboolean
sheen_picture_get_bounds(SheenPicture *self, graphene_rect_t *bounds)
{
  const PictureViewport *view = &self->shown.viewport;

  if (!self->shown.pixels)
    return FALSE;
  graphene_rect_t place = place_picture(self);
  float fit = place.size.width / (float)self->shown.width;
  graphene_rect_init(bounds, place.origin.x + (float)view->x * fit,
                     place.origin.y + (float)view->y * fit, (float)view->width * fit,
                     (float)view->height * fit);
  return bounds->size.width > 0 && bounds->size.height > 0;
}

int
sheen_picture_get_zoom(SheenPicture *self)
{
  return self->shown.pixels ? self->shown.viewport.zoom : 1;
}

gboolean
sheen_picture_to_screen(SheenPicture *self, double *x, double *y)
{
  int width = self->shown.screen_width, height = self->shown.screen_height;
  graphene_rect_t bounds;

  if (!sheen_picture_get_bounds(self, &bounds))
    return FALSE;
  *x = (*x - bounds.origin.x) * width / bounds.size.width;
  *y = (*y - bounds.origin.y) * height / bounds.size.height;
  return *x >= 0 && *y >= 0 && *x < width && *y < height;
}

void
sheen_picture_from_screen(SheenPicture *self, double *x, double *y)
{
  graphene_rect_t bounds;

  if (!sheen_picture_get_bounds(self, &bounds))
    return;
  *x = bounds.origin.x + *x * bounds.size.width / self->shown.screen_width;
  *y = bounds.origin.y + *y * bounds.size.height / self->shown.screen_height;
}

gboolean
sheen_picture_to_phone(SheenPicture *self, double *x, double *y)
{
  if (!self->phone_width || !self->shown.pixels)
    return FALSE;
  graphene_rect_t place = place_picture(self);
  *x = (*x - place.origin.x) * self->shown.width / place.size.width;
  *y = (*y - place.origin.y) * self->shown.height / place.size.height;
  return TRUE;
}

/* Pixels */

Picture *
sheen_picture_get_sample(SheenPicture *self)
{
  /* Sheen's own file, and so the one image that this process decodes. */
  if (!self->sample) {
    g_autoptr(GBytes) file = g_resources_lookup_data(FIRST_SAMPLE, 0, NULL);
    self->sample =
        picture_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), FIRST_SAMPLE, NULL);
  }
  return self->sample;
}

void
sheen_picture_set_sample(SheenPicture *self, Picture *sample)
{
  picture_ref(sample);
  picture_unref(self->sample);
  self->sample = sample;
  g_signal_emit_by_name(self, "sample-changed");
}

GdkTexture *
sheen_texture_of(const Picture *pixels)
{
  gsize stride = (gsize)pixels->width * 4;
  g_autoptr(GBytes) bytes = g_bytes_new(pixels->pixels, stride * pixels->height);
  return gdk_memory_texture_new(pixels->width, pixels->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
}

GdkTexture *
sheen_texture_of_variant(GVariant *pixels)
{
  Picture *picture = variant_to_picture(pixels);
  GdkTexture *texture = picture ? sheen_texture_of(picture) : NULL;

  picture_unref(picture);
  return texture;
}

/* Drawing */

static gboolean
sheen_picture_render(GtkGLArea *area, GdkGLContext *context)
{
  SheenPicture *self = SHEEN_PICTURE(area);
  const RunPicture *shown = &self->shown;
  int scale = gtk_widget_get_scale_factor(GTK_WIDGET(area));
  int top = gtk_widget_get_height(GTK_WIDGET(area)) * scale;
  graphene_rect_t place = place_picture(self);

  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (!self->gl_texture) {
    glGenTextures(1, &self->gl_texture);
    glGenFramebuffers(1, &self->gl_framebuffer);
  }
  glBindTexture(GL_TEXTURE_2D, self->gl_texture);
  glTexImage2D(GL_TEXTURE_2D, 0, gdk_gl_context_get_use_es(context) ? GL_BGRA : GL_RGBA8,
               shown->width, shown->height, 0, GL_BGRA, GL_UNSIGNED_BYTE,
               g_bytes_get_data(shown->pixels, NULL));
  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->gl_framebuffer);
  glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, self->gl_texture,
                         0);
  graphene_rect_scale(&place, (float)scale, (float)scale, &place);
  int x = (int)roundf(place.origin.x), y = top - (int)roundf(place.origin.y);
  glBlitFramebuffer(0, 0, shown->width, shown->height, x, y, x + (int)roundf(place.size.width),
                    y - (int)roundf(place.size.height), GL_COLOR_BUFFER_BIT, GL_LINEAR);
  return TRUE;
}

static void
ask_for_room(SheenPicture *self)
{
  double scale = get_scale(GTK_WIDGET(self));
  graphene_rect_t room = find_room(GTK_WIDGET(self), scale);

  if (self->phone_width) {
    float fit = MIN(room.size.width / (float)self->phone_width,
                    room.size.height / (float)self->phone_height);
    room.size = GRAPHENE_SIZE_INIT((float)self->phone_width * fit, (float)self->phone_height * fit);
  }
  sheen_session_set_for_runs(self->session, SETTING_PHONE, g_variant_new_int32(self->phone_width));
  sheen_session_set_for_runs(self->session, SETTING_ROOM,
                             g_variant_new("(ii)", (int)round(room.size.width * scale),
                                           (int)round(room.size.height * scale)));
}

void
sheen_picture_set_phone(SheenPicture *self, int width, int height)
{
  self->phone_width = width;
  self->phone_height = height;
  gtk_gl_area_queue_render(GTK_GL_AREA(self));
}

/* A phone's black screen would have no edge in the black around it. */
static void
outline_phone(SheenPicture *self, GtkSnapshot *snapshot)
{
  static const GdkRGBA grey = {0.5f, 0.5f, 0.5f, 1};
  GskRoundedRect outline = {place_picture(self)};

  gtk_snapshot_append_border(snapshot, &outline, (float[]){1, 1, 1, 1},
                             (GdkRGBA[]){grey, grey, grey, grey});
}

/* The area's own framebuffer has a whole scale, so at 125% its pixels would be resampled. Then, and
 * without a context, the picture is a texture that lies exactly on the device's pixels. */
static void
sheen_picture_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenPicture *self = SHEEN_PICTURE(widget);

  ask_for_room(self);
  if (!self->shown.pixels)
    return;
  if (gtk_gl_area_get_context(GTK_GL_AREA(self)) &&
      get_scale(widget) == gtk_widget_get_scale_factor(widget)) {
    GTK_WIDGET_CLASS(sheen_picture_parent_class)->snapshot(widget, snapshot);
  } else {
    graphene_rect_t place = place_picture(self);
    if (!self->texture)
      self->texture = run_picture_make_texture(&self->shown);
    gtk_snapshot_append_texture(snapshot, self->texture, &place);
  }
  if (self->phone_width)
    outline_phone(self, snapshot);
}

/* Where GTK draws with cairo, pixels would only go to GL to be read back. GtkGLArea's own function
 * would ask for desktop GL even where GDK has been told to use GLES. */
static GdkGLContext *
sheen_picture_create_context(GtkGLArea *area)
{
  GtkNative *native = gtk_widget_get_native(GTK_WIDGET(area));
  g_autoptr(GdkGLContext) context =
      GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(native))
          ? NULL
          : gdk_surface_create_gl_context(gtk_native_get_surface(native), NULL);

  if (!context || !gdk_gl_context_realize(context, NULL))
    return NULL;
  gdk_gl_context_make_current(context);
  gboolean takes_bgra = !gdk_gl_context_get_use_es(context) ||
                        epoxy_has_gl_extension("GL_EXT_texture_format_BGRA8888");
  return takes_bgra && epoxy_gl_version() >= 30 ? g_steal_pointer(&context) : NULL;
}

static void
sheen_picture_unrealize(GtkWidget *widget)
{
  SheenPicture *self = SHEEN_PICTURE(widget);

  if (self->gl_texture) {
    gtk_gl_area_make_current(GTK_GL_AREA(self));
    glDeleteTextures(1, &self->gl_texture);
    glDeleteFramebuffers(1, &self->gl_framebuffer);
    self->gl_texture = self->gl_framebuffer = 0;
  }
  GTK_WIDGET_CLASS(sheen_picture_parent_class)->unrealize(widget);
}

/* Size */

static GtkSizeRequestMode
sheen_picture_get_request_mode(GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
sheen_picture_measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = LEAST_HEIGHT;
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *natural = MAX(LEAST_HEIGHT, (int)round(for_size * SHEEN_PICTURE(widget)->aspect));
}

/* Only the two usual shapes, so that typing a size does not make the inspector jump about. */
static void
follow_screen(SheenPicture *self)
{
  double aspect =
      self->shown.screen_height * 16 == self->shown.screen_width * 9 ? 9.0 / 16 : 3.0 / 4;

  if (aspect != self->aspect)
    gtk_widget_queue_resize(GTK_WIDGET(self));
  self->aspect = aspect;
}

/* Following the runs */

static void
show(SheenPicture *self, const RunPicture *picture)
{
  if (self->shown.pixels == (picture ? picture->pixels : NULL))
    return;
  g_clear_object(&self->texture);
  g_bytes_unref(self->shown.pixels);
  self->shown = picture ? *picture : (RunPicture){0};
  if (picture) {
    g_bytes_ref(picture->pixels);
    follow_screen(self);
  }
  gtk_gl_area_queue_render(GTK_GL_AREA(self));
}

static void
on_idle(gpointer picture)
{
  SHEEN_PICTURE(picture)->idle = 0;
}

/* Where a frame of the window takes longer than the display's, one follows another with no gap.
 * What waits for a gap, such as a file chooser or a long text's layout, would wait for ever. */
static gboolean
is_starving_idles(SheenPicture *self)
{
  gint64 now = g_get_monotonic_time();

  if (!self->idle) {
    self->idle = g_idle_add_once(on_idle, self);
    self->busy_since = now;
  }
  return now - self->busy_since > MOST_BUSY_MICROSECONDS;
}

static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SheenPicture *self = SHEEN_PICTURE(widget);
  SheenRun *run = sheen_session_get_shown_run(self->session);

  if (!sheen_run_get_program(run))
    show(self, NULL);
  if (!sheen_run_wants_ticks(run)) {
    self->tick = 0;
    return G_SOURCE_REMOVE;
  }
  if (!is_starving_idles(self))
    sheen_run_tick(run);
  return G_SOURCE_CONTINUE;
}

static void
wake(SheenPicture *self)
{
  if (!self->tick)
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void
on_frame(SheenPicture *self, SheenRun *run)
{
  if (sheen_run_get_picture(run))
    show(self, sheen_run_get_picture(run));
  if (sheen_run_wants_ticks(run))
    wake(self);
}

void
sheen_picture_set_session(SheenPicture *self, SheenSession *session)
{
  self->session = g_object_ref(session);
  sheen_follow_runs(session, G_CALLBACK(on_frame), self, "frame");
  sheen_follow_runs(session, G_CALLBACK(wake), self, "busy");
  sheen_follow_runs(session, G_CALLBACK(wake), self, "stopped");
}

static void
sheen_picture_finalize(GObject *object)
{
  SheenPicture *self = SHEEN_PICTURE(object);

  g_clear_handle_id(&self->idle, g_source_remove);
  g_clear_object(&self->session);
  g_clear_object(&self->texture);
  g_bytes_unref(self->shown.pixels);
  picture_unref(self->sample);
  G_OBJECT_CLASS(sheen_picture_parent_class)->finalize(object);
}

static void
sheen_picture_class_init(SheenPictureClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_picture_finalize;
  GTK_WIDGET_CLASS(class)->get_request_mode = sheen_picture_get_request_mode;
  GTK_WIDGET_CLASS(class)->measure = sheen_picture_measure;
  GTK_WIDGET_CLASS(class)->snapshot = sheen_picture_snapshot;
  GTK_WIDGET_CLASS(class)->unrealize = sheen_picture_unrealize;
  GTK_GL_AREA_CLASS(class)->create_context = sheen_picture_create_context;
  GTK_GL_AREA_CLASS(class)->render = sheen_picture_render;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new("sample-changed", SHEEN_TYPE_PICTURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
}

static void
sheen_picture_init(SheenPicture *self)
{
  self->aspect = 3.0 / 4;
  gtk_gl_area_set_auto_render(GTK_GL_AREA(self), FALSE);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  sheen_set_name(self, _("Picture"));
}
