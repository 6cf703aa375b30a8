/* Turns a MAKEMAP into a Tiled file, which can have layers and objects with properties. */
#include <glib/gi18n.h>

#include "project/replace.h"
#include "project/trees.h"
#include "ui/maps/string-map.h"
#include "ui/maps/tiled-map.h"
#include "ui/pixels/image-statement.h"
#include "ui/studio/png-file.h"

G_GNUC_PRINTF(2, 3) static void add_escaped(GString *xml, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
  va_end(arguments);
  g_string_append(xml, text);
}

/* Gives its path. No file that is there is replaced. */
static char *
create_file(const EditedMap *map, const char *stem, const char *ending, const GString *contents,
            GError **error)
{
  g_autoptr(GFile) root = sheen_session_get_file(sheen_window_get_session(map->window), "");
  g_autofree char *name = g_strdelimit(g_strconcat(stem, ending, NULL), "/\\:", '-');
  g_autoptr(GFile) file = tree_unused_child(root, name + strspn(name, "."));

  return file_replace(g_file_peek_path(file), contents->str, contents->len, error)
             ? g_file_get_basename(file)
             : NULL;
}

/* A tile's class is its letter, as it was. */
static void
add_set(GString *xml, const EditedMap *map, const AssetStatement *image, const char *image_path)
{
  const EditedSet *set = &g_array_index(map->sets, EditedSet, 0);
  Cutting cutting = image_statement_get_cutting(image->call, G_MAXINT16, G_MAXINT16);

  add_escaped(
      xml,
      " <tileset firstgid=\"1\" name=\"%s\" tilewidth=\"%d\" tileheight=\"%d\" spacing=\"%d\" margin=\"%d\" tilecount=\"%u\" columns=\"%d\">\n  <image source=\"%s\"/>\n",
      set->name, map->tile_width, map->tile_height, cutting.spacing, cutting.margin,
      set->tiles->len, set->columns, image_path);
  for (guint id = 0; id < set->tiles->len; id++) {
    char letter[8] = "";
    Solidity mark = g_array_index(set->tiles, EditedTile, id).mark;
    for (guint i = 0; i < map->lettering.legend->len && !*letter; i++)
      if (g_array_index(map->lettering.legend, LegendEntry, i).meaning == id + 1)
        g_unichar_to_utf8(g_array_index(map->lettering.legend, LegendEntry, i).letter, letter);
    if (*letter && mark)
      add_escaped(
          xml,
          "  <tile id=\"%u\" type=\"%s\">\n   <properties>\n    <property name=\"%s\" type=\"bool\" value=\"true\"/>\n   </properties>\n  </tile>\n",
          id, letter, tiled_mark_names[mark]);
    else if (*letter)
      add_escaped(xml, "  <tile id=\"%u\" type=\"%s\"/>\n", id, letter);
  }
  g_string_append(xml, " </tileset>\n");
}

static GString *
write_map(const EditedMap *map, const AssetStatement *image, const char *image_path)
{
  const EditedLayer *layers = &g_array_index(map->layers, EditedLayer, 0);
  const GArray *objects = layers[1].objects;
  g_autofree char *csv = tiled_write_csv(&layers[0].cells);
  GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");

  add_escaped(
      xml,
      "<map version=\"1.10\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"%d\" height=\"%d\" tilewidth=\"%d\" tileheight=\"%d\" infinite=\"0\" nextlayerid=\"3\" nextobjectid=\"%u\">\n",
      map->area.width, map->area.height, map->tile_width, map->tile_height, objects->len + 1);
  add_set(xml, map, image, image_path);
  add_escaped(
      xml,
      " <layer id=\"1\" name=\"tiles\" width=\"%d\" height=\"%d\">\n  <data encoding=\"csv\">%s</data>\n </layer>\n <objectgroup id=\"2\" name=\"objects\">\n",
      map->area.width, map->area.height, csv);
  for (guint i = 0; i < objects->len; i++) {
    const EditedObject *object = &g_array_index(objects, EditedObject, i);
    add_escaped(xml,
                "  <object id=\"%u\" type=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>\n",
                i + 1, object->class_name, (int)object->box.origin.x, (int)object->box.origin.y,
                map->tile_width, map->tile_height);
  }
  return g_string_append(xml, " </objectgroup>\n</map>\n");
}

/* Replaces the statement up to `end`. */
static void
load_instead(const Node *call, uint32_t end, const char *command, const char *path, Edits *edits)
{
  g_autofree char *file = sheen_quote(path), *name = sheen_quote(call->items->string->text);
  g_autofree char *text = g_strconcat(command, " ", file, ", ", name, NULL);

  edits_add(edits, (Span){call->span.file, call->span.start, end}, text);
}

/* Tiled needs the tiles in a file too. */
static char *
provide_image_file(const EditedMap *map, const AssetStatement *image, Edits *edits, GError **error)
{
  g_auto(Grid) colors = {0};
  Path exact;

  if (image->file &&
      files_find(folder_files(sheen_session_get_folder(sheen_window_get_session(map->window))),
                 image->file, &exact, NULL))
    return g_strdup(exact.text);
  if (image->is_loaded || !image_statement_read(map->program, image->call, &colors, NULL)) {
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                        _("The image of its tiles cannot be read"));
    return NULL;
  }
  g_autoptr(GString) png = png_write(&colors, NULL);
  char *path = create_file(map, asset_statement_name(image), ".png", png, error);
  if (path)
    load_instead(image->call,
                 call_argument(image->call, node_count(image->call->items) - 1)->span.end,
                 "LOADIMG", path, edits);
  return path;
}

char *
string_map_move_to_file(EditedMap *map, GError **error)
{
  SheenSession *session = sheen_window_get_session(map->window);
  AssetStatement image;
  Edits edits = {0};

  string_map_find_image(map, &image);
  g_autofree char *image_path = provide_image_file(map, &image, &edits, error);
  g_autoptr(GString) xml = image_path ? write_map(map, &image, image_path) : NULL;
  char *path = xml ? create_file(map, map->call->items->string->text, ".tmx", xml, error) : NULL;
  if (path) {
    load_instead(map->call, map->call->span.end, "LOADMAP", path, &edits);
    sheen_session_edit(session, edits.list.items, edits.list.count);
    sheen_session_note_files_changed(session);
  }
  edits_free(&edits);
  return path;
}
