#include <glib/gi18n.h>

#include "ui/drop-down.h"
#include "ui/maps/map-editor-private.h"
#include "ui/maps/string-map.h"
#include "ui/shell/sandbox.h"
#include "ui/studio/close-up.h"
#include "ui/studio/sheets.h"
#include "ui/studio/studio.h"
#include "ui/widgets.h"

enum { TILE_SIDE = 32, SMALL_TILE_SIDE = 22, WIDE_SHEET = 12, LARGEST_SIDE = 1024 };
enum { SHEET_HEIGHT = 40, COLLECTION_HEIGHT = 104 }; /* the least for the palette */

G_DEFINE_FINAL_TYPE(SheenMapEditor, sheen_map_editor, SHEEN_TYPE_ASSET_EDITOR)

static const EditedSet *
get_set(const SheenMapEditor *self)
{
  return self->map && (guint)self->set < self->map->sets->len
             ? &g_array_index(self->map->sets, EditedSet, self->set)
             : NULL;
}

/* Showing */

/* `items` all start with their names. */
static void
list_names(GtkDropDown *drop_down, const GArray *items, int chosen)
{
  g_autofree const char **names = g_new0(const char *, items->len + 1);

  for (guint i = 0; i < items->len; i++)
    memcpy(&names[i], items->data + (gsize)i * g_array_get_element_size((GArray *)items),
           sizeof *names);
  sheen_drop_down_set_strings(drop_down, names);
  gtk_drop_down_set_selected(drop_down, (guint)chosen);
}

static void
show_mark(SheenMapEditor *self)
{
  const EditedTile *tile = edited_map_find_tile(
      self->map, grid_get(&sheen_easel_get_brush(self->easel)->stamp, 0, 0), NULL);
  gboolean was_showing = self->is_showing;

  self->is_showing = TRUE;
  gtk_widget_set_sensitive(GTK_WIDGET(self->mark), tile != NULL);
  gtk_drop_down_set_selected(self->mark, tile ? tile->mark : SOLIDITY_NONE);
  self->is_showing = was_showing;
}

static void
show_hint(SheenMapEditor *self)
{
  const Brush *brush = sheen_easel_get_brush(self->easel);
  const EditedLayer *layer = map_editor_get_layer(self);
  const char *hint = NULL;

  if (brush->tool != TOOL_OBJECT && (!layer || layer->objects))
    hint = _("First add a layer of tiles, from the menu beside the layer’s name");
  else if (brush->tool == TOOL_TERRAIN && !brush_has_terrain(brush))
    hint = _(
        "Choose a block of 3 × 3 tiles: ground with its edges. In one of 5 × 3, the 2 × 2 at the top right are its inner corners");
  sheen_easel_set_hint(self->easel, hint);
}

static void
take_stamp_from_tray(SheenMapEditor *self)
{
  const EditedSet *set = get_set(self);
  GdkRectangle block = sheen_tray_get_block(self->tiles);
  Grid stamp =
      set->columns
          ? grid_new(block.width, block.height)
          : grid_of_one(
                g_array_index(set->tiles, EditedTile, sheen_tray_get_chosen(self->tiles)).cell);

  for (int y = 0; set->columns && y < block.height; y++)
    for (int x = 0; x < block.width; x++) {
      guint index = (guint)((block.y + y) * set->columns + block.x + x);
      grid_set(&stamp, x, y,
               index < set->tiles->len ? g_array_index(set->tiles, EditedTile, index).cell : 0);
    }
  /* The two tiles under a terrain's inner corners are no part of it. */
  if (sheen_easel_get_brush(self->easel)->tool == TOOL_TERRAIN && stamp.width == 5 &&
      stamp.height == 3)
    grid_erase(&stamp, (GdkRectangle){3, 2, 2, 1});
  sheen_easel_load_brush(self->easel, stamp);
  show_mark(self);
  show_hint(self);
}

