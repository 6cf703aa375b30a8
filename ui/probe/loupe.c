#include "ui/probe/loupe.h"

#include "render/tap.h"
#include "ui/probe/watch.h"
#include "ui/widgets.h"

enum { CELL = 8, SIDE = CELL * TAP_CLOSEUP_SIDE, CAPTION_HEIGHT = 32, GAP = 16, MARK_RADIUS = 7 };

static const GdkRGBA white = {1, 1, 1, 1}, black = {0, 0, 0, 1};

struct _SheenLoupe {
  GtkWidget parent;
  SheenPicture *picture;
  SheenWatch *watch;
  graphene_point_t magnified, marked;
  gboolean is_marked;
};

G_DEFINE_FINAL_TYPE(SheenLoupe, sheen_loupe, GTK_TYPE_WIDGET)

static graphene_point_t
from_screen(SheenLoupe *self, graphene_point_t place)
{
  double x = place.x, y = place.y;

  sheen_picture_from_screen(self->picture, &x, &y);
  return GRAPHENE_POINT_INIT(floorf((float)x), floorf((float)y));
}

/* White inside black, so that it shows on any color. */
static void
draw_frame(GtkSnapshot *snapshot, graphene_rect_t box, float radius)
{
  const GdkRGBA *colors[] = {&white, &black};

  for (size_t i = 0; i < G_N_ELEMENTS(colors); i++) {
    GskRoundedRect outline;
    const GdkRGBA color = *colors[i];
    graphene_rect_inset(&box, -1, -1);
    gsk_rounded_rect_init_from_rect(&outline, &box, radius ? radius + 1 + (float)i : 0);
    gtk_snapshot_append_border(snapshot, &outline, (float[]){1, 1, 1, 1},
                               (GdkRGBA[]){color, color, color, color});
  }
}

static void
draw_caption(SheenLoupe *self, GtkSnapshot *snapshot, const uint8_t *pixel)
{
  g_autofree char *text = g_strdup_printf("%d, %d\n#%02X%02X%02X", (int)self->magnified.x,
                                          (int)self->magnified.y, pixel[0], pixel[1], pixel[2]);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(GTK_WIDGET(self), text);
  int height;

  pango_layout_set_width(layout, SIDE * PANGO_SCALE);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_get_pixel_size(layout, NULL, &height);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(
      snapshot, &GRAPHENE_POINT_INIT(0, SIDE + floorf((float)(CAPTION_HEIGHT - height) / 2)));
  gtk_snapshot_append_layout(snapshot, layout, &white);
  gtk_snapshot_restore(snapshot);
}

/* After the pointer if there is room, and else before it. */
static float
beside(float pointer, float size, int room)
{
  return pointer + GAP + size + 2 <= (float)room ? pointer + GAP : MAX(pointer - GAP - size, 2);
}

static void
draw_closeup(SheenLoupe *self, GtkSnapshot *snapshot, const Picture *closeup)
{
  enum { MIDDLE = TAP_CLOSEUP_SIDE / 2 };
  graphene_rect_t card = GRAPHENE_RECT_INIT(0, 0, SIDE, SIDE + CAPTION_HEIGHT);
  graphene_point_t pointer = from_screen(self, self->magnified);
  GskRoundedRect outline;

  gtk_snapshot_translate(
      snapshot, &GRAPHENE_POINT_INIT(
                    beside(pointer.x, card.size.width, gtk_widget_get_width(GTK_WIDGET(self))),
                    beside(pointer.y, card.size.height, gtk_widget_get_height(GTK_WIDGET(self)))));
  gtk_snapshot_push_rounded_clip(snapshot, gsk_rounded_rect_init_from_rect(&outline, &card, 8));
  gtk_snapshot_append_color(snapshot, &(GdkRGBA){0.1F, 0.1F, 0.12F, 1}, &card);
  for (int y = 0; y < TAP_CLOSEUP_SIDE; y++)
    for (int x = 0; x < TAP_CLOSEUP_SIDE; x++) {
      const uint8_t *pixel = picture_at(closeup, x, y);
      GdkRGBA color = {(float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255,
                       pixel[3] > 0};
      gtk_snapshot_append_color(snapshot, &color,
                                &GRAPHENE_RECT_INIT((float)x * CELL, (float)y * CELL, CELL, CELL));
    }
  gtk_snapshot_pop(snapshot);
  draw_frame(snapshot, GRAPHENE_RECT_INIT(MIDDLE * CELL, MIDDLE * CELL, CELL, CELL), 0);
  draw_frame(snapshot, card, 8);
  draw_caption(self, snapshot, picture_at(closeup, MIDDLE, MIDDLE));
}

static void
sheen_loupe_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  SheenLoupe *self = SHEEN_LOUPE(widget);
  const Picture *closeup = sheen_watch_get_closeup(self->watch);

  if (self->is_marked) {
    graphene_point_t at = from_screen(self, self->marked);
    const float side = 2 * MARK_RADIUS + 1;
    draw_frame(snapshot, GRAPHENE_RECT_INIT(at.x - MARK_RADIUS, at.y - MARK_RADIUS, side, side),
               side / 2);
  }
  if (closeup)
    draw_closeup(self, snapshot, closeup);
}

void
sheen_loupe_magnify(SheenLoupe *self, const graphene_point_t *place)
{
  if (place)
    self->magnified = *place;
  sheen_watch_aim(self->watch,
                  place ? &(SheenAim){.has_place = TRUE, .x = place->x, .y = place->y} : NULL);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
sheen_loupe_mark(SheenLoupe *self, const graphene_point_t *place)
{
  self->is_marked = place != NULL;
  if (place)
    self->marked = *place;
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

SheenLoupe *
sheen_loupe_new(SheenWindow *window)
{
  SheenLoupe *self = g_object_new(SHEEN_TYPE_LOUPE, "can-target", FALSE, NULL);

  self->picture = sheen_window_get_picture(window);
  self->watch = sheen_watch_new(window);
  sheen_follow(self->watch, G_CALLBACK(gtk_widget_queue_draw), self, "seen", NULL);
  return self;
}

static void
sheen_loupe_finalize(GObject *object)
{
  g_object_unref(SHEEN_LOUPE(object)->watch);
  G_OBJECT_CLASS(sheen_loupe_parent_class)->finalize(object);
}

static void
sheen_loupe_class_init(SheenLoupeClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_loupe_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = sheen_loupe_snapshot;
  gtk_widget_class_set_css_name(GTK_WIDGET_CLASS(class), "loupe");
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
sheen_loupe_init(SheenLoupe *self)
{
}
