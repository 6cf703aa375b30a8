#include "ui/run.h"

#include "engine/pacer.h"
#include "host/disk-saves.h"
#include "player/pads.h"
#include "player/speakers.h"
#include "project/runner/decoder.h"

/* In microseconds: how long a program may keep the window from its other work. */
enum { PREVIEW_BUDGET = 8000, GAME_BUDGET = 13000, FIRST_FRAME_BUDGET = 25000 };

enum {
  MOST_FRAMES_REPLAYED = 60 * FRAMES_PER_SECOND, /* to bring a paused preview back after an edit */
  MOST_PRINTED_BYTES = 64 << 10,                 /* between two ticks; earlier text is dropped */
};

/* The project's files, with word of each one that is read. */
typedef struct {
  Files files;
  Files *inner;
  SheenRun *run;
} WatchedFiles;

struct _SheenRun {
  GObject parent;
  SheenRunKind kind;
  Engine *engine;
  EngineState state; /* as it was last announced */
  gboolean paused;
  Pacer pacer;
  guint frames_owed; /* to be made as soon as possible, paused or not */
  GString *printed;

  WatchedFiles watched;
  SaveStore *saves;
  Speakers *speakers;
  Pads *pads;
};

G_DEFINE_FINAL_TYPE(SheenRun, sheen_run, G_TYPE_OBJECT)

enum { STARTED, STOPPING, ADVANCE, FRAME, FAILED, SWAP, READING, PRINTED, N_SIGNALS };
static guint signals[N_SIGNALS];
static GParamSpec *paused_property;

SheenRun *
sheen_run_new(SheenRunKind kind)
{
  SheenRun *self = g_object_new(SHEEN_TYPE_RUN, NULL);
  self->kind = kind;
  return self;
}

Engine *
sheen_run_get_engine(SheenRun *self)
{
  return self->engine;
}

gboolean
sheen_run_get_paused(SheenRun *self)
{
  return self->paused;
}

void
sheen_run_set_paused(SheenRun *self, gboolean paused)
{
  if (self->paused == !!paused)
    return;
  self->paused = !!paused;
  self->pacer = (Pacer){0};
  self->frames_owed = 0;
  if (paused && self->speakers)
    mixer_hush(speakers_mixer(self->speakers));
  g_object_notify_by_pspec(G_OBJECT(self), paused_property);
}

static void
take_print(void *context, const char *text, size_t size)
{
  GString *printed = SHEEN_RUN(context)->printed;
  g_string_append_len(printed, text, (gssize)size);
  if (printed->len > 2 * MOST_PRINTED_BYTES)
    g_string_erase(printed, 0, (gssize)printed->len - MOST_PRINTED_BYTES);
}

void
sheen_run_changed(SheenRun *self)
{
  if (!self->engine)
    return;
  if (self->printed->len > 0) {
    g_autofree char *text = g_utf8_make_valid(self->printed->str, (gssize)self->printed->len);
    g_string_truncate(self->printed, 0);
    g_signal_emit(self, signals[PRINTED], 0, text);
  }

  EngineState before = self->state;
  self->state = engine_state(self->engine);
  /* A preview that failed starts again with the next edit, so it must not be left paused. */
  if (self->state == ENGINE_AT_BREAK ||
      (self->state == ENGINE_FAILED && self->kind == SHEEN_RUN_GAME))
    sheen_run_set_paused(self, TRUE);
  if (self->state == ENGINE_FAILED && before != ENGINE_FAILED)
    g_signal_emit(self, signals[FAILED], 0, engine_error(self->engine)->message);
  g_signal_emit(self, signals[FRAME], 0);
}

static gboolean
can_go_on(const SheenRun *self)
{
  return self->engine && engine_state(self->engine) != ENGINE_FAILED &&
         !(engine_state(self->engine) == ENGINE_ENDED && engine_is_still(self->engine));
}

/* Gives whether the frame came to its end. */
static gboolean
make_frame(SheenRun *self, gint64 deadline)
{
  gboolean handled = FALSE;

  if (engine_state(self->engine) != ENGINE_BUSY) {
    if (self->pads)
      pads_poll(self->pads, self->engine);
    g_signal_emit(self, signals[ADVANCE], 0, &handled);
  }
  if (!handled)
    while (engine_step(self->engine) == ENGINE_BUSY && !engine_is_swamped(self->engine) &&
           g_get_monotonic_time() < deadline)
      continue;
  return self->engine && engine_state(self->engine) != ENGINE_BUSY;
}

static void
make_frames(SheenRun *self, guint due, gint64 budget)
{
  gint64 deadline = g_get_monotonic_time() + budget;

  while ((due > 0 || self->frames_owed > 0) && can_go_on(self) && make_frame(self, deadline)) {
    if (self->frames_owed > 0)
      self->frames_owed--;
    else if (due > 0)
      due--;
    if (engine_state(self->engine) == ENGINE_AT_BREAK || engine_wants_drawing(self->engine) ||
        g_get_monotonic_time() >= deadline)
      break;
  }
  sheen_run_changed(self);
}

void
sheen_run_step(SheenRun *self)
{
  self->frames_owed++;
  make_frames(self, 0, FIRST_FRAME_BUDGET);
}

gboolean
sheen_run_wants_ticks(SheenRun *self)
{
  if (!can_go_on(self))
    return FALSE;
  /* A game that is still may be waiting for a pad, which has to be polled. */
  return self->frames_owed > 0 ||
         (!self->paused && (self->kind == SHEEN_RUN_GAME || !engine_is_still(self->engine)));
}

