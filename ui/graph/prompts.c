/* The popovers that ask for a name, a value, a range, a color or a node's text. One whose answer is
 * refused stays open and says why, so that nothing typed is lost. */
#include <glib/gi18n.h>
#include <math.h>

#include "base/number.h"
#include "ui/color-editor.h"
#include "ui/editor/highlighting.h"
#include "ui/graph/canvas-private.h"
#include "ui/widgets.h"

typedef struct Prompt Prompt;
typedef bool Answer(const Prompt *prompt, const char *text, GraphChange *change);

struct Prompt {
  SheenGraphModel *model;
  Program *program; /* the one in whose graph `inlet` is */
  Answer *answer;
  Inlet inlet;
  int part; /* of a vector's literal, or -1 */
  GtkWidget *popover, *field, *complaint;
  GtkWidget *range[3]; /* the entries in `field`, if it is a box of them */
};

static void
prompt_free(gpointer data)
{
  Prompt *prompt = data;
  program_unref(prompt->program);
  g_free(prompt);
}

static char *
read_field(GtkWidget *field)
{
  char *text = NULL;
  g_object_get(GTK_IS_TEXT_VIEW(field) ? (gpointer)gtk_text_view_get_buffer(GTK_TEXT_VIEW(field))
                                       : field,
               "text", &text, NULL);
  return g_strstrip(text);
}

static void
submit(Prompt *prompt)
{
  g_autofree char *text = read_field(prompt->range[0] ? prompt->range[0] : prompt->field);
  GraphChange change = {0};
  bool is_accepted =
      prompt->model->graph && prompt->model->graph->program == prompt->program
          ? prompt->answer(prompt, text, &change)
          : problem_set(&change.refusal, "%s", _("the code has changed since this was opened"));
  if (is_accepted) {
    gtk_popover_popdown(GTK_POPOVER(prompt->popover));
    sheen_graph_model_commit(prompt->model, &change, true);
    return;
  }
  g_autofree char *reason = sheen_graph_sentence(change.refusal.message);
  gtk_label_set_text(GTK_LABEL(prompt->complaint), reason);
  gtk_widget_show(prompt->complaint);
  graph_change_free(&change);
}

static gboolean
on_key(Prompt *prompt, guint key, guint code, GdkModifierType keys)
{
  gboolean submits = (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) &&
                     (keys & GDK_CONTROL_MASK || !GTK_IS_TEXT_VIEW(prompt->field));
  if (submits)
    submit(prompt);
  return submits;
}

typedef enum { FIGURE = 5, WORD = 16, SENTENCE = 36 } EntryWidth;

static GtkWidget *
new_entry(const char *text, EntryWidth width)
{
  return g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", width, "max-width-chars", width,
                      NULL);
}

static void
ask(SheenGraphCanvas *self, Prompt wanted, const char *title, const char *verb, GtkWidget *beside)
{
  Prompt *prompt = g_memdup2(&wanted, sizeof wanted);
  gboolean is_long = GTK_IS_TEXT_VIEW(prompt->field);
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);
  GtkWidget *row = gtk_box_new(is_long ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *heading = g_object_new(GTK_TYPE_LABEL, "label", title, "xalign", 0.0, NULL);
  GtkWidget *button = gtk_button_new_with_mnemonic(verb);
  GtkEventController *keys = gtk_event_controller_key_new();
  prompt->model = self->model;
  prompt->program = program_ref(self->model->graph->program);
  prompt->popover = g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
  prompt->complaint = g_object_new(GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE,
                                   "max-width-chars", 30, "xalign", 0.0, NULL);
  g_object_set_data_full(G_OBJECT(prompt->popover), "prompt", prompt, prompt_free);

  gtk_widget_add_css_class(prompt->popover, "graph-prompt");
  gtk_widget_add_css_class(heading, "heading");
  gtk_widget_add_css_class(prompt->complaint, "error");
  gtk_widget_add_css_class(button, "suggested-action");
  gtk_widget_set_halign(button, GTK_ALIGN_END);
  sheen_set_name(prompt->field, title);
  gtk_box_append(GTK_BOX(row),
                 is_long
                     ? g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", prompt->field, "has-frame",
                                    TRUE, "width-request", 480, "height-request", 180, NULL)
                     : prompt->field);
  gtk_box_append(GTK_BOX(row), button);
  gtk_box_append(GTK_BOX(box), heading);
  gtk_box_append(GTK_BOX(box), row);
  gtk_box_append(GTK_BOX(box), prompt->complaint);

  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(prompt->field, keys);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), prompt);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(submit), prompt);
  sheen_graph_canvas_pop_up(self, prompt->popover, beside);
  gtk_widget_grab_focus(prompt->range[0] ? prompt->range[0] : prompt->field);
}

