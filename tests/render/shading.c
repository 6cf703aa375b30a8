/* Materials on sprites, layers and the screen. */
#include "easel.h"

static Chain
chain_of(Material *material)
{
  return (Chain){{{material}}, 1};
}

static void
test_half_alpha_stays_half(Easel *easel)
{
  g_autoptr(Material) same = material_giving("sheen_own(sheen_uv)", 0, 0);
  draw_point(&easel->pen, 0, 0, &(Ink){{1, 1, 1, 0.5F}});
  easel->composition.layers[0].chain = chain_of(same);
  ASSERT_RGB(easel_look(easel, 1), 0, 0, 0x808080);
  easel->composition.layers[0].chain = (Chain){{{same}, {same}, {same}, {same}}, 4};
  easel->composition.screen = chain_of(same);
  ASSERT_RGB(easel_look(easel, 3), 2, 2, 0x808080);
}

static void
test_own_picture_only(Easel *easel)
{
  g_autoptr(Material) beside = material_giving(
      "max(sheen_own(sheen_uv), sheen_own(sheen_uv - vec2(1, 0) / sheen_px_size).bgra)", 0, 0);
  ImageId sheet = easel_add_art(easel, "gggg gr.g g.rg gggg");
  Look look = {1, 1, 1, 1, .color = {1, 1, 1, 1}, .shading = {beside}};
  draw_image(&easel->pen, sheet, &(Box){1, 1, 2, 2}, &look);
  look.x = 5;
  look.padding = 1;
  draw_image(&easel->pen, sheet, &(Box){1, 1, 2, 2}, &look);
  ASSERT_ART(easel_look(easel, 1), 0, 0, "......... .rb..rb.. ..r...rb. .........");
}

static void
test_values_share_a_call(Easel *easel)
{
  enum { SLOTS = MATERIAL_QUAD_SLOTS + 1 };
  g_autoptr(Material) material = material_giving("sheen_slot0 + sheen_slot8", SLOTS, 0);
  ImageId image = easel_add_art(easel, "w");
  float values[SLOTS][4] = {{0, 0, 0, 1}};
  Look look = {0, 0, 1, 1, .color = {1, 1, 1, 1}, .shading = {material, values[0]}};
  for (int x = 0; x < 32; x++) {
    look.x = x;
    values[0][0] = (float)x * 8 / 255;
    draw_image(&easel->pen, image, NULL, &look);
  }
  easel_look(easel, 2);
  g_assert_cmpint(gpu_counts(easel->gpu).draw_calls, ==, 2);
  for (int x = 0; x < 32; x++)
    ASSERT_RGB(easel->picture, x * 2, 0, (uint32_t)x * 8 << 16);

  /* A canvas goes on in the middle of a batch, and then in a new one. */
  for (int y = 1; y < 3; y++) {
    look.y = y;
    values[8][2] = (float)y - 1;
    draw_image(&easel->pen, image, NULL, &look);
  }
  ASSERT_RGB(easel_look(easel, 1), 31, 1, 0xF80000);
  ASSERT_RGB(easel->picture, 31, 2, 0xF800FF);
}

static void
test_literals_do_not_compile(Easel *easel)
{
  int compilations = 0;
  for (int i = 0; i < 2; i++) {
    g_autoptr(Material) material = material_new(
        &(MaterialSource){"vec4 sheen_shade() { return sheen_literals[0]; }", .literal_count = 1,
                          .literals = (float[]){(float)i, 1, 0, 1}});
    easel->composition.screen = chain_of(material);
    compilations = gpu_counts(easel->gpu).compilations;
    ASSERT_RGB(easel_look(easel, 1), 0, 0, i ? 0xFFFF00 : 0x00FF00);
  }
  g_assert_cmpint(gpu_counts(easel->gpu).compilations, ==, compilations);
}

/* The relay has room for some of these counts, and shares a stage between neighbours. */
static void
test_any_number_of_literals(Easel *easel)
{
  for (int count = 1; count <= 40; count += 3) {
    float literals[40][4] = {{0, 1, 0, 0}};
    literals[count - 1][0] = (float)count / 255;
    literals[count - 1][3] = 1;
    g_autofree char *glsl = g_strdup_printf(
        "vec4 sheen_shade() { return max(sheen_literals[0], sheen_literals[%d]); }", count - 1);
    g_autoptr(Material) material =
        material_new(&(MaterialSource){glsl, .literal_count = count, .literals = literals[0]});
    easel->composition.screen = chain_of(material);
    ASSERT_RGB(easel_look(easel, 1), 0, 0, (uint32_t)count << 16 | 0x00FF00);
  }
}

