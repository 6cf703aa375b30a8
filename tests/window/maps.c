/* The map editor, on statements and on Tiled's files. */
#include "tests/support/text.h"
#include "tests/window/desk-studio.h"

#define MAP(rows, legend)                                                                 \
  "LOADIMG \"t.png\", \"t\" !! frames((8, 8))\nMAKEMAP \"m\", [" rows "], \"t\", " legend \
  "\nSET LAYER 0 !! map(\"m\")\n"

#define TILED(attributes, layers)                                                                                  \
  "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- kept -->\n"                                                    \
  "<map orientation=\"orthogonal\" width=\"3\" height=\"2\" tilewidth=\"8\" tileheight=\"8\"" attributes           \
  ">\n"                                                                                                            \
  " <editorsettings><export target='x>y'/></editorsettings>\n <tileset firstgid=\"1\" source=\"t.tsx\"/>\n" layers \
  "</map>\n"
#define LAYER(data) \
  " <layer id=\"1\" name=\"a\" width=\"3\" height=\"2\">\n  <data" data "</data>\n </layer>\n"

static void
edit(const char *text, const char *command)
{
  desk_write_image("t.png", 40, 24, 0x00FF00);
  desk_open_text(text);
  desk_put_cursor_after(command);
  desk_press("F4");
  DESK_WAIT(gtk_widget_get_height(desk_find("Tile Palette")) > 60);
  desk_settle();
}

static void
edit_file(const char *xml)
{
  desk_write(
      "t.tsx",
      "<tileset name=\"t\" tilewidth=\"8\" tileheight=\"8\">\n <image source=\"t.png\" width=\"40\" height=\"24\"/>\n</tileset>\n");
  desk_write("m.tmx", xml);
  edit("LOADMAP \"m.tmx\", \"m\"\nSET LAYER 0 !! map(\"m\")\n", "LOADMAP");
}

static void
test_stamps_and_marks(void)
{
  static const char text[] = MAP("\"....\", \"....\"", "{}");
  edit(text, "MAKEMAP");
  desk_assert_all_named();
  desk_choose_items("Tile Palette", 1, 2);
  desk_stroke(0, 1, 3, 1);
  g_assert_cmpstr(desk_text(), ==, MAP("\"....\", \"#o#o\"", "{\"#\": 1, \"o\": 2}"));
  DESK_WAIT(desk_game_pixel(28, 12) == 0x00FF00);
  desk_choose_in_list("Solidity", "Slope Up");
  assert_holds(desk_text(), "!! slope_up(\"#o\")");
  desk_press("<Control>z");
  desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, text);
}

static void
test_terrain(void)
{
  edit(MAP("\".....\", \".....\", \".....\", \".....\"",
           "{\"a\": 0, \"b\": 1, \"c\": 2, \"d\": 5, \"e\": 6, \"f\": 7, \"i\": 9}"),
       "MAKEMAP");
  desk_type("t");
  desk_stroke(1, 3, 3, 3);
  desk_stroke(1, 2, 3, 2);
  desk_stroke(2, 1, 3, 1);
  assert_holds(desk_text(), "[\".....\", \"..ac.\", \".aif.\", \".def.\"]");
}

static void
test_objects_and_moving_to_a_file(void)
{
  edit(
      MAP("\"#..\", \"...\"",
          "{\"#\": 0} !! solid(\"#\")") "PRINT MAPOBJECTS(\"m\", \"key\")[0].position; SOLID(\"m\", (1, 1))\n",
      "MAKEMAP");
  desk_type("o");
  desk_dot(1, 0);
  desk_click("Class");
  desk_press("<Control>a");
  desk_type("key");
  desk_stroke(1, 0, 2, 1);
  assert_holds(desk_text(), "[\"#..\", \"..K\"], \"t\", {\"#\": 0, \"K\": \"key\"}");

  desk_click("Add Layers");
  desk_find("More for Layers");
  assert_holds(sheen_document_get_text(sheen_session_find_document(desk_session(), "main.bas")),
               "LOADMAP \"m.tmx\", \"m\"\nSET");
  desk_type("o");
  desk_dot(2, 1);
  desk_click("Properties");
  desk_type("door = red; uses = 2");
  assert_holds(
      desk_text(),
      "   <properties>\n    <property name=\"door\" value=\"red\"/>\n    <property name=\"uses\" ");
  assert_holds(desk_text(), "type=\"int\"");
  sheen_window_show_page(desk_window(), "console");
  DESK_WAIT(desk_shows("(16, 8)1"));
}

