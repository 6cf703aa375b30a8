#include "ui/studio/studio.h"

#include <glib/gi18n.h>

#include "ui/assets/kinds.h"
#include "ui/studio/close-up.h"
#include "ui/studio/file-tab.h"
#include "ui/studio/gutter.h"
#include "ui/widgets.h"

enum { CODE_WIDTH = 350 };

#define SHEEN_TYPE_STUDIO (sheen_studio_get_type())
G_DECLARE_FINAL_TYPE(SheenStudio, sheen_studio, SHEEN, STUDIO, GtkBox)

enum { ICON_SIZE = 16 };

struct _SheenStudio {
  GtkBox parent;
  SheenWindow *window;
  SheenSession *session;
  const StudioEditor *kinds[ASSET_KIND_COUNT];
  SheenAssetEditor *editors[ASSET_KIND_COUNT]; /* each is made when it is first needed */
  SheenAssetEditor *shown;
  gboolean has_shown_statement; /* the editor has taken up its present one */
  gboolean has_taken_room, has_hidden_panel;

  GtkImage *icon;
  GtkLabel *title, *problem;
  GtkStack *stack;
};

G_DEFINE_FINAL_TYPE(SheenStudio, sheen_studio, GTK_TYPE_BOX)

static SheenStudio *
studio_of(SheenWindow *window)
{
  return g_object_get_data(G_OBJECT(window), "sheen-studio");
}

const char *
asset_kind_icon_name(AssetKind kind)
{
  static const char *const names[] = {"sheen-image-symbolic", "sheen-map-symbolic",
                                      "sheen-sound-symbolic", "sheen-song-symbolic"};
  return names[kind];
}

const StudioEditor *
sheen_studio_find_editor(SheenWindow *window, AssetKind kind)
{
  return studio_of(window)->kinds[kind];
}

static gboolean
edits_file(const StudioEditor *editor, const char *path, const char *text)
{
  return editor && editor->edits_file && path && editor->edits_file(path, text);
}

static GtkWidget *
on_document_page(SheenStudio *self, SheenDocument *document)
{
  for (AssetKind kind = 0; kind < ASSET_KIND_COUNT; kind++)
    if (edits_file(self->kinds[kind], sheen_document_get_path(document),
                   sheen_document_get_text(document)))
      return sheen_file_tab_new(self->window, document, self->kinds[kind]->get_type());
  return NULL;
}

gboolean
sheen_studio_can_edit(SheenWindow *window, const AssetStatement *statement)
{
  const StudioEditor *editor = sheen_studio_find_editor(window, statement->kind);
  if (statement->is_loaded)
    return edits_file(editor, statement->file, NULL);
  return editor && (!editor->can_edit || editor->can_edit(statement));
}

/* Showing a statement */

static void
show_problem(SheenStudio *self, const char *problem)
{
  g_autofree char *text = g_utf8_make_valid(problem, -1);

  gtk_label_set_text(self->problem, text);
  gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->problem));
}

static void
show(SheenStudio *self, const AssetStatement *statement, gboolean is_another)
{
  SheenAssetEditor **editor = &self->editors[statement->kind];
  g_autofree char *name = g_utf8_make_valid(asset_statement_name(statement), -1);
  Problem problem;

  if (!*editor) {
    *editor = g_object_new(self->kinds[statement->kind]->get_type(), "window", self->window, NULL);
    gtk_stack_add_child(self->stack, GTK_WIDGET(*editor));
  }
  self->shown = *editor;
  self->has_shown_statement &= !is_another;
  if (is_another)
    gtk_image_set_from_paintable(
        self->icon, GDK_PAINTABLE(sheen_get_icon(
                        GTK_WIDGET(self), asset_kind_icon_name(statement->kind), ICON_SIZE)));
  sheen_set_label(self->title, name);
  if (sheen_asset_editor_show(*editor, statement, !self->has_shown_statement, &problem)) {
    self->has_shown_statement = TRUE;
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(*editor));
  } else {
    show_problem(self, problem.message);
  }
}