static bool
answer_name(const Prompt *prompt, const char *text, GraphChange *change)
{
  return graph_rename(prompt->model->graph, prompt->inlet.node, text, change);
}

void
sheen_graph_ask_name(SheenGraphCanvas *self, int node)
{
  const GraphNode *named = graph_node(self->model->graph, node);
  const char *name = named->kind == GRAPH_NODE_OPERATION ? palette_name_for(named)
                     : named->outputs.count              ? named->outputs.items[0].label
                                                         : named->title;
  gboolean is_comment = named->kind == GRAPH_NODE_COMMENT;
  ask(self,
      (Prompt){.answer = answer_name,
               .inlet = {node},
               .field = new_entry(name, is_comment ? SENTENCE : WORD)},
      is_comment ? _("Comment") : _("Name"), is_comment ? _("_Set") : _("_Rename"),
      GTK_WIDGET(self->seats.items[node].card));
}

static bool
answer_part_name(const Prompt *prompt, const char *text, GraphChange *change)
{
  return graph_rename_part(prompt->model->graph, text, change);
}

void
sheen_graph_ask_part_name(SheenGraphCanvas *self)
{
  ask(self,
      (Prompt){.answer = answer_part_name,
               .field = new_entry(self->model->graph->routine->symbol->spelling, WORD)},
      _("Name"), _("_Rename"), NULL);
}

static bool
answer_comment(const Prompt *prompt, const char *text, GraphChange *change)
{
  return graph_add_comment(prompt->model->graph, prompt->model->chosen, text, change);
}

void
sheen_graph_ask_comment(SheenGraphCanvas *self)
{
  ask(self, (Prompt){.answer = answer_comment, .field = new_entry("", SENTENCE)}, _("Comment"),
      _("_Set"), GTK_WIDGET(self->seats.items[self->model->selected].card));
}

/* A comma serves as a point, as many keyboards have it. */
static bool
read_number(const char *text, double *number, GraphChange *change)
{
  g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
  char *end;
  *number = g_ascii_strtod(plain, &end);
  return (!*end && end != plain && isfinite(*number)) ||
         problem_set(&change->refusal, "%s", _("write a number here, such as 0.5"));
}

static bool
answer_range(const Prompt *prompt, const char *first, GraphChange *change)
{
  double numbers[3] = {0};
  for (int i = 0; i < 3; i++) {
    g_autofree char *text = read_field(prompt->range[i]);
    if ((i < 2 || text[0]) && !read_number(text, &numbers[i], change))
      return false;
  }
  return graph_set_range(prompt->model->graph, prompt->inlet.node, numbers[0], numbers[1],
                         numbers[2], change);
}

void
sheen_graph_ask_range(SheenGraphCanvas *self, int node)
{
  const Graph *graph = self->model->graph;
  const Parameter *parameter = graph_node(graph, node)->parameter;
  SliderRange range =
      sheen_session_get_slider_range(self->model->session, graph->shader, parameter);
  const char *titles[] = {_("From"), _("To"), _("Step")};
  double numbers[] = {range.from, range.to, parameter->has_range ? parameter->step : 0};
  Prompt prompt = {
      .answer = answer_range, .inlet = {node}, .field = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6)};
  for (int i = 0; i < 3; i++) {
    prompt.range[i] =
        new_entry(i < 2 || numbers[i] > 0 ? number_format_digits(numbers[i], 7).text : "", FIGURE);
    sheen_set_name(prompt.range[i], titles[i]);
    gtk_box_append(GTK_BOX(prompt.field), gtk_label_new(titles[i]));
    gtk_box_append(GTK_BOX(prompt.field), prompt.range[i]);
  }
  ask(self, prompt, _("Range"), _("_Set"), GTK_WIDGET(self->seats.items[node].card));
}

