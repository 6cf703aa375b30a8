#include "engine/world/properties.h"

const char *const blend_names[] = {"normal",   "add",   "multiply", "screen",
                                   "subtract", "erase", NULL};
static const char *const align_names[] = {"left", "center", "right", NULL};
static const char *const shape_names[] = {"box", "circle", "pixels", NULL};
static const char *const origin_names[] = {"center", NULL};

/* clang-format off */
#define ROW(id, help, ...) [PROPERTY_##id] = {{__VA_ARGS__}, PROPERTY_##id, help}
#define MEASURE(id, help, ...) [PROPERTY_##id] = {{__VA_ARGS__}, PROPERTY_##id, help, true}

const Property properties[PROPERTY_COUNT] = {
    ROW(X, N_("How far to the right its origin is."), "x", KINDS_NUMBER),
    ROW(Y, N_("How far down its origin is."), "y", KINDS_NUMBER),
    ROW(POSITION, N_("x and y together."), "position", KINDS_PAIR),
    ROW(Z, N_("On one layer, a higher z is in front, and then a higher number."), "z", KINDS_NUMBER),
    ROW(FRAME, N_("Which cell of a sheet it shows, from 0. Past the last, it goes round."), "frame", KINDS_NUMBER),
    ROW(SCALE, N_("How many times as large: one number, or one for each way."), "scale", KINDS_NUMBER | KINDS_PAIR),
    ROW(ANGLE, N_("In degrees, clockwise, about its origin."), "angle", KINDS_NUMBER, ROLE_DEGREES),
    ROW(ORIGIN, N_("The point of the image that sits at x, y and that it turns about: (0, 0) at first, or \"center\"."),
        "origin", KINDS_PAIR | KINDS_STRING, .choices = origin_names),
    ROW(COLOR, N_("Multiplies its colors. Text is white until it has one."), "color", KINDS_COLOR),
    ROW(ALPHA, N_("From 0, unseen, to 1, solid."), "alpha", KINDS_NUMBER),
    ROW(OVERLAY, N_("A color that is mixed in by its own alpha."), "overlay", KINDS_COLOR),
    ROW(PADDING, N_("Pixels on each side that its shader may draw on, for outlines and glows."), "padding", KINDS_NUMBER),
    ROW(SIZE, N_("The height of its text, in pixels."), "size", KINDS_NUMBER),
    ROW(ZOOM, N_("How many times as large its map, sprites and new drawing look, about the middle of the screen."), "zoom", KINDS_NUMBER),
    ROW(CAMERA, N_("The point of the world at its top left. It shifts the map, the sprites and new drawing."), "camera", KINDS_PAIR),
    ROW(IMAGE, N_("The name of its image, or \"\" for none."), "image", KINDS_STRING, ROLE_IMAGE),
    ROW(FLIP_X, N_("Mirrors it from left to right, in place."), "flip_x", KINDS_NUMBER),
    ROW(FLIP_Y, N_("Mirrors it from top to bottom, in place."), "flip_y", KINDS_NUMBER),
    ROW(BLEND, N_("How it mixes with what is behind it."), "blend", KINDS_STRING, .choices = blend_names),
    ROW(LAYER, N_("From 0, at the back, to 7."), "layer", KINDS_NUMBER),
    ROW(VISIBLE, N_("Whether it is shown."), "visible", KINDS_NUMBER),
    ROW(TEXT, N_("Words or any other value, to show as PRINT would."), "text", KINDS_ANY),
    ROW(FONT, N_("A name from LOADFONT, or \"\" for the built-in font."), "font", KINDS_STRING, ROLE_FONT),
    ROW(ALIGN, N_("Which part of each line of text is at x."), "align", KINDS_STRING, .choices = align_names),
    ROW(WRAP, N_("The width at which lines of text break, or 0 for none."), "wrap", KINDS_NUMBER),
    ROW(TEXT_COLOR, N_("The color of its text, apart from its image. NOTHING goes back to “color”."), "text_color", KINDS_COLOR | KINDS_NOTHING),
    ROW(TEXT_OUTLINE, N_("The color of an edge round its letters, or NOTHING for none."), "text_outline", KINDS_COLOR | KINDS_NOTHING),
    ROW(GROUP, N_("Any name, such as \"enemy\", by which HITS and SPRITES find it."), "group", KINDS_STRING, ROLE_GROUP, .defines = true),
    ROW(SHAPE, N_("What of it can be hit: its box, the circle inside that, the pixels that are not transparent, or an outline as a list of points in image pixels."),
        "shape", KINDS_STRING | KINDS_LIST, .choices = shape_names),
    ROW(HITBOX, N_("(x, y, width, height) in image pixels: the box that can be hit, in place of the whole image."), "hitbox", KINDS_QUAD),
    ROW(MAP, N_("The name of its tile map, or \"\" for none."), "map", KINDS_STRING, ROLE_MAP),
    ROW(DETAIL, N_("How many of its pixels lie along one of the screen’s, for fine text."), "detail", KINDS_NUMBER),
    ROW(FOLLOW, N_("A sprite whose center the camera keeps in the middle of the screen, until it is NOTHING or the camera is set."),
        "follow", KINDS_NUMBER | KINDS_NOTHING),
    ROW(LIMITS, N_("(x, y, width, height): the part of the world that a following camera stays inside."), "limits", KINDS_QUAD),
    ROW(PAUSED, N_("Whether its behaviors, particles and tile animations are held, and those of its sprites."), "paused", KINDS_NUMBER),
    ROW(TITLE, N_("The title of the window."), "title", KINDS_STRING),
    ROW(FULLSCREEN, N_("Whether the game fills the display."), "fullscreen", KINDS_NUMBER),
    ROW(WHOLE_PIXELS, N_("Whether a player enlarges the picture only by whole numbers, and not to fill its window."), "whole_pixels", KINDS_NUMBER),
    ROW(POINTER, N_("Whether the mouse pointer shows over the game."), "pointer", KINDS_NUMBER),
    ROW(SHADER, N_("The name of its shader, or \"\" for none."), "shader", KINDS_STRING, ROLE_SHADER),
    ROW(CHAIN, N_("The name of its shader, a list of them to run one after the other, or \"\" for none."),
        "shader", KINDS_STRING | KINDS_LIST, ROLE_SHADER),
    ROW(STOP, N_("Stops the behavior of that name where it is."), "stop", KINDS_STRING, ROLE_BEHAVIOR),
    ROW(SHADER_PARAMS, N_("Its own values for the shader’s parameters, such as {amount: 0.5}."), "shader_params", KINDS_MAP),
    ROW(BEHAVIOR, N_("Starts the behavior of that name; \"\" stops them all. It reads as the latest that is running."),
        "behavior", KINDS_STRING, ROLE_BEHAVIOR),
    MEASURE(WIDTH, N_("The width of the upright box round what can be hit."), "width", KINDS_NUMBER),
    MEASURE(HEIGHT, N_("The height of that box."), "height", KINDS_NUMBER),
    MEASURE(LEFT, N_("The x of that box’s left edge."), "left", KINDS_NUMBER),
    MEASURE(RIGHT, N_("The x of that box’s right edge."), "right", KINDS_NUMBER),
    MEASURE(TOP, N_("The y of that box’s top edge."), "top", KINDS_NUMBER),
    MEASURE(BOTTOM, N_("The y of that box’s bottom edge."), "bottom", KINDS_NUMBER),
    MEASURE(CENTER, N_("The middle of that box."), "center", KINDS_PAIR),
};

