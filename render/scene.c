#include "render/scene.h"

#include <string.h>

#include "base/hash.h"
#include "base/i18n.h"
#include "render/gpu.h"

struct SceneSnapshot {
  int width, height;
  CanvasMark canvases[LAYER_COUNT];
  ARRAY(Picture *) drawables;
  Feedback feedback;
};

Scene *
scene_new(void)
{
  Scene *scene = NEW(Scene);
  scene->width = 320;
  scene->height = 240;
  Picture *white = picture_new(1, 1);
  memset(white->pixels, 255, 4);
  scene->white = atlas_add(&scene->atlas, white, false);
  picture_unref(white);
  return scene;
}

void
scene_free(Scene *scene)
{
  if (!scene)
    return;
  scene_set_gpu(scene, NULL);
  feedback_free(&scene->feedback);
  for (int i = 0; i < LAYER_COUNT; i++) {
    history_unref(scene->canvases[i].history);
    quads_free(&scene->stages[i]);
  }
  atlas_free(&scene->atlas);
  ARRAY_FREE(&scene->images);
  ARRAY_FREE(&scene->drawables);
  quads_free(&scene->for_image);
  free(scene->glyphs.slots);
  free(scene);
}

void
scene_set_gpu(Scene *scene, Gpu *gpu)
{
  Gpu *old = scene->gpu;
  if (old == gpu)
    return;
  if (old) {
    atlas_leave_gpu(&scene->atlas, old);
    for (int i = 0; i < LAYER_COUNT; i++)
      target_release(&scene->canvases[i].target, old);
    feedback_leave_gpu(&scene->feedback, old);
    EACH_ITEM (Scene *, user, &old->scenes)
      if (*user == scene)
        *user = old->scenes.items[--old->scenes.count];
  }
  scene->gpu = gpu;
  if (gpu)
    ARRAY_PUSH(&gpu->scenes, scene);
}

void
scene_set_screen(Scene *scene, int width, int height)
{
  if (width == scene->width && height == scene->height)
    return;
  scene->width = width;
  scene->height = height;
  for (int i = 0; i < LAYER_COUNT; i++)
    canvas_reset(&scene->canvases[i], NULL, (Color){0});
}

Box
scene_screen(const Scene *scene)
{
  return (Box){0, 0, scene->width, scene->height};
}

void
scene_set_blind(Scene *scene, bool blind)
{
  scene->is_blind = blind;
}

static bool
refuse_pixels(Problem *problem)
{
  return problem_set(
      problem,
      _("the game’s images and letters together have more than the limit of %d million pixels. "
        "Use fewer or smaller ones"),
      LIMIT_SCENE_PIXELS / 1000000);
}

static bool
check_room(const Scene *scene, const Picture *picture, Problem *problem)
{
  return scene->atlas.pixels + picture_bytes(picture) / 4 <= LIMIT_SCENE_PIXELS ||
         refuse_pixels(problem);
}

ImageId
scene_add_image(Scene *scene, Picture *picture, Problem *problem)
{
  if (!check_room(scene, picture, problem))
    return 0;
  ARRAY_PUSH(&scene->images, atlas_add(&scene->atlas, picture, false));
  return (ImageId)scene->images.count;
}

bool
scene_replace_image(Scene *scene, ImageId image, Picture *picture, Problem *problem)
{
  Placement *placement = &scene->images.items[image - 1];
  bool is_same_size =
      placement->picture->width == picture->width && placement->picture->height == picture->height;
  if (!is_same_size && !check_room(scene, picture, problem))
    return false;
  if (is_same_size || scene->atlas.pages.items[placement->page].is_drawable)
    atlas_swap(&scene->atlas, placement, picture);
  else
    *placement = atlas_add(&scene->atlas, picture, false);
  return true;
}

ImageId
scene_add_drawable(Scene *scene)
{
  ARRAY_PUSH(&scene->images, atlas_add_drawable(&scene->atlas));
  ARRAY_PUSH(&scene->drawables, (ImageId)scene->images.count);
  return (ImageId)scene->images.count;
}

Picture *
scene_open_drawable(Scene *scene, ImageId image)
{
  Placement *placement = &scene->images.items[image - 1];
  const Picture *old = placement->picture;
  if (old->references > 1) {
    Picture *copy = picture_copy(old);
    atlas_swap(&scene->atlas, placement, copy);
    picture_unref(copy);
  }
  scene->atlas.pages.items[placement->page].uploaded = 0;
  return placement->picture;
}

const Placement *
scene_placement(const Scene *scene, ImageId image)
{
  return image >= 1 && image <= scene->images.count ? &scene->images.items[image - 1] : NULL;
}

Picture *
scene_image(const Scene *scene, ImageId image)
{
  const Placement *placement = scene_placement(scene, image);
  return placement ? placement->picture : NULL;
}

