/* Making the picture of a frame. */
#include <math.h>

#include "engine/assets.h"
#include "engine/core.h"
#include "engine/map/map.h"
#include "engine/rewind/ghosts.h"
#include "engine/shaders.h"
#include "engine/touch/touch.h"
#include "engine/view.h"
#include "engine/world/camera.h"
#include "engine/world/layers.h"
#include "engine/world/looks.h"
#include "engine/world/particles.h"
#include "engine/world/screen-effects.h"
#include "engine/world/transition.h"

/* The shaders' values, which a Composition points into. */
typedef struct {
  Composition composition;
  ShaderValues values[LAYER_COUNT + 1][LIMIT_CHAIN_LENGTH], transition;
} Plan;

enum { SOLO_IMAGE = 1 }; /* the first of its scene */

EngineWindow
engine_window(const Engine *engine)
{
  const Extras *screen = screen_of(engine)->layers[LAYER_COUNT].extras;
  const Picture *solo =
      view_of(engine)->solo ? scene_image(view_of(engine)->solo, SOLO_IMAGE) : NULL;
  return (EngineWindow){.width = solo ? solo->width : screen_of(engine)->width,
                        .height = solo ? solo->height : screen_of(engine)->height,
                        .title = screen && screen->text.size ? screen->text.data : NULL,
                        .fullscreen = screen_of(engine)->fullscreen,
                        .fullscreen_requests = screen_of(engine)->fullscreen_requests,
                        .hides_pointer = screen_of(engine)->hides_pointer};
}

static Output
output_for(const Engine *engine, unsigned framebuffer, int width, int height)
{
  return (Output){.framebuffer = framebuffer,
                  .width = width,
                  .height = height,
                  .room = touch_room(engine, width, height),
                  .fills = touch_display(engine)->fills && !screen_of(engine)->has_whole_pixels};
}

Viewport
engine_viewport(const Engine *engine, int width, int height)
{
  EngineWindow screen = engine_window(engine);
  Output output = output_for(engine, 0, width, height);
  Box box = output_place(&output, screen.width, screen.height);
  return (Viewport){box.x, box.y, box.width, box.height,
                    box.width > screen.width ? box.width / screen.width : 1};
}

InputEvent
engine_pointer_event(const Engine *engine, int width, int height, double x, double y)
{
  EngineWindow screen = engine_window(engine);
  Viewport view = engine_viewport(engine, width, height);
  return (InputEvent){
      .kind = INPUT_MOUSE,
      .x = whole_within((x - view.x) * screen.width / view.width, INT16_MIN, INT16_MAX),
      .y = whole_within((y - view.y) * screen.height / view.height, INT16_MIN, INT16_MAX)};
}

void
engine_finger(Engine *engine, int width, int height, Finger finger)
{
  touch_take_finger(engine, width, height, finger,
                    engine_pointer_event(engine, width, height, finger.x, finger.y));
}

static void
plan_chain(Engine *engine, const Extras *extras, Chain *chain, ShaderValues *values)
{
  ShaderUse uses[LIMIT_CHAIN_LENGTH];
  for (size_t count = extras_chain(extras, uses), i = 0; i < count; i++) {
    Shading shading = shaders_shading(engine, uses[i], extras, &values[i]);
    if (shading.material)
      chain->shadings[chain->count++] = shading;
  }
}

static void
draw_stages(Engine *engine)
{
  Pen pens[LAYER_COUNT];
  scene_clear_stages(engine->scene);
  for (int i = 0; i < LAYER_COUNT; i++) {
    pens[i] = layer_pen(engine, i, true);
    const Layer *layer = &screen_of(engine)->layers[i];
    if (layer->map)
      maps_draw(engine, layer->map->text, &pens[i],
                engine_frame_number(engine) - layer->frames_paused);
  }

  ghosts_draw(engine, pens);
  sprites_draw(engine, pens);
  particles_draw(engine, pens);

  /* What did not fit is left out: no statement is running that could take the blame. */
  Problem problem;
  if (!scene_check_drawing(engine->scene, &problem) && !view_of(engine)->has_warned_of_excess) {
    view_of(engine)->has_warned_of_excess = true;
    engine_warn(engine, "%s", problem.message);
  }
}

static void
plan_game(Engine *engine, Plan *plan)
{
  Composition *composition = &plan->composition;
  draw_stages(engine);
  for (int i = 0; i < LAYER_COUNT; i++) {
    const Layer *layer = &screen_of(engine)->layers[i];
    Pen pen = layer_pen(engine, i, true);
    composition->layers[i] = (LayerLook){.visible = layer->visible,
                                         .alpha = (float)layer->alpha,
                                         .blend = (Blend)layer->blend,
                                         .detail = layer->detail,
                                         .camera_x = pen.camera_x,
                                         .camera_y = pen.camera_y};
    plan_chain(engine, layer->extras, &composition->layers[i].chain, plan->values[i]);
  }
  plan_chain(engine, screen_of(engine)->layers[LAYER_COUNT].extras, &composition->screen,
             plan->values[LAYER_COUNT]);
  screen_effects_compose(engine, composition);
  transition_compose(engine, composition, &plan->transition);
}

/* The solo scene shares the picture of each image that the shader reads. A shared picture never
 * changes: drawing on the image, or loading it again, makes another. */
static void
borrow_image(Engine *engine, ShadingInput *input)
{
  while (view_of(engine)->solo_images.count < input->index)
    ARRAY_PUSH(&view_of(engine)->solo_images, 0);
  ImageId *own = &view_of(engine)->solo_images.items[input->index - 1];
  Scene *solo = view_of(engine)->solo;
  Picture *picture = scene_image(engine->scene, input->index);
  if (!*own)
    *own = scene_add_image(solo, picture, NULL);
  else if (scene_image(solo, *own) != picture)
    scene_replace_image(solo, *own, picture, NULL);
  *input = (ShadingInput){*own ? INPUT_IMAGE : INPUT_NONE, *own};
}

