/* Starting and stopping behaviors, and the lines that they are made of. */
#include "engine/world/behaviors.h"

#include <math.h>
#include <string.h>

#include "base/suggest.h"
#include "base/utf8.h"
#include "engine/assets.h"
#include "engine/shaders.h"
#include "engine/world/looks.h"

enum { USUAL_DURATION = 30, USUAL_FRAME_TIME = 6 };

typedef enum {
  LINE_START,
  LINE_TO,
  LINE_BY,
  LINE_PARAM,
  LINE_DURATION,
  LINE_EACH,
  LINE_DELAY,
  LINE_EASE,
  LINE_REPEAT,
  LINE_YOYO,
  LINE_THEN,
} LineProperty;

/* Removes the tracks of that behavior, or with `only_frames` the animations of all others. */
static void
remove_tracks(Extras *extras, const Name *name, bool only_frames)
{
  size_t kept = 0;
  EACH_ITEM (const Track, track, &extras->tracks)
    if (only_frames ? track->behavior == name || track->kind != TRACK_FRAMES
                    : track->behavior != name)
      memmove(&extras->tracks.items[kept++], track, sizeof *track);
  extras->tracks.count = kept;
}

void
behaviors_stop(Extras *extras, const Name *name)
{
  if (extras)
    remove_tracks(extras, name, false);
}

static bool
refuse_behavior(const Program *program, const char *name, Problem *problem)
{
  Suggestion near = suggestion_for(name);
  EACH_ITEM (Routine *, routine, &program->routines)
    if ((*routine)->node->kind == NODE_BEHAVIOR)
      suggestion_consider(&near, (*routine)->node->name->text);
  return refuse_name(&near, _("no behavior is named “%s”. Write a BEHAVIOR block with that name"),
                     _("no behavior is named “%s”. Did you mean “%s”?"), problem);
}

bool
behaviors_start(NativeCall *call, Target target, size_t index)
{
  Engine *engine = engine_of(call);
  Extras *extras = extras_need(target_extras(target));
  const char *text = string_text(call->vm, call->property_values[index].string);
  if (!*text) {
    extras->tracks.count = 0;
    return true;
  }

  Problem problem;
  const Routine *routine = program_find_behavior(vm_program(call->vm), text);
  if (!routine) {
    refuse_behavior(vm_program(call->vm), text, &problem);
    return native_fail_property(call, index, "%s", problem.message);
  }
  const Name *name = assets_name(assets_of(engine), text);
  EACH_ITEM (const Track, track, &extras->tracks)
    if (track->behavior == name && track->times > 1)
      return true;

  remove_tracks(extras, name, false);
  sprites_of(engine)->has_tracks |= target.sprite != NULL;
  *(Starting *)engine_part(engine, PART_BEHAVIORS) = (Starting){target, name};
  return vm_run_behavior(call->vm, routine);
}

static const Starting *
starting_of(NativeCall *call)
{
  return engine_part(engine_of(call), PART_BEHAVIORS);
}

static bool
choice_given(NativeCall *call, LineProperty id, uint8_t *choice, int first)
{
  int at = property_place(call, id);
  size_t index = 0;
  if (at < 0)
    return true;
  if (!native_choice(call, &call->properties[at]->value, call->property_values[at], &index))
    return false;
  *choice = (uint8_t)((int)index + first);
  return true;
}

static bool
take_timing(NativeCall *call, Track *track, double usual_duration)
{
  for (size_t i = 0; i < call->property_count; i++) {
    int id = call->properties[i]->id;
    bool is_count = id == LINE_DURATION || id == LINE_EACH || id == LINE_DELAY || id == LINE_REPEAT;
    if (is_count && !(call->property_values[i].number >= 0))
      return native_fail_property(call, i, _("“%s” cannot be below 0"),
                                  call->properties[i]->value.name);
  }

  double repeat = floor(property_number_or(call, LINE_REPEAT, 0));
  track->behavior = starting_of(call)->name;
  track->begins =
      (double)engine_frame_number(engine_of(call)) + property_number_or(call, LINE_DELAY, 0);
  track->duration = property_number_or(call, LINE_DURATION, usual_duration);
  track->times = repeat == 1 ? INFINITY : fmax(repeat, 1);
  track->yoyo = property_number_or(call, LINE_YOYO, 0) != 0;
  return choice_given(call, LINE_EASE, &track->ease, 0) &&
         choice_given(call, LINE_THEN, &track->then, THEN_HIDE);
}

