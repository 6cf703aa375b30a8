#include <glib/gi18n.h>

#include "lang/assist/format.h"
#include "ui/editor/editor-private.h"
#include "ui/editor/highlighting.h"
#include "ui/widgets.h"

/* Long enough for the frame that shows a key to be out of the way. */
enum { TYPING_PAUSE_MS = 60, RESTING_PAUSE_MS = 350 };

G_DEFINE_FINAL_TYPE(SheenEditor, sheen_editor, GTK_SOURCE_TYPE_VIEW)

void
editor_note_typed(SheenEditor *self, gunichar typed)
{
  self->typed = typed;
  self->wants_signature |= typed == '(' || typed == ',' || typed == ' ';
}

gboolean
editor_dismiss_help(SheenEditor *self)
{
  self->typed = 0;
  self->wants_signature = FALSE;
  return completer_close(self->completer) | hover_close(self->hover) |
         editor_tip_hide(self->signature);
}

/* Following the text */

static void
follow_typing(gpointer data)
{
  SheenEditor *self = data;
  gunichar typed = self->typed;

  self->typing_timer = self->typed = 0;
  completer_follow(self->completer, typed);
  editor_follow_signature(self, self->wants_signature);
  self->wants_signature = FALSE;
}

static void
follow_rest(gpointer data)
{
  SheenEditor *self = data;
  self->resting_timer = 0;
  editor_find_occurrences(self);
}

static void
on_cursor_moved(SheenEditor *self)
{
  g_clear_handle_id(&self->typing_timer, g_source_remove);
  g_clear_handle_id(&self->resting_timer, g_source_remove);
  if (!gtk_widget_is_focus(GTK_WIDGET(self)))
    return;
  self->typing_timer = g_timeout_add_once(TYPING_PAUSE_MS, follow_typing, self);
  self->resting_timer = g_timeout_add_once(RESTING_PAUSE_MS, follow_rest, self);
}

static void
on_changed(SheenEditor *self)
{
  self->typed = self->unindented = 0;
  g_array_set_size(self->occurrences, 0);
  hover_close(self->hover);
}

static void
on_inserted(SheenEditor *self, const GtkTextIter *end, const char *text, int size)
{
  GtkTextIter cursor = editor_get_cursor(self);
  gunichar pressed = self->pressed;

  self->pressed = 0;
  if (!gtk_widget_is_focus(GTK_WIDGET(self)) || size <= 0 ||
      g_utf8_next_char(text) != text + size || !gtk_text_iter_equal(end, &cursor))
    return;
  editor_note_typed(self, g_utf8_get_char(text));
  /* An edit from elsewhere may put one character at the cursor too. */
  self->unindented = self->typed == pressed ? pressed : 0;
}

/* GTK brings only the cursor into sight: at the very bottom, and after a long line at the very
 * left. */
static void
show_new_line(SheenEditor *self)
{
  gtk_adjustment_set_value(gtk_scrollable_get_hadjustment(GTK_SCROLLABLE(self)), 0);
  gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(self),
                               gtk_text_buffer_get_insert(GTK_TEXT_BUFFER(self->document)), 0.1,
                               FALSE, 0, 0);
}

/* Still inside the key's undo step, and with the key's text in the buffer whichever input method
 * it came by. A GtkSourceIndenter is asked before that or after it, by the library's version. */
static void
on_user_action_ending(SheenEditor *self)
{
  gunichar typed = self->unindented;

  self->unindented = 0;
  if (typed && sheen_document_get_kind(self->document) == SHEEN_DOCUMENT_BASIC)
    editor_indent_for(self, typed);
  if (typed == '\n')
    sheen_refresh_soon(self, G_CALLBACK(show_new_line));
}

static void
on_program_changed(SheenEditor *self)
{
  gtk_widget_queue_draw(GTK_WIDGET(self));
  gtk_widget_queue_draw(self->gutter);
}

