/* A MAKESONG statement and its tracks, round a piano roll. */
#include <glib/gi18n.h>
#include <math.h>

#include "engine/sound/song.h"
#include "ui/drop-down.h"
#include "ui/sound/editors.h"
#include "ui/sound/listener.h"
#include "ui/sound/model/presets.h"
#include "ui/sound/roll.h"
#include "ui/studio/studio.h"
#include "ui/widgets.h"

enum { GAME_FRAMES_PER_SECOND = 60, SOUNDED_FRAMES = 14 };

struct _SheenSongEditor {
  SheenAssetEditor parent;
  Score score;
  gboolean is_showing;
  guint ticker;
  double
      playhead; /* in steps of the first track, which is how the runner carries it over an edit */
  gint64 ticked_at;

  SheenRoll *roll;
  GtkScrollbar *scrollbar;
  GtkToggleButton *play, *mute, *solo;
  GtkSpinButton *tempo, *bars;
  GtkDropDown *tracks, *instrument;
  GtkLabel *hint;
};

G_DEFINE_FINAL_TYPE(SheenSongEditor, sheen_song_editor, SHEEN_TYPE_ASSET_EDITOR)

static SheenListener *
get_listener(SheenSongEditor *self)
{
  return sheen_listener_of(sheen_asset_editor_get_window(self));
}

/* Playing */

static gboolean
send_loop(SheenSongEditor *self)
{
  Parts parts = {0};

  score_list_parts(&self->score, &parts);
  return sheen_listener_play_aloud(get_listener(self), &parts, TRUE);
}

static gboolean
on_tick(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  SheenSongEditor *self = SHEEN_SONG_EDITOR(widget);
  double frames = self->score.tracks.items[0].step_frames,
         scale = frames / score_current(&self->score)->step_frames;
  gint64 now = g_get_monotonic_time();

  self->playhead +=
      (double)(now - self->ticked_at) / G_USEC_PER_SEC * GAME_FRAMES_PER_SECOND / frames;
  self->playhead = fmod(self->playhead, MAX(score_steps(&self->score) / scale, 1));
  self->ticked_at = now;
  sheen_roll_set_playhead(self->roll, self->playhead * scale);
  return G_SOURCE_CONTINUE;
}

static void
on_play_toggled(SheenSongEditor *self)
{
  gboolean plays = gtk_toggle_button_get_active(self->play);

  gtk_button_set_icon_name(GTK_BUTTON(self->play), plays ? "media-playback-stop-symbolic"
                                                         : "media-playback-start-symbolic");
  if (plays && !send_loop(self)) {
    gtk_toggle_button_set_active(self->play, FALSE);
  } else if (plays) {
    self->playhead = 0;
    self->ticked_at = g_get_monotonic_time();
    self->ticker = gtk_widget_add_tick_callback(GTK_WIDGET(self), on_tick, NULL, NULL);
  } else if (self->ticker) {
    gtk_widget_remove_tick_callback(GTK_WIDGET(self), self->ticker);
    self->ticker = 0;
    sheen_roll_set_playhead(self->roll, -1);
    sheen_listener_stop(get_listener(self));
  }
}

static void
stop(SheenSongEditor *self)
{
  gtk_toggle_button_set_active(self->play, FALSE);
}

static void
on_play(GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_toggle_button_set_active(SHEEN_SONG_EDITOR(widget)->play,
                               SHEEN_SONG_EDITOR(widget)->ticker == 0);
}

static void
on_sounded(SheenSongEditor *self, int pitch)
{
  const ScoreTrack *track = score_current(&self->score);
  Note note = {NOTE_CHORD, {{(uint8_t)pitch}, 1}, ceil(SOUNDED_FRAMES / track->step_frames)};
  Buffer text = {0};
  Parts parts = {0};

  if (!track->recipe.call)
    return;
  note_write(&note, &(int){FIRST_OCTAVE}, &text);
  parts_add(&parts, &track->recipe.tone, buffer_text(&text));
  sheen_listener_play(get_listener(self), &parts, FALSE);
  buffer_free(&text);
}

/* Showing */

static void
list_tracks(SheenSongEditor *self)
{
  g_auto(GStrv) names = g_new0(char *, self->score.tracks.count + 1);

  for (guint i = 0; i < self->score.tracks.count; i++)
    names[i] = g_utf8_make_valid(self->score.tracks.items[i].name, -1);
  sheen_drop_down_set_strings(self->tracks, (const char *const *)names);
  gtk_drop_down_set_selected(self->tracks, (guint)self->score.current);
}

