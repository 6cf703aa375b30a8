#include "engine/world/drawing.h"

#include <math.h>

#include "engine/world/assign.h"
#include "engine/world/camera.h"
#include "engine/world/looks.h"

/* Where drawing goes now. Reports an error if that is an image, and there is no room to copy it. */
static bool
find_pen(NativeCall *call, Pen *pen)
{
  Engine *engine = engine_of(call);
  const Screen *screen = screen_of(engine);
  if (!screen->pen_image) {
    *pen = layer_pen(engine, screen->pen_layer, false);
    return true;
  }
  Problem problem;
  *pen = (Pen){engine_scene(engine), .image = assets_drawable(engine, screen->pen_image, &problem)};
  return pen->image || native_fail(call, "%s", problem.message);
}

static bool
check_drawn(NativeCall *call, const Pen *pen, size_t effort)
{
  Problem problem;
  native_charge(call, effort + pen_finish(pen));
  if (engine_is_swamped(engine_of(call)))
    native_yield(call);
  return scene_check_drawing(engine_scene(engine_of(call)), &problem) ||
         native_fail(call, "%s", problem.message);
}

/* The property layer() overrules both LAYER and DRAWON. */
static bool
find_stamp_pen(NativeCall *call, const Sprite *sprite, Pen *pen)
{
  if (property_place(call, PROPERTY_LAYER) >= 0) {
    *pen = layer_pen(engine_of(call), sprite->layer, false);
    return true;
  }
  bool has_shader = sprite->extras && sprite->extras->chain_length > 0;
  return find_pen(call, pen) &&
         (!pen->image || !has_shader ||
          native_fail(
              call,
              _("a shader cannot draw on an image. Give the shader to the sprite or the PUTIMAGE that shows that image")));
}

/* Draws a sprite that lives only for this call, at the first argument. */
static bool
stamp(NativeCall *call, Sprite *sprite)
{
  Pen pen;
  sprite->x = call->arguments[0].pair[0];
  sprite->y = call->arguments[0].pair[1];
  bool is_fine =
      target_take(call, (Target){.sprite = sprite}) && find_stamp_pen(call, sprite, &pen);
  if (is_fine) {
    sprite_draw(engine_of(call), sprite, &pen);
    is_fine = check_drawn(call, &pen, 10 + (sprite->extras ? sprite->extras->text.size * 10 : 0));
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
  Pen pen;
  if (!find_pen(call, &pen))
    return false;
  draw_clear(&pen, call->count ? color_of(call->arguments[0]) : (Color){0});
  native_charge(call, pen.image ? picture_bytes(scene_image(pen.scene, pen.image)) / 64 : 0);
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
    case PROPERTY_WIDTH: ink->thickness = fmax(value.number, 0); break;
    default: break;
    }
  }
  ink->color.a *= alpha;
  return true;
}

static bool
put_point(NativeCall *call)
{
  Pen pen;
  const double *at = call->arguments[0].pair;
  Ink ink;
  if (!find_pen(call, &pen) || !ink_of(call, &ink))
    return false;
  if (call->count > 1)
    ink.color = color_of(call->arguments[1]);
  draw_point(&pen, at[0], at[1], &ink);
  return check_drawn(call, &pen, 5);
}

/* The caller frees the points, whatever the result. */
static bool
points_argument(NativeCall *call, Spots *points)
{
  Problem problem;
  return spots_of_list(call->arguments[0].list, LIMIT_POINTS, points, &problem) ||
         native_fail_argument(call, 0, "%s", problem.message);
}

static bool
put_path(NativeCall *call)
{
  Pen pen;
  Ink ink;
  Spots points = {0};
  bool is_fine = find_pen(call, &pen) && ink_of(call, &ink) && points_argument(call, &points);
  if (is_fine) {
    draw_path(&pen, points.items, points.count, &ink);
    is_fine = check_drawn(call, &pen, points.count * 100);
  }
  ARRAY_FREE(&points);
  return is_fine;
}

static Look
placing_of(const NativeCall *call)
{
  Look look = LOOK_PLAIN;
  for (size_t i = 0; i < call->property_count; i++) {
    Value value = call->property_values[i];
    switch (call->properties[i]->id) {
    case PROPERTY_POSITION:
      look.x = value.pair[0];
      look.y = value.pair[1];
      break;
    case PROPERTY_SCALE:
      look.scale_x = (float)value.pair[0];
      look.scale_y = (float)value.pair[value.kind == KINDS_PAIR];
      break;
    case PROPERTY_ANGLE: look.angle = (float)fmod(value.number, 360); break;
    default: break;
    }
  }
  return look;
}

