/* A MAKESOUND statement as sliders, with its waveform. Each change is heard. */
#include <glib/gi18n.h>
#include <math.h>

#include "engine/sound/synth.h"
#include "ui/sound/editors.h"
#include "ui/sound/listener.h"
#include "ui/sound/model/dials.h"
#include "ui/sound/model/presets.h"
#include "ui/sound/model/recipe.h"
#include "ui/widgets.h"

enum { MOST_SECONDS_DRAWN = 4, HEARING_PAUSE_MS = 90, COLUMNS = 2 };

struct _SheenSoundDesigner {
  SheenAssetEditor parent;
  Program *program;
  SoundRecipe recipe;
  GRand *random;
  gboolean is_showing;
  guint hearing;

  GtkWidget *waveform;
  GtkLabel *length;
  GtkFlowBox *presets;
  GtkDropDown *wave, *arpeggio;
  GtkGrid *grid;
  GtkRange *sliders[DIAL_COUNT];
  GtkLabel *values[DIAL_COUNT];
};

G_DEFINE_FINAL_TYPE(SheenSoundDesigner, sheen_sound_designer, SHEEN_TYPE_ASSET_EDITOR)

/* Showing */

static void
draw_waveform(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  SheenSoundDesigner *self = data;
  Clip *clip = self->program ? synth_clip(&self->recipe.tone, self->recipe.notes, NULL) : NULL;
  Stream *stream = clip ? stream_open(clip, 0) : NULL;
  size_t count =
      stream ? MAX(MIN(clip->length, MOST_SECONDS_DRAWN * clip->rate) / (size_t)MAX(width, 1), 1)
             : 0;
  g_autofree Sample *samples = g_new(Sample, count + 1);
  GdkRGBA ink;

  for (int x = 0; stream && x < width; x++) {
    float low = 0, high = 0;
    stream_read(stream, false, samples, count);
    for (size_t i = 0; i < count; i++) {
      low = fminf(low, samples[i].left);
      high = fmaxf(high, samples[i].left);
    }
    cairo_rectangle(cr, x, height * (0.5 - high * 0.7) - 0.5, 1, (high - low) * 0.7 * height + 1);
  }
  gtk_style_context_get_color(gtk_widget_get_style_context(GTK_WIDGET(area)), &ink);
  gdk_cairo_set_source_rgba(cr, &ink);
  cairo_fill(cr);
  stream_close(stream);
  clip_unref(clip);
}

static void
show_dial(SheenSoundDesigner *self, size_t index)
{
  const Dial *dial = &dials[index];
  const SoundRecipe *recipe = &self->recipe;
  double value = dial_get(dial, &recipe->tone);
  gboolean is_fixed =
      recipe_is_computed(recipe, dial->id) || (dial->id == DIAL_FREQUENCY && *recipe->notes);
  g_autofree char *text = is_fixed ? g_strdup("–") : g_strdup_printf("%.5g", value);

  /* A slider that rounds to the value stays, so that small steps add up. */
  if (dial_value_at(dial, gtk_range_get_value(self->sliders[index])) != value)
    gtk_range_set_value(self->sliders[index], dial_position_of(dial, value));
  sheen_set_label(self->values[index], text);
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->sliders[index]),
                                 GTK_ACCESSIBLE_PROPERTY_VALUE_TEXT, text, -1);
  gtk_widget_set_sensitive(gtk_widget_get_parent(GTK_WIDGET(self->sliders[index])),
                           !is_fixed && dial_has_effect(dial, &recipe->tone));
}

static gboolean
sheen_sound_designer_show_statement(SheenAssetEditor *editor, const Program *program,
                                    const AssetStatement *statement, gboolean is_another,
                                    Problem *problem)
{
  SheenSoundDesigner *self = SHEEN_SOUND_DESIGNER(editor);

  program_unref(self->program);
  self->program = program_ref((Program *)program);
  recipe_clear(&self->recipe);
  self->recipe = recipe_read(statement->call);
  Clip *clip = synth_clip(&self->recipe.tone, self->recipe.notes, NULL);
  g_autofree char *length = g_strdup_printf(_("%.2f s"), clip ? clip_seconds(clip) : 0);
  clip_unref(clip);

  self->is_showing = TRUE;
  sheen_set_label(self->length, length);
  gtk_drop_down_set_selected(self->wave, self->recipe.tone.wave);
  gtk_drop_down_set_selected(self->arpeggio, (guint)arpeggio_index_of(&self->recipe.tone));
  gtk_widget_set_sensitive(GTK_WIDGET(self->wave), !recipe_is_computed(&self->recipe, TONE_WAVE));
  gtk_widget_set_sensitive(GTK_WIDGET(self->arpeggio),
                           !recipe_is_computed(&self->recipe, TONE_ARPEGGIO));
  for (size_t i = 0; i < DIAL_COUNT; i++)
    show_dial(self, i);
  self->is_showing = FALSE;
  gtk_widget_queue_draw(self->waveform);
  return TRUE;
}

