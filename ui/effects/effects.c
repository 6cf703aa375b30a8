/* The effects library: a dialog with a card for each effect. The one that is pointed at moves. */
#include <glib/gi18n.h>

#include "ui/effects/insert.h"
#include "ui/effects/models.h"
#include "ui/widgets.h"

#define SHEEN_TYPE_EFFECTS (sheen_effects_get_type())
G_DECLARE_FINAL_TYPE(SheenEffects, sheen_effects, SHEEN, EFFECTS, AdwWindow)

void sheen_effects_attach(SheenWindow *window);

struct _SheenEffects {
  AdwWindow parent;
  SheenWindow *window;
  GPtrArray *effects, *models;
  GPtrArray *thumbnails; /* a GtkPicture for each effect */
  guint drawn;           /* how many of them show the chosen model */
  guint tick;
  gboolean resumes; /* the picture behind rests meanwhile, to leave the GPU to the cards */

  GtkSearchEntry *search;
  GtkDropDown *chooser;
  GtkStringList *names;
  GtkFlowBox *cards;
  GtkWidget *nothing;
};

G_DEFINE_FINAL_TYPE(SheenEffects, sheen_effects, ADW_TYPE_WINDOW)

static GtkWidget *
card_at(SheenEffects *self, guint index)
{
  return GTK_WIDGET(gtk_flow_box_get_child_at_index(self->cards, (int)index));
}

static void
draw_thumbnail(SheenEffects *self, guint index, float time)
{
  g_autoptr(GdkTexture) texture =
      models_show_effect(self->window, self->models, gtk_drop_down_get_selected(self->chooser),
                         self->effects->pdata[index], time);
  gtk_picture_set_paintable(self->thumbnails->pdata[index], GDK_PAINTABLE(texture));
}

/* Each card needs its shader compiled, so they are drawn one to a frame. */
static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SheenEffects *self = SHEEN_EFFECTS(widget);
  gint64 frame = gdk_frame_clock_get_frame_time(clock) * FRAMES_PER_SECOND / G_USEC_PER_SEC;

  if (self->drawn < self->effects->len) {
    draw_thumbnail(self, self->drawn++, 0);
    return G_SOURCE_CONTINUE;
  }
  for (guint i = 0; i < self->effects->len; i++) {
    const Effect *effect = self->effects->pdata[i];
    GtkStateFlags state = gtk_widget_get_state_flags(card_at(self, i));
    if (effect->shader->reads_time && state & (GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUSED)) {
      draw_thumbnail(self, i, shader_time(frame));
      return G_SOURCE_CONTINUE;
    }
  }
  self->tick = 0;
  return G_SOURCE_REMOVE;
}

static void
wake(SheenEffects *self)
{
  if (!self->tick)
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void
on_model_chosen(SheenEffects *self)
{
  self->drawn = 0;
  wake(self);
}

static gboolean
matches(GtkFlowBoxChild *card, gpointer data)
{
  SheenEffects *self = data;
  const Effect *effect = self->effects->pdata[gtk_flow_box_child_get_index(card)];
  g_autofree char *words = g_strjoin(" ", effect->title, effect->blurb, NULL);

  return g_str_match_string(gtk_editable_get_text(GTK_EDITABLE(self->search)), words, TRUE);
}

static GtkFlowBoxChild *
first_match(SheenEffects *self)
{
  GtkFlowBoxChild *card;

  for (int i = 0; (card = gtk_flow_box_get_child_at_index(self->cards, i)) && !matches(card, self);)
    i++;
  return card;
}

static void
on_search_changed(SheenEffects *self)
{
  gtk_flow_box_set_filter_func(self->cards, matches, self, NULL);
  gtk_widget_set_visible(self->nothing, !first_match(self));
}

static void
on_card_activated(SheenEffects *self, GtkFlowBoxChild *card)
{
  const Effect *effect = self->effects->pdata[gtk_flow_box_child_get_index(card)];

  models_make_sample(self->window, self->models, gtk_drop_down_get_selected(self->chooser), effect);
  effect_insert(self->window, effect);
  gtk_window_close(GTK_WINDOW(self));
}

static void
on_search_activated(SheenEffects *self)
{
  GtkFlowBoxChild *card = first_match(self);

  if (card)
    on_card_activated(self, card);
}

static void
add_card(SheenEffects *self, const Effect *effect)
{
  g_autoptr(GtkBuilder) builder =
      gtk_builder_new_from_resource("/org/sheenbasic/Sheen/effects/card.ui");
  GtkWidget *card = GTK_WIDGET(gtk_builder_get_object(builder, "card"));

  gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "title")), effect->title);
  gtk_inscription_set_text(GTK_INSCRIPTION(gtk_builder_get_object(builder, "blurb")),
                           effect->blurb);
  gtk_widget_set_visible(GTK_WIDGET(gtk_builder_get_object(builder, "badge")),
                         effect->is_for_sprites);
  g_ptr_array_add(self->thumbnails, gtk_builder_get_object(builder, "thumbnail"));
  sheen_set_name(card, effect->title);
  sheen_follow(card, G_CALLBACK(wake), self, "state-flags-changed", NULL);
  gtk_flow_box_append(self->cards, card);
}

