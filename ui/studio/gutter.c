#include "ui/studio/gutter.h"

#include <glib/gi18n.h>

#include "ui/gutter-lines.h"
#include "ui/studio/studio.h"
#include "ui/widgets.h"

enum { BUTTON_WIDTH = 20, ICON_SIZE = 14, GUTTER_POSITION = 10 };

typedef enum { BUTTON_EDIT, BUTTON_PLAY, BUTTON_NONE } Button;

#define SHEEN_TYPE_ASSET_BUTTONS (sheen_asset_buttons_get_type())
G_DECLARE_FINAL_TYPE(SheenAssetButtons, sheen_asset_buttons, SHEEN, ASSET_BUTTONS,
                     GtkSourceGutterRenderer)

struct _SheenAssetButtons {
  GtkSourceGutterRenderer parent;
  SheenWindow *window;
  int columns; /* it only grows, so that the code stays put while a statement is retyped */

  /* Those of this file, as last listed. */
  const Program *program;
  AssetStatements statements;
};

G_DEFINE_FINAL_TYPE(SheenAssetButtons, sheen_asset_buttons, GTK_SOURCE_TYPE_GUTTER_RENDERER)

static void
list_statements(SheenAssetButtons *self)
{
  GtkSourceBuffer *buffer = gtk_source_gutter_renderer_get_buffer(GTK_SOURCE_GUTTER_RENDERER(self));
  size_t kept = 0;

  self->program = sheen_session_get_program(sheen_window_get_session(self->window));
  self->statements.count = 0;
  const Source *source =
      buffer ? program_find_source(self->program, sheen_document_get_path(SHEEN_DOCUMENT(buffer)))
             : NULL;
  if (source)
    asset_statements_list(self->program, &self->statements);
  EACH_ITEM (const AssetStatement, statement, &self->statements)
    if (statement->call->span.file == source->file)
      self->statements.items[kept++] = *statement;
  self->statements.count = kept;
}

static const AssetStatement *
statement_on(const SheenAssetButtons *self, guint line)
{
  EACH_ITEM (const AssetStatement, statement, &self->statements) {
    Span span = statement->call->span;
    if (source_position(program_source(self->program, span), span.start).line == line + 1)
      return statement;
  }
  return NULL;
}

static gboolean
has_button(const SheenAssetButtons *self, const AssetStatement *statement, Button button)
{
  const StudioEditor *editor = sheen_studio_find_editor(self->window, statement->kind);
  return button == BUTTON_EDIT ? sheen_studio_can_edit(self->window, statement)
                               : editor && editor->play;
}

