/* Shows the picture as a phone would, and lets the author choose the touch controls. */
#include <glib/gi18n.h>

#include "lang/assist/touch-buttons.h"
#include "ui/widgets.h"
#include "ui/window.h"

/* What a small phone's browser leaves to a page, in CSS pixels. */
enum { PHONE_SHORT_SIDE = 360, PHONE_LONG_SIDE = 700 };

enum { COLUMNS = 3, MOST_CHECKS = 300 };

#define SHEEN_TYPE_PHONE (sheen_phone_get_type())
G_DECLARE_FINAL_TYPE(SheenPhone, sheen_phone, SHEEN, PHONE, AdwBin)

struct _SheenPhone {
  AdwBin parent;
  SheenWindow *window;
  SheenSession *session;
  GVariant *inputs; /* the last answer to QUESTION_TOUCH_INPUTS, with a check button for each */
  gboolean is_asking, is_updating;

  GtkMenuButton *button;
  GtkWidget *popover, *scroller;
  GtkGrid *checks;
  GtkLabel *remark;
};

G_DEFINE_FINAL_TYPE(SheenPhone, sheen_phone, ADW_TYPE_BIN)

void sheen_phone_attach(SheenWindow *window);

static gsize
count_inputs(GVariant *inputs)
{
  return inputs ? MIN(g_variant_n_children(inputs), MOST_CHECKS) : 0;
}

static const char *
name_at(GVariant *inputs, gsize index)
{
  const char *name = NULL;
  g_variant_get_child(inputs, index, "(&sb)", &name, NULL);
  return name;
}

static GtkCheckButton *
check_at(SheenPhone *self, gsize index)
{
  return GTK_CHECK_BUTTON(
      gtk_grid_get_child_at(self->checks, (int)(index % COLUMNS), (int)(index / COLUMNS)));
}

/* A list in the text counts for more than the run, which may have passed that line long ago. */
static void
update(SheenPhone *self)
{
  const Program *program = sheen_session_get_program(self->session);
  TouchChoice choice = touch_choice_find(program);
  gboolean can_choose = !choice.is_worked_out && !program_has_errors(program);
  gsize count = count_inputs(self->inputs);

  self->is_updating = TRUE;
  for (gsize i = 0; i < count; i++) {
    const char *name = NULL;
    gboolean is_shown = FALSE;
    g_variant_get_child(self->inputs, i, "(&sb)", &name, &is_shown);
    gtk_check_button_set_active(check_at(self, i),
                                choice.list ? touch_choice_has(&choice, name) : is_shown);
  }
  self->is_updating = FALSE;

  sheen_set_label(self->remark, program_has_errors(program)
                                    ? _("Mend the program’s problems to choose them")
                                : choice.is_worked_out ? _("The program chooses them as it runs")
                                : count == 0  ? _("The game reads no keys, so it needs none")
                                : choice.list ? _("Those that TOUCHBUTTONS names")
                                              : _("Those that the game reads"));
  gtk_widget_set_visible(self->scroller, count > 0);
  gtk_widget_set_sensitive(self->scroller, can_choose);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "phone.automatic", can_choose && choice.list);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "phone.none",
                                can_choose &&
                                    (choice.list ? choice.list->items != NULL : count > 0));
}

static void
apply(SheenPhone *self, Edits *edits)
{
  sheen_session_edit(self->session, edits->list.items, edits->list.count);
  edits_free(edits);
  update(self);
}

static void
choose(SheenPhone *self, const GPtrArray *names)
{
  Edits edits = {0};
  touch_choice_set(sheen_session_get_program(self->session), (const char *const *)names->pdata,
                   names->len, &edits);
  apply(self, &edits);
}

static void
on_toggled(SheenPhone *self)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();

  if (self->is_updating)
    return;
  for (gsize i = 0; i < count_inputs(self->inputs); i++)
    if (gtk_check_button_get_active(check_at(self, i)))
      g_ptr_array_add(names, (char *)name_at(self->inputs, i));
  choose(self, names);
}

