/* The map editor, on statements and on Tiled's files. */
#include "tests/support/text.h"
#include "tests/window/desk-studio.h"
#include "ui/maps/edited-map.h"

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

/* As Tiled lays it out, but for a member that it does not know. */
#define TILED_JSON(infinite, layers, counters)                              \
  "{ \"height\":2,\n \"infinite\":" infinite                                \
  ",\n \"kept\":[\"a,]\\\",,\", {}],\n \"layers\":[" layers "],\n" counters \
  " \"orientation\":\"orthogonal\",\n \"tileheight\":8,\n"                  \
  " \"tilesets\":[{\"firstgid\":1, \"source\":\"t.tsj\"}],\n \"tilewidth\":8,\n \"type\":\"map\",\n \"width\":3\n}\n"
#define JSON_LAYER(data)        \
  "\n        {\n         " data \
  ", \"height\":2, \"id\":1, \"type\":\"tilelayer\", \"width\":3\n        }"
#define JSON_SET(tiles)                                                                               \
  "{ \"image\":\".\\/t.png\",\n \"imageheight\":24,\n \"imagewidth\":40,\n \"tileheight\":8,\n" tiles \
  " \"tilewidth\":8,\n \"type\":\"tileset\"\n}"
#define NO_TILES JSON_LAYER("\"data\":[0, 0, 0, 0, 0, 0]")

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
edit_file(const char *path, const char *text)
{
  g_autofree char *program = g_strdup_printf(
      "LOADMAP \"%s\", \"m\"\nSET LAYER 0 !! map(\"m\")\nPRINT MAPOBJECTS(\"m\")\nPAUSE\n", path);

  desk_write(
      "t.tsx",
      "<tileset name=\"t\" tilewidth=\"8\" tileheight=\"8\">\n <image source=\"t.png\" width=\"40\" height=\"24\"/>\n</tileset>\n");
  desk_write("t.tsj", JSON_SET(""));
  desk_write(path, text);
  edit(program, "LOADMAP");
}

static void
save_all(void)
{
  desk_press("<Control><Alt>s");
  DESK_WAIT(!sheen_session_has_unsaved_work(desk_session()));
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
  edit_file("m.tmx", TILED("", LAYER(" encoding=\"csv\">\n0,0,2147483649,\n0,0,0\n")));
  desk_assert_all_named();
  desk_stroke(0, 1, 1, 1);
  DESK_WAIT(desk_game_pixel(12, 12) == 0x00FF00);
  desk_choose_in_list("Solidity", "Platform");
  save_all();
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
      TILED_JSON("false", NO_TILES, ""),
      TILED_JSON(
          "false",
          JSON_LAYER("\"data\":\"AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA\", \"encoding\":\"base64\""), ""),
      TILED_JSON(
          "false",
          JSON_LAYER(
              "\"compression\":\"zlib\", \"data\":\"eJxjYMAOAAAYAAE=\", \"encoding\":\"base64\""),
          ""),
      TILED_JSON("true", JSON_LAYER("\"chunks\":[]"), ""),
      TILED_JSON("true",
                 JSON_LAYER("\"chunks\":[], \"compression\":\"gzip\", \"encoding\":\"base64\""),
                 ""),
      TILED_JSON("true",
                 JSON_LAYER("\"chunks\":[], \"compression\":\"zstd\", \"encoding\":\"base64\""),
                 ""),
  };
  edit_file("m.tmx", maps[0]);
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
  edit_file("m.tmx",
            TILED("", LAYER(" encoding=\"base64\" compression=\"zlib\">eJxjYMAOAAAYAAE=")));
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
      "t.tsx\"/>\n <layer id=\"2\" name=\"&lt;top&gt;\" width=\"3\" height=\"2\" visible=\"0\">\n"
      "  <data encoding=\"base64\" compression=\"zlib\">");
  assert_holds(desk_text(), "nextlayerid=\"3\"");
}