static void
test_chain_order_and_output_pixels(Easel *easel)
{
  g_autoptr(Material) stripes = material_giving(
      "vec4(step(0.5, fract(sheen_uv.x * sheen_screen_size.x)), 0, 0, sheen_zoom - 1.0)", 0, 0);
  g_autoptr(Material) turn = material_giving("sheen_own(sheen_uv).brga", 0, 0);
  easel->composition.layers[2].chain = (Chain){{{stripes}, {turn}}, 2};
  ASSERT_ART(easel_look(easel, 2), 0, 0, ".g.g .g.g");
  easel->composition.screen = chain_of(turn);
  ASSERT_ART(easel_look(easel, 2), 0, 0, ".b.b .b.b");
}

static void
test_coarse_material(Easel *easel)
{
  MaterialSource source = {
      "vec4 sheen_shade() {\n"
      "  return sheen_own(sheen_uv - vec2(1, 0) / sheen_px_size).gbra +\n"
      "         vec4(floor(sheen_uv * sheen_screen_size) / 99.0, sheen_zoom / 9.0, 0.2);\n"
      "}"};
  LayerLook *layers = easel->composition.layers;
  for (int layer = 0; layer < 4; layer++)
    draw_circle(&(Pen){easel->scene, layer, layer % 2}, 8 + layer * 4, 16, 9,
                &(Ink){color_of(0xE06020U >> layer, 0.7F)});
  layers[1].alpha = 0.6F;
  layers[2].blend = BLEND_ADD;
  easel->composition.shift_x = 2;

  Picture *pictures[2];
  for (int i = 0; i < 2; i++) {
    source.is_coarse = i;
    g_autoptr(Material) material = material_new(&source);
    layers[1].chain = chain_of(material);
    easel_look(easel, 3);
    pictures[i] = picture_ref(easel->picture);
  }
  g_assert_cmpint(largest_difference(pictures[0], pictures[1]), <=, 2);
  picture_unref(pictures[0]);
  picture_unref(pictures[1]);
}

static void
test_inputs(Easel *easel)
{
  g_autoptr(Material) sum =
      material_giving("sheen_input0(sheen_uv) + sheen_input1(sheen_uv)", 0, 2);
  ShadingInput inputs[] = {{INPUT_LAYER, 4}, {INPUT_IMAGE, easel_add_art(easel, "b. ..")}};
  draw_point(&(Pen){easel->scene, 4}, 0, 0, &(Ink){{1, 0, 0, 1}});
  draw_point(&(Pen){easel->scene, 4, true}, 16, 0, &(Ink){{0, 1, 0, 1}});
  easel->composition.layers[4].visible = false;
  easel->composition.layers[1].chain = (Chain){{{sum, NULL, inputs}}, 1};
  ASSERT_ART(easel_look(easel, 1), 0, 0, "mb");
  ASSERT_ART(easel->picture, 15, 0, "bg.");

  easel->composition.layers[1].chain.count = 0;
  Look look = {0, 0, 32, 32, .color = {1, 1, 1, 1}, .shading = {sum, NULL, inputs}};
  draw_image(&(Pen){easel->scene, 0, true}, easel_add_art(easel, "w"), NULL, &look);
  ASSERT_ART(easel_look(easel, 1), 15, 0, "bg.");
}

static void
test_last_frame(Easel *easel)
{
  g_autoptr(Material) trail = material_giving(
      "max(sheen_own(sheen_uv), sheen_input0(sheen_uv - vec2(1, 0) / sheen_px_size))", 0, 1);
  easel->composition.screen = (Chain){{{trail, NULL, &(ShadingInput){INPUT_LAST_FRAME}}}, 1};
  draw_point(&easel->pen, 1, 0, &(Ink){{1, 1, 1, 1}});
  scene_snapshot_free(scene_snapshot(easel->scene));
  ASSERT_ART(easel_look(easel, 1), 0, 0, ".w...");
  g_assert_true(scene_wants_render(easel->scene));
  easel->composition.frame++;
  ASSERT_ART(easel_look(easel, 1), 0, 0, ".ww..");
  ASSERT_ART(easel_look(easel, 1), 0, 0, ".ww..");

  SceneSnapshot *snapshot = scene_snapshot(easel->scene);
  easel->composition.frame++;
  ASSERT_ART(easel_look(easel, 1), 0, 0, ".www.");
  easel->composition.frame--;
  scene_restore(easel->scene, snapshot);
  ASSERT_ART(easel_look(easel, 1), 0, 0, ".ww..");
  scene_snapshot_free(snapshot);
}

