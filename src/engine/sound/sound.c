#include "engine/sound/sound.h"

#include <math.h>

#include "base/i18n.h"
#include "engine/sound/making.h"
#include "engine/sound/playing.h"
#include "engine/sound/synth.h"
#include "lang/vm/native.h"

enum {
  PROPERTY_VOLUME = TONE_PROPERTY_COUNT,
  PROPERTY_PITCH,
  PROPERTY_PAN,
  PROPERTY_LOOP,
  PROPERTY_PAUSED,
  PROPERTY_FADE,
  PROPERTY_SOUNDS,
  PROPERTY_MUSIC,
};

/* Levels are often worked out from a speed or a distance, so one out of range is no mistake. */
static double
within(double value, double least, double most)
{
  return fmin(fmax(value, least), most);
}

static double
fade_of(const NativeCall *call)
{
  return within(property_number_or(call, PROPERTY_FADE, 0), 0, UINT32_MAX);
}

static void
adjust(const NativeCall *call, Playing *playing, double fade)
{
  VoiceLevels *target = &playing->target, before = *target;
  target->volume = within(property_number_or(call, PROPERTY_VOLUME, target->volume), 0, 4);
  target->pitch = within(property_number_or(call, PROPERTY_PITCH, target->pitch), 1 / 16.0, 16);
  target->pan = within(property_number_or(call, PROPERTY_PAN, target->pan), -1, 1);
  playing->voice.loop = property_number_or(call, PROPERTY_LOOP, playing->voice.loop) != 0;
  playing->is_paused = property_number_or(call, PROPERTY_PAUSED, playing->is_paused) != 0;
  /* Asking again for what is on its way leaves the fade alone. */
  if (target->volume != before.volume || target->pitch != before.pitch || target->pan != before.pan)
    playing_fade(playing, fade);
}

static void
start(const NativeCall *call, Playing *playing)
{
  adjust(call, playing, 0);
  playing->voice.volume = 0;
  playing_fade(playing, fade_of(call));
}

static Sounds *
sounds_in(const NativeCall *call)
{
  return sounds_of(engine_of(call));
}

/* The sound that the first argument names. */
static bool
find_sound(NativeCall *call, size_t *sound)
{
  Problem problem;
  return bank_find(&sounds_in(call)->bank, native_text(call, 0), sound, &problem) ||
         native_fail_argument(call, 0, "%s", problem.message);
}

static bool
beep(NativeCall *call)
{
  Clip *clip = sound_synthesise(call, 0);
  if (!clip)
    return false;
  start(call, sounds_start(sounds_in(call), clip, NAMELESS));
  clip_unref(clip);
  return true;
}

static Playing *
start_named(Sounds *sounds, size_t sound)
{
  return sounds_start(sounds, sounds->bank.sounds.items[sound].clip, sound);
}

/* The newest voice of that sound that is live, or NULL. */
static Playing *
newest_voice(Sounds *sounds, size_t sound)
{
  for (size_t i = sounds->count; i-- > 0;)
    if (sounds->playing[i].sound == sound && playing_is_live(&sounds->playing[i]))
      return &sounds->playing[i];
  return NULL;
}

static bool
play_sound(NativeCall *call)
{
  size_t sound;
  if (!find_sound(call, &sound))
    return false;
  Playing *old = newest_voice(sounds_in(call), sound);
  if (old && old->voice.loop && !old->is_leaving && property_number_or(call, PROPERTY_LOOP, 0) != 0)
    adjust(call, old, fade_of(call));
  else
    start(call, start_named(sounds_in(call), sound));
  return true;
}

static bool
set_sound(NativeCall *call)
{
  Sounds *sounds = sounds_in(call);
  size_t sound;
  if (!find_sound(call, &sound))
    return false;
  for (Playing *playing = sounds->playing; playing < sounds->playing + sounds->count; playing++)
    if (playing->sound == sound && !playing->is_leaving)
      adjust(call, playing, fade_of(call));
  return true;
}

