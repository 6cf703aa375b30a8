/* Drawing the run, and handing its pictures over. */
#include <epoxy/gl.h>

#include "lang/shader/shader.h"
#include "runner/runner.h"

/* Gives the surface the size that the window has room for, and binds it. */
static void
bind_surface(Runner *runner)
{
  Surface *surface = &runner->surface;
  EngineWindow screen = engine_window(runner->run.engine);
  int width = 0, height = 0;

  if (runner->settings[SETTING_ROOM])
    g_variant_get(runner->settings[SETTING_ROOM], "(ii)", &width, &height);
  width = MIN(width > 0 ? width : screen.width, LIMIT_ROOM_SIDE);
  height = MIN(height > 0 ? height : screen.height, LIMIT_ROOM_SIDE);
  if (!surface->framebuffer) {
    glGenFramebuffers(1, &surface->framebuffer);
    glGenRenderbuffers(1, &surface->renderbuffer);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
  if (width == surface->width && height == surface->height)
    return;
  glBindRenderbuffer(GL_RENDERBUFFER, surface->renderbuffer);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                            surface->renderbuffer);
  surface->width = width;
  surface->height = height;
  surface->pixels = g_renew(uint32_t, surface->pixels, (size_t)width * (size_t)height);
}

static bool
draw(Runner *runner)
{
  const Surface *surface = &runner->surface;
  return engine_draw(runner->run.engine, surface->framebuffer, surface->width, surface->height,
                     NULL);
}

/* GL has the bottom row first, and red where the window wants blue. */
static void
read_back(const Surface *surface, uint32_t *restrict out)
{
  size_t width = (size_t)surface->width;

  glBindFramebuffer(GL_FRAMEBUFFER, surface->framebuffer);
  glReadPixels(0, 0, surface->width, surface->height, GL_RGBA, GL_UNSIGNED_BYTE, surface->pixels);
  for (size_t y = (size_t)surface->height; y-- > 0; out += width) {
    const uint32_t *restrict row = surface->pixels + y * width;
    for (size_t x = 0; x < width; x++) {
      uint32_t rgba = GUINT32_FROM_LE(row[x]);
      out[x] = GUINT32_TO_LE(0xFF000000 | rgba << 16 | (rgba & 0xFF00) | (rgba >> 16 & 0xFF));
    }
  }
}

static GVariant *
screenshot(Runner *runner, const Program *other, const char *name, int zoom)
{
  Engine *engine = runner->run.engine;
  const Shader *shader =
      other && !program_has_errors(other) ? program_find_shader(other, name) : NULL;
  Picture *picture = !runner->has_gl ? NULL
                     : shader        ? engine_screenshot_with(engine, shader, zoom, NULL)
                     : other         ? NULL
                                     : engine_trial_screenshot(engine, zoom, NULL);
  GVariant *variant = variant_of_picture(picture);

  picture_unref(picture);
  return variant;
}

void
picture_present(Runner *runner, RunStatus *status)
{
  if (!runner->has_gl)
    return;
  g_autoptr(GVariant) compared = settings_get_maybe(runner, SETTING_COMPARED);
  const Surface *surface = &runner->surface;
  bind_surface(runner);
  Viewport view = engine_viewport(runner->run.engine, surface->width, surface->height);

  /* First, so that the present version is what "last frame" will hold. */
  if (compared) {
    const char *name = NULL;
    g_variant_get_child(compared, 1, "&s", &name);
    link_send(&runner->link, EVENT_COMPARED,
              screenshot(runner, runner->compared, name, MAX(view.zoom, 1)));
  }

  gint64 start = g_get_monotonic_time();
  Watches *watches = watches_begin(runner);
  if (draw(runner)) {
    read_back(surface, runner->shared->pixels);
    status->picture_width = surface->width;
    status->picture_height = surface->height;
    status->viewport = (PictureViewport){view.x, view.y, view.width, view.height, view.zoom};
  }
  status->drawing_microseconds = (uint32_t)MIN(g_get_monotonic_time() - start, INT32_MAX);
  watches_end(runner, watches);
}

void
picture_draw_unseen(Runner *runner)
{
  if (!runner->has_gl)
    return;
  gint64 start = g_get_monotonic_time();
  bind_surface(runner);
  draw(runner);
  /* Or the driver would still be at it after the runner had said that it took the next edit. */
  glFinish();
  runner->run.drawing_time += g_get_monotonic_time() - start;
}

GVariant *
picture_capture(Runner *runner, GVariant *body)
{
  g_autoptr(GVariant) text = NULL;
  const char *name = NULL;
  int zoom = 1;

  g_variant_get(body, "(im(@" TYPE_PROGRAM "&s))", &zoom, NULL, &text, &name);
  Program *other = text ? remote_files_load_program(runner->files, text) : NULL;
  GVariant *picture = screenshot(runner, other, name, zoom);
  program_unref(other);
  return picture;
}

void
picture_release(Runner *runner)
{
  Surface *surface = &runner->surface;

  if (!surface->framebuffer)
    return;
  glDeleteFramebuffers(1, &surface->framebuffer);
  glDeleteRenderbuffers(1, &surface->renderbuffer);
  g_free(surface->pixels);
  *surface = (Surface){0};
}