/* The block that starts at the chosen tile, if the sheet has room for one. */
static void
guess_terrain(SheenMapEditor *self)
{
  const EditedSet *set = get_set(self);
  int first = sheen_tray_get_chosen(self->tiles), width = set && set->columns == 5 ? 5 : 3;

  if (!set || first < 0 || !set->columns || first % set->columns + width > set->columns ||
      first + 2 * set->columns + width > (int)set->tiles->len)
    return;
  sheen_tray_choose_block(self->tiles, first, first + 2 * set->columns + width - 1);
  take_stamp_from_tray(self);
}

static void
show_map(SheenMapEditor *self, gboolean is_another)
{
  const EditedMap *map = self->map;

  self->is_showing = TRUE;
  self->layer = MAX(MIN(self->layer, (int)map->layers->len - 1), 0);
  self->set = MAX(MIN(self->set, (int)map->sets->len - 1), 0);
  const EditedLayer *layer = map_editor_get_layer(self);
  const EditedSet *set = get_set(self);
  if (!sheen_easel_is_stroking(self->easel))
    sheen_easel_show(self->easel,
                     layer && !layer->objects ? grid_copy(&layer->cells)
                                              : grid_new(map->area.width, map->area.height),
                     (double)map->tile_height / map->tile_width, is_another);
  list_names(self->layers, map->layers, self->layer);
  list_names(self->sets, map->sets, self->set);
  gtk_widget_set_visible(GTK_WIDGET(self->sets), map->sets->len > 1);
  gtk_widget_set_visible(self->layer_tools, map->format->edit_layer != NULL);
  gtk_widget_set_visible(self->move_to_file, !map->format->edit_layer);
  gtk_button_set_icon_name(GTK_BUTTON(self->layer_visible), layer && !layer->is_visible
                                                                ? "view-conceal-symbolic"
                                                                : "view-reveal-symbolic");
  sheen_tray_set_items(self->tiles, set ? (int)set->tiles->len : 0, set ? set->columns : 0,
                       set && set->columns > WIDE_SHEET ? SMALL_TILE_SIDE : TILE_SIDE);
  /* A collection wraps, and GTK would ask for the height of one row. */
  gtk_scrolled_window_set_min_content_height(self->palette, set && !set->columns ? COLLECTION_HEIGHT
                                                                                 : SHEET_HEIGHT);
  if (set && set->tiles->len > 0 && !sheen_easel_get_brush(self->easel)->stamp.cells) {
    sheen_tray_choose(self->tiles, 0);
    take_stamp_from_tray(self);
  }
  show_mark(self);
  show_hint(self);
  map_objects_show(self);
  self->is_showing = FALSE;
}

static void
suit_tool_to_layer(SheenMapEditor *self)
{
  const EditedLayer *layer = map_editor_get_layer(self);
  if (layer &&
      (layer->objects != NULL) != (sheen_easel_get_brush(self->easel)->tool == TOOL_OBJECT))
    gtk_widget_activate_action(GTK_WIDGET(self), "easel.tool", "i",
                               layer->objects ? TOOL_OBJECT : TOOL_PENCIL);
}

static gboolean
read_map(SheenMapEditor *self, gboolean is_another, Problem *problem)
{
  SheenWindow *window = sheen_asset_editor_get_window(self);
  SheenDocument *document = sheen_asset_editor_get_document(self);
  AssetStatement statement;
  const Program *program = document ? NULL : sheen_asset_editor_find(self, &statement);
  EditedMap *map = document  ? tiled_map_read(window, sheen_document_get_path(document), problem)
                   : program ? string_map_read(window, program, statement.call, problem)
                             : NULL;

  if (!map)
    return FALSE;
  g_clear_pointer(&self->map, edited_map_free);
  self->map = map;
  sheen_easel_get_brush(self->easel)->transform_cell = map->format->transform_cell;
  if (is_another) {
    self->layer = self->set = 0;
    self->object = -1;
    grid_clear(&sheen_easel_get_brush(self->easel)->stamp);
  }
  show_map(self, is_another);
  if (is_another)
    suit_tool_to_layer(self);
  return TRUE;
}

void
map_editor_reload(SheenMapEditor *self)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    read_map(self, FALSE, NULL);
}

