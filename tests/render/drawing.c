/* Images, shapes and layers, without shaders. */
#include <math.h>

#include "easel.h"
#include "render/gl.h"

static const Ink white_ink = {{1, 1, 1, 1}};

static Look
look_at(double x, double y)
{
  Look look = LOOK_PLAIN;
  look.x = x;
  look.y = y;
  return look;
}

static void
test_placing(Easel *easel)
{
  static const struct {
    Look look;
    const char *art;
  } cases[] = {
      {{2, 2, 1, 1}, "..... ..... ..rgb ..w.. ....."},
      {{1.5, 2.49, 1, 1}, "..... ..... ..rgb ..w.. ....."},
      {{2, 2, 1, 1, .flip_x = true}, "..... ..... ..bgr ....w ....."},
      {{2, 2, 1, 1, .flip_y = true}, "..... ..... ..w.. ..rgb ....."},
      {{2, 2, 1, 1, .transpose = true}, "..... ..... ..rw. ..g.. ..b.."},
      {{2, 2, 1, 1, .transpose = true, .flip_x = true}, "..... ..... ..wr. ...g. ...b."},
      {{2, 2, 1, 1, .angle = 90}, "..... ..... wr... .g... .b..."},
      {{2, 2, 1, 1, .angle = -180, .origin_x = 1, .origin_y = 1}, "..... ..w.. bgr.. ..... ....."},
      {{0, 1, 2, 2}, "..... rrggb rrggb ww... ww..."},
      {{3, 0, -1, 1}, "bgr.. ..w.. ..... ..... ....."},
      {{-1, -1, 1, 2}, "gb... ..... ..... ..... ....."},
      {{NAN, 0, 1, 1}, "..... ..... ..... ..... ....."},
      {{0, 0, INFINITY, 1}, "..... ..... ..... ..... ....."},
  };
  ImageId image = easel_add_art(easel, "rgb w..");
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    Look look = cases[i].look;
    look.color = LOOK_PLAIN.color;
    draw_clear(&easel->pen, (Color){0});
    draw_image(&easel->pen, image, NULL, &look);
    ASSERT_ART(easel_look(easel, 1), 0, 0, cases[i].art);
  }
}

static void
test_color_and_overlay(Easel *easel)
{
  g_autoptr(Picture) grey = picture_filled(1, 1, 0x804020);
  ImageId image = scene_add_image(easel->scene, grey, NULL);
  const Color looks[][2] = {{{0.5F, 1, 0, 1}}, {{1, 1, 1, 0.5F}}, {{1, 1, 1, 1}, {0, 1, 0, 0.5F}},
                            {{4, 2, 1, 1}},    {{4, 2, 1, 0.5F}}, {{4, 1, 1, 1}, {0, 0, 0, 0.5F}}};
  const uint32_t expected[] = {0x404000, 0x402010, 0x40A010, 0xFF8020, 0x804010, 0xFF2010};
  for (int i = 0; i < (int)G_N_ELEMENTS(looks); i++) {
    Look look = look_at(i, 0);
    look.color = looks[i][0];
    look.overlay = looks[i][1];
    draw_image(&easel->pen, image, NULL, &look);
  }
  easel_look(easel, 1);
  for (int i = 0; i < (int)G_N_ELEMENTS(looks); i++)
    ASSERT_RGB(easel->picture, i, 0, expected[i]);
}

static void
test_blend_modes(Easel *easel)
{
  const uint32_t expected[] = {
      [BLEND_NORMAL] = 0x608040, [BLEND_ADD] = 0xA0C080,      [BLEND_MULTIPLY] = 0x506040,
      [BLEND_SCREEN] = 0x90A080, [BLEND_SUBTRACT] = 0x604080, [BLEND_ERASE] = 0x404040,
  };
  draw_clear(&easel->pen, color_of(0x808080, 1));
  for (Blend blend = BLEND_NORMAL; blend <= BLEND_ERASE; blend++)
    draw_point(&easel->pen, blend, 0, &(Ink){color_of(0x408000, 0.5F), blend});
  easel_look(easel, 1);
  for (Blend blend = BLEND_NORMAL; blend <= BLEND_ERASE; blend++)
    ASSERT_RGB(easel->picture, (int)blend, 0, expected[blend]);
}

