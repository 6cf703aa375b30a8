/* A list of the numbers that a parameter may be, by their labels. */
#include "base/number.h"
#include "ui/drop-down.h"
#include "ui/inspector/control.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_CHOICE_CONTROL (sheen_choice_control_get_type())
G_DECLARE_FINAL_TYPE(SheenChoiceControl, sheen_choice_control, SHEEN, CHOICE_CONTROL, SheenControl)

struct _SheenChoiceControl {
  SheenControl parent;
  GArray *numbers; /* of double */
  GtkDropDown *list;
};

G_DEFINE_FINAL_TYPE(SheenChoiceControl, sheen_choice_control, SHEEN_TYPE_CONTROL)

/* A number that is none of the choices gets a row of its own after them. */
static void
sheen_choice_control_show(SheenControl *control, const Constant *value, SliderRange range)
{
  SheenChoiceControl *self = SHEEN_CHOICE_CONTROL(control);
  GListModel *labels = gtk_drop_down_get_model(self->list);
  guint count = self->numbers->len, chosen = 0;

  while (chosen < count && g_array_index(self->numbers, double, chosen) != value->parts[0])
    chosen++;
  NumberText number = number_format(value->parts[0]);
  if (chosen == count || g_list_model_get_n_items(labels) > count)
    gtk_string_list_splice(GTK_STRING_LIST(labels), count, g_list_model_get_n_items(labels) - count,
                           (const char *[]){chosen == count ? number.text : NULL, NULL});
  gtk_drop_down_set_selected(self->list, chosen);
}

static void
on_selected(SheenChoiceControl *self)
{
  guint chosen = gtk_drop_down_get_selected(self->list);

  if (chosen < self->numbers->len)
    sheen_control_change(self,
                         &(Constant){KINDS_NUMBER, {g_array_index(self->numbers, double, chosen)}});
}

SheenControl *
sheen_choice_control_new(const char *name, const char *const *labels, GArray *numbers)
{
  SheenChoiceControl *self = g_object_new(SHEEN_TYPE_CHOICE_CONTROL, NULL);
  g_autoptr(GtkStringList) model = gtk_string_list_new(labels);

  self->numbers = g_array_ref(numbers);
  sheen_set_name(self->list, name);
  gtk_drop_down_set_model(self->list, G_LIST_MODEL(model));
  sheen_follow(self->list, G_CALLBACK(on_selected), self, "notify::selected", NULL);
  return SHEEN_CONTROL(self);
}

static void
sheen_choice_control_finalize(GObject *object)
{
  g_array_unref(SHEEN_CHOICE_CONTROL(object)->numbers);
  G_OBJECT_CLASS(sheen_choice_control_parent_class)->finalize(object);
}

static void
sheen_choice_control_class_init(SheenChoiceControlClass *class)
{
  G_OBJECT_CLASS(class)->finalize = sheen_choice_control_finalize;
  SHEEN_CONTROL_CLASS(class)->show = sheen_choice_control_show;
}

static void
sheen_choice_control_init(SheenChoiceControl *self)
{
  self->list = g_object_new(GTK_TYPE_DROP_DOWN, "valign", GTK_ALIGN_CENTER, "margin-start", 12,
                            "width-request", 140, NULL);
  sheen_drop_down_ellipsize(self->list);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
}