static SheenRun *
get_run(SheenEffects *self)
{
  return sheen_session_get_shown_run(sheen_window_get_session(self->window));
}

static void
on_open(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  SheenEffects *self = g_object_new(SHEEN_TYPE_EFFECTS, "transient-for", window, NULL);

  self->window = window;
  self->effects = effects_load();
  self->models = models_gather(window);
  self->thumbnails = g_ptr_array_new();
  for (guint i = 0; i < self->effects->len; i++)
    add_card(self, self->effects->pdata[i]);
  for (guint i = 0; i < self->models->len; i++)
    gtk_string_list_append(self->names, ((Model *)self->models->pdata[i])->name);

  self->resumes = !sheen_run_get_paused(get_run(self));
  sheen_run_set_paused(get_run(self), TRUE);
  gtk_search_entry_set_key_capture_widget(self->search, GTK_WIDGET(self->cards));
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(self->search));
  gtk_window_present(GTK_WINDOW(self));
  wake(self);
}

static void
on_use(GSimpleAction *action, GVariant *statement, gpointer window)
{
  effect_insert_use(window, g_variant_get_string(statement, NULL));
}

void
sheen_effects_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"add-effect", on_open}, {"use-effect", on_use, "s"}};

  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  sheen_window_add(
      window, SHEEN_SLOT_TAB_BAR,
      sheen_icon_button_new("sheen-effects-symbolic", _("Add an Effect"), "win.add-effect"));
  sheen_window_add_menu_item(window, SHEEN_SECTION_SHADER, _("Add an _Effect…"), "win.add-effect");
  sheen_window_add_shortcut(window, SHEEN_SECTION_SHADER, _("Add an Effect"), "win.add-effect",
                            "<Control><Shift>e");
}

static gboolean
sheen_effects_close_request(GtkWindow *window)
{
  SheenEffects *self = SHEEN_EFFECTS(window);

  if (self->resumes)
    sheen_run_set_paused(get_run(self), FALSE);
  return GTK_WINDOW_CLASS(sheen_effects_parent_class)->close_request(window);
}

static void
sheen_effects_finalize(GObject *object)
{
  SheenEffects *self = SHEEN_EFFECTS(object);

  g_clear_pointer(&self->effects, g_ptr_array_unref);
  g_clear_pointer(&self->models, g_ptr_array_unref);
  g_clear_pointer(&self->thumbnails, g_ptr_array_unref);
  G_OBJECT_CLASS(sheen_effects_parent_class)->finalize(object);
}

static void
sheen_effects_class_init(SheenEffectsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_effects_finalize;
  GTK_WINDOW_CLASS(class)->close_request = sheen_effects_close_request;
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/effects/effects.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenEffects, search);
  gtk_widget_class_bind_template_child(widget_class, SheenEffects, chooser);
  gtk_widget_class_bind_template_child(widget_class, SheenEffects, names);
  gtk_widget_class_bind_template_child(widget_class, SheenEffects, cards);
  gtk_widget_class_bind_template_child(widget_class, SheenEffects, nothing);
  gtk_widget_class_bind_template_callback(widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_model_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_card_activated);
}

static void
sheen_effects_init(SheenEffects *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
