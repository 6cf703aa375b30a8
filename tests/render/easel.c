#include "easel.h"

#include "host/headless.h"
#include "render/gl.h"

static const char letters[] = ".rgbwm";
static const uint32_t letter_colors[] = {0, 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF, 0xFF00FF};
static Gpu *shared_gpu;

static void
run_test(const void *test)
{
  Easel easel = {shared_gpu, scene_new()};
  scene_set_screen(easel.scene, 32, 32);
  easel.pen.scene = easel.scene;
  for (int i = 0; i < LAYER_COUNT; i++)
    easel.composition.layers[i] = (LayerLook){.visible = true, .alpha = 1};
  ((const EaselTest *)test)->run(&easel);
  picture_unref(easel.picture);
  scene_free(easel.scene);
}

int
easel_main(int argc, char **argv, const EaselTest *tests, size_t count)
{
  g_test_init(&argc, &argv, NULL);
  bool es = argc > 1 && g_str_equal(argv[1], "es");
  Problem problem;
  Headless *headless = headless_new_with_api(es, &problem);
  if (!headless || !(shared_gpu = gpu_new(&problem)))
    g_error("%s", problem.message);
  g_assert_true(gpu_is_es(shared_gpu) == es);

  for (size_t i = 0; i < count; i++)
    g_test_add_data_func(tests[i].path, &tests[i], run_test);
  int status = g_test_run();
  gpu_free(shared_gpu);
  headless_free(headless);
  return status;
}

const Picture *
easel_look(Easel *easel, int zoom)
{
  Problem problem;
  picture_unref(easel->picture);
  easel->picture = scene_capture(easel->scene, easel->gpu, &easel->composition, zoom, &problem);
  if (!easel->picture)
    g_error("%s", problem.message);
  g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
  return easel->picture;
}

Color
color_of(uint32_t rgb, float alpha)
{
  return (Color){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 255) / 255, (float)(rgb & 255) / 255,
                 alpha};
}

uint32_t
rgb_at(const Picture *picture, int x, int y)
{
  const uint8_t *pixel = picture_at(picture, x, y);
  return (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
}

int
count_pixels(const Picture *picture, uint32_t rgb)
{
  int count = 0;
  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      count += rgb_at(picture, x, y) == rgb;
  return count;
}

static void
set_pixel(Picture *picture, int x, int y, uint32_t rgb)
{
  uint32_t bytes = GUINT32_TO_BE(rgb << 8 | 255);
  memcpy(picture_at(picture, x, y), &bytes, 4);
}

Picture *
picture_from_art(const char *art)
{
  int stride = (int)strcspn(art, " ") + 1;
  Picture *picture = picture_new(stride - 1, ((int)strlen(art) + 1) / stride);
  for (int i = 0; art[i]; i++)
    if (art[i] != ' ' && art[i] != '.')
      set_pixel(picture, i % stride, i / stride, letter_colors[strchr(letters, art[i]) - letters]);
  return picture;
}

ImageId
easel_add_art(Easel *easel, const char *art)
{
  g_autoptr(Picture) picture = picture_from_art(art);
  return scene_add_image(easel->scene, picture, NULL);
}

Picture *
picture_filled(int width, int height, uint32_t rgb)
{
  Picture *picture = picture_new(width, height);
  for (int i = 0; i < width * height; i++)
    set_pixel(picture, i % width, i / width, rgb);
  return picture;
}

char *
art_at(const Picture *picture, int x, int y, const char *like)
{
  char *art = g_strdup(like);
  int stride = (int)strcspn(art, " ") + 1;
  for (int i = 0; art[i]; i++) {
    if (art[i] == ' ')
      continue;
    art[i] = '?';
    for (size_t letter = 0; letter < G_N_ELEMENTS(letter_colors); letter++)
      if (rgb_at(picture, x + i % stride, y + i / stride) == letter_colors[letter])
        art[i] = letters[letter];
  }
  return art;
}

Material *
material_giving(const char *expression, int slot_count, int input_count)
{
  g_autofree char *glsl = g_strdup_printf("vec4 sheen_shade() { return %s; }", expression);
  return material_new(
      &(MaterialSource){glsl, false, slot_count, input_count, .pictures = (1U << input_count) - 1});
}

GBytes *
installed_file(const char *path)
{
  char *bytes;
  size_t size;
  if (g_file_get_contents(path, &bytes, &size, NULL))
    return g_bytes_new_take(bytes, size);
  g_test_skip_printf("%s is not installed", path);
  return NULL;
}

Font *
installed_font(const char *path)
{
  g_autoptr(GBytes) file = installed_file(path);
  if (!file)
    return NULL;
  Font *font = font_decode(g_bytes_get_data(file, NULL), g_bytes_get_size(file), path, NULL);
  g_assert_nonnull(font);
  return font;
}

Text
text_of(const char *bytes)
{
  return (Text){bytes, strlen(bytes)};
}

bool
rgb_is_near(uint32_t a, uint32_t b)
{
  for (int shift = 0; shift < 24; shift += 8)
    if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 1)
      return false;
  return true;
}

bool
pictures_are_equal(const Picture *a, const Picture *b)
{
  return a->width == b->width && a->height == b->height &&
         memcmp(a->pixels, b->pixels, picture_bytes(a)) == 0;
}

int
largest_difference(const Picture *a, const Picture *b)
{
  int largest = 0;
  for (size_t i = 0; i < picture_bytes(a); i++)
    largest = MAX(largest, abs(a->pixels[i] - b->pixels[i]));
  return largest;
}