static bool
stop_sound(NativeCall *call)
{
  Sounds *sounds = sounds_in(call);
  size_t sound = NAMELESS;
  if (call->count > 0 && !find_sound(call, &sound))
    return false;
  for (Playing *playing = sounds->playing; playing < sounds->playing + sounds->count; playing++)
    if (call->count > 0 ? playing->sound == sound : !playing->is_music)
      playing_stop(playing, fade_of(call));
  return true;
}

static Playing *
current_music(Sounds *sounds)
{
  for (Playing *playing = sounds->playing; playing < sounds->playing + sounds->count; playing++)
    if (playing->is_music && !playing->is_leaving && !playing->voice.is_over)
      return playing;
  return NULL;
}

static bool
set_music(NativeCall *call)
{
  Playing *music = current_music(sounds_in(call));
  if (music)
    adjust(call, music, fade_of(call));
  return true;
}

static bool
stop_music(NativeCall *call)
{
  Sounds *sounds = sounds_in(call);
  for (Playing *playing = sounds->playing; playing < sounds->playing + sounds->count; playing++)
    if (playing->is_music)
      playing_stop(playing, fade_of(call));
  return true;
}

static bool
play_music(NativeCall *call)
{
  size_t sound;
  if (!find_sound(call, &sound))
    return false;
  Playing *music = current_music(sounds_in(call));
  if (music && music->sound == sound) {
    music->is_paused = false;
    return set_music(call);
  }
  stop_music(call);
  music = start_named(sounds_in(call), sound);
  music->is_music = music->voice.loop = true;
  start(call, music);
  return true;
}

static bool
set_volume(NativeCall *call)
{
  Sounds *sounds = sounds_in(call);
  sounds->sounds_cut =
      1 - within(property_number_or(call, PROPERTY_SOUNDS, 1 - sounds->sounds_cut), 0, 1);
  sounds->music_cut =
      1 - within(property_number_or(call, PROPERTY_MUSIC, 1 - sounds->music_cut), 0, 1);
  return true;
}

static bool
is_playing(NativeCall *call)
{
  size_t sound;
  return find_sound(call, &sound) &&
         native_give_number(call, newest_voice(sounds_in(call), sound) != NULL);
}

static bool
sound_time(NativeCall *call)
{
  size_t sound;
  if (!find_sound(call, &sound))
    return false;
  const Playing *playing = newest_voice(sounds_in(call), sound);
  return native_give_number(call,
                            playing ? playing->voice.position / playing->voice.clip->rate : 0);
}

static bool
sound_length(NativeCall *call)
{
  size_t sound;
  return find_sound(call, &sound) &&
         native_give_number(call, clip_seconds(sounds_in(call)->bank.sounds.items[sound].clip));
}

static const Property volume = {
    {"volume", KINDS_NUMBER}, PROPERTY_VOLUME, N_("How loud: 0 is silent, 1 is as it was made.")};
static const Property pitch = {{"pitch", KINDS_NUMBER},
                               PROPERTY_PITCH,
                               N_("How fast: 2 is an octave higher and takes half as long.")};
static const Property pan = {
    {"pan", KINDS_NUMBER}, PROPERTY_PAN, N_("Where it is heard, from -1 (left) to 1 (right).")};
static const Property loop = {
    {"loop", KINDS_NUMBER}, PROPERTY_LOOP, N_("Whether it starts over when it ends.")};
static const Property paused = {
    {"paused", KINDS_NUMBER}, PROPERTY_PAUSED, N_("Whether it is held where it is.")};
static const Property fade = {
    {"fade", KINDS_NUMBER}, PROPERTY_FADE, N_("How many frames the change takes.")};
static const Property all_sounds = {
    {"sounds", KINDS_NUMBER}, PROPERTY_SOUNDS, N_("The volume of all but the music, from 0 to 1.")};
static const Property all_music = {
    {"music", KINDS_NUMBER}, PROPERTY_MUSIC, N_("The volume of the music, from 0 to 1.")};

static const Property *const play_properties[] = {&volume, &pitch, &pan, &loop, &fade, NULL};
static const Property *const set_properties[] = {&volume, &pitch, &pan, &loop,
                                                 &paused, &fade,  NULL};
