#include "ui/studio/easel.h"

#include <glib/gi18n.h>

#include "ui/widgets.h"

enum { LEAST_CELL_FOR_LINES = 6 };

struct _SheenEasel {
  GtkBox parent;
  gpointer editor;
  const EaselClient *client;
  GSimpleActionGroup *actions;
  Grid grid, clipboard;
  Brush brush;
  gboolean is_stroking, has_lines;

  SheenBoard *board;
  GtkBox *tools;
  GMenu *menu;
  GtkMenuButton *size;
  GtkSpinButton *width, *height;
  GtkLabel *place, *hint;
};

G_DEFINE_FINAL_TYPE(SheenEasel, sheen_easel, GTK_TYPE_BOX)

static const struct {
  const char *label, *key, *icon_name;
} tools[TOOL_COUNT] = {
    [TOOL_PENCIL] = {N_("Pencil"), "b", "sheen-pencil-symbolic"},
    [TOOL_ERASER] = {N_("Eraser"), "e", "sheen-eraser-symbolic"},
    [TOOL_FILL] = {N_("Fill"), "g", "sheen-fill-symbolic"},
    [TOOL_LINE] = {N_("Line"), "l", "sheen-line-symbolic"},
    [TOOL_RECTANGLE] = {N_("Rectangle"), "r", "sheen-rectangle-symbolic"},
    [TOOL_ELLIPSE] = {N_("Ellipse"), "c", "sheen-ellipse-symbolic"},
    [TOOL_TERRAIN] = {N_("Terrain"), "t", "sheen-terrain-symbolic"},
    [TOOL_PICKER] = {N_("Picker"), "i", "color-select-symbolic"},
    [TOOL_SELECT] = {N_("Select"), "m", "sheen-select-symbolic"},
    [TOOL_ORIGIN] = {N_("Origin"), "o", "sheen-origin-symbolic"},
    [TOOL_HITBOX] = {N_("Hitbox"), "h", "sheen-hitbox-symbolic"},
    [TOOL_OBJECT] = {N_("Objects"), "o", "mark-location-symbolic"},
};

const Grid *
sheen_easel_get_grid(SheenEasel *self)
{
  return &self->grid;
}

Brush *
sheen_easel_get_brush(SheenEasel *self)
{
  return &self->brush;
}

SheenBoard *
sheen_easel_get_board(SheenEasel *self)
{
  return self->board;
}

gboolean
sheen_easel_is_stroking(SheenEasel *self)
{
  return self->is_stroking;
}

void
sheen_easel_set_hint(SheenEasel *self, const char *text)
{
  sheen_set_label(self->hint, text ? text : "");
  gtk_widget_set_visible(GTK_WIDGET(self->hint), text != NULL);
}

static void
choose_tool(SheenEasel *self, Tool tool)
{
  g_action_group_change_action_state(G_ACTION_GROUP(self->actions), "tool",
                                     g_variant_new_int32((int)tool));
}

void
sheen_easel_load_brush(SheenEasel *self, Grid stamp)
{
  grid_take(&self->brush.stamp, stamp);
  if (self->brush.tool == TOOL_ERASER || self->brush.tool >= TOOL_PICKER)
    choose_tool(self, TOOL_PENCIL);
}

void
sheen_easel_show(SheenEasel *self, Grid grid, double aspect, gboolean is_another)
{
  g_autofree char *size = g_strdup_printf("%d × %d", grid.width, grid.height);

  if (is_another || !grid_equal(&grid, &self->grid))
    brush_select(&self->brush, (GdkRectangle){0});
  grid_take(&self->grid, grid);
  if (g_strcmp0(size, gtk_menu_button_get_label(self->size)) != 0)
    gtk_menu_button_set_label(self->size, size);
  sheen_board_set_size(self->board, grid.width, grid.height, aspect);
  if (is_another)
    sheen_board_fit(self->board, self->brush.wraps);
}

/* The board */

static void
on_stroke(SheenEasel *self, const Stroke *stroke)
{
  Tool tool = self->brush.tool;

  self->is_stroking = stroke->phase != STROKE_END;
  if (stroke->phase == STROKE_BEGIN)
    sheen_asset_editor_begin_gesture(self->editor);
  if (tool > TOOL_SELECT)
    self->client->stroke(self->editor, tool, stroke);
  else if (stroke->phase != STROKE_END)
    brush_stroke(&self->brush, &self->grid, stroke);

  if (tool == TOOL_PICKER && stroke->phase == STROKE_END)
    self->client->picked(self->editor);
  else if (tool < TOOL_PICKER || (tool == TOOL_SELECT && self->brush.is_moving))
    self->client->changed(self->editor, stroke->phase == STROKE_END);
  if (stroke->phase == STROKE_END)
    sheen_asset_editor_end_gesture(self->editor);
}