static gboolean
find_at_cursor(SheenStudio *self, AssetStatement *statement)
{
  Span cursor;
  return sheen_session_get_cursor(self->session, &cursor) &&
         asset_statement_at(sheen_session_get_program(self->session), cursor.file, cursor.start,
                            statement);
}

/* While the keyboard is in the code, the pane goes where the cursor goes. */
static gboolean
follow_cursor(SheenStudio *self)
{
  GtkSourceView *view = sheen_window_get_view(self->window);
  AssetStatement statement, own;

  if (!gtk_widget_get_visible(GTK_WIDGET(self)) || !view ||
      !gtk_widget_is_focus(GTK_WIDGET(view)) || !find_at_cursor(self, &statement) ||
      statement.is_loaded || !sheen_studio_can_edit(self->window, &statement) ||
      (sheen_asset_editor_find(self->shown, &own) && own.call == statement.call))
    return FALSE;
  show(self, &statement, TRUE);
  return TRUE;
}

static void
follow_program(SheenStudio *self)
{
  AssetStatement statement;

  if (!gtk_widget_get_visible(GTK_WIDGET(self)))
    return;
  if (sheen_asset_editor_find(self->shown, &statement) && !statement.is_loaded &&
      sheen_studio_can_edit(self->window, &statement))
    show(self, &statement, FALSE);
  else if (!follow_cursor(self))
    show_problem(self, _("Its statement has an error, or is no longer in the program"));
}

gboolean
sheen_studio_is_open(SheenWindow *window)
{
  return gtk_widget_get_visible(GTK_WIDGET(studio_of(window)));
}

/* The code keeps a narrow column, until the user moves the edge. */
static void
take_room(SheenStudio *self)
{
  GtkWidget *split = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_PANED);

  if (!self->has_taken_room)
    gtk_paned_set_position(GTK_PANED(split), MAX(CODE_WIDTH, gtk_widget_get_width(split) / 3));
  self->has_taken_room = TRUE;
}

void
sheen_studio_open(SheenWindow *window, const AssetStatement *statement)
{
  SheenStudio *self = studio_of(window);
  Span start = statement->call->span;

  if (statement->is_loaded) {
    Path exact;
    Problem problem;
    if (files_find(folder_files(sheen_session_get_folder(self->session)), statement->file, &exact,
                   &problem))
      sheen_window_show_file(window, exact.text, (Position){0});
    else
      sheen_window_toast(window, "%s", problem.message);
    return;
  }
  show(self, statement, TRUE);
  sheen_window_show_span(window, sheen_session_get_program(self->session), start, 0);
  gtk_widget_show(GTK_WIDGET(self));
  take_room(self);
  if (gtk_stack_get_visible_child(self->stack) == GTK_WIDGET(self->shown) &&
      !gtk_widget_grab_focus(GTK_WIDGET(self->shown)))
    gtk_widget_child_focus(GTK_WIDGET(self->shown), GTK_DIR_TAB_FORWARD);
}

static void
on_visible_changed(SheenStudio *self)
{
  sheen_window_borrow_panel(self->window, gtk_widget_get_visible(GTK_WIDGET(self)),
                            &self->has_hidden_panel);
}

/* Actions */

static void
close_pane(SheenStudio *self)
{
  GtkSourceView *view = sheen_window_get_view(self->window);

  if (view)
    gtk_widget_grab_focus(GTK_WIDGET(view));
  gtk_widget_hide(GTK_WIDGET(self));
}

static void
on_close(GtkWidget *widget, const char *action, GVariant *parameter)
{
  close_pane(SHEEN_STUDIO(widget));
}

static void
on_edit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenStudio *self = data;
  AssetStatement statement;
  gboolean is_in_pane = gtk_widget_get_focus_child(data) && gtk_widget_get_visible(data);

  if (!is_in_pane && find_at_cursor(self, &statement) &&
      sheen_studio_can_edit(self->window, &statement))
    sheen_studio_open(self->window, &statement);
  else if (gtk_widget_get_visible(data))
    close_pane(self);
  else
    sheen_window_toast(self->window,
                       _("First put the cursor in a statement that makes an image, a map, a sound "
                         "or a song"));
}

