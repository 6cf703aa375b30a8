#include "ui/graph/painter.h"

#include <time.h>

#include "lang/graph/thumbnails.h"
#include "ui/graph/look.h"
#include "ui/probe/watch.h"
#include "ui/widgets.h"

/* In microseconds. */
enum {
  QUICK_BUDGET = 22000,
  LEAST_INTERVAL = 22000, /* between two for the clock's sake, which is every other frame */
  SHARP_BUDGET = 500000,
  CALM = 200000,     /* without a change, before sharp ones are made */
  PATIENCE = 100000, /* with a job whose graph has been replaced */
};

enum { MOST_PIXELS = 1500000 }; /* of one job, which holds 24 bytes for each */

typedef enum { JOB_ALL, JOB_MOVING, JOB_SHARP } JobKind;

/* A job has a graph of its own, which only the main thread makes and frees. */
typedef struct {
  JobKind kind;
  Graph *graph;
  SheenSubject *subject; /* these two hold what `inputs` points to */
  Picture *sample;
  ShaderInputs inputs;
  bool *wanted;
  int width, height;
  atomic_bool is_cancelled;
  gint64 started, duration;
  Thumbnails made;
} Job;

struct _SheenGraphPainter {
  GObject parent;
  SheenGraphModel *model; /* NULL once it is disposed */
  Job *quick, *sharp;
  SheenWatch *watch;
  SheenSubject *subject; /* what the shader was last seen to be given, or NULL */
  gboolean has_moving;   /* some of them change with TIME */
  guint generation;      /* counts the changes of graph and subject */
  guint quick_generation, sharp_generation;
  float painted_time;
  double cost; /* of one pixel */
  gint64 changed_at, moved_at;
  gboolean is_still; /* the sharp ones include those that move */
  guint timer;
};

static guint painted_signal;

G_DEFINE_FINAL_TYPE(SheenGraphPainter, sheen_graph_painter, G_TYPE_OBJECT)

static void carry_on(SheenGraphPainter *self);

static int
height_for(int width)
{
  return width * PICTURE_HEIGHT / PICTURE_WIDTH;
}

/* Unlike the clock, this does not count other programs' work against the shader. */
static gint64
thread_time(void)
{
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * G_USEC_PER_SEC + now.tv_nsec / 1000;
}

static void
work(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  gint64 start = thread_time();
  job->made = thumbnails_make(job->graph, &job->inputs, job->width, job->height, job->wanted,
                              &job->is_cancelled);
  job->duration = thread_time() - start;
  g_task_return_boolean(task, TRUE);
}

static void
hand_over(SheenGraphPainter *self, const Job *job)
{
  const Graph *graph = self->model->graph;
  if (graph_part_key(graph->routine) != graph_part_key(job->graph->routine))
    return;
  g_autofree int *match = graph_match(graph, job->graph);
  for (int node = 0; node < (int)graph->nodes.count; node++) {
    const Thumbnail *thumbnail =
        match[node] == GRAPH_NONE ? NULL : &job->made.nodes.items[match[node]];
    if (thumbnail && thumbnail->pixels)
      g_signal_emit(self, painted_signal, 0, node, thumbnail, job->made.width, job->made.height);
  }
}

static void
on_done(GObject *source, GAsyncResult *result, gpointer data)
{
  SheenGraphPainter *self = SHEEN_GRAPH_PAINTER(source);
  Job *job = data;
  *(job->kind == JOB_SHARP ? &self->sharp : &self->quick) = NULL;
  double cost = (double)job->duration / (job->width * job->height);
  if (job->is_cancelled)
    self->cost = MAX(self->cost, cost);
  else if (job->kind != JOB_SHARP)
    self->cost = job->kind == JOB_ALL ? cost : self->cost * 0.8 + cost * 0.2;

  /* A quick one that is a little behind is better than none while a slider is dragged. */
  if (self->model && self->model->graph && !job->is_cancelled)
    hand_over(self, job);
  thumbnails_free(&job->made);
  graph_free(job->graph);
  g_clear_pointer(&job->subject, sheen_subject_unref);
  g_clear_pointer(&job->sample, picture_unref);
  free(job->wanted);
  g_free(job);
  carry_on(self);
}