/* Changing */

static void
hear(SheenSoundDesigner *self, gboolean is_asked_for)
{
  SheenListener *listener = sheen_listener_of(sheen_asset_editor_get_window(self));
  Parts parts = {0};

  parts_add(&parts, &self->recipe.tone, self->recipe.notes);
  (is_asked_for ? sheen_listener_play_aloud : sheen_listener_play)(listener, &parts, FALSE);
}

static void
hear_now(gpointer self)
{
  SHEEN_SOUND_DESIGNER(self)->hearing = 0;
  hear(self, FALSE);
}

static void
on_play(GtkWidget *widget, const char *action, GVariant *parameter)
{
  hear(SHEEN_SOUND_DESIGNER(widget), TRUE);
}

static void
change(SheenSoundDesigner *self, const Tone *tone)
{
  AssetStatement statement;
  const Program *program = self->is_showing ? NULL : sheen_asset_editor_find(self, &statement);
  Edits edits = {0};

  if (!program)
    return;
  g_auto(SoundRecipe) recipe = recipe_read(statement.call);
  recipe_change(program, &recipe, tone, &edits);
  if (edits.list.count > 0) {
    g_clear_handle_id(&self->hearing, g_source_remove);
    self->hearing = g_timeout_add_once(HEARING_PAUSE_MS, hear_now, self);
  }
  sheen_asset_editor_apply(self, &edits);
}

static void
on_slid(SheenSoundDesigner *self, GtkRange *slider)
{
  const Dial *dial = g_object_get_data(G_OBJECT(slider), "dial");
  Tone tone = self->recipe.tone;

  dial_set(dial, &tone, dial_value_at(dial, gtk_range_get_value(slider)));
  change(self, &tone);
}

static void
on_chosen(SheenSoundDesigner *self)
{
  Tone tone = self->recipe.tone;

  tone.wave = gtk_drop_down_get_selected(self->wave);
  if (gtk_drop_down_get_selected(self->arpeggio) < ARPEGGIO_COUNT)
    arpeggio_set(&tone, gtk_drop_down_get_selected(self->arpeggio));
  change(self, &tone);
}

/* A tune is never thrown away: it is only played in another way. */
static void
on_preset(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenSoundDesigner *self = SHEEN_SOUND_DESIGNER(widget);
  Tone tone = self->recipe.tone;

  if (g_str_equal(action, "sound.mutate"))
    effect_mutate(&tone, *self->recipe.notes != '\0', self->random);
  else
    tone = parameter ? effect_make((size_t)g_variant_get_int32(parameter), self->random)
                     : effect_randomize(self->random);
  if (*self->recipe.notes) {
    tone.settings[TONE_DURATION] = self->recipe.tone.settings[TONE_DURATION];
    tone.settings[TONE_TEMPO] = self->recipe.tone.settings[TONE_TEMPO];
  }
  change(self, &tone);
}

/* A drag is one undo step. A slider's own gestures would take the release from any other. */
static gboolean
on_slider_event(SheenSoundDesigner *self, GdkEvent *event)
{
  GdkEventType type = gdk_event_get_event_type(event);

  if (type == GDK_BUTTON_PRESS || type == GDK_TOUCH_BEGIN)
    sheen_asset_editor_begin_gesture(self);
  else if (type == GDK_BUTTON_RELEASE || type == GDK_TOUCH_END || type == GDK_TOUCH_CANCEL)
    sheen_asset_editor_end_gesture(self);
  return FALSE;
}

/* The type */

