/* Each edit of a Tiled file touches only the elements that it is about. */
#include <math.h>
#include <zstd.h>

#include "ui/maps/tiled-map.h"
#include "ui/rewrite.h"

static void
apply(const EditedMap *map, Markup *markup)
{
  SheenDocument *document =
      sheen_session_open_document(sheen_window_get_session(map->window), markup->path, NULL);
  GtkTextIter start;

  if (!document || !g_bytes_equal(sheen_document_get_bytes(document), markup->source))
    return;
  const Edits *edits = markup_finish(markup);
  gtk_text_buffer_get_start_iter(GTK_TEXT_BUFFER(document), &start);
  g_autoptr(Rewrite) rewrite =
      rewrite_new(&start, markup->source, edits->list.items, edits->list.count);
  rewrite_advance(rewrite, G_MAXINT64);
}

static const char *
number_text(EditedMap *map, double number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  return arena_format(&map->arena, "%s", g_ascii_formatd(digits, sizeof digits, "%.10g", number));
}

/* Cells */

char *
tiled_write_csv(const Grid *cells)
{
  GString *text = g_string_new("\n");
  int count = cells->width * cells->height;

  for (int i = 0; i < count; i++) {
    char digits[12], *first = digits + sizeof digits;
    for (guint32 rest = cells->cells[i]; rest > 0 || first == digits + sizeof digits; rest /= 10)
      *--first = (char)('0' + rest % 10);
    g_string_append_len(text, first, digits + sizeof digits - first);
    g_string_append(text, i + 1 == count ? "\n" : (i + 1) % cells->width ? "," : ",\n");
  }
  return g_string_free(text, FALSE);
}

static char *
pack(const Grid *cells, const char *compression)
{
  g_auto(Grid) stored = grid_copy(cells);
  gsize size = (gsize)(cells->width * cells->height) * sizeof(Cell),
        room = ZSTD_compressBound(size) + 1024, packed_size = size;
  g_autofree guchar *packed = g_malloc(room);

  for (gsize i = 0; i < size / sizeof(Cell); i++)
    stored.cells[i] = GUINT32_TO_LE(stored.cells[i]);
  if (g_str_equal(compression, "zstd")) {
    packed_size = ZSTD_compress(packed, room, stored.cells, size, 0);
  } else if (*compression) {
    g_autoptr(GZlibCompressor) zlib =
        g_zlib_compressor_new(g_str_equal(compression, "gzip") ? G_ZLIB_COMPRESSOR_FORMAT_GZIP
                                                               : G_ZLIB_COMPRESSOR_FORMAT_ZLIB,
                              -1);
    g_converter_convert(G_CONVERTER(zlib), stored.cells, size, packed, room,
                        G_CONVERTER_INPUT_AT_END, &(gsize){0}, &packed_size, NULL);
  } else {
    memcpy(packed, stored.cells, size);
  }
  return g_base64_encode(packed, packed_size);
}

/* In the form that the layer has. `indent` is that of the element which holds them. */
static void
add_block(GString *xml, const Element *data, const Grid *cells, const char *indent)
{
  const char *encoding = element_text(data, "encoding", "");
  g_autofree char *text = g_str_equal(encoding, "csv") ? tiled_write_csv(cells)
                          : *encoding ? pack(cells, element_text(data, "compression", ""))
                                      : NULL;

  if (g_str_equal(encoding, "csv")) {
    g_string_append(xml, text);
    return;
  }
  if (text)
    g_string_append_printf(xml, "\n%s %s", indent, text);
  for (int i = 0; !text && i < cells->width * cells->height; i++)
    g_string_append_printf(xml, cells->cells[i] ? "\n%s <tile gid=\"%u\"/>" : "\n%s <tile/>",
                           indent, cells->cells[i]);
  g_string_append_printf(xml, "\n%s", indent);
}

static void
write_block(Markup *markup, const Element *data, const Element *block, const Grid *cells)
{
  g_autoptr(GString) text = g_string_new(NULL);

  add_block(text, data, cells, markup_get_indent(markup, block));
  markup_set_text(markup, block, text->str);
}

