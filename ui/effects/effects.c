/* The effects library: a dialog with a card for each effect. The one that is pointed at moves. */
#include <glib/gi18n.h>

#include "lang/check/shaders.h"
#include "protocol/values.h"
#include "ui/assets/kinds.h"
#include "ui/decoding.h"
#include "ui/effects/insert.h"
#include "ui/effects/samples.h"
#include "ui/widgets.h"

enum { MOST_OWN_SAMPLES = 24, NO_CARD = G_MAXINT };

#define SHEEN_TYPE_EFFECTS (sheen_effects_get_type())
G_DECLARE_FINAL_TYPE(SheenEffects, sheen_effects, SHEEN, EFFECTS, AdwWindow)

void sheen_effects_attach(SheenWindow *window);

struct _SheenEffects {
  AdwWindow parent;
  SheenWindow *window;
  GPtrArray *effects, *samples;
  GPtrArray *thumbnails; /* a GtkPicture for each effect */
  guint drawn;           /* how many of them show the chosen sample */
  SheenRun *run;         /* draws one card at a time */
  Folder *stage;
  guint running; /* that card, or NO_CARD */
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

static guint
get_chosen(SheenEffects *self)
{
  return gtk_drop_down_get_selected(self->chooser);
}

/* One that has no picture yet, or else the one that is pointed at. */
static guint
choose_card(SheenEffects *self)
{
  if (self->drawn < self->effects->len)
    return self->drawn;
  for (guint i = 0; i < self->effects->len; i++)
    if (gtk_widget_get_state_flags(card_at(self, i)) &
        (GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUSED))
      return i;
  return NO_CARD;
}

static void
run_card(SheenEffects *self, guint card)
{
  if (!self->stage) {
    self->stage = samples_make_stage(self->samples, get_chosen(self));
    sheen_run_set_source(self->run, folder_files(self->stage), NULL, NULL);
  }
  Program *program = samples_stage_effect(self->samples, get_chosen(self), self->stage,
                                          self->effects->pdata[card]);

  self->running = program_has_errors(program) ? NO_CARD : card;
  if (self->running == card)
    sheen_run_start(self->run, program, 1);
  else
    self->drawn += self->drawn == card;
  program_unref(program);
}

static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SheenEffects *self = SHEEN_EFFECTS(widget);
  guint card = choose_card(self);

  if (card != NO_CARD && card != self->running)
    run_card(self, card);
  if (card == NO_CARD || (self->drawn == self->effects->len && !sheen_run_wants_ticks(self->run))) {
    self->tick = 0;
    return G_SOURCE_REMOVE;
  }
  sheen_run_tick(self->run);
  return G_SOURCE_CONTINUE;
}

static void
wake(SheenEffects *self)
{
  if (!self->tick)
    self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
}

static void
pass_card(SheenEffects *self)
{
  self->drawn += self->drawn == self->running;
}

static void
on_frame(SheenEffects *self)
{
  const RunPicture *picture = sheen_run_get_picture(self->run);

  if (self->running == NO_CARD || !sheen_run_is_settled(self->run))
    return;
  g_autoptr(GdkTexture) texture = picture ? run_picture_make_texture(picture) : NULL;
  gtk_picture_set_paintable(self->thumbnails->pdata[self->running], GDK_PAINTABLE(texture));
  pass_card(self);
}

/* Samples */

static void
on_sample_chosen(SheenEffects *self)
{
  sheen_run_stop(self->run);
  g_clear_pointer(&self->stage, folder_free);
  self->running = NO_CARD;
  self->drawn = 0;
  wake(self);
}

static gboolean
add_sample(SheenEffects *self, const char *name, const Picture *picture, Constant cell)
{
  gboolean is_added = samples_add(self->samples, picture, cell);

  if (is_added)
    gtk_string_list_append(self->names, name);
  return is_added;
}

static const Program *
get_program(SheenEffects *self)
{
  return sheen_session_get_good_program(sheen_window_get_session(self->window));
}

