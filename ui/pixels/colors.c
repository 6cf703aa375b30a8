#include "ui/pixels/colors.h"

#include <glib/gi18n.h>
#include <math.h>

#include "ui/color-editor.h"
#include "ui/pixels/image-statement.h"
#include "ui/pixels/palettes.h"
#include "ui/popover.h"
#include "ui/studio/sheets.h"
#include "ui/studio/tray.h"
#include "ui/widgets.h"

enum { SWATCH_SIDE = 18, FIRST_COLOR = 6 };

struct _SheenColors {
  GtkBox parent;
  guint32 color;
  GArray *base; /* the chosen palette, or NULL for the image's colors alone */
  GArray *own;  /* the image's */
  GArray *shown;
  gboolean is_replacing;

  GtkWidget *swatch, *button, *replace;
  GtkPopover *popover;
  AdwBin *holder;
  SheenTray *tray;
  GMenu *palettes;
};

G_DEFINE_FINAL_TYPE(SheenColors, sheen_colors, GTK_TYPE_BOX)

guint32
sheen_colors_get(SheenColors *self)
{
  return self->color;
}

void
sheen_colors_set(SheenColors *self, guint32 color)
{
  g_autofree char *text = color_to_text(color);

  self->color = color;
  sheen_tray_choose(self->tray, -1);
  for (guint i = 0; i < self->shown->len; i++)
    if (g_array_index(self->shown, guint32, i) == color)
      sheen_tray_choose(self->tray, (int)i);
  gtk_widget_set_tooltip_text(self->button, text);
  gtk_widget_queue_draw(self->swatch);
}

static void
choose(SheenColors *self, guint32 color)
{
  sheen_colors_set(self, color);
  g_signal_emit_by_name(self, "chosen");
}

static void
show_palette(SheenColors *self)
{
  g_clear_pointer(&self->shown, g_array_unref);
  self->shown = palette_of_image(
      &(Grid){(int)self->own->len, 1, (guint32 *)(void *)self->own->data}, self->base);
  sheen_tray_set_items(self->tray, (int)self->shown->len, 0, SWATCH_SIDE);
  sheen_colors_set(self, self->color);
}

void
sheen_colors_show_image(SheenColors *self, const Grid *colors)
{
  g_array_unref(self->own);
  self->own = palette_of_image(colors, NULL);
  show_palette(self);
}

void
sheen_colors_step(SheenColors *self, int by)
{
  int count = (int)self->shown->len;

  if (count > 0)
    choose(self, g_array_index(self->shown, guint32,
                               (MAX(sheen_tray_get_chosen(self->tray), 0) + by + count) % count));
}

static void
use_palette(SheenColors *self, GArray *taken)
{
  g_clear_pointer(&self->base, g_array_unref);
  self->base = taken;
  show_palette(self);
}

static void
on_palette(GtkWidget *widget, const char *action, GVariant *index)
{
  use_palette(SHEEN_COLORS(widget),
              g_variant_get_int32(index) < 0 ? NULL : palette_built_in(g_variant_get_int32(index)));
}

static void
load_palette(gpointer widget, GFile *file)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GFileInputStream) stream = g_file_read(file, NULL, &error);
  g_autofree char *text = g_malloc(LIMIT_PALETTE_BYTES),
                  *name = g_filename_display_basename(g_file_peek_path(file));
  gsize size = 0;
  Problem problem;
  GArray *palette = stream && g_input_stream_read_all(G_INPUT_STREAM(stream), text,
                                                      LIMIT_PALETTE_BYTES, &size, NULL, &error)
                        ? palette_parse(text, size, name, &problem)
                        : NULL;

  if (palette)
    use_palette(widget, palette);
  else
    sheen_window_toast(SHEEN_WINDOW(gtk_widget_get_root(widget)), "%s",
                       error ? error->message : problem.message);
}

static void
on_open(GtkWidget *widget, const char *action, GVariant *parameter)
{
  sheen_filter_files(
      sheen_choose_file(widget, GTK_FILE_CHOOSER_ACTION_OPEN, _("Open a Palette"), load_palette),
      _("Palettes"), (const char *[]){"gpl", "hex", NULL});
}

static guint32
read_editor(SheenColors *self)
{
  double parts[4];
  guint32 color = 0;

  sheen_color_editor_get(adw_bin_get_child(self->holder), parts);
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    color = color << 8 | (guint32)lround(parts[i] * 255);
  return color & 0xFF ? color : 0;
}