static gboolean
sheen_map_editor_show_statement(SheenAssetEditor *editor, const Program *program,
                                const AssetStatement *statement, gboolean is_another,
                                Problem *problem)
{
  SheenMapEditor *self = SHEEN_MAP_EDITOR(editor);
  return (!is_another && self->map->program == program) || read_map(self, is_another, problem);
}

static gboolean
sheen_map_editor_show_document(SheenAssetEditor *editor, gboolean is_another, Problem *problem)
{
  SheenMapEditor *self = SHEEN_MAP_EDITOR(editor);
  return sheen_easel_is_stroking(self->easel) || read_map(self, is_another, problem);
}

/* What a click would draw. */
static void
draw_stamp(SheenMapEditor *self, cairo_t *cr)
{
  const Brush *brush = sheen_easel_get_brush(self->easel);
  int x = 0, y = 0;

  if (brush->tool == TOOL_PENCIL && !sheen_easel_is_stroking(self->easel) &&
      sheen_board_get_cursor(sheen_easel_get_board(self->easel), &x, &y) &&
      grid_has(sheen_easel_get_grid(self->easel), x, y))
    edited_map_draw_stamp(self->map, cr, &brush->stamp, x, y);
}

static void
draw_board(gpointer editor, cairo_t *cr)
{
  SheenMapEditor *self = editor;

  if (!self->map)
    return;
  edited_map_draw(self->map, cr, self->layer, sheen_easel_get_grid(self->easel), self->shows_marks);
  draw_stamp(self, cr);
  map_objects_draw(self, cr);
}

static void
on_draw_tile(SheenMapEditor *self, cairo_t *cr, int item)
{
  edited_tile_draw(&g_array_index(get_set(self)->tiles, EditedTile, item), cr);
}

/* Tiles */

gboolean
map_editor_choose_layer_of(SheenMapEditor *self, gboolean objects)
{
  const EditedLayer *layer = map_editor_get_layer(self);

  if (layer && (layer->objects != NULL) == objects)
    return TRUE;
  for (int i = (int)self->map->layers->len; i-- > 0;)
    if ((g_array_index(self->map->layers, EditedLayer, i).objects != NULL) == objects) {
      gtk_drop_down_set_selected(self->layers, (guint)i);
      return TRUE;
    }
  return FALSE;
}

static void
on_tool_chosen(SheenMapEditor *self)
{
  const Brush *brush = sheen_easel_get_brush(self->easel);
  gboolean is_for_objects = brush->tool == TOOL_OBJECT;

  if (brush->tool == TOOL_TERRAIN && !brush_has_terrain(brush))
    guess_terrain(self);
  gtk_stack_set_visible_child_name(self->foot, is_for_objects ? "objects" : "tiles");
  if (self->map)
    map_editor_choose_layer_of(self, is_for_objects);
  show_hint(self);
}

static void
on_changed(gpointer editor, gboolean is_final)
{
  SheenMapEditor *self = editor;
  const EditedLayer *layer = map_editor_get_layer(self);
  const Grid *cells = sheen_easel_get_grid(self->easel);

  if (layer && !layer->objects && !grid_equal(cells, &layer->cells))
    self->map->format->set_cells(self->map, layer, cells);
  else if (!is_final)
    return;
  map_editor_reload(self);
}

static void
on_picked(gpointer editor)
{
  SheenMapEditor *self = editor;
  const EditedSet *set = NULL;
  Grid stamp = grid_copy(&sheen_easel_get_brush(self->easel)->stamp);
  const EditedTile *tile = edited_map_find_tile(self->map, grid_get(&stamp, 0, 0), &set);

  if (tile) {
    gtk_drop_down_set_selected(self->sets,
                               (guint)(set - &g_array_index(self->map->sets, EditedSet, 0)));
    sheen_tray_choose(self->tiles, (int)(tile - &g_array_index(set->tiles, EditedTile, 0)));
  }
  sheen_easel_load_brush(self->easel, stamp);
  show_mark(self);
}

static void
on_resize(gpointer editor, int columns, int rows)
{
  SheenMapEditor *self = editor;

  sheen_asset_editor_begin_gesture(self);
  self->map->format->resize(self->map, columns, rows);
  sheen_asset_editor_end_gesture(self);
  map_editor_reload(self);
}

