#include <glib/gi18n.h>

#include "lang/assist/file-kinds.h"
#include "project/runner/decoder.h"
#include "ui/maps/tiled-map.h"
#include "ui/pixels/image-statement.h"
#include "ui/studio/sheets.h"

enum { MOST_TILES = 16384 };

const char *const tiled_mark_names[] = {"", "platform", "solid", "slope up", "slope down"};

/* Of a file that the markup names. */
static gboolean
find_file(const EditedMap *map, const Markup *markup, const char *written, Path *exact)
{
  g_autofree char *folder = g_path_get_dirname(markup->path),
                  *path = g_build_filename(folder, written, NULL);
  return files_find(folder_files(sheen_session_get_folder(sheen_window_get_session(map->window))),
                    path, exact, NULL);
}

/* Its text is what its document has, or would have. */
static Markup *
open_markup(EditedMap *map, const char *path, Problem *problem)
{
  SheenSession *session = sheen_window_get_session(map->window);
  SheenDocument *open = sheen_session_find_document(session, path);
  g_autoptr(GFile) file = sheen_session_get_file(session, path);
  g_autoptr(SheenDocument) document = open ? g_object_ref(open) : sheen_document_new(file, path);
  g_autoptr(GError) error = NULL;

  if (!open && !sheen_document_load(document, &error)) {
    problem_set(problem, "%s", error->message);
    return NULL;
  }
  Markup *markup = markup_parse(path, sheen_document_get_bytes(document), problem);
  if (markup)
    g_ptr_array_add(map->markups, markup);
  return markup;
}

/* Tile sets */

static cairo_surface_t *
find_sheet(const EditedMap *map, const EditedSet *set, const Element *image)
{
  const char *clear = element_text(image, "trans", "");
  Path exact;
  cairo_surface_t *sheet =
      image && find_file(map, set->markup, element_text(image, "source", ""), &exact)
          ? sheen_sheet_cache_get_file(sheen_sheet_cache_of(map->window), exact.text)
          : NULL;

  return sheet && *clear
             ? sheet_without_color(sheet, (guint32)strtoul(clear + (*clear == '#'), NULL, 16))
             : sheet;
}

Solidity
tiled_mark_named(const char *name)
{
  Solidity mark = SOLIDITY_SLOPE_DOWN;

  while (mark != SOLIDITY_NONE && g_ascii_strcasecmp(name, tiled_mark_names[mark]) != 0)
    mark--;
  return mark;
}

/* As a game reads it: a class or a property gives a mark, and no other takes that away. */
static Solidity
read_mark(const Element *tile)
{
  static const Solidity strongest_first[] = {SOLIDITY_SLOPE_UP, SOLIDITY_SLOPE_DOWN,
                                             SOLIDITY_PLATFORM, SOLIDITY_SOLID};
  gboolean is_given[SOLIDITY_SLOPE_DOWN + 1] = {0};

  is_given[SOLIDITY_SOLID] = element_child(element_child(tile, "objectgroup"), "object") != NULL;
  EACH_ELEMENT (property, element_child(tile, "properties"), "property")
    is_given[tiled_mark_named(element_text(property, "name", ""))] =
        g_str_equal(element_text(property, "value", ""), "true");
  is_given[tiled_mark_named(element_text(tile, tiled_class_attribute(tile), ""))] = TRUE;
  for (size_t i = 0; i < G_N_ELEMENTS(strongest_first); i++)
    if (is_given[strongest_first[i]])
      return strongest_first[i];
  return SOLIDITY_NONE;
}

static void
read_sheet(EditedMap *map, EditedSet *set)
{
  const Element *image = element_child(set->element, "image");
  cairo_surface_t *sheet = find_sheet(map, set, image);
  int width = MAX(element_size(set->element, "tilewidth"), 1),
      height = MAX(element_size(set->element, "tileheight"), 1);
  int margin = element_size(set->element, "margin"),
      spacing = element_size(set->element, "spacing");
  int across = sheet ? cairo_image_surface_get_width(sheet) : element_size(image, "width");
  int down = sheet ? cairo_image_surface_get_height(sheet) : element_size(image, "height");

  set->columns = MAX((across - margin + spacing) / (width + spacing), 1);
  Cutting cutting = {width, height, margin, spacing, set->columns};
  for (int i = 0;
       i < MOST_TILES && i / set->columns < (down - margin + spacing) / (height + spacing); i++) {
    EditedTile tile = {set->first + (Cell)i,
                       edited_map_keep_picture(map, sheet, cutting_get_cell(&cutting, i))};
    g_array_append_val(set->tiles, tile);
  }
}

static int
compare_tiles(gconstpointer a, gconstpointer b)
{
  return (int)((const EditedTile *)a)->cell - (int)((const EditedTile *)b)->cell;
}

