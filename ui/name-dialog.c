#include "ui/name-dialog.h"

#include <glib/gi18n.h>

#include "project/places.h"
#include "ui/widgets.h"

struct _SheenNameDialog {
  AdwMessageDialog parent;
  GFile *folder; /* NULL until the user has chosen one that lasts */
  char *suggestion;

  GtkEditable *entry;
  GtkWidget *place_button;
  GtkLabel *place, *error;
};

G_DEFINE_FINAL_TYPE(SheenNameDialog, sheen_name_dialog, ADW_TYPE_MESSAGE_DIALOG)

static char *
get_name(SheenNameDialog *self)
{
  return g_strstrip(g_strdup(gtk_editable_get_text(self->entry)));
}

/* NULL if the name will do. "" if there is nothing to say about why not. */
static const char *
find_error(SheenNameDialog *self)
{
  g_autofree char *name = get_name(self);

  if (!*name)
    return "";
  if (strpbrk(name, "/\\"))
    return _("A name cannot have a slash in it");
  if (name[0] == '.')
    return _("A name cannot start with a dot");
  if (!self->folder)
    return "";
  g_autoptr(GFile) file = g_file_get_child(self->folder, name);
  if (!place_lasts(g_file_peek_path(file), NULL))
    return _("Sheen cannot keep anything in this place");
  if (!g_file_query_exists(file, NULL))
    return NULL;
  return g_str_equal(name, self->suggestion) && !gtk_widget_get_visible(self->place_button)
             ? ""
             : _("Something has that name already");
}

static void
check_name(SheenNameDialog *self)
{
  const char *error = find_error(self);

  gtk_label_set_text(self->error, error);
  adw_message_dialog_set_response_enabled(ADW_MESSAGE_DIALOG(self), "accept", !error);
}

static void
set_folder(gpointer widget, GFile *folder)
{
  SheenNameDialog *self = widget;
  g_autofree char *shown =
      folder ? place_describe(g_file_peek_path(folder)) : g_strdup(_("Choose a Place…"));

  g_set_object(&self->folder, folder);
  gtk_label_set_text(self->place, g_str_equal(shown, "~") ? _("Home") : shown);
  if (folder)
    gtk_widget_remove_css_class(self->place_button, "suggested-action");
  else
    gtk_widget_add_css_class(self->place_button, "suggested-action");
  check_name(self);
}

SheenNameDialog *
sheen_name_dialog_new(gpointer widget, const char *heading, const char *verb, GFile *suggestion)
{
  SheenNameDialog *self = g_object_new(SHEEN_TYPE_NAME_DIALOG, "transient-for",
                                       gtk_widget_get_root(widget), "heading", heading, NULL);
  g_autoptr(GFile) folder = g_file_get_parent(suggestion);

  self->suggestion = g_filename_display_basename(g_file_peek_path(suggestion));
  set_folder(self, folder);
  adw_message_dialog_set_response_label(ADW_MESSAGE_DIALOG(self), "accept", verb);
  gtk_editable_set_text(self->entry, self->suggestion);
  gtk_window_present(GTK_WINDOW(self));
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));

  const char *dot = strrchr(self->suggestion, '.');
  gtk_editable_select_region(self->entry, 0,
                             dot ? (int)g_utf8_pointer_to_offset(self->suggestion, dot) : -1);
  return self;
}

void
sheen_name_dialog_offer_place(SheenNameDialog *self)
{
  g_autoptr(GFile) file = g_file_get_child(self->folder, self->suggestion);

  gtk_widget_show(self->place_button);
  if (!g_file_query_exists(self->folder, NULL) || !place_lasts(g_file_peek_path(file), NULL))
    set_folder(self, NULL);
  check_name(self);
}

static void
choose_place(SheenNameDialog *self, SheenChosen *chosen)
{
  GtkFileChooser *chooser =
      sheen_choose_file(self, GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _("Choose a Place"), chosen);

  if (self->folder)
    sheen_start_chooser_in(chooser, self->folder);
}

static void
on_choose_place(GtkWidget *widget, const char *action, GVariant *parameter)
{
  choose_place(SHEEN_NAME_DIALOG(widget), set_folder);
}

static void
accept_in(gpointer widget, GFile *folder)
{
  set_folder(widget, folder);
  if (!find_error(widget))
    gtk_widget_activate_default(widget);
}

/* Enter goes on to what is still missing. */
static void
on_name_entered(SheenNameDialog *self)
{
  const char *error = find_error(self);

  if (!self->folder && !*error && gtk_entry_get_text_length(GTK_ENTRY(self->entry)) > 0)
    choose_place(self, accept_in);
}

static void
sheen_name_dialog_response(AdwMessageDialog *dialog, const char *response)
{
  SheenNameDialog *self = SHEEN_NAME_DIALOG(dialog);

  if (!g_str_equal(response, "accept") || find_error(self))
    return;
  g_autofree char *name = get_name(self);
  g_autoptr(GFile) file = g_file_get_child(self->folder, name);
  g_signal_emit_by_name(self, "named", file);
}

static void
sheen_name_dialog_finalize(GObject *object)
{
  g_clear_object(&SHEEN_NAME_DIALOG(object)->folder);
  g_free(SHEEN_NAME_DIALOG(object)->suggestion);
  G_OBJECT_CLASS(sheen_name_dialog_parent_class)->finalize(object);
}

static void
sheen_name_dialog_class_init(SheenNameDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_name_dialog_finalize;
  ADW_MESSAGE_DIALOG_CLASS(class)->response = sheen_name_dialog_response;
  g_signal_new("named", SHEEN_TYPE_NAME_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
               1, G_TYPE_FILE);
  gtk_widget_class_install_action(widget_class, "dialog.choose-place", NULL, on_choose_place);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/sheenbasic/Sheen/name-dialog.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenNameDialog, entry);
  gtk_widget_class_bind_template_child(widget_class, SheenNameDialog, place_button);
  gtk_widget_class_bind_template_child(widget_class, SheenNameDialog, place);
  gtk_widget_class_bind_template_child(widget_class, SheenNameDialog, error);
  gtk_widget_class_bind_template_callback(widget_class, check_name);
  gtk_widget_class_bind_template_callback(widget_class, on_name_entered);
}

static void
sheen_name_dialog_init(SheenNameDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