static const Property layer_angle = {{"angle", KINDS_NUMBER, ROLE_DEGREES}, PROPERTY_ANGLE,
    N_("How far its map, sprites and new drawing are turned about the middle of the screen, in degrees clockwise.")};

#define P(id) &properties[PROPERTY_##id]
#define LOOKS P(SCALE), P(ANGLE), P(ORIGIN), P(FLIP_X), P(FLIP_Y), P(COLOR), P(ALPHA), P(OVERLAY), \
              P(BLEND), P(LAYER), P(SHADER), P(SHADER_PARAMS), P(PADDING)
#define LETTERING P(FONT), P(SIZE), P(ALIGN), P(WRAP), P(TEXT_COLOR), P(TEXT_OUTLINE)

const Property *const sprite_properties[] = {
    P(IMAGE), P(FRAME), P(X), P(Y), P(POSITION), P(Z), P(VISIBLE), LOOKS, P(TEXT), LETTERING,
    P(BEHAVIOR), P(STOP), P(GROUP), P(SHAPE), P(HITBOX),
    P(WIDTH), P(HEIGHT), P(LEFT), P(RIGHT), P(TOP), P(BOTTOM), P(CENTER), NULL};
const Property *const layer_properties[] = {
    P(CAMERA), P(FOLLOW), P(LIMITS), P(ZOOM), &layer_angle, P(PAUSED),
    P(MAP), P(VISIBLE), P(ALPHA), P(BLEND), P(DETAIL), P(CHAIN), P(SHADER_PARAMS),
    P(BEHAVIOR), P(STOP), NULL};
const Property *const screen_properties[] = {
    P(CHAIN), P(SHADER_PARAMS), P(BEHAVIOR), P(STOP), P(TITLE), P(FULLSCREEN), P(POINTER),
    P(WHOLE_PIXELS), NULL};
const Property *const image_properties[] = {P(FRAME), LOOKS, NULL};
const Property *const text_properties[] = {LETTERING, LOOKS, NULL};
/* clang-format on */

bool
target_has(const Engine *engine, Target target, PropertyId id)
{
  const Property *const *list = target.sprite ? sprite_properties
                                : target.layer == &screen_of(engine)->layers[LAYER_COUNT]
                                    ? screen_properties
                                    : layer_properties;
  while (*list && (*list)->id != (int)id)
    list++;
  return *list;
}