static gboolean
read_set(EditedMap *map, const Element *reference, Problem *problem)
{
  const char *source = element_text(reference, "source", NULL);
  Cell first = (Cell)element_size(reference, "firstgid");
  Markup *markup = tiled_markup(map);
  Path exact;

  if (source && !find_file(map, markup, source, &exact))
    return problem_set(problem, _("Its tile set “%s” is not in the game’s folder"), source);
  if (source && !(markup = open_markup(map, exact.text, problem)))
    return FALSE;
  const Element *element = source ? markup->root : reference,
                *offset = element_child(element, "tileoffset");
  EditedSet *set = edited_map_add_set(map, element_text(element, "name", ""));
  *set = (EditedSet){
      set->name, set->tiles,
      0,         {(float)element_number(offset, "x", 0), (float)element_number(offset, "y", 0)},
      markup,    element,
      first};
  if (element_child(element, "image"))
    read_sheet(map, set);

  EACH_ELEMENT (described, element, "tile") {
    const Element *image = element_child(described, "image"),
                  *sized = element_text(described, "width", NULL) ? described : image;
    guint id = (guint)element_size(described, "id");
    GdkRectangle part = {element_size(described, "x"), element_size(described, "y"),
                         element_size(sized, "width"), element_size(sized, "height")};
    EditedTile tile = {first + id, edited_map_keep_picture(map, find_sheet(map, set, image), part),
                       read_mark(described)};
    if (!set->columns)
      g_array_append_val(set->tiles, tile);
    else if (id < set->tiles->len)
      g_array_index(set->tiles, EditedTile, id).mark = tile.mark;
  }
  g_array_sort(set->tiles, compare_tiles);
  return TRUE;
}

/* Layers */

GdkRectangle
tiled_chunk_get_box(const Element *chunk)
{
  return (GdkRectangle){
      (int)CLAMP(element_number(chunk, "x", 0), -LIMIT_MAP_REACH, LIMIT_MAP_REACH),
      (int)CLAMP(element_number(chunk, "y", 0), -LIMIT_MAP_REACH, LIMIT_MAP_REACH),
      element_size(chunk, "width"), element_size(chunk, "height")};
}

static void
survey_chunks(const Element *element, GdkRectangle *area)
{
  GdkRectangle box = tiled_chunk_get_box(element);

  if (g_str_equal(element->tag, "chunk"))
    gdk_rectangle_union(area->width ? area : &box, &box, area);
  EACH_ELEMENT (child, element, NULL)
    survey_chunks(child, area);
}

static gboolean
read_block(const Element *data, const Element *block, Grid *cells)
{
  const char *encoding = element_text(data, "encoding", ""), *next = block->text;
  int count = cells->width * cells->height, found = 0;

  if (g_str_equal(encoding, "base64"))
    return decoder_unpack_cells(next, element_text(data, "compression", ""), cells->cells,
                                (size_t)count);
  EACH_ELEMENT (tile, block, "tile")
    if (found < count)
      cells->cells[found++] = (Cell)(gint64)element_number(tile, "gid", 0);
  while (found < count && g_ascii_isdigit(*(next += strspn(next, ", \t\r\n"))))
    cells->cells[found++] = (Cell)strtoul(next, (char **)&next, 10);
  return found == count;
}

static gboolean
read_cells(const EditedMap *map, EditedLayer *layer)
{
  const Element *data = element_child(layer->element, "data");

  if (!data || !tiled_is_infinite(map))
    return data && read_block(data, data, &layer->cells);
  EACH_ELEMENT (chunk, data, "chunk") {
    GdkRectangle box = tiled_chunk_get_box(chunk);
    g_auto(Grid) block = grid_new(box.width, box.height);
    if (!read_block(data, chunk, &block))
      return FALSE;
    grid_paste(&layer->cells, &block, box.x - map->area.x, box.y - map->area.y);
  }
  return TRUE;
}

gboolean
tiled_property_is_plain(const Element *property)
{
  const char *name = element_text(property, "name", ""),
             *value = element_text(property, "value", NULL);
  return *name && value && !strpbrk(name, "=;\n") && !strpbrk(value, ";\n");
}

/* NULL if it has none. One that cannot be read is for the game to report. */
static const Markup *
find_template(EditedMap *map, const Element *object)
{
  const char *written = element_text(object, "template", NULL);
  Path exact;

  if (written && !g_hash_table_contains(map->templates, written))
    g_hash_table_insert(map->templates, (gpointer)written,
                        find_file(map, tiled_markup(map), written, &exact)
                            ? open_markup(map, exact.text, NULL)
                            : NULL);
  return written ? g_hash_table_lookup(map->templates, written) : NULL;
}

/* A template counts tiles from its own reference to the tile set. */
static Cell
cell_in_map(const EditedMap *map, const Markup *template, Cell cell)
{
  const Element *reference = element_child(template->root, "tileset");
  Path exact;

  if (!find_file(map, template, element_text(reference, "source", ""), &exact))
    return 0;
  for (guint i = 0; i < map->sets->len; i++) {
    const EditedSet *set = &g_array_index(map->sets, EditedSet, i);
    if (g_str_equal(set->markup->path, exact.text))
      return cell - (Cell)element_size(reference, "firstgid") + set->first;
  }
  return 0;
}