static void
on_listen(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenStudio *self = data;
  AssetStatement statement;
  const StudioEditor *editor =
      find_at_cursor(self, &statement) ? self->kinds[statement.kind] : NULL;

  if (editor && editor->play)
    editor->play(self->window, sheen_session_get_program(self->session), &statement);
  else
    sheen_window_toast(self->window,
                       _("First put the cursor in a statement that makes a sound or a song"));
}

/* The cursor is at the start of a statement, and what is to be seen lies below it. */
static void
scroll_to_top(GtkTextView *view)
{
  gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)), 0,
                               TRUE, 1, 0.1);
}

static const char *const new_actions[] = {"win.new-image", "win.new-map", "win.new-sound",
                                          "win.new-song"};

static void
on_new(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SheenStudio *self = data;
  const StudioEditor *editor = g_object_get_data(G_OBJECT(action), "editor");
  AssetStatements statements = {0};
  Buffer lines = {0};
  Span cursor;

  editor->write_new(sheen_session_get_program(self->session), &lines);
  asset_add_to_setup(self->window, buffer_text(&lines));
  if (sheen_session_get_cursor(self->session, &cursor))
    asset_statements_list(sheen_session_get_program(self->session), &statements);
  const AssetStatement *added = NULL;
  EACH_ITEM (const AssetStatement, statement, &statements)
    if (statement->kind == editor->kind && statement->call->span.file == cursor.file &&
        statement->call->span.start >= cursor.start &&
        statement->call->span.end <= cursor.start + lines.size)
      added = statement;
  if (added) {
    sheen_studio_open(self->window, added);
    scroll_to_top(GTK_TEXT_VIEW(sheen_window_get_view(self->window)));
  }
  ARRAY_FREE(&statements);
  buffer_free(&lines);
}

void
sheen_studio_add_editor(SheenWindow *window, const StudioEditor *editor)
{
  const char *name = new_actions[editor->kind];
  g_autoptr(GSimpleAction) action = g_simple_action_new(name + strlen("win."), NULL);

  studio_of(window)->kinds[editor->kind] = editor;
  g_object_set_data(G_OBJECT(action), "editor", (gpointer)editor);
  g_signal_connect(action, "activate", G_CALLBACK(on_new), studio_of(window));
  g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(action));
}

void
sheen_studio_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"edit-asset", on_edit}, {"listen", on_listen}};
  SheenStudio *self = g_object_new(SHEEN_TYPE_STUDIO, NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  g_object_set_data(G_OBJECT(window), "sheen-studio", self);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add(window, SHEEN_SLOT_BESIDE_CODE, GTK_WIDGET(self));
  sheen_window_add_shortcut(window, SHEEN_SECTION_GAME,
                            _("Edit the image, map or sound at the cursor"), "win.edit-asset",
                            "F4");
  sheen_window_add_shortcut(window, SHEEN_SECTION_GAME, _("Listen to the sound at the cursor"),
                            "win.listen", "<Shift>F4");
  g_signal_connect(window, "view-added", G_CALLBACK(studio_gutter_attach), NULL);
  g_signal_connect_swapped(window, "document-page", G_CALLBACK(on_document_page), self);
  sheen_close_up_attach(window);
  g_signal_connect(self, "notify::visible", G_CALLBACK(on_visible_changed), NULL);
  sheen_follow(self->session, G_CALLBACK(follow_program), self, "program-changed", NULL);
  sheen_follow(self->session, G_CALLBACK(follow_cursor), self, "cursor-moved", NULL);
}

static void
sheen_studio_class_init(SheenStudioClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  gtk_widget_class_install_action(widget_class, "studio.close", NULL, on_close);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/studio/studio.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenStudio, icon);
  gtk_widget_class_bind_template_child(widget_class, SheenStudio, title);
  gtk_widget_class_bind_template_child(widget_class, SheenStudio, problem);
  gtk_widget_class_bind_template_child(widget_class, SheenStudio, stack);
}

static void
sheen_studio_init(SheenStudio *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
