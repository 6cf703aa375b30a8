/* How long a dot of the pixel or map editor takes to show in the running game, on the X screen. */
#include "tests/window/desk-studio.h"
#include "tests/window/screen.h"
#include "ui/studio/board.h"
#include "ui/studio/png-file.h"

enum { DOTS = 21, IMAGE_SIDE = 1024, MAP_SIDE = 256 };

static int
compare_times(const void *one, const void *other)
{
  return (*(const double *)one > *(const double *)other) -
         (*(const double *)one < *(const double *)other);
}

/* The game fills its screen with the color of `cell`, so any pixel of it tells. */
static void
time_dots(const char *program, const char *command, int cell)
{
  desk_open_text(program);
  desk_press("F5");
  desk_put_cursor_after(command);
  desk_press("F4");
  GtkWidget *board = desk_find_type(SHEEN_TYPE_BOARD);
  double times[DOTS];
  for (int i = -2; i < DOTS; i++) {
    for (int rest = 0; rest < 20; rest++)
      desk_settle();
    graphene_point_t at = sheen_board_locate(SHEEN_BOARD(board), cell, cell);
    desk_move(board, at.x, at.y);
    guint32 before = desk_game_pixel(160, 120);
    gint64 start = g_get_monotonic_time();
    /* The right button erases, so each press changes it. */
    screen_button(i % 2 ? 1 : 3, TRUE);
    screen_sync();
    while (desk_game_pixel(160, 120) == before) {
      g_assert_cmpint(g_get_monotonic_time() - start, <, 5 * G_USEC_PER_SEC);
      g_main_context_iteration(NULL, TRUE);
    }
    times[MAX(i, 0)] = (double)(g_get_monotonic_time() - start) / 1000;
    desk_button(i % 2 ? 1 : 3, FALSE);
  }
  qsort(times, DOTS, sizeof *times, compare_times);
  g_test_message("median %.1f ms, slowest %.1f ms", times[DOTS / 2], times[DOTS - 1]);
}

/* A pixel of the board may cover several cells, so the game looks at those around it too. */
#define WATCH(has_cell)                                                          \
  "DO\nempty = 0\nFOR y = cell - 4 TO cell + 4 : FOR x = cell - 4 TO cell + 4\n" \
  "empty += NOT (" has_cell ")\nNEXT : NEXT\nCLS IIF(empty, #FF0000, #00FF00)\nLOOP\n"

static void
time_image(int side)
{
  g_autofree guint32 *cells = g_new(guint32, side * side);
  for (int i = 0; i < side * side; i++)
    cells[i] = (guint32)(i / 4 % 7 * 0x20301000 + i / side % 5 * 0x00102000) | 0xFF;
  g_autoptr(GString) png = png_write(&(Grid){side, side, cells}, NULL);
  g_assert_true(g_file_set_contents(desk_path("a.png"), png->str, (gssize)png->len, NULL));
  g_autofree char *program = g_strdup_printf(
      "LOADIMG \"a.png\", \"a\"\ncell = %d\nSHOW SPRITE NEWSPRITE() !! image(\"a\") scale(%g)\n" WATCH(
          "IMAGEPIXEL(\"a\", (x, y)).a"),
      side / 2, 64.0 / side);
  time_dots(program, "LOADIMG", side / 2);
}

static void
time_small_image(void)
{
  time_image(16);
}

static void
time_large_image(void)
{
  time_image(IMAGE_SIDE);
}

static void
time_large_map(void)
{
  g_autoptr(GString) xml = g_string_new(NULL);
  g_string_printf(
      xml,
      "<map orientation='orthogonal' width='%d' height='%d' tilewidth='8' tileheight='8'>\n"
      "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'>"
      "<image source='t.png' width='32' height='8'/></tileset>\n"
      "<layer id='1' name='a' width='%d' height='%d'><data encoding='csv'>\n",
      MAP_SIDE, MAP_SIDE, MAP_SIDE, MAP_SIDE);
  for (int i = 1; i <= MAP_SIDE * MAP_SIDE; i++)
    g_string_append_printf(xml, "%d%s%s", 1 + i % 3, i < MAP_SIDE * MAP_SIDE ? "," : "",
                           i % MAP_SIDE ? "" : "\n");
  g_string_append(xml, "</data></layer></map>\n");
  desk_write("m.tmx", xml->str);
  desk_write_image("t.png", 32, 8, 0x4060A0);
  time_dots(
      "LOADMAP \"m.tmx\", \"m\"\ncell = 128\nSET LAYER 0 !! map(\"m\") camera((-200, 0))\n" WATCH(
          "TILE(\"m\", (x, y)) >= 0"),
      "LOADMAP", MAP_SIDE / 2);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/stroke/image-of-16", time_small_image);
  desk_add("/stroke/image-of-1024", time_large_image);
  desk_add("/stroke/map-of-256", time_large_map);
  return desk_run();
}
