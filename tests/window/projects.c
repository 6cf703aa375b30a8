/* Projects: the file tree, the outline, assets, recent projects and the Welcome tab. */
#include "project/folder-monitor.h"
#include "tests/window/desk.h"

enum { RED = 0xFF0000, GREEN = 0x00FF00 };

static const char *
current_path(void)
{
  return sheen_document_get_path(sheen_session_get_document(desk_session()));
}

static void
file_action(const char *name)
{
  desk_click("File Actions");
  desk_click(name);
}

static void
test_file_tree(void)
{
  desk_write("main.bas", "CLS #FF0000\n");
  desk_write("parts/foes.bas", "' foes\n");
  desk_open(".");
  desk_click("parts");
  desk_click("foes.bas");
  g_assert_cmpstr(current_path(), ==, "parts/foes.bas");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  desk_assert_all_named();

  file_action("New File…");
  desk_type("foes\n");
  DESK_WAIT(desk_shows("Something has that name already"));
  desk_type("2\n");
  DESK_WAIT(g_str_equal(current_path(), "parts/foes2.bas"));
  desk_settle();

  desk_type("'x");
  file_action("Rename…");
  desk_type("friends");
  desk_click("Rename");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("parts/friends.bas"), ==, "'x");
  g_assert_null(desk_read("parts/foes2.bas"));

  file_action("Move to Trash");
  DESK_WAIT(!desk_peek("friends.bas"));
  g_assert_cmpstr(desk_read("../XDG_DATA_HOME/Trash/files/friends.bas"), ==, "'x");
}

static void
test_outline(void)
{
  desk_write("main.bas", "Jump\nSUB Jump()\nEND SUB\nBEHAVIOR \"fade\"\nEND BEHAVIOR\n");
  desk_open(".");
  desk_click("fade");
  desk_type("SUB Duck()");
  g_assert_nonnull(strstr(desk_text(), "END SUB\nSUB Duck()"));
  desk_find("Duck");
  desk_find("Jump");
}

static void
test_a_dropped_map_brings_what_it_needs(void)
{
  desk_write("mine/main.bas", "SCREEN 320, 240\nSET LAYER 0 !! map(\"cave\")\nPAUSE\n");
  desk_write(
      "set/cave.json",
      "{\"type\": \"map\", \"orientation\": \"orthogonal\", \"width\": 1, \"height\": 1,\n"
      "\"tilewidth\": 64, \"tileheight\": 64, \"class\": \"secret.json\",\n"
      "\"tilesets\": [{\"firstgid\": 1, \"source\": \"sets\\/rock.tsx\"}],\n"
      "\"layers\": [{\"type\": \"tilelayer\", \"name\": \"../far.png\", \"width\": 1, \"height\": 1, \"data\": [1]}]}");
  desk_write("set/sets/rock.tsx",
             "<tileset tilewidth=\"64\" tileheight=\"64\" tilecount=\"1\" columns=\"1\">\n"
             "<image source=\"../art/a&amp;b.png\" width=\"64\" height=\"64\"/></tileset>");
  desk_write_image("set/art/a&b.png", 64, 64, GREEN);
  desk_write_image("far.png", 2, 2, RED);
  desk_write("set/secret.json", "{}");
  desk_open("mine");
  desk_drop("set/cave.json");
  g_assert_nonnull(strstr(desk_text(), "LOADMAP \"cave/cave.json\", \"cave\"\n"));
  DESK_WAIT(desk_game_pixel(32, 32) == GREEN);
  g_assert_null(desk_read("mine/cave/secret.json"));
  g_assert_null(desk_read("mine/far.png"));
}

static void
test_dropped_assets(void)
{
  desk_write("mine/main.bas", "' Mine\nSCREEN 320, 240\nDO\nLOOP");
  desk_write_image("mine/Hero.jpg", 8, 8, RED);
  desk_write_image("Hero.jpg", 24, 16, GREEN);
  desk_open("mine");
  desk_drop("Hero.jpg");
  desk_drop("mine/Hero.jpg");
  desk_drop("mine/Hero.jpg");
  g_assert_cmpstr(desk_text(), ==,
                  "' Mine\nSCREEN 320, 240\nLOADIMG \"Hero-2.jpg\", \"hero-2\"\n"
                  "LOADIMG \"Hero.jpg\", \"hero\"\nDO\nLOOP");

  desk_click("Hero-2.jpg");
  DESK_WAIT(desk_shows("24 × 16 pixels"));
  GtkWidget *canvas =
      gtk_widget_get_first_child(sheen_window_find_tab(desk_window(), "sheen-viewer Hero-2.jpg"));
  double x = gtk_widget_get_width(canvas) / 2.0, y = gtk_widget_get_height(canvas) / 2.0;
  DESK_WAIT(desk_pixel(canvas, x, y) == GREEN);
  desk_write_image("mine/Hero-2.jpg", 24, 16, RED);
  DESK_WAIT(desk_pixel(canvas, x, y) == RED);
  desk_write("mine/Hero-2.jpg", "not an image");
  DESK_WAIT(!desk_shows("24 × 16 pixels"));
}

