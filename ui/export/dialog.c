#include "ui/export/dialog.h"

#include "base/i18n.h"
#include "ui/export/desktop.h"
#include "ui/export/plan.h"
#include "ui/shell/sandbox.h"

/* A path to its target, title and icon, as each game was last exported. */
#define CHOICES_KEY "export-choices"

struct _SheenExportDialog {
  AdwWindow parent;

  GtkStack *pages;
  GtkWidget *cancel, *confirm, *play, *trouble, *show_fault, *clear_icon;
  GtkLabel *trouble_text, *total;
  GtkCheckButton *for_web, *for_linux;
  GtkEditable *title;
  AdwActionRow *icon_row;
  GtkImage *icon_image;
  GtkStringList *paths;
  AdwStatusPage *done;

  GCancellable *closing;
  ExportPlan *plan;
  gboolean is_read;
  char *icon_path, *written_path;
  GBytes *icon;
};

G_DEFINE_FINAL_TYPE(SheenExportDialog, sheen_export_dialog, ADW_TYPE_WINDOW)

/* What the writing thread needs. */
typedef struct {
  ExportPlan *plan;
  ExportOptions options;
  char *path;
  char *note; /* from writing it */
} Order;

static ExportTarget
chosen_target(SheenExportDialog *self)
{
  return gtk_check_button_get_active(self->for_linux) ? EXPORT_LINUX : EXPORT_WEB;
}

static char *
chosen_title(SheenExportDialog *self)
{
  return g_strstrip(g_strdup(gtk_editable_get_text(self->title)));
}

/* Messages are written to follow "error:", and here they stand alone. */
static void
show_trouble(SheenExportDialog *self, const char *message)
{
  gtk_widget_set_visible(self->trouble, message != NULL);
  if (!message)
    return;
  g_autoptr(GString) text = g_string_new(g_utf8_next_char(message));
  g_string_prepend_unichar(text, g_unichar_totitle(g_utf8_get_char(message)));
  gtk_label_set_text(self->trouble_text, text->str);
}

static void
update(SheenExportDialog *self)
{
  if (!self->is_read)
    return;
  const Diagnostic *fault = export_plan_fault(self->plan);
  g_autoptr(GError) error = NULL;
  g_autofree char *player = export_find_player(chosen_target(self), &error);
  g_autofree char *title = chosen_title(self);
  g_autofree char *message = error ? g_strdup(error->message) : NULL;
  if (fault) {
    const Source *source = program_source(self->plan->program, fault->span);
    g_free(message);
    message =
        g_strdup_printf(_("Line %u of %s: %s"), source_position(source, fault->span.start).line,
                        source->path, fault->message);
  }
  show_trouble(self, message);
  gtk_widget_set_visible(self->show_fault, fault != NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.confirm", !message && *title);
}

static void
set_icon(SheenExportDialog *self, const char *path)
{
  g_autoptr(GError) error = NULL;
  GBytes *icon = path ? export_icon_load(path, &error) : NULL;
  update(self);
  if (error) {
    show_trouble(self, error->message);
    return;
  }
  g_bytes_unref(self->icon);
  g_free(self->icon_path);
  self->icon = icon;
  self->icon_path = g_strdup(path);

  g_autoptr(GdkTexture) texture = icon ? gdk_texture_new_from_bytes(icon, NULL) : NULL;
  g_autofree char *name = icon ? g_filename_display_basename(path) : g_strdup(_("None"));
  g_autofree char *markup = g_markup_escape_text(name, -1);
  gtk_image_set_from_paintable(self->icon_image, GDK_PAINTABLE(texture));
  adw_action_row_set_subtitle(self->icon_row, markup);
  gtk_widget_set_visible(self->clear_icon, icon != NULL);
}

static char *
choices_name(SheenExportDialog *self)
{
  g_autofree char *path =
      g_build_filename(folder_directory(self->plan->folder), self->plan->main_path, NULL);
  return g_filename_to_uri(path, NULL, NULL);
}

static void
remember_choices(SheenExportDialog *self, const ExportOptions *options)
{
  g_autoptr(GVariant) all = g_settings_get_value(sheen_settings(), CHOICES_KEY);
  g_autoptr(GVariantDict) changed = g_variant_dict_new(all);
  g_autofree char *name = choices_name(self);
  g_variant_dict_insert(changed, name, "(ss^ay)", export_target_name(options->target),
                        options->title, self->icon_path ? self->icon_path : "");
  g_settings_set_value(sheen_settings(), CHOICES_KEY, g_variant_dict_end(changed));
}

static void
recall_choices(SheenExportDialog *self, const char *usual_title)
{
  g_autoptr(GVariant) all = g_settings_get_value(sheen_settings(), CHOICES_KEY);
  g_autofree char *name = choices_name(self), *usual_icon = export_icon_find(self->plan->folder);
  const char *target = "", *title = usual_title, *icon = "";
  g_variant_lookup(all, name, "(&s&s^&ay)", &target, &title, &icon);
  bool is_linux = g_str_equal(target, export_target_name(EXPORT_LINUX));
  gtk_check_button_set_active(is_linux ? self->for_linux : self->for_web, TRUE);
  gtk_editable_set_text(self->title, title);
  set_icon(self, g_file_test(icon, G_FILE_TEST_EXISTS) ? icon : usual_icon);
}

static void
setup_row(GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 12, "margin-start", 10, "margin-end", 10,
                                "margin-top", 2, "margin-bottom", 2, NULL);
  gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 0.0,
                                            "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL));
  gtk_box_append(GTK_BOX(row), g_object_new(GTK_TYPE_LABEL, "css-classes",
                                            (const char *[]){"dim-label", "numeric", NULL}, NULL));
  gtk_list_item_set_activatable(item, FALSE);
  gtk_list_item_set_child(item, row);
}

