/* MAKEMAP. A cell holds a tile or an object, and a tile's marks are properties of the statement. */
#include "ui/maps/string-map.h"

#include <glib/gi18n.h>

#include "ui/pixels/image-statement.h"
#include "ui/studio/sheets.h"

enum { ROWS_AT = 1, IMAGE_AT = 2, LEGEND_AT = 3, MOST_TILES = 4096 };

/* A meaning is a Cell, or this with the index of a class. */
#define OBJECT_MEANING 0x80000000U

static const char *const mark_properties[] = {[SOLIDITY_PLATFORM] = "platform",
                                              [SOLIDITY_SOLID] = "solid",
                                              [SOLIDITY_SLOPE_UP] = "slope_up",
                                              [SOLIDITY_SLOPE_DOWN] = "slope_down"};

static guint32
meaning_of_class(EditedMap *map, const char *name)
{
  guint index = map->classes->len;

  if (!g_ptr_array_find_with_equal_func(map->classes, name, g_str_equal, &index))
    g_ptr_array_add(map->classes, arena_format(&map->arena, "%s", name));
  return OBJECT_MEANING | index;
}

static gboolean
read_meaning(const Node *value, guint32 *meaning, gpointer map)
{
  Constant constant = node_constant(value);

  if (constant.kind == KINDS_STRING && g_utf8_validate(constant.string->text, -1, NULL))
    *meaning = meaning_of_class(map, constant.string->text);
  else if (constant.kind == KINDS_NUMBER && constant.parts[0] >= -1 &&
           constant.parts[0] < LIMIT_MAP_TILE)
    *meaning = (guint32)(constant.parts[0] + 1);
  else
    return FALSE;
  return TRUE;
}

static const char *
marked_letters(const EditedMap *map, Solidity mark)
{
  Constant letters = node_constant(call_property(map->call, mark_properties[mark]));
  return letters.kind == KINDS_STRING && g_utf8_validate(letters.string->text, -1, NULL)
             ? letters.string->text
             : "";
}

/* Writing */

static gunichar
provide_letter(EditedMap *map, guint32 meaning)
{
  const char *name =
      meaning & OBJECT_MEANING ? map->classes->pdata[meaning & ~OBJECT_MEANING] : NULL;
  g_autofree char *text = name ? sheen_quote(name) : g_strdup_printf("%u", meaning - 1);
  char initial[] = {name && g_ascii_isalpha(*name) ? g_ascii_toupper(*name) : '\0', '\0'};

  return lettering_provide(&map->lettering, meaning, text, initial);
}

/* Its legend keeps every letter, since the program may name them. */
static void
apply(EditedMap *map, const Grid *meanings, Edits *edits)
{
  for (int i = 0; i < meanings->width * meanings->height; i++)
    if (meanings->cells[i] && (i == 0 || meanings->cells[i] != meanings->cells[i - 1]) &&
        !provide_letter(map, meanings->cells[i])) {
      edits_free(edits);
      return;
    }
  lettering_set_meanings(&map->lettering, meanings, 0);
  lettering_write(&map->lettering, map->call, LEGEND_AT, edits);
  sheen_session_edit(sheen_window_get_session(map->window), edits->list.items, edits->list.count);
  edits_free(edits);
}

static void
set_cells(EditedMap *map, const EditedLayer *layer, const Grid *cells)
{
  g_auto(Grid) meanings = lettering_get_meanings(&map->lettering, 0);

  for (int i = 0; i < meanings.width * meanings.height; i++)
    if (cells->cells[i] || !(meanings.cells[i] & OBJECT_MEANING))
      meanings.cells[i] = cells->cells[i];
  apply(map, &meanings, &(Edits){0});
}

static void
resize(EditedMap *map, int columns, int rows)
{
  g_auto(Grid) old = lettering_get_meanings(&map->lettering, 0);
  g_auto(Grid) meanings = grid_cut(&old, (GdkRectangle){0, 0, columns, rows});

  apply(map, &meanings, &(Edits){0});
}

static gboolean
has_cell(const Grid *cells, Cell cell)
{
  for (int i = 0; i < cells->width * cells->height; i++)
    if (cells->cells[i] == cell)
      return TRUE;
  return FALSE;
}

static void
mark(EditedMap *map, const EditedSet *set, const Grid *cells, Solidity wanted)
{
  g_auto(Grid) meanings = lettering_get_meanings(&map->lettering, 0);
  PropertyText properties[G_N_ELEMENTS(mark_properties)];
  size_t count = 0;
  Edits edits = {0};

  for (int i = 0; i < cells->width * cells->height && wanted != SOLIDITY_NONE; i++)
    if (cells->cells[i])
      provide_letter(map, cells->cells[i]);
  for (Solidity each = SOLIDITY_PLATFORM; each < G_N_ELEMENTS(mark_properties); each++) {
    g_autoptr(GString) letters = g_string_new(NULL);
    for (guint i = 0; i < map->lettering.legend->len; i++) {
      const LegendEntry *entry = &g_array_index(map->lettering.legend, LegendEntry, i);
      if (entry->meaning && has_cell(cells, entry->meaning)
              ? each == wanted
              : g_utf8_strchr(marked_letters(map, each), -1, entry->letter) != NULL)
        g_string_append_unichar(letters, entry->letter);
    }
    g_autofree char *quoted = sheen_quote(letters->str);
    if (!g_str_equal(letters->str, marked_letters(map, each)))
      properties[count++] = (PropertyText){
          mark_properties[each], letters->len ? arena_format(&map->arena, "%s", quoted) : NULL};
  }
  call_set_properties(map->program, map->call, properties, count, &edits);
  apply(map, &meanings, &edits);
}