/* `kinds` are those that the moved thing takes. */
static bool
take_ends(NativeCall *call, Track *track, const char *name, Kinds kinds)
{
  track->is_relative = property_place(call, LINE_TO) < 0;
  track->has_start = property_place(call, LINE_START) >= 0;
  for (size_t i = 0; i < call->property_count; i++) {
    int id = call->properties[i]->id;
    Value value = call->property_values[i];
    if (id > LINE_BY)
      continue;
    if (!(value.kind & kinds)) {
      Buffer words = {0};
      kinds_describe(kinds & KINDS_NUMERIC, &words);
      native_fail_property(call, i, _("“%s” takes %s"), name, buffer_text(&words));
      buffer_free(&words);
      return false;
    }
    if (id == LINE_BY && !track->is_relative)
      return native_fail_property(
          call, i, _("a line moves either “to” a value or “by” one. Remove one of the two"));

    double *parts = id == LINE_START ? track->start : track->to;
    size_t width = value_parts(value, parts);
    if (width == 1)
      parts[1] = parts[0];
    if (width == 3 && kinds & KINDS_QUAD) {
      parts[3] = id == LINE_BY ? 0 : 1;
      width = 4;
    }
    track->now.width = width > track->now.width ? width : track->now.width;
  }
  return true;
}

static bool
add_track(NativeCall *call, const Track *track)
{
  Target target = starting_of(call)->target;
  Extras *extras = *target_extras(target);
  if (extras->tracks.count == LIMIT_TRACKS)
    return native_fail(
        call, _("at most %d lines of behaviors run on one sprite or layer. Stop some first"),
        LIMIT_TRACKS);
  ARRAY_RESERVE(&extras->tracks, extras->tracks.count + 1);
  Track *added = memcpy(&extras->tracks.items[extras->tracks.count], track, sizeof *track);
  if (!track_play(engine_of(call), target, added) || added->then)
    extras->tracks.count++;
  return true;
}

/* Snapshots compare the padding too. */
static void
start_track(Track *track, TrackKind kind)
{
  memset(track, 0, sizeof *track);
  track->kind = (uint8_t)kind;
}

static bool
use_property(NativeCall *call)
{
  Track track;
  size_t id;
  start_track(&track, TRACK_PROPERTY);
  if (!native_choice(call, &call->builtin->arguments[0], call->arguments[0], &id))
    return false;
  const Argument *moved = &properties[id].value;
  Target target = starting_of(call)->target;
  if (!target_has(engine_of(call), target, (PropertyId)id))
    return native_fail_argument(
        call, 0,
        target.sprite
            ? _("a sprite has no “%s”. Start this behavior on a layer")
            : _("“%s” cannot move here. A layer has “camera”, “zoom”, “angle” and “alpha”, and the screen only shaders"),
        moved->name);
  track.property = (uint8_t)id;
  return take_ends(call, &track, moved->name, moved->kinds) &&
         take_timing(call, &track, USUAL_DURATION) && add_track(call, &track);
}