static const Element *
last_child(const Element *parent)
{
  const Element *last = NULL;
  EACH_ELEMENT (child, parent, NULL)
    last = child;
  return last;
}

static gboolean
differ_in(const Grid *a, const Grid *b, GdkRectangle box)
{
  g_auto(Grid) part_of_a = grid_cut(a, box), part_of_b = grid_cut(b, box);
  return !grid_equal(&part_of_a, &part_of_b);
}

/* Wherever the cells are not as `written`, or everywhere if that is NULL. */
static void
add_chunks(EditedMap *map, const Element *data, const Grid *cells, const Grid *written)
{
  g_autoptr(GString) xml = g_string_new(NULL);

  for (int y = 0; y < cells->height; y += CHUNK_SIDE)
    for (int x = 0; x < cells->width; x += CHUNK_SIDE) {
      GdkRectangle box = {x, y, CHUNK_SIDE, CHUNK_SIDE};
      if (written && !differ_in(cells, written, box))
        continue;
      g_auto(Grid) chunk = grid_cut(cells, box);
      g_string_append_printf(xml, "\n<chunk x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\">",
                             map->area.x + x, map->area.y + y, CHUNK_SIDE, CHUNK_SIDE);
      add_block(xml, data, &chunk, "");
      g_string_append(xml, "</chunk>");
    }
  if (xml->len > 0)
    markup_insert(tiled_markup(map), data, last_child(data), xml->str + 1);
}

/* An infinite map is as large as its chunks reach, so the empty ones are written too. */
static void
write_all_cells(EditedMap *map, const Element *data, const Grid *cells)
{
  if (!tiled_is_infinite(map)) {
    write_block(tiled_markup(map), data, data, cells);
    return;
  }
  EACH_ELEMENT (chunk, data, "chunk")
    markup_remove(tiled_markup(map), chunk);
  add_chunks(map, data, cells, NULL);
}

static void
write_changed_chunks(EditedMap *map, const Element *data, const Grid *old, const Grid *cells)
{
  g_auto(Grid) written = grid_copy(old);

  EACH_ELEMENT (chunk, data, "chunk") {
    GdkRectangle box = tiled_chunk_get_box(chunk);
    box.x -= map->area.x;
    box.y -= map->area.y;
    if (!differ_in(cells, old, box))
      continue;
    g_auto(Grid) block = grid_cut(cells, box);
    write_block(tiled_markup(map), data, chunk, &block);
    grid_paste(&written, &block, box.x, box.y);
  }
  add_chunks(map, data, cells, &written);
}

static void
set_cells(EditedMap *map, const EditedLayer *layer, const Grid *cells)
{
  const Element *data = element_child(layer->element, "data");

  if (tiled_is_infinite(map) && element_child(data, "chunk"))
    write_changed_chunks(map, data, &layer->cells, cells);
  else
    write_all_cells(map, data, cells);
  apply(map, tiled_markup(map));
}

/* Tiled transposes a tile before it flips it, and a turn is a transposition and a flip. */
static Cell
transform_cell(Cell cell, GridTransform transform)
{
  if (transform != GRID_TURN_RIGHT)
    return cell ^ (transform == GRID_FLIP_X ? CELL_FLIP_X : CELL_FLIP_Y);
  return ((cell & ~(CELL_FLIP_X | CELL_FLIP_Y)) ^ CELL_TRANSPOSED) |
         (cell & CELL_FLIP_Y ? 0 : CELL_FLIP_X) | (cell & CELL_FLIP_X ? CELL_FLIP_Y : 0);
}

static void
resize(EditedMap *map, int columns, int rows)
{
  Markup *markup = tiled_markup(map);
  const char *size[] = {"width", number_text(map, columns), "height", number_text(map, rows), NULL};

  markup_set_attributes(markup, markup->root, size);
  for (guint i = 0; i < map->layers->len; i++) {
    const EditedLayer *layer = &g_array_index(map->layers, EditedLayer, i);
    if (layer->objects)
      continue;
    g_auto(Grid) cells = grid_cut(&layer->cells, (GdkRectangle){0, 0, columns, rows});
    markup_set_attributes(markup, layer->element, size);
    write_all_cells(map, element_child(layer->element, "data"), &cells);
  }
  apply(map, markup);
}

