#include "ui/picture.h"

#include <epoxy/gl.h>
#include <glib/gi18n.h>
#include <math.h>

#include "ui/offscreen.h"

#define FIRST_SAMPLE "/org/sheenbasic/Sheen/examples/effects/harbor.png"

/* A whole zoom is sharper, so it is kept unless it would fill less than this much of the room. */
static const double least_fill = 0.85;

enum {
  LEAST_HEIGHT = 120,
  LONGEST_BREATH = 60000, /* microseconds that idle work may be kept waiting by slow frames */
};

struct _SheenPicture {
  GtkGLArea parent;
  SheenSession *session;
  GBytes *sample;
  char *failure;
  guint tick, breather;
  gint64 last_breath;
  double aspect; /* the height that it asks for, as a share of its width */

  Offscreen oversize; /* where a picture is drawn that has to be shrunk to fit */
  Offscreen readable; /* stands in for the area's own while GTK draws with cairo */
};

G_DEFINE_FINAL_TYPE(SheenPicture, sheen_picture, GTK_TYPE_GL_AREA)

/* In device pixels, from the top left. */
typedef struct {
  EngineWindow screen;
  int room_width, room_height;
  Viewport place;
} Layout;

static Engine *
get_engine(SheenPicture *self)
{
  return self->session ? sheen_run_get_engine(sheen_session_get_shown_run(self->session)) : NULL;
}

static gboolean
lay_out(SheenPicture *self, Layout *layout)
{
  GtkWidget *widget = GTK_WIDGET(self);
  const Engine *engine = get_engine(self);
  int width = gtk_widget_get_width(widget) * gtk_widget_get_scale_factor(widget);
  int height = gtk_widget_get_height(widget) * gtk_widget_get_scale_factor(widget);

  if (!engine || self->failure || width <= 0 || height <= 0)
    return FALSE;
  *layout = (Layout){engine_window(engine), width, height, engine_viewport(engine, width, height)};

  double fit = MIN((double)width / layout->screen.width, (double)height / layout->screen.height);
  if (fit > 1 && floor(fit) < fit * least_fill) {
    Viewport *place = &layout->place;
    place->zoom = (int)ceil(fit);
    place->width = (int)round(layout->screen.width * fit);
    place->height = (int)round(layout->screen.height * fit);
    place->x = (width - place->width) / 2;
    place->y = (height - place->height) / 2;
  }
  return TRUE;
}

gboolean
sheen_picture_get_bounds(SheenPicture *self, graphene_rect_t *bounds)
{
  float scale = (float)gtk_widget_get_scale_factor(GTK_WIDGET(self));
  Layout layout;

  if (!lay_out(self, &layout))
    return FALSE;
  graphene_rect_init(bounds, (float)layout.place.x / scale, (float)layout.place.y / scale,
                     (float)layout.place.width / scale, (float)layout.place.height / scale);
  return TRUE;
}

int
sheen_picture_get_zoom(SheenPicture *self)
{
  Layout layout;
  return lay_out(self, &layout) ? MAX(layout.place.zoom, 1) : 1;
}

gboolean
sheen_picture_to_screen(SheenPicture *self, double *x, double *y)
{
  int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
  Layout layout;

  if (!lay_out(self, &layout))
    return FALSE;
  *x = (*x * scale - layout.place.x) * layout.screen.width / layout.place.width;
  *y = (*y * scale - layout.place.y) * layout.screen.height / layout.place.height;
  return *x >= 0 && *y >= 0 && *x < layout.screen.width && *y < layout.screen.height;
}

void
sheen_picture_from_screen(SheenPicture *self, double *x, double *y)
{
  int scale = gtk_widget_get_scale_factor(GTK_WIDGET(self));
  Layout layout;

  if (!lay_out(self, &layout))
    return;
  *x = (layout.place.x + *x * layout.place.width / layout.screen.width) / scale;
  *y = (layout.place.y + *y * layout.place.height / layout.screen.height) / scale;
}

GBytes *
sheen_picture_get_sample(SheenPicture *self)
{
  if (!self->sample)
    self->sample = g_resources_lookup_data(FIRST_SAMPLE, 0, NULL);
  return self->sample;
}

void
sheen_picture_set_sample(SheenPicture *self, GBytes *sample)
{
  g_clear_pointer(&self->sample, g_bytes_unref);
  self->sample = sample ? g_bytes_ref(sample) : NULL;
  g_signal_emit_by_name(self, "sample-changed");
}

/* GL */

gboolean
sheen_picture_make_current(SheenPicture *self)
{
  if (!gtk_widget_get_realized(GTK_WIDGET(self)) || self->failure)
    return FALSE;
  gtk_gl_area_make_current(GTK_GL_AREA(self));
  return TRUE;
}

const char *
sheen_picture_get_failure(SheenPicture *self)
{
  return self->failure;
}