static void
on_mark_chosen(SheenMapEditor *self)
{
  if (self->is_showing || !get_set(self))
    return;
  self->map->format->mark(self->map, get_set(self), &sheen_easel_get_brush(self->easel)->stamp,
                          gtk_drop_down_get_selected(self->mark));
  map_editor_reload(self);
}

static void
on_show_marks(SheenMapEditor *self, GtkToggleButton *button)
{
  self->shows_marks = gtk_toggle_button_get_active(button);
  gtk_widget_queue_draw(GTK_WIDGET(sheen_easel_get_board(self->easel)));
}

static void
on_set_chosen(SheenMapEditor *self)
{
  if (self->is_showing)
    return;
  self->set = (int)gtk_drop_down_get_selected(self->sets);
  sheen_tray_choose(self->tiles, -1);
  show_map(self, FALSE);
}

/* Layers */

static void
on_layer_chosen(SheenMapEditor *self)
{
  if (self->is_showing)
    return;
  self->layer = (int)gtk_drop_down_get_selected(self->layers);
  self->object = -1;
  show_map(self, FALSE);
  suit_tool_to_layer(self);
}

static void
on_edit_layer(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenMapEditor *self = SHEEN_MAP_EDITOR(widget);
  LayerEdit edit = (LayerEdit)g_variant_get_int32(parameter);
  g_autofree char *name =
      edit == LAYER_RENAME ? g_strdup(gtk_editable_get_text(self->layer_name))
                           : g_strdup_printf("%s %u", edit == LAYER_ADD_TILES ? "tiles" : "objects",
                                             self->map->layers->len + 1);
  int next =
      self->layer + (edit <= LAYER_ADD_OBJECTS || edit == LAYER_RAISE) - (edit == LAYER_LOWER);

  sheen_asset_editor_begin_gesture(self);
  self->map->format->edit_layer(self->map, map_editor_get_layer(self), edit, name);
  sheen_asset_editor_end_gesture(self);
  map_editor_reload(self);
  if ((guint)next < self->map->layers->len)
    gtk_drop_down_set_selected(self->layers, (guint)next);
  suit_tool_to_layer(self);
}

static void
on_naming(SheenMapEditor *self)
{
  gtk_editable_set_text(self->layer_name,
                        map_editor_get_layer(self) ? map_editor_get_layer(self)->name : "");
}

static void
on_named(SheenMapEditor *self, GtkWidget *entry)
{
  gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(entry, GTK_TYPE_POPOVER)));
  gtk_widget_activate_action(GTK_WIDGET(self), "map.edit-layer", "i", LAYER_RENAME);
}

static void
on_move_to_file(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenWindow *window = sheen_asset_editor_get_window(widget);
  g_autoptr(GError) error = NULL;

  if (!sheen_window_check_can_add_files(window))
    return;
  g_autofree char *path = string_map_move_to_file(SHEEN_MAP_EDITOR(widget)->map, &error);
  if (path)
    sheen_window_show_file(window, path, (Position){0});
  else
    sheen_window_toast(window, "%s", error->message);
}

/* The feature */

static gboolean
draw_whole(SheenWindow *window, const Program *program, const AssetStatement *statement,
           cairo_t *cr, double width, double height)
{
  Path exact;
  gboolean has_file =
      statement->file &&
      files_find(folder_files(sheen_session_get_folder(sheen_window_get_session(window))),
                 statement->file, &exact, NULL);
  g_autoptr(EditedMap) map = has_file ? tiled_map_read(window, exact.text, NULL)
                             : statement->is_loaded
                                 ? NULL
                                 : string_map_read(window, program, statement->call, NULL);
  if (!map)
    return FALSE;

  close_up_fit(cr, (double)map->area.width * map->tile_width,
               (double)map->area.height * map->tile_height, width, height);
  cairo_scale(cr, map->tile_width, map->tile_height);
  edited_map_draw(map, cr, G_MAXINT, NULL, FALSE);
  return TRUE;
}