/* Properties */

/* `removed` are some of the owner's properties. `added` has each new one after a line end. */
static void
change_properties(Markup *markup, const Element *owner, const GPtrArray *removed, const char *added)
{
  const Element *list = element_child(owner, "properties"), *kept = NULL;

  EACH_ELEMENT (property, list, NULL)
    kept = g_ptr_array_find((GPtrArray *)removed, property, NULL) ? kept : property;
  if (list && !kept && !*added) {
    markup_remove(markup, list);
    return;
  }
  for (guint i = 0; i < removed->len; i++)
    markup_remove(markup, removed->pdata[i]);
  if (*added && list) {
    markup_insert(markup, list, last_child(list), added + 1);
  } else if (*added) {
    g_autoptr(GString) xml = g_string_new(added);
    g_string_replace(xml, "\n", "\n ", 0);
    markup_insert(markup, owner, NULL,
                  g_string_append(g_string_prepend(xml, "<properties>"), "\n</properties>")->str);
  }
}

static const char *
type_of_value(const char *value)
{
  static const char *const types[][2] = {{"^(true|false)$", "bool"},
                                         {"^-?[0-9]{1,9}$", "int"},
                                         {"^-?[0-9]*\\.?[0-9]+$", "float"},
                                         {"^#([[:xdigit:]]{2}){3,4}$", "color"}};

  for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
    if (g_regex_match_simple(types[i][0], value, 0, 0))
      return types[i][1];
  return NULL;
}

static void
add_property(GString *xml, const char *name, const char *type, const char *value)
{
  g_autofree char *line =
      type ? g_markup_printf_escaped("\n<property name=\"%s\" type=\"%s\" value=\"%s\"/>", name,
                                     type, value)
           : g_markup_printf_escaped("\n<property name=\"%s\" value=\"%s\"/>", name, value);
  g_string_append(xml, line);
}

/* A name with no value is a flag that is set. */
static void
set_properties(Markup *markup, const Element *owner, const char *text)
{
  g_auto(GStrv) items = g_strsplit(text, ";", 0);
  g_autoptr(GPtrArray) removed = g_ptr_array_new();
  g_autoptr(GString) added = g_string_new(NULL);

  EACH_ELEMENT (property, element_child(owner, "properties"), "property")
    if (tiled_property_is_plain(property))
      g_ptr_array_add(removed, (gpointer)property);
  for (char **item = items; *item; item++) {
    g_auto(GStrv) parts = g_strsplit(g_strstrip(*item), "=", 2);
    if (!parts[0] || !*g_strstrip(parts[0]))
      continue;
    const char *value = parts[1] ? g_strstrip(parts[1]) : "true";
    const Element *old = NULL;
    for (guint i = 0; i < removed->len && !old; i++)
      old = g_str_equal(element_text(removed->pdata[i], "name", ""), parts[0])
                ? g_ptr_array_steal_index(removed, i)
                : NULL;
    const char *type = element_text(old, "type", ""), *guessed = type_of_value(value);
    gboolean keeps_type =
        g_str_equal(type, "file") || (g_strcmp0(guessed, "int") == 0 &&
                                      (g_str_equal(type, "object") || g_str_equal(type, "float")));
    if (!old)
      add_property(added, parts[0], guessed, value);
    else if (!g_str_equal(element_text(old, "value", ""), value))
      markup_set_attributes(
          markup, old, (const char *[]){"type", keeps_type ? type : guessed, "value", value, NULL});
  }
  change_properties(markup, owner, removed, added->str);
}

static void
mark_tile(Markup *markup, const Element *tile, Solidity wanted)
{
  Solidity of_class = tiled_mark_named(element_text(tile, tiled_class_attribute(tile), ""));
  g_autoptr(GPtrArray) removed = g_ptr_array_new();
  g_autoptr(GString) added = g_string_new(NULL);

  if (of_class != SOLIDITY_NONE && of_class != wanted)
    markup_set_attributes(markup, tile, (const char *[]){tiled_class_attribute(tile), NULL, NULL});
  EACH_ELEMENT (property, element_child(tile, "properties"), "property")
    if (tiled_mark_named(element_text(property, "name", "")) != SOLIDITY_NONE)
      g_ptr_array_add(removed, (gpointer)property);
  if (wanted != SOLIDITY_NONE || element_child(tile, "objectgroup"))
    add_property(added, tiled_mark_names[wanted ? wanted : SOLIDITY_SOLID], "bool",
                 wanted ? "true" : "false");
  change_properties(markup, tile, removed, added->str);
}

