#include "engine/world/drawing.h"

#include <math.h>

#include "engine/world/assign.h"
#include "engine/world/looks.h"

static Pen
canvas_pen(const NativeCall *call)
{
  const Engine *engine = engine_of(call);
  return layer_pen(engine, screen_of(engine)->pen_layer, false);
}

static bool
check_drawn(NativeCall *call, size_t effort)
{
  Problem problem;
  native_charge(call, effort);
  if (engine_is_swamped(engine_of(call)))
    native_yield(call);
  return scene_check_drawing(engine_scene(engine_of(call)), &problem) ||
         native_fail(call, "%s", problem.message);
}

/* Draws a sprite that lives only for this call, at the first argument. */
static bool
stamp(NativeCall *call, Sprite *sprite)
{
  Engine *engine = engine_of(call);
  sprite->x = call->arguments[0].pair[0];
  sprite->y = call->arguments[0].pair[1];
  sprite->layer = (uint8_t)screen_of(engine)->pen_layer;
  bool is_fine = target_take(call, (Target){.sprite = sprite});
  if (is_fine) {
    Pen pen = layer_pen(engine, sprite->layer, false);
    sprite_draw(engine, sprite, &pen);
    is_fine = check_drawn(call, 10 + (sprite->extras ? sprite->extras->text.size * 10 : 0));
  }
  extras_free(sprite->extras);
  return is_fine;
}

static bool
put_image(NativeCall *call)
{
  Sprite sprite;
  Problem problem;
  sprite_init(&sprite);
  if (!assets_check_image(assets_of(engine_of(call)), native_text(call, 1), &sprite.image,
                          &problem))
    return native_fail_argument(call, 1, "%s", problem.message);
  return stamp(call, &sprite);
}

static bool
put_text(NativeCall *call)
{
  Sprite sprite;
  Problem problem;
  sprite_init(&sprite);
  if (text_of_value(call->arguments[1], &extras_need(&sprite.extras)->text, &problem))
    return stamp(call, &sprite);
  extras_free(sprite.extras);
  return native_fail_argument(call, 1, "%s", problem.message);
}

static bool
text_size(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Problem problem;
  Extras extras = {.size = fmin(fmax(native_number_or(call, 1, 0), 0), 1e6),
                   .wrap = fmin(fmax(native_number_or(call, 3, 0), 0), 1e9)};
  if (call->count > 2 &&
      !assets_check_font(assets_of(engine), native_text(call, 2), &extras.font, &problem))
    return native_fail_argument(call, 2, "%s", problem.message);

  bool fits = text_of_value(call->arguments[0], &extras.text, &problem);
  Text text = text_of(engine, &extras);
  Extent extent = text_measure(&text);
  native_charge(call, text.length * 3);
  buffer_free(&extras.text);
  return fits ? native_give(call, value_pair(extent.width, extent.height))
              : native_fail_argument(call, 0, "%s", problem.message);
}

static bool
clear(NativeCall *call)
{
  Pen pen = canvas_pen(call);
  draw_clear(&pen, call->count ? color_of(call->arguments[0]) : (Color){0});
  return true;
}

static bool
ink_of(NativeCall *call, Ink *ink)
{
  float alpha = 1;
  *ink = (Ink){.color = {1, 1, 1, 1}};
  for (size_t i = 0; i < call->property_count; i++) {
    Value value = call->property_values[i];
    size_t choice = 0;
    switch (call->properties[i]->id) {
    case PROPERTY_COLOR: ink->color = color_of(value); break;
    case PROPERTY_ALPHA: alpha = (float)value.number; break;
    case PROPERTY_BLEND:
      if (!native_choice(call, &call->properties[i]->value, value, &choice))
        return false;
      ink->blend = (Blend)choice;
      break;
    default: ink->thickness = fmax(value.number, 0); break;
    }
  }
  ink->color.a *= alpha;
  return true;
}

static bool
put_point(NativeCall *call)
{
  Pen pen = canvas_pen(call);
  const double *at = call->arguments[0].pair;
  Ink ink;
  if (!ink_of(call, &ink))
    return false;
  if (call->count > 1)
    ink.color = color_of(call->arguments[1]);
  draw_point(&pen, at[0], at[1], &ink);
  return check_drawn(call, 5);
}

static bool
put_line(NativeCall *call)
{
  Pen pen = canvas_pen(call);
  const double *from = call->arguments[0].pair, *to = call->arguments[1].pair;
  Ink ink;
  if (!ink_of(call, &ink))
    return false;
  draw_line(&pen, from[0], from[1], to[0], to[1], &ink);
  return check_drawn(call, 100);
}

