#include "ui/effects/models.h"

#include <glib/gi18n.h>

#include "engine/materials.h"
#include "lang/check/shaders.h"

/* Enough to choose from, and to judge an effect by, without holding up the window. */
enum { MOST_MODELS = 24, LARGEST_SIDE = 480, SPRITE_STAGE_WIDTH = 200, SPRITE_STAGE_HEIGHT = 150 };

/* Stands in for the padding that a sprite would have. */
enum { SAMPLE_MARGIN = 4 };

static void
model_free(gpointer data)
{
  Model *model = data;

  picture_unref(model->picture);
  g_free(model->name);
  g_free(model);
}

/* Takes over the picture. One that is missing or all of one color would show nothing. */
static void
add_model(GPtrArray *models, const char *name, Picture *picture, Constant cell)
{
  if (!picture || memcmp(picture->pixels, picture->pixels + 4,
                         (size_t)picture->width * picture->height * 4 - 4) == 0) {
    picture_unref(picture);
    return;
  }
  Model model = {g_strdup(name), picture, {0, 0, picture->width, picture->height}};
  if (cell.kind == KINDS_PAIR && cell.parts[0] >= 1 && cell.parts[1] >= 1)
    model.frame = (Box){0, 0, (int)MIN(cell.parts[0], picture->width),
                        (int)MIN(cell.parts[1], picture->height)};
  g_ptr_array_add(models, g_memdup2(&model, sizeof model));
}

static void
add_asset(GPtrArray *models, SheenSession *session, const Asset *asset)
{
  const char *path = asset->file->string->text;
  Buffer bytes = {0};
  Constant cell = {0};

  EACH_NODE (property, asset->statement->properties)
    if (g_str_equal(property->name->text, "frames"))
      cell = constant_evaluate(property->value);
  if (files_read(folder_files(sheen_session_get_folder(session)), path, LIMIT_PICTURE_FILE_BYTES,
                 &bytes, NULL))
    add_model(models, path,
              media_cache_picture(graphics_media(sheen_session_get_graphics(session)), bytes.data,
                                  bytes.size, path, NULL),
              cell);
  buffer_free(&bytes);
}

static void
add_file(GPtrArray *models, const char *name, GBytes *bytes)
{
  add_model(models, name,
            picture_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), name, NULL),
            (Constant){0});
}

GPtrArray *
models_gather(SheenWindow *window)
{
  SheenSession *session = sheen_window_get_session(window);
  SheenPicture *view = sheen_window_get_picture(window);
  Engine *engine = sheen_run_get_engine(sheen_session_get_shown_run(session));
  const Program *program = sheen_session_get_good_program(session);
  GPtrArray *models = g_ptr_array_new_with_free_func(model_free);
  g_autoptr(GBytes) owl =
      g_resources_lookup_data("/org/sheenbasic/Sheen/examples/effects/owl.png", 0, NULL);

  if (engine && sheen_picture_make_current(view))
    add_model(models, _("Your Picture"), engine_screenshot(engine, 1, NULL), (Constant){0});
  for (size_t i = 0; program && i < program->assets.count && models->len < MOST_MODELS; i++)
    if (program->assets.items[i].role == ROLE_IMAGE && program->assets.items[i].file)
      add_asset(models, session, &program->assets.items[i]);
  add_file(models, _("Sample Image"), sheen_picture_get_sample(view));
  add_file(models, _("Sample Sprite"), owl);
  return models;
}

static gboolean
has_shape(const Model *model)
{
  gboolean is_small = model->frame.width <= SPRITE_STAGE_WIDTH / 2 &&
                      model->frame.height <= SPRITE_STAGE_HEIGHT / 2;
  return is_small && picture_at(model->picture, 0, 0)[3] == 0;
}

/* The last model always has a shape. */
static const Model *
find_sprite(GPtrArray *models, guint chosen)
{
  const Model *sprite = models->pdata[chosen];

  for (guint i = 0; !has_shape(sprite); i++)
    sprite = models->pdata[i];
  return sprite;
}

/* In the middle of the screen. */
static void
draw_model(const Pen *pen, const Model *model, float scale, Look look)
{
  look.scale_x = look.scale_y = scale;
  look.x -= (float)model->frame.width * scale / 2;
  look.y -= (float)model->frame.height * scale / 2;
  draw_image(pen, scene_add_image(pen->scene, model->picture, NULL), &model->frame, &look);
}

