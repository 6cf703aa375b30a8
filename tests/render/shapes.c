/* Polygons, paths, views, and drawing on images. */
#include <math.h>

#include "easel.h"

static const Ink white = {{1, 1, 1, 1}}, half = {{1, 1, 1, 0.5F}};

static Pen
image_pen(Easel *easel)
{
  Pen pen = {easel->scene, .image = scene_add_drawable(easel->scene)};
  g_autoptr(Picture) blank = picture_new(32, 32);
  scene_replace_image(easel->scene, pen.image, blank, NULL);
  return pen;
}

static void
show(Easel *easel, const Pen *on_image)
{
  pen_finish(on_image);
  draw_clear(&easel->pen, (Color){0});
  draw_image(&easel->pen, on_image->image, NULL, &LOOK_PLAIN);
}

static void
test_polygons(Easel *easel)
{
  static const Point notch[] = {{0, 0}, {6, 0}, {6, 4}, {3, 1}, {0, 4}};
  draw_polygon(&easel->pen, notch, G_N_ELEMENTS(notch), &LOOK_PLAIN, &white);
  draw_polygon(&easel->pen, notch, G_N_ELEMENTS(notch), &(Look){20, 10, 1, 1, 180}, &white);
  const Picture *picture = easel_look(easel, 1);
  ASSERT_ART(picture, 0, 0, "wwwwww. ww.www. w...ww. .....w. .......");
  ASSERT_ART(picture, 14, 6, ".....w w...ww ww.www wwwwww");
}

static void
test_edge_is_that_of_a_rectangle(Easel *easel)
{
  static const Point box[] = {{2, 3}, {22, 3}, {22, 13}, {2, 13}};
  const Ink edge = {half.color, .thickness = 2};
  draw_rect(&easel->pen, 2, 3, 20, 10, &edge);
  g_autoptr(Picture) wanted = picture_ref((Picture *)easel_look(easel, 1));
  draw_clear(&easel->pen, (Color){0});
  draw_polygon(&easel->pen, box, G_N_ELEMENTS(box), &LOOK_PLAIN, &edge);
  g_assert_cmpint(largest_difference(wanted, easel_look(easel, 1)), <=, 1);
}

/* The GPU's triangles and the strips in memory give the same pixels, and none twice. */
static void
test_random_polygons(Easel *easel)
{
  g_autoptr(GRand) rand = g_rand_new_with_seed(1);
  Pen on_image = image_pen(easel);
  for (int round = 0; round < 150; round++) {
    Point corners[14];
    int count = g_rand_int_range(rand, 3, G_N_ELEMENTS(corners));
    for (int i = 0; i < count; i++) {
      double angle = round % 5 ? 2 * G_PI * i / count : g_rand_double(rand) * 7;
      double reach = round % 3 ? g_rand_double_range(rand, 2, 16) : 15;
      corners[i] = (Point){floor(16 + cos(angle) * reach), floor(16 + sin(angle) * reach)};
    }
    draw_clear(&easel->pen, (Color){0});
    draw_polygon(&easel->pen, corners, (size_t)count, &LOOK_PLAIN, &half);
    g_autoptr(Picture) direct = picture_ref((Picture *)easel_look(easel, 1));
    draw_clear(&on_image, (Color){0});
    draw_polygon(&on_image, corners, (size_t)count, &LOOK_PLAIN, &white);
    pen_finish(&on_image);
    const Picture *mask = scene_image(easel->scene, on_image.image);
    for (int i = 0; i < 32 * 32; i++)
      ASSERT_RGB(direct, i % 32, i / 32, picture_at(mask, i % 32, i / 32)[3] ? 0x808080 : 0);
  }
}

static void
test_wild_corners(Easel *easel)
{
  static const Point huge[] = {{-1e12, -1e12}, {1e12, -1e12}, {0, 1e12}},
                     broken[] = {{0, 0}, {NAN, 9}, {9, INFINITY}};
  draw_polygon(&easel->pen, huge, 3, &LOOK_PLAIN, &half);
  draw_polygon(&easel->pen, huge, 3, &LOOK_PLAIN, &(Ink){white.color, .thickness = 1});
  draw_polygon(&easel->pen, broken, 3, &LOOK_PLAIN, &white);
  draw_path(&easel->pen, broken, 3, &white);
  ASSERT_RGB(easel_look(easel, 1), 0, 0, 0x808080);
  ASSERT_RGB(easel->picture, 31, 31, 0x808080);
}