GdkTexture *
sheen_picture_capture(SheenPicture *self, int zoom)
{
  Engine *engine = get_engine(self);
  Problem problem;
  Picture *shot =
      engine && sheen_picture_make_current(self) ? engine_screenshot(engine, zoom, &problem) : NULL;
  GdkTexture *texture = shot ? sheen_texture_of(shot) : NULL;

  g_clear_pointer(&shot, picture_unref);
  return texture;
}

GdkTexture *
sheen_texture_of(Picture *pixels)
{
  gsize stride = (gsize)pixels->width * 4;
  g_autoptr(GBytes) bytes = g_bytes_new(pixels->pixels, stride * pixels->height);
  return gdk_memory_texture_new(pixels->width, pixels->height, GDK_MEMORY_R8G8B8A8, bytes, stride);
}

/* Handlers change widgets, which they must not do while GTK lays them out or draws them. */
static gboolean
announce_trouble(gpointer data)
{
  SheenPicture *self = data;

  if (self->failure)
    sheen_session_set_hold(self->session, SHEEN_HOLD_NO_GL, TRUE);
  else
    sheen_run_changed(sheen_session_get_shown_run(self->session));
  return G_SOURCE_REMOVE;
}

static void
queue_trouble(SheenPicture *self)
{
  g_idle_add_full(G_PRIORITY_DEFAULT, announce_trouble, g_object_ref(self), g_object_unref);
}

static void
clear(GLuint framebuffer)
{
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glDisable(GL_SCISSOR_TEST);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
}

static gboolean
draw(SheenPicture *self, const Layout *layout, GLuint target, Problem *problem)
{
  const Viewport *place = &layout->place;
  int width = layout->screen.width * place->zoom, height = layout->screen.height * place->zoom;

  if (place->zoom <= 1 || width == place->width)
    return engine_draw(get_engine(self), target, layout->room_width, layout->room_height, problem);

  offscreen_bind(&self->oversize, width, height);
  if (!engine_draw(get_engine(self), self->oversize.framebuffer, width, height, problem))
    return FALSE;
  int bottom = layout->room_height - place->y - place->height;
  clear(target);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, self->oversize.framebuffer);
  glBlitFramebuffer(0, 0, width, height, place->x, bottom, place->x + place->width,
                    bottom + place->height, GL_COLOR_BUFFER_BIT, GL_LINEAR);
  return TRUE;
}

static gboolean
sheen_picture_render(GtkGLArea *area, GdkGLContext *context)
{
  SheenPicture *self = SHEEN_PICTURE(area);
  GLint target = 0;
  Problem problem;
  Layout layout;

  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
  if (!lay_out(self, &layout)) {
    clear(target);
    return TRUE;
  }

  EngineState before = engine_state(get_engine(self));
  if (!draw(self, &layout, target, &problem))
    self->failure = g_strdup(problem.message);
  if (self->failure || engine_state(get_engine(self)) != before)
    queue_trouble(self);
  glBindFramebuffer(GL_FRAMEBUFFER, target);
  g_signal_emit_by_name(self, "drawn");
  return TRUE;
}

/* For cairo, GTK would convert a texture pixel by pixel, which takes as long as most shaders do.
 * The driver can hand it over ready to use. */
static void
sheen_picture_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenPicture *self = SHEEN_PICTURE(widget);
  GdkGLContext *context = gtk_gl_area_get_context(GTK_GL_AREA(self));
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  int scale = gtk_widget_get_scale_factor(widget);

  if (!context || gdk_gl_context_get_use_es(context) || width == 0 || height == 0 ||
      !GSK_IS_CAIRO_RENDERER(gtk_native_get_renderer(gtk_widget_get_native(widget)))) {
    GTK_WIDGET_CLASS(sheen_picture_parent_class)->snapshot(widget, snapshot);
    return;
  }
  gtk_gl_area_make_current(GTK_GL_AREA(self));
  offscreen_bind(&self->readable, width * scale, height * scale);
  g_signal_emit_by_name(self, "render", context, &(gboolean){FALSE});

  cairo_surface_t *pixels = offscreen_read(&self->readable);
  cairo_t *cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height));
  cairo_surface_set_device_scale(pixels, scale, scale);
  cairo_set_source_surface(cr, pixels, 0, 0);
  cairo_paint(cr);
  cairo_destroy(cr);
  cairo_surface_destroy(pixels);
}

/* GtkGLArea's own would ask for desktop GL even where GDK has been told to use GLES. */
static GdkGLContext *
sheen_picture_create_context(GtkGLArea *area)
{
  GdkSurface *surface = gtk_native_get_surface(gtk_widget_get_native(GTK_WIDGET(area)));
  g_autoptr(GError) error = NULL;
  g_autoptr(GdkGLContext) context = gdk_surface_create_gl_context(surface, &error);

  if (context && gdk_gl_context_realize(context, &error))
    return g_steal_pointer(&context);
  gtk_gl_area_set_error(area, error);
  return NULL;
}