static void
fit_buttons(SheenAssetButtons *self)
{
  list_statements(self);
  EACH_ITEM (const AssetStatement, statement, &self->statements)
    for (Button button = 0; button < BUTTON_NONE; button++)
      if (has_button(self, statement, button))
        self->columns = MAX(self->columns, (int)button + 1);
  gtk_widget_set_size_request(GTK_WIDGET(self), self->columns * BUTTON_WIDTH, -1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void
on_program_changed(SheenAssetButtons *self)
{
  if (gtk_widget_get_mapped(GTK_WIDGET(self)))
    fit_buttons(self);
}

/* Drawing */

static void
draw_icon(GtkWidget *widget, GtkSnapshot *snapshot, const char *name, int x, int y)
{
  GdkRGBA color;

  gtk_style_context_get_color(gtk_widget_get_style_context(widget), &color);
  gtk_snapshot_save(snapshot);
  gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT((float)x, (float)y));
  gtk_symbolic_paintable_snapshot_symbolic(sheen_get_icon(widget, name, ICON_SIZE), snapshot,
                                           ICON_SIZE, ICON_SIZE,
                                           (GdkRGBA[]){color, color, color, color}, 4);
  gtk_snapshot_restore(snapshot);
}

static void
sheen_asset_buttons_begin(GtkSourceGutterRenderer *renderer, GtkSourceGutterLines *lines)
{
  list_statements(SHEEN_ASSET_BUTTONS(renderer));
}

static void
sheen_asset_buttons_snapshot_line(GtkSourceGutterRenderer *renderer, GtkSnapshot *snapshot,
                                  GtkSourceGutterLines *lines, guint line)
{
  const SheenAssetButtons *self = SHEEN_ASSET_BUTTONS(renderer);
  const AssetStatement *statement = statement_on(self, line);
  int y, height;

  sheen_gutter_line_extent(lines, line, &y, &height);
  for (Button button = 0; statement && button < BUTTON_NONE; button++)
    if (has_button(self, statement, button))
      draw_icon(GTK_WIDGET(renderer), snapshot,
                button == BUTTON_PLAY ? "media-playback-start-symbolic"
                                      : asset_kind_icon_name(statement->kind),
                (int)button * BUTTON_WIDTH + (BUTTON_WIDTH - ICON_SIZE) / 2,
                y + (height - ICON_SIZE) / 2);
}

/* The pointer */

static Button
button_at(SheenAssetButtons *self, double x, double y, const AssetStatement **statement)
{
  Button button = x < BUTTON_WIDTH ? BUTTON_EDIT : BUTTON_PLAY;
  int line = sheen_gutter_line_at(self, y);

  list_statements(self);
  *statement = line < 0 ? NULL : statement_on(self, (guint)line);
  return *statement && has_button(self, *statement, button) ? button : BUTTON_NONE;
}

static void
on_released(SheenAssetButtons *self, int presses, double x, double y)
{
  const AssetStatement *found = NULL;
  Button button = button_at(self, x, y, &found);

  if (button == BUTTON_NONE)
    return;
  AssetStatement statement = *found;
  if (button == BUTTON_EDIT)
    sheen_studio_open(self->window, &statement);
  else
    sheen_studio_find_editor(self->window, statement.kind)
        ->play(self->window, self->program, &statement);
}

static gboolean
sheen_asset_buttons_query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard,
                                  GtkTooltip *tooltip)
{
  SheenAssetButtons *self = SHEEN_ASSET_BUTTONS(widget);
  const AssetStatement *statement = NULL;
  Button button = button_at(self, x, y, &statement);

  if (button == BUTTON_PLAY)
    gtk_tooltip_set_text(tooltip, _("Listen"));
  else if (button == BUTTON_EDIT)
    gtk_tooltip_set_text(tooltip,
                         _(sheen_studio_find_editor(self->window, statement->kind)->edit_label));
  return button != BUTTON_NONE;
}

void
studio_gutter_attach(SheenWindow *window, GtkSourceView *view)
{
  SheenAssetButtons *self = g_object_new(SHEEN_TYPE_ASSET_BUTTONS, "has-tooltip", TRUE, NULL);

  self->window = window;
  gtk_source_gutter_insert(gtk_source_view_get_gutter(view, GTK_TEXT_WINDOW_LEFT),
                           GTK_SOURCE_GUTTER_RENDERER(self), GUTTER_POSITION);
  sheen_follow(sheen_window_get_session(window), G_CALLBACK(on_program_changed), self,
               "program-changed", NULL);
  g_signal_connect(self, "map", G_CALLBACK(fit_buttons), NULL);
}

static void
sheen_asset_buttons_finalize(GObject *object)
{
  ARRAY_FREE(&SHEEN_ASSET_BUTTONS(object)->statements);
  G_OBJECT_CLASS(sheen_asset_buttons_parent_class)->finalize(object);
}

static void
sheen_asset_buttons_class_init(SheenAssetButtonsClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_asset_buttons_finalize;
  GTK_WIDGET_CLASS(class)->query_tooltip = sheen_asset_buttons_query_tooltip;
  GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->begin = sheen_asset_buttons_begin;
  GTK_SOURCE_GUTTER_RENDERER_CLASS(class)->snapshot_line = sheen_asset_buttons_snapshot_line;
}

static void
claim(GtkGesture *click)
{
  gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
sheen_asset_buttons_init(SheenAssetButtons *self)
{
  GtkGesture *click = gtk_gesture_click_new();

  g_signal_connect(click, "pressed", G_CALLBACK(claim), NULL);
  g_signal_connect_swapped(click, "released", G_CALLBACK(on_released), self);
  gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(click));
  gtk_widget_add_css_class(GTK_WIDGET(self), "asset-buttons");
}
