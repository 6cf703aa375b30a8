/* What the parts of the map editor share. */
#pragma once

#include "ui/maps/edited-map.h"
#include "ui/maps/map-editor.h"
#include "ui/studio/easel.h"
#include "ui/studio/tray.h"

struct _SheenMapEditor {
  SheenAssetEditor parent;
  EditedMap *map;         /* NULL until one has been read */
  int layer, set, object; /* the last is -1 for none */
  gboolean is_showing;    /* the widgets are being set, and not by the user */
  gboolean shows_marks;
  graphene_point_t drag; /* in cells, of the object being dragged */

  SheenEasel *easel;
  SheenTray *tiles;
  GtkDropDown *layers, *sets, *mark;
  GtkStack *foot;
  GtkEditable *layer_name, *class_name, *properties;
  GtkWidget *layer_tools, *move_to_file, *layer_visible;
  GtkScrolledWindow *palette;
};

/* NULL if the map has none. */
static inline const EditedLayer *
map_editor_get_layer(const SheenMapEditor *self)
{
  return self->map && (guint)self->layer < self->map->layers->len
             ? &g_array_index(self->map->layers, EditedLayer, self->layer)
             : NULL;
}

/* Reads the map again, as is needed after each edit, and shows it. */
void map_editor_reload(SheenMapEditor *self);

/* Makes the topmost layer of that kind the present one, unless it is of that kind. FALSE if there
 * is none. */
gboolean map_editor_choose_layer_of(SheenMapEditor *self, gboolean objects);

/* objects.c */

void map_objects_stroke(gpointer editor, Tool tool, const Stroke *stroke);
void map_objects_draw(SheenMapEditor *self, cairo_t *cr);
void map_objects_show(SheenMapEditor *self);
void map_objects_take_fields(SheenMapEditor *self);
void map_objects_remove(GtkWidget *widget, const char *action, GVariant *parameter);