/* Green tiles lie beside magenta ones in the sheet, and magenta images beside them in the atlas. */
static void
test_no_bleeding(Easel *easel)
{
  easel_add_art(easel, "mmmm mmmm mmmm mmmm");
  ImageId sheet = easel_add_art(easel, "mmmmmm mggggm mggggm mggggm mggggm mmmmmm");
  easel_add_art(easel, "mmmmmm mmmmmm mmmmmm mmmmmm mmmmmm mmmmmm");
  for (int step = 0; step < 16; step++) {
    easel->pen.camera_x = step / 8.0;
    easel->pen.camera_y = step * 3 / 8.0;
    easel->pen.detail = easel->composition.layers[0].detail = 1 + step % 2;
    draw_clear(&easel->pen, (Color){0});
    for (int row = 0; row < 8; row++)
      for (int column = 0; column < 8; column++) {
        Look look = look_at(column * 6, row * 6);
        look.scale_x = look.scale_y = 1.5F;
        draw_image(&easel->pen, sheet, &(Box){1, 1, 4, 4}, &look);
      }
    g_assert_cmpint(count_pixels(easel_look(easel, 2), 0x00FF00), ==, 64 * 64);
  }

  for (int angle = 1; angle < 360; angle += 23) {
    Look look = {16, 16, 2.7F, 3.3F, (float)angle, 2, 2, .color = {1, 1, 1, 1}};
    draw_image(&easel->pen, sheet, &(Box){1, 1, 4, 4}, &look);
  }
  g_assert_cmpint(count_pixels(easel_look(easel, 2), 0x00FF00), ==, 64 * 64);
}

static void
test_atlas_grows(Easel *easel)
{
  enum { IMAGES = 30 };
  for (int i = 0; i < IMAGES; i++) {
    int side = i == 7 ? 1100 : 200 + i * 13;
    g_autoptr(Picture) picture =
        picture_filled(side, side, 0x100001U * (uint32_t)(i % 15) + 0x8000);
    ImageId image = scene_add_image(easel->scene, picture, NULL);
    Look look = look_at(i, 0);
    draw_image(&easel->pen, image, &(Box){side - 1, side - 1, 9, 9}, &look);
    if (i % 10 == 0)
      easel_look(easel, 1);
  }
  easel_look(easel, 1);
  for (int i = 0; i < IMAGES; i++) {
    ASSERT_RGB(easel->picture, i, 0, 0x100001U * (uint32_t)(i % 15) + 0x8000);
    ASSERT_RGB(easel->picture, i, 1, 0);
  }
}

static ImageId
add_noise(Easel *easel, GRand *chance, int width, int height)
{
  g_autoptr(Picture) picture = picture_new(width, height);
  for (size_t i = 0; i < picture_bytes(picture); i += 4) {
    uint32_t pixel = g_rand_int(chance), kind = pixel % 3;
    pixel = kind == 0 ? 0 : pixel | GUINT32_TO_BE(kind == 1 ? 255 : 1);
    memcpy(picture->pixels + i, &pixel, 4);
  }
  return scene_add_image(easel->scene, picture, NULL);
}

static void
scatter(const Pen *pen, const ImageId images[2], guint32 seed)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
  for (int i = 0; i < 300; i++) {
    Look look = look_at(g_rand_int_range(chance, -40, 300), g_rand_int_range(chance, -40, 200));
    look.scale_x = (float)(i % 50 ? g_rand_int_range(chance, 1, 4) : 31);
    look.scale_y = (float)g_rand_int_range(chance, 1, 3);
    look.flip_x = g_rand_boolean(chance);
    look.flip_y = g_rand_boolean(chance);
    look.blend = i < 30 ? BLEND_ADD : BLEND_NORMAL;
    look.angle = i == 290 ? 90 : 0;
    Box part = {g_rand_int_range(chance, 0, i < 150 ? 40 : 4090), g_rand_int_range(chance, 0, 9),
                g_rand_int_range(chance, 1, 24), g_rand_int_range(chance, 1, 24)};
    draw_image(pen, images[i >= 150], &part, &look);
  }
}

/* A stage draws upright images with a leaner program than a canvas does, and drivers have paths of
 * their own for that one. */
static void
test_stage_matches_canvas(Easel *easel)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(4);
  g_autoptr(Material) same = material_giving("sheen_own(sheen_uv)", 0, 0);
  ImageId images[] = {add_noise(easel, chance, 64, 32), add_noise(easel, chance, 4096, 32)};
  scene_set_screen(easel->scene, 301, 203);
  for (int zoom = 1; zoom <= (g_test_thorough() ? 9 : 3); zoom++) {
    scene_clear_stages(easel->scene);
    draw_clear(&easel->pen, (Color){0});
    scatter(&easel->pen, images, (guint32)zoom);
    easel->composition.layers[0].chain = (Chain){{{same}}, 1};
    easel_look(easel, zoom);
    g_autoptr(Picture) expected = picture_ref(easel->picture);

    draw_clear(&easel->pen, (Color){0});
    scatter(&(Pen){easel->scene, 0, true}, images, (guint32)zoom);
    easel->composition.layers[0].chain.count = 0;
    g_assert_cmpint(largest_difference(easel_look(easel, zoom), expected), <=, 3);
  }
}