static bool
take_parameter(NativeCall *call, Track *track, const ShaderSlot *slot)
{
  static const Kinds kinds_of_width[] = {0, KINDS_NUMBER, KINDS_PAIR, KINDS_TRIPLE, KINDS_COLOR};
  int at = property_place(call, LINE_PARAM);
  if (at < 0)
    return (property_place(call, LINE_START) < 0 && property_place(call, LINE_TO) < 0 &&
            property_place(call, LINE_BY) < 0) ||
           native_fail(call,
                       _("this line does not say which parameter moves. Add param(\"name\")"));

  Problem problem;
  const char *name = string_text(call->vm, call->property_values[at].string);
  const ShaderParameter *parameter = shader_find_parameter(slot->shader, name);
  if (!parameter) {
    shaders_refuse_parameter(slot, name, &problem);
    return native_fail_property(call, (size_t)at, "%s", problem.message);
  }
  if (!parameter->width)
    return native_fail_property(call, (size_t)at, _("“%s” is an image, and only numbers can move"),
                                name);
  if (parameter->parameter->use == USE_LIST)
    return native_fail_property(call, (size_t)at, _("“%s” is a list, and only numbers can move"),
                                name);
  track->now.name = slot->parameter_names[parameter - slot->shader->parameters];
  track->now.width = parameter->width;
  return take_ends(call, track, name, kinds_of_width[parameter->width]);
}

static bool
use_shader(NativeCall *call)
{
  Track track;
  Problem problem;
  const ShaderSlot *slot = shaders_find_text(engine_of(call), native_text(call, 0), &problem);
  if (!slot)
    return native_fail_argument(call, 0, "%s", problem.message);
  start_track(&track, TRACK_SHADER);
  track.now.shader = slot->name;
  track.owner = shaders_begin_use(engine_of(call), slot).owner;
  return take_parameter(call, &track, slot) && take_timing(call, &track, USUAL_DURATION) &&
         add_track(call, &track);
}

static bool
take_frame_list(NativeCall *call, Track *track)
{
  const List *list = call->arguments[0].list;
  if (!list_count(list) || list_count(list) > LIMIT_ANIMATION_FRAMES)
    return native_fail_argument(call, 0, _("an animation lists from 1 to %d frames"),
                                LIMIT_ANIMATION_FRAMES);
  for (; track->frame_count < list_count(list); track->frame_count++) {
    Value frame = list_get(list, track->frame_count);
    if (frame.kind != KINDS_NUMBER || !(frame.number >= 0 && frame.number <= UINT16_MAX))
      return native_fail_argument(
          call, 0, _("an animation lists the numbers of frames, as in [0, 1, 2, 1]"));
    track->frames[track->frame_count] = (uint16_t)frame.number;
  }
  return true;
}

static bool
refuse_tag(NativeCall *call, const Animation *animation)
{
  Suggestion near = suggestion_for(native_text(call, 0));
  EACH_ITEM (const FrameTag, tag, &animation->tags)
    suggestion_consider(&near, tag->name);
  return native_fail_argument(
      call, 0,
      near.best
          ? _("the sprite’s image has no tag “%s”. Did you mean “%s”?")
          : _("the sprite’s image has no tag “%s”. Tags come from Aseprite files; for a sheet, list the frames"),
      near.written, near.best);
}

static bool
take_tag(NativeCall *call, const Animation *animation, Track *track)
{
  const FrameTag *found = NULL;
  EACH_ITEM (const FrameTag, tag, &animation->tags)
    found = !found && ascii_equal_ignoring_case(tag->name, native_text(call, 0)) ? tag : found;
  if (!found)
    return refuse_tag(call, animation);

  bool is_reversed = found->order == PLAY_BACKWARD || found->order == PLAY_BACK_AND_THERE;
  track->start[0] = is_reversed ? found->last : found->first;
  track->to[0] = is_reversed ? found->first : found->last;
  track->turns_back = found->order >= PLAY_THERE_AND_BACK && found->last > found->first;
  return true;
}

