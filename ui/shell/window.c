/* The window's type, its title, and the slots and keys that features fill. */
#include <glib/gi18n.h>

#include "project/places.h"
#include "ui/feature-list.h"
#include "ui/shell/window-private.h"

#define DECLARE_FEATURE(name) void sheen_##name##_attach(SheenWindow *window);
SHEEN_FEATURES(DECLARE_FEATURE)

G_DEFINE_FINAL_TYPE(SheenWindow, sheen_window, ADW_TYPE_APPLICATION_WINDOW)

SheenSession *
sheen_window_get_session(SheenWindow *self)
{
  return self->session;
}

SheenPicture *
sheen_window_get_picture(SheenWindow *self)
{
  return self->picture;
}

void
sheen_window_add(SheenWindow *self, SheenSlot slot, GtkWidget *widget)
{
  GtkWidget *holders[] = {
      [SHEEN_SLOT_HEADER] = self->header,
      [SHEEN_SLOT_PICTURE_BAR] = self->picture_bar,
      [SHEEN_SLOT_TAB_BAR] = self->tab_bar,
      [SHEEN_SLOT_ABOVE_CODE] = self->above_code,
      [SHEEN_SLOT_BESIDE_CODE] = self->beside_code,
      [SHEEN_SLOT_WIDE_PANE] = self->wide_pane,
      [SHEEN_SLOT_PICTURE_TOOLS] = self->picture_tools,
      [SHEEN_SLOT_UNDER_PICTURE] = self->under_picture,
      [SHEEN_SLOT_SIDEBAR] = self->sidebar,
      [SHEEN_SLOT_INSPECTOR] = self->inspector,
  };

  if (slot == SHEEN_SLOT_OVER_PICTURE)
    gtk_overlay_add_overlay(self->over_picture, widget);
  else if (slot == SHEEN_SLOT_BESIDE_CODE || slot == SHEEN_SLOT_WIDE_PANE)
    panes_add(self, holders[slot], widget);
  else
    gtk_box_append(GTK_BOX(holders[slot]), widget);
}

void
sheen_window_add_shortcut(SheenWindow *self, SheenSection section, const char *title,
                          const char *action, const char *accelerator)
{
  Shortcut shortcut = {section, g_strdup(title), g_strdup(accelerator)};

  g_array_append_val(self->shortcuts, shortcut);
  if (!action)
    return;

  /* The keys are the application's, and each window adds them again. */
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(self));
  g_auto(GStrv) others = gtk_application_get_accels_for_action(application, action);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  guint key = 0;
  GdkModifierType modifiers = 0;
  gtk_accelerator_parse(accelerator, &key, &modifiers);
  g_autofree char *name = gtk_accelerator_name(key, modifiers);
  if (g_strv_contains((const char *const *)others, name))
    return;
  g_strv_builder_addv(builder, (const char **)others);
  g_strv_builder_add(builder, name);
  g_auto(GStrv) all = g_strv_builder_end(builder);
  gtk_application_set_accels_for_action(application, action, (const char *const *)all);
}

AdwToast *
sheen_window_toast(SheenWindow *self, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *markup = g_markup_escape_text(valid, -1);
  AdwToast *toast = adw_toast_new(markup);

  adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
  adw_toast_overlay_add_toast(self->toasts, toast);
  return toast;
}

/* The title */

static void
update_title(SheenWindow *self)
{
  const char *name = sheen_session_get_title(self->session);
  const char *directory = sheen_session_get_directory(self->session);
  g_autofree char *title =
      g_strconcat(sheen_session_has_unsaved_work(self->session) ? "• " : "", name, NULL);
  g_autofree char *place = place_describe(directory);

  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, sheen_session_is_untitled(self->session)
                                                 ? _("Your own copy, not saved yet")
                                                 : place);
  g_autofree char *window_title = g_strdup_printf(_("%s – Sheen"), title);
  gtk_window_set_title(GTK_WINDOW(self), window_title);
}

static void
queue_title(SheenWindow *self)
{
  sheen_refresh_soon(self, G_CALLBACK(update_title));
}

static void
on_document_added(SheenWindow *self, SheenDocument *document)
{
  sheen_follow(document, G_CALLBACK(queue_title), self, "modified-changed", NULL);
  queue_title(self);
}

/* Undo from outside the editor */

static void
on_undo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sheen_session_undo(SHEEN_WINDOW(self)->session);
}

static void
on_redo(GSimpleAction *action, GVariant *parameter, gpointer self)
{
  sheen_session_redo(SHEEN_WINDOW(self)->session);
}

/* The type */

