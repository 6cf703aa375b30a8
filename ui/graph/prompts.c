/* The popovers that ask for a name, a value, a color or a node's text. One whose answer is refused
 * stays open and says why, so that nothing typed is lost. */
#include <glib/gi18n.h>
#include <math.h>

#include "base/number.h"
#include "ui/editor/highlighting.h"
#include "ui/graph/canvas.h"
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
  g_autofree char *text = read_field(prompt->field);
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

static GtkWidget *
new_entry(const char *text)
{
  return g_object_new(GTK_TYPE_ENTRY, "text", text, "width-chars", 16, NULL);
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
  gtk_widget_grab_focus(prompt->field);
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
  const char *name = named->kind == GRAPH_NODE_OPERATION ? palette_name_for(named->expression)
                                                         : named->outputs.items[0].label;
  ask(self, (Prompt){.answer = answer_name, .inlet = {node}, .field = new_entry(name)}, _("Name"),
      _("_Rename"), GTK_WIDGET(self->seats.items[node].card));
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
  char *end;
  double number = g_ascii_strtod(text, &end);
  if (prompt->part < 0)
    return graph_set_input_text(graph, prompt->inlet, text, change);
  if (*end || end == text || !isfinite(number))
    return problem_set(&change->refusal, "%s", _("write a number here, such as 0.5"));
  literal.parts[prompt->part] = number;
  return graph_set_literal(graph, prompt->inlet, literal.parts, change);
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
               .field = new_entry(buffer_text(&text))},
      _("Value"), _("_Set"), GTK_WIDGET(port));
  buffer_free(&text);
}

static bool
answer_parameter(const Prompt *prompt, const char *text, GraphChange *change)
{
  return graph_make_parameter(prompt->model->graph, prompt->inlet, text, change);
}

void
sheen_graph_ask_parameter(SheenGraphCanvas *self, SheenGraphPort *port)
{
  Inlet inlet = sheen_port_inlet(sheen_graph_port_get_place(port));
  Buffer name = {0};
  graph_suggest_parameter_name(self->model->graph, inlet, &name);
  ask(self,
      (Prompt){.answer = answer_parameter, .inlet = inlet, .field = new_entry(buffer_text(&name))},
      _("Name of the Parameter"), _("_Create"), GTK_WIDGET(port));
  buffer_free(&name);
}

static void
on_color_picked(SheenGraphPort *port, GParamSpec *property, GtkColorChooser *chooser)
{
  GtkWidget *canvas = gtk_widget_get_ancestor(GTK_WIDGET(port), SHEEN_TYPE_GRAPH_CANVAS);
  if (!canvas)
    return;
  SheenGraphModel *model = SHEEN_GRAPH_CANVAS(canvas)->model;
  GraphChange change = {0};
  GdkRGBA color;
  gtk_color_chooser_get_rgba(chooser, &color);
  double parts[] = {color.red, color.green, color.blue, color.alpha};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    parts[i] = round(parts[i] * 1000) / 1000;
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
  float parts[4] = {0, 0, 0, 1};
  for (int i = 0; i < literal->count; i++)
    parts[i] = (float)CLAMP(literal->parts[i], 0, 1);
  GtkWidget *chooser =
      g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "use-alpha", literal->count == 4, "rgba",
                   &(GdkRGBA){parts[0], parts[1], parts[2], parts[3]}, "show-editor", TRUE, NULL);
  GtkWidget *popover = g_object_new(GTK_TYPE_POPOVER, "child", chooser, NULL);
  g_signal_connect_object(chooser, "notify::rgba", G_CALLBACK(on_color_picked), port,
                          G_CONNECT_SWAPPED);

  /* All the colors that are tried are one step to undo. */
  sheen_session_begin_edits(self->model->session);
  g_signal_connect_object(popover, "closed", G_CALLBACK(sheen_session_end_edits),
                          self->model->session, G_CONNECT_SWAPPED);
  sheen_graph_canvas_pop_up(self, popover, GTK_WIDGET(port));
}
