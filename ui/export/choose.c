#include "ui/export/choose.h"

static void
answer(GtkNativeDialog *chooser, int response, SheenChosen *chosen)
{
  GtkWindow *window = gtk_native_dialog_get_transient_for(chooser);
  g_autoptr(GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(GTK_FILE_CHOOSER(chooser)) : NULL;
  if (!window)
    return;
  g_object_set_data(G_OBJECT(window), "sheen-chooser", NULL);
  chosen(window, file ? g_file_peek_path(file) : NULL);
}

static void
dismiss(gpointer chooser)
{
  gtk_native_dialog_hide(chooser);
  g_object_unref(chooser);
}

/* GTK does not keep a native dialog alive, so its window does. */
static void
ask(GtkWindow *window, GtkFileChooserNative *chooser, SheenChosen *chosen)
{
  g_object_set_data_full(G_OBJECT(window), "sheen-chooser", chooser, dismiss);
  g_signal_connect(chooser, "response", G_CALLBACK(answer), chosen);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void
sheen_choose_new_file(GtkWindow *window, const char *heading, const char *name, const char *ending,
                      SheenChosen *chosen)
{
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new(heading, window, GTK_FILE_CHOOSER_ACTION_SAVE, NULL, NULL);
  g_autofree char *whole = g_strconcat(name, ending, NULL);
  gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser),
                                    g_strdelimit(whole, "/\\:*?\"<>|", '-'));
  ask(window, chooser, chosen);
}

void
sheen_choose_image(GtkWindow *window, const char *heading, const char *folder, SheenChosen *chosen)
{
  static const char *const types[] = {"image/png", "image/jpeg", "image/bmp", "image/gif"};
  GtkFileChooserNative *chooser =
      gtk_file_chooser_native_new(heading, window, GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  g_autoptr(GtkFileFilter) images = gtk_file_filter_new();
  g_autoptr(GFile) start = g_file_new_for_path(folder);
  for (size_t i = 0; i < G_N_ELEMENTS(types); i++)
    gtk_file_filter_add_mime_type(images, types[i]);
  gtk_file_chooser_set_filter(GTK_FILE_CHOOSER(chooser), images);
  gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(chooser), start, NULL);
  ask(window, chooser, chosen);
}