static float
scale_to_fit(const Model *model, int width, int height)
{
  return MIN((float)width / (float)model->frame.width, (float)height / (float)model->frame.height);
}

static Look
set_screen(Scene *scene, int width, int height)
{
  Look middle = LOOK_PLAIN;

  scene_set_screen(scene, MAX(width, 1), MAX(height, 1));
  middle.x = width / 2.0;
  middle.y = height / 2.0;
  return middle;
}

static void
stage_sprite(const Pen *pen, const Model *sprite, const Model *backdrop, const Effect *effect,
             Shading shading)
{
  Look look = set_screen(pen->scene, SPRITE_STAGE_WIDTH, SPRITE_STAGE_HEIGHT);

  draw_clear(pen, (Color){0.42F, 0.46F, 0.56F, 1});
  if (backdrop != sprite) {
    Look faint = look;
    faint.color.a = 0.35F;
    draw_model(pen, backdrop,
               MAX(SPRITE_STAGE_WIDTH / (float)backdrop->frame.width,
                   SPRITE_STAGE_HEIGHT / (float)backdrop->frame.height),
               faint);
  }
  look.shading = shading;
  look.padding = (float)effect->padding;
  float scale =
      MAX(floorf(scale_to_fit(sprite, SPRITE_STAGE_WIDTH, SPRITE_STAGE_HEIGHT) * 0.8F), 1);
  draw_model(pen, sprite, scale, look);
}

static void
stage_layer(const Pen *pen, const Model *model)
{
  float scale = has_shape(model)
                    ? floorf(scale_to_fit(model, SPRITE_STAGE_WIDTH, SPRITE_STAGE_HEIGHT))
                    : MIN(scale_to_fit(model, LARGEST_SIDE, LARGEST_SIDE), 1);
  draw_model(pen, model, scale,
             set_screen(pen->scene, (int)((float)model->frame.width * scale),
                        (int)((float)model->frame.height * scale)));
}

GdkTexture *
models_show_effect(SheenWindow *window, GPtrArray *models, guint chosen, const Effect *effect,
                   float time)
{
  Graphics *graphics = sheen_session_get_graphics(sheen_window_get_session(window));
  Gpu *gpu = sheen_picture_make_current(sheen_window_get_picture(window))
                 ? graphics_gpu(graphics, NULL)
                 : NULL;
  if (!gpu)
    return NULL;

  const Model *model = models->pdata[chosen];
  Pen pen = {scene_new(), .time = time};
  Shading shading = {
      material_for_shader(effect->shader, &(ShaderOptions){.literals_as_uniforms = true}),
      effect->shader->defaults.at};
  Composition composition = {
      {{.visible = true, .alpha = 1, .chain = {{shading}, !effect->is_for_sprites}}}, .time = time};
  if (effect->is_for_sprites)
    stage_sprite(&pen, find_sprite(models, chosen), model, effect, shading);
  else
    stage_layer(&pen, model);

  Picture *picture = scene_capture(pen.scene, gpu, &composition, 1, NULL);
  GdkTexture *texture = picture ? sheen_texture_of(picture) : NULL;
  picture_unref(picture);
  scene_free(pen.scene);
  material_unref(shading.material);
  return texture;
}

void
models_make_sample(SheenWindow *window, GPtrArray *models, guint chosen, const Effect *effect)
{
  const Model *model = effect->is_for_sprites ? find_sprite(models, chosen) : models->pdata[chosen];
  int margin = effect->is_for_sprites ? SAMPLE_MARGIN : 0;
  Picture *sample = picture_new(model->frame.width + 2 * margin, model->frame.height + 2 * margin);
  Buffer png = {0};

  for (int y = 0; y < model->frame.height; y++)
    memcpy(picture_at(sample, margin, margin + y), picture_at(model->picture, 0, y),
           (size_t)model->frame.width * 4);
  picture_encode_png(sample, &png);
  g_autoptr(GBytes) bytes = g_bytes_new(png.data, png.size);
  sheen_picture_set_sample(sheen_window_get_picture(window), bytes);
  buffer_free(&png);
  picture_unref(sample);
}