static bool
use_frames(NativeCall *call)
{
  const Engine *engine = engine_of(call);
  const Starting *starting = starting_of(call);
  Sprite *sprite = starting->target.sprite;
  if (!sprite)
    return native_fail(call, _("only a sprite has frames. Start this behavior on one"));

  Track track;
  const Image *image = assets_image(assets_of(engine), sprite->image);
  start_track(&track, TRACK_FRAMES);
  track.property = PROPERTY_FRAME;
  track.now.width = 1;
  track.start[0] = floor(property_number_or(call, LINE_START, 0));
  track.to[0] = floor(property_number_or(
      call, LINE_TO, image ? image_frame_count(engine_scene(engine), image) - 1 : 0));
  const Animation *animation = sprite_animation(engine, sprite);
  if (call->count && !(call->arguments[0].kind == KINDS_STRING ? take_tag(call, animation, &track)
                                                               : take_frame_list(call, &track)))
    return false;

  track.has_own_times = animation->milliseconds.count > 0 && property_place(call, LINE_EACH) < 0;
  double duration =
      track.has_own_times
          ? track_milliseconds(&track, animation) * FRAMES_PER_SECOND / 1000
          : track_step_count(&track) * property_number_or(call, LINE_EACH, USUAL_FRAME_TIME);
  remove_tracks(sprite->extras, starting->name, true);
  return take_timing(call, &track, duration) && add_track(call, &track);
}

static bool
is_behaving(NativeCall *call)
{
  const Engine *engine = engine_of(call);
  const Extras *extras;
  if (call->arguments[0].kind == KINDS_STRING) {
    int layer = layer_named(native_text(call, 0));
    if (layer < 0)
      return native_fail_argument(call, 0,
                                  _("write a sprite’s number here, or \"layer 2\" or \"screen\""));
    extras = screen_of(engine)->layers[layer].extras;
  } else {
    const Sprite *sprite = sprites_find(sprites_of(engine), call->arguments[0].number);
    extras = sprite ? sprite->extras : NULL;
  }

  for (size_t i = 0; extras && i < extras->tracks.count; i++)
    if (call->count < 2 ||
        ascii_equal_ignoring_case(extras->tracks.items[i].behavior->text, native_text(call, 1)))
      return native_give_number(call, true);
  return native_give_number(call, false);
}

/* In the order of PropertyId. */
static const char *const movable_names[] = {
    "x",     "y",     "position", "z",       "frame", "scale", "angle",  "origin",
    "color", "alpha", "overlay",  "padding", "size",  "zoom",  "camera", NULL};
static const char *const then_names[] = {"hide", "disable", NULL};

/* clang-format off */
static const Property
    start = {{"start", KINDS_NUMERIC}, LINE_START, N_("The first value. Without it, the line starts from where things are.")},
    to = {{"to", KINDS_NUMERIC}, LINE_TO, N_("The last value.")},
    by = {{"by", KINDS_NUMERIC}, LINE_BY, N_("How far to go from the start, in place of “to”.")},
    param = {{"param", KINDS_STRING}, LINE_PARAM, N_("The name of the parameter that moves.")},
    first = {{"start", KINDS_NUMBER}, LINE_START, N_("The first cell: 0 unless it is given.")},
    last = {{"to", KINDS_NUMBER}, LINE_TO, N_("The last cell: the sheet’s last unless it is given.")},
    each = {{"each", KINDS_NUMBER}, LINE_EACH, N_("How many frames each cell is shown for: 6 unless it is given.")},
    duration = {{"duration", KINDS_NUMBER}, LINE_DURATION, N_("How many frames it takes from start to end.")},
    delay = {{"delay", KINDS_NUMBER}, LINE_DELAY, N_("How many frames go by before the line begins.")},
    ease = {{"ease", KINDS_STRING, .choices = ease_names}, LINE_EASE, N_("How its speed changes on the way.")},
    repeat = {{"repeat", KINDS_NUMBER}, LINE_REPEAT, N_("TRUE plays it for ever, and 2 or more that many times.")},
    yoyo = {{"yoyo", KINDS_NUMBER}, LINE_YOYO, N_("Goes back to the start after the end, taking as long again.")},
    then = {{"then", KINDS_STRING, .choices = then_names}, LINE_THEN, N_("What becomes of the sprite when the line is over.")};
