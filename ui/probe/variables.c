/* Shows one of a shader's variables across the picture. It is remembered by name, so that it stays
 * through edits. */
#include "lang/assist/shader-variables.h"

#include <glib/gi18n.h>

#include "ui/drop-down.h"
#include "ui/probe/probe-private.h"
#include "ui/widgets.h"

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ShaderVariables, shader_variables_free)

static ShaderVariables
list_variables(SheenProbe *self)
{
  return shader_list_variables(self->subject ? self->subject->shader : NULL);
}

const Symbol *
probe_get_shown_variable(SheenProbe *self)
{
  if (!self->subject || !self->shown_name)
    return NULL;
  return shader_find_variable(program_find_shader(self->subject->program, self->shown_shader),
                              self->shown_name);
}

void
probe_list_variables(SheenProbe *self)
{
  g_auto(ShaderVariables) variables = list_variables(self);
  const Symbol *shown = probe_get_shown_variable(self);
  guint count = g_list_model_get_n_items(G_LIST_MODEL(self->names)), selected = 0;
  guint wanted = (guint)variables.count + 1;

  /* Entries that are right stay, so that an open list does not flicker. */
  self->is_listing = TRUE;
  for (guint i = 1; i < wanted; i++) {
    const ShaderVariable *variable = &variables.items[i - 1];
    if (g_strcmp0(gtk_string_list_get_string(self->names, i), variable->name) != 0)
      gtk_string_list_splice(self->names, i, i < count, (const char *[]){variable->name, NULL});
    selected = variable->symbol == shown ? i : selected;
  }
  if (count > wanted)
    gtk_string_list_splice(self->names, wanted, count - wanted, NULL);
  gtk_drop_down_set_selected(self->chooser, selected);
  gtk_widget_set_sensitive(GTK_WIDGET(self->chooser), variables.count > 0);
  self->is_listing = FALSE;
}

const ShaderPass *
probe_get_shown_pass(SheenProbe *self)
{
  const Program *program = self->shown_name ? sheen_session_get_good_program(self->session) : NULL;

  return program
             ? shader_find_pass(program_find_shader(program, self->shown_shader), self->shown_name)
             : NULL;
}

void
probe_show_named(SheenProbe *self, const char *shader, const char *name)
{
  g_free(self->shown_shader);
  g_free(self->shown_name);
  self->shown_shader = name ? g_strdup(shader) : NULL;
  self->shown_name = g_strdup(name);
  sheen_run_show_inside(sheen_session_get_preview(self->session), self->shown_shader, name,
                        (Span){0});
  sheen_run_show_inside(sheen_session_get_game(self->session), self->shown_shader, name, (Span){0});
  probe_list_variables(self);
  probe_redraw_notes(self);
  g_signal_emit_by_name(self, "shown-changed");
}

void
probe_show_variable(SheenProbe *self, const Symbol *symbol)
{
  g_auto(ShaderVariables) variables = list_variables(self);
  const char *name = NULL;

  EACH_ITEM (const ShaderVariable, variable, &variables)
    if (variable->symbol == symbol)
      name = variable->name;
  probe_show_named(self, name ? self->subject->shader->name->text : NULL, name);
}

static void
on_chosen(SheenProbe *self)
{
  guint selected = gtk_drop_down_get_selected(self->chooser);

  if (self->is_listing || !self->subject)
    return;
  g_auto(ShaderVariables) variables = list_variables(self);
  probe_show_variable(self,
                      selected - 1 < variables.count ? variables.items[selected - 1].symbol : NULL);
}

void
probe_follow_chooser(SheenProbe *self)
{
  sheen_drop_down_ellipsize(self->chooser);
  gtk_string_list_append(self->names, _("Result"));
  sheen_follow(self->chooser, G_CALLBACK(on_chosen), self, "notify::selected", NULL);
}