static const Property *const stop_properties[] = {&fade, NULL};
static const Property *const make_properties[] = {TONE_PROPERTIES, TONE_PROPERTY(TONE_VOLUME),
                                                  NULL};
static const Property *const beep_properties[] = {TONE_PROPERTIES, &volume, &pitch, &pan, NULL};
static const Property *const volume_properties[] = {&all_sounds, &all_music, NULL};

#define SOUND_NAME "sound", KINDS_STRING, ROLE_SOUND, .choices = stock_sound_names
#define NEW_SOUND_NAME "name", KINDS_STRING, ROLE_SOUND, .defines = true
#define TUNE "frequency_or_notes", KINDS_NUMBER | KINDS_STRING, .optional = true
#define SOUND_QUESTION(more_flags)                                             \
  .form = BUILTIN_FUNCTION, .flags = GAME_FLAGS | BUILTIN_PURE | (more_flags), \
  .arguments = {{SOUND_NAME}}, .result = KINDS_NUMBER

static const Builtin builtins[] = {
    {
        .name = "PLAYSOUND",
        GAME_COMMAND,
        .arguments = {{SOUND_NAME}},
        .properties = play_properties,
        .call = play_sound,
        .help = N_("Plays a sound, over whatever else is playing. Some need no file: \"blip\", "
                   "\"coin\", \"explosion\", \"hit\", \"jump\", \"laser\", \"lose\", \"powerup\", "
                   "\"step\" and \"win\". Looping a sound that already loops lets it carry on."),
        .example = "PLAYSOUND \"coin\"\n"
                   "WAIT 30\n"
                   "PLAYSOUND \"explosion\" !! pitch(RND(0.8, 1.2)) pan(-0.5)\n",
    },
    {
        .name = "LOADSOUND",
        GAME_COMMAND,
        .arguments = {{"file", KINDS_STRING, ROLE_FILE}, {NEW_SOUND_NAME}},
        .call = sound_load,
        .help = N_("Loads a WAV or Ogg Vorbis file, to be played as a sound or as music."),
        .example = "LOADSOUND \"jump.wav\", \"hop\"\n"
                   "PLAYSOUND \"hop\"\n",
    },
    {
        .name = "BEEP",
        GAME_COMMAND,
        .arguments = {{TUNE}},
        .properties = beep_properties,
        .call = beep,
        .help =
            N_("Plays a frequency in Hz, or a tune, while the program goes on. A note is a "
               "letter, then # or b, an octave, and a colon with its steps, as needed: F#, "
               "Bb3, G5:2. R is a rest, C+E+G a chord, and [C E]*4 a repeat. The drums are kick, "
               "tom, hightom, snare, clap, rim, hat, openhat and crash."),
        .example = "BEEP 220 !! slide(12) duration(10)\n"
                   "WAIT 30\n"
                   "BEEP \"C E G C5:3\" !! wave(\"triangle\")\n",
    },
    {
        .name = "MAKESOUND",
        GAME_COMMAND,
        .arguments = {{NEW_SOUND_NAME}, {TUNE}},
        .properties = make_properties,
        .call = sound_make,
        .help = N_("Gives a name to what BEEP would play, to be played as a sound or as music."),
        .example = "MAKESOUND \"rumble\", 120 !! wave(\"noise\") slide(-24) duration(45) decay(1)\n"
                   "PLAYSOUND \"rumble\"\n",
    },
    {
        .name = "MAKESONG",
        GAME_COMMAND,
        .arguments = {{NEW_SOUND_NAME}, {"sounds", KINDS_LIST}},
        .call = sound_make_song,
        .help = N_(
            "Makes one sound of several that start together. It is as long as the longest, and shorter ones repeat."),
        .example =
            "MAKESOUND \"lead\", \"C+E+G:2 D E | F+A+C5:2 E4 D\" !! duration(15) volume(0.6)\n"
            "MAKESOUND \"drum\", \"kick hat\" !! duration(15)\n"
            "MAKESONG \"theme\", [\"lead\", \"drum\"]\n"
            "PLAYMUSIC \"theme\"\n"
            "PRINT ROUND(SOUNDLENGTH(\"theme\")) ' expect: 2\n",
    },
    {
        .name = "SET SOUND",
        GAME_COMMAND,
        .arguments = {{SOUND_NAME}},
        .properties = set_properties,
        .call = set_sound,
        .help = N_("Changes a sound while it plays."),
        .example = "MAKESOUND \"motor\", 60 !! wave(\"saw\") duration(60) decay(0)\n"
                   "PLAYSOUND \"motor\" !! loop(TRUE)\n"
                   "SET SOUND \"motor\" !! pitch(3) fade(60)\n"
                   "WAIT 60\n",
    },
    {
        .name = "STOPSOUND",
        GAME_COMMAND,
        .arguments = {{SOUND_NAME, .optional = true}},
        .properties = stop_properties,
        .call = stop_sound,
        .help = N_("Stops a sound. With no name it stops everything but the music."),
        .example = "PLAYSOUND \"laser\" !! loop(TRUE)\n"
                   "WAIT 30\n"
                   "STOPSOUND \"laser\"\n"
                   "PRINT PLAYING(\"laser\") ' expect: 0\n",
    },
    {
        .name = "PLAYMUSIC",
        GAME_COMMAND,
        .arguments = {{SOUND_NAME}},
        .properties = play_properties,
        .call = play_music,
        .help = N_("Plays a sound over and over, in place of the music before it; with fade, one "
                   "melts into the other. Music that is already playing carries on."),
        .example = "LOADSOUND \"tune.ogg\", \"theme\"\n"
                   "PLAYMUSIC \"theme\" !! volume(0.6) fade(30)\n"
                   "WAIT 60\n",
    },
    {
        .name = "SET MUSIC",
        GAME_COMMAND,
        .properties = set_properties,
        .call = set_music,
        .help = N_("Changes the music while it plays."),
        .example = "MAKESOUND \"bass\", \"A2 A E3 G\" !! wave(\"triangle\") duration(15)\n"
                   "PLAYMUSIC \"bass\"\n"
                   "WAIT 30\n"
                   "SET MUSIC !! paused(TRUE)\n"
                   "WAIT 30\n"
                   "PRINT SOUNDTIME(\"bass\") ' expect: 0.5\n",
    },
    {
        .name = "STOPMUSIC",
        GAME_COMMAND,
        .properties = stop_properties,
        .call = stop_music,
        .help = N_("Stops the music."),
        .example = "PLAYMUSIC \"win\"\n"
                   "STOPMUSIC !! fade(45)\n"
                   "WAIT 45\n"
                   "PRINT PLAYING(\"win\") ' expect: 0\n",
    },
    {
        .name = "SET VOLUME",
        GAME_COMMAND,
        .properties = volume_properties,
        .call = set_volume,
        .help = N_("Turns down all sounds or all music, as an options screen would."),
        .example = "SET VOLUME !! sounds(0.8) music(STORED(\"music volume\", 0.5))\n",
    },
    {
        .name = "PLAYING",
        SOUND_QUESTION(BUILTIN_READS_FRAME),
        .call = is_playing,
        .help = N_("Whether a sound has been started and has not yet ended."),
        .example = "PLAYSOUND \"blip\"\n"
                   "WHILE PLAYING(\"blip\") : WEND\n"
                   "PRINT FRAME ' expect: 3\n",
    },
    {
        .name = "SOUNDTIME",
        SOUND_QUESTION(BUILTIN_READS_FRAME),
        .call = sound_time,
        .help = N_("How many seconds into a sound it has played, or 0 if it is not playing."),
        .example = "PLAYSOUND \"explosion\"\n"
                   "WAIT 15\n"
                   "PRINT SOUNDTIME(\"explosion\") ' expect: 0.25\n",
    },
    {
        .name = "SOUNDLENGTH",
        SOUND_QUESTION(0),
        .call = sound_length,
        .help = N_("How many seconds a sound lasts."),
        .example = "MAKESOUND \"scale\", \"C D E F\" !! duration(30)\n"
                   "PRINT SOUNDLENGTH(\"scale\") ' expect: 2\n",
    },
};

const Topic sound_topic = {N_("Sound"), builtins, COUNT_OF(builtins)};
