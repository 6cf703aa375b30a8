#include "ui/sound/model/score.h"

#include <math.h>
#include <string.h>

#include "base/i18n.h"
#include "base/utf8.h"
#include "engine/sound/song.h"
#include "engine/sound/synth.h"
#include "ui/sound/model/presets.h"
#include "ui/sound/model/tune-text.h"

enum { FIRST_TEMPO = 120 };

static const struct {
  const char *name, *notes;
  size_t instrument;
  double volume;
} new_tracks[TRACK_KIND_COUNT] = {
    [TRACK_LEAD] = {"lead", "R:32", INSTRUMENT_LEAD, 0.6},
    [TRACK_BASS] = {"bass", "R:32", INSTRUMENT_BASS, 0.7},
    [TRACK_DRUMS] = {"drums", "kick R hat R snare R hat R", INSTRUMENT_PLAIN, 0.6},
};

/* Reading */

static void
read_tune(ScoreTrack *track)
{
  const SoundRecipe *recipe = &track->recipe;
  Clip *clip = synth_clip(&recipe->tone, recipe->notes, &track->why_fixed);

  track->step_frames = fmax(tone_step_frames(&recipe->tone), 0.01);
  track->steps = 1;
  if (recipe_is_computed(recipe, RECIPE_TUNE)) {
    problem_set(&track->why_fixed, _("the program works out the notes of “%s” as it runs"),
                track->name);
  } else if (!*recipe->notes) {
    problem_set(&track->why_fixed, _("“%s” has a frequency, and no notes"), track->name);
  } else if (clip) {
    notes_parse(recipe->notes, &track->notes, NULL);
    tune_play(&track->notes, &track->played);
    track->steps = tune_steps(&track->notes);
  }
  clip_unref(clip);
}

static ScoreTrack
read_track(const Program *program, const Node *item)
{
  ScoreTrack track = {node_constant(item).string->text, item};
  AssetStatement statement;

  if (asset_statement_named(program, ASSET_SOUND, track.name, &statement) &&
      statement.kind == ASSET_SOUND && !statement.is_loaded) {
    track.recipe = recipe_read(statement.call);
    read_tune(&track);
  } else {
    track.step_frames = tone_rows[TONE_DURATION].plain;
    problem_set(&track.why_fixed, _("“%s” is not made by MAKESOUND, so it has no notes"),
                track.name);
  }
  return track;
}

static bool
lists_names(const Node *list)
{
  if (!list || list->kind != NODE_LIST || !list->items ||
      node_count(list->items) > LIMIT_SONG_TRACKS)
    return false;
  EACH_NODE (item, list->items)
    if (node_constant(item).kind != KINDS_STRING)
      return false;
  return true;
}

static void
keep_choices(Score *score, const Score *old)
{
  score->current = old->current < score->tracks.count ? old->current : score->tracks.count - 1;
  for (size_t i = 0; i < score->tracks.count; i++) {
    ScoreTrack *track = &score->tracks.items[i];
    EACH_ITEM (const ScoreTrack, before, &old->tracks) {
      if (strcmp(before->name, track->name) != 0)
        continue;
      track->is_muted = before->is_muted;
      track->is_solo = before->is_solo;
      if (before == score_current(old))
        score->current = i;
    }
  }
}

bool
score_read(Score *score, const Program *program, const Node *call, Problem *problem)
{
  const Node *list = asset_argument_literal(program, call, call_argument(call, 1));
  if (!lists_names(list))
    return problem_set(
        problem,
        _("The piano roll needs a plain list of up to %d names, as in [\"lead\", \"bass\"]"),
        LIMIT_SONG_TRACKS);

  Score result = {program_ref((Program *)program), call, list};
  EACH_NODE (item, list->items)
    ARRAY_PUSH(&result.tracks, read_track(program, item));
  keep_choices(&result, score);
  score_clear(score);
  *score = result;
  return true;
}

void
score_clear(Score *score)
{
  EACH_ITEM (ScoreTrack, track, &score->tracks) {
    recipe_clear(&track->recipe);
    ARRAY_FREE(&track->notes);
    ARRAY_FREE(&track->played);
  }
  ARRAY_FREE(&score->tracks);
  g_clear_pointer(&score->program, program_unref);
  *score = (Score){0};
}

double
score_steps(const Score *score)
{
  double steps = 0;
  EACH_ITEM (const ScoreTrack, track, &score->tracks)
    steps = fmax(steps, track->steps * (track->step_frames / score_current(score)->step_frames));
  /* Tempos are written with a few digits only. */
  return fabs(remainder(steps, 1)) < 1e-3 ? round(steps) : steps;
}

static bool
is_heard(const Score *score, const ScoreTrack *track)
{
  EACH_ITEM (const ScoreTrack, other, &score->tracks)
    if (other->is_solo)
      return track->is_solo;
  return !track->is_muted;
}

void
score_list_parts(const Score *score, Parts *parts)
{
  EACH_ITEM (const ScoreTrack, track, &score->tracks) {
    size_t first = parts->list.count;
    parts_add_named(parts, score->program, track->name);
    for (size_t i = first; i < parts->list.count; i++)
      parts->list.items[i].is_muted = !is_heard(score, track);
  }
}

double
score_tempo(const Score *score)
{
  EACH_ITEM (const ScoreTrack, track, &score->tracks)
    if (track->recipe.call)
      return tone_swap_tempo_and_duration(track->step_frames);
  return FIRST_TEMPO;
}

/* Changing */