static void
choose_none(GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  choose(SHEEN_PHONE(widget), names);
}

static void
choose_automatic(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenPhone *self = SHEEN_PHONE(widget);
  Edits edits = {0};

  touch_choice_remove(sheen_session_get_program(self->session), &edits);
  apply(self, &edits);
}

/* The buttons that there are stay, and so does the focus. */
static void
on_answer(gpointer data, GVariant *inputs)
{
  SheenPhone *self = data;
  gsize before = count_inputs(self->inputs), count = count_inputs(inputs);

  self->is_asking = FALSE;
  for (gsize i = count; i < before; i++)
    gtk_grid_remove(self->checks, GTK_WIDGET(check_at(self, i)));
  for (gsize i = before; i < count; i++) {
    GtkWidget *check = gtk_check_button_new();
    sheen_follow(check, G_CALLBACK(on_toggled), self, "toggled", NULL);
    gtk_grid_attach(self->checks, check, (int)(i % COLUMNS), (int)(i / COLUMNS), 1, 1);
  }
  for (gsize i = 0; i < count; i++)
    gtk_check_button_set_label(check_at(self, i), name_at(inputs, i));
  g_clear_pointer(&self->inputs, g_variant_unref);
  self->inputs = g_variant_ref(inputs);
  update(self);
}

static void
refresh(SheenPhone *self)
{
  if (self->is_asking || !gtk_widget_get_mapped(self->popover))
    return;
  self->is_asking = TRUE;
  sheen_run_ask(sheen_session_get_shown_run(self->session), QUESTION_TOUCH_INPUTS, NULL, self,
                on_answer);
}

static void
on_shape(GSimpleAction *action, GVariant *state, gpointer data)
{
  SheenPhone *self = data;
  SheenPicture *picture = sheen_window_get_picture(self->window);
  const char *shape = g_variant_get_string(state, NULL);

  g_simple_action_set_state(action, state);
  if (g_str_equal(shape, "portrait"))
    sheen_picture_set_phone(picture, PHONE_SHORT_SIDE, PHONE_LONG_SIDE);
  else if (g_str_equal(shape, "landscape"))
    sheen_picture_set_phone(picture, PHONE_LONG_SIDE, PHONE_SHORT_SIDE);
  else
    sheen_picture_set_phone(picture, 0, 0);
}

static void
on_open(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gtk_menu_button_popup(SHEEN_PHONE(data)->button);
}

void
sheen_phone_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {
      {"phone", .parameter_type = "s", .state = "'off'", .change_state = on_shape},
      {"touch-controls", on_open},
  };
  SheenPhone *self = g_object_new(SHEEN_TYPE_PHONE, NULL);

  self->window = window;
  self->session = sheen_window_get_session(window);
  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), self);
  sheen_window_add(window, SHEEN_SLOT_PICTURE_TOOLS, GTK_WIDGET(self));
  sheen_follow_runs(self->session, G_CALLBACK(refresh), self, "frame");
}

static void
sheen_phone_finalize(GObject *object)
{
  g_clear_pointer(&SHEEN_PHONE(object)->inputs, g_variant_unref);
  G_OBJECT_CLASS(sheen_phone_parent_class)->finalize(object);
}

static void
sheen_phone_class_init(SheenPhoneClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_phone_finalize;
  gtk_widget_class_install_action(widget_class, "phone.automatic", NULL, choose_automatic);
  gtk_widget_class_install_action(widget_class, "phone.none", NULL, choose_none);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/sheenbasic/Sheen/phone/phone.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenPhone, button);
  gtk_widget_class_bind_template_child(widget_class, SheenPhone, popover);
  gtk_widget_class_bind_template_child(widget_class, SheenPhone, scroller);
  gtk_widget_class_bind_template_child(widget_class, SheenPhone, checks);
  gtk_widget_class_bind_template_child(widget_class, SheenPhone, remark);
  gtk_widget_class_bind_template_callback(widget_class, refresh);
}

static void
sheen_phone_init(SheenPhone *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
