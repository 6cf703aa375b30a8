#include <math.h>

#include "ui/sound/roll-private.h"
#include "ui/widgets.h"

enum { STEPS_PER_BEAT = 4, USUAL_STEP_WIDTH = 14, USUAL_PITCH = 67, LOW_PITCH = 48 };

G_DEFINE_FINAL_TYPE(SheenRoll, sheen_roll, GTK_TYPE_WIDGET)

char *
roll_name_pitch(int pitch)
{
  return pitch_is_drum(pitch) ? g_strdup(pitch_name(pitch))
                              : g_strdup_printf("%s%d", pitch_name(pitch), pitch_octave(pitch));
}

int
roll_count_steps(const SheenRoll *self)
{
  return ((int)ceil(score_steps(self->score) / STEPS_PER_BAR) + 1) * STEPS_PER_BAR;
}

void
roll_scroll(SheenRoll *self, double dx, double dy)
{
  GtkWidget *widget = GTK_WIDGET(self);
  double seen = MAX(gtk_widget_get_width(widget) - KEYS_WIDTH, 0),
         whole = MAX(self->score ? roll_count_steps(self) * self->step_width : 0, seen);

  self->left = round(CLAMP(self->left + dx, 0, whole - seen));
  gtk_adjustment_configure(self->across, self->left, 0, whole, self->step_width, seen, seen);
  self->top = round(MAX(
      MIN(self->top + dy, ROLL_ROWS * ROW_HEIGHT + RULER_HEIGHT - gtk_widget_get_height(widget)),
      0));
  gtk_widget_queue_draw(widget);
}