static bool
put_polygon(NativeCall *call)
{
  Pen pen;
  Ink ink;
  Spots points = {0};
  bool is_fine = find_pen(call, &pen) && ink_of(call, &ink) && points_argument(call, &points);
  if (is_fine) {
    Look look = placing_of(call);
    draw_polygon(&pen, points.items, points.count, &look, &ink);
    is_fine = check_drawn(call, &pen, points.count * 20);
  }
  ARRAY_FREE(&points);
  return is_fine;
}

static bool
put_line(NativeCall *call)
{
  bool has_list = call->arguments[0].kind == KINDS_LIST;
  if (call->count != (has_list ? 1 : 2))
    return native_fail(
        call, _("LINE takes two points, or one list of them. Write LINE (x1, y1), (x2, y2)"));
  if (has_list)
    return put_path(call);
  Pen pen;
  const double *from = call->arguments[0].pair, *to = call->arguments[1].pair;
  Ink ink;
  if (!find_pen(call, &pen) || !ink_of(call, &ink))
    return false;
  draw_line(&pen, from[0], from[1], to[0], to[1], &ink);
  return check_drawn(call, &pen, 100);
}

static bool
put_rect(NativeCall *call)
{
  Pen pen;
  const double *at = call->arguments[0].pair, *size = call->arguments[1].pair;
  Ink ink;
  if (!find_pen(call, &pen) || !ink_of(call, &ink))
    return false;
  draw_rect(&pen, at[0], at[1], size[0], size[1], &ink);
  return check_drawn(call, &pen, 10);
}

static bool
put_circle(NativeCall *call)
{
  Pen pen;
  const double *at = call->arguments[0].pair;
  Ink ink;
  if (!find_pen(call, &pen) || !ink_of(call, &ink))
    return false;
  draw_circle(&pen, at[0], at[1], call->arguments[1].number, &ink);
  return check_drawn(call, &pen, 100);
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

/* clang-format off */
static const Property placing[] = {
    {{"position", KINDS_PAIR}, PROPERTY_POSITION, N_("Where its point (0, 0) goes.")},
    {{"angle", KINDS_NUMBER, ROLE_DEGREES}, PROPERTY_ANGLE, N_("In degrees, clockwise, about its point (0, 0).")},
};
/* clang-format on */
static const Property *const polygon_properties[] = {
    INK, &outline, &placing[0], &placing[1], &properties[PROPERTY_SCALE], NULL};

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
    {"LINE", GAME_COMMAND,
     .arguments = {{"from", KINDS_PAIR | KINDS_LIST}, {"to", KINDS_PAIR, .optional = true}},
     .properties = line_properties, .call = put_line,
     .help = N_("Draws a straight line, or joins a list of points."),
     .example = "LINE (20, 20), (300, 100) !! color(#FF8000) thickness(3)\n"
                "LINE [(20, 200), (80, 140), (140, 180), (200, 120)]\n"},
    {"RECT", GAME_COMMAND, .arguments = {{POSITION}, {"size", KINDS_PAIR}},
     .properties = shape_properties, .call = put_rect,
     .help = N_("Draws a rectangle from its top left corner, filled unless it has an outline."),
     .example =
         "RECT (20, 20), (100, 60) !! color(#40A0FF)\nRECT (20, 20), (100, 60) !! outline(2)\n"},
    {"CIRCLE", GAME_COMMAND, .arguments = {{"center", KINDS_PAIR}, {"radius", KINDS_NUMBER}},
     .properties = shape_properties, .call = put_circle,
     .help = N_("Draws a circle, filled unless it has an outline."),
     .example = "CIRCLE (160, 120), 50 !! color(#FFD040)\n"},
    {"POLYGON", GAME_COMMAND, .arguments = {{"points", KINDS_LIST}},
     .properties = polygon_properties, .call = put_polygon,
     .help =
         N_("Draws the shape whose corners are a list of points, filled unless it has an outline."),
     .example =
         "ship = [(10, 0), (-8, 7), (-4, 0), (-8, -7)]\nPOLYGON ship !! position((160, 120)) angle(-30) scale(5) color(#80C0FF)\n"},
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