/* clang-format on */

#define TIMING &duration, &delay, &ease, &repeat, &yoyo, &then, NULL
static const Property *const property_line[] = {&start, &to, &by, TIMING};
static const Property *const shader_line[] = {&param, &start, &to, &by, TIMING};
static const Property *const frames_line[] = {&first, &last, &each, TIMING};

#define LINE .form = BUILTIN_COMMAND, .flags = BUILTIN_IN_BEHAVIOR
#define SLIDE                                                                                          \
  "BEHAVIOR \"slide\"\n    USE PROPERTY \"x\" !! to(200) duration(40) ease(\"out\")\nEND BEHAVIOR\n\n" \
  "ENABLE SPRITE 0\nSHOW SPRITE 0 !! text(\"Hello\") y(100) behavior(\"slide\")\n"

static const Builtin builtins[] = {
    {"USE PROPERTY", LINE, .arguments = {{"property", KINDS_STRING, .choices = movable_names}},
     .properties = property_line, .call = use_property,
     .help =
         N_("A line of a behavior: moves a property of the sprite or layer over time, 30 frames "
            "unless it is given, and leaves it at the end."),
     .example = SLIDE "WAIT 40\nPRINT SPRITE(0).x ' expect: 200\n"},
    {"USE FRAMES", LINE,
     .arguments = {{"cells_or_tag", KINDS_LIST | KINDS_STRING, .optional = true}},
     .properties = frames_line, .call = use_frames,
     .help = N_(
         "A line of a behavior: plays the cells of the sprite’s sheet, those in the list, or an Aseprite tag. An animated file’s frames keep their own times. "
         "It takes the place of any other behavior’s animation."),
     .example = "BEHAVIOR \"spin\"\n    USE FRAMES !! each(10) repeat(TRUE)\nEND BEHAVIOR\n\n"
                "MAKEIMAGE \"fan\", [\"#..#\", \".##.\"] !! frames((2, 2))\nENABLE SPRITE 0\n"
                "SHOW SPRITE 0 !! image(\"fan\") scale(20) behavior(\"spin\")\n"
                "WAIT 10\nPRINT SPRITE(0).frame ' expect: 1\nPAUSE\n"},
    {"USE SHADER", LINE, .arguments = {{"shader", KINDS_STRING, ROLE_SHADER}},
     .properties = shader_line, .call = use_shader,
     .help =
         N_("A line of a behavior: moves a parameter of a shader, which stands in for the sprite’s "
            "or layer’s own until the line is over."),
     .example =
         "SHADER \"white\"\n    USE NUMBER amount DEFAULT 0\n    WHEN DRAWING\n"
         "        SET COLOR = RGBA(IMAGE.rgb + amount, IMAGE.a)\n    END WHEN\nEND SHADER\n\n"
         "BEHAVIOR \"hit\"\n    USE SHADER \"white\" !! param(\"amount\") start(1) to(0) duration(12)\n"
         "END BEHAVIOR\n\nCLS #204080\nSET LAYER 0 !! behavior(\"hit\")\nPAUSE\n"},
    {"BEHAVING", .form = BUILTIN_FUNCTION, .flags = GAME_FLAGS | BUILTIN_PURE | BUILTIN_READS_FRAME,
     .arguments = {{"who", KINDS_NUMBER | KINDS_STRING},
                   {"behavior", KINDS_STRING, ROLE_BEHAVIOR, .optional = true}},
     .result = KINDS_NUMBER, .call = is_behaving,
     .help = N_("Whether that behavior, or any, is still running on a sprite, on a layer such as "
                "\"layer 2\", or on \"screen\"."),
     .example = SLIDE "WHILE BEHAVING(0, \"slide\")\nWEND\nPRINT FRAME ' expect: 40\n"},
};

const Topic behaviors_topic = {N_("Behaviors"), builtins, COUNT_OF(builtins)};