static void
draw_lines(SheenEasel *self, cairo_t *cr)
{
  GdkRectangle seen = board_visible_cells(cr, &self->grid);

  for (int x = seen.x; x <= seen.x + seen.width; x++) {
    cairo_move_to(cr, x, seen.y);
    cairo_rel_line_to(cr, 0, seen.height);
  }
  for (int y = seen.y; y <= seen.y + seen.height; y++) {
    cairo_move_to(cr, seen.x, y);
    cairo_rel_line_to(cr, seen.width, 0);
  }
  cairo_save(cr);
  cairo_identity_matrix(cr);
  cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
  cairo_set_line_width(cr, 1);
  cairo_set_source_rgba(cr, 0.78, 0.78, 0.78, 0.22);
  cairo_stroke(cr);
  cairo_restore(cr);
}

static void
draw_mirrors(SheenEasel *self, cairo_t *cr)
{
  if (self->brush.mirrors_x) {
    cairo_move_to(cr, self->grid.width / 2.0, 0);
    cairo_rel_line_to(cr, 0, self->grid.height);
  }
  if (self->brush.mirrors_y) {
    cairo_move_to(cr, 0, self->grid.height / 2.0);
    cairo_rel_line_to(cr, self->grid.width, 0);
  }
  board_outline(cr, &(GdkRGBA){0.4f, 0.8f, 1, 1}, TRUE);
}

static void
on_draw(SheenEasel *self, cairo_t *cr)
{
  const Brush *brush = &self->brush;
  int x = 0, y = 0;

  if (!self->client)
    return;
  cairo_save(cr);
  self->client->draw(self->editor, cr);
  cairo_restore(cr);
  if (self->has_lines && board_cell_width(cr) >= LEAST_CELL_FOR_LINES)
    draw_lines(self, cr);
  draw_mirrors(self, cr);
  if (brush->selection.width > 0) {
    gdk_cairo_rectangle(cr, &brush->selection);
    board_outline(cr, NULL, TRUE);
  }
  if (sheen_board_get_cursor(self->board, &x, &y) &&
      (brush->wraps || grid_has(&self->grid, x, y))) {
    gboolean stamps = brush->tool == TOOL_PENCIL && brush->stamp.cells;
    cairo_rectangle(cr, x, y, stamps ? brush->stamp.width : 1, stamps ? brush->stamp.height : 1);
    board_outline(cr, NULL, FALSE);
  }
}

static void
on_moved(SheenEasel *self)
{
  int x = 0, y = 0;

  sheen_board_get_cursor(self->board, &x, &y);
  g_autofree char *place =
      grid_has(&self->grid, x, y) ? g_strdup_printf("%d, %d", x, y) : g_strdup("");
  sheen_set_label(self->place, place);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->board), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 place, -1);
}

/* Actions */

static void
on_tool(GSimpleAction *action, GVariant *state, gpointer data)
{
  SheenEasel *self = data;

  if (self->is_stroking)
    return;
  g_simple_action_set_state(action, state);
  self->brush.tool = (Tool)g_variant_get_int32(state);
  sheen_easel_set_hint(self, NULL);
  g_signal_emit_by_name(self, "tool-chosen");
  gtk_widget_queue_draw(GTK_WIDGET(self->board));
}

static void
on_option(GSimpleAction *action, GVariant *state, gpointer data)
{
  SheenEasel *self = data;
  const struct {
    const char *name;
    gboolean *flag;
  } options[] = {{"mirror-x", &self->brush.mirrors_x},
                 {"mirror-y", &self->brush.mirrors_y},
                 {"filled", &self->brush.fills_shapes},
                 {"tiled", &self->brush.wraps},
                 {"lines", &self->has_lines}};

  g_simple_action_set_state(action, state);
  for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
    if (g_str_equal(g_action_get_name(G_ACTION(action)), options[i].name))
      *options[i].flag = g_variant_get_boolean(state);
  if (g_str_equal(g_action_get_name(G_ACTION(action)), "tiled"))
    sheen_board_fit(self->board, self->brush.wraps);
  gtk_widget_queue_draw(GTK_WIDGET(self->board));
}

