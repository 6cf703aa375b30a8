/* Rewinding, changing GL contexts, limits, and that nothing piles up. */
#include "easel.h"
#include "render/gl.h"

static void
scribble(Easel *easel, GRand *chance, int strokes)
{
  for (int i = 0; i < strokes; i++)
    draw_circle(&easel->pen, g_rand_int_range(chance, 0, 32), g_rand_int_range(chance, 0, 32), 9,
                &(Ink){color_of(g_rand_int(chance) & 0xFFFFFF, 0.3F)});
}

/* Enough is drawn for the canvas's history to be folded several times. */
static void
test_rewinding(Easel *easel)
{
  enum { FRAMES = 40 };
  g_autoptr(GRand) chance = g_rand_new_with_seed(1);
  g_autoptr(Material) tinted = material_giving("sheen_slot0", 1, 0);
  ImageId image = easel_add_art(easel, "ww ww");
  SceneSnapshot *snapshots[FRAMES];
  Picture *pictures[FRAMES];
  for (int frame = 0; frame < FRAMES; frame++) {
    if (frame == 30)
      draw_clear(&easel->pen, color_of(0x203040, 1));
    scribble(easel, chance, 20);
    Look look = {frame % 30,
                 3,
                 1,
                 1,
                 .color = {1, 1, 1, 1},
                 .shading = {tinted, (float[]){(float)frame / FRAMES, 1, 0, 1}}};
    draw_image(&easel->pen, image, NULL, &look);
    snapshots[frame] = scene_snapshot(easel->scene);
    easel_look(easel, 1);
    pictures[frame] = picture_ref(easel->picture);
    g_assert_cmpuint(scene_snapshot_size(snapshots[frame], frame ? snapshots[frame - 1] : NULL), <,
                     100000);
  }
  for (int i = 0; i < FRAMES; i++) {
    int frame = i * 17 % FRAMES;
    scene_restore(easel->scene, snapshots[frame]);
    g_assert_true(pictures_are_equal(easel_look(easel, 1), pictures[frame]));
    scribble(easel, chance, 2);
    scene_snapshot_free(snapshots[frame]);
    picture_unref(pictures[frame]);
  }
}

static void
test_snapshot_has_the_screen_size(Easel *easel)
{
  draw_point(&easel->pen, 0, 0, &(Ink){{1, 0, 0, 1}});
  SceneSnapshot *snapshot = scene_snapshot(easel->scene);
  scene_set_screen(easel->scene, 8, 8);
  ASSERT_ART(easel_look(easel, 1), 0, 0, ".");
  scene_restore(easel->scene, snapshot);
  scene_snapshot_free(snapshot);
  ASSERT_ART(easel_look(easel, 1), 0, 0, "r");
  g_assert_cmpint(easel->picture->width, ==, 32);
}

static void
test_another_gpu(Easel *easel)
{
  g_autoptr(GRand) chance = g_rand_new_with_seed(2);
  Gpu *shared = easel->gpu;
  easel->gpu = gpu_new(NULL);
  draw_image(&easel->pen, easel_add_art(easel, "rgb"), NULL, &LOOK_PLAIN);
  for (int i = 0; i < 3; i++) {
    scribble(easel, chance, 150);
    easel_look(easel, 1);
  }
  g_autoptr(Picture) before = picture_ref(easel->picture);
  gpu_free(easel->gpu);
  easel->gpu = shared;
  g_assert_true(pictures_are_equal(easel_look(easel, 1), before));
}

static int
count_gl_objects(void)
{
  int count = 0;
  for (GLuint name = 1; name < 2000; name++)
    count += glIsTexture(name) + glIsFramebuffer(name) + glIsBuffer(name) + glIsProgram(name) +
             glIsShader(name) + glIsVertexArray(name);
  return count;
}

static void
play_a_game(Easel *easel, int number)
{
  g_autoptr(Material) same = material_giving("sheen_own(sheen_uv)", 0, 0);
  scene_free(easel->scene);
  easel->pen.scene = easel->scene = scene_new();
  scene_set_screen(easel->scene, 20 + number, 20);
  Look look = {0, 0, 1, 1, .color = {1, 1, 1, 1}, .shading = {same}};
  Text text = text_of("Hi");
  draw_text(&easel->pen, &text, &look);
  easel->composition.screen = (Chain){{{same}, {same}}, 2};
  ASSERT_ART(easel_look(easel, 1), 0, 1, "w...w.w");
}

static void
test_no_growth(Easel *easel)
{
  int at_start = count_gl_objects(), settled = 0;
  easel->gpu = gpu_new(NULL);
  for (int game = 0; game < 50; game++) {
    play_a_game(easel, game);
    settled = game == 20 ? count_gl_objects() : settled;
  }
  g_assert_cmpint(count_gl_objects(), <=, settled);
  gpu_free(easel->gpu);
  g_assert_cmpint(count_gl_objects(), <=, at_start);
}

static void
test_programs_are_bounded(Easel *easel)
{
  for (int i = 0; i < 270; i++) {
    g_autofree char *expression = g_strdup_printf("half_typed_%d", i);
    g_autoptr(Material) material = material_giving(expression, 0, 0);
    g_assert_nonnull(gpu_check_material(easel->gpu, material, MATERIAL_ON_SPRITE));
  }
  g_assert_cmpint(gpu_counts(easel->gpu).programs, <, 270);
  draw_point(&easel->pen, 0, 0, &(Ink){{1, 0, 0, 1}});
  ASSERT_ART(easel_look(easel, 1), 0, 0, "r");
}

static void
test_limit_of_quads(Easel *easel)
{
  Problem problem;
  for (int i = 0; i < LIMIT_RECORDED_QUADS; i++)
    draw_point(&easel->pen, 0, 0, &(Ink){{1, 1, 1, 1}});
  g_assert_true(scene_wants_render(easel->scene));
  g_assert_true(scene_check_drawing(easel->scene, &problem));
  draw_point(&easel->pen, 0, 0, &(Ink){{1, 1, 1, 1}});
  g_assert_false(scene_check_drawing(easel->scene, &problem));
  g_assert_nonnull(strstr(problem.message, "2000000"));
  g_assert_true(scene_check_drawing(easel->scene, &problem));

  draw_clear(&easel->pen, (Color){0});
  scene_set_blind(easel->scene, true);
  draw_point(&easel->pen, 0, 0, &(Ink){{1, 1, 1, 1}});
  ASSERT_ART(easel_look(easel, 1), 0, 0, ".");
}

static void
test_limit_of_pixels(Easel *easel)
{
  g_autoptr(Picture) largest = picture_new(LIMIT_PICTURE_SIDE, LIMIT_PICTURE_SIDE);
  Problem problem;
  int count = 0;
  while (scene_add_image(easel->scene, largest, &problem))
    count++;
  g_assert_cmpint(count, ==, LIMIT_SCENE_PIXELS / LIMIT_PICTURE_SIDE / LIMIT_PICTURE_SIDE);
  g_assert_nonnull(strstr(problem.message, "140 million"));
}

int
main(int argc, char **argv)
{
  static const EaselTest tests[] = {
      {"/lifetime/rewinding", test_rewinding},
      {"/lifetime/snapshot-has-the-screen-size", test_snapshot_has_the_screen_size},
      {"/lifetime/another-gpu", test_another_gpu},
      {"/lifetime/no-growth", test_no_growth},
      {"/lifetime/programs-are-bounded", test_programs_are_bounded},
      {"/lifetime/limit-of-quads", test_limit_of_quads},
      {"/lifetime/limit-of-pixels", test_limit_of_pixels},
  };
  return easel_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
