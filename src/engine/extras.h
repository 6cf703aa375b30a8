/* What only some sprites and layers have: shaders, running behaviors, text, and more. The Names are
 * the engine's own, which last as long as it does. */
#pragma once

#include "engine/part.h"
#include "lang/shader/shader.h"

enum {
  LIMIT_ANIMATION_FRAMES = 64, /* in the list of a USE FRAMES */
  LIMIT_TEXT_BYTES = 64 << 10, /* of one TEXT, or one sprite's text */
};

/* A value for one parameter. */
typedef struct {
  const Name *shader; /* NULL for a top-level USE */
  const Name *name;
  const Name *image;
  size_t width; /* 0 for an image */
  double parts[4];
} Setting;

typedef ARRAY(Setting) Settings;

/* The items for a parameter that is a list. */
typedef struct {
  const Name *shader, *name;
  size_t width, count;
  float items[LIMIT_SHADER_VALUES][4];
} ListSetting;

typedef ARRAY(ListSetting) ListSettings;

/* A shader on a sprite or layer, from when it is put on until it is taken off. */
typedef struct {
  const Name *shader;
  uint64_t owner; /* of its passes, and no other's */
  uint64_t began; /* the frame */
} ShaderUse;

typedef enum { TRACK_PROPERTY, TRACK_FRAMES, TRACK_SHADER } TrackKind;
typedef enum { THEN_NOTHING, THEN_HIDE, THEN_DISABLE } Then;

/* One line of a running behavior. */
typedef struct {
  const Name *behavior;
  Setting now;    /* its value in this frame; for a shader, which parameter that is of */
  uint64_t owner; /* of a shader's passes */
  double start[4], to[4];
  double begins;   /* the frame, after any delay */
  double duration; /* of one time through */
  double times;    /* infinite if it repeats for ever */
  uint16_t frames[LIMIT_ANIMATION_FRAMES];
  uint8_t frame_count; /* 0: the frames from `start` to `to` */
  uint8_t kind;        /* TrackKind */
  uint8_t property;    /* PropertyId */
  uint8_t ease;
  uint8_t then; /* Then */
  bool has_begun, has_start, is_relative, yoyo;
  bool turns_back;    /* it goes to `to`, and back to just before `start` */
  bool has_own_times; /* each frame takes as long as its file says */
} Track;

typedef ARRAY(Point) Spots;

/* A zeroed one has nothing. */
typedef struct {
  ShaderUse chain[LIMIT_CHAIN_LENGTH];
  size_t chain_length;
  const Name *font;
  double size, wrap;
  size_t align; /* Align */
  Color text_color, text_outline;
  bool has_text_color;
  uint64_t carrier; /* 1 more than the number of the sprite that it stood on after its last SLIDE */

  Settings settings; /* all before this is plain data */
  ListSettings lists;
  ARRAY(Track) tracks;
  Spots outline;              /* of SHAPE_POLYGON, in image pixels */
  ARRAY(Triangle) triangles;  /* of that */
  ARRAY(const Name *) solids; /* of its last SLIDE, if any is a group */
  Buffer text;                /* the screen's is the window's title */
} Extras;

/* Takes the place of any setting of the same parameter. */
void settings_put(Settings *settings, const Setting *setting);
void list_settings_put(ListSettings *lists, const ListSetting *list);
void settings_remove(Settings *settings, const Name *shader, const Name *name);
void list_settings_remove(ListSettings *lists, const Name *shader, const Name *name);

/* Makes them if they are NULL. */
Extras *extras_need(Extras **extras);

/* NULL stands for none in these. */
void extras_free(Extras *extras);
void extras_save(const Extras *extras, Buffer *out);
Extras *extras_restore(Reader *in);

/* The shaders to draw with now: a behavior's may stand in for the own. Gives how many, which is 0
 * for NULL. */
size_t extras_chain(const Extras *extras, ShaderUse chain[LIMIT_CHAIN_LENGTH]);

/* Those shaders that stay keep their settings and their passes. */
void extras_set_chain(Extras *extras, const ShaderUse *chain, size_t length);