static void
test_not_a_number(Easel *easel)
{
  g_autoptr(Material) material =
      material_giving("vec4(uintBitsToFloat(0x7FC00000u + uint(sheen_time)), 9, -9, 1)", 0, 0);
  easel->composition.screen = chain_of(material);
  ASSERT_ART(easel_look(easel, 1), 0, 0, "g");
}

static void
test_core_names(Easel *easel)
{
  g_autoptr(Material) material = material_new(&(MaterialSource){
      "vec4 sheen_shade() {\n"
      "  if (vLocalUv.y > 0.5) return sheen_atlas(vUv, false) * vColor;\n"
      "  return vec4(vPosition.x / 255.0 - 0.5 / 255.0, vSize.x / 255.0, vBytes.z, 1);\n"
      "}",
      true});
  easel->pen.camera_x = 100;
  Look look = {102, 0, 2, 1, .flip_x = true, .color = {1, 0, 1, 1}, .shading = {material}};
  draw_image(&easel->pen, easel_add_art(easel, "ww wb"), NULL, &look);
  g_assert_cmphex(rgb_at(easel_look(easel, 1), 3, 0), ==, 103 << 16 | 4 << 8 | QUAD_FLIP_X);
  ASSERT_ART(easel->picture, 0, 1, "..bbmm.");
}

static void
test_shading_an_image_keeps_alpha(Easel *easel)
{
  g_autoptr(Material) material =
      material_giving("sheen_own(sheen_uv).bgra * vec4(1, 1, 1, 0.2)", 0, 0);
  ImageId image = easel_add_art(easel, "r. .g");
  Chain chain = chain_of(material);
  g_autoptr(Picture) shaded =
      scene_shade_image(easel->scene, easel->gpu, image, &chain, 2, 0, NULL);
  ASSERT_ART(shaded, 0, 0, "bb.. bb.. ..gg ..gg");
  g_assert_cmpint(picture_at(shaded, 0, 0)[3], ==, 51);
  g_assert_cmpint(picture_at(shaded, 2, 0)[3], ==, 0);
  g_autoptr(Picture) plain =
      scene_shade_image(easel->scene, easel->gpu, image, &(Chain){0}, 2, 0, NULL);
  ASSERT_ART(plain, 0, 0, "rr.. rr.. ..gg ..gg");
}

static void
test_refused_material(Easel *easel)
{
  g_autoptr(Material) broken = material_giving("no_such_name", 0, 0);
  g_assert_nonnull(
      strstr(gpu_check_material(easel->gpu, broken, MATERIAL_ON_LAYER), "no_such_name"));
  easel->composition.screen = chain_of(broken);
  Problem problem;
  g_assert_null(scene_capture(easel->scene, easel->gpu, &easel->composition, 1, &problem));
  g_assert_nonnull(strstr(problem.message, "refused a shader"));
  g_assert_true(gpu_refused_material(easel->gpu) == broken);
  easel->composition.screen.count = 0;
  easel_look(easel, 1);
  g_assert_null(gpu_refused_material(easel->gpu));
}

int
main(int argc, char **argv)
{
  static const EaselTest tests[] = {
      {"/shading/half-alpha-stays-half", test_half_alpha_stays_half},
      {"/shading/own-picture-only", test_own_picture_only},
      {"/shading/values-share-a-call", test_values_share_a_call},
      {"/shading/literals-do-not-compile", test_literals_do_not_compile},
      {"/shading/any-number-of-literals", test_any_number_of_literals},
      {"/shading/chain-order-and-output-pixels", test_chain_order_and_output_pixels},
      {"/shading/coarse-material", test_coarse_material},
      {"/shading/inputs", test_inputs},
      {"/shading/last-frame", test_last_frame},
      {"/shading/not-a-number", test_not_a_number},
      {"/shading/core-names", test_core_names},
      {"/shading/an-image-keeps-alpha", test_shading_an_image_keeps_alpha},
      {"/shading/refused-material", test_refused_material},
  };
  return easel_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
