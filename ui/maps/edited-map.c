#include "ui/maps/edited-map.h"

#include <math.h>

#include "ui/studio/board.h"
#include "ui/studio/sheets.h"

enum { LEAST_CELL_FOR_NAMES = 12, MOST_CELLS_DRAWN_SHARP = 12000 };

static void
clear_set(gpointer set)
{
  g_array_unref(((EditedSet *)set)->tiles);
}

static void
clear_layer(gpointer data)
{
  EditedLayer *layer = data;

  grid_clear(&layer->cells);
  g_clear_pointer(&layer->objects, g_array_unref);
}

EditedMap *
edited_map_new(SheenWindow *window, const MapFormat *format)
{
  EditedMap *map = g_new(EditedMap, 1);

  *map =
      (EditedMap){format,
                  window,
                  .sets = g_array_new(FALSE, FALSE, sizeof(EditedSet)),
                  .layers = g_array_new(FALSE, FALSE, sizeof(EditedLayer)),
                  .sheets = g_ptr_array_new_with_free_func((GDestroyNotify)cairo_surface_destroy),
                  .markups = g_ptr_array_new_with_free_func((GDestroyNotify)markup_free),
                  .templates = g_hash_table_new(g_str_hash, g_str_equal),
                  .classes = g_ptr_array_new()};
  g_array_set_clear_func(map->sets, clear_set);
  g_array_set_clear_func(map->layers, clear_layer);
  return map;
}

void
edited_map_free(EditedMap *map)
{
  g_array_unref(map->sets);
  g_array_unref(map->layers);
  g_ptr_array_unref(map->sheets);
  g_hash_table_unref(map->templates);
  g_ptr_array_unref(map->markups);
  g_ptr_array_unref(map->classes);
  lettering_clear(&map->lettering);
  program_unref(map->program);
  arena_free(&map->arena);
  g_free(map);
}

EditedSet *
edited_map_add_set(EditedMap *map, const char *name)
{
  EditedSet set = {name, g_array_new(FALSE, FALSE, sizeof(EditedTile))};
  return &g_array_index(g_array_append_val(map->sets, set), EditedSet, map->sets->len - 1);
}

EditedLayer *
edited_map_add_layer(EditedMap *map, const char *name, gboolean has_objects)
{
  EditedLayer layer = {name, TRUE, .opacity = 1};

  if (has_objects)
    layer.objects = g_array_new(FALSE, FALSE, sizeof(EditedObject));
  else
    layer.cells = grid_new(map->area.width, map->area.height);
  g_array_append_val(map->layers, layer);
  return &g_array_index(map->layers, EditedLayer, map->layers->len - 1);
}

TilePicture
edited_map_keep_picture(EditedMap *map, cairo_surface_t *sheet, GdkRectangle part)
{
  if (sheet && (map->sheets->len == 0 || map->sheets->pdata[map->sheets->len - 1] != sheet))
    g_ptr_array_add(map->sheets, cairo_surface_reference(sheet));
  return (TilePicture){sheet, part};
}

static int
compare_tiles(const void *cell, const void *tile)
{
  Cell a = *(const Cell *)cell, b = ((const EditedTile *)tile)->cell;
  return (a > b) - (a < b);
}

const EditedTile *
edited_map_find_tile(const EditedMap *map, Cell cell, const EditedSet **set)
{
  cell &= CELL_TILE_BITS;
  for (guint i = map->sets->len; cell && i-- > 0;) {
    const EditedSet *candidate = &g_array_index(map->sets, EditedSet, i);
    const EditedTile *tile = candidate->tiles->len
                                 ? bsearch(&cell, candidate->tiles->data, candidate->tiles->len,
                                           sizeof *tile, compare_tiles)
                                 : NULL;
    if (tile && set)
      *set = candidate;
    if (tile)
      return tile;
  }
  return NULL;
}

/* Drawing */

static void
draw_mark(cairo_t *cr, Solidity mark, double x, double y, double size)
{
  if (mark == SOLIDITY_NONE)
    return;
  cairo_move_to(cr, x + (mark == SOLIDITY_SLOPE_UP) * size, y);
  cairo_line_to(cr, x + (mark != SOLIDITY_SLOPE_DOWN) * size, y);
  cairo_line_to(cr, x + size, y + (mark == SOLIDITY_PLATFORM ? size / 3 : size));
  cairo_line_to(cr, x, y + (mark == SOLIDITY_PLATFORM ? size / 3 : size));
  cairo_close_path(cr);
}

