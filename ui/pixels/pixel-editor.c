#include "ui/pixels/pixel-editor.h"

#include <glib/gi18n.h>

#include "ui/notice.h"
#include "ui/pixels/colors.h"
#include "ui/pixels/frames.h"
#include "ui/studio/close-up.h"
#include "ui/studio/easel.h"
#include "ui/studio/pixel-text.h"
#include "ui/studio/sheets.h"
#include "ui/studio/studio.h"
#include "ui/studio/tray.h"
#include "ui/widgets.h"

enum { FRAME_SIDE = 36, MOST_FRAMES_LISTED = 800, PLAYED_FRAME_MS = 125, LARGEST_IN_TEXT = 512 };

struct _SheenPixelEditor {
  SheenAssetEditor parent;
  Grid sheet;
  cairo_surface_t *surface; /* of that, once it has been needed */
  GBytes *shown_text;       /* the document's, as it was last read or written */
  Cutting cutting;
  int frame, played_frame;
  guint player;
  Constant origin, hitbox;
  gboolean has_onion_skin, accepts_loss;

  SheenNotice *notice;
  SheenEasel *easel;
  SheenColors *colors;
  SheenTray *frames;
  GtkWidget *body, *animation;
  GtkToggleButton *play;
  GMenuModel *menu;
};

G_DEFINE_FINAL_TYPE(SheenPixelEditor, sheen_pixel_editor, SHEEN_TYPE_ASSET_EDITOR)

/* Drawing */

static void
draw_frame(SheenPixelEditor *self, cairo_t *cr, int frame, int column, int row, double alpha)
{
  GdkRectangle cell = cutting_get_cell(&self->cutting, frame);

  if (!self->surface)
    self->surface = sheet_of_colors(&self->sheet);
  sheet_draw(cr, self->surface, cell,
             GRAPHENE_RECT_INIT((float)(column * cell.width), (float)(row * cell.height),
                                (float)cell.width, (float)cell.height),
             alpha);
}

static void
draw_marks(SheenPixelEditor *self, cairo_t *cr)
{
  const double *box = self->hitbox.parts, *origin = self->origin.parts;
  double reach = 7 / board_cell_width(cr);

  if (self->hitbox.kind == KINDS_QUAD) {
    cairo_rectangle(cr, box[0], box[1], box[2], box[3]);
    board_outline(cr, &(GdkRGBA){0.3f, 1, 0.5f, 1}, FALSE);
  }
  if (self->origin.kind == KINDS_PAIR) {
    cairo_move_to(cr, origin[0] - reach, origin[1]);
    cairo_rel_line_to(cr, 2 * reach, 0);
    cairo_move_to(cr, origin[0], origin[1] - reach);
    cairo_rel_line_to(cr, 0, 2 * reach);
    board_outline(cr, &(GdkRGBA){1, 0.8f, 0.2f, 1}, FALSE);
  }
}

static void
draw_board(gpointer editor, cairo_t *cr)
{
  SheenPixelEditor *self = editor;
  int reach = sheen_easel_get_brush(self->easel)->wraps;

  if (!self->sheet.cells)
    return;
  sheet_draw_backdrop(cr, self->cutting.cell_width, self->cutting.cell_height);
  if (self->has_onion_skin && self->cutting.count > 1)
    draw_frame(self, cr, (self->frame + self->cutting.count - 1) % self->cutting.count, 0, 0, 0.35);
  for (int row = -reach; row <= reach; row++)
    for (int column = -reach; column <= reach; column++)
      draw_frame(self, cr, self->frame, column, row, 1);
  draw_marks(self, cr);
}

static void
on_draw_frame(SheenPixelEditor *self, cairo_t *cr, int frame)
{
  int side = MAX(self->cutting.cell_width, self->cutting.cell_height);

  sheet_draw_backdrop(cr, 1, 1);
  cairo_scale(cr, 1.0 / side, 1.0 / side);
  cairo_translate(cr, (side - self->cutting.cell_width) / 2.0,
                  (side - self->cutting.cell_height) / 2.0);
  draw_frame(self, cr, frame, 0, 0, 1);
}

static void
draw_animation(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  SheenPixelEditor *self = data;

  close_up_fit(cr, self->cutting.cell_width, self->cutting.cell_height, width, height);
  sheet_draw_backdrop(cr, self->cutting.cell_width, self->cutting.cell_height);
  draw_frame(self, cr, self->played_frame % self->cutting.count, 0, 0, 1);
}