/* The <tile> with that ID, or else the element that it would follow. Tiled takes the order of these
 * for that of its palette. */
static const Element *
find_tile_place(const Element *set, int id)
{
  const Element *place = element_child(set, "image");

  EACH_ELEMENT (tile, set, "tile") {
    if (element_size(tile, "id") == id)
      return tile;
    place = element_size(tile, "id") < id ? tile : place;
  }
  return place;
}

static void
add_tiles(const EditedSet *set, const Element *after, GString *xml)
{
  if (xml->len > 0)
    markup_insert(set->markup, set->element, after, xml->str + 1);
  g_string_truncate(xml, 0);
}

static void
mark(EditedMap *map, const EditedSet *set, const Grid *cells, Solidity wanted)
{
  const Element *after = NULL;
  g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
  g_autoptr(GString) added = g_string_new(NULL);

  for (int i = 0; i < cells->width * cells->height; i++)
    g_hash_table_add(chosen, (gpointer)edited_map_find_tile(map, cells->cells[i], NULL));
  for (guint i = 0; i < set->tiles->len; i++) {
    const EditedTile *tile = &g_array_index(set->tiles, EditedTile, i);
    if (tile->mark == wanted || !g_hash_table_contains(chosen, tile))
      continue;
    int id = (int)(tile->cell - set->first);
    const Element *place = find_tile_place(set->element, id);
    if (g_str_equal(place->tag, "tile") && element_size(place, "id") == id) {
      mark_tile(set->markup, place, wanted);
      continue;
    }
    if (place != after)
      add_tiles(set, after, added);
    after = place;
    g_string_append_printf(
        added,
        "\n<tile id=\"%d\">\n <properties>\n  <property name=\"%s\" type=\"bool\" value=\"true\"/>\n </properties>\n</tile>",
        id, tiled_mark_names[wanted]);
  }
  add_tiles(set, after, added);
  apply(map, set->markup);
}

/* Objects and layers */

static int
highest_id(const Element *element, gboolean of_objects)
{
  gboolean counts = of_objects ? g_str_equal(element->tag, "object")
                               : g_str_has_suffix(element->tag, "layer") ||
                                     g_str_has_suffix(element->tag, "group");
  int highest = counts ? element_size(element, "id") : 0;

  EACH_ELEMENT (child, element, NULL) {
    int inner = highest_id(child, of_objects);
    highest = MAX(highest, inner);
  }
  return highest;
}

static int
take_id(EditedMap *map, gboolean of_object)
{
  const char *counter = of_object ? "nextobjectid" : "nextlayerid";
  Markup *markup = tiled_markup(map);
  int least = highest_id(markup->root, of_object) + 1,
      id = MAX(element_size(markup->root, counter), least);

  markup_set_attributes(markup, markup->root,
                        (const char *[]){counter, number_text(map, id + 1), NULL});
  return id;
}

static void
put_object(EditedMap *map, const EditedLayer *layer, const EditedObject *old,
           const EditedObject *object)
{
  Markup *markup = tiled_markup(map);

  if (!object) {
    markup_remove(markup, old->element);
  } else if (!old) {
    g_autofree char *xml = g_markup_printf_escaped(
        "<object id=\"%d\" type=\"%s\" x=\"%s\" y=\"%s\" width=\"%d\" height=\"%d\"/>",
        take_id(map, TRUE), object->class_name,
        number_text(map, object->box.origin.x + (double)map->area.x * map->tile_width),
        number_text(map, object->box.origin.y + (double)map->area.y * map->tile_height),
        map->tile_width, map->tile_height);
    markup_insert(markup, layer->element, last_child(layer->element), xml);
  } else if (!g_str_equal(old->properties, object->properties)) {
    set_properties(markup, old->element, object->properties);
  } else if (!g_str_equal(old->class_name, object->class_name)) {
    markup_set_attributes(markup, old->element,
                          (const char *[]){tiled_class_attribute(old->element),
                                           *object->class_name ? object->class_name : NULL, NULL});
  } else {
    markup_set_attributes(
        markup, old->element,
        (const char *[]){"x",
                         number_text(map, element_number(old->element, "x", 0) +
                                              roundf(object->box.origin.x - old->box.origin.x)),
                         "y",
                         number_text(map, element_number(old->element, "y", 0) +
                                              roundf(object->box.origin.y - old->box.origin.y)),
                         NULL});
  }
  apply(map, markup);
}