static void
on_path_changed(SheenEditor *self)
{
  const char *path = sheen_document_get_path(self->document);
  g_autofree char *file = g_filename_display_name(path);
  g_autofree char *name = g_strdup_printf(_("Code of %s"), file);

  sheen_set_name(self, name);
  sheen_highlight_buffer(GTK_SOURCE_BUFFER(self->document), path);
  if (sheen_document_has_overlong_line(self->document))
    gtk_source_buffer_set_language(GTK_SOURCE_BUFFER(self->document), NULL);
  gtk_source_view_set_auto_indent(GTK_SOURCE_VIEW(self),
                                  sheen_document_get_kind(self->document) != SHEEN_DOCUMENT_BASIC);
}

/* Input */

static gboolean
on_key_pressed(SheenEditor *self, guint key, guint code, GdkModifierType state,
               GtkEventController *keys)
{
  GdkEvent *event = gtk_event_controller_get_current_event(keys);

  /* Keys that are meant for a prompt pass through here first. */
  if (!gtk_widget_is_focus(GTK_WIDGET(self)))
    return FALSE;
  if (scrubber_handle_key(self->scrubber, key, gdk_key_event_is_modifier(event)))
    return TRUE;
  if (key == GDK_KEY_Escape)
    return editor_dismiss_help(self);
  hover_close(self->hover);
  if (!(state & gtk_accelerator_get_default_mod_mask()) &&
      completer_handle_key(self->completer, key))
    return TRUE;
  self->typed = 0;
  if (!(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    self->pressed =
        key == GDK_KEY_Return || key == GDK_KEY_KP_Enter ? '\n' : gdk_keyval_to_unicode(key);
  return FALSE;
}

static void
on_pressed(SheenEditor *self, int presses, double x, double y, GtkGesture *click)
{
  GtkEventController *controller = GTK_EVENT_CONTROLLER(click);
  GtkTextIter place;

  if (!editor_owns_event(self, controller)) {
    editor_click_tip(controller);
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    return;
  }
  guint button = gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(click));
  editor_dismiss_help(self);
  if (!editor_iter_at_point(self, x, y, &place))
    return;
  /* The menu's commands are for the name that was clicked. */
  if (button == GDK_BUTTON_SECONDARY && !editor_is_selected(self, &place))
    gtk_text_buffer_place_cursor(GTK_TEXT_BUFFER(self->document), &place);
  if (button == GDK_BUTTON_PRIMARY &&
      gtk_event_controller_get_current_event_state(controller) & GDK_CONTROL_MASK &&
      editor_go_to_definition(self, &place))
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_focus_changed(SheenEditor *self)
{
  if (self->hover && !gtk_widget_has_focus(GTK_WIDGET(self)))
    editor_dismiss_help(self);
}

/* The type */

GtkWidget *
sheen_editor_new(SheenSession *session, SheenDocument *document)
{
  SheenEditor *self =
      g_object_new(SHEEN_TYPE_EDITOR, "buffer", document, "tab-width", INDENT_WIDTH, NULL);

  self->session = g_object_ref(session);
  self->document = g_object_ref(document);
  self->gutter = editor_gutter_new();
  gtk_source_gutter_insert(gtk_source_view_get_gutter(GTK_SOURCE_VIEW(self), GTK_TEXT_WINDOW_LEFT),
                           GTK_SOURCE_GUTTER_RENDERER(self->gutter), 0);

  sheen_follow(session, G_CALLBACK(on_program_changed), self, "program-changed", NULL);
  sheen_follow(document, G_CALLBACK(on_path_changed), self, "notify::path", NULL);
  sheen_follow(document, G_CALLBACK(on_changed), self, "changed", NULL);
  sheen_follow(document, G_CALLBACK(on_cursor_moved), self, "cursor-moved", NULL);
  sheen_follow(document, G_CALLBACK(on_user_action_ending), self, "end-user-action", NULL);
  g_signal_connect_object(document, "insert-text", G_CALLBACK(on_inserted), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  on_path_changed(self);
  return GTK_WIDGET(self);
}

static void
sheen_editor_snapshot_layer(GtkTextView *view, GtkTextViewLayer layer, GtkSnapshot *snapshot)
{
  GTK_TEXT_VIEW_CLASS(sheen_editor_parent_class)->snapshot_layer(view, layer, snapshot);
  if (layer == GTK_TEXT_VIEW_LAYER_BELOW_TEXT) {
    editor_draw_behind_text(SHEEN_EDITOR(view), snapshot);
    return;
  }
  editor_draw_problems(SHEEN_EDITOR(view), snapshot);
  g_signal_emit_by_name(view, "draw-over-text", snapshot);
}

/* The gutter lights the line at the height where it last saw the pointer, and fails a check if the
 * view has since become shorter than that. */
static void
forget_pointer(GtkSourceGutter *gutter)
{
  g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(GTK_WIDGET(gutter));
  for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
    g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
    if (GTK_IS_EVENT_CONTROLLER_MOTION(controller) &&
        gtk_event_controller_motion_contains_pointer(GTK_EVENT_CONTROLLER_MOTION(controller)))
      g_signal_emit_by_name(controller, "leave");
  }
}

static void
sheen_editor_size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
  GtkSourceGutter *gutter =
      gtk_source_view_get_gutter(GTK_SOURCE_VIEW(widget), GTK_TEXT_WINDOW_LEFT);
  if (height < gtk_widget_get_height(GTK_WIDGET(gutter)))
    forget_pointer(gutter);
  GTK_WIDGET_CLASS(sheen_editor_parent_class)->size_allocate(widget, width, height, baseline);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    if (GTK_IS_POPOVER(child) && gtk_widget_get_visible(child))
      gtk_popover_present(GTK_POPOVER(child));
}

static void
sheen_editor_unmap(GtkWidget *widget)
{
  editor_dismiss_help(SHEEN_EDITOR(widget));
  GTK_WIDGET_CLASS(sheen_editor_parent_class)->unmap(widget);
}

static void
sheen_editor_dispose(GObject *object)
{
  SheenEditor *self = SHEEN_EDITOR(object);

  if (self->document) {
    g_signal_handlers_disconnect_by_data(self->document, self);
    g_signal_handlers_disconnect_by_data(self->session, self);
  }
  g_clear_handle_id(&self->typing_timer, g_source_remove);
  g_clear_handle_id(&self->resting_timer, g_source_remove);
  g_clear_pointer(&self->prompt, gtk_widget_unparent);
  g_clear_pointer(&self->signature, gtk_widget_unparent);
  g_clear_pointer(&self->hover, hover_free);
  g_clear_pointer(&self->completer, completer_free);
  g_clear_pointer(&self->scrubber, scrubber_free);
  g_clear_pointer(&self->occurrences, g_array_unref);
  g_clear_object(&self->document);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(sheen_editor_parent_class)->dispose(object);
}

static void
sheen_editor_class_init(SheenEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_editor_dispose;
  widget_class->size_allocate = sheen_editor_size_allocate;
  widget_class->unmap = sheen_editor_unmap;
  GTK_TEXT_VIEW_CLASS(class)->snapshot_layer = sheen_editor_snapshot_layer;

  g_signal_new("describe-value", SHEEN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 2, G_TYPE_POINTER, GTK_TYPE_LABEL);
  g_signal_new("draw-over-text", SHEEN_TYPE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
               G_TYPE_NONE, 1, GTK_TYPE_SNAPSHOT);
  editor_install_actions(widget_class);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/editor/editor.ui");
  gtk_widget_class_bind_template_callback(widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback(widget_class, on_pressed);
  gtk_widget_class_bind_template_callback(widget_class, on_focus_changed);
  editor_font_load();
}

static void
sheen_editor_init(SheenEditor *self)
{
  g_autoptr(GMenuModel) menu = editor_menu_new();

  gtk_text_view_set_extra_menu(GTK_TEXT_VIEW(self), menu);
  self->occurrences = g_array_new(FALSE, FALSE, sizeof(Span));
  self->completer = completer_new(self);
  self->hover = hover_new(self);
  self->scrubber = scrubber_new(self);
  editor_add_shortcuts(self);
  /* Last, since the controllers that are added last hear an event first. */
  gtk_widget_init_template(GTK_WIDGET(self));
}
