#include "ui/studio/close-up.h"

#include <math.h>

#include "ui/studio/sheets.h"
#include "ui/studio/studio.h"
#include "ui/widgets.h"

enum { MARGIN = 12, TIP_SIDE = 160 };

#define SHEEN_TYPE_CLOSE_UP (sheen_close_up_get_type())
G_DECLARE_FINAL_TYPE(SheenCloseUp, sheen_close_up, SHEEN, CLOSE_UP, GtkWidget)

struct _SheenCloseUp {
  GtkWidget parent;
  SheenWindow *window;
  AssetKind kind;
  char *name; /* NULL for the one at the cursor */
};

G_DEFINE_FINAL_TYPE(SheenCloseUp, sheen_close_up, GTK_TYPE_WIDGET)

void
close_up_fit(cairo_t *cr, double thing_width, double thing_height, double width, double height)
{
  double fit = MIN(width / thing_width, height / thing_height), zoom = fit < 2 ? fit : floor(fit);

  cairo_translate(cr, round((width - thing_width * zoom) / 2),
                  round((height - thing_height * zoom) / 2));
  cairo_scale(cr, zoom, zoom);
}

/* Gives whether there is anything to draw. */
static gboolean
draw(SheenCloseUp *self, cairo_t *cr, double width, double height)
{
  SheenSession *session = sheen_window_get_session(self->window);
  const Program *program = sheen_session_get_program(session);
  AssetStatement statement;
  Span cursor;

  if (self->name ? !asset_statement_named(program, self->kind, self->name, &statement)
                 : !sheen_session_get_cursor(session, &cursor) ||
                       !asset_statement_at(program, cursor.file, cursor.start, &statement))
    return FALSE;
  /* A file opens with the cursor before its first statement, and then the game is to be seen. */
  if (!self->name && cursor.start == statement.call->span.start)
    return FALSE;
  const StudioEditor *editor = sheen_studio_find_editor(self->window, statement.kind);
  return editor && editor->draw &&
         editor->draw(self->window, program, &statement, cr, width, height);
}

static gboolean
has_picture(SheenCloseUp *self)
{
  cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 0, 0);
  cairo_t *cr = cairo_create(nowhere);
  gboolean has_any = draw(self, cr, 1, 1);

  cairo_destroy(cr);
  cairo_surface_destroy(nowhere);
  return has_any;
}

static void
sheen_close_up_snapshot(GtkWidget *widget, GtkSnapshot *snapshot)
{
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  int margin = SHEEN_CLOSE_UP(widget)->name ? 0 : MARGIN;
  cairo_t *cr =
      gtk_snapshot_append_cairo(snapshot, &GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height));

  cairo_translate(cr, margin, margin);
  draw(SHEEN_CLOSE_UP(widget), cr, MAX(width - 2 * margin, 1), MAX(height - 2 * margin, 1));
  cairo_destroy(cr);
}

static void
update(SheenCloseUp *self)
{
  SheenSession *session = sheen_window_get_session(self->window);

  /* Beside an editor, it is the game that should be seen. */
  if (!self->name)
    gtk_widget_set_visible(GTK_WIDGET(self), !sheen_session_get_playing(session) &&
                                                 !sheen_studio_is_open(self->window) &&
                                                 has_picture(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static SheenCloseUp *
create(SheenWindow *window)
{
  SheenCloseUp *self = g_object_new(SHEEN_TYPE_CLOSE_UP, "can-target", FALSE, NULL);

  self->window = window;
  sheen_follow(sheen_sheet_cache_of(window), G_CALLBACK(update), self, "loaded", NULL);
  return self;
}

GtkWidget *
sheen_close_up_new(SheenWindow *window, AssetKind kind, const char *name)
{
  g_autoptr(SheenCloseUp) self = g_object_ref_sink(create(window));

  self->kind = kind;
  self->name = g_strdup(name);
  gtk_widget_set_size_request(GTK_WIDGET(self), TIP_SIDE, TIP_SIDE);
  sheen_set_name(self, name);
  if (!has_picture(self))
    return NULL;
  g_object_force_floating(G_OBJECT(self));
  return GTK_WIDGET(g_steal_pointer(&self));
}

void
sheen_close_up_attach(SheenWindow *window)
{
  SheenCloseUp *self = create(window);

  gtk_widget_hide(GTK_WIDGET(self));
  gtk_widget_add_css_class(GTK_WIDGET(self), "close-up");
  sheen_window_add(window, SHEEN_SLOT_OVER_PICTURE, GTK_WIDGET(self));
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(update), self, "cursor-moved",
               "notify::playing", NULL);
}

static void
sheen_close_up_finalize(GObject *object)
{
  g_free(SHEEN_CLOSE_UP(object)->name);
  G_OBJECT_CLASS(sheen_close_up_parent_class)->finalize(object);
}

static void
sheen_close_up_class_init(SheenCloseUpClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_close_up_finalize;
  GTK_WIDGET_CLASS(class)->snapshot = sheen_close_up_snapshot;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
sheen_close_up_init(SheenCloseUp *self)
{
}