static void
redraw(SheenPixelEditor *self)
{
  g_clear_pointer(&self->surface, cairo_surface_destroy);
  gtk_widget_queue_draw(GTK_WIDGET(sheen_easel_get_board(self->easel)));
  gtk_widget_queue_draw(GTK_WIDGET(self->frames));
}

/* Reading */

static void
show_frame(SheenPixelEditor *self, gboolean is_another)
{
  GtkWidget *widget = GTK_WIDGET(self);
  AssetStatement statement;
  gboolean can_arrange =
      frames_fill_sheet(&self->cutting, &self->sheet) && sheen_asset_editor_find(self, &statement);

  self->frame = CLAMP(self->frame, 0, self->cutting.count - 1);
  sheen_easel_show(self->easel,
                   grid_cut(&self->sheet, cutting_get_cell(&self->cutting, self->frame)), 1,
                   is_another);
  sheen_tray_set_items(self->frames, MIN(self->cutting.count, MOST_FRAMES_LISTED),
                       MIN(self->cutting.count, MOST_FRAMES_LISTED), FRAME_SIDE);
  sheen_tray_choose(self->frames, self->frame);
  gtk_widget_action_set_enabled(widget, "pixels.add-frame", can_arrange);
  gtk_widget_action_set_enabled(widget, "pixels.remove-frame",
                                can_arrange && self->cutting.count > 1);
  gtk_widget_action_set_enabled(widget, "pixels.move-frame",
                                can_arrange && self->cutting.count > 1);
}

static void
show_sheet(SheenPixelEditor *self, const Node *call, gboolean is_another)
{
  self->cutting = image_statement_get_cutting(call, self->sheet.width, self->sheet.height);
  self->origin = node_constant(call ? call_property(call, "origin") : NULL);
  self->hitbox = node_constant(call ? call_property(call, "hitbox") : NULL);
  self->frame = is_another ? 0 : self->frame;
  if (!sheen_easel_is_stroking(self->easel)) {
    show_frame(self, is_another);
    sheen_colors_show_image(self->colors, &self->sheet);
  }
  redraw(self);
}

static gboolean
sheen_pixel_editor_show_statement(SheenAssetEditor *editor, const Program *program,
                                  const AssetStatement *statement, gboolean is_another,
                                  Problem *problem)
{
  SheenPixelEditor *self = SHEEN_PIXEL_EDITOR(editor);

  if (!image_statement_read(program, statement->call, &self->sheet, problem))
    return FALSE;
  show_sheet(self, statement->call, is_another);
  return TRUE;
}

static void
note_text(SheenPixelEditor *self, SheenDocument *document)
{
  g_bytes_unref(self->shown_text);
  self->shown_text = g_bytes_ref(sheen_document_get_bytes(document));
}

static gboolean
sheen_pixel_editor_show_document(SheenAssetEditor *editor, gboolean is_another, Problem *problem)
{
  SheenPixelEditor *self = SHEEN_PIXEL_EDITOR(editor);
  SheenDocument *document = sheen_asset_editor_get_document(self);
  const char *loss = self->accepts_loss ? NULL : sheen_document_get_loss(document);
  AssetStatement statement;

  if (self->shown_text != sheen_document_get_bytes(document))
    grid_take(&self->sheet, pixel_text_read(sheen_document_get_text(document)));
  note_text(self, document);
  if (!self->sheet.cells)
    return problem_set(problem, _("This image cannot be read"));
  sheen_notice_set_text(self->notice, loss);
  gtk_widget_set_sensitive(self->body, !loss);
  show_sheet(self, sheen_asset_editor_find(self, &statement) ? statement.call : NULL, is_another);
  return TRUE;
}

static void
on_accept_loss(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SHEEN_PIXEL_EDITOR(widget)->accepts_loss = TRUE;
  sheen_pixel_editor_show_document(SHEEN_ASSET_EDITOR(widget), FALSE, NULL);
  gtk_widget_grab_focus(widget);
}

/* Writing */

static void
set_property(SheenPixelEditor *self, const char *name, const char *value)
{
  AssetStatement statement;
  const Program *program = sheen_asset_editor_find(self, &statement);
  Edits edits = {0};

  if (program)
    call_set_properties(program, statement.call, &(PropertyText){name, value}, 1, &edits);
  sheen_asset_editor_apply(self, &edits);
}