Notes
score_notes_for(const Score *score, double time)
{
  Notes notes = tune_copy(&score_current(score)->notes);
  if (time >= score_current(score)->steps)
    tune_fill(&notes, score_steps(score));
  return notes;
}

bool
score_set_notes(const Score *score, const Notes *notes, Edits *edits, Problem *problem)
{
  const SoundRecipe *recipe = &score_current(score)->recipe;
  Seams seams = joined_list_seams(score->program, recipe_get_tune(recipe));
  Buffer text = {0};

  tune_write(notes, recipe->notes, &seams, &text);
  Clip *clip = synth_clip(&recipe->tone, buffer_text(&text), problem);
  if (clip)
    joined_change(score->program, recipe_get_tune(recipe), buffer_text(&text), &seams, edits);
  bool is_fine = clip;
  clip_unref(clip);
  buffer_free(&text);
  ARRAY_FREE(&seams);
  return is_fine;
}

bool
score_set_steps(const Score *score, double steps, Edits *edits, Problem *problem)
{
  double frames = steps * score_current(score)->step_frames;
  bool grows = steps > score_steps(score), is_fine = true;
  g_autoptr(GHashTable) edited = g_hash_table_new(NULL, NULL);
  Score view = *score;

  for (view.current = 0; is_fine && view.current < view.tracks.count; view.current++) {
    const ScoreTrack *track = score_current(&view);
    bool changes =
        grows ? view.current == score->current : track->steps * track->step_frames > frames;
    /* Tracks may share their notes, and edits must not overlap. */
    if (!changes || *track->why_fixed.message ||
        !g_hash_table_add(edited, (gpointer)joined_find(recipe_get_tune(&track->recipe))))
      continue;
    Notes notes = score_notes_for(&view, grows ? INFINITY : 0);
    tune_set_steps(&notes, round(frames / track->step_frames));
    is_fine = score_set_notes(&view, &notes, edits, problem);
    ARRAY_FREE(&notes);
  }
  return is_fine;
}

static bool
is_listed_before(const Score *score, const ScoreTrack *track)
{
  for (const ScoreTrack *other = score->tracks.items; other < track; other++)
    if (other->recipe.call == track->recipe.call)
      return true;
  return false;
}

static void
set_tempo(Tone *tone, double tempo)
{
  tone->settings[TONE_DURATION] = tone_rows[TONE_DURATION].plain;
  tone->settings[TONE_TEMPO] = tempo;
}

void
score_set_tempo(const Score *score, double tempo, Edits *edits)
{
  EACH_ITEM (const ScoreTrack, track, &score->tracks) {
    if (!track->recipe.call || is_listed_before(score, track))
      continue;
    Tone tone = track->recipe.tone;
    set_tempo(&tone, tone_swap_tempo_and_duration(track->step_frames) * tempo / score_tempo(score));
    recipe_change(score->program, &track->recipe, &tone, edits);
  }
}

/* Writes its line, and gives its name in quotation marks. */
static char *
write_track(const Program *program, TrackKind kind, double tempo, Buffer *out)
{
  Tone tone = tone_plain();
  Buffer name = {0};

  asset_unused_name(program, ASSET_SOUND, new_tracks[kind].name, &name);
  instrument_apply(new_tracks[kind].instrument, &tone);
  set_tempo(&tone, tempo);
  tone.settings[TONE_VOLUME] = new_tracks[kind].volume;
  recipe_write_new(name.data, &tone, new_tracks[kind].notes, out);
  buffer_add_char(out, '\n');
  char *quoted = g_strconcat("\"", name.data, "\"", NULL);
  buffer_free(&name);
  return quoted;
}

void
score_add_track(const Score *score, TrackKind kind, Edits *edits)
{
  Span last = ARRAY_LAST(&score->tracks).item->span;
  Buffer line = {0};
  g_autofree char *name = write_track(score->program, kind, score_tempo(score), &line);
  g_autofree char *item = g_strconcat(", ", name, NULL);

  statement_insert_before(score->program, score->call, line.data, edits);
  edits_add(edits, (Span){last.file, last.end, last.end}, item);
  buffer_free(&line);
}

typedef struct {
  const char *name;
  int count;
} Mentions;

static bool
count_mentions(Node *node, void *context)
{
  Mentions *mentions = context;
  mentions->count +=
      node->kind == NODE_STRING && ascii_equal_ignoring_case(node->string->text, mentions->name);
  return true;
}

void
score_remove_track(const Score *score, Edits *edits)
{
  const ScoreTrack *track = score_current(score);
  Mentions mentions = {track->name};
  Span span = track->item->span;

  if (score->current > 0)
    span.start = track[-1].item->span.end;
  else
    span.end = track[1].item->span.start;
  edits_add(edits, span, "");
  node_walk(score->program->statements, count_mentions, &mentions);
  if (track->recipe.call && track->item->kind == NODE_STRING && mentions.count == 2)
    statement_remove(score->program, track->recipe.call, edits);
}

void
score_write_new(const Program *program, Buffer *out)
{
  g_auto(GStrv) names = g_new0(char *, TRACK_KIND_COUNT + 1);
  for (TrackKind kind = 0; kind < TRACK_KIND_COUNT; kind++)
    names[kind] = write_track(program, kind, FIRST_TEMPO, out);
  g_autofree char *list = g_strjoinv(", ", names);

  buffer_add_text(out, "MAKESONG \"");
  asset_unused_name(program, ASSET_SONG, "theme", out);
  buffer_format(out, "\", [%s]", list);
}
