/* Placing, dragging and describing a map's objects. */
#include <glib/gi18n.h>

#include "ui/maps/map-editor-private.h"

static const EditedObject *
get_object(const SheenMapEditor *self)
{
  const EditedLayer *layer = map_editor_get_layer(self);
  return layer && layer->objects && (guint)self->object < layer->objects->len
             ? &g_array_index(layer->objects, EditedObject, self->object)
             : NULL;
}

/* The last that is there, since that is drawn on top. */
static int
find_object(const SheenMapEditor *self, graphene_point_t point)
{
  const EditedLayer *layer = map_editor_get_layer(self);

  point.x -= layer->offset.x / (float)self->map->tile_width;
  point.y -= layer->offset.y / (float)self->map->tile_height;
  for (int i = (int)layer->objects->len; i-- > 0;) {
    graphene_rect_t box =
        edited_object_get_box(self->map, &g_array_index(layer->objects, EditedObject, i));
    if (graphene_rect_contains_point(&box, &point))
      return i;
  }
  return -1;
}

static void
put(SheenMapEditor *self, const EditedObject *old, const EditedObject *object)
{
  graphene_point_t middle = {-1, -1};

  if (object) {
    graphene_rect_t box = edited_object_get_box(self->map, object);
    graphene_rect_get_center(&box, &middle);
  }
  self->map->format->put_object(self->map, map_editor_get_layer(self), old, object);
  map_editor_reload(self);
  /* A statement lists its objects by their places, and a file in the order that they were made. */
  if (!object || !old || !self->map->format->edit_layer)
    self->object = object ? find_object(self, middle) : -1;
  map_objects_show(self);
}

static void
begin_stroke(SheenMapEditor *self, const Stroke *stroke)
{
  const char *class_name = gtk_editable_get_text(self->class_name);

  if (!map_editor_choose_layer_of(self, TRUE)) {
    self->map->format->edit_layer(self->map, NULL, LAYER_ADD_OBJECTS, "objects");
    map_editor_reload(self);
    if (!map_editor_choose_layer_of(self, TRUE))
      return;
  }
  float width = (float)self->map->tile_width, height = (float)self->map->tile_height;
  self->object = find_object(self, stroke->exact);
  if (get_object(self) && stroke->erases)
    put(self, get_object(self), NULL);
  else if (!get_object(self) && !stroke->erases &&
           grid_has(sheen_easel_get_grid(self->easel), stroke->x, stroke->y))
    put(self, NULL,
        &(EditedObject){*class_name ? class_name
                                    : gtk_entry_get_placeholder_text(GTK_ENTRY(self->class_name)),
                        "",
                        GRAPHENE_RECT_INIT((float)stroke->x * width, (float)stroke->y * height,
                                           width, height)});
  map_objects_show(self);
}

/* It moves only when it is let go, since in a statement it would wipe out the tiles on its way. */
void
map_objects_stroke(gpointer editor, Tool tool, const Stroke *stroke)
{
  SheenMapEditor *self = editor;
  const GdkRectangle *area = &self->map->area;

  if (stroke->phase == STROKE_BEGIN) {
    begin_stroke(self, stroke);
    return;
  }
  graphene_point_t drag = {(float)(CLAMP(stroke->x, 0, area->width - 1) - stroke->start_x),
                           (float)(CLAMP(stroke->y, 0, area->height - 1) - stroke->start_y)};
  self->drag = stroke->phase == STROKE_MOVE ? drag : *graphene_point_zero();
  if (stroke->phase == STROKE_END && get_object(self) &&
      (stroke->x != stroke->start_x || stroke->y != stroke->start_y)) {
    EditedObject moved = *get_object(self);
    moved.box.origin.x += drag.x * (float)self->map->tile_width;
    moved.box.origin.y += drag.y * (float)self->map->tile_height;
    put(self, get_object(self), &moved);
  }
}

void
map_objects_draw(SheenMapEditor *self, cairo_t *cr)
{
  if (!get_object(self))
    return;
  graphene_rect_t box = edited_object_get_box(self->map, get_object(self));
  graphene_point_t offset = map_editor_get_layer(self)->offset;
  cairo_rectangle(cr, box.origin.x + self->drag.x + offset.x / (float)self->map->tile_width,
                  box.origin.y + self->drag.y + offset.y / (float)self->map->tile_height,
                  box.size.width, box.size.height);
  board_outline(cr, NULL, TRUE);
}

/* A field that is being typed in keeps what it has. */
static void
show_field(GtkEditable *field, const char *text)
{
  if (!gtk_widget_get_focus_child(GTK_WIDGET(field)) &&
      !g_str_equal(gtk_editable_get_text(field), text))
    gtk_editable_set_text(field, text);
}

void
map_objects_show(SheenMapEditor *self)
{
  const EditedObject *object = get_object(self);
  gboolean was_showing = self->is_showing;

  self->is_showing = TRUE;
  if (object)
    show_field(self->class_name, object->class_name);
  show_field(self->properties, object ? object->properties : "");
  gtk_widget_set_sensitive(GTK_WIDGET(self->properties), object && self->map->format->edit_layer);
  gtk_entry_set_placeholder_text(GTK_ENTRY(self->properties),
                                 self->map->format->edit_layer
                                     ? _("speed = 2; key = red")
                                     : _("Choose Add Layers to have these"));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "map.remove-object", object != NULL);
  gtk_widget_queue_draw(GTK_WIDGET(sheen_easel_get_board(self->easel)));
  self->is_showing = was_showing;
}

void
map_objects_take_fields(SheenMapEditor *self)
{
  if (self->is_showing || !get_object(self))
    return;
  EditedObject changed = *get_object(self);
  const char *class_name = gtk_editable_get_text(self->class_name);

  if (!g_str_equal(class_name, changed.class_name))
    changed.class_name = class_name;
  else
    changed.properties = gtk_editable_get_text(self->properties);
  if (changed.class_name == class_name ||
      !g_str_equal(changed.properties, get_object(self)->properties))
    put(self, get_object(self), &changed);
}

void
map_objects_remove(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenMapEditor *self = SHEEN_MAP_EDITOR(widget);

  if (get_object(self))
    put(self, get_object(self), NULL);
}