static void
add_dial(SheenSoundDesigner *self, size_t index, int column, int row)
{
  const Dial *dial = &dials[index];
  GtkWidget *holder = g_object_new(GTK_TYPE_GRID, "hexpand", TRUE, "css-classes",
                                   (const char *[]){"dial", NULL}, NULL);
  GtkWidget *slider =
      gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, dial->least < 0 ? -1 : 0, 1, 0.01);
  GtkEventController *events = gtk_event_controller_legacy_new();

  self->sliders[index] = GTK_RANGE(slider);
  self->values[index] = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "css-classes",
                                     (const char *[]){"numeric", "dim-label", NULL}, NULL);
  gtk_range_set_round_digits(GTK_RANGE(slider), -1);
  gtk_scale_set_has_origin(GTK_SCALE(slider), dial->least >= 0);
  sheen_set_name(slider, _(dial->label));
  if (dial->id < TONE_SETTING_COUNT)
    gtk_widget_set_tooltip_text(holder, _(tone_rows[dial->id].property.help));
  g_object_set_data(G_OBJECT(slider), "dial", (gpointer)dial);
  g_signal_connect_swapped(slider, "value-changed", G_CALLBACK(on_slid), self);
  g_signal_connect_swapped(events, "event", G_CALLBACK(on_slider_event), self);
  gtk_event_controller_set_propagation_phase(events, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(holder, events);
  sheen_ignore_wheel(slider);
  gtk_grid_attach(GTK_GRID(holder),
                  g_object_new(GTK_TYPE_LABEL, "label", _(dial->label), "xalign", 0.0, "hexpand",
                               TRUE, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                  0, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(holder), GTK_WIDGET(self->values[index]), 1, 0, 1, 1);
  gtk_grid_attach(GTK_GRID(holder), slider, 0, 1, 2, 1);
  gtk_grid_attach(self->grid, holder, column, row, 1, 1);
}

static void
sheen_sound_designer_unmap(GtkWidget *widget)
{
  g_clear_handle_id(&SHEEN_SOUND_DESIGNER(widget)->hearing, g_source_remove);
  GTK_WIDGET_CLASS(sheen_sound_designer_parent_class)->unmap(widget);
}

static void
sheen_sound_designer_finalize(GObject *object)
{
  recipe_clear(&SHEEN_SOUND_DESIGNER(object)->recipe);
  program_unref(SHEEN_SOUND_DESIGNER(object)->program);
  g_rand_free(SHEEN_SOUND_DESIGNER(object)->random);
  G_OBJECT_CLASS(sheen_sound_designer_parent_class)->finalize(object);
}

static void
sheen_sound_designer_class_init(SheenSoundDesignerClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->finalize = sheen_sound_designer_finalize;
  SHEEN_ASSET_EDITOR_CLASS(class)->show_statement = sheen_sound_designer_show_statement;
  widget_class->unmap = sheen_sound_designer_unmap;
  gtk_widget_class_install_action(widget_class, "sound.play", NULL, on_play);
  gtk_widget_class_install_action(widget_class, "sound.preset", "i", on_preset);
  gtk_widget_class_install_action(widget_class, "sound.randomize", NULL, on_preset);
  gtk_widget_class_install_action(widget_class, "sound.mutate", NULL, on_preset);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/sound/designer.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenSoundDesigner, waveform);
  gtk_widget_class_bind_template_child(widget_class, SheenSoundDesigner, length);
  gtk_widget_class_bind_template_child(widget_class, SheenSoundDesigner, presets);
  gtk_widget_class_bind_template_child(widget_class, SheenSoundDesigner, wave);
  gtk_widget_class_bind_template_child(widget_class, SheenSoundDesigner, arpeggio);
  gtk_widget_class_bind_template_child(widget_class, SheenSoundDesigner, grid);
  gtk_widget_class_bind_template_callback(widget_class, on_chosen);
}

static void
sheen_sound_designer_init(SheenSoundDesigner *self)
{
  self->is_showing = TRUE;
  self->random = g_rand_new();
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->waveform), draw_waveform, self, NULL);
  for (int i = 0; i < EFFECT_COUNT; i++) {
    GtkWidget *button = gtk_button_new_with_label(_(effect_label((size_t)i)));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "sound.preset");
    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "i", i);
    gtk_flow_box_append(self->presets, button);
    gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
  }
  GtkStringList *names = GTK_STRING_LIST(gtk_drop_down_get_model(self->arpeggio));
  for (size_t i = 0; i <= ARPEGGIO_COUNT; i++)
    gtk_string_list_append(names, i < ARPEGGIO_COUNT ? _(arpeggios[i].label) : _("Its Own"));
  for (size_t i = 0; i < DIAL_COUNT; i++)
    add_dial(self, i, (int)i % COLUMNS, (int)i / COLUMNS);
  sheen_asset_editor_bind_key(self, "p", "sound.play");
  sheen_asset_editor_bind_key(self, "r", "sound.randomize");
  sheen_asset_editor_bind_key(self, "m", "sound.mutate");
}