void
edited_tile_draw(const EditedTile *tile, cairo_t *cr)
{
  GdkRectangle part = tile->picture.part;
  float side = (float)MAX(MAX(part.width, part.height), 1), width = (float)part.width / side,
        height = (float)part.height / side;

  sheet_draw_backdrop(cr, 1, 1);
  if (tile->picture.sheet)
    sheet_draw(cr, tile->picture.sheet, part,
               GRAPHENE_RECT_INIT((1 - width) / 2, (1 - height) / 2, width, height), 1);
  draw_mark(cr, tile->mark, 0.6, 0.6, 0.32);
  cairo_set_source_rgb(cr, 1, 0.3, 0.3);
  cairo_fill_preserve(cr);
  cairo_identity_matrix(cr);
  cairo_set_line_width(cr, 1);
  cairo_set_source_rgb(cr, 1, 1, 1);
  cairo_stroke(cr);
}

/* Makes the box the square of one unit, flipped and turned as the cell is. */
static void
enter_cell(cairo_t *cr, Cell cell, graphene_rect_t box)
{
  cairo_translate(cr, box.origin.x + box.size.width / 2, box.origin.y + box.size.height / 2);
  cairo_scale(cr, cell & CELL_FLIP_X ? -box.size.width : box.size.width,
              cell & CELL_FLIP_Y ? -box.size.height : box.size.height);
  if (cell & CELL_TRANSPOSED)
    cairo_transform(cr, &(cairo_matrix_t){0, 1, 1, 0, 0, 0});
  cairo_translate(cr, -0.5, -0.5);
}

/* A platform is on top however its tile is turned. */
static void
shade_solid(cairo_t *cr, Solidity mark, Cell cell, int x, int y)
{
  cairo_save(cr);
  enter_cell(cr, mark == SOLIDITY_PLATFORM ? 0 : cell,
             GRAPHENE_RECT_INIT((float)x, (float)y, 1, 1));
  draw_mark(cr, mark, 0, 0, 1);
  cairo_set_source_rgba(cr, 1, 0.2, 0.2, 0.45);
  cairo_fill(cr);
  cairo_restore(cr);
}

static void
draw_picture(cairo_t *cr, const TilePicture *picture, Cell cell, graphene_rect_t box, double alpha)
{
  if (!picture->sheet || !(cell & ~CELL_TILE_BITS)) {
    if (picture->sheet)
      sheet_draw(cr, picture->sheet, picture->part, box, alpha);
    return;
  }
  if (box.size.width <= 0 || box.size.height <= 0)
    return;
  cairo_save(cr);
  enter_cell(cr, cell, box);
  sheet_draw(cr, picture->sheet, picture->part, GRAPHENE_RECT_INIT(0, 0, 1, 1), alpha);
  cairo_restore(cr);
}

static guint32
color_of_tile(const EditedTile *tile)
{
  const TilePicture *picture = tile ? &tile->picture : NULL;
  int x = picture ? picture->part.x + picture->part.width / 2 : 0,
      y = picture ? picture->part.y + picture->part.height / 2 : 0;

  if (!picture || !picture->sheet || x >= cairo_image_surface_get_width(picture->sheet) ||
      y >= cairo_image_surface_get_height(picture->sheet))
    return 0;
  guint32 argb = ((const guint32 *)(const void *)cairo_image_surface_get_data(
      picture->sheet))[y * cairo_image_surface_get_width(picture->sheet) + x];
  return argb << 8 | argb >> 24;
}

/* From far away, a tile is the color of its middle. */
static void
draw_distant_cells(const EditedMap *map, cairo_t *cr, const Grid *cells, GdkRectangle seen,
                   double alpha)
{
  g_auto(Grid) colors = grid_cut(cells, seen);

  for (int i = 0; i < colors.width * colors.height; i++)
    colors.cells[i] = color_of_tile(edited_map_find_tile(map, colors.cells[i], NULL));
  cairo_surface_t *sheet = sheet_of_colors(&colors);
  sheet_draw(
      cr, sheet, grid_bounds(&colors),
      GRAPHENE_RECT_INIT((float)seen.x, (float)seen.y, (float)seen.width, (float)seen.height),
      alpha);
  cairo_surface_destroy(sheet);
}