static void
bind_row(SheenExportDialog *self, GtkListItem *item)
{
  const char *path = gtk_string_object_get_string(gtk_list_item_get_item(item));
  GtkWidget *row = gtk_list_item_get_child(item);
  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *size =
      g_format_size(g_bytes_get_size(g_tree_lookup(self->plan->contents->files, path)));
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(row)), name);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(row)), size);
}

static gboolean
list_path(gpointer path, gpointer bytes, gpointer paths)
{
  gtk_string_list_append(paths, path);
  return FALSE;
}

static void
read_plan(GTask *task, gpointer source, gpointer plan, GCancellable *closing)
{
  export_plan_read(plan);
  g_task_return_boolean(task, TRUE);
}

/* The tasks hold no reference to the dialog, which must not be freed on their thread. Once it has
 * gone, their result is G_IO_ERROR_CANCELLED. */
static void
start_task(SheenExportDialog *self, GTaskThreadFunc work, gpointer data, GDestroyNotify free_data,
           GAsyncReadyCallback finished)
{
  g_autoptr(GTask) task = g_task_new(NULL, self->closing, finished, self);
  g_task_set_task_data(task, data, free_data);
  g_task_run_in_thread(task, work);
}

static void
plan_was_read(GObject *source, GAsyncResult *result, gpointer data)
{
  if (!g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  SheenExportDialog *self = data;
  const ExportContents *contents = self->plan->contents;
  int count = contents ? g_tree_nnodes(contents->files) : 0;
  g_autofree char *size = g_format_size(contents ? contents->size : 0);
  g_autofree char *total =
      g_strdup_printf(PLURAL("%d file, %s", "%d files, %s", count), count, size);
  if (contents)
    g_tree_foreach(contents->files, list_path, self->paths);
  gtk_label_set_text(self->total, contents ? total : "");
  self->is_read = TRUE;
  update(self);
  if (gtk_widget_is_focus(self->cancel))
    gtk_widget_grab_focus(export_plan_fault(self->plan) ? self->show_fault : self->confirm);
}

static void
order_free(gpointer data)
{
  Order *order = data;
  export_plan_unref(order->plan);
  g_free((char *)order->options.title);
  g_bytes_unref(order->options.icon);
  g_free(order->path);
  g_free(order->note);
  g_free(order);
}

static void
write_order(GTask *task, gpointer source, gpointer data, GCancellable *closing)
{
  Order *order = data;
  GError *error = NULL;
  if (export_write(order->plan->contents, order->plan->folder, &order->options, order->path,
                   &order->note, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void
show_done(SheenExportDialog *self, const char *path, const char *note)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info =
      g_file_query_info(file, G_FILE_ATTRIBUTE_STANDARD_SIZE, 0, NULL, NULL);
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *size = g_format_size(info ? g_file_info_get_size(info) : 0);
  g_autofree char *result = g_strdup_printf(_("“%s” (%s) holds the whole game"), name, size);
  g_autofree char *text = g_strjoin("\n\n", result, note, NULL);
  g_autofree char *markup = g_markup_escape_text(text, -1);
  self->written_path = g_strdup(path);
  adw_status_page_set_description(self->done, markup);
  gtk_stack_set_visible_child_name(self->pages, "done");
  gtk_button_set_label(GTK_BUTTON(self->cancel), _("_Close"));
  gtk_widget_hide(self->confirm);
  gtk_widget_grab_focus(self->play);
}

static void
order_was_written(GObject *source, GAsyncResult *result, gpointer data)
{
  const Order *order = g_task_get_task_data(G_TASK(result));
  SheenExportDialog *self = data;
  g_autoptr(GError) error = NULL;
  if (g_task_propagate_boolean(G_TASK(result), &error)) {
    remember_choices(self, &order->options);
    show_done(self, order->path, order->note);
  } else if (!g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    gtk_stack_set_visible_child_name(self->pages, "choices");
    update(self);
    show_trouble(self, error->message);
  }
}

static void
place_was_chosen(gpointer dialog, GFile *chosen)
{
  SheenExportDialog *self = dialog;
  g_autoptr(GFile) file =
      sheen_window_recognize_file(SHEEN_WINDOW(gtk_window_get_transient_for(dialog)), chosen);
  Order order = {
      export_plan_ref(self->plan),
      {chosen_target(self), chosen_title(self), self->icon ? g_bytes_ref(self->icon) : NULL},
      g_file_get_path(file),
  };
  gtk_stack_set_visible_child_name(self->pages, "busy");
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.confirm", FALSE);
  start_task(self, write_order, g_memdup2(&order, sizeof order), order_free, order_was_written);
}

static void
confirm(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenExportDialog *self = SHEEN_EXPORT_DIALOG(widget);
  g_autofree char *title = chosen_title(self);
  sheen_choose_new_file(self, _("Export Game"), title,
                        chosen_target(self) == EXPORT_WEB ? ".html" : "", place_was_chosen);
}

static void
icon_was_chosen(gpointer self, GFile *file)
{
  set_icon(self, g_file_peek_path(file));
}

static void
choose_icon(SheenExportDialog *self)
{
  GtkFileChooser *chooser =
      sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_OPEN, _("Choose an Icon"), icon_was_chosen);
  g_autoptr(GFile) folder = g_file_new_for_path(folder_directory(self->plan->folder));
  sheen_filter_files(chooser, _("Images"), SHEEN_IMAGE_SUFFIXES);
  sheen_start_chooser_in(chooser, folder);
}

static void
remove_icon(SheenExportDialog *self)
{
  set_icon(self, NULL);
}

static void
go_to_fault(SheenExportDialog *self)
{
  SheenWindow *window = SHEEN_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self)));
  sheen_window_show_span(window, self->plan->program, export_plan_fault(self->plan)->span,
                         SHEEN_SHOW_FOCUS);
  gtk_window_close(GTK_WINDOW(self));
}