static void
write_statement(SheenPixelEditor *self)
{
  AssetStatement statement;
  const Program *program = sheen_asset_editor_find(self, &statement);
  Edits edits = {0};
  Problem problem;

  if (program && !image_statement_write(program, statement.call, &self->sheet, &edits, &problem)) {
    sheen_easel_set_hint(self->easel, problem.message);
    image_statement_read(program, statement.call, &self->sheet, NULL);
    show_frame(self, FALSE);
  }
  sheen_asset_editor_apply(self, &edits);
}

static void
write_sheet(SheenPixelEditor *self, gboolean is_final)
{
  SheenDocument *document = sheen_asset_editor_get_document(self);

  redraw(self);
  if (!document) {
    write_statement(self);
    return;
  }
  g_autoptr(GBytes) sketch = is_final ? NULL : colors_store(&self->sheet);
  g_autofree char *text = is_final ? pixel_text_write(&self->sheet) : NULL;
  if (text) {
    sheen_document_replace_all(document, text);
    note_text(self, document);
  }
  sheen_session_sketch(sheen_asset_editor_get_session(self), document, sketch);
}

static void
on_changed(gpointer editor, gboolean is_final)
{
  SheenPixelEditor *self = editor;
  GdkRectangle cell = cutting_get_cell(&self->cutting, self->frame);

  grid_paste(&self->sheet, sheen_easel_get_grid(self->easel), cell.x, cell.y);
  write_sheet(self, is_final);
}

/* Tools */

static void
on_color_chosen(SheenPixelEditor *self)
{
  sheen_easel_load_brush(self->easel, grid_of_one(sheen_colors_get(self->colors)));
}

static void
on_picked(gpointer editor)
{
  SheenPixelEditor *self = editor;
  int x = 0, y = 0;

  sheen_board_get_cursor(sheen_easel_get_board(self->easel), &x, &y);
  guint32 color = grid_get(sheen_easel_get_grid(self->easel), x, y);
  if (color & 0xFF)
    sheen_colors_set(self->colors, color);
  on_color_chosen(self);
}

static void
on_color_replaced(SheenPixelEditor *self, guint old, guint color)
{
  grid_replace(&self->sheet, old, color);
  write_sheet(self, TRUE);
}

static void
on_step_color(GtkWidget *widget, const char *action, GVariant *by)
{
  sheen_colors_step(SHEEN_PIXEL_EDITOR(widget)->colors, g_variant_get_int32(by));
}

/* The other button takes the mark away. */
static void
on_mark_stroke(gpointer editor, Tool tool, const Stroke *stroke)
{
  SheenPixelEditor *self = editor;
  const Grid *frame = sheen_easel_get_grid(self->easel);
  GdkRectangle box = grid_span(stroke->start_x, stroke->start_y, stroke->x, stroke->y),
               all = grid_bounds(frame);
  AssetStatement statement;

  if (!sheen_asset_editor_find(self, &statement)) {
    sheen_easel_set_hint(
        self->easel,
        _("First load this image in the program: its line is where the origin and the hitbox are kept"));
    return;
  }
  gboolean is_kept =
      !stroke->erases && (tool == TOOL_ORIGIN || gdk_rectangle_intersect(&box, &all, &box));
  g_autofree char *value =
      tool == TOOL_HITBOX
          ? g_strdup_printf("(%d, %d, %d, %d)", box.x, box.y, box.width, box.height)
          : g_strdup_printf("(%.0f, %.0f)", CLAMP(stroke->exact.x - 0.01, 0, all.width),
                            CLAMP(stroke->exact.y - 0.01, 0, all.height));
  set_property(self, tool == TOOL_HITBOX ? "hitbox" : "origin", is_kept ? value : NULL);
}

/* Frames */

static void
arrange(SheenPixelEditor *self, const GArray *order, int width, int height, int frame)
{
  int most = sheen_asset_editor_get_document(self) ? LIMIT_EDITED_SIDE : LARGEST_IN_TEXT;
  GdkRectangle size = frames_measure(&self->cutting, (int)order->len, width, height);
  g_autofree char *cell = g_strdup_printf("(%d, %d)", width, height);

  if (MAX(size.width, size.height) > most) {
    sheen_window_toast(sheen_asset_editor_get_window(self),
                       _("The whole sheet would be more than %d pixels on a side"), most);
    return;
  }
  sheen_asset_editor_begin_gesture(self);
  frames_arrange(&self->sheet, &self->cutting, order, width, height);
  self->frame = frame;
  write_sheet(self, TRUE);
  set_property(self, "frames", self->cutting.count > 1 ? cell : NULL);
  sheen_asset_editor_end_gesture(self);
  show_frame(self, FALSE);
}

