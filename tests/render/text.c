/* Text as it is drawn. */
#include <math.h>
#include <stb_truetype.h>

#include "easel.h"
#include "render/text/glyph.h"

enum { ENLARGED_SIZE = VECTOR_FONT_SIZE * 20, MARGIN = 40, SIDE = 440 };

static void
test_alignment(Easel *easel)
{
  Text text = text_of("T\nTT");
  Look look = {16, 0, 1, 1, .color = {1, 0, 0, 1}};
  const char *const rows[][2] = {
      [ALIGN_LEFT] = {"............rrrrr.......", "............rrrrr.rrrrr."},
      [ALIGN_CENTER] = {"..........rrrrr.........", ".......rrrrr.rrrrr......"},
      [ALIGN_RIGHT] = {".......rrrrr............", ".rrrrr.rrrrr............"},
  };
  for (text.align = ALIGN_LEFT; text.align <= ALIGN_RIGHT; text.align++) {
    draw_clear(&easel->pen, (Color){0});
    draw_text(&easel->pen, &text, &look);
    ASSERT_ART(easel_look(easel, 1), 4, 1, rows[text.align][0]);
    ASSERT_ART(easel->picture, 4, 11, rows[text.align][1]);
  }
}

static void
test_shader_sees_one_picture(Easel *easel)
{
  g_autoptr(Material) material = material_giving(
      "sheen_own(sheen_uv).a > 0.5 ? vec4(sheen_uv.x < 0.5, sheen_uv.x >= 0.5, 0, 1) : "
      "sheen_own(sheen_uv + vec2(1, 0) / sheen_px_size) * vec4(0, 0, 1, 1)",
      0, 0);
  Text text = text_of("TT");
  Look look = {1, 0, 1, 1, .color = {1, 1, 1, 1}, .padding = 1, .shading = {material}};
  draw_text(&easel->pen, &text, &look);
  look.y = 10;
  text = text_of("..");
  draw_text(&easel->pen, &text, &look);
  ASSERT_ART(easel_look(easel, 1), 0, 1, "brrrrrbggggg. ..br....bg...");
  ASSERT_ART(easel->picture, 0, 17, "brbg.");
}

static void
test_shader_leaves_vector_text_sharp(Easel *easel)
{
  g_autoptr(Font) font = installed_font(TRUETYPE_FONT);
  g_autoptr(Material) same = material_giving("sheen_own(sheen_uv)", 0, 0);
  if (!font)
    return;
  Text text = {"jÅ", 3, font, 8};
  Look look = {4, 2, 3, 3, .color = {1, 1, 0, 1}};
  draw_text(&easel->pen, &text, &look);
  easel_look(easel, 1);
  g_autoptr(Picture) plain = picture_ref(easel->picture);
  g_assert_cmpint(count_pixels(plain, 0xFFFF00), >, 20);

  look.shading.material = same;
  draw_clear(&easel->pen, (Color){0});
  draw_text(&easel->pen, &text, &look);
  g_assert_cmpint(largest_difference(easel_look(easel, 1), plain), <=, 3);

  /* A pixel is read up to an eighth of its side away from where it is meant. */
  look.angle = 17;
  look.x = 12;
  draw_clear(&easel->pen, (Color){0});
  draw_text(&easel->pen, &text, &look);
  easel_look(easel, 1);
  g_autoptr(Picture) turned = picture_ref(easel->picture);
  look.shading.material = NULL;
  draw_clear(&easel->pen, (Color){0});
  draw_text(&easel->pen, &text, &look);
  g_assert_cmpint(largest_difference(easel_look(easel, 1), turned), <=, 48);
}

