#include "engine/sound/making.h"

#include "engine/remake.h"
#include "engine/sound/playing.h"
#include "engine/sound/song.h"
#include "engine/sound/synth.h"

/* Takes over the reference. */
static bool
define(NativeCall *call, size_t name_at, Clip *clip)
{
  Sounds *sounds = sounds_of(engine_of(call));
  const char *name = native_text(call, name_at);
  Problem problem;
  size_t sound;

  if (!bank_define(&sounds->bank, name, clip, &problem))
    return native_fail_argument(call, name_at, "%s", problem.message);
  if (remake_is_under_way(engine_of(call)) && bank_find(&sounds->bank, name, &sound, NULL))
    sounds_replace(sounds, sound, clip);
  remake_note(call);
  return true;
}

bool
sound_load(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Problem problem;
  Clip *clip =
      bank_load(&sounds_of(engine)->bank, engine_options(engine), native_text(call, 0), &problem);
  native_charge(call, 10000);
  return clip ? define(call, 1, clip) : native_fail_argument(call, 0, "%s", problem.message);
}

static bool
take_arpeggio(NativeCall *call, size_t index, Tone *tone)
{
  const List *list = call->property_values[index].list;
  size_t count = 0;
  for (; count < list_count(list) && count < LIMIT_ARPEGGIO_NOTES; count++) {
    Value semitones = list_get(list, count);
    if (semitones.kind != KINDS_NUMBER)
      break;
    tone->arpeggio[count] = semitones.number;
  }
  tone->arpeggio_count = (uint32_t)count;
  return count == list_count(list) ||
         native_fail_property(call, index,
                              _("an arpeggio lists up to %d numbers of semitones, as in [0, 4, 7]"),
                              LIMIT_ARPEGGIO_NOTES);
}

static bool
take_property(NativeCall *call, size_t index, Tone *tone)
{
  const Property *property = call->properties[index];
  if (property->id == TONE_ARPEGGIO)
    return take_arpeggio(call, index, tone);
  if (property->id == TONE_WAVE) {
    size_t wave;
    if (!native_choice(call, &property->value, call->property_values[index], &wave))
      return false;
    tone->wave = (uint32_t)wave;
  } else if (property->id < TONE_SETTING_COUNT) {
    tone->settings[property->id] = call->property_values[index].number;
  }
  return true;
}

Clip *
sound_synthesise(NativeCall *call, size_t tune_at)
{
  Tone tone = tone_plain();
  for (size_t i = 0; i < call->property_count; i++)
    if (!take_property(call, i, &tone))
      return NULL;

  bool has_notes = tune_at < call->count && call->arguments[tune_at].kind == KINDS_STRING;
  if (has_notes)
    native_charge(call, string_size(call->arguments[tune_at].string) * 4);
  else
    tone.frequency = native_number_or(call, tune_at, tone.frequency);
  Problem problem;
  Clip *clip = synth_clip(&tone, has_notes ? native_text(call, tune_at) : "", &problem);
  if (!clip)
    native_fail(call, "%s", problem.message);
  return clip;
}

bool
sound_make(NativeCall *call)
{
  Clip *clip = sound_synthesise(call, 1);
  return clip && define(call, 0, clip);
}

bool
sound_make_song(NativeCall *call)
{
  Bank *bank = &sounds_of(engine_of(call))->bank;
  const List *names = call->arguments[1].list;
  Track tracks[LIMIT_SONG_TRACKS];
  size_t count = 0, weight = 0;
  for (; count < list_count(names); count++) {
    Value name = list_get(names, count);
    Problem problem;
    size_t sound;
    if (name.kind != KINDS_STRING)
      break;
    if (!bank_find(bank, string_text(call->vm, name.string), &sound, &problem))
      return native_fail_argument(call, 1, "%s", problem.message);
    Clip *track = bank->sounds.items[sound].clip;
    if ((weight += song_weight(track)) > LIMIT_SONG_TRACKS)
      return native_fail_argument(
          call, 1, _("a song has at most %d sounds, with those of the songs in it. Use fewer"),
          LIMIT_SONG_TRACKS);
    tracks[count] = (Track){track, (uint32_t)sound};
  }
  if (count == 0 || count < list_count(names))
    return native_fail_argument(
        call, 1, _("a song lists the names of its sounds, as in [\"lead\", \"bass\"]"));
  return define(call, 0, song_clip(tracks, count));
}