static void
test_flipping_tiles(void)
{
  edit_file("m.tmx", TILED("", LAYER(" encoding=\"csv\">\n0,0,0,\n0,0,3\n")));
  desk_choose_items("Tile Palette", 0, 1);
  desk_press("<Shift>h");
  desk_dot(0, 0);
  assert_holds(desk_text(), "\n2147483650,2147483649,0,\n0,0,3\n");
  desk_press("<Control>a");
  desk_press("<Shift>v");
  assert_holds(desk_text(), "\n0,0,1073741827,\n3221225474,3221225473,0\n");
  desk_press("<Shift>r");
  desk_press("<Shift>r");
  assert_holds(desk_text(), "\n0,1,2,\n2147483651,0,0\n");
}

static void
test_first_click_in_a_long_palette(void)
{
  desk_write_image("long.png", 16, 400, 0x00FF00);
  edit("LOADIMG \"long.png\", \"t\" !! frames((8, 8))\nMAKEMAP \"m\", [\"..\"], \"t\", {}\n",
       "MAKEMAP");
  desk_choose_items("Tile Palette", 2, 3);
  desk_dot(0, 0);
  assert_holds(desk_text(), "[\"#o\"], \"t\", {\"#\": 2, \"o\": 3}");
  GtkWidget *viewport = gtk_widget_get_parent(desk_find("Tile Palette"));
  g_assert_cmpfloat(
      gtk_adjustment_get_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport))), ==, 0);
}

static void
test_map_without_tiles(void)
{
  desk_write("m.tmj", "{\"layers\":[{\"type\":\"objectgroup\"}], \"width\":2, \"height\":2}");
  desk_open_text("");
  sheen_window_show_file(desk_window(), "m.tmj", (Position){0});
  desk_find("Class");
  desk_click("Pencil");
  DESK_WAIT(desk_shows("First add a layer of tiles"));
  desk_click("More for Layers");
  desk_click("Add a Layer of Tiles");
  g_assert_false(desk_shows("First add a layer of tiles"));
}

#define CHUNK(x, cells) "\n   <chunk x=\"" x "\" y=\"0\" width=\"2\" height=\"1\">" cells "</chunk>"

static void
test_other_chunks_stay(void)
{
  edit_file("m.tmx", TILED(" infinite=\"1\"",
                           LAYER(" encoding=\"csv\">" CHUNK("0", "0,0") CHUNK("18", "0,2"))));
  desk_dot(1, 0);
  g_assert_cmpstr(desk_text(), ==,
                  TILED(" infinite=\"1\"",
                        LAYER(" encoding=\"csv\">" CHUNK("0", "\n0,1\n") CHUNK("18", "0,2"))));
  desk_dot(16, 0);
  assert_holds(
      desk_text(),
      CHUNK("18", "0,2") "\n   <chunk x=\"16\" y=\"0\" width=\"16\" height=\"16\">\n   1,0,0,2,0");
  DESK_WAIT(desk_game_pixel(132, 4) == 0x00FF00 && desk_game_pixel(156, 4) == 0x00FF00);
}

static void
test_only_the_edit_changes_in_json(void)
{
  edit_file("m.tmj", TILED_JSON("false", JSON_LAYER("\"data\":[0,0, 2147483649,\n 0 ,0,0]"), ""));
  desk_stroke(0, 1, 1, 1);
  DESK_WAIT(desk_game_pixel(12, 12) == 0x00FF00);
  desk_choose_in_list("Solidity", "Platform");
  save_all();
  g_assert_cmpstr(desk_read("m.tmj"), ==,
                  TILED_JSON("false", JSON_LAYER("\"data\":[0,0, 2147483649,\n 1 ,1,0]"), ""));
  g_assert_cmpstr(desk_read("t.tsj"), ==,
                  JSON_SET(" \"tiles\":[\n"
                           "        {\n"
                           "         \"id\":0,\n"
                           "         \"properties\":[\n"
                           "                {\n"
                           "                 \"name\":\"platform\",\n"
                           "                 \"type\":\"bool\",\n"
                           "                 \"value\":true\n"
                           "                }]\n"
                           "        }],\n"));
  desk_choose_in_list("Solidity", "Not Solid");
  save_all();
  g_assert_cmpstr(desk_read("t.tsj"), ==,
                  JSON_SET(" \"tiles\":[\n        {\n         \"id\":0\n        }],\n"));
}