static void
test_path_covers_joints_once(Easel *easel)
{
  static const Point points[] = {{1, 1}, {9, 1}, {9, 9}, {5, 0}};
  draw_path(&easel->pen, points, G_N_ELEMENTS(points), &half);
  const Picture *picture = easel_look(easel, 1);
  ASSERT_RGB(picture, 9, 1, 0x808080);
  ASSERT_RGB(picture, 9, 9, 0x808080);
  ASSERT_RGB(picture, 5, 1, 0x808080);
  ASSERT_RGB(picture, 3, 3, 0);
}

static void
test_views(Easel *easel)
{
  Pen pen = easel->pen;
  pen_set_view(&pen, 2, 90);
  draw_image(&pen, easel_add_art(easel, "rg"), NULL, &(Look){16, 16, 1, 1, .color = white.color});
  draw_point(&pen, 16, 15, &white);
  ASSERT_ART(easel_look(easel, 1), 13, 15, "...... .rrww. .rrww. .gg... .gg... ......");

  pen_set_view(&pen, 0.3, 37);
  pen.camera_x = 5;
  Point back = pen_to_world(&pen, pen_to_screen(&pen, (Point){40, -7}));
  g_assert_cmpfloat_with_epsilon(back.x, 40, 1e-9);
  g_assert_cmpfloat_with_epsilon(back.y, -7, 1e-9);
}

static void
test_turned_tiles_leave_no_gaps(Easel *easel)
{
  ImageId tile = easel_add_art(easel, "ww ww");
  Pen pen = easel->pen;
  pen_set_view(&pen, 1.37, 23);
  for (int y = -8; y < 40; y += 2)
    for (int x = -8; x < 40; x += 2)
      draw_image(&pen, tile, NULL, &(Look){x, y, 1, 1, .color = white.color});
  g_assert_cmpint(count_pixels(easel_look(easel, 1), 0xFFFFFF), ==, 32 * 32);
}

static void
draw_sampler(const Pen *pen, ImageId image, Font *font, Blend blend)
{
  Text text = text_of("A");
  text.font = font;
  draw_clear(pen, color_of(0x406080, 1));
  draw_image(pen, image, NULL,
             &(Look){2, 2, 3, 2, .flip_x = true, .blend = blend, .color = {1, 0.5F, 2, 0.8F},
                     .overlay = {0, 1, 0, 0.3F}});
  draw_image(pen, image, NULL, &(Look){30, 2, 2, 2, 90, .blend = blend, .color = white.color});
  draw_circle(pen, 8, 22, 6, &(Ink){color_of(0xFF8020, 0.6F), blend});
  draw_text(pen, &text, &(Look){18, 12, 1, 1, .blend = blend, .color = white.color});
}

static void
test_images_are_drawn_as_canvases_are(Easel *easel)
{
  ImageId image = easel_add_art(easel, "rgb w.m");
  g_autoptr(Font) font = installed_font(TRUETYPE_FONT);
  Pen on_image = image_pen(easel);
  for (Blend blend = BLEND_NORMAL; blend <= BLEND_ERASE; blend++) {
    draw_sampler(&easel->pen, image, blend % 2 ? font : NULL, blend);
    g_autoptr(Picture) wanted = picture_ref((Picture *)easel_look(easel, 1));
    draw_sampler(&on_image, image, blend % 2 ? font : NULL, blend);
    show(easel, &on_image);
    g_assert_cmpint(largest_difference(wanted, easel_look(easel, 1)), <=, blend % 2 ? 12 : 2);
  }
}

static void
test_a_canvas_keeps_what_an_image_was(Easel *easel)
{
  Pen on_image = image_pen(easel);
  SceneSnapshot *snapshot = NULL;
  for (int i = 0; i < 3; i++) {
    draw_clear(&on_image, color_of(0xFF0000U >> 8 * i, 1));
    draw_image(&easel->pen, on_image.image, &(Box){0, 0, 1, 1},
               &(Look){i, 0, 1, 1, .color = white.color});
    snapshot = i == 1 ? scene_snapshot(easel->scene) : snapshot;
  }
  ASSERT_ART(easel_look(easel, 1), 0, 0, "rgb.");
  scene_restore(easel->scene, snapshot);
  scene_snapshot_free(snapshot);
  draw_image(&easel->pen, on_image.image, &(Box){0, 0, 1, 1},
             &(Look){3, 0, 1, 1, .color = white.color});
  ASSERT_ART(easel_look(easel, 1), 0, 0, "rg.g");
}