static int
width_within(const SheenGraphPainter *self, double budget, int widest)
{
  int width = widest;
  size_t count = self->model->graph->nodes.count;
  while (width > 8 && (self->cost * width * height_for(width) > budget ||
                       count * width * height_for(width) > MOST_PIXELS))
    width = width % 3 ? width * 3 / 4 : width * 2 / 3;
  return width;
}

static void
give_inputs(SheenGraphPainter *self, Job *job)
{
  const Shader *shader = job->graph->shader;
  if (!self->subject) {
    job->sample =
        picture_ref(sheen_picture_get_sample(sheen_window_get_picture(self->model->window)));
    job->inputs = shader_inputs(
        shader, (ShaderPicture){job->sample->pixels, job->sample->width, job->sample->height});
    return;
  }
  job->subject = sheen_subject_ref(self->subject);
  job->inputs = self->subject->inputs;
  if (self->subject->shader != shader) {
    job->inputs.numbers = shader->defaults;
    job->inputs.tunables = (Tunables){0};
  }
}

/* Gives the thumbnails the shape of the shader's own picture, within reason. */
static void
fit_to_picture(Job *job)
{
  double aspect = CLAMP((double)job->inputs.own.width / MAX(job->inputs.own.height, 1), 0.5, 2.5);
  job->height = MIN(height_for(job->width), (int)(job->width / aspect + 0.5));
  job->width = MIN(job->width, (int)(job->height * aspect + 0.5));
}

static Job *
start(SheenGraphPainter *self, JobKind kind, float time)
{
  const Graph *graph = self->model->graph;
  Job *job = g_new0(Job, 1);
  job->kind = kind;
  job->graph = graph_new(graph->program, graph->shader, &self->model->arrangement->view);
  give_inputs(self, job);
  job->inputs.time = time;
  job->started = g_get_monotonic_time();
  job->width = kind == JOB_SHARP ? width_within(self, SHARP_BUDGET, 2 * PICTURE_WIDTH)
                                 : width_within(self, QUICK_BUDGET, PICTURE_WIDTH);
  fit_to_picture(job);
  if (kind == JOB_MOVING || (kind == JOB_SHARP && !self->is_still))
    job->wanted = thumbnails_find_moving(job->graph);
  for (int i = 0; kind == JOB_SHARP && job->wanted && i < graph_count(job->graph); i++)
    job->wanted[i] = !job->wanted[i];

  g_autoptr(GTask) task = g_task_new(self, NULL, on_done, job);
  g_task_set_task_data(task, job, NULL);
  g_task_run_in_thread(task, work);
  return job;
}

static void
note_change(SheenGraphPainter *self)
{
  self->generation++;
  self->changed_at = g_get_monotonic_time();
  if (self->sharp)
    self->sharp->is_cancelled = true;
}

static void
on_timer(gpointer data)
{
  SheenGraphPainter *self = data;
  self->timer = 0;
  carry_on(self);
}

static void
carry_on(SheenGraphPainter *self)
{
  if (!self->model || !self->model->graph)
    return;
  gint64 now = g_get_monotonic_time();
  float time = self->subject ? self->subject->inputs.time : 0;
  if (self->quick) {
    if (self->quick_generation != self->generation && now - self->quick->started > PATIENCE)
      self->quick->is_cancelled = true;
  } else if (self->quick_generation != self->generation ||
             (self->has_moving && time != self->painted_time &&
              now - self->moved_at >= LEAST_INTERVAL)) {
    if (self->is_still && self->sharp)
      self->sharp->is_cancelled = true;
    self->quick =
        start(self, self->quick_generation != self->generation ? JOB_ALL : JOB_MOVING, time);
    self->quick_generation = self->generation;
    self->painted_time = time;
    self->moved_at = now;
  }

  /* Once the clock stops, those that move can be sharp too. */
  gboolean is_still = now - self->moved_at > CALM;
  gboolean wants_sharp = self->sharp_generation != self->generation ||
                         (self->has_moving && is_still && !self->is_still);
  if (wants_sharp && !self->sharp && now - self->changed_at > CALM) {
    self->is_still = is_still;
    self->sharp = start(self, JOB_SHARP, time);
    self->sharp_generation = self->generation;
  }
  self->is_still &= is_still;

  gboolean has_more =
      self->sharp_generation != self->generation || (self->has_moving && !self->is_still);
  if (has_more && !self->timer)
    self->timer = g_timeout_add_once(PATIENCE / 1000, on_timer, self);
}