static void
show_score(SheenSongEditor *self, gboolean is_another_track)
{
  const ScoreTrack *track = score_current(&self->score);
  g_autofree char *why = g_utf8_make_valid(track->why_fixed.message, -1);

  self->is_showing = TRUE;
  list_tracks(self);
  gtk_spin_button_set_value(self->tempo, score_tempo(&self->score));
  gtk_spin_button_set_value(self->bars, ceil(score_steps(&self->score) / STEPS_PER_BAR));
  gtk_toggle_button_set_active(self->mute, track->is_muted);
  gtk_toggle_button_set_active(self->solo, track->is_solo);
  gtk_drop_down_set_selected(self->instrument, (guint)instrument_of(&track->recipe.tone));
  gtk_widget_set_sensitive(GTK_WIDGET(self->instrument), track->recipe.call != NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "song.design", track->recipe.call != NULL);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "song.repeat", !*why);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "song.add-track",
                                self->score.tracks.count < LIMIT_SONG_TRACKS);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "song.remove-track",
                                self->score.tracks.count > 1);
  sheen_set_label(self->hint, why);
  gtk_widget_set_visible(GTK_WIDGET(self->hint), *why != '\0');
  sheen_roll_show(self->roll, &self->score, is_another_track);
  self->is_showing = FALSE;
  if (self->ticker)
    send_loop(self);
}

static gboolean
sheen_song_editor_show_statement(SheenAssetEditor *editor, const Program *program,
                                 const AssetStatement *statement, gboolean is_another,
                                 Problem *problem)
{
  SheenSongEditor *self = SHEEN_SONG_EDITOR(editor);

  if (!is_another && self->score.program == program)
    return TRUE;
  if (is_another)
    stop(self);
  if (!score_read(&self->score, program, statement->call, problem))
    return FALSE;
  show_score(self, is_another);
  return TRUE;
}

/* Changing */

/* The next edit must be of the new Program, and may come before that is announced. */
static void
apply(SheenSongEditor *self, Edits *edits)
{
  AssetStatement statement;

  sheen_asset_editor_apply(self, edits);
  const Program *program = sheen_asset_editor_find(self, &statement);
  if (program)
    sheen_song_editor_show_statement(SHEEN_ASSET_EDITOR(self), program, &statement, FALSE, NULL);
}

static void
on_edited(SheenSongEditor *self, const Notes *notes)
{
  Edits edits = {0};
  Problem problem;

  if (!score_set_notes(&self->score, notes, &edits, &problem))
    sheen_window_toast(sheen_asset_editor_get_window(self), "%s", problem.message);
  apply(self, &edits);
}

static void
on_tempo(SheenSongEditor *self)
{
  Edits edits = {0};

  if (self->is_showing)
    return;
  score_set_tempo(&self->score, gtk_spin_button_get_value(self->tempo), &edits);
  apply(self, &edits);
}

static void
on_bars(SheenSongEditor *self)
{
  Edits edits = {0};
  Problem problem;

  if (self->is_showing)
    return;
  if (!score_set_steps(&self->score, gtk_spin_button_get_value(self->bars) * STEPS_PER_BAR, &edits,
                       &problem))
    sheen_window_toast(sheen_asset_editor_get_window(self), "%s", problem.message);
  apply(self, &edits);
}

static void
on_repeat(GtkWidget *widget, const char *action, GVariant *more)
{
  SheenSongEditor *self = SHEEN_SONG_EDITOR(widget);
  int time = sheen_roll_get_cursor(self->roll), start = time - time % STEPS_PER_BAR;
  Notes notes = score_notes_for(&self->score, start + STEPS_PER_BAR - 1);

  if (g_variant_get_boolean(more))
    tune_repeat_more(&notes, start, start + STEPS_PER_BAR);
  else
    tune_repeat_less(&notes, time);
  on_edited(self, &notes);
  ARRAY_FREE(&notes);
}

static void
on_track_chosen(SheenSongEditor *self)
{
  if (self->is_showing)
    return;
  self->score.current = gtk_drop_down_get_selected(self->tracks);
  show_score(self, TRUE);
}

static void
on_heard_toggled(SheenSongEditor *self)
{
  if (self->is_showing)
    return;
  score_current(&self->score)->is_muted = gtk_toggle_button_get_active(self->mute);
  score_current(&self->score)->is_solo = gtk_toggle_button_get_active(self->solo);
  show_score(self, FALSE);
}

static void
on_instrument(SheenSongEditor *self)
{
  if (self->is_showing || gtk_drop_down_get_selected(self->instrument) >= INSTRUMENT_COUNT)
    return;
  const SoundRecipe *recipe = &score_current(&self->score)->recipe;
  Tone tone = recipe->tone;
  Edits edits = {0};

  instrument_apply(gtk_drop_down_get_selected(self->instrument), &tone);
  recipe_change(self->score.program, recipe, &tone, &edits);
  apply(self, &edits);
  on_sounded(self, 60);
}

