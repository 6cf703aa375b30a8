#include "ui/export/dialog.h"

#include "base/i18n.h"
#include "lang/assist/file-kinds.h"
#include "project/places.h"
#include "ui/export/desktop.h"
#include "ui/export/output-row.h"
#include "ui/export/saved-choices.h"
#include "ui/shell/sandbox.h"

enum { MOST_WARNINGS_SHOWN = 3 };

struct _SheenExportDialog {
  AdwWindow parent;

  GtkStack *pages;
  GtkWidget *cancel, *confirm, *notice, *go_to_line_button, *clear_icon, *afterwards;
  GtkLabel *notice_text, *total, *outcome, *note;
  GtkCheckButton *for_web, *for_windows, *for_linux;
  GtkSwitch *packs;
  GtkEditable *title, *version;
  AdwActionRow *icon_row;
  GtkImage *notice_icon, *icon_image;
  GtkStringList *paths;
  GtkListBox *outputs;

  GCancellable *closing;
  ExportPlan *plan;
  ExportOrder *order; /* from when it is given until the user goes back */
  gboolean is_read;
  char *usual_title, *icon_path;
  char *icon_problem; /* of the last that was tried */
  GBytes *icon;
};

G_DEFINE_FINAL_TYPE(SheenExportDialog, sheen_export_dialog, ADW_TYPE_WINDOW)

/* The choices */

static GtkCheckButton *
check_for(SheenExportDialog *self, ExportTarget target)
{
  GtkCheckButton *checks[] = {[EXPORT_WEB] = self->for_web,
                              [EXPORT_WINDOWS] = self->for_windows,
                              [EXPORT_LINUX] = self->for_linux};
  return checks[target];
}

static ExportChoices
read_choices(SheenExportDialog *self)
{
  ExportChoices choices = {0, gtk_switch_get_active(self->packs),
                           g_strstrip(g_strdup(gtk_editable_get_text(self->title))),
                           g_strstrip(g_strdup(gtk_editable_get_text(self->version))),
                           g_strdup(self->icon_path)};
  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++)
    if (gtk_check_button_get_active(check_for(self, target)))
      choices.targets |= 1U << target;
  return choices;
}

static gboolean
can_have_player(ExportTarget target, GError **error)
{
  if (export_will_build_player(target))
    return TRUE;
  g_autofree char *player = export_find_player(target, error);
  return player != NULL;
}

static void
show_notice(SheenExportDialog *self, const char *message, Severity severity)
{
  g_autofree char *text = sheen_capitalize(message);

  gtk_widget_set_visible(self->notice, *text != 0);
  gtk_widget_hide(self->go_to_line_button);
  gtk_label_set_text(self->notice_text, text);
  sheen_set_problem_icon(self->notice_icon, severity == SEVERITY_ERROR);
}

/* Errors are mended one by one. Warnings can be passed over, so none may hide behind another. */
static void
show_problems(SheenExportDialog *self, const Diagnostic *first)
{
  size_t count =
      first->severity == SEVERITY_ERROR ? 1 : self->plan->contents->diagnostics.list.count;
  g_autoptr(GString) text = g_string_new(NULL);

  for (const Diagnostic *problem = first; problem < first + MIN(count, MOST_WARNINGS_SHOWN);
       problem++) {
    const Source *source = program_source(self->plan->program, problem->span);
    g_string_append_printf(text, _("Line %u of %s: %s"),
                           source_position(source, problem->span.start).line, source->path,
                           problem->message);
    g_string_append_c(text, '\n');
  }
  int more = (int)count - MOST_WARNINGS_SHOWN;
  if (more > 0)
    g_string_append_printf(text, PLURAL("And %d more warning", "And %d more warnings", more), more);
  show_notice(self, g_strchomp(text->str), first->severity);
  gtk_widget_show(self->go_to_line_button);
}

static void
update(SheenExportDialog *self)
{
  if (!self->is_read)
    return;
  g_auto(ExportChoices) choices = read_choices(self);
  const Diagnostic *problem = export_plan_find_problem(self->plan);
  gboolean is_refused = problem && problem->severity == SEVERITY_ERROR;
  g_autoptr(GError) error = NULL;

  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT && !error; target++)
    if (choices.targets & 1U << target)
      can_have_player(target, &error);
  if (is_refused || (problem && !error && !self->icon_problem))
    show_problems(self, problem);
  else
    show_notice(self,
                error                ? error->message
                : self->icon_problem ? self->icon_problem
                                     : "",
                SEVERITY_ERROR);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.confirm",
                                !is_refused && !error && choices.targets && *choices.title &&
                                    *choices.version);
}