static void
set_object_cell(const EditedMap *map, Grid *meanings, const EditedObject *object, guint32 meaning)
{
  grid_set(meanings, (int)object->box.origin.x / map->tile_width,
           (int)object->box.origin.y / map->tile_height, meaning);
}

static void
put_object(EditedMap *map, const EditedLayer *layer, const EditedObject *old,
           const EditedObject *object)
{
  g_auto(Grid) meanings = lettering_get_meanings(&map->lettering, 0);

  /* A class that nothing has any more would stay in the legend for each letter that was typed. */
  for (guint i = 0; old && i < map->lettering.legend->len; i++) {
    LegendEntry *entry = &g_array_index(map->lettering.legend, LegendEntry, i);
    entry->is_spare = entry->meaning == meaning_of_class(map, old->class_name) &&
                      map->lettering.legend_node == call_argument(map->call, LEGEND_AT);
  }
  if (old)
    set_object_cell(map, &meanings, old, 0);
  if (object)
    set_object_cell(map, &meanings, object, meaning_of_class(map, object->class_name));
  apply(map, &meanings, &(Edits){0});
}

static const MapFormat format = {set_cells, resize, mark, put_object};

/* Reading */

gboolean
string_map_find_image(const EditedMap *map, AssetStatement *image)
{
  Constant name = node_constant(call_argument(map->call, IMAGE_AT));
  return name.kind == KINDS_STRING &&
         asset_statement_named(map->program, ASSET_IMAGE, name.string->text, image);
}

static void
read_tiles(EditedMap *map, const AssetStatement *image)
{
  cairo_surface_t *sheet =
      sheen_sheet_cache_get_image(sheen_sheet_cache_of(map->window), map->program, image);
  Cutting cutting =
      image_statement_get_cutting(image->call, sheet ? cairo_image_surface_get_width(sheet) : 1,
                                  sheet ? cairo_image_surface_get_height(sheet) : 1);
  EditedSet *set = edited_map_add_set(map, asset_statement_name(image));

  map->tile_width = cutting.cell_width;
  map->tile_height = cutting.cell_height;
  set->columns = cutting.columns;
  for (int i = 0; sheet && i < MIN(cutting.count, MOST_TILES); i++) {
    EditedTile tile = {(Cell)i + 1,
                       edited_map_keep_picture(map, sheet, cutting_get_cell(&cutting, i))};
    g_array_append_val(set->tiles, tile);
  }
  for (Solidity each = SOLIDITY_PLATFORM; each < G_N_ELEMENTS(mark_properties); each++)
    for (const char *letter = marked_letters(map, each); *letter;
         letter = g_utf8_next_char(letter)) {
      const LegendEntry *entry = lettering_find_letter(&map->lettering, g_utf8_get_char(letter));
      if (entry && entry->meaning - 1 < set->tiles->len)
        g_array_index(set->tiles, EditedTile, entry->meaning - 1).mark = each;
    }
}

EditedMap *
string_map_read(SheenWindow *window, const Program *program, const Node *call, Problem *problem)
{
  g_autoptr(EditedMap) map = edited_map_new(window, &format);
  AssetStatement image;

  map->program = program_ref((Program *)program);
  map->call = call;
  if (!lettering_read(&map->lettering, program, call, ROWS_AT, LEGEND_AT, read_meaning, map,
                      problem))
    return NULL;
  if (!string_map_find_image(map, &image)) {
    problem_set(
        problem,
        _("No line of the program makes or loads the image of its tiles under a plain name"));
    return NULL;
  }
  for (guint i = 0; i < map->lettering.legend->len; i++)
    g_array_index(map->lettering.legend, LegendEntry, i).is_spare = FALSE;
  read_tiles(map, &image);

  g_auto(Grid) meanings = lettering_get_meanings(&map->lettering, 0);
  map->area = grid_bounds(&meanings);
  Grid cells = edited_map_add_layer(map, _("Tiles"), FALSE)->cells;
  GArray *objects = edited_map_add_layer(map, _("Objects"), TRUE)->objects;
  for (int y = 0; y < meanings.height; y++)
    for (int x = 0; x < meanings.width; x++) {
      guint32 meaning = grid_get(&meanings, x, y);
      if (!(meaning & OBJECT_MEANING)) {
        grid_set(&cells, x, y, meaning);
        continue;
      }
      EditedObject object = {map->classes->pdata[meaning & ~OBJECT_MEANING], "",
                             GRAPHENE_RECT_INIT((float)(x * map->tile_width),
                                                (float)(y * map->tile_height),
                                                (float)map->tile_width, (float)map->tile_height)};
      g_array_append_val(objects, object);
    }
  return g_steal_pointer(&map);
}