static void
on_resize(gpointer editor, int width, int height)
{
  SheenPixelEditor *self = editor;
  g_autoptr(GArray) order = frames_list(&self->cutting);

  if (frames_fill_sheet(&self->cutting, &self->sheet))
    arrange(self, order, width, height, self->frame);
  else
    sheen_window_toast(sheen_asset_editor_get_window(self),
                       _("This sheet has pixels outside its frames, which resizing would lose"));
}

static void
on_arrange(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenPixelEditor *self = SHEEN_PIXEL_EDITOR(widget);
  g_autoptr(GArray) order = frames_list(&self->cutting);
  int frame = self->frame, source = frame;

  if (g_str_equal(action, "pixels.add-frame")) {
    source = g_variant_get_boolean(parameter) ? source : -1;
    g_array_insert_vals(order, (guint)++frame, &source, 1);
  } else {
    g_array_remove_index(order, (guint)frame);
    frame += parameter ? g_variant_get_int32(parameter) : 0;
    frame = CLAMP(frame, 0, (int)order->len);
    g_array_insert_vals(order, (guint)frame, &source, parameter != NULL);
  }
  arrange(self, order, self->cutting.cell_width, self->cutting.cell_height, frame);
}

static void
on_frame_chosen(SheenPixelEditor *self)
{
  self->frame = sheen_tray_get_chosen(self->frames);
  show_frame(self, FALSE);
}

static void
on_step_frame(GtkWidget *widget, const char *action, GVariant *by)
{
  SheenPixelEditor *self = SHEEN_PIXEL_EDITOR(widget);

  self->frame = (self->frame + g_variant_get_int32(by) + self->cutting.count) % self->cutting.count;
  show_frame(self, FALSE);
}

static void
on_onion_skin(SheenPixelEditor *self, GtkToggleButton *button)
{
  self->has_onion_skin = gtk_toggle_button_get_active(button);
  redraw(self);
}

static gboolean
play_next(gpointer data)
{
  SHEEN_PIXEL_EDITOR(data)->played_frame++;
  gtk_widget_queue_draw(SHEEN_PIXEL_EDITOR(data)->animation);
  return G_SOURCE_CONTINUE;
}

static void
on_play(SheenPixelEditor *self)
{
  g_clear_handle_id(&self->player, g_source_remove);
  if (gtk_toggle_button_get_active(self->play))
    self->player = g_timeout_add(PLAYED_FRAME_MS, play_next, self);
  gtk_widget_set_visible(self->animation, self->player != 0);
}

/* The feature */

static gboolean
can_edit(const AssetStatement *statement)
{
  const Node *rows = call_argument(statement->call, 1);
  return rows && rows->kind != NODE_VECTOR;
}

static gboolean
draw_whole(SheenWindow *window, const Program *program, const AssetStatement *statement,
           cairo_t *cr, double width, double height)
{
  cairo_surface_t *sheet =
      sheen_sheet_cache_get_image(sheen_sheet_cache_of(window), program, statement);
  if (!sheet)
    return FALSE;

  GdkRectangle all = {0, 0, cairo_image_surface_get_width(sheet),
                      cairo_image_surface_get_height(sheet)};
  close_up_fit(cr, all.width, all.height, width, height);
  sheet_draw_backdrop(cr, all.width, all.height);
  sheet_draw(cr, sheet, all, GRAPHENE_RECT_INIT(0, 0, (float)all.width, (float)all.height), 1);
  return TRUE;
}

static gboolean
edits_file(const char *path, const char *text)
{
  const char *dot = strrchr(path, '.');
  return dot && g_ascii_strcasecmp(dot, ".png") == 0;
}

void
sheen_pixels_attach(SheenWindow *window)
{
  static const StudioEditor editor = {
      ASSET_IMAGE, sheen_pixel_editor_get_type, N_("Edit the Image"), edits_file,
      can_edit,    image_statement_write_new,   .draw = draw_whole};
  sheen_studio_add_editor(window, &editor);
}