static double
inherit_number(const Element *object, const Element *shared, const char *name)
{
  return element_number(object, name, element_number(shared, name, 0));
}

/* The template's properties are not listed, so that editing the list makes no copies of them. */
static EditedObject
read_object(EditedMap *map, const Element *element)
{
  g_autoptr(GString) properties = g_string_new(NULL);
  const Markup *template = find_template(map, element);
  const Element *shared = template ? element_child(template->root, "object") : NULL;
  Cell cell = (Cell)(gint64)inherit_number(element, shared, "gid");
  gboolean has_shared_cell = template && cell && !element_text(element, "gid", NULL);
  double height = inherit_number(element, shared, "height");

  EACH_ELEMENT (property, element_child(element, "properties"), "property")
    if (tiled_property_is_plain(property))
      g_string_append_printf(properties, "%s%s = %s", properties->len ? "; " : "",
                             element_text(property, "name", ""),
                             element_text(property, "value", ""));
  return (EditedObject){
      element_text(element, tiled_class_attribute(element),
                   element_text(shared, tiled_class_attribute(shared), "")),
      arena_format(&map->arena, "%s", properties->str),
      GRAPHENE_RECT_INIT(
          (float)(element_number(element, "x", 0) - (double)map->area.x * map->tile_width),
          (float)(element_number(element, "y", 0) - (double)map->area.y * map->tile_height -
                  (cell ? height : 0)),
          (float)inherit_number(element, shared, "width"), (float)height),
      has_shared_cell ? cell_in_map(map, template, cell) : cell, element};
}

static gboolean
read_layers(EditedMap *map, const Element *group, Problem *problem)
{
  EACH_ELEMENT (element, group, NULL) {
    gboolean has_objects = g_str_equal(element->tag, "objectgroup");
    if (g_str_equal(element->tag, "group") && !read_layers(map, element, problem))
      return FALSE;
    if (!has_objects && !g_str_equal(element->tag, "layer"))
      continue;
    if ((gint64)(map->layers->len + 1) * map->area.width * map->area.height > LIMIT_MAP_CELLS)
      return problem_set(problem, _("It is too large to edit here"));

    EditedLayer *layer = edited_map_add_layer(map, element_text(element, "name", ""), has_objects);
    layer->element = element;
    layer->is_visible = element_number(element, "visible", 1) != 0;
    layer->opacity = CLAMP(element_number(element, "opacity", 1), 0.2, 1);
    layer->offset = GRAPHENE_POINT_INIT((float)element_number(element, "offsetx", 0),
                                        (float)element_number(element, "offsety", 0));
    EACH_ELEMENT (child, has_objects ? element : NULL, "object") {
      EditedObject object = read_object(map, child);
      g_array_append_val(layer->objects, object);
    }
    if (!has_objects && !read_cells(map, layer))
      return problem_set(problem, _("The layer “%s” is damaged. Save the map again in Tiled"),
                         layer->name);
  }
  return TRUE;
}

static gboolean
read_map(EditedMap *map, const Element *root, Problem *problem)
{
  if (!g_str_equal(root->tag, "map") ||
      !g_str_equal(element_text(root, "orientation", "orthogonal"), "orthogonal"))
    return problem_set(
        problem,
        _("Only orthogonal maps are edited here. Edit this one in Tiled, and the game follows each time you save"));
  map->tile_width = MAX(element_size(root, "tilewidth"), 1);
  map->tile_height = MAX(element_size(root, "tileheight"), 1);
  if (tiled_is_infinite(map))
    survey_chunks(root, &map->area);
  if (map->area.width == 0)
    map->area = (GdkRectangle){0, 0, MAX(element_size(root, "width"), 1),
                               MAX(element_size(root, "height"), 1)};
  if ((gint64)map->area.width * map->area.height > LIMIT_MAP_CELLS)
    return problem_set(problem, _("It is too large to edit here"));
  EACH_ELEMENT (reference, root, "tileset")
    if (!read_set(map, reference, problem))
      return FALSE;
  return read_layers(map, root, problem);
}

EditedMap *
tiled_map_read(SheenWindow *window, const char *path, Problem *problem)
{
  g_autoptr(EditedMap) map = edited_map_new(window, &tiled_format);
  const Markup *markup = open_markup(map, path, problem);

  return markup && read_map(map, markup->root, problem) ? g_steal_pointer(&map) : NULL;
}

gboolean
tiled_is_map_file(const char *path, const char *text)
{
  if (file_has_ending(path, "json"))
    return !text || file_kind_with_text(path, text) == FILE_KIND_MAP;
  return file_has_ending(path, "tmx") || file_has_ending(path, "tmj");
}