static void
play(SheenExportDialog *self)
{
  g_autoptr(GError) error = NULL;
  if (chosen_target(self) == EXPORT_WEB) {
    sheen_open_file(GTK_WINDOW(self), self->written_path);
    return;
  }
  g_autoptr(GSubprocess) game =
      g_subprocess_new(G_SUBPROCESS_FLAGS_NONE, &error, self->written_path, NULL);
  show_trouble(self, game ? NULL : error->message);
}

static void
show_folder(SheenExportDialog *self)
{
  sheen_show_in_folder(GTK_WINDOW(self), self->written_path);
}

static void
sheen_export_dialog_dispose(GObject *object)
{
  SheenExportDialog *self = SHEEN_EXPORT_DIALOG(object);
  g_cancellable_cancel(self->closing);
  self->is_read = FALSE;
  G_OBJECT_CLASS(sheen_export_dialog_parent_class)->dispose(object);
}

static void
sheen_export_dialog_finalize(GObject *object)
{
  SheenExportDialog *self = SHEEN_EXPORT_DIALOG(object);
  g_object_unref(self->closing);
  g_clear_pointer(&self->plan, export_plan_unref);
  g_bytes_unref(self->icon);
  g_free(self->icon_path);
  g_free(self->written_path);
  G_OBJECT_CLASS(sheen_export_dialog_parent_class)->finalize(object);
}

static void
sheen_export_dialog_class_init(SheenExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = sheen_export_dialog_dispose;
  G_OBJECT_CLASS(class)->finalize = sheen_export_dialog_finalize;

  gtk_widget_class_install_action(widget_class, "export.confirm", NULL, confirm);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/export/dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, pages);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, cancel);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, confirm);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, play);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, trouble);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, show_fault);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, clear_icon);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, trouble_text);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, total);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, for_web);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, for_linux);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, title);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, icon_row);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, icon_image);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, paths);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, done);
  gtk_widget_class_bind_template_callback(widget_class, update);
  gtk_widget_class_bind_template_callback(widget_class, setup_row);
  gtk_widget_class_bind_template_callback(widget_class, bind_row);
  gtk_widget_class_bind_template_callback(widget_class, choose_icon);
  gtk_widget_class_bind_template_callback(widget_class, remove_icon);
  gtk_widget_class_bind_template_callback(widget_class, go_to_fault);
  gtk_widget_class_bind_template_callback(widget_class, play);
  gtk_widget_class_bind_template_callback(widget_class, show_folder);
}

static void
sheen_export_dialog_init(SheenExportDialog *self)
{
  self->closing = g_cancellable_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.confirm", FALSE);
}

void
sheen_export_dialog_show(SheenWindow *window)
{
  SheenSession *session = sheen_window_get_session(window);
  SheenExportDialog *self = g_object_new(SHEEN_TYPE_EXPORT_DIALOG, "transient-for", window, NULL);
  self->plan = export_plan_new(session);
  g_autofree char *title =
      export_usual_title(sheen_session_get_program(session), sheen_session_get_title(session));
  recall_choices(self, title);
  start_task(self, read_plan, export_plan_ref(self->plan), (GDestroyNotify)export_plan_unref,
             plan_was_read);
  gtk_window_present(GTK_WINDOW(self));
}