void
sheen_run_tick(SheenRun *self, double now)
{
  guint due = self->paused ? 0 : pacer_take_frames(&self->pacer, now);
  if (due > 0 || self->frames_owed > 0)
    make_frames(self, due, self->kind == SHEEN_RUN_GAME ? GAME_BUDGET : PREVIEW_BUDGET);
}

void
sheen_run_stop(SheenRun *self)
{
  if (!self->engine)
    return;
  g_signal_emit(self, signals[STOPPING], 0);
  g_clear_pointer(&self->engine, engine_free);
  g_clear_pointer(&self->speakers, speakers_close);
  g_clear_pointer(&self->pads, pads_free);
  g_clear_pointer(&self->saves, free);
  g_string_truncate(self->printed, 0);
}

static bool
watched_exists(Files *files, const char *path)
{
  Files *inner = ((WatchedFiles *)files)->inner;
  return inner->exists(inner, path);
}

static void
watched_list(Files *files, const char *folder, FileVisitor *visit, void *context)
{
  Files *inner = ((WatchedFiles *)files)->inner;
  inner->list(inner, folder, visit, context);
}

static bool
watched_read(Files *files, const char *path, size_t most, Buffer *contents, Problem *problem)
{
  const WatchedFiles *watched = (WatchedFiles *)files;

  g_signal_emit(watched->run, signals[READING], 0, path);
  return watched->inner->read(watched->inner, path, most, contents, problem);
}

void
sheen_run_start(SheenRun *self, Program *program, Folder *folder, Graphics *graphics)
{
  gboolean is_game = self->kind == SHEEN_RUN_GAME;
  guint64 replayed = !is_game && self->paused && self->engine ? engine_frames(self->engine) : 0;

  sheen_run_stop(self);
  if (is_game) {
    sheen_run_set_paused(self, FALSE);
    self->speakers = speakers_open();
    self->pads = pads_new();
  }
  g_autofree char *main_file =
      g_build_filename(folder_directory(folder), program->sources.items[0]->path, NULL);
  self->saves = save_store_for_program(main_file, is_game ? SAVES_WRITABLE : SAVES_READ_ONLY);
  self->watched = (WatchedFiles){
      {watched_exists, watched_list, watched_read, decoder_import}, folder_files(folder), self};
  EngineOptions options = {
      .files = &self->watched.files,
      .folder = "",
      .mixer = speakers_mixer(self->speakers),
      .saves = self->saves,
      .graphics = graphics,
      .seed = is_game ? g_random_int() : 0,
      .live = true,
      .print = take_print,
      .context = self,
  };
  self->engine = engine_new(program, &options);
  self->state = ENGINE_BETWEEN_FRAMES;
  self->pacer = (Pacer){0};
  g_signal_emit(self, signals[STARTED], 0);
  self->frames_owed = (guint)CLAMP(replayed, 1, MOST_FRAMES_REPLAYED);
  make_frames(self, 0, FIRST_FRAME_BUDGET);
}

void
sheen_run_swap(SheenRun *self, Program *program)
{
  gboolean handled = FALSE;
  Problem why;

  if (self->kind == SHEEN_RUN_GAME && program->code_hash != engine_program(self->engine)->code_hash)
    g_signal_emit(self, signals[SWAP], 0, program, &handled);
  if (!handled)
    engine_swap(self->engine, program, &why);
  sheen_run_changed(self);
}

static void
sheen_run_finalize(GObject *object)
{
  g_string_free(SHEEN_RUN(object)->printed, TRUE);
  G_OBJECT_CLASS(sheen_run_parent_class)->finalize(object);
}

static void
sheen_run_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean(value, SHEEN_RUN(object)->paused);
}

static void
sheen_run_set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  sheen_run_set_paused(SHEEN_RUN(object), g_value_get_boolean(value));
}

static guint
add_signal(const char *name, GType result, GType argument)
{
  return g_signal_new(name, SHEEN_TYPE_RUN, G_SIGNAL_RUN_LAST, 0,
                      result == G_TYPE_BOOLEAN ? g_signal_accumulator_true_handled : NULL, NULL,
                      NULL, result, argument != G_TYPE_NONE, argument);
}

static void
sheen_run_class_init(SheenRunClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS(class);

  object_class->finalize = sheen_run_finalize;
  object_class->get_property = sheen_run_get_property;
  object_class->set_property = sheen_run_set_property;
  paused_property =
      g_param_spec_boolean("paused", NULL, NULL, FALSE,
                           G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property(object_class, 1, paused_property);

  signals[STARTED] = add_signal("started", G_TYPE_NONE, G_TYPE_NONE);
  signals[STOPPING] = add_signal("stopping", G_TYPE_NONE, G_TYPE_NONE);
  signals[ADVANCE] = add_signal("advance", G_TYPE_BOOLEAN, G_TYPE_NONE);
  signals[FRAME] = add_signal("frame", G_TYPE_NONE, G_TYPE_NONE);
  signals[FAILED] = add_signal("failed", G_TYPE_NONE, G_TYPE_STRING);
  signals[SWAP] = add_signal("swap", G_TYPE_BOOLEAN, G_TYPE_POINTER);
  signals[READING] = add_signal("reading", G_TYPE_NONE, G_TYPE_STRING);
  signals[PRINTED] = add_signal("printed", G_TYPE_NONE, G_TYPE_STRING);
}

static void
sheen_run_init(SheenRun *self)
{
  self->printed = g_string_new(NULL);
}
