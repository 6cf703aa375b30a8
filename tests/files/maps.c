/* Maps that are not plain grids, or not Tiled's. */
#include <zstd.h>

#include "tests/engine/rig.h"
#include "tests/files/samples.h"

#define TILES                                                                     \
  "<tileset firstgid='1' tilewidth='2' tileheight='2' columns='2' tilecount='4'>" \
  "<image source='sheet.png' width='4' height='4'/><tile id='1' type='solid'/></tileset>"
#define LAYER(data) "<layer width='3' height='3'><data encoding='csv'>" data "</data></layer>"
#define MAP(attributes, inside) "<map width='3' height='3' " attributes ">" inside "</map>"
#define WALLED TILES LAYER("1,2,1,1,2,1,1,1,1")
#define SQUARES "orientation='orthogonal' tilewidth='2' tileheight='2'"
#define CENTERS                                                                         \
  "PRINT CELLCENTER(\"m\", (0, 0)); CELLCENTER(\"m\", (2, 1))\n"                        \
  "FOR i = 0 TO 8\ncell = (i MOD 3, FLOOR(i / 3))\n"                                    \
  "IF MAPCELL(\"m\", CELLCENTER(\"m\", cell) + (1, 1)) <> cell THEN PRINT cell\nNEXT\n" \
  "PRINT FINDPATH(\"m\", (0, 0), (2, 0))\n"

static Rig *
play(const char *map, const char *properties, const char *text)
{
  g_autofree char *program =
      g_strdup_printf("LOADMAP \"a\", \"m\" %s\nSET LAYER 0 !! map(\"m\")\n%s", properties, text);
  Rig *rig = rig_new(program, NULL);
  memory_files_put(rig->files, "a", map, -1);
  memory_files_put(rig->files, "two.ldtkl", sample_ldtk_level, -1);
  memory_files_put(rig->files, "game.tiled-project",
                   "{\"propertyTypes\": [{\"name\": \"Slime\", \"type\": \"class\", \"members\": ["
                   "{\"name\": \"hp\", \"type\": \"int\", \"value\": 5},"
                   "{\"name\": \"speed\", \"type\": \"float\", \"value\": 2}]}]}",
                   -1);
  rig_play(rig, 1);
  return rig;
}

static void
test_orientations(void)
{
  static const char *const cases[][2] = {
      {MAP("orientation='isometric' tilewidth='16' tileheight='8'", WALLED),
       "(24, 4)(32, 16) [(0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0)]"},
      {MAP("orientation='hexagonal' tilewidth='16' tileheight='16' hexsidelength='8' "
           "staggeraxis='y' staggerindex='odd'",
           WALLED),
       "(8, 8)(48, 20) [(0, 1), (1, 2), (2, 2), (2, 1), (2, 0)]"},
      {MAP("orientation='staggered' tilewidth='16' tileheight='8' staggeraxis='y' "
           "staggerindex='odd'",
           TILES LAYER("1,2,1,1,1,1,1,1,1")),
       "(8, 4)(48, 8) [(0, 1), (1, 2), (1, 1), (2, 0)]"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = play(cases[i][0], "", CENTERS);
    assert_printed(rig, cases[i][1]);
  }
}

/* Tiled goes by the height that the map states, so painting further out moves nothing. */
static void
test_infinite_isometric(void)
{
  g_autoptr(Rig) rig =
      play(MAP("orientation='isometric' tilewidth='16' tileheight='8' infinite='1'", TILES
               "<layer><data encoding='csv'><chunk x='0' y='-4' width='1' height='5'>1,1,1,1,1"
               "</chunk></data></layer>"),
           "", "PRINT CELLCENTER(\"m\", (0, 0))");
  assert_printed(rig, "(24, 4)");
}

static void
test_tint_needs_its_mark(void)
{
  g_autoptr(Rig) rig =
      play(MAP(SQUARES, "<imagelayer tintcolor='123456'><image source='sheet.png'/></imagelayer>"),
           "", "");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFF0000);
}

static void
test_zstandard(void)
{
  const guint32 cells[9] = {[4] = 3};
  guchar packed[128];
  g_autofree char *data =
      g_base64_encode(packed, ZSTD_compress(packed, sizeof packed, cells, sizeof cells, 1));
  g_autofree char *map =
      g_strdup_printf(MAP(SQUARES, TILES "<layer width='3' height='3'><data encoding='base64' "
                                         "compression='zstd'>%s</data></layer>"),
                      data);
  g_autoptr(Rig) rig = play(map, "", "");
  g_assert_cmphex(rig_pixel(rig, 2, 2), ==, 0x0000FF);
}

