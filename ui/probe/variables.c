/* Shows one of a shader's variables across the picture. It is remembered by name, such as "wave" or
 * "blur.sum", so that it stays through edits. */
#include <glib/gi18n.h>

#include "ui/probe/probe-private.h"
#include "ui/widgets.h"

typedef struct {
  const Symbol *symbol;
  char *name;
} Choice;

typedef struct {
  GArray *choices;
  const Symbol *function;
} Search;

static void
choice_clear(gpointer choice)
{
  g_free(((Choice *)choice)->name);
}

static bool
add_choice(Node *node, void *context)
{
  Search *search = context;
  gboolean defines = node->kind == NODE_NAME || node->kind == NODE_FOR ||
                     node->kind == NODE_LOCAL || node->kind == NODE_DIM || node->kind == NODE_USE;

  if (node->kind == NODE_ROUTINE || node->kind == NODE_WHEN)
    search->function = node->kind == NODE_ROUTINE ? node->symbol : NULL;
  if (!defines || !node->symbol || node->symbol->definition != node)
    return true;
  gboolean is_inner = search->function && node->kind != NODE_USE;
  Choice choice = {node->symbol,
                   g_strjoin(is_inner ? "." : "", is_inner ? search->function->spelling : "",
                             node->symbol->spelling, NULL)};
  g_array_append_val(search->choices, choice);
  return true;
}

/* Of Choice, in the order of the text. `shader` may be NULL. */
static GArray *
list_choices(const Shader *shader)
{
  Search search = {g_array_new(FALSE, FALSE, sizeof(Choice))};

  g_array_set_clear_func(search.choices, choice_clear);
  if (shader && shader->node)
    node_walk(shader->node->body, add_choice, &search);
  return search.choices;
}

static const Symbol *
find_shown(SheenProbe *self, const Program *program)
{
  g_autoptr(GArray) choices =
      list_choices(self->shown_name ? program_find_shader(program, self->shown_shader) : NULL);

  for (guint i = 0; i < choices->len; i++)
    if (g_ascii_strcasecmp(g_array_index(choices, Choice, i).name, self->shown_name) == 0)
      return g_array_index(choices, Choice, i).symbol;
  return NULL;
}

const Symbol *
probe_get_shown_variable(SheenProbe *self)
{
  return self->subject ? find_shown(self, self->subject->program) : NULL;
}

static void
tell_engine(SheenProbe *self)
{
  Engine *engine = sheen_run_get_engine(sheen_session_get_shown_run(self->session));

  g_clear_pointer(&self->shown_in, program_unref);
  if (!engine)
    return;
  const Symbol *variable = find_shown(self, engine_program(engine));
  self->shown_in = self->shown_name ? program_ref(engine_program(engine)) : NULL;
  engine_show_inside(engine, variable ? self->shown_shader : NULL, variable, NULL);
  gtk_gl_area_queue_render(GTK_GL_AREA(sheen_window_get_picture(self->window)));
}

/* An engine forgets the variable with each edit. */
static void
on_frame(SheenProbe *self, SheenRun *run)
{
  if (self->shown_name && engine_program(sheen_run_get_engine(run)) != self->shown_in)
    tell_engine(self);
}

static void
on_started(SheenProbe *self)
{
  g_clear_pointer(&self->shown_in, program_unref);
}

void
probe_list_variables(SheenProbe *self)
{
  g_autoptr(GArray) choices = list_choices(self->subject ? self->subject->shader : NULL);
  const Symbol *shown = probe_get_shown_variable(self);
  guint count = g_list_model_get_n_items(G_LIST_MODEL(self->names)), selected = 0;

  /* Entries that are right stay, so that an open list does not flicker. */
  self->is_listing = TRUE;
  for (guint i = 0; i < choices->len; i++) {
    const Choice *choice = &g_array_index(choices, Choice, i);
    if (g_strcmp0(gtk_string_list_get_string(self->names, i + 1), choice->name) != 0)
      gtk_string_list_splice(self->names, i + 1, i + 1 < count,
                             (const char *[]){choice->name, NULL});
    selected = choice->symbol == shown ? i + 1 : selected;
  }
  if (count > choices->len + 1)
    gtk_string_list_splice(self->names, choices->len + 1, count - choices->len - 1, NULL);
  gtk_drop_down_set_selected(self->chooser, selected);
  gtk_widget_set_sensitive(GTK_WIDGET(self->chooser), choices->len > 0);
  self->is_listing = FALSE;
}

void
probe_show_variable(SheenProbe *self, const Symbol *variable)
{
  const Shader *shader = self->subject ? self->subject->shader : NULL;
  g_autoptr(GArray) choices = list_choices(shader);

  g_clear_pointer(&self->shown_shader, g_free);
  g_clear_pointer(&self->shown_name, g_free);
  for (guint i = 0; shader && i < choices->len; i++) {
    Choice *choice = &g_array_index(choices, Choice, i);
    if (choice->symbol != variable)
      continue;
    self->shown_shader = g_strdup(shader->name->text);
    self->shown_name = g_steal_pointer(&choice->name);
  }
  tell_engine(self);
  probe_list_variables(self);
  probe_redraw_notes(self);
}

static void
on_chosen(SheenProbe *self)
{
  guint selected = gtk_drop_down_get_selected(self->chooser);

  if (self->is_listing || !self->subject)
    return;
  g_autoptr(GArray) choices = list_choices(self->subject->shader);
  probe_show_variable(self, selected - 1 < choices->len
                                ? g_array_index(choices, Choice, selected - 1).symbol
                                : NULL);
}

void
probe_follow_chooser(SheenProbe *self)
{
  SheenRun *runs[] = {sheen_session_get_preview(self->session),
                      sheen_session_get_game(self->session)};

  gtk_string_list_append(self->names, _("Result"));
  sheen_follow(self->chooser, G_CALLBACK(on_chosen), self, "notify::selected", NULL);
  for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
    sheen_follow(runs[i], G_CALLBACK(on_frame), self, "frame", NULL);
    sheen_follow(runs[i], G_CALLBACK(on_started), self, "started", NULL);
  }
}
