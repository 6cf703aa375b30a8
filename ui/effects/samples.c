#include "ui/effects/samples.h"

#include "engine/library.h"

/* Enough to judge an effect by. */
enum { LARGEST_SIDE = 480, SPRITE_STAGE_WIDTH = 200, SPRITE_STAGE_HEIGHT = 150 };

/* Stands in for the padding that a sprite would have. */
enum { SAMPLE_MARGIN = 4 };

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
samples_add(GPtrArray *samples, const Picture *picture, Constant cell)
{
  if (!picture || memcmp(picture->pixels, picture->pixels + 4, picture_bytes(picture) - 4) == 0)
    return FALSE;
  gboolean is_sheet = cell.kind == KINDS_PAIR && cell.parts[0] >= 1 && cell.parts[1] >= 1;
  int width = is_sheet ? (int)MIN(cell.parts[0], picture->width) : picture->width;
  int height = is_sheet ? (int)MIN(cell.parts[1], picture->height) : picture->height;
  g_ptr_array_add(samples,
                  cut_out(picture, width, height, (MAX(width, height) - 1) / LARGEST_SIDE + 1, 0));
  return TRUE;
}

Picture *
samples_load_sprite(void)
{
  g_autoptr(GBytes) file =
      g_resources_lookup_data("/org/sheenbasic/Sheen/examples/effects/owl.png", 0, NULL);
  return picture_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), "", NULL);
}

static gboolean
has_shape(const Picture *picture)
{
  return picture->width <= SPRITE_STAGE_WIDTH / 2 && picture->height <= SPRITE_STAGE_HEIGHT / 2 &&
         picture_at(picture, 0, 0)[3] == 0;
}

/* The project's own come last, and are preferred. */
static const Picture *
find_sprite(GPtrArray *samples, guint chosen)
{
  const Picture *sprite = samples->pdata[chosen];

  for (guint i = samples->len; !has_shape(sprite);)
    sprite = samples->pdata[--i];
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
samples_make_stage(GPtrArray *samples, guint chosen)
{
  Folder *stage = folder_new("/dev/null"); /* nothing can be inside it */

  add_image(stage, "sample.png", samples->pdata[chosen]);
  add_image(stage, "sprite.png", find_sprite(samples, chosen));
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
                           "extent = (%d, %d)\nPUTIMAGE size / 2, \"sample\" !! origin(extent / 2) "
                           "alpha(0.35) scale(MAX(size.x / extent.x, size.y / extent.y))\n",
                           backdrop->width, backdrop->height);
  g_string_append_printf(text,
                         "n = NEWSPRITE()\nSHOW SPRITE n !! image(\"sprite\") position(size / 2) "
                         "origin((%d, %d)) scale(%d)\n%s\n",
                         sprite->width / 2, sprite->height / 2, scale_to_fit(sprite, 80), use);
}

static void
stage_layer(GString *text, const Picture *sample)
{
  int scale = has_shape(sample) ? scale_to_fit(sample, 100) : 1;

  g_string_append_printf(text,
                         "SCREEN %d, %d\nPUTIMAGE (0, 0), \"sample\" !! scale(%d)\n"
                         "SET LAYER 0 !! shader(\"effect\")\n",
                         sample->width * scale, sample->height * scale, scale);
}

Program *
samples_stage_effect(GPtrArray *samples, guint chosen, Folder *stage, const Effect *effect)
{
  g_autofree char *block = effect_write(effect, "effect");
  GString *text = g_string_new(block);

  g_string_append(text,
                  "\nLOADIMG \"sample.png\", \"sample\"\nLOADIMG \"sprite.png\", \"sprite\"\n");
  if (effect->is_for_sprites)
    stage_sprite(text, find_sprite(samples, chosen), samples->pdata[chosen], effect);
  else
    stage_layer(text, samples->pdata[chosen]);
  g_string_append(text, "PAUSE\n");

  g_autoptr(GBytes) bytes = g_string_free_to_bytes(text);
  folder_overlay(stage, "stage.bas", bytes);
  return program_load(folder_files(stage), "stage.bas", &engine_library);
}

void
samples_give_to_preview(SheenWindow *window, GPtrArray *samples, guint chosen, const Effect *effect)
{
  const Picture *sample =
      effect->is_for_sprites ? find_sprite(samples, chosen) : samples->pdata[chosen];
  Picture *padded =
      cut_out(sample, sample->width, sample->height, 1, effect->is_for_sprites ? SAMPLE_MARGIN : 0);

  sheen_picture_set_sample(sheen_window_get_picture(window), padded);
  picture_unref(padded);
}