/* Its cells are 1 × 1, and are enlarged to the grid. A second layer of them is added. */
static void
test_embedded_scaled_and_blended(void)
{
  Buffer bmp = sample_bmp();
  g_autofree char *data = g_base64_encode((const guchar *)bmp.data, bmp.size);
  buffer_free(&bmp);
  g_autofree char *map = g_strdup_printf(
      MAP(SQUARES,
          "<tileset firstgid='1' tilewidth='1' tileheight='1' tilerendersize='grid'>"
          "<image format='bmp'><data encoding='base64'>%s</data></image></tileset>" LAYER(
              "1,1,0,0,0,0,0,0,0") "<layer width='3' height='3' mode='add'><data encoding='csv'>0,2,0,0,0,0,0,0,0</data></layer>"),
      data);
  g_autoptr(Rig) rig = play(map, "", "");
  g_assert_cmphex(rig_pixel(rig, 1, 0), ==, 0x00FF00);
  g_assert_cmphex(rig_pixel(rig, 3, 0), ==, 0xFFFF00);
}

static void
test_lists_and_class_defaults(void)
{
  g_autoptr(Rig) rig = play(
      MAP(SQUARES,
          "<objectgroup><object id='1' type='Slime'><properties>"
          "<property name='hp' type='int' value='9'/>"
          "<property name='drops' type='list'><item value='gel'/><item type='int' value='2'/></property>"
          "</properties></object></objectgroup>"),
      "", "o = MAPOBJECTS(\"m\")[0] : PRINT o.hp; o.speed; o.drops");
  assert_printed(rig, "92[\"gel\", 2]");
}

static void
test_ldtk(void)
{
  g_autoptr(Rig) first =
      play(sample_ldtk, "",
           "hero = MAPOBJECTS(\"m\", \"Hero\")[0]\n"
           "PRINT hero.position; hero.lives; SOLID(\"m\", (5, 1)); SOLID(\"m\", (1, 1))");
  assert_printed(first, "(2, 2)310");
  g_assert_cmphex(rig_pixel(first, 4, 0), ==, 0x00FF00);

  g_autoptr(Rig) second = play(sample_ldtk, "!! level(\"two\")", "PRINT SOLID(\"m\", (1, 1))");
  assert_printed(second, "1");
  g_assert_cmphex(rig_pixel(second, 0, 0), ==, 0x0000FF);
}

/* The project still has the image at half its width. */
static void
test_ldtk_with_a_widened_image(void)
{
  g_autoptr(GString) project = g_string_new(sample_ldtk);
  g_assert_cmpuint(g_string_replace(project, "\"pxWid\": 4", "\"pxWid\": 2", 1), ==, 1);
  g_autoptr(Rig) rig = play(project->str, "!! level(\"two\")", "");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0x0000FF);
}

static void
test_ldtk_background_repeats(void)
{
  g_autoptr(Rig) rig = play(
      "{\"jsonVersion\": \"1.5.3\", \"levels\": [{\"pxWid\": 12, \"pxHei\": 4, \"bgPos\": \"Repeat\","
      "\"bgRelPath\": \"sheet.png\", \"__bgPos\": {\"topLeftPx\": [4, 0], \"scale\": [1, 1],"
      "\"cropRect\": [0, 0, 4, 4]}}]}",
      "", "");
  g_assert_cmphex(rig_pixel(rig, 0, 0), ==, 0xFF0000);
  g_assert_cmphex(rig_pixel(rig, 10, 0), ==, 0x00FF00);
}

static void
test_refusals(void)
{
  static const char *const cases[][2] = {
      {MAP("orientation='oblique' tilewidth='2' tileheight='2'", ""), "oblique maps"},
      {"{\"jsonVersion\": \"0.6.0\", \"levels\": [{}]}", "from LDtk 0.6.0"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Rig) rig = rig_new("LOADMAP \"a\", \"m\"", NULL);
    memory_files_put(rig->files, "a", cases[i][0], -1);
    engine_run_frame(rig->engine);
    g_assert_nonnull(strstr(engine_error(rig->engine)->message, cases[i][1]));
  }
}

static void
test_tiled_with_a_word_of_ldtk(void)
{
  g_autoptr(Rig) rig = play(
      MAP(SQUARES, "<properties><property name=\"jsonVersion\" value='7'/></properties>" WALLED),
      "", "PRINT CELLCENTER(\"m\", (1, 1))");
  assert_printed(rig, "(3, 3)");
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  g_test_add_func("/files/maps/orientations", test_orientations);
  g_test_add_func("/files/maps/zstandard", test_zstandard);
  g_test_add_func("/files/maps/tint-needs-its-mark", test_tint_needs_its_mark);
  g_test_add_func("/files/maps/embedded-scaled-and-blended", test_embedded_scaled_and_blended);
  g_test_add_func("/files/maps/lists-and-class-defaults", test_lists_and_class_defaults);
  g_test_add_func("/files/maps/ldtk", test_ldtk);
  g_test_add_func("/files/maps/ldtk-with-a-widened-image", test_ldtk_with_a_widened_image);
  g_test_add_func("/files/maps/ldtk-background-repeats", test_ldtk_background_repeats);
  g_test_add_func("/files/maps/infinite-isometric", test_infinite_isometric);
  g_test_add_func("/files/maps/refusals", test_refusals);
  g_test_add_func("/files/maps/tiled-with-a-word-of-ldtk", test_tiled_with_a_word_of_ldtk);
  return rig_run_tests();
}