static void
test_an_image_drawn_on_itself(Easel *easel)
{
  Pen on_image = image_pen(easel);
  draw_image(&on_image, easel_add_art(easel, "rg"), NULL, &LOOK_PLAIN);
  pen_finish(&on_image);
  draw_image(&on_image, on_image.image, NULL, &(Look){1, 0, 1, 1, .color = white.color});
  show(easel, &on_image);
  ASSERT_ART(easel_look(easel, 1), 0, 0, "rrg.");
}

static void
test_outlined_text(Easel *easel)
{
  Text text = text_of("-");
  draw_text(&easel->pen, &text,
            &(Look){1, 0, 1, 1, .color = {0, 1, 0, 1}, .outline = {1, 0, 0, 1}});
  draw_text(&easel->pen, &text,
            &(Look){11, 0, 1, 1, .color = {0, 1, 0, 0.5F}, .outline = {1, 0, 0, 1}});
  ASSERT_ART(easel_look(easel, 1), 0, 2, "....... rrrrrr. rggggr. rrrrrr. .......");
  ASSERT_RGB(easel->picture, 12, 3, 0x800000);
  ASSERT_RGB(easel->picture, 12, 4, 0x008000);
}

static void
test_boxes_join(Easel *easel)
{
  Text text = text_of("┌─┐\n│ │\n└─┘");
  draw_text(&easel->pen, &text, &LOOK_PLAIN);
  g_autoptr(Picture) letters = picture_ref((Picture *)easel_look(easel, 1));
  draw_clear(&easel->pen, (Color){0});
  draw_rect(&easel->pen, 2, 4, 13, 21, &(Ink){white.color, .thickness = 1});
  g_assert_true(pictures_are_equal(letters, easel_look(easel, 1)));
}

static void
test_other_alphabets(Easel *easel)
{
  static const char *const ranges[] = {"ΑΡ", "ΣΩ", "άώ", "Ѐџ", "←↙", "─▟", "♠♧"};
  Text missing = text_of("\uFFFD");
  draw_text(&easel->pen, &missing, &LOOK_PLAIN);
  g_autoptr(Picture) box = picture_ref((Picture *)easel_look(easel, 1));
  for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
    for (gunichar c = g_utf8_get_char(ranges[i]); c <= g_utf8_get_char(g_utf8_next_char(ranges[i]));
         c++) {
      char letter[8] = "";
      g_unichar_to_utf8(c, letter);
      Text text = text_of(letter);
      draw_clear(&easel->pen, (Color){0});
      draw_text(&easel->pen, &text, &LOOK_PLAIN);
      if (pictures_are_equal(box, easel_look(easel, 1)) || !count_pixels(easel->picture, 0xFFFFFF))
        g_error("the font lacks %s", letter);
    }
}

int
main(int argc, char **argv)
{
  static const EaselTest tests[] = {
      {"/shapes/polygons", test_polygons},
      {"/shapes/edge-is-that-of-a-rectangle", test_edge_is_that_of_a_rectangle},
      {"/shapes/random-polygons", test_random_polygons},
      {"/shapes/wild-corners", test_wild_corners},
      {"/shapes/path-covers-joints-once", test_path_covers_joints_once},
      {"/shapes/views", test_views},
      {"/shapes/turned-tiles-leave-no-gaps", test_turned_tiles_leave_no_gaps},
      {"/shapes/images-are-drawn-as-canvases-are", test_images_are_drawn_as_canvases_are},
      {"/shapes/a-canvas-keeps-what-an-image-was", test_a_canvas_keeps_what_an_image_was},
      {"/shapes/an-image-drawn-on-itself", test_an_image_drawn_on_itself},
      {"/shapes/outlined-text", test_outlined_text},
      {"/shapes/boxes-join", test_boxes_join},
      {"/shapes/other-alphabets", test_other_alphabets},
  };
  return easel_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