static void
test_sound_viewer(void)
{
  enum { RATE = 8000 };
  Buffer wav = {0};

  buffer_add_text(&wav, "RIFF");
  buffer_add_u32(&wav, 36 + RATE);
  buffer_add_text(&wav, "WAVEfmt ");
  const uint32_t format[] = {16, 1 | 1 << 16, RATE, RATE, 1 | 8 << 16};
  for (size_t i = 0; i < G_N_ELEMENTS(format); i++)
    buffer_add_u32(&wav, format[i]);
  buffer_add_text(&wav, "data");
  buffer_add_u32(&wav, RATE);
  memset(buffer_extend(&wav, RATE), 0xC0, RATE);
  g_assert_true(g_file_set_contents(desk_path("hum.wav"), wav.data, (gssize)wav.size, NULL));
  buffer_free(&wav);

  desk_write("main.bas", "");
  desk_open(".");
  desk_click("hum.wav");
  DESK_WAIT(desk_shows("1.00 seconds at 8000 Hz"));
  desk_click("Play");
  desk_find("Play");
  g_assert_false(desk_shows("no sound device"));
  desk_assert_all_named();
  desk_click("Use in the Program");
  g_assert_cmpstr(desk_text(), ==, "LOADSOUND \"hum.wav\", \"hum\"\n");
}

static void
test_welcome_and_recent(void)
{
  desk_write("first_game/main.bas", "CLS #FF0000\n");
  desk_open("first_game");
  desk_press("<Control>n");
  desk_find("Shader Sketch");
  desk_assert_all_named();
  DESK_WAIT(gtk_picture_get_paintable(GTK_PICTURE(desk_find_type(GTK_TYPE_PICTURE))));
  desk_click("Blank Game");
  g_assert_true(g_str_has_prefix(desk_text(), "' Blank Game"));
  g_assert_true(sheen_session_is_untitled(desk_session()));
  g_autofree char *copy = g_strdup(folder_directory(sheen_session_get_folder(desk_session())));

  desk_type("'");
  desk_click("Projects");
  desk_click("first_game");
  desk_click("Discard");
  DESK_WAIT(desk_game_pixel(10, 10) == RED);
  g_assert_false(g_file_test(copy, G_FILE_TEST_EXISTS));
}

static void
test_lone_file_from_the_portal(void)
{
  desk_write("../XDG_RUNTIME_DIR/doc/1f2e3d/game.bas", "LOADIMG \"hero.png\", \"hero\"\n");
  desk_open("../XDG_RUNTIME_DIR/doc/1f2e3d/game.bas");
  DESK_WAIT(desk_shows("Sheen can see only this file"));
  desk_find("Open Folder…");
}

static void
test_files_that_cannot_be_opened(void)
{
  desk_write("latin.bas", "PRINT \"caf\xE9\"\n");
  desk_open("latin.bas");
  DESK_WAIT(desk_shows("“latin.bas” is not UTF-8 text"));
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("latin.bas"), ==, "PRINT \"caf\xE9\"\n");

  desk_open("new/begun.bas");
  desk_type("'");
  desk_press("<Control>s");
  g_assert_cmpstr(desk_read("new/begun.bas"), ==, "'");
}

static void
test_minified_files(void)
{
  g_autofree char *digits = g_strnfill(LIMIT_SHOWN_LINE_BYTES, '7');
  g_autofree char *data = g_strdup_printf("[\n\"%s\"]", digits);
  g_autofree char *code = g_strdup_printf("x = \"%s\"\n", digits);

  desk_write("data.json", data);
  desk_write("main.bas", code);
  desk_open(".");
  g_assert_cmpstr(desk_text(), ==, code);
  g_assert_null(gtk_source_buffer_get_language(
      GTK_SOURCE_BUFFER(sheen_session_get_document(desk_session()))));
  desk_click("data.json");
  desk_find("Too Wide to Show");
  desk_press("<Control>w");
  g_assert_cmpstr(current_path(), ==, "main.bas");
}

static void
test_program_in_capitals(void)
{
  desk_write("GAME.BAS", "PRINT 1\n");
  desk_open(".");
  g_assert_cmpstr(current_path(), ==, "GAME.BAS");
}

static void
test_image_among_many_folders(void)
{
  for (int i = 0; i < LIMIT_WATCHED_FOLDERS; i++) {
    g_autofree char *path = g_strdup_printf("pack/%d/notes.txt", i);
    desk_write(path, "");
  }
  desk_write_image("pack/7/far/hero.png", 16, 16, 0xFF0000);
  desk_open_text("LOADIMG \"pack/7/far/hero.png\", \"hero\"\nPUTIMAGE (0, 0), \"hero\"\n");
  DESK_WAIT(desk_game_pixel(8, 8) == 0xFF0000);
  desk_write_image("pack/7/far/hero.png", 16, 16, 0x00FF00);
  DESK_WAIT(desk_game_pixel(8, 8) == 0x00FF00);
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/projects/file-tree", test_file_tree);
  desk_add("/projects/outline", test_outline);
  desk_add("/projects/dropped-assets", test_dropped_assets);
  desk_add("/projects/a-dropped-map-brings-what-it-needs", test_a_dropped_map_brings_what_it_needs);
  desk_add("/projects/sound-viewer", test_sound_viewer);
  desk_add("/projects/welcome-and-recent", test_welcome_and_recent);
  desk_add("/projects/lone-file-from-the-portal", test_lone_file_from_the_portal);
  desk_add("/projects/files-that-cannot-be-opened", test_files_that_cannot_be_opened);
  desk_add("/projects/minified-files", test_minified_files);
  desk_add("/projects/program-in-capitals", test_program_in_capitals);
  desk_add("/projects/image-among-many-folders", test_image_among_many_folders);
  return desk_run();
}