static void
on_change_tracks(GtkWidget *widget, const char *action, GVariant *kind)
{
  SheenSongEditor *self = SHEEN_SONG_EDITOR(widget);
  Edits edits = {0};

  if (kind)
    score_add_track(&self->score, (TrackKind)g_variant_get_int32(kind), &edits);
  else
    score_remove_track(&self->score, &edits);
  apply(self, &edits);
  self->score.current = kind ? self->score.tracks.count - 1 : self->score.current;
  show_score(self, TRUE);
}

static void
on_design(GtkWidget *widget, const char *action, GVariant *parameter)
{
  SheenSongEditor *self = SHEEN_SONG_EDITOR(widget);
  AssetStatement statement;

  if (asset_statement_named(self->score.program, ASSET_SOUND, score_current(&self->score)->name,
                            &statement))
    sheen_studio_open(sheen_asset_editor_get_window(self), &statement);
}

/* The type */

static gboolean
sheen_song_editor_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(SHEEN_SONG_EDITOR(widget)->roll));
}

static void
sheen_song_editor_constructed(GObject *object)
{
  G_OBJECT_CLASS(sheen_song_editor_parent_class)->constructed(object);
  if (sheen_asset_editor_get_window(object))
    sheen_follow(get_listener(SHEEN_SONG_EDITOR(object)), G_CALLBACK(stop), object, "stopped",
                 NULL);
}

static void
sheen_song_editor_finalize(GObject *object)
{
  score_clear(&SHEEN_SONG_EDITOR(object)->score);
  G_OBJECT_CLASS(sheen_song_editor_parent_class)->finalize(object);
}

static void
sheen_song_editor_class_init(SheenSongEditorClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  g_type_ensure(SHEEN_TYPE_ROLL);
  G_OBJECT_CLASS(class)->constructed = sheen_song_editor_constructed;
  G_OBJECT_CLASS(class)->finalize = sheen_song_editor_finalize;
  SHEEN_ASSET_EDITOR_CLASS(class)->show_statement = sheen_song_editor_show_statement;
  widget_class->grab_focus = sheen_song_editor_grab_focus;
  gtk_widget_class_install_action(widget_class, "song.play", NULL, on_play);
  gtk_widget_class_install_action(widget_class, "song.repeat", "b", on_repeat);
  gtk_widget_class_install_action(widget_class, "song.add-track", "i", on_change_tracks);
  gtk_widget_class_install_action(widget_class, "song.remove-track", NULL, on_change_tracks);
  gtk_widget_class_install_action(widget_class, "song.design", NULL, on_design);
  gtk_widget_class_set_template_from_resource(widget_class,
                                              "/org/sheenbasic/Sheen/sound/song-editor.ui");
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, roll);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, scrollbar);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, play);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, mute);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, solo);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, tempo);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, bars);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, tracks);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, instrument);
  gtk_widget_class_bind_template_child(widget_class, SheenSongEditor, hint);
  gtk_widget_class_bind_template_callback(widget_class, stop);
  gtk_widget_class_bind_template_callback(widget_class, on_play_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_sounded);
  gtk_widget_class_bind_template_callback(widget_class, on_edited);
  gtk_widget_class_bind_template_callback(widget_class, on_tempo);
  gtk_widget_class_bind_template_callback(widget_class, on_bars);
  gtk_widget_class_bind_template_callback(widget_class, on_track_chosen);
  gtk_widget_class_bind_template_callback(widget_class, on_heard_toggled);
  gtk_widget_class_bind_template_callback(widget_class, on_instrument);
}

static void
sheen_song_editor_init(SheenSongEditor *self)
{
  self->is_showing = TRUE;
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_scrollbar_set_adjustment(self->scrollbar, sheen_roll_get_adjustment(self->roll));
  sheen_drop_down_ellipsize(self->tracks);
  sheen_drop_down_ellipsize(self->instrument);
  GtkStringList *names = GTK_STRING_LIST(gtk_drop_down_get_model(self->instrument));
  for (size_t i = 0; i <= INSTRUMENT_COUNT; i++)
    gtk_string_list_append(names, i < INSTRUMENT_COUNT ? _(instrument_label(i)) : _("Its Own"));
  sheen_asset_editor_bind_key(self, "space", "song.play");
  sheen_asset_editor_bind_key(self, "r", "song.repeat(true)");
  sheen_asset_editor_bind_key(self, "<Shift>r", "song.repeat(false)");
}
