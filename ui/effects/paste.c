#include "ui/effects/paste.h"

#include "lang/glsl/kind.h"
#include "project/trees.h"
#include "ui/effects/insert.h"
#include "ui/shell/sandbox.h"

static void
bring_text(SheenWindow *window, const char *text)
{
  static const char *const names[GLSL_KIND_COUNT] = {
      [GLSL_SHADERTOY] = "shadertoy.glsl",
      [GLSL_SHADERTOY_EXPORT] = "shadertoy.json",
      [GLSL_TRANSITION] = "transition.glsl",
      [GLSL_ISF] = "isf.fs",
      [GLSL_LOVE] = "love.glsl",
      [GLSL_BONSAI] = "bonsai.glsl",
  };
  GlslKind kind;
  g_autoptr(GFile) root = sheen_session_get_file(sheen_window_get_session(window), "");
  g_autoptr(GError) error = NULL;

  if (!glsl_find_kind(text, &kind) || !sheen_window_check_can_add_files(window))
    return;
  g_autoptr(GFile) file = tree_unused_child(root, names[kind]);
  if (!g_file_replace_contents(file, text, strlen(text), NULL, FALSE, 0, NULL, NULL, &error)) {
    sheen_window_toast(window, "%s", error->message);
    return;
  }
  g_autofree char *path = g_file_get_relative_path(root, file);
  sheen_session_note_files_changed(sheen_window_get_session(window));
  effect_insert_file(window, path);
}

static void
insert_text(GtkTextView *view, const char *text)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
  gboolean is_editable = gtk_text_view_get_editable(view);

  gtk_text_buffer_begin_user_action(buffer);
  gtk_text_buffer_delete_selection(buffer, TRUE, is_editable);
  gtk_text_buffer_insert_interactive_at_cursor(buffer, text, -1, is_editable);
  gtk_text_buffer_end_user_action(buffer);
  gtk_text_view_scroll_mark_onscreen(view, gtk_text_buffer_get_insert(buffer));
}

/* `data` is a reference to a program's view, or to the window. */
static void
on_clipboard_read(GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr(GtkWidget) widget = data;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);

  if (!text || !gtk_widget_get_realized(widget))
    return;
  if (glsl_is_shader(text))
    bring_text(SHEEN_WINDOW(gtk_widget_get_root(widget)), text);
  else if (GTK_IS_TEXT_VIEW(widget))
    insert_text(GTK_TEXT_VIEW(widget), text);
}

static gboolean
read_clipboard(GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(widget), NULL, on_clipboard_read,
                                g_object_ref(widget));
  return TRUE;
}

static void
on_paste(GtkTextView *view)
{
  if (sheen_document_get_kind(SHEEN_DOCUMENT(gtk_text_view_get_buffer(view))) !=
      SHEEN_DOCUMENT_BASIC)
    return;
  g_signal_stop_emission_by_name(view, "paste-clipboard");
  read_clipboard(GTK_WIDGET(view), NULL, NULL);
}

static void
on_view_added(SheenWindow *window, GtkTextView *view)
{
  g_signal_connect(view, "paste-clipboard", G_CALLBACK(on_paste), NULL);
}

void
shaders_watch_pasting(SheenWindow *window)
{
  GtkEventController *keys = gtk_shortcut_controller_new();

  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_shortcut_trigger_parse_string("<Control>v"),
                       gtk_callback_action_new(read_clipboard, NULL, NULL)));
  gtk_widget_add_controller(GTK_WIDGET(window), keys);
  g_signal_connect(window, "view-added", G_CALLBACK(on_view_added), NULL);
}
