#include "render/canvas.h"

#include "render/gl-load.h"

/* A history is long once drawing it again would cover the canvas this many times. */
enum { FOLD_COVERINGS = 48, FOLD_LEAST_BYTES = 256 << 10, FOLD_MOST_BYTES = 8 << 20 };

/* Software GL takes a few frames to draw this much. A game's ordinary frame has far less. */
enum { SWAMP_QUADS = 200000, SWAMP_PIXELS = 8000000, SWAMP_COVERINGS = 16 };
enum { SWAMP_PICTURE_BYTES = 128 << 20 };

void
history_unref(History *history)
{
  if (!history || --history->references > 0)
    return;
  picture_unref(history->start);
  quads_free(&history->list);
  free(history);
}

void
canvas_reset(Canvas *canvas, Picture *start, Color color)
{
  if (canvas->history && canvas->history->references == 1) {
    picture_unref(canvas->history->start);
    quads_clear(&canvas->history->list);
  } else {
    history_unref(canvas->history);
    canvas->history = NEW(History);
    canvas->history->references = 1;
  }
  canvas->history->start = start;
  canvas->history->color = color;
  canvas->is_started = false;
  canvas->drawn = 0;
  canvas->drawn_area = 0;
  canvas->drawn_picture_bytes = 0;
}

QuadList *
canvas_list(Canvas *canvas)
{
  if (!canvas->history)
    canvas_reset(canvas, NULL, (Color){0});
  return &canvas->history->list;
}

bool
canvas_is_blank(const Canvas *canvas)
{
  const History *history = canvas->history;
  return !history || (!history->start && history->color.a == 0 && history->list.quads.count == 0);
}

bool
canvas_is_swamped(const Canvas *canvas)
{
  if (!canvas->history)
    return false;
  const QuadList *list = &canvas->history->list;
  double pixels = list->area - canvas->drawn_area;
  return list->quads.count - canvas->drawn > SWAMP_QUADS ||
         list->picture_bytes - canvas->drawn_picture_bytes > SWAMP_PICTURE_BYTES ||
         (pixels > SWAMP_PIXELS && pixels > (double)list->layer_area * SWAMP_COVERINGS);
}

bool
canvas_is_unrepeatable(const Canvas *canvas)
{
  Needs needs = canvas->history ? canvas->history->list.needs : (Needs){0};
  return needs.layers || needs.last_frame || needs.behind;
}

void
canvas_fold(Canvas *canvas, bool is_lasting)
{
  const QuadList *list = &canvas->history->list;
  size_t pixels = (size_t)canvas->target.width * (size_t)canvas->target.height;
  size_t bytes = list->quads.count * sizeof(Quad) + list->picture_bytes;
  bool is_long = list->area > (double)pixels * FOLD_COVERINGS || bytes > FOLD_MOST_BYTES ||
                 (bytes > FOLD_LEAST_BYTES && bytes > pixels * 4);
  if ((is_long && is_lasting) || canvas_is_unrepeatable(canvas)) {
    Picture *folded = target_read(&canvas->target);
    if (gl_is_lost()) {
      picture_unref(folded);
      return;
    }
    canvas_reset(canvas, folded, (Color){0});
    canvas->is_started = true;
  }
}

CanvasMark
canvas_mark(const Canvas *canvas)
{
  if (canvas_is_blank(canvas))
    return (CanvasMark){0};
  canvas->history->references++;
  return (CanvasMark){canvas->history, canvas->history->list.quads.count};
}

void
canvas_return_to(Canvas *canvas, const CanvasMark *mark)
{
  History *history = mark->history;
  if (!history) {
    canvas_reset(canvas, NULL, (Color){0});
  } else if (history != canvas->history || mark->count != history->list.quads.count) {
    canvas_reset(canvas, picture_ref(history->start), history->color);
    quads_copy_start(&canvas->history->list, &history->list, mark->count);
  }
}

size_t
canvas_mark_size(const CanvasMark *mark, const CanvasMark *earlier)
{
  const History *history = mark->history, *before = earlier ? earlier->history : NULL;
  if (!history)
    return 0;
  if (history == before)
    return mark->count > earlier->count ? quads_size(&history->list, mark->count - earlier->count)
                                        : 0;
  size_t size = sizeof *history + quads_size(&history->list, mark->count);
  if (history->start && (!before || before->start != history->start))
    size += picture_bytes(history->start);
  return size;
}
