#include "ui/effects/models.h"

#include "engine/library.h"

/* Enough to judge an effect by. */
enum { LARGEST_SIDE = 480, SPRITE_STAGE_WIDTH = 200, SPRITE_STAGE_HEIGHT = 150 };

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

GPtrArray *
models_new(void)
{
  return g_ptr_array_new_with_free_func(model_free);
}

/* The top left `width` by `height` pixels, every `step`th of them, with a margin. */
static Picture *
cut_out(const Picture *picture, int width, int height, int step, int margin)
{
  int columns = MAX(width / step, 1), rows = MAX(height / step, 1);
  Picture *part = picture_new(columns + 2 * margin, rows + 2 * margin);

  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      memcpy(picture_at(part, margin + x, margin + y), picture_at(picture, x * step, y * step), 4);
  return part;
}

gboolean
models_add(GPtrArray *models, const char *name, const Picture *picture, Constant cell)
{
  if (!picture || memcmp(picture->pixels, picture->pixels + 4, picture_bytes(picture) - 4) == 0)
    return FALSE;
  gboolean is_sheet = cell.kind == KINDS_PAIR && cell.parts[0] >= 1 && cell.parts[1] >= 1;
  int width = is_sheet ? (int)MIN(cell.parts[0], picture->width) : picture->width;
  int height = is_sheet ? (int)MIN(cell.parts[1], picture->height) : picture->height;
  Model model = {g_strdup(name),
                 cut_out(picture, width, height, (MAX(width, height) - 1) / LARGEST_SIDE + 1, 0)};
  g_ptr_array_add(models, g_memdup2(&model, sizeof model));
  return TRUE;
}

Picture *
models_load_sprite(void)
{
  g_autoptr(GBytes) file =
      g_resources_lookup_data("/org/sheenbasic/Sheen/examples/effects/owl.png", 0, NULL);
  return picture_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), "", NULL);
}

static const Picture *
picture_of(GPtrArray *models, guint index)
{
  return ((const Model *)models->pdata[index])->picture;
}

static gboolean
has_shape(const Picture *picture)
{
  return picture->width <= SPRITE_STAGE_WIDTH / 2 && picture->height <= SPRITE_STAGE_HEIGHT / 2 &&
         picture_at(picture, 0, 0)[3] == 0;
}

/* The project's own come last, and are preferred. */
static const Picture *
find_sprite(GPtrArray *models, guint chosen)
{
  const Picture *sprite = picture_of(models, chosen);

  for (guint i = models->len; !has_shape(sprite);)
    sprite = picture_of(models, --i);
  return sprite;
}

static void
add_image(Folder *stage, const char *path, const Picture *picture)
{
  Buffer png = {0};

  picture_encode_png(picture, &png);
  g_autoptr(GBytes) bytes = g_bytes_new_take(png.data, png.size);
  folder_overlay(stage, path, bytes);
}

Folder *
models_make_stage(GPtrArray *models, guint chosen)
{
  Folder *stage = folder_new("/dev/null"); /* nothing can be inside it */

  add_image(stage, "model.png", picture_of(models, chosen));
  add_image(stage, "sprite.png", find_sprite(models, chosen));
  return stage;
}

static int
scale_to_fit(const Picture *picture, int percent)
{
  return MAX(MIN(SPRITE_STAGE_WIDTH * percent / picture->width,
                 SPRITE_STAGE_HEIGHT * percent / picture->height) /
                 100,
             1);
}

static void
stage_sprite(GString *text, const Picture *sprite, const Picture *backdrop, const Effect *effect)
{
  g_autofree char *use = effect_write_use(effect, "effect");

  g_string_append_printf(text, "size = (%d, %d)\nSCREEN size.x, size.y\nCLS #6B758F\n",
                         SPRITE_STAGE_WIDTH, SPRITE_STAGE_HEIGHT);
  if (backdrop != sprite)
    g_string_append_printf(text,
                           "model = (%d, %d)\nPUTIMAGE size / 2, \"model\" !! origin(model / 2) "
                           "alpha(0.35) scale(MAX(size.x / model.x, size.y / model.y))\n",
                           backdrop->width, backdrop->height);
  g_string_append_printf(text,
                         "n = NEWSPRITE()\nSHOW SPRITE n !! image(\"sprite\") position(size / 2) "
                         "origin((%d, %d)) scale(%d)\n%s\n",
                         sprite->width / 2, sprite->height / 2, scale_to_fit(sprite, 80), use);
}

static void
stage_layer(GString *text, const Picture *model)
{
  int scale = has_shape(model) ? scale_to_fit(model, 100) : 1;

  g_string_append_printf(text,
                         "SCREEN %d, %d\nPUTIMAGE (0, 0), \"model\" !! scale(%d)\n"
                         "SET LAYER 0 !! shader(\"effect\")\n",
                         model->width * scale, model->height * scale, scale);
}

Program *
models_stage_effect(GPtrArray *models, guint chosen, Folder *stage, const Effect *effect)
{
  g_autofree char *block = effect_write(effect, "effect");
  GString *text = g_string_new(block);

  g_string_append(text, "\nLOADIMG \"model.png\", \"model\"\nLOADIMG \"sprite.png\", \"sprite\"\n");
  if (effect->is_for_sprites)
    stage_sprite(text, find_sprite(models, chosen), picture_of(models, chosen), effect);
  else
    stage_layer(text, picture_of(models, chosen));
  g_string_append(text, "PAUSE\n");

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  folder_overlay(stage, "stage.bas", bytes);
  return program_load(folder_files(stage), "stage.bas", &engine_library);
}

void
models_make_sample(SheenWindow *window, GPtrArray *models, guint chosen, const Effect *effect)
{
  const Picture *model =
      effect->is_for_sprites ? find_sprite(models, chosen) : picture_of(models, chosen);
  Picture *sample =
      cut_out(model, model->width, model->height, 1, effect->is_for_sprites ? SAMPLE_MARGIN : 0);

  sheen_picture_set_sample(sheen_window_get_picture(window), sample);
  picture_unref(sample);
}