static void
on_zoom(GSimpleAction *action, GVariant *factor, gpointer data)
{
  SheenEasel *self = data;

  if (g_variant_get_double(factor) > 0)
    sheen_board_zoom(self->board, g_variant_get_double(factor));
  else
    sheen_board_fit(self->board, self->brush.wraps);
}

static void
finish_edit(SheenEasel *self)
{
  self->client->changed(self->editor, TRUE);
  gtk_widget_queue_draw(GTK_WIDGET(self->board));
}

static void
on_select(GSimpleAction *action, GVariant *all, gpointer data)
{
  SheenEasel *self = data;

  brush_select(&self->brush,
               g_variant_get_boolean(all) ? grid_bounds(&self->grid) : (GdkRectangle){0});
  gtk_widget_queue_draw(GTK_WIDGET(self->board));
}

static void
on_copy(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenEasel *self = data;
  grid_take(&self->clipboard, brush_copy(&self->brush, &self->grid));
}

static void
on_delete(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenEasel *self = data;

  if (self->brush.tool == TOOL_OBJECT) {
    gtk_widget_activate_action(GTK_WIDGET(self), "map.remove-object", NULL);
    return;
  }
  brush_delete(&self->brush, &self->grid);
  finish_edit(self);
}

static void
on_cut(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  on_copy(action, parameter, data);
  on_delete(action, parameter, data);
}

static void
on_paste(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenEasel *self = data;
  const Grid *part = &self->clipboard;
  int x = 0, y = 0;

  if (!part->cells)
    return;
  sheen_board_get_cursor(self->board, &x, &y);
  brush_paste(&self->brush, &self->grid, part, MAX(MIN(x, self->grid.width - part->width), 0),
              MAX(MIN(y, self->grid.height - part->height), 0));
  choose_tool(self, TOOL_SELECT);
  finish_edit(self);
}

static void
on_transform(GSimpleAction *action, GVariant *transform, gpointer data)
{
  SheenEasel *self = data;

  brush_transform(&self->brush, &self->grid, (GridTransform)g_variant_get_int32(transform));
  finish_edit(self);
}

static void
on_move(GSimpleAction *action, GVariant *way, gpointer data)
{
  SheenEasel *self = data;
  int dx = 0, dy = 0;

  g_variant_get(way, "(ii)", &dx, &dy);
  brush_move(&self->brush, &self->grid, dx, dy);
  finish_edit(self);
}

/* Before the popover has the focus, which selects the width so that typing replaces it. */
static void
fill_in_size(GtkMenuButton *button, gpointer data)
{
  SheenEasel *self = data;

  gtk_spin_button_set_range(self->width, 1, MAX(self->client->largest_side, self->grid.width));
  gtk_spin_button_set_range(self->height, 1, MAX(self->client->largest_side, self->grid.height));
  gtk_spin_button_set_value(self->width, self->grid.width);
  gtk_spin_button_set_value(self->height, self->grid.height);
}

static void
on_resize(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenEasel *self = data;

  gtk_spin_button_update(self->width);
  gtk_spin_button_update(self->height);
  gtk_menu_button_popdown(self->size);
  self->client->resize(self->editor, gtk_spin_button_get_value_as_int(self->width),
                       gtk_spin_button_get_value_as_int(self->height));
  sheen_board_fit(self->board, self->brush.wraps);
}

static void
on_size_entered(GtkWidget *text)
{
  gtk_widget_activate_action(text, "easel.resize", NULL);
}

static void
add_tool(SheenEasel *self, Tool tool)
{
  g_autofree char *action = g_strdup_printf("easel.tool(%d)", tool);
  g_autofree char *tooltip =
      g_strdup_printf("%s (%c)", _(tools[tool].label), g_ascii_toupper(*tools[tool].key));
  GtkWidget *button =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", tools[tool].icon_name, "has-frame", FALSE,
                   "focus-on-click", FALSE, "tooltip-text", tooltip, NULL);

  sheen_set_name(button, _(tools[tool].label));
  gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
  gtk_box_append(self->tools, button);
  sheen_asset_editor_bind_key(self->editor, tools[tool].key, action);
}