/* The type */

static gboolean
sheen_pixel_editor_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(SHEEN_PIXEL_EDITOR(widget)->easel));
}

static void
sheen_pixel_editor_unmap(GtkWidget *widget)
{
  gtk_toggle_button_set_active(SHEEN_PIXEL_EDITOR(widget)->play, FALSE);
  GTK_WIDGET_CLASS(sheen_pixel_editor_parent_class)->unmap(widget);
}

static void
sheen_pixel_editor_finalize(GObject *object)
{
  SheenPixelEditor *self = SHEEN_PIXEL_EDITOR(object);

  grid_clear(&self->sheet);
  cairo_surface_destroy(self->surface);
  g_bytes_unref(self->shown_text);
  G_OBJECT_CLASS(sheen_pixel_editor_parent_class)->finalize(object);
}

static void
sheen_pixel_editor_class_init(SheenPixelEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(SHEEN_TYPE_COLORS);
  g_type_ensure(SHEEN_TYPE_EASEL);
  g_type_ensure(SHEEN_TYPE_NOTICE);
  g_type_ensure(SHEEN_TYPE_TRAY);
  G_OBJECT_CLASS(class)->finalize = sheen_pixel_editor_finalize;
  SHEEN_ASSET_EDITOR_CLASS(class)->show_statement = sheen_pixel_editor_show_statement;
  SHEEN_ASSET_EDITOR_CLASS(class)->show_document = sheen_pixel_editor_show_document;
  widget_class->grab_focus = sheen_pixel_editor_grab_focus;
  widget_class->unmap = sheen_pixel_editor_unmap;
  gtk_widget_class_install_action(widget_class, "pixels.accept-loss", NULL, on_accept_loss);
  gtk_widget_class_install_action(widget_class, "pixels.step-color", "i", on_step_color);
  gtk_widget_class_install_action(widget_class, "pixels.step-frame", "i", on_step_frame);
  gtk_widget_class_install_action(widget_class, "pixels.add-frame", "b", on_arrange);
  gtk_widget_class_install_action(widget_class, "pixels.remove-frame", NULL, on_arrange);
  gtk_widget_class_install_action(widget_class, "pixels.move-frame", "i", on_arrange);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/pixels/pixel-editor.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenPixelEditor, notice);
  gtk_widget_class_bind_template_child(widget_class, SheenPixelEditor, easel);
  gtk_widget_class_bind_template_child(widget_class, SheenPixelEditor, colors);
  gtk_widget_class_bind_template_child(widget_class, SheenPixelEditor, frames);
  gtk_widget_class_bind_template_child(widget_class, SheenPixelEditor, body);
  gtk_widget_class_bind_template_child(widget_class, SheenPixelEditor, animation);
  gtk_widget_class_bind_template_child(widget_class, SheenPixelEditor, play);
  gtk_widget_class_bind_template_child(widget_class, SheenPixelEditor, menu);
  gtk_widget_class_bind_template_callback(widget_class, on_color_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_color_replaced);
  gtk_widget_class_bind_template_callback(widget_class, on_draw_frame);
  gtk_widget_class_bind_template_callback(widget_class, on_frame_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_onion_skin);
  gtk_widget_class_bind_template_callback(widget_class, on_play);
}

static void
sheen_pixel_editor_init(SheenPixelEditor *self)
{
  static const EaselClient client = {(1U << TOOL_OBJECT) - 1 - (1U << TOOL_TERRAIN),
                                     LIMIT_EDITED_SIDE,
                                     draw_board,
                                     on_changed,
                                     on_picked,
                                     on_mark_stroke,
                                     on_resize};

  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->animation), draw_animation, self, NULL);
  sheen_notice_add_button(self->notice, _("_Edit It Anyway"), "pixels.accept-loss");
  sheen_easel_attach(self->easel, self, &client, self->menu);
  sheen_asset_editor_bind_key(self, "bracketleft", "pixels.step-color(-1)");
  sheen_asset_editor_bind_key(self, "bracketright", "pixels.step-color(1)");
  sheen_asset_editor_bind_key(self, "comma", "pixels.step-frame(-1)");
  sheen_asset_editor_bind_key(self, "period", "pixels.step-frame(1)");
  on_color_chosen(self);
}
