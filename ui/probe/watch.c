#include "ui/probe/watch.h"

#include "render/tap.h"

/* A subject, and what its inputs lend from. */
typedef struct {
  SheenSubject subject;
  Picture *pictures[1 + LIMIT_SHADER_IMAGES];
  Constant *tunables; /* in the order of the program's */
} Holder;

struct _SheenWatch {
  GObject parent;
  SheenSession *session;
  GtkGLArea *picture;
  gboolean is_aimed, takes_other;
  char *shader;
  Tap tap;
  Gpu *tapped; /* while a picture is being drawn */
  SheenSubject *subject;
  guint idle;
};

G_DEFINE_FINAL_TYPE(SheenWatch, sheen_watch, G_TYPE_OBJECT)

SheenSubject *
sheen_subject_ref(SheenSubject *subject)
{
  return g_rc_box_acquire(subject);
}

static void
holder_clear(gpointer data)
{
  Holder *holder = data;

  for (size_t i = 0; i < G_N_ELEMENTS(holder->pictures); i++)
    picture_unref(holder->pictures[i]);
  g_free(holder->tunables);
  program_unref(holder->subject.program);
}

void
sheen_subject_unref(SheenSubject *subject)
{
  g_rc_box_release_full(subject, holder_clear);
}

static Constant
read_tunable(void *context, const Parameter *tunable)
{
  const Holder *holder = context;
  const Program *program = holder->subject.program;

  for (size_t i = 0; i < program->tunables.count; i++)
    if (program->tunables.items[i] == tunable)
      return holder->tunables[i];
  return tunable->value;
}

static ShaderPicture
hold(Picture **slot, Picture *picture)
{
  *slot = picture_ref(picture);
  return (ShaderPicture){picture->pixels, picture->width, picture->height};
}

static SheenSubject *
subject_new(Engine *engine, const TappedUse *use)
{
  Holder *holder = g_rc_box_new0(Holder);
  Program *program = program_ref(engine_program(engine));
  const Shader *shader = engine_shader_of(engine, use->material);
  Tunables present = engine_tunables(engine);

  holder->tunables = g_new(Constant, program->tunables.count);
  for (size_t i = 0; i < program->tunables.count; i++)
    holder->tunables[i] = present.read(present.context, program->tunables.items[i]);
  holder->subject = (SheenSubject){program,
                                   shader,
                                   {.uv = {use->uv[0], use->uv[1]},
                                    .own = hold(&holder->pictures[0], use->own),
                                    .density = use->density,
                                    .is_sprite = use->is_sprite,
                                    .screen_size = {use->screen_size[0], use->screen_size[1]},
                                    .camera = {use->camera[0], use->camera[1]},
                                    .zoom = use->zoom,
                                    .time = use->time,
                                    .tunables = {read_tunable, holder}}};
  ShaderInputs *inputs = &holder->subject.inputs;
  memcpy(&inputs->numbers, use->values, sizeof inputs->numbers);
  for (size_t i = 0; i < shader->image_count; i++)
    inputs->images[i] = hold(&holder->pictures[1 + i], use->inputs[i]);
  return &holder->subject;
}

static Engine *
get_engine(SheenWatch *self)
{
  return sheen_run_get_engine(sheen_session_get_shown_run(self->session));
}

static int
rank_material(void *context, const Material *material)
{
  SheenWatch *self = context;
  const Shader *shader = engine_shader_of(get_engine(self), material);

  if (shader && self->shader && g_ascii_strcasecmp(shader->name->text, self->shader) == 0)
    return 2;
  return shader && self->takes_other;
}

static gboolean
on_render(SheenWatch *self)
{
  if (self->is_aimed && get_engine(self))
    self->tapped = graphics_gpu(sheen_session_get_graphics(self->session), NULL);
  if (self->tapped)
    gpu_add_tap(self->tapped, &self->tap);
  return FALSE;
}

static gboolean
announce(gpointer data)
{
  SheenWatch *self = data;

  self->idle = 0;
  g_signal_emit_by_name(self, "seen");
  return G_SOURCE_REMOVE;
}

static void
on_drawn(SheenWatch *self)
{
  if (!self->tapped)
    return;
  gpu_remove_tap(g_steal_pointer(&self->tapped), &self->tap);
  g_clear_pointer(&self->subject, sheen_subject_unref);
  if (self->tap.use.material)
    self->subject = subject_new(get_engine(self), &self->tap.use);
  /* Widgets must not change while GTK draws them, and slow pictures leave no idle time. */
  if (!self->idle)
    self->idle = g_idle_add_full(G_PRIORITY_DEFAULT, announce, self, NULL);
}

void
sheen_watch_aim(SheenWatch *self, const SheenAim *aim)
{
  Tap *tap = &self->tap;
  gboolean is_same = aim && self->is_aimed && g_strcmp0(aim->shader, self->shader) == 0 &&
                     aim->takes_other == self->takes_other && aim->has_place == tap->has_place &&
                     aim->x == tap->x && aim->y == tap->y;

  self->is_aimed = aim != NULL;
  if (!aim) {
    g_clear_pointer(&self->subject, sheen_subject_unref);
    g_clear_handle_id(&self->idle, g_source_remove);
    tap_empty(tap);
  } else if (!is_same) {
    g_free(self->shader);
    self->shader = g_strdup(aim->shader);
    self->takes_other = aim->takes_other;
    tap->has_place = aim->has_place;
    tap->x = aim->x;
    tap->y = aim->y;
    gtk_gl_area_queue_render(self->picture);
  }
}

SheenSubject *
sheen_watch_get_subject(SheenWatch *self)
{
  return self->subject;
}

Picture *
sheen_watch_get_closeup(SheenWatch *self)
{
  return self->tap.closeup;
}

SheenWatch *
sheen_watch_new(SheenWindow *window)
{
  SheenWatch *self = g_object_new(SHEEN_TYPE_WATCH, NULL);

  self->session = sheen_window_get_session(window);
  self->picture = GTK_GL_AREA(sheen_window_get_picture(window));
  g_signal_connect_object(self->picture, "render", G_CALLBACK(on_render), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->picture, "drawn", G_CALLBACK(on_drawn), self, G_CONNECT_SWAPPED);
  return self;
}

static void
sheen_watch_finalize(GObject *object)
{
  SheenWatch *self = SHEEN_WATCH(object);

  sheen_watch_aim(self, NULL);
  g_free(self->shader);
  G_OBJECT_CLASS(sheen_watch_parent_class)->finalize(object);
}

static void
sheen_watch_class_init(SheenWatchClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_watch_finalize;
  g_signal_new("seen", SHEEN_TYPE_WATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
sheen_watch_init(SheenWatch *self)
{
  self->tap = (Tap){rank_material, self};
}