static void
draw_cells(const EditedMap *map, cairo_t *cr, const Grid *cells, double alpha, gboolean shows_marks)
{
  GdkRectangle seen = board_visible_cells(cr, cells);
  float across = (float)map->tile_width, down = (float)map->tile_height;

  if (seen.width * seen.height > MOST_CELLS_DRAWN_SHARP) {
    draw_distant_cells(map, cr, cells, seen, alpha);
    return;
  }
  for (int y = seen.y; y < seen.y + seen.height; y++)
    for (int x = seen.x; x < seen.x + seen.width; x++) {
      const EditedSet *set = NULL;
      const EditedTile *tile = edited_map_find_tile(map, grid_get(cells, x, y), &set);
      if (!tile)
        continue;
      float width = (float)tile->picture.part.width / across,
            height = (float)tile->picture.part.height / down;
      draw_picture(cr, &tile->picture, grid_get(cells, x, y),
                   GRAPHENE_RECT_INIT((float)x + set->offset.x / across,
                                      (float)y + 1 - height + set->offset.y / down, width, height),
                   alpha);
      if (shows_marks)
        shade_solid(cr, tile->mark, grid_get(cells, x, y), x, y);
    }
}

void
edited_map_draw_stamp(const EditedMap *map, cairo_t *cr, const Grid *stamp, int x, int y)
{
  cairo_save(cr);
  cairo_translate(cr, x, y);
  draw_cells(map, cr, stamp, 0.7, FALSE);
  cairo_restore(cr);
}

graphene_rect_t
edited_object_get_box(const EditedMap *map, const EditedObject *object)
{
  graphene_rect_t box;

  graphene_rect_scale(&object->box, 1 / (float)map->tile_width, 1 / (float)map->tile_height, &box);
  graphene_rect_inset(&box, MIN(box.size.width - 0.5f, 0) / 2, MIN(box.size.height - 0.5f, 0) / 2);
  return box;
}

static void
draw_name(cairo_t *cr, const char *name, graphene_rect_t box)
{
  double x = box.origin.x + box.size.width / 2, y = box.origin.y;
  int width = 0, height = 0;

  cairo_user_to_device(cr, &x, &y);
  cairo_save(cr);
  cairo_identity_matrix(cr);
  g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
  PangoFontDescription *font = pango_font_description_from_string("Sans 9px");
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);
  pango_layout_set_text(layout, name, -1);
  pango_layout_get_pixel_size(layout, &width, &height);
  cairo_translate(cr, round(x - width / 2.0), round(y - height - 1));
  cairo_rectangle(cr, -2, 0, width + 4, height);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.65);
  cairo_fill(cr);
  cairo_set_source_rgb(cr, 1, 1, 1);
  pango_cairo_show_layout(cr, layout);
  cairo_restore(cr);
}

/* One with a picture needs a frame only where it can be picked. */
static void
draw_objects(const EditedMap *map, cairo_t *cr, const GArray *objects, gboolean is_current)
{
  for (guint i = 0; i < objects->len; i++) {
    const EditedObject *object = &g_array_index(objects, EditedObject, i);
    const EditedTile *tile = edited_map_find_tile(map, object->cell, NULL);
    graphene_rect_t box = edited_object_get_box(map, object);
    if (tile)
      draw_picture(cr, &tile->picture, object->cell, box, 1);
    if (tile && !is_current)
      continue;
    cairo_rectangle(cr, box.origin.x, box.origin.y, box.size.width, box.size.height);
    cairo_set_source_rgba(cr, 1, 0.75, 0.2, tile ? 0 : 0.3);
    cairo_fill_preserve(cr);
    board_outline(cr, &(GdkRGBA){1, 0.75f, 0.2f, 1}, FALSE);
    if (*object->class_name && board_cell_width(cr) >= LEAST_CELL_FOR_NAMES)
      draw_name(cr, object->class_name, box);
  }
}

void
edited_map_draw(const EditedMap *map, cairo_t *cr, int current, const Grid *current_cells,
                gboolean shows_marks)
{
  cairo_rectangle(cr, 0, 0, map->area.width, map->area.height);
  cairo_set_source_rgb(cr, 0.17, 0.19, 0.24);
  cairo_fill(cr);
  for (int i = 0; i < (int)map->layers->len; i++) {
    const EditedLayer *layer = &g_array_index(map->layers, EditedLayer, i);
    if (!layer->is_visible && i != current)
      continue;
    cairo_save(cr);
    cairo_translate(cr, layer->offset.x / (double)map->tile_width,
                    layer->offset.y / (double)map->tile_height);
    if (!layer->objects)
      draw_cells(map, cr, i == current ? current_cells : &layer->cells,
                 layer->opacity * (i > current || !layer->is_visible ? 0.5 : 1), shows_marks);
    else if (current_cells)
      draw_objects(map, cr, layer->objects, i == current);
    cairo_restore(cr);
  }
}