void
sheen_maps_attach(SheenWindow *window)
{
  static const StudioEditor editor = {
      ASSET_MAP,         sheen_map_editor_get_type,         N_("Edit the Map"),
      tiled_is_map_file, .write_new = string_map_write_new, .draw = draw_whole};
  sheen_studio_add_editor(window, &editor);
}

/* The type */

static gboolean
sheen_map_editor_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(SHEEN_MAP_EDITOR(widget)->easel));
}

/* A collection has hundreds. */
static void
on_sheet_loaded(SheenMapEditor *self)
{
  sheen_refresh_soon(self, G_CALLBACK(map_editor_reload));
}

static void
sheen_map_editor_constructed(GObject *object)
{
  G_OBJECT_CLASS(sheen_map_editor_parent_class)->constructed(object);
  if (sheen_asset_editor_get_window(object))
    sheen_follow(sheen_sheet_cache_of(sheen_asset_editor_get_window(object)),
                 G_CALLBACK(on_sheet_loaded), object, "loaded", NULL);
}

static void
sheen_map_editor_dispose(GObject *object)
{
  SHEEN_MAP_EDITOR(object)->is_showing = TRUE;
  G_OBJECT_CLASS(sheen_map_editor_parent_class)->dispose(object);
}

static void
sheen_map_editor_finalize(GObject *object)
{
  g_clear_pointer(&SHEEN_MAP_EDITOR(object)->map, edited_map_free);
  G_OBJECT_CLASS(sheen_map_editor_parent_class)->finalize(object);
}

static void
sheen_map_editor_class_init(SheenMapEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(SHEEN_TYPE_EASEL);
  g_type_ensure(SHEEN_TYPE_TRAY);
  G_OBJECT_CLASS(class)->constructed = sheen_map_editor_constructed;
  G_OBJECT_CLASS(class)->dispose = sheen_map_editor_dispose;
  G_OBJECT_CLASS(class)->finalize = sheen_map_editor_finalize;
  SHEEN_ASSET_EDITOR_CLASS(class)->show_statement = sheen_map_editor_show_statement;
  SHEEN_ASSET_EDITOR_CLASS(class)->show_document = sheen_map_editor_show_document;
  widget_class->grab_focus = sheen_map_editor_grab_focus;
  gtk_widget_class_install_action(widget_class, "map.edit-layer", "i", on_edit_layer);
  gtk_widget_class_install_action(widget_class, "map.move-to-file", NULL, on_move_to_file);
  gtk_widget_class_install_action(widget_class, "map.remove-object", NULL, map_objects_remove);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/maps/map-editor.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, easel);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, tiles);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, palette);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, layers);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, sets);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, mark);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, foot);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, layer_name);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, class_name);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, properties);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, layer_tools);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, move_to_file);
  gtk_widget_class_bind_template_child(widget_class, SheenMapEditor, layer_visible);
  gtk_widget_class_bind_template_callback(widget_class, on_tool_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_draw_tile);
  gtk_widget_class_bind_template_callback(widget_class, take_stamp_from_tray);
  gtk_widget_class_bind_template_callback(widget_class, on_mark_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_show_marks);
  gtk_widget_class_bind_template_callback(widget_class, on_set_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_layer_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_naming);
  gtk_widget_class_bind_template_callback(widget_class, on_named);
  gtk_widget_class_bind_template_callback(widget_class, map_objects_take_fields);
  gtk_widget_class_bind_template_callback(widget_class, gtk_widget_grab_focus);
}

static void
sheen_map_editor_init(SheenMapEditor *self)
{
  static const EaselClient client = {((1U << TOOL_ORIGIN) - 1 - (1U << TOOL_ELLIPSE)) |
                                         1U << TOOL_OBJECT,
                                     LARGEST_SIDE,
                                     draw_board,
                                     on_changed,
                                     on_picked,
                                     map_objects_stroke,
                                     on_resize};

  self->is_showing = TRUE;
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_drop_down_ellipsize(self->layers);
  sheen_drop_down_ellipsize(self->sets);
  sheen_easel_attach(self->easel, self, &client, NULL);
  gtk_widget_activate_action(GTK_WIDGET(self), "easel.filled", NULL);
}