static void
test_core_material_gets_glyphs(Easel *easel)
{
  g_autoptr(Font) font = installed_font(TRUETYPE_FONT);
  g_autoptr(Material) material = material_new(&(MaterialSource){
      "vec4 sheen_shade() {\n"
      "  if (vBytes.x < 1.5 / 255.0) return sheen_atlas(vUv, false) * vec4(vBytes.x * 255.0, 0, 0, 1);\n"
      "  vec3 f = sheen_atlas(vUv, true).rgb;\n"
      "  return vec4(0, 1, 0, step(0.5, max(min(f.r, f.g), min(max(f.r, f.g), f.b))));\n"
      "}",
      true});
  if (!font)
    return;
  Look look = {0, 0, 1, 1, .color = {1, 1, 1, 1}, .shading = {material}};
  draw_text(&easel->pen, &(Text){"T", 1}, &look);
  look.x = 8;
  draw_text(&easel->pen, &(Text){"■", 3, font, 20}, &look);
  ASSERT_ART(easel_look(easel, 1), 0, 1, "rrrrr. ..r...");
  ASSERT_ART(easel->picture, 8, 12, "..ggggggggggggggg..");
}

/* Whether the plain rasterisation has nothing like that value in the pixel or those next to it. */
static bool
is_astray(const uint8_t *plain, int x, int y, int value)
{
  for (int i = 0; i < 9; i++) {
    int near = plain[(y + i / 3 - 1) * SIDE + x + i % 3 - 1];
    if (value >= 128 ? near >= 64 : near < 192)
      return false;
  }
  return true;
}

/* Pixels of a glyph at twenty times the size that are on the wrong side of its edge by more than
 * one. */
static int
count_astray(Easel *easel, Font *font, const stbtt_fontinfo *info, gunichar letter)
{
  char bytes[8];
  Text text = {bytes, (size_t)g_unichar_to_utf8(letter, bytes), font};
  draw_clear(&easel->pen, (Color){0});
  draw_text(&easel->pen, &text, &(Look){MARGIN, 0, 20, 20, .color = {1, 1, 1, 1}});
  const Picture *drawn = easel_look(easel, 1);

  int baseline = (int)roundf(font->ascent * VECTOR_FONT_SIZE) * 20;
  int left, top, right, bottom, astray = 0;
  float scale = stbtt_ScaleForMappingEmToPixels(info, ENLARGED_SIZE);
  stbtt_GetCodepointBitmapBox(info, (int)letter, scale, scale, &left, &top, &right, &bottom);
  g_assert_true(baseline + top > 0 && baseline + bottom < SIDE && MARGIN + right < SIDE);
  g_autofree uint8_t *plain = g_malloc0(SIDE * SIDE);
  stbtt_MakeCodepointBitmap(info, plain + (baseline + top) * SIDE + MARGIN + left, right - left,
                            bottom - top, SIDE, scale, scale, (int)letter);
  for (int y = 1; y < SIDE - 1; y++)
    for (int x = 1; x < SIDE - 1; x++) {
      int value = *picture_at(drawn, x, y), wanted = plain[y * SIDE + x];
      astray +=
          abs(value - wanted) > 160 && (is_astray(plain, x, y, value) || abs(value - wanted) > 250);
    }
  return astray;
}

static void
check_corners(Easel *easel, const char *path)
{
  g_autoptr(GBytes) file = installed_file(path);
  g_autoptr(Font) font = file ? installed_font(path) : NULL;
  if (!font)
    return;
  stbtt_fontinfo info;
  g_assert_true(stbtt_InitFont(&info, g_bytes_get_data(file, NULL), 0));
  scene_set_screen(easel->scene, SIDE, SIDE);
  int astray = 0;
  for (const char *letter = "AEHKLMRWZaegk4#&@çß"; *letter; letter = g_utf8_next_char(letter))
    astray += count_astray(easel, font, &info, g_utf8_get_char(letter));
  /* A neck that is narrower than a texel of the field may fill in a little. */
  g_assert_cmpint(astray, <=, 4);
}

static void
test_sharp_corners(Easel *easel)
{
  check_corners(easel, TRUETYPE_FONT);
  check_corners(easel, CFF_FONT);
  check_corners(easel, HAIRLINE_FONT);
}

int
main(int argc, char **argv)
{
  static const EaselTest tests[] = {
      {"/text/alignment", test_alignment},
      {"/text/shader-sees-one-picture", test_shader_sees_one_picture},
      {"/text/shader-leaves-vector-text-sharp", test_shader_leaves_vector_text_sharp},
      {"/text/core-material-gets-glyphs", test_core_material_gets_glyphs},
      {"/text/sharp-corners", test_sharp_corners},
  };
  return easel_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