static bool
put_rect(NativeCall *call)
{
  Pen pen = canvas_pen(call);
  const double *at = call->arguments[0].pair, *size = call->arguments[1].pair;
  Ink ink;
  if (!ink_of(call, &ink))
    return false;
  draw_rect(&pen, at[0], at[1], size[0], size[1], &ink);
  return check_drawn(call, 10);
}

static bool
put_circle(NativeCall *call)
{
  Pen pen = canvas_pen(call);
  const double *at = call->arguments[0].pair;
  Ink ink;
  if (!ink_of(call, &ink))
    return false;
  draw_circle(&pen, at[0], at[1], call->arguments[1].number, &ink);
  return check_drawn(call, 100);
}

static const Property ink_color = {
    {"color", KINDS_COLOR}, PROPERTY_COLOR, N_("White unless it is given.")};
static const Property outline = {
    {"outline", KINDS_NUMBER}, PROPERTY_WIDTH, N_("Draws only an edge, this many pixels thick.")};
static const Property thickness = {
    {"thickness", KINDS_NUMBER}, PROPERTY_WIDTH, N_("In pixels: 1 at first.")};

#define INK &ink_color, &properties[PROPERTY_ALPHA], &properties[PROPERTY_BLEND]
static const Property *const point_properties[] = {INK, NULL};
static const Property *const line_properties[] = {INK, &thickness, NULL};
static const Property *const shape_properties[] = {INK, &outline, NULL};

#define POSITION "position", KINDS_PAIR
#define COLOR "color", KINDS_COLOR, .optional = true

static const Builtin builtins[] = {
    {"CLS", GAME_COMMAND, .arguments = {{COLOR}}, .call = clear,
     .help =
         N_("Fills the canvas with a color, or makes it transparent. Sprites and the map stay."),
     .example = "CLS #203050\n"},
    {"PSET", GAME_COMMAND, .arguments = {{POSITION}, {COLOR}}, .properties = point_properties,
     .call = put_point, .help = N_("Draws one pixel."),
     .example = "FOR i = 1 TO 200\n    PSET (RND(320), RND(240)), RGB(1, 1, RND())\nNEXT\n"},
    {"LINE", GAME_COMMAND, .arguments = {{"from", KINDS_PAIR}, {"to", KINDS_PAIR}},
     .properties = line_properties, .call = put_line, .help = N_("Draws a straight line."),
     .example = "LINE (20, 20), (300, 100) !! color(#FF8000) thickness(3)\n"},
    {"RECT", GAME_COMMAND, .arguments = {{POSITION}, {"size", KINDS_PAIR}},
     .properties = shape_properties, .call = put_rect,
     .help = N_("Draws a rectangle from its top left corner, filled unless it has an outline."),
     .example =
         "RECT (20, 20), (100, 60) !! color(#40A0FF)\nRECT (20, 20), (100, 60) !! outline(2)\n"},
    {"CIRCLE", GAME_COMMAND, .arguments = {{"center", KINDS_PAIR}, {"radius", KINDS_NUMBER}},
     .properties = shape_properties, .call = put_circle,
     .help = N_("Draws a circle, filled unless it has an outline."),
     .example = "CIRCLE (160, 120), 50 !! color(#FFD040)\n"},
    {"PUTIMAGE", GAME_COMMAND, .arguments = {{POSITION}, {"image", KINDS_STRING, ROLE_IMAGE}},
     .properties = image_properties, .call = put_image,
     .help =
         N_("Stamps an image on the canvas, where it stays. For things that move, use a sprite."),
     .example =
         "LOADIMG \"hero.png\", \"hero\"\nPUTIMAGE (100, 60), \"hero\" !! scale(4) flip_x(TRUE)\n"},
    {"TEXT", GAME_COMMAND, .arguments = {{POSITION}, {"value", KINDS_ANY}},
     .properties = text_properties, .call = put_text,
     .help = N_(
         "Writes any value on the canvas, hanging from that position. CHR(10) starts a new line."),
     .example = "TEXT (160, 100), \"Game over\" !! size(16) align(\"center\") color(#FF4060)\n"},
    {"TEXTSIZE", GAME_QUESTION,
     .arguments = {{"value", KINDS_ANY},
                   {"size", KINDS_NUMBER, .optional = true},
                   {"font", KINDS_STRING, ROLE_FONT, .optional = true},
                   {"wrap", KINDS_NUMBER, .optional = true}},
     .result = KINDS_PAIR, .call = text_size,
     .help = N_("The width and height that TEXT would take."),
     .example =
         "RECT (20, 20), TEXTSIZE(\"Hello\", 16) !! color(#304080)\nTEXT (20, 20), \"Hello\" !! size(16)\n"},
};

const Topic drawing_topic = {N_("Drawing"), builtins, COUNT_OF(builtins)};