static void
test_marked_tiles_keep_their_order(void)
{
  edit_file("m.tmj", TILED_JSON("false", NO_TILES, ""));
  desk_choose_items("Tile Palette", 1, 1);
  desk_choose_in_list("Solidity", "Solid");
  desk_choose_items("Tile Palette", 0, 3);
  desk_choose_in_list("Solidity", "Platform");
  save_all();
  g_assert_true(
      g_pattern_match_simple("*\"id\":0,*\"id\":1,*\"id\":2,*\"id\":3,*", desk_read("t.tsj")));
  g_assert_null(strstr(desk_read("t.tsj"), "solid"));
}

static void
retype(const char *field, const char *text)
{
  desk_click(field);
  desk_press("<Control>a");
  desk_type(text);
}

static void
test_objects_in_json(void)
{
  edit_file("m.json", TILED_JSON("false", NO_TILES, ""));
  desk_type("o");
  desk_dot(0, 0);
  retype("Class", "a \"key\"");
  retype("Properties", "uses = 07; mass = .5; door = a\\b; lit");
  desk_stroke(0, 0, 2, 1);
  assert_holds(desk_text(), "\"type\":\"int\",\n                         \"value\":7\n");
  assert_holds(desk_text(), "\"value\":0.5\n");
  assert_holds(desk_text(), "\"value\":\"a\\\\b\"\n");
  assert_holds(desk_text(), "\"value\":true\n");
  sheen_window_show_page(desk_window(), "console");
  DESK_WAIT(desk_shows("position: (16, 8)") && desk_shows("uses: 7"));

  retype("Properties", "x");
  g_assert_null(strstr(desk_text(), "uses"));
  desk_click("Remove the Object");
  desk_click("More for Layers");
  desk_click("Remove the Layer");
  g_assert_cmpstr(desk_text(), ==,
                  TILED_JSON("false", NO_TILES, " \"nextlayerid\":3,\n \"nextobjectid\":2,\n"));
}

static void
test_layers_in_json(void)
{
  static const char text[] = TILED_JSON("false", NO_TILES, "");
  edit_file("m.tmj", text);
  desk_click("More for Layers");
  desk_click("Add a Layer of Tiles");
  desk_dot(0, 0);
  DESK_WAIT(desk_game_pixel(4, 4) == 0x00FF00);
  desk_click("More for Layers");
  desk_click("Lower the Layer");
  desk_click("Show or Hide the Layer");
  DESK_WAIT(desk_game_pixel(4, 4) == 0);
  g_assert_cmpstr(
      desk_text(), ==,
      TILED_JSON(
          "false",
          "\n        {\n         \"data\":[1, 0, 0,\n            0, 0, 0],\n"
          "         \"height\":2,\n         \"id\":2,\n         \"name\":\"tiles 2\",\n"
          "         \"opacity\":1,\n         \"type\":\"tilelayer\",\n         \"visible\":false,\n"
          "         \"width\":3,\n         \"x\":0,\n         \"y\":0\n        }," NO_TILES,
          " \"nextlayerid\":3,\n"));
  for (int i = 0; i < 4; i++)
    desk_press("<Control>z");
  g_assert_cmpstr(desk_text(), ==, text);
}