static void
set_icon(SheenExportDialog *self, const char *path)
{
  g_autoptr(GError) error = NULL;
  GBytes *icon = path ? export_icon_load(path, &error) : NULL;
  g_free(self->icon_problem);
  self->icon_problem = error ? g_strdup(error->message) : NULL;
  update(self);
  if (error)
    return;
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

/* At first, a game is exported for all that it can be. */
static void
load_choices(SheenExportDialog *self)
{
  g_auto(ExportChoices) choices = export_saved_choices_load(self->plan, self->usual_title);

  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++) {
    GtkCheckButton *check = check_for(self, target);
    g_autofree char *player = export_find_player(target, NULL);
    gtk_check_button_set_active(check, choices.targets ? (choices.targets >> target & 1) != 0
                                                       : can_have_player(target, NULL));
    if (!player)
      adw_action_row_set_subtitle(
          ADW_ACTION_ROW(gtk_widget_get_ancestor(GTK_WIDGET(check), ADW_TYPE_ACTION_ROW)),
          export_will_build_player(target) ? _("Takes some minutes at first, to build its player")
                                           : _("Its player is not installed"));
  }
  gtk_switch_set_active(self->packs, choices.is_packed);
  gtk_editable_set_text(self->title, choices.title);
  gtk_editable_set_text(self->version, choices.version);
  set_icon(self, choices.icon);
}

/* What goes in */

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
  if (gtk_widget_is_focus(self->cancel) && !gtk_widget_grab_focus(self->confirm))
    gtk_widget_grab_focus(self->go_to_line_button);
}

/* Writing */

static void
write_order(GTask *task, gpointer source, gpointer order, GCancellable *closing)
{
  export_order_write(order, closing);
  g_task_return_boolean(task, TRUE);
}

/* NULL if there is none. */
static const char *
first_written(const ExportOrder *order)
{
  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++)
    if (order->outputs[target].path && !order->outputs[target].error)
      return order->outputs[target].path;
  return NULL;
}

static void
order_was_written(GObject *source, GAsyncResult *result, gpointer data)
{
  if (!g_task_propagate_boolean(G_TASK(result), NULL))
    return;
  SheenExportDialog *self = data;
  const ExportOrder *order = self->order;
  g_autofree char *note = sheen_capitalize(order->note ? order->note : "");
  gboolean has_failed = FALSE;

  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++)
    has_failed |= order->outputs[target].error != NULL;
  gtk_label_set_text(self->outcome, !has_failed            ? _("Exported")
                                    : first_written(order) ? _("Partly Exported")
                                                           : _("Not Exported"));
  gtk_label_set_text(self->note, note);
  gtk_widget_set_visible(GTK_WIDGET(self->note), *note != 0);
  gtk_button_set_label(GTK_BUTTON(self->cancel), _("_Close"));
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.show-folder",
                                first_written(order) != NULL);
  gtk_widget_show(self->afterwards);
  gtk_widget_grab_focus(self->cancel);
}

static gboolean
is_one_target(unsigned targets)
{
  return (targets & (targets - 1)) == 0;
}

/* It is the file of one target, or the folder for several. */
static void
place_was_chosen(gpointer dialog, GFile *chosen)
{
  SheenExportDialog *self = dialog;
  g_autoptr(GFile) place =
      sheen_window_recognize_file(SHEEN_WINDOW(gtk_window_get_transient_for(dialog)), chosen);
  g_auto(ExportChoices) choices = read_choices(self);
  g_autofree char *stem = export_file_name(choices.title);
  ExportOrder *order = self->order = export_order_new(self->plan);

  order->title = g_strdup(choices.title);
  order->version = g_strdup(choices.version);
  order->icon = self->icon ? g_bytes_ref(self->icon) : NULL;
  export_saved_choices_store(order, &choices, self->usual_title);
  for (ExportTarget target = 0; target < EXPORT_TARGET_COUNT; target++) {
    if (!(choices.targets & 1U << target))
      continue;
    g_autofree char *name =
        g_strconcat(stem, export_target_ending(target, choices.is_packed), NULL);
    order->outputs[target].path = g_build_filename(
        g_file_peek_path(place), is_one_target(choices.targets) ? NULL : name, NULL);
    gtk_list_box_append(self->outputs, sheen_output_row_new(order, target));
  }

  gtk_label_set_text(self->outcome, _("Exporting…"));
  gtk_widget_hide(GTK_WIDGET(self->note));
  gtk_widget_hide(self->afterwards);
  gtk_widget_hide(self->confirm);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "export.confirm", FALSE);
  gtk_stack_set_visible_child_name(self->pages, "outputs");
  start_task(self, write_order, export_order_ref(order), (GDestroyNotify)export_order_unref,
             order_was_written);
}

/* Actions */

/* It starts beside the project. */
static void
choose_folder(SheenExportDialog *self)
{
  SheenSession *session =
      sheen_window_get_session(SHEEN_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self))));
  g_autofree char *project = place_host_path(sheen_session_get_directory(session));
  GtkFileChooser *chooser = sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                              _("Export Game into a Folder"), place_was_chosen);

  gtk_file_chooser_native_set_accept_label(GTK_FILE_CHOOSER_NATIVE(chooser), _("_Export"));
  if (project && !sheen_session_is_untitled(session)) {
    g_autoptr(GFile) beside = g_file_new_build_filename(project, "..", NULL);
    gtk_file_chooser_set_current_folder(chooser, beside, NULL);
  }
}