static void
test_replacing_an_image(Easel *easel)
{
  ImageId image = easel_add_art(easel, "rr");
  easel->pen.on_stage = true;
  const char *const arts[][2] = {{"gb", "gb."}, {"wwg", "wwg"}, {"b", "b.."}};
  for (size_t i = 0; i < G_N_ELEMENTS(arts); i++) {
    easel_look(easel, 1);
    g_autoptr(Picture) picture = picture_from_art(arts[i][0]);
    g_assert_true(scene_replace_image(easel->scene, image, picture, NULL));
    g_assert_true(scene_image(easel->scene, image) == picture);
    scene_clear_stages(easel->scene);
    draw_image(&easel->pen, image, NULL, &LOOK_PLAIN);
    ASSERT_ART(easel_look(easel, 1), 0, 0, arts[i][1]);
  }
}

static void
test_rectangles(Easel *easel)
{
  draw_rect(&easel->pen, 0, 0, 4, 3, &(Ink){{1, 1, 1, 1}, .thickness = 1});
  draw_rect(&easel->pen, 7, 2, -2, -2, &(Ink){{1, 0, 0, 1}});
  draw_rect(&easel->pen, 0, 0, NAN, 9, &white_ink);
  draw_rect(&easel->pen, -1e300, 3, 2e300, 1, &(Ink){{0, 0, 1, 1}});
  ASSERT_ART(easel_look(easel, 1), 0, 0, "wwww.rr. w..w.rr. wwww.... bbbbbbbb ........");
}

static void
test_circles(Easel *easel)
{
  draw_circle(&easel->pen, 2, 2, 2, &white_ink);
  draw_circle(&easel->pen, 8, 2, 2, &(Ink){{1, 0, 0, 1}, .thickness = 1});
  draw_circle(&easel->pen, 12, 2, 0, &white_ink);
  draw_circle(&easel->pen, 12, 0, -1, &white_ink);
  ASSERT_ART(easel_look(easel, 1), 0, 0,
             ".www...rrr... wwwww.r...r.. wwwww.r...r.w wwwww.r...r.. .www...rrr...");

  /* No pixel is covered twice, however large the circle. */
  draw_clear(&easel->pen, (Color){0});
  draw_circle(&easel->pen, 5, 5, 1e18, &(Ink){{1, 1, 1, 0.2F}});
  g_assert_cmpint(count_pixels(easel_look(easel, 1), 0x333333), ==, 32 * 32);
}

static void
test_lines(Easel *easel)
{
  draw_line(&easel->pen, 5, 2, 0, 0, &white_ink);
  draw_line(&easel->pen, 8, 0, 7, 3, &(Ink){{1, 0, 0, 1}});
  draw_line(&easel->pen, -1e15, 4, 1e15, 4, &(Ink){{0, 0, 1, 1}});
  draw_line(&easel->pen, 11, 1, 12, 1, &(Ink){{0, 1, 0, 1}, .thickness = 3});
  draw_line(&easel->pen, 0, 0, INFINITY, 9, &white_ink);
  ASSERT_ART(easel_look(easel, 1), 0, 0,
             "ww......r.gggg. ..ww....r.gggg. ....ww.r..gggg. .......r....... bbbbbbbbbbbbbbb");
}

static void
test_layers(Easel *easel)
{
  LayerLook *layers = easel->composition.layers;
  const uint32_t colors[] = {0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF};
  for (int layer = 3; layer >= 0; layer--) {
    easel->pen.layer = layer;
    draw_rect(&easel->pen, layer, 0, 4 - layer, 1, &(Ink){color_of(colors[layer], 1)});
  }
  ASSERT_ART(easel_look(easel, 1), 0, 0, "rgbw.");

  /* What erases on one layer uncovers the layer beneath. */
  draw_point(&(Pen){easel->scene, 1, true}, 1, 0, &(Ink){{1, 1, 1, 1}, BLEND_ERASE});
  layers[3].visible = false;
  ASSERT_ART(easel_look(easel, 1), 0, 0, "rrbb.");
  layers[2].alpha = 0.5F;
  ASSERT_RGB(easel_look(easel, 1), 2, 0, 0x008080);
  layers[2].blend = BLEND_ADD;
  ASSERT_RGB(easel_look(easel, 1), 2, 0, 0x00FF80);
}

