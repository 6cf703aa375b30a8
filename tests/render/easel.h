/* A scene to draw on, and its picture to look at. Colors are written 0xRRGGBB. */
#pragma once

#include <glib.h>

#include "render/render.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Material, material_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Font, font_unref)

/* Debian's fonts-dejavu-core and fonts-cantarell: TrueType outlines, and CFF ones. */
#define TRUETYPE_FONT "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define HAIRLINE_FONT "/usr/share/fonts/opentype/cantarell/Cantarell-Thin.otf"
#define CFF_FONT "/usr/share/fonts/opentype/cantarell/Cantarell-Regular.otf"

typedef struct {
  Gpu *gpu; /* shared by all the tests */
  Scene *scene;
  Composition composition;
  Pen pen;
  Picture *picture; /* the one that was made last */
} Easel;

typedef struct {
  const char *path;
  void (*run)(Easel *easel);
} EaselTest;

/* Gives each test a fresh 32 × 32 scene. The argument "es" asks for OpenGL ES. */
int easel_main(int argc, char **argv, const EaselTest *tests, size_t count);

/* Makes the picture, and checks that GL saw no error. */
const Picture *easel_look(Easel *easel, int zoom);

Color color_of(uint32_t rgb, float alpha);
uint32_t rgb_at(const Picture *picture, int x, int y);
int count_pixels(const Picture *picture, uint32_t rgb);

/* Rows with a space between them, of the letters r, g, b, w, m(agenta) and `.` for transparent. */
Picture *picture_from_art(const char *art);
ImageId easel_add_art(Easel *easel, const char *art);
Picture *picture_filled(int width, int height, uint32_t rgb);

/* A material whose color is that GLSL expression. */
Material *material_giving(const char *expression, int slot_count, int input_count);

/* NULL, having skipped the test, if the file is not installed. */
GBytes *installed_file(const char *path);
Font *installed_font(const char *path);

Text text_of(const char *bytes);

bool rgb_is_near(uint32_t a, uint32_t b);
int largest_difference(const Picture *a, const Picture *b);
bool pictures_are_equal(const Picture *a, const Picture *b);

/* Allows each part to be 1 off. */
#define ASSERT_RGB(picture, x, y, rgb)                   \
  do {                                                   \
    if (!rgb_is_near(rgb_at(picture, x, y), rgb))        \
      g_assert_cmphex(rgb_at(picture, x, y), ==, (rgb)); \
  } while (0)

/* Black counts as `.`, and any other color as `?`. */
char *art_at(const Picture *picture, int x, int y, const char *like);

#define ASSERT_ART(picture, x, y, art)                  \
  do {                                                  \
    g_autofree char *seen = art_at(picture, x, y, art); \
    g_assert_cmpstr(seen, ==, art);                     \
  } while (0)