/* Tiled gives a whole map the form of its last layer, so a new one is written as the others are. */
static char *
write_empty_data(EditedMap *map)
{
  const Element *model = NULL;
  g_auto(Grid) cells = grid_new(map->area.width, map->area.height);

  for (guint i = 0; i < map->layers->len && !model; i++)
    model = element_child(g_array_index(map->layers, EditedLayer, i).element, "data");
  gboolean is_base64 = g_str_equal(element_text(model, "encoding", ""), "base64");
  const char *compression = element_text(model, "compression", "");
  g_autofree char *text = tiled_is_infinite(map) ? g_strdup("")
                          : is_base64            ? pack(&cells, compression)
                                                 : tiled_write_csv(&cells);
  return is_base64 && *compression
             ? g_markup_printf_escaped("<data encoding=\"base64\" compression=\"%s\">%s</data>",
                                       compression, text)
             : g_strdup_printf("<data encoding=\"%s\">%s</data>", is_base64 ? "base64" : "csv",
                               text);
}

static void
add_layer(EditedMap *map, const Element *below, gboolean has_objects, const char *name)
{
  Markup *markup = tiled_markup(map);
  g_autofree char *data = has_objects ? NULL : write_empty_data(map),
                  *escaped = g_markup_escape_text(name, -1);
  int id = take_id(map, FALSE);
  g_autofree char *xml =
      has_objects ? g_strdup_printf("<objectgroup id=\"%d\" name=\"%s\"/>", id, escaped)
                  : g_strdup_printf(
                        "<layer id=\"%d\" name=\"%s\" width=\"%d\" height=\"%d\">\n %s\n</layer>",
                        id, escaped, map->area.width, map->area.height, data);

  markup_insert(markup, below ? below->parent : markup->root,
                below ? below : last_child(markup->root), xml);
}

/* The layer or group that is next above or below it, in the same group. */
static const Element *
find_neighbor(const Element *layer, gboolean is_above)
{
  const Element *found = NULL;

  EACH_ELEMENT (other, layer->parent, NULL)
    if ((g_str_has_suffix(other->tag, "layer") || g_str_has_suffix(other->tag, "group")) &&
        (is_above ? !found && other->start > layer->start : other->start < layer->start))
      found = other;
  return found;
}

static void
edit_layer(EditedMap *map, const EditedLayer *layer, LayerEdit edit, const char *name)
{
  Markup *markup = tiled_markup(map);
  const Element *element = layer ? layer->element : NULL,
                *neighbor = element ? find_neighbor(element, edit == LAYER_RAISE) : NULL;

  if (edit <= LAYER_ADD_OBJECTS) {
    add_layer(map, element, edit == LAYER_ADD_OBJECTS, name);
  } else if (!element) {
    return;
  } else if (edit == LAYER_RENAME) {
    markup_set_attributes(markup, element, (const char *[]){"name", name, NULL});
  } else if (edit == LAYER_TOGGLE) {
    markup_set_attributes(markup, element,
                          (const char *[]){"visible", layer->is_visible ? "0" : NULL, NULL});
  } else if (edit == LAYER_REMOVE) {
    markup_remove(markup, element);
  } else if (neighbor) {
    markup_replace(markup, element, markup_get_source(markup, neighbor));
    markup_replace(markup, neighbor, markup_get_source(markup, element));
  }
  apply(map, markup);
}

const MapFormat tiled_format = {set_cells, resize, mark, put_object, edit_layer, transform_cell};
