/* The tip with the arguments of the call round the cursor. */
#include "ui/editor/editor-private.h"

void
editor_follow_signature(SheenEditor *self, gboolean may_open)
{
  if (!may_open && !editor_is_shown(self->signature))
    return;

  const Program *program;
  const Source *source = editor_get_basic_source(self, &program);
  Description description = {0};
  Place place = {0};

  if (source)
    place = place_at(program, source->file, sheen_document_get_cursor(self->document));
  if (source && (may_open || place.call_start == self->signature_start) &&
      describe_call(program, &place, &description)) {
    GtkTextIter start = editor_iter_at(self, place.call_start);
    GtkWidget *label = editor_code_label_new(buffer_text(&description.code));
    if (!self->signature)
      self->signature = editor_tip_new(self, GTK_POS_TOP, NULL);
    gtk_popover_set_child(GTK_POPOVER(self->signature), label);
    self->signature_start = place.call_start;
    editor_show_code(label, &description);
    editor_tip_show(self, self->signature, &start);
  } else {
    editor_tip_hide(self->signature);
  }
  description_free(&description);
}