static Placement *
glyph_slot(Placement *slots, size_t capacity, const Picture *field)
{
  size_t i = (size_t)hash_bytes(HASH_START, &field, sizeof field) % capacity;
  while (slots[i].picture && slots[i].picture != field)
    i = (i + 1) % capacity;
  return &slots[i];
}

static void
grow_glyphs(Scene *scene)
{
  size_t capacity = scene->glyphs.capacity * 2 + 127;
  Placement *slots = NEW_MANY(Placement, capacity), *old = scene->glyphs.slots;
  for (size_t i = 0; i < scene->glyphs.capacity; i++)
    if (old[i].picture)
      *glyph_slot(slots, capacity, old[i].picture) = old[i];
  free(old);
  scene->glyphs.slots = slots;
  scene->glyphs.capacity = capacity;
}

Placement
scene_place_glyph(Scene *scene, Picture *picture, bool is_field)
{
  if (scene->glyphs.count * 2 >= scene->glyphs.capacity)
    grow_glyphs(scene);
  Placement *slot = glyph_slot(scene->glyphs.slots, scene->glyphs.capacity, picture);
  if (!slot->picture) {
    *slot = atlas_add(&scene->atlas, picture, is_field);
    scene->glyphs.count++;
  }
  return *slot;
}

bool
scene_check_drawing(Scene *scene, Problem *problem)
{
  Excess excess = scene->excess;
  scene->excess = EXCESS_NONE;
  switch (excess) {
  case EXCESS_OF_QUADS:
    return problem_set(problem,
                       _("more than the limit of %d pieces were drawn on one layer in one frame. "
                         "Spread the drawing over several frames with WAIT"),
                       LIMIT_RECORDED_QUADS);
  case EXCESS_OF_GLYPHS: return refuse_pixels(problem);
  case EXCESS_NONE: break;
  }
  return true;
}

void
scene_clear_stages(Scene *scene)
{
  for (int i = 0; i < LAYER_COUNT; i++)
    quads_clear(&scene->stages[i]);
}

bool
scene_is_swamped(const Scene *scene)
{
  for (int i = 0; i < LAYER_COUNT; i++)
    if (canvas_is_swamped(&scene->canvases[i]))
      return true;
  return false;
}

bool
scene_wants_render(const Scene *scene)
{
  for (int i = 0; i < LAYER_COUNT; i++)
    if (canvas_is_unrepeatable(&scene->canvases[i]))
      return true;
  return scene_is_swamped(scene) || feedback_is_in_use(&scene->feedback);
}

SceneSnapshot *
scene_snapshot(Scene *scene)
{
  SceneSnapshot *snapshot = NEW(SceneSnapshot);
  *snapshot =
      (SceneSnapshot){scene->width, scene->height, .feedback = feedback_snapshot(&scene->feedback)};
  for (int i = 0; i < LAYER_COUNT; i++)
    snapshot->canvases[i] = canvas_mark(&scene->canvases[i]);
  EACH_ITEM (const ImageId, image, &scene->drawables)
    ARRAY_PUSH(&snapshot->drawables, picture_ref(scene_image(scene, *image)));
  return snapshot;
}

void
scene_restore(Scene *scene, const SceneSnapshot *snapshot)
{
  scene_set_screen(scene, snapshot->width, snapshot->height);
  for (int i = 0; i < LAYER_COUNT; i++)
    canvas_return_to(&scene->canvases[i], &snapshot->canvases[i]);
  for (size_t i = 0; i < snapshot->drawables.count; i++)
    atlas_swap(&scene->atlas, &scene->images.items[scene->drawables.items[i] - 1],
               snapshot->drawables.items[i]);
  feedback_restore(&scene->feedback, &snapshot->feedback, scene->gpu);
}

void
scene_snapshot_free(SceneSnapshot *snapshot)
{
  if (!snapshot)
    return;
  for (int i = 0; i < LAYER_COUNT; i++)
    history_unref(snapshot->canvases[i].history);
  EACH_ITEM (Picture *, picture, &snapshot->drawables)
    picture_unref(*picture);
  ARRAY_FREE(&snapshot->drawables);
  feedback_free(&snapshot->feedback);
  free(snapshot);
}

size_t
scene_snapshot_size(const SceneSnapshot *snapshot, const SceneSnapshot *earlier)
{
  size_t size = sizeof *snapshot +
                feedback_snapshot_size(&snapshot->feedback, earlier ? &earlier->feedback : NULL);
  for (int i = 0; i < LAYER_COUNT; i++)
    size += canvas_mark_size(&snapshot->canvases[i], earlier ? &earlier->canvases[i] : NULL);
  for (size_t i = 0; i < snapshot->drawables.count; i++)
    if (!earlier || i >= earlier->drawables.count ||
        earlier->drawables.items[i] != snapshot->drawables.items[i])
      size += picture_bytes(snapshot->drawables.items[i]);
  return size;
}