static void
test_only_the_edit_changes(void)
{
  edit_file(TILED("", LAYER(" encoding=\"csv\">\n0,0,2147483649,\n0,0,0\n")));
  desk_assert_all_named();
  desk_stroke(0, 1, 1, 1);
  DESK_WAIT(desk_game_pixel(12, 12) == 0x00FF00);
  desk_choose_in_list("Solidity", "Platform");
  desk_press("<Control><Alt>s");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
  g_assert_cmpstr(desk_read("m.tmx"), ==,
                  TILED("", LAYER(" encoding=\"csv\">\n0,0,2147483649,\n1,1,0\n")));
  assert_holds(
      desk_read("t.tsx"),
      "/>\n <tile id=\"0\">\n  <properties>\n   <property name=\"platform\" type=\"bool\" value=\"true\"/>");
}

static void
test_each_layer_format(void)
{
  static const char *const maps[] = {
      TILED("", LAYER("><tile/><tile/><tile/><tile/><tile/><tile/>")),
      TILED("", LAYER(" encoding=\"base64\">AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA")),
      TILED("", LAYER(" encoding=\"base64\" compression=\"zlib\">eJxjYMAOAAAYAAE=")),
      TILED(" infinite=\"1\"", LAYER(" encoding=\"base64\" compression=\"zstd\">")),
  };
  edit_file(maps[0]);
  for (size_t i = 0; i < G_N_ELEMENTS(maps); i++) {
    sheen_document_replace_all(sheen_session_get_document(desk_session()), maps[i]);
    DESK_WAIT(desk_game_pixel(20, 12) == 0);
    desk_dot(2, 1);
    DESK_WAIT(desk_game_pixel(20, 12) == 0x00FF00 && desk_game_pixel(12, 12) == 0);
  }
}

static void
test_layers(void)
{
  edit_file(TILED("", LAYER(" encoding=\"csv\">\n0,0,0,\n0,0,0\n")));
  desk_click("More for Layers");
  desk_click("Add a Layer of Tiles");
  desk_dot(0, 0);
  DESK_WAIT(desk_game_pixel(4, 4) == 0x00FF00);
  desk_click("Rename the Layer");
  desk_press("<Control>a");
  desk_type("<top>\n");
  desk_click("More for Layers");
  desk_click("Lower the Layer");
  desk_click("Show or Hide the Layer");
  DESK_WAIT(desk_game_pixel(4, 4) == 0);
  assert_holds(
      desk_text(),
      "t.tsx\"/>\n <layer id=\"2\" name=\"&lt;top&gt;\" width=\"3\" height=\"2\" visible=\"0\">");
  assert_holds(desk_text(), "nextlayerid=\"3\"");
}

int
main(int argc, char **argv)
{
  desk_init(&argc, &argv);
  desk_add("/maps/stamps-and-marks", test_stamps_and_marks);
  desk_add("/maps/terrain", test_terrain);
  desk_add("/maps/objects-and-moving-to-a-file", test_objects_and_moving_to_a_file);
  desk_add("/maps/only-the-edit-changes", test_only_the_edit_changes);
  desk_add("/maps/each-layer-format", test_each_layer_format);
  desk_add("/maps/layers", test_layers);
  return desk_run();
}