static bool
answer_text(const Prompt *prompt, const char *text, GraphChange *change)
{
  return graph_set_node_text(prompt->model->graph, prompt->inlet.node, text, change);
}

void
sheen_graph_ask_text(SheenGraphCanvas *self, int node)
{
  g_autoptr(GtkSourceBuffer) buffer = gtk_source_buffer_new(NULL);
  Buffer text = {0};
  graph_node_text(self->model->graph, node, &text);
  gtk_text_buffer_set_text(GTK_TEXT_BUFFER(buffer), buffer_text(&text), -1);
  buffer_free(&text);
  sheen_highlight_buffer(buffer, NULL);
  GtkWidget *view =
      g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "monospace", TRUE, "auto-indent", TRUE,
                   "accepts-tab", FALSE, "tab-width", 4, "wrap-mode", GTK_WRAP_WORD_CHAR,
                   "left-margin", 8, "top-margin", 6, NULL);
  ask(self, (Prompt){.answer = answer_text, .inlet = {node}, .field = view}, _("Code"), _("_Apply"),
      GTK_WIDGET(self->seats.items[node].card));
}

static bool
answer_value(const Prompt *prompt, const char *text, GraphChange *change)
{
  const Graph *graph = prompt->model->graph;
  GraphLiteral literal = graph_input(graph, prompt->inlet)->literal;
  if (prompt->part < 0)
    return graph_set_input_text(graph, prompt->inlet, text, change);
  return read_number(text, &literal.parts[prompt->part], change) &&
         graph_set_literal(graph, prompt->inlet, literal.parts, change);
}

void
sheen_graph_ask_value(SheenGraphCanvas *self, SheenGraphPort *port)
{
  const PortPlace *place = sheen_graph_port_get_place(port);
  Inlet inlet = sheen_port_inlet(place);
  gboolean is_part =
      place->kind == PORT_SLIDER && graph_input(self->model->graph, inlet)->literal.count > 1;
  Buffer text = {0};
  if (is_part)
    buffer_add_text(&text, number_format(sheen_graph_port_get_value(port)).text);
  else
    graph_input_text(self->model->graph, inlet, &text);
  ask(self,
      (Prompt){.answer = answer_value,
               .inlet = inlet,
               .part = is_part ? place->part : -1,
               .field = new_entry(buffer_text(&text), WORD)},
      _("Value"), _("_Set"), GTK_WIDGET(port));
  buffer_free(&text);
}

void
sheen_graph_pop_up_editor(SheenGraphCanvas *self, GtkWidget *child, SheenGraphPort *port)
{
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", child, NULL);
  sheen_session_begin_edits(self->model->session);
  g_signal_connect_object(popover, "closed", G_CALLBACK(sheen_session_end_edits),
                          self->model->session, G_CONNECT_SWAPPED);
  sheen_graph_canvas_pop_up(self, popover, GTK_WIDGET(port));
}

static void
on_color_picked(SheenGraphPort *port, GParamSpec *property, GtkWidget *editor)
{
  GtkWidget *canvas = gtk_widget_get_ancestor(GTK_WIDGET(port), SHEEN_TYPE_GRAPH_CANVAS);
  if (!canvas)
    return;
  SheenGraphModel *model = SHEEN_GRAPH_CANVAS(canvas)->model;
  GraphChange change = {0};
  double parts[4];
  sheen_color_editor_get(editor, parts);
  sheen_graph_model_commit(model, &change,
                           graph_set_literal(model->graph,
                                             sheen_port_inlet(sheen_graph_port_get_place(port)),
                                             parts, &change));
}

void
sheen_graph_ask_color(SheenGraphCanvas *self, SheenGraphPort *port)
{
  const GraphLiteral *literal =
      &graph_input(self->model->graph, sheen_port_inlet(sheen_graph_port_get_place(port)))->literal;
  double parts[4] = {0, 0, 0, 1};
  for (int i = 0; i < literal->count; i++)
    parts[i] = CLAMP(literal->parts[i], 0, 1);
  GtkWidget *editor = sheen_color_editor_new(parts, literal->count == 4);
  g_signal_connect_object(editor, "notify::rgba", G_CALLBACK(on_color_picked), port,
                          G_CONNECT_SWAPPED);
  sheen_graph_pop_up_editor(self, editor, port);
}