static void
sheen_picture_realize(GtkWidget *widget)
{
  SheenPicture *self = SHEEN_PICTURE(widget);

  GTK_WIDGET_CLASS(sheen_picture_parent_class)->realize(widget);
  const GError *error = gtk_gl_area_get_error(GTK_GL_AREA(self));
  if (error && !self->failure) {
    self->failure = g_strdup(error->message);
    queue_trouble(self);
  }
}

static void
sheen_picture_unrealize(GtkWidget *widget)
{
  SheenPicture *self = SHEEN_PICTURE(widget);

  if (!gtk_gl_area_get_error(GTK_GL_AREA(self))) {
    gtk_gl_area_make_current(GTK_GL_AREA(self));
    g_signal_emit_by_name(self, "closing");
    sheen_session_release_gl(self->session);
    offscreen_release(&self->oversize);
    offscreen_release(&self->readable);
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
  const Engine *engine = get_engine(self);

  if (!engine)
    return;
  EngineWindow screen = engine_window(engine);
  double aspect = screen.height * 16 == screen.width * 9 ? 9.0 / 16 : 3.0 / 4;
  if (aspect != self->aspect)
    gtk_widget_queue_resize(GTK_WIDGET(self));
  self->aspect = aspect;
}

/* The clock */

static gboolean
breathe(gpointer data)
{
  SHEEN_PICTURE(data)->breather = 0;
  return G_SOURCE_REMOVE;
}

/* Frames come before idle work, so slow ones would keep it waiting for ever unless one is left out.
 */
static gboolean
needs_breath(SheenPicture *self)
{
  gint64 now = g_get_monotonic_time();

  if (!self->breather) {
    self->breather = g_idle_add_full(G_PRIORITY_DEFAULT_IDLE, breathe, self, NULL);
    self->last_breath = now;
  }
  return now - self->last_breath > LONGEST_BREATH;
}

static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SheenPicture *self = SHEEN_PICTURE(widget);
  SheenRun *run = sheen_session_get_shown_run(self->session);

  if (!sheen_run_wants_ticks(run)) {
    self->tick = 0;
    return G_SOURCE_REMOVE;
  }
  if (!needs_breath(self))
    sheen_run_tick(run, (double)gdk_frame_clock_get_frame_time(clock) / G_USEC_PER_SEC);
  return G_SOURCE_CONTINUE;
}

static void
on_run_changed(SheenPicture *self)
{
  follow_screen(self);
  gtk_gl_area_queue_render(GTK_GL_AREA(self));
  if (!self->tick && sheen_run_wants_ticks(sheen_session_get_shown_run(self->session)))
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

void
sheen_picture_set_session(SheenPicture *self, SheenSession *session)
{
  self->session = g_object_ref(session);
  sheen_follow_runs(session, G_CALLBACK(on_run_changed), self, "frame");
  sheen_follow_runs(session, G_CALLBACK(on_run_changed), self, "stopping");
  sheen_follow_runs(session, G_CALLBACK(on_run_changed), self, "notify::paused");
}

static void
sheen_picture_finalize(GObject *object)
{
  SheenPicture *self = SHEEN_PICTURE(object);
  g_clear_handle_id(&self->breather, g_source_remove);
  g_clear_object(&self->session);
  g_clear_pointer(&self->sample, g_bytes_unref);
  g_free(self->failure);
  G_OBJECT_CLASS(sheen_picture_parent_class)->finalize(object);
}

static void
sheen_picture_class_init(SheenPictureClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_picture_finalize;
  GTK_WIDGET_CLASS(class)->get_request_mode = sheen_picture_get_request_mode;
  GTK_WIDGET_CLASS(class)->measure = sheen_picture_measure;
  GTK_WIDGET_CLASS(class)->snapshot = sheen_picture_snapshot;
  GTK_WIDGET_CLASS(class)->realize = sheen_picture_realize;
  GTK_WIDGET_CLASS(class)->unrealize = sheen_picture_unrealize;
  GTK_GL_AREA_CLASS(class)->create_context = sheen_picture_create_context;
  GTK_GL_AREA_CLASS(class)->render = sheen_picture_render;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
  g_signal_new("drawn", SHEEN_TYPE_PICTURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("sample-changed", SHEEN_TYPE_PICTURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 0);
  g_signal_new("closing", SHEEN_TYPE_PICTURE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
}

static void
sheen_picture_init(SheenPicture *self)
{
  self->aspect = 3.0 / 4;
  gtk_gl_area_set_auto_render(GTK_GL_AREA(self), FALSE);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_LABEL, _("Picture"),
                                 -1);
}