static void
test_resizing_json_while_playing(void)
{
  edit_file("m.tmj", TILED_JSON("false", JSON_LAYER("\"data\":[1, 0, 0, 0, 0, 0]"), ""));
  desk_press("F5");
  DESK_WAIT(sheen_session_get_playing(desk_session()) && desk_game_pixel(4, 4) == 0x00FF00);
  desk_click("Size");
  desk_type("4\n");
  desk_dot(3, 1);
  assert_holds(desk_text(), "[1, 0, 0, 0,\n            0, 0, 0, 1], \"height\":2");
  DESK_WAIT(desk_game_pixel(28, 12) == 0x00FF00);
}

static void
test_json_that_is_no_map(void)
{
  desk_write("item.json", "{\"type\": \"map\", \"tilesets\": [], \"price\": 3}");
  desk_write("cut.tmj", "{ \"height\":2,\n \"layers\":[");
  desk_write("old.tmj", "{ \"properties\":{\"speed\":2}}");
  desk_open_text("");
  sheen_window_show_file(desk_window(), "item.json", (Position){0});
  g_assert_nonnull(sheen_window_get_view(desk_window()));
  sheen_window_show_file(desk_window(), "cut.tmj", (Position){0});
  DESK_WAIT(desk_shows("“cut.tmj”, line 2: this is not JSON"));
  sheen_window_show_file(desk_window(), "old.tmj", (Position){0});
  DESK_WAIT(desk_shows("Save it again in Tiled"));
}

static gboolean
cursor_is_near_the_top(void)
{
  GtkTextView *view = GTK_TEXT_VIEW(sheen_window_get_view(desk_window()));
  GdkRectangle seen, cursor;

  gtk_text_view_get_visible_rect(view, &seen);
  gtk_text_view_get_cursor_locations(view, NULL, &cursor, NULL);
  return cursor.y >= seen.y && cursor.y < seen.y + seen.height / 4;
}

static void
test_new_statements_are_in_sight(void)
{
  static const char *const items[] = {"New Map", "New Image", "New Sound", "New Song"};
  g_autofree char *gap = g_strnfill(60, '\n'), *text = g_strconcat("CLS", gap, "CLS\n", NULL);

  desk_write("notes.txt", "");
  desk_open_text(text);
  for (size_t i = 0; i < G_N_ELEMENTS(items); i++) {
    if (i % 2)
      sheen_window_show_file(desk_window(), "notes.txt", (Position){0});
    desk_choose_in_game_menu(items[i]);
    DESK_WAIT(cursor_is_near_the_top());
  }
}

static void
test_marks_by_class(void)
{
  static const char *const sets[] = {
      "<tileset tilewidth=\"8\" tileheight=\"8\"><image source=\"t.png\"/><tile id=\"0\" type=\"Solid\"/><tile id=\"1\" class=\"slope up\"/></tileset>",
      JSON_SET("\"tiles\":[{\"id\":0, \"type\":\"Solid\"}, {\"class\":\"slope up\", \"id\":1}],")};

  edit_file("m.tmx", TILED("", LAYER(" encoding=\"csv\">1,2,0,0,0,0")));
  SheenDocument *set = sheen_session_open_document(desk_session(), "t.tsx", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(sets); i++) {
    sheen_document_replace_all(set, sets[i]);
    desk_settle();
    desk_choose_items("Tile Palette", 0, 0);
    desk_choose_in_list("Solidity", "Not Solid");
    g_assert_null(strstr(sheen_document_get_text(set), "Solid"));
    desk_choose_items("Tile Palette", 1, 1);
    desk_choose_in_list("Solidity", "Platform");
    g_assert_null(strstr(sheen_document_get_text(set), "slope"));
    g_autoptr(EditedMap) map = tiled_map_read(desk_window(), "m.tmx", NULL);
    g_assert_cmpint(edited_map_find_tile(map, 1, NULL)->mark, ==, SOLIDITY_NONE);
    g_assert_cmpint(edited_map_find_tile(map, 2, NULL)->mark, ==, SOLIDITY_PLATFORM);
  }
}