static gboolean
is_same_picture(ShaderPicture a, ShaderPicture b)
{
  return a.width == b.width && a.height == b.height &&
         (a.pixels == b.pixels || memcmp(a.pixels, b.pixels, (size_t)a.width * a.height * 4) == 0);
}

/* Apart from the time. */
static gboolean
is_same_subject(const SheenSubject *a, const SheenSubject *b)
{
  gboolean is_same = a->shader == b->shader && is_same_picture(a->inputs.own, b->inputs.own) &&
                     a->inputs.zoom == b->inputs.zoom &&
                     a->inputs.camera[0] == b->inputs.camera[0] &&
                     a->inputs.camera[1] == b->inputs.camera[1];
  for (size_t i = 0; is_same && i < a->shader->number_count; i++)
    is_same = a->inputs.numbers.at[i] == b->inputs.numbers.at[i];
  for (size_t i = 0; is_same && i < a->shader->image_count; i++)
    is_same = is_same_picture(a->inputs.images[i], b->inputs.images[i]);
  return is_same;
}

static void
on_seen(SheenGraphPainter *self)
{
  SheenSubject *subject = sheen_watch_get_subject(self->watch);
  if (!subject)
    return;
  if (!self->subject || !is_same_subject(subject, self->subject))
    note_change(self);
  g_clear_pointer(&self->subject, sheen_subject_unref);
  self->subject = sheen_subject_ref(subject);
  carry_on(self);
}

void
sheen_graph_painter_restart(SheenGraphPainter *self)
{
  const char *shader = self->model->graph ? self->model->graph->shader->name->text : NULL;
  sheen_watch_aim(self->watch, shader ? &(SheenAim){shader} : NULL);
  if (!shader || (self->subject && !g_str_equal(self->subject->shader->name->text, shader)))
    g_clear_pointer(&self->subject, sheen_subject_unref);
  g_autofree bool *moving = shader ? thumbnails_find_moving(self->model->graph) : NULL;
  self->has_moving = moving != NULL;
  note_change(self);
  if (self->quick && !self->model->graph)
    self->quick->is_cancelled = true;

  /* The keystroke's own frame comes first. */
  g_clear_handle_id(&self->timer, g_source_remove);
  if (self->model->graph)
    self->timer = g_idle_add_once(on_timer, self);
}

static void
sheen_graph_painter_dispose(GObject *object)
{
  SheenGraphPainter *self = SHEEN_GRAPH_PAINTER(object);
  self->model = NULL;
  if (self->quick)
    self->quick->is_cancelled = true;
  note_change(self);
  g_clear_handle_id(&self->timer, g_source_remove);
  g_clear_pointer(&self->subject, sheen_subject_unref);
  g_clear_object(&self->watch);
  G_OBJECT_CLASS(sheen_graph_painter_parent_class)->dispose(object);
}

static void
sheen_graph_painter_class_init(SheenGraphPainterClass *class)
{
  G_OBJECT_CLASS(class)->dispose = sheen_graph_painter_dispose;
  painted_signal =
      g_signal_new("painted", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                   G_TYPE_NONE, 4, G_TYPE_INT, G_TYPE_POINTER, G_TYPE_INT, G_TYPE_INT);
}

static void
sheen_graph_painter_init(SheenGraphPainter *self)
{
  self->cost = 4;
}

SheenGraphPainter *
sheen_graph_painter_new(SheenGraphModel *model)
{
  SheenGraphPainter *self = g_object_new(SHEEN_TYPE_GRAPH_PAINTER, NULL);
  self->model = model;
  self->watch = sheen_watch_new(model->window);
  sheen_follow(self->watch, G_CALLBACK(on_seen), self, "seen", NULL);
  return self;
}