static void
on_scrolled_across(SheenRoll *self)
{
  self->left = round(gtk_adjustment_get_value(self->across));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

GtkAdjustment *
sheen_roll_get_adjustment(SheenRoll *self)
{
  return self->across;
}

static void
scroll_as_wanted(SheenRoll *self)
{
  int height = gtk_widget_get_height(GTK_WIDGET(self));

  if (self->wanted_row >= 0 && height > 0) {
    self->top = self->wanted_row * ROW_HEIGHT - height / 2.0;
    self->wanted_row = -1;
  }
  roll_scroll(self, 0, 0);
}

void
sheen_roll_show(SheenRoll *self, const Score *score, gboolean is_another)
{
  const ScoreTrack *track = score_current(score);
  int highest = ROLL_ROWS, lowest = -1;

  self->score = score;
  if (is_another || *track->why_fixed.message)
    self->grip = GRIP_NOTHING;
  EACH_ITEM (const Played, played, &track->played)
    for (size_t i = 0; i < played->chord.count; i++) {
      highest = MIN(highest, roll_row_of(played->chord.pitches[i]));
      lowest = MAX(lowest, roll_row_of(played->chord.pitches[i]));
    }
  if (is_another)
    self->wanted_row = self->cursor_row =
        lowest >= 0 ? (highest + lowest) / 2
                    : roll_row_of(strstr(track->name, "bass") ? LOW_PITCH : USUAL_PITCH);
  scroll_as_wanted(self);
}

void
sheen_roll_set_playhead(SheenRoll *self, double time)
{
  self->playhead = time;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

int
sheen_roll_get_cursor(SheenRoll *self)
{
  return self->cursor;
}

/* Drawing */

static float
x_of(const SheenRoll *self, double time)
{
  return (float)round(KEYS_WIDTH + time * self->step_width - self->left);
}

static float
y_of(const SheenRoll *self, int row)
{
  return (float)(RULER_HEIGHT + row * ROW_HEIGHT - self->top);
}

graphene_point_t
sheen_roll_locate(SheenRoll *self, double time, int pitch)
{
  return GRAPHENE_POINT_INIT(x_of(self, time + 0.5),
                             y_of(self, roll_row_of(pitch)) + ROW_HEIGHT / 2.0f);
}

typedef struct {
  SheenRoll *roll;
  GtkSnapshot *snapshot;
  GdkRGBA ink, accent;
  float width, height;
} Drawing;

static void
fill(const Drawing *drawing, GdkRGBA color, float alpha, graphene_rect_t box)
{
  color.alpha = alpha;
  if (box.origin.x < drawing->width && box.origin.x + box.size.width > 0 &&
      box.origin.y < drawing->height && box.origin.y + box.size.height > 0)
    gtk_snapshot_append_color(drawing->snapshot, &color, &box);
}

static void
write_text(const Drawing *drawing, const char *text, float x, float y, GdkRGBA color)
{
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(drawing->roll), text);

  gtk_snapshot_save(drawing->snapshot);
  gtk_snapshot_translate(drawing->snapshot, &GRAPHENE_POINT_INIT(x, y));
  gtk_snapshot_append_layout(drawing->snapshot, layout, &color);
  gtk_snapshot_restore(drawing->snapshot);
}

static gboolean
is_black_key(int row)
{
  return row >= PITCH_ROWS ? row % 2 : strchr(pitch_name(roll_pitch_of(row)), '#') != NULL;
}

static void
draw_ground(const Drawing *drawing)
{
  const SheenRoll *self = drawing->roll;
  float end = x_of(self, score_steps(self->score));

  for (int row = (int)(self->top / ROW_HEIGHT);
       row < ROLL_ROWS && y_of(self, row) < drawing->height; row++) {
    gboolean ends_octave = row < PITCH_ROWS && roll_pitch_of(row) % 12 == 0;
    fill(drawing, drawing->ink, is_black_key(row) ? 0.06f : 0,
         GRAPHENE_RECT_INIT(0, y_of(self, row), drawing->width, ROW_HEIGHT));
    fill(drawing, drawing->ink, ends_octave ? 0.2f : 0.04f,
         GRAPHENE_RECT_INIT(0, y_of(self, row + 1) - 1, drawing->width, 1));
  }
  for (int step = (int)(self->left / self->step_width); x_of(self, step) < drawing->width; step++)
    fill(drawing, drawing->ink,
         step % STEPS_PER_BAR == 0    ? 0.35f
         : step % STEPS_PER_BEAT == 0 ? 0.15f
                                      : 0.05f,
         GRAPHENE_RECT_INIT(x_of(self, step), 0, 1, drawing->height));
  fill(drawing, drawing->ink, 0.1f,
       GRAPHENE_RECT_INIT(end, 0, drawing->width + (float)self->left, drawing->height));
}

/* A short track is played over until the song ends. */
static void
draw_track(const Drawing *drawing, const ScoreTrack *track, gboolean is_current)
{
  const SheenRoll *self = drawing->roll;
  double scale = track->step_frames / score_current(self->score)->step_frames,
         period = track->steps * scale, end = MAX(score_steps(self->score), period);

  if (period * self->step_width < 1)
    return;
  for (int round = (int)(self->left / self->step_width / period);
       round * period < end && x_of(self, round * period) < drawing->width; round++)
    EACH_ITEM (const Played, played, &track->played) {
      double start = round * period + played->start * scale;
      float left = x_of(self, start), right = x_of(self, MIN(start + played->steps * scale, end));
      for (size_t i = 0; start < end && i < played->chord.count; i++)
        fill(drawing, is_current ? drawing->accent : drawing->ink,
             !is_current                    ? 0.14f
             : played->is_copy || round > 0 ? 0.5f
                                            : 1,
             GRAPHENE_RECT_INIT(left + 1, y_of(self, roll_row_of(played->chord.pitches[i])),
                                MAX(right - left - 1, 1), ROW_HEIGHT - 1));
    }
}

static void
draw_dragged_track(const Drawing *drawing)
{
  const SheenRoll *self = drawing->roll;
  ScoreTrack track = {.step_frames = score_current(self->score)->step_frames,
                      .steps = tune_steps(&self->dragged)};

  tune_play(&self->dragged, &track.played);
  draw_track(drawing, &track, TRUE);
  ARRAY_FREE(&track.played);
}

static void
draw_keys(const Drawing *drawing)
{
  static const GdkRGBA white = {0.96f, 0.96f, 0.96f, 1}, black = {0.2f, 0.2f, 0.22f, 1};
  const SheenRoll *self = drawing->roll;

  for (int row = (int)(self->top / ROW_HEIGHT);
       row < ROLL_ROWS && y_of(self, row) < drawing->height; row++) {
    int pitch = roll_pitch_of(row);
    float y = y_of(self, row);
    g_autofree char *name = roll_name_pitch(pitch);
    fill(drawing, white, 1, GRAPHENE_RECT_INIT(0, y, KEYS_WIDTH, ROW_HEIGHT));
    if (!pitch_is_drum(pitch) && is_black_key(row))
      fill(drawing, black, 1, GRAPHENE_RECT_INIT(0, y + 1, KEYS_WIDTH * 0.55f, ROW_HEIGHT - 2));
    if (pitch_is_drum(pitch) || pitch % 12 == 0 || pitch % 12 == 5)
      fill(drawing, black, 0.25f, GRAPHENE_RECT_INIT(0, y + ROW_HEIGHT - 1, KEYS_WIDTH, 1));
    if (pitch_is_drum(pitch) || pitch % 12 == 0)
      write_text(drawing, name, pitch_is_drum(pitch) ? 3 : KEYS_WIDTH * 0.6f, y, black);
  }
}

static void
draw_ruler(const Drawing *drawing)
{
  const SheenRoll *self = drawing->roll;
  Repeat repeat;

  fill(drawing, drawing->ink, 0.08f, GRAPHENE_RECT_INIT(0, 0, drawing->width, RULER_HEIGHT));
  for (double time = 0; tune_next_repeat(&score_current(self->score)->notes, time,
                                         &repeat);) { /* NOLINT(cert-flp30-c) */
    g_autofree char *times = g_strdup_printf("× %d", repeat.times);
    time = repeat.start + MAX(repeat.steps * repeat.times, 1e-3);
    fill(drawing, drawing->accent, 0.3f,
         GRAPHENE_RECT_INIT(x_of(self, repeat.start), 0,
                            x_of(self, time) - x_of(self, repeat.start) - 1, RULER_HEIGHT));
    write_text(drawing, times, x_of(self, repeat.start) + 24, 3, drawing->ink);
  }
  for (int bar = (int)(self->left / self->step_width / STEPS_PER_BAR);
       x_of(self, bar * STEPS_PER_BAR) < drawing->width; bar++) {
    g_autofree char *number = g_strdup_printf("%d", bar + 1);
    write_text(drawing, number, x_of(self, bar * STEPS_PER_BAR) + 4, 3, drawing->ink);
  }
}

static void
draw_notes(const Drawing *drawing)
{
  const SheenRoll *self = drawing->roll;
  GskRoundedRect cursor = {GRAPHENE_RECT_INIT(x_of(self, self->cursor),
                                              y_of(self, self->cursor_row) - 1,
                                              (float)self->step_width + 1, ROW_HEIGHT + 1)};

  draw_ground(drawing);
  EACH_ITEM (const ScoreTrack, track, &self->score->tracks)
    if (track != score_current(self->score))
      draw_track(drawing, track, FALSE);
  if (self->grip == GRIP_NOTHING)
    draw_track(drawing, score_current(self->score), TRUE);
  else
    draw_dragged_track(drawing);
  if (gtk_widget_has_focus(GTK_WIDGET(self)))
    gtk_snapshot_append_border(drawing->snapshot, &cursor, (float[]){1, 1, 1, 1},
                               (GdkRGBA[]){drawing->ink, drawing->ink, drawing->ink, drawing->ink});
  if (self->playhead >= 0)
    fill(drawing, (GdkRGBA){0.95f, 0.3f, 0.2f}, 1,
         GRAPHENE_RECT_INIT(x_of(self, self->playhead), 0, 2, drawing->height));
}

static void
draw_within(const Drawing *drawing, graphene_rect_t clip, void (*draw)(const Drawing *drawing))
{
  gtk_snapshot_push_clip(drawing->snapshot, &clip);
  draw(drawing);
  gtk_snapshot_pop(drawing->snapshot);
}

static void
sheen_roll_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  Drawing drawing = {SHEEN_ROLL(widget), snapshot, .width = (float)gtk_widget_get_width(widget),
                     (float)gtk_widget_get_height(widget)};

  if (!drawing.roll->score || drawing.width <= KEYS_WIDTH || drawing.height <= RULER_HEIGHT)
    return;
  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &drawing.ink);
  gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), "accent_bg_color",
                                 &drawing.accent);
  draw_within(&drawing,
              GRAPHENE_RECT_INIT(KEYS_WIDTH, RULER_HEIGHT, drawing.width - KEYS_WIDTH,
                                 drawing.height - RULER_HEIGHT),
              draw_notes);
  draw_within(&drawing,
              GRAPHENE_RECT_INIT(0, RULER_HEIGHT, KEYS_WIDTH, drawing.height - RULER_HEIGHT),
              draw_keys);
  draw_within(&drawing, GRAPHENE_RECT_INIT(KEYS_WIDTH, 0, drawing.width - KEYS_WIDTH, RULER_HEIGHT),
              draw_ruler);
}

