/* A GLSL file from LOADSHADER draws pixel-font and vector-font text, stamped and as a sprite. */
#include "tests/engine/rig.h"

#define FONT_PATH "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"

enum { RED, GREEN, BLUE, SPRITE_TOP = 32 };

/* A GPU may filter in 8 bits, and at this size one step of a distance field is 3 of coverage. */
enum { FILTER_ERROR = 2 * 3 };

/* Red for a pixel font and green for a vector font, with the parameter as blue. */
static const char glsl[] =
    "@fs fs\n@include shader_fs_core.glsl\nout vec4 oColor;\nuniform float level = 0.0;\n"
    "void main() {\n"
    "  int kind = int(round(vBytes.x * 255.0));\n"
    "  oColor = getTexColor(vBytes, vUv) * vColor * vec4(kind == 1, kind == 2, level, 1.0);\n"
    "}\n@end\n";

static Picture *
draw(const char *font, gsize font_size, const char *shading)
{
  g_autofree char *look = g_strconcat("size(24) ", font ? "font(\"a\") " : "", shading, NULL);
  g_autofree char *text =
      g_strdup_printf("SCREEN 96, 64\nLOADSHADER \"kind.glsl\", \"kind\"\n%s\n"
                      "TEXT (2, 0), \"Åg4\" !! %s\n"
                      "ENABLE SPRITE 0 : SHOW SPRITE 0 !! text(\"Åg4\") position((2, %d)) %s\n",
                      font ? "LOADFONT \"a.ttf\", \"a\"" : "", look, SPRITE_TOP, look);
  g_autoptr(Rig) rig = rig_new("", NULL);
  memory_files_put(rig->files, "kind.glsl", glsl, -1);
  if (font)
    memory_files_put(rig->files, "a.ttf", font, (gssize)font_size);
  rig_swap(rig, text);
  rig_play(rig, 1);
  return rig_picture(rig);
}

/* The glyphs must cover what they do without a shader, in `lit_part` and blue alone. */
static void
assert_shades(const char *font, gsize font_size, int lit_part, int tolerance)
{
  g_autoptr(Picture) plain = draw(font, font_size, "");
  g_autoptr(Picture) shaded = draw(font, font_size, "shader(\"kind\") shader_params({level: 1})");
  int inked[2] = {0};
  for (int y = 0; y < plain->height; y++)
    for (int x = 0; x < plain->width; x++) {
      int cover = picture_at(plain, x, y)[RED];
      inked[y >= SPRITE_TOP] += cover > 128;
      for (int part = RED; part <= BLUE; part++) {
        int wanted = part == lit_part || part == BLUE ? cover : 0;
        g_assert_cmpint(abs(picture_at(shaded, x, y)[part] - wanted), <=, tolerance);
      }
    }
  g_assert_cmpint(MIN(inked[0], inked[1]), >, 100);
}

static void
test_pixel_font(void)
{
  assert_shades(NULL, 0, RED, 0);
}

static void
test_vector_font(void)
{
  g_autofree char *font = NULL;
  gsize size;
  if (g_file_get_contents(FONT_PATH, &font, &size, NULL))
    assert_shades(font, size, GREEN, FILTER_ERROR);
  else
    g_test_skip(FONT_PATH " is not installed");
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/glsl-text/pixel-font", test_pixel_font);
  g_test_add_func("/glsl-text/vector-font", test_vector_font);
  return rig_run_tests();
}