static void
on_image_decoded(gpointer data, const Decoded *decoded)
{
  SheenEffects *self = data;
  const Program *program = get_program(self);
  Constant cell = {0};

  for (size_t i = 0; program && i < program->assets.count; i++) {
    const Asset *asset = &program->assets.items[i];
    if (asset->file && g_str_equal(asset->file->string->text, decoded->path))
      EACH_NODE (property, asset->statement->properties)
        if (g_str_equal(property->name->text, "frames"))
          cell = constant_evaluate(property->value);
  }
  add_sample(self, decoded->path, decoded->picture, cell);
}

static void
on_captured(gpointer data, GVariant *captured)
{
  SheenEffects *self = data;
  Picture *picture = variant_to_picture(captured);

  if (add_sample(self, _("Your Picture"), picture, (Constant){0}))
    gtk_drop_down_set_selected(self->chooser, self->samples->len - 1);
  picture_unref(picture);
}

/* The image for trying shaders on, and then what the preview shows and the program's images. */
static void
gather_samples(SheenEffects *self)
{
  SheenSession *session = sheen_window_get_session(self->window);
  const Program *program = get_program(self);
  Picture *sprite = samples_load_sprite();

  add_sample(self, _("Sample Image"),
             sheen_picture_get_sample(sheen_window_get_picture(self->window)), (Constant){0});
  add_sample(self, _("Sample Sprite"), sprite, (Constant){0});
  picture_unref(sprite);
  sheen_run_capture(sheen_session_get_shown_run(session), 1, NULL, NULL, self, on_captured);
  for (size_t i = 0, asked = 0; program && i < program->assets.count; i++) {
    const Asset *asset = &program->assets.items[i];
    if (asset->role == ROLE_IMAGE && asset->file && asked++ < MOST_OWN_SAMPLES)
      sheen_decode_picture(sheen_session_get_folder(session), asset->file->string->text, self,
                           on_image_decoded);
  }
}

/* Cards */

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

  samples_give_to_preview(self->window, self->samples, get_chosen(self), effect);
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
  self->samples = g_ptr_array_new_with_free_func((GDestroyNotify)picture_unref);
  self->thumbnails = g_ptr_array_new();
  for (guint i = 0; i < self->effects->len; i++)
    add_card(self, self->effects->pdata[i]);
  gather_samples(self);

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
  asset_add_to_setup(window, g_variant_get_string(statement, NULL));
}

void
sheen_effects_attach(SheenWindow *window)
{
  static const GActionEntry actions[] = {{"add-effect", on_open}, {"use-effect", on_use, "s"}};

  g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
  sheen_window_add(
      window, SHEEN_SLOT_TAB_BAR,
      sheen_icon_button_new("sheen-effects-symbolic", _("Add an Effect"), "win.add-effect"));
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
sheen_effects_dispose(GObject *object)
{
  sheen_run_stop(SHEEN_EFFECTS(object)->run);
  G_OBJECT_CLASS(sheen_effects_parent_class)->dispose(object);
}

static void
sheen_effects_finalize(GObject *object)
{
  SheenEffects *self = SHEEN_EFFECTS(object);

  g_object_unref(self->run);
  g_clear_pointer(&self->stage, folder_free);
  g_clear_pointer(&self->effects, g_ptr_array_unref);
  g_clear_pointer(&self->samples, g_ptr_array_unref);
  g_clear_pointer(&self->thumbnails, g_ptr_array_unref);
  G_OBJECT_CLASS(sheen_effects_parent_class)->finalize(object);
}

static void
sheen_effects_class_init(SheenEffectsClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = sheen_effects_dispose;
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
  gtk_widget_class_bind_template_callback(widget_class, on_sample_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_card_activated);
}

static void
sheen_effects_init(SheenEffects *self)
{
  self->running = NO_CARD;
  self->run = sheen_run_new(SHEEN_RUN_PREVIEW);
  sheen_follow(self->run, G_CALLBACK(on_frame), self, "frame", NULL);
  sheen_follow(self->run, G_CALLBACK(pass_card), self, "crashed", NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
}