/* The type */

static void
sheen_roll_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  scroll_as_wanted(SHEEN_ROLL(widget));
}

static void
sheen_roll_finalize(GObject *object)
{
  ARRAY_FREE(&SHEEN_ROLL(object)->before);
  ARRAY_FREE(&SHEEN_ROLL(object)->dragged);
  g_object_unref(SHEEN_ROLL(object)->across);
  G_OBJECT_CLASS(sheen_roll_parent_class)->finalize(object);
}

static void
add_signal(const char *name, GType argument)
{
  g_signal_new(name, SHEEN_TYPE_ROLL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               argument);
}

static void
sheen_roll_class_init(SheenRollClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_roll_finalize;
  widget_class->snapshot = sheen_roll_snapshot;
  widget_class->size_allocate = sheen_roll_size_allocate;
  gtk_widget_class_set_css_name(widget_class, "roll");
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_GRID);
  add_signal("edited", G_TYPE_POINTER);
  add_signal("sounded", G_TYPE_INT);
}

static void
sheen_roll_init(SheenRoll *self)
{
  self->step_width = USUAL_STEP_WIDTH;
  self->playhead = self->wanted_row = -1;
  self->length = 2;
  self->across = g_object_ref_sink(gtk_adjustment_new(0, 0, 0, 0, 0, 0));
  sheen_follow(self->across, G_CALLBACK(on_scrolled_across), self, "value-changed", NULL);
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  roll_add_controllers(self);
}