static void
on_mixed(SheenColors *self)
{
  if (!self->is_replacing)
    choose(self, read_editor(self));
}

static void
on_mix(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenColors *self = SHEEN_COLORS(widget);
  double parts[4];

  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    parts[i] = (self->color >> (24 - 8 * i) & 0xFF) / 255.0;
  self->is_replacing = g_str_equal(action, "colors.replace");
  adw_bin_set_child(self->holder, sheen_color_editor_new(parts, TRUE));
  sheen_follow(adw_bin_get_child(self->holder), G_CALLBACK(on_mixed), self, "notify::rgba", NULL);
  gtk_widget_set_visible(self->replace, self->is_replacing);
  sheen_popover_open(self->popover);
}

static void
on_replace(SheenColors *self)
{
  guint32 old = self->color;

  gtk_popover_popdown(self->popover);
  choose(self, read_editor(self));
  g_signal_emit_by_name(self, "replaced", old, self->color);
}

static void
on_chosen(SheenColors *self)
{
  choose(self, g_array_index(self->shown, guint32, sheen_tray_get_chosen(self->tray)));
}

static void
fill(cairo_t *cr, guint32 color, double width, double height)
{
  sheet_draw_backdrop(cr, width, height);
  cairo_set_source_rgba(cr, (color >> 24) / 255.0, (color >> 16 & 0xFF) / 255.0,
                        (color >> 8 & 0xFF) / 255.0, (color & 0xFF) / 255.0);
  cairo_paint(cr);
  cairo_rectangle(cr, 0, 0, width, height);
  cairo_identity_matrix(cr);
  cairo_set_source_rgba(cr, 0.5, 0.5, 0.5, 0.35);
  cairo_stroke(cr);
}

static void
on_draw_item(SheenColors *self, cairo_t *cr, int item)
{
  fill(cr, g_array_index(self->shown, guint32, item), 1, 1);
}

static void
draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  fill(cr, SHEEN_COLORS(self)->color, width, height);
}

static void
sheen_colors_finalize(GObject *object)
{
  SheenColors *self = SHEEN_COLORS(object);

  g_clear_pointer(&self->base, g_array_unref);
  g_array_unref(self->own);
  g_array_unref(self->shown);
  G_OBJECT_CLASS(sheen_colors_parent_class)->finalize(object);
}

static void
sheen_colors_class_init(SheenColorsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(SHEEN_TYPE_TRAY);
  G_OBJECT_CLASS(class)->finalize = sheen_colors_finalize;
  g_signal_new("chosen", SHEEN_TYPE_COLORS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("replaced", SHEEN_TYPE_COLORS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               2, G_TYPE_UINT, G_TYPE_UINT);
  gtk_widget_class_install_action(widget_class, "colors.palette", "i", on_palette);
  gtk_widget_class_install_action(widget_class, "colors.open", NULL, on_open);
  gtk_widget_class_install_action(widget_class, "colors.mix", NULL, on_mix);
  gtk_widget_class_install_action(widget_class, "colors.replace", NULL, on_mix);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/pixels/colors.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenColors, swatch);
  gtk_widget_class_bind_template_child(widget_class, SheenColors, button);
  gtk_widget_class_bind_template_child(widget_class, SheenColors, replace);
  gtk_widget_class_bind_template_child(widget_class, SheenColors, popover);
  gtk_widget_class_bind_template_child(widget_class, SheenColors, holder);
  gtk_widget_class_bind_template_child(widget_class, SheenColors, tray);
  gtk_widget_class_bind_template_child(widget_class, SheenColors, palettes);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_draw_item);
  gtk_widget_class_bind_template_callback(widget_class, on_replace);
}

static void
sheen_colors_init(SheenColors *self)
{
  g_autoptr(GMenu) own = g_menu_new();

  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->swatch), draw_swatch, self, NULL);
  for (int i = -1; i < OWN_PALETTE_COUNT; i++) {
    g_autofree char *action = g_strdup_printf("colors.palette(%d)", i);
    g_menu_append(own, i < 0 ? _("Only the _Image’s Colors") : _(palette_built_in_label(i)),
                  action);
  }
  g_menu_prepend_section(self->palettes, NULL, G_MENU_MODEL(own));
  self->own = g_array_new(FALSE, FALSE, sizeof(guint32));
  self->base = palette_built_in(0);
  self->color = g_array_index(self->base, guint32, FIRST_COLOR);
  show_palette(self);
}