static void
close_for_good(SheenWindow *self)
{
  panes_remember(self);
  opening_leave_project(self);
  /* A dialog whose answer led here still counts on its parent. */
  g_idle_add_once(g_object_unref, g_object_ref(self));
  gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean
sheen_window_close_request(GtkWindow *window)
{
  saving_settle(SHEEN_WINDOW(window), close_for_good);
  return TRUE;
}

SheenWindow *
sheen_window_new(GtkApplication *application)
{
  static const GActionEntry actions[] = {{"undo", on_undo}, {"redo", on_redo}};
  SheenWindow *self = g_object_new(SHEEN_TYPE_WINDOW, "application", application, NULL);

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add_shortcut(self, SHEEN_SECTION_CODE, _("Undo"), NULL, "<Control>z");
  sheen_window_add_shortcut(self, SHEEN_SECTION_CODE, _("Redo"), NULL, "<Control><Shift>z");
  self->autosave = sheen_autosave_new(self);
  opening_attach(self);
  relocation_attach(self);
  save_queue_attach(self);
  outside_attach(self);
  saving_attach(self);
  tabs_attach(self);
  panes_attach(self);
#define ATTACH_FEATURE(name) sheen_##name##_attach(self);
  SHEEN_FEATURES(ATTACH_FEATURE)
  help_attach(self);
  return self;
}

static void
sheen_window_dispose(GObject *object)
{
  SheenWindow *self = SHEEN_WINDOW(object);

  save_queue_detach(self);
  relocation_detach(self);
  g_object_set_data(object, "sheen-refresh", NULL);
  g_signal_handlers_disconnect_by_data(self->session, self);
  if (self->tabs)
    g_signal_handlers_disconnect_by_data(self->tabs, self);
  /* While the features are still there to hear that their runs have stopped. */
  sheen_session_close(self->session);
  if (self->autosave)
    sheen_autosave_stop(self->autosave);
  g_clear_object(&self->autosave);
  gtk_widget_dispose_template(GTK_WIDGET(self), SHEEN_TYPE_WINDOW);
  G_OBJECT_CLASS(sheen_window_parent_class)->dispose(object);
}

static void
sheen_window_finalize(GObject *object)
{
  SheenWindow *self = SHEEN_WINDOW(object);

  g_object_unref(self->session);
  g_clear_object(&self->next_file);
  g_free(self->next_draft);
  g_array_unref(self->shortcuts);
  G_OBJECT_CLASS(sheen_window_parent_class)->finalize(object);
}

static void
sheen_window_class_init(SheenWindowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_window_dispose;
  G_OBJECT_CLASS(class)->finalize = sheen_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = sheen_window_close_request;
  g_signal_new("view-added", SHEEN_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, GTK_SOURCE_TYPE_VIEW);
  g_signal_new("document-page", SHEEN_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
               g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_POINTER, 1, SHEEN_TYPE_DOCUMENT);
  g_signal_new("open-asset", SHEEN_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0,
               g_signal_accumulator_true_handled, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_STRING);

  /* Bindings come last, so that a text field keeps its own undo. */
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                      "win.redo", NULL);

  g_type_ensure(SHEEN_TYPE_PICTURE);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/shell/window.ui");
#define BIND(name) gtk_widget_class_bind_template_child(widget_class, SheenWindow, name)
  BIND(title);
  BIND(toasts);
  BIND(tabs);
  BIND(picture);
  BIND(over_picture);
  BIND(pages);
  BIND(recent_button);
  BIND(picture_split);
  BIND(sidebar_split);
  BIND(panel_split);
  BIND(wide_split);
  BIND(beside_split);
  BIND(header);
  BIND(tab_bar);
  BIND(above_code);
  BIND(beside_code);
  BIND(wide_pane);
  BIND(panel);
  BIND(sidebar);
  BIND(picture_bar);
  BIND(picture_tools);
  BIND(under_picture);
  BIND(inspector);
  BIND(recent_menu);
}

static void
clear_shortcut(gpointer data)
{
  Shortcut *shortcut = data;
  g_free(shortcut->title);
  g_free(shortcut->accelerator);
}

static void
sheen_window_init(SheenWindow *self)
{
  self->session = sheen_session_new();
  self->shortcuts = g_array_new(FALSE, FALSE, sizeof(Shortcut));
  g_array_set_clear_func(self->shortcuts, clear_shortcut);
  gtk_widget_init_template(GTK_WIDGET(self));
  sheen_picture_set_session(self->picture, self->session);
  sheen_follow(self->session, G_CALLBACK(queue_title), self, "files-changed", "document-removed",
               NULL);
  sheen_follow(self->session, G_CALLBACK(on_document_added), self, "document-added", NULL);
}
