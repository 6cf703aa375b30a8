/* What a game is playing. It moves on by frames and knows nothing of any device, so a program gets
 * the same answers with speakers, without them, and when it is rewound. */
#pragma once

#include "engine/part.h"
#include "engine/sound/bank.h"
#include "engine/sound/mixer.h"

/* Stands for the index of a sound, where a voice plays one that has no name. */
#define NAMELESS SIZE_MAX

typedef struct {
  double volume, pitch, pan;
} VoiceLevels;

typedef struct {
  Voice voice;
  size_t sound; /* in the bank */
  bool is_music, is_paused;
  bool is_leaving; /* it stops when its fade is over */
  VoiceLevels target;
  double fade; /* frames until the voice has reached `target` */
} Playing;

typedef struct {
  Bank bank;
  Playing playing[LIMIT_VOICES]; /* the oldest first */
  size_t count;
  uint32_t last_id;
  double sounds_cut, music_cut; /* 1 less the overall volumes, so that zero means full */
  Mixer *mixer;
} Sounds;

extern const GamePart sounds_part;

static inline Sounds *
sounds_of(const Engine *engine)
{
  return engine_part(engine, PART_SOUNDS);
}

/* A new voice at its plain levels. The pointer holds until the next voice starts. */
Playing *sounds_start(Sounds *sounds, Clip *clip, size_t sound);

/* For an edit: gives the clip to that sound of the bank, to the songs that have it, and to the
 * voices that loop any of them, which carry on where they are. Takes its own references. */
void sounds_replace(Sounds *sounds, size_t sound, Clip *clip);

/* Sets off towards the `target`, to be there in that many frames. */
void playing_fade(Playing *playing, double frames);

void playing_stop(Playing *playing, double frames);

/* Whether it has neither ended nor been stopped outright. One that is paused or fading counts. */
bool playing_is_live(const Playing *playing);