void
sheen_easel_attach(SheenEasel *self, gpointer editor, const EaselClient *client, GMenuModel *menu)
{
  static const char *const keys[][2] = {
      {"<Control>a", "easel.select(true)"},
      {"Escape", "easel.select(false)"},
      {"<Control>x", "easel.cut"},
      {"<Control>c", "easel.copy"},
      {"<Control>v", "easel.paste"},
      {"Delete", "easel.delete"},
      {"<Shift>h", "easel.transform(0)"},
      {"<Shift>v", "easel.transform(1)"},
      {"<Shift>r", "easel.transform(2)"},
      {"<Control>Left", "easel.move((-1, 0))"},
      {"<Control>Right", "easel.move((1, 0))"},
      {"<Control>Up", "easel.move((0, -1))"},
      {"<Control>Down", "easel.move((0, 1))"},
      {"plus|equal|KP_Add", "easel.zoom(1.5)"},
      {"minus|KP_Subtract", "easel.zoom(0.66)"},
      {"0", "easel.zoom(0.0)"},
      {"x", "easel.mirror-x"},
      {"y", "easel.mirror-y"},
      {"f", "easel.filled"},
  };

  self->editor = editor;
  self->client = client;
  gtk_widget_insert_action_group(editor, "easel", G_ACTION_GROUP(self->actions));
  if (menu)
    g_menu_append_section(self->menu, NULL, menu);
  for (Tool tool = 0; tool < TOOL_COUNT; tool++)
    if (client->tools >> tool & 1)
      add_tool(self, tool);
  for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
    sheen_asset_editor_bind_key(editor, keys[i][0], keys[i][1]);
}

/* The type */

static gboolean
sheen_easel_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(SHEEN_EASEL(widget)->board));
}

static void
sheen_easel_finalize(GObject *object)
{
  SheenEasel *self = SHEEN_EASEL(object);

  grid_clear(&self->grid);
  grid_clear(&self->clipboard);
  brush_clear(&self->brush);
  g_object_unref(self->actions);
  G_OBJECT_CLASS(sheen_easel_parent_class)->finalize(object);
}

static void
sheen_easel_class_init(SheenEaselClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(SHEEN_TYPE_BOARD);
  G_OBJECT_CLASS(class)->finalize = sheen_easel_finalize;
  g_signal_new("tool-chosen", SHEEN_TYPE_EASEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               0);
  widget_class->grab_focus = sheen_easel_grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/studio/easel.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenEasel, board);
  gtk_widget_class_bind_template_child(widget_class, SheenEasel, tools);
  gtk_widget_class_bind_template_child(widget_class, SheenEasel, menu);
  gtk_widget_class_bind_template_child(widget_class, SheenEasel, size);
  gtk_widget_class_bind_template_child(widget_class, SheenEasel, width);
  gtk_widget_class_bind_template_child(widget_class, SheenEasel, height);
  gtk_widget_class_bind_template_child(widget_class, SheenEasel, place);
  gtk_widget_class_bind_template_child(widget_class, SheenEasel, hint);
  gtk_widget_class_bind_template_callback(widget_class, on_draw);
  gtk_widget_class_bind_template_callback(widget_class, on_stroke);
  gtk_widget_class_bind_template_callback(widget_class, on_moved);
}

static void
sheen_easel_init(SheenEasel *self)
{
  static const GActionEntry actions[] = {
      {"tool", NULL, "i", "0", on_tool},
      {"mirror-x", NULL, NULL, "false", on_option},
      {"mirror-y", NULL, NULL, "false", on_option},
      {"filled", NULL, NULL, "false", on_option},
      {"tiled", NULL, NULL, "false", on_option},
      {"lines", NULL, NULL, "true", on_option},
      {"zoom", on_zoom, "d"},
      {"select", on_select, "b"},
      {"cut", on_cut},
      {"copy", on_copy},
      {"paste", on_paste},
      {"delete", on_delete},
      {"transform", on_transform, "i"},
      {"move", on_move, "(ii)"},
      {"resize", on_resize},
  };

  self->has_lines = TRUE;
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), actions, G_N_ELEMENTS(actions),
                                  self);
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->size, fill_in_size, self, NULL);
  /* Before GTK 4.14, a spin button does not tell of Enter. */
  g_signal_connect(gtk_editable_get_delegate(GTK_EDITABLE(self->width)), "activate",
                   G_CALLBACK(on_size_entered), NULL);
  g_signal_connect(gtk_editable_get_delegate(GTK_EDITABLE(self->height)), "activate",
                   G_CALLBACK(on_size_entered), NULL);
}