static void
test_camera_and_detail(Easel *easel)
{
  draw_point(&easel->pen, 0, 0, &white_ink);
  easel->pen.camera_x = 9.6;
  draw_point(&easel->pen, 12, 0, &(Ink){{1, 0, 0, 1}});
  easel->composition.layers[1].detail = 2;
  draw_rect(&(Pen){easel->scene, 1, .detail = 2}, 0.5, 1, 0.5, 0.5, &(Ink){{0, 1, 0, 1}});
  ASSERT_ART(easel_look(easel, 2), 0, 0, "ww..rr. ww..rr. .g..... .......");
  ASSERT_RGB(easel_look(easel, 1), 0, 1, 0x004000);
}

static void
test_shift_and_veil(Easel *easel)
{
  draw_rect(&easel->pen, 0, 0, 2, 1, &white_ink);
  easel->composition.shift_x = -1;
  easel->composition.shift_y = 1;
  ASSERT_ART(easel_look(easel, 2), 0, 0, "... ... ww. ww. ...");
  easel->composition.veil = color_of(0x0000FF, 0.5F);
  ASSERT_RGB(easel_look(easel, 1), 0, 1, 0x8080FF);
  ASSERT_RGB(easel->picture, 31, 0, 0x000080);
}

/* What a window would show, upright. */
static Picture *
present(Easel *easel, int width, int height)
{
  GLuint texture, framebuffer;
  glGenTextures(1, &texture);
  glBindTexture(GL_TEXTURE_2D, texture);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  glGenFramebuffers(1, &framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
  Output output = {framebuffer, width, height, .border = {1, 0, 1}};
  g_assert_true(scene_render(easel->scene, easel->gpu, &easel->composition, &output, NULL));

  Picture *picture = picture_new(width, height);
  for (int y = 0; y < height; y++)
    glReadPixels(0, height - 1 - y, width, 1, GL_RGBA, GL_UNSIGNED_BYTE, picture_at(picture, 0, y));
  glDeleteFramebuffers(1, &framebuffer);
  glDeleteTextures(1, &texture);
  g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
  return picture;
}

static void
test_output(Easel *easel)
{
  scene_set_screen(easel->scene, 4, 2);
  draw_image(&easel->pen, easel_add_art(easel, "rrgg b.gg"), NULL, &LOOK_PLAIN);
  g_autoptr(Picture) enlarged = present(easel, 11, 6);
  ASSERT_ART(enlarged, 0, 0,
             "mmmmmmmmmmm mrrrrggggmm mrrrrggggmm mbb..ggggmm mbb..ggggmm mmmmmmmmmmm");
  for (size_t i = 3; i < picture_bytes(enlarged); i += 4)
    g_assert_cmpint(enlarged->pixels[i], ==, 255);

  g_autoptr(Picture) shrunk = present(easel, 2, 1);
  ASSERT_RGB(shrunk, 0, 0, 0x800040);
  ASSERT_RGB(shrunk, 1, 0, 0x00FF00);

  Problem problem;
  g_assert_null(scene_capture(easel->scene, easel->gpu, &easel->composition, 1000000, &problem));
  g_assert_nonnull(strstr(problem.message, "cannot be enlarged"));
}

static void
test_unused_layers_cost_nothing(Easel *easel)
{
  easel_look(easel, 1);
  g_assert_cmpint(gpu_counts(easel->gpu).draw_calls, ==, 0);

  ImageId images[] = {easel_add_art(easel, "r"), easel_add_art(easel, "gg")};
  for (int i = 0; i < 500; i++)
    draw_image(&(Pen){easel->scene, 5, true}, images[i % 2], NULL, &LOOK_PLAIN);
  easel_look(easel, 2);
  g_assert_cmpint(gpu_counts(easel->gpu).draw_calls, ==, 2);
}

int
main(int argc, char **argv)
{
  static const EaselTest tests[] = {
      {"/drawing/placing", test_placing},
      {"/drawing/color-and-overlay", test_color_and_overlay},
      {"/drawing/blend-modes", test_blend_modes},
      {"/drawing/no-bleeding", test_no_bleeding},
      {"/drawing/atlas-grows", test_atlas_grows},
      {"/drawing/stage-matches-canvas", test_stage_matches_canvas},
      {"/drawing/replacing-an-image", test_replacing_an_image},
      {"/drawing/rectangles", test_rectangles},
      {"/drawing/circles", test_circles},
      {"/drawing/lines", test_lines},
      {"/drawing/layers", test_layers},
      {"/drawing/camera-and-detail", test_camera_and_detail},
      {"/drawing/shift-and-veil", test_shift_and_veil},
      {"/drawing/output", test_output},
      {"/drawing/unused-layers-cost-nothing", test_unused_layers_cost_nothing},
  };
  return easel_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