static void
test_transparent_color(void)
{
  edit_file(
      "m.tmx",
      TILED(
          "",
          " <tileset firstgid=\"20\" tilewidth=\"8\" tileheight=\"8\"><image source=\"t.png\" trans=\"00ff00\"/></tileset>" LAYER(
              " encoding=\"csv\">1,20,0,0,0,0")));
  g_autoptr(EditedMap) map = tiled_map_read(desk_window(), "m.tmx", NULL);
  const guchar *plain =
                   cairo_image_surface_get_data(edited_map_find_tile(map, 1, NULL)->picture.sheet),
               *keyed =
                   cairo_image_surface_get_data(edited_map_find_tile(map, 20, NULL)->picture.sheet);

  g_assert_cmpmem(plain, 4, &(guint32){0xFF00FF00}, 4);
  g_assert_cmpmem(keyed, 4, &(guint32){0}, 4);
}

static void
test_templates(void)
{
  desk_write(
      "kinds/gem.tx",
      "<template><tileset firstgid=\"5\" source=\"../t.tsx\"/><object type=\"gem\" gid=\"7\" width=\"8\" height=\"8\"/></template>");
  desk_write("kinds/door.tj",
             "{\"type\":\"template\", \"object\":{\"type\":\"door\", \"width\":8, \"height\":16}}");
  edit_file(
      "m.tmx",
      TILED(
          "",
          LAYER(
              " encoding=\"csv\">0,0,0,0,0,0") "<objectgroup>"
                                               "<object id=\"1\" template=\"kinds/gem.tx\" x=\"0\" y=\"16\"/>"
                                               "<object id=\"2\" template=\"kinds/door.tj\" x=\"16\" y=\"0\" width=\"4\"/></objectgroup>"));
  g_autoptr(EditedMap) map = tiled_map_read(desk_window(), "m.tmx", NULL);
  const EditedObject *objects =
      &g_array_index(g_array_index(map->layers, EditedLayer, 1).objects, EditedObject, 0);

  g_assert_cmpstr(objects[0].class_name, ==, "gem");
  g_assert_cmpuint(objects[0].cell, ==, 3);
  g_assert_true(graphene_rect_equal(&objects[0].box, &GRAPHENE_RECT_INIT(0, 8, 8, 8)));
  g_assert_cmpstr(objects[1].class_name, ==, "door");
  g_assert_true(graphene_rect_equal(&objects[1].box, &GRAPHENE_RECT_INIT(16, 0, 4, 16)));

  desk_type("o");
  desk_stroke(0, 1, 1, 0);
  assert_holds(desk_text(), "<object id=\"1\" template=\"kinds/gem.tx\" x=\"8\" y=\"8\"/>");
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
  desk_add("/maps/flipping-tiles", test_flipping_tiles);
  desk_add("/maps/first-click-in-a-long-palette", test_first_click_in_a_long_palette);
  desk_add("/maps/map-without-tiles", test_map_without_tiles);
  desk_add("/maps/other-chunks-stay", test_other_chunks_stay);
  desk_add("/maps/only-the-edit-changes-in-json", test_only_the_edit_changes_in_json);
  desk_add("/maps/marked-tiles-keep-their-order", test_marked_tiles_keep_their_order);
  desk_add("/maps/objects-in-json", test_objects_in_json);
  desk_add("/maps/layers-in-json", test_layers_in_json);
  desk_add("/maps/resizing-json-while-playing", test_resizing_json_while_playing);
  desk_add("/maps/json-that-is-no-map", test_json_that_is_no_map);
  desk_add("/maps/new-statements-are-in-sight", test_new_statements_are_in_sight);
  desk_add("/maps/marks-by-class", test_marks_by_class);
  desk_add("/maps/transparent-color", test_transparent_color);
  desk_add("/maps/templates", test_templates);
  return desk_run();
}