static void
confirm(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenExportDialog *self = SHEEN_EXPORT_DIALOG(widget);
  g_auto(ExportChoices) choices = read_choices(self);
  g_autofree char *stem = export_file_name(choices.title);

  if (is_one_target(choices.targets))
    sheen_choose_new_file(
        self, _("Export Game"), stem,
        export_target_ending(g_bit_nth_lsf(choices.targets, -1), choices.is_packed),
        place_was_chosen);
  else
    choose_folder(self);
}

static void
go_back(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenExportDialog *self = SHEEN_EXPORT_DIALOG(widget);

  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(self->outputs, 0));)
    gtk_list_box_remove(self->outputs, GTK_WIDGET(row));
  g_clear_pointer(&self->order, export_order_unref);
  gtk_stack_set_visible_child_name(self->pages, "choices");
  gtk_button_set_label(GTK_BUTTON(self->cancel), _("_Cancel"));
  gtk_widget_show(self->confirm);
  update(self);
  gtk_widget_grab_focus(self->confirm);
}

static void
icon_was_chosen(gpointer self, GFile *chosen)
{
  g_autoptr(GFile) file =
      sheen_window_recognize_file(SHEEN_WINDOW(gtk_window_get_transient_for(self)), chosen);
  set_icon(self, g_file_peek_path(file));
}

static void
choose_icon(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenExportDialog *self = SHEEN_EXPORT_DIALOG(widget);
  GtkFileChooser *chooser =
      sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_OPEN, _("Choose an Icon"), icon_was_chosen);
  g_autoptr(GFile) folder = g_file_new_for_path(folder_directory(self->plan->folder));
  sheen_filter_files(chooser, _("Images"), file_kinds[FILE_KIND_IMAGE].endings);
  sheen_start_chooser_in(chooser, folder);
}

static void
remove_icon(GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_icon(SHEEN_EXPORT_DIALOG(widget), NULL);
}

static void
go_to_line(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenExportDialog *self = SHEEN_EXPORT_DIALOG(widget);
  SheenWindow *window = SHEEN_WINDOW(gtk_window_get_transient_for(GTK_WINDOW(self)));
  sheen_window_show_span(window, self->plan->program, export_plan_find_problem(self->plan)->span,
                         SHEEN_SHOW_FOCUS);
  gtk_window_close(GTK_WINDOW(self));
}

static void
show_folder(GtkWidget *widget, const char *action, GVariant *parameter)
{
  sheen_show_in_folder(GTK_WINDOW(widget), first_written(SHEEN_EXPORT_DIALOG(widget)->order));
}

/* The type */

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
  g_free(self->usual_title);
  g_free(self->icon_problem);
  g_clear_pointer(&self->order, export_order_unref);
  G_OBJECT_CLASS(sheen_export_dialog_parent_class)->finalize(object);
}

static void
sheen_export_dialog_class_init(SheenExportDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = sheen_export_dialog_dispose;
  G_OBJECT_CLASS(class)->finalize = sheen_export_dialog_finalize;

  gtk_widget_class_install_action(widget_class, "export.confirm", NULL, confirm);
  gtk_widget_class_install_action(widget_class, "export.back", NULL, go_back);
  gtk_widget_class_install_action(widget_class, "export.choose-icon", NULL, choose_icon);
  gtk_widget_class_install_action(widget_class, "export.remove-icon", NULL, remove_icon);
  gtk_widget_class_install_action(widget_class, "export.go-to-line", NULL, go_to_line);
  gtk_widget_class_install_action(widget_class, "export.show-folder", NULL, show_folder);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/export/dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, pages);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, cancel);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, confirm);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, notice);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, notice_icon);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, go_to_line_button);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, clear_icon);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, afterwards);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, notice_text);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, total);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, outcome);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, note);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, for_web);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, for_windows);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, for_linux);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, packs);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, title);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, version);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, icon_row);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, icon_image);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, paths);
  gtk_widget_class_bind_template_child(widget_class, SheenExportDialog, outputs);
  gtk_widget_class_bind_template_callback(widget_class, update);
  gtk_widget_class_bind_template_callback(widget_class, setup_row);
  gtk_widget_class_bind_template_callback(widget_class, bind_row);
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
  self->usual_title =
      export_usual_title(sheen_session_get_program(session), sheen_session_get_title(session));
  load_choices(self);
  start_task(self, read_plan, export_plan_ref(self->plan), (GDestroyNotify)export_plan_unref,
             plan_was_read);
  gtk_window_present(GTK_WINDOW(self));
}