static void
plan_solo(Engine *engine, Plan *plan)
{
  LayerLook *layer = &plan->composition.layers[0];
  ShaderValues *values = plan->values[0];
  *layer = (LayerLook){.visible = true, .alpha = 1};
  plan_chain(engine,
             &(Extras){.chain = {{view_of(engine)->solo_shader, .owner = 1}}, .chain_length = 1},
             &layer->chain, values);
  for (int i = 0;
       layer->chain.count && i < material_source(layer->chain.shadings[0].material)->input_count;
       i++)
    if (values->inputs[i].kind == INPUT_IMAGE)
      borrow_image(engine, &values->inputs[i]);
}

static Composition
blank_composition(const Engine *engine)
{
  return (Composition){.time = shader_time(engine_frame_number(engine)),
                       .frame = engine_frame_number(engine),
                       .moment = shaders_moment(engine),
                       .keeps_frame = shaders_of(engine)->may_read_last_frame};
}

/* The game goes on drawing while a shader is shown alone, and that must not pile up. */
static void
render_unseen_game(Engine *engine, Gpu *gpu, Plan *plan)
{
  plan->composition = blank_composition(engine);
  plan_game(engine, plan);
  picture_unref(scene_capture(engine->scene, gpu, &plan->composition, 1, NULL));
}

/* Gives the scene to render. */
static Scene *
plan_picture(Engine *engine, Gpu *gpu, Plan *plan)
{
  if (view_of(engine)->solo && engine_is_swamped(engine))
    render_unseen_game(engine, gpu, plan);
  plan->composition = blank_composition(engine);
  if (view_of(engine)->solo)
    plan_solo(engine, plan);
  else
    plan_game(engine, plan);
  return view_of(engine)->solo ? view_of(engine)->solo : engine->scene;
}

bool
engine_draw(Engine *engine, unsigned framebuffer, int width, int height, Problem *problem)
{
  Gpu *gpu = graphics_gpu(engine->options.graphics, problem);
  if (!gpu)
    return false;
  Plan plan;
  Problem refusal;
  Scene *scene = plan_picture(engine, gpu, &plan);
  view_of(engine)->drawn_zoom = engine_viewport(engine, width, height).zoom;
  Output output = output_for(engine, framebuffer, width, height);
  if (!scene_render(scene, gpu, &plan.composition, &output, &refusal))
    shaders_report_refusal(engine, &refusal);
  touch_draw(engine, gpu, &output);
  return true;
}

static Picture *
capture(Engine *engine, int zoom, bool is_trial, Problem *problem)
{
  Gpu *gpu = graphics_gpu(engine->options.graphics, problem);
  if (!gpu)
    return NULL;
  Plan plan;
  Problem refusal;
  Scene *scene = plan_picture(engine, gpu, &plan);
  plan.composition.is_trial = is_trial;
  if (!is_trial)
    view_of(engine)->drawn_zoom = zoom;
  Picture *picture = scene_capture(scene, gpu, &plan.composition, zoom, &refusal);
  if (!picture) {
    shaders_report_refusal(engine, &refusal);
    problem_set(problem, "%s", refusal.message);
  }
  return picture;
}

Picture *
engine_screenshot(Engine *engine, int zoom, Problem *problem)
{
  return capture(engine, zoom, false, problem);
}

Picture *
engine_trial_screenshot(Engine *engine, int zoom, Problem *problem)
{
  return capture(engine, zoom, true, problem);
}

Picture *
engine_screenshot_with(Engine *engine, const Shader *shader, int zoom, Problem *problem)
{
  ShaderSlot *slot = shaders_find_text(engine, shader->name->text, problem);
  if (!slot)
    return NULL;
  ShaderSlot own = *slot;
  Shaders shaders = *shaders_of(engine);
  EngineError error = engine->error;

  *slot = shaders_make_slot(engine, shader);
  shaders_of(engine)->opened = NULL;
  engine->error = (EngineError){.program = engine->program}; /* so that a refusal is not reported */
  Picture *picture = engine_trial_screenshot(engine, zoom, problem);
  if (slot->material)
    material_unref(slot->material);

  *slot = own;
  *shaders_of(engine) = shaders;
  engine->error = error;
  return picture;
}

bool
engine_wants_drawing(const Engine *engine)
{
  if (engine->options.blind)
    return false;
  if (view_of(engine)->solo)
    return engine_is_swamped(engine) || scene_wants_render(view_of(engine)->solo);
  return shaders_of(engine)->may_read_last_frame || shaders_of(engine)->has_kept_passes ||
         scene_wants_render(engine->scene);
}

static void
init(Engine *engine, void *state)
{
  ((View *)state)->drawn_zoom = 1;
}

static void
drop_solo(void *state)
{
  View *view = state;
  scene_free(view->solo);
  view->solo = NULL;
  ARRAY_FREE(&view->solo_images);
}

const GamePart view_part = {
    .size = sizeof(View),
    .init = init,
    .release = drop_solo,
};

void
engine_show_alone(Engine *engine, const char *shader, Picture *sample)
{
  View *view = view_of(engine);
  drop_solo(view);
  if (!sample)
    return;
  view->solo = scene_new();
  view->solo_shader = assets_name(assets_of(engine), shader);
  scene_set_screen(view->solo, sample->width, sample->height);
  draw_image(&(Pen){.scene = view->solo}, scene_add_image(view->solo, sample, NULL), NULL,
             &LOOK_PLAIN);
}
