#include "base/number.h"
#include "engine/assets.h"
#include "engine/world/assign.h"
#include "engine/world/camera.h"

static bool
set_screen_size(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Problem problem;
  for (size_t i = 0; i < 2; i++)
    if (!(call->arguments[i].number >= 1 && call->arguments[i].number < LIMIT_PICTURE_SIDE + 1))
      return native_fail_argument(
          call, i, _("each side of the screen is from 1 to %d pixels, and not %s"),
          LIMIT_PICTURE_SIDE, number_format(call->arguments[i].number).text);

  if (!screen_set_size(engine, (int)call->arguments[0].number, (int)call->arguments[1].number,
                       &problem))
    return native_fail(call, "%s", problem.message);
  return target_take(call, (Target){.layer = &screen_of(engine)->layers[LAYER_COUNT]});
}

static bool
screen_size(NativeCall *call)
{
  const Screen *screen = screen_of(engine_of(call));
  return native_give(call, value_pair(screen->width, screen->height));
}

static Layer *
layer_argument(NativeCall *call, size_t index)
{
  Problem problem;
  if (layers_check_number(call->arguments[index].number, &problem))
    return &screen_of(engine_of(call))->layers[(int)call->arguments[index].number];
  native_fail_argument(call, index, "%s", problem.message);
  return NULL;
}

static bool
choose_layer(NativeCall *call)
{
  Screen *screen = screen_of(engine_of(call));
  const Layer *layer = layer_argument(call, 0);
  if (!layer)
    return false;
  screen->pen_layer = (int)(layer - screen->layers);
  screen->pen_image = NULL;
  return true;
}

static bool
choose_image(NativeCall *call)
{
  Engine *engine = engine_of(call);
  Problem problem;
  return assets_check_image(assets_of(engine), native_text(call, 0), &screen_of(engine)->pen_image,
                            &problem) ||
         native_fail_argument(call, 0, "%s", problem.message);
}

static bool
convert(NativeCall *call, Point (*through)(const Pen *pen, Point place))
{
  Engine *engine = engine_of(call);
  const Layer *layer = layer_argument(call, 1);
  if (!layer)
    return false;
  Point camera = layer_camera(engine, layer);
  Pen pen = {engine_scene(engine), .camera_x = camera.x, .camera_y = camera.y};
  pen_set_view(&pen, layer->zoom, layer->angle);
  Point place = through(&pen, point_of(call->arguments[0]));
  return native_give(call, value_pair(place.x, place.y));
}

static bool
to_world(NativeCall *call)
{
  return convert(call, pen_to_world);
}

static bool
to_screen(NativeCall *call)
{
  return convert(call, pen_to_screen);
}

static bool
set_layer(NativeCall *call)
{
  Layer *layer = layer_argument(call, 0);
  return layer && target_take(call, (Target){.layer = layer});
}

static bool
read_layer(NativeCall *call)
{
  Layer *layer = layer_argument(call, 0);
  return layer && native_give(call, target_get(engine_of(call), (Target){.layer = layer},
                                               (PropertyId)call->asked->id));
}

static bool
set_screen(NativeCall *call)
{
  return target_take(call, (Target){.layer = &screen_of(engine_of(call))->layers[LAYER_COUNT]});
}

#define NUMBER "n", KINDS_NUMBER
#define VIEW "SET LAYER 0 !! camera((100, 0)) zoom(2)\n"

static const Builtin builtins[] = {
    {"SCREEN", GAME_COMMAND, .arguments = {{"width", KINDS_NUMBER}, {"height", KINDS_NUMBER}},
     .properties = screen_properties, .call = set_screen_size,
     .help =
         N_("Sets the size of the picture in pixels: 320 by 240 at first. A new size empties the "
            "canvases. A window enlarges it by a whole number."),
     .example = "SCREEN 160, 90 !! title(\"Small\")\nCIRCLE (80, 45), 30\n"},
    {"SET SCREEN", GAME_COMMAND, .properties = screen_properties, .call = set_screen,
     .help = N_(
         "Changes the window, or gives the whole picture a shader, which sees all the layers over black."),
     .example = "SET SCREEN !! title(\"Starfall\") pointer(FALSE)\n"},
    {"SCREEN_SIZE", .form = BUILTIN_VALUE, .flags = BUILTIN_IN_PROGRAM | BUILTIN_PURE,
     .result = KINDS_PAIR, .call = screen_size,
     .help = N_("The width and height that SCREEN has set."),
     .example = "SCREEN 200, 100\nPRINT SCREEN_SIZE / 2 ' expect: (100, 50)\n"},
    {"SET LAYER", GAME_COMMAND, .arguments = {{NUMBER}}, .properties = layer_properties,
     .call = set_layer,
     .help = N_(
         "Changes one of the layers 0 to 7. Each has a canvas, with its map and then its sprites over that."),
     .example = "RECT (20, 20), (100, 60) !! color(#40A0FF)\nSET LAYER 0 !! alpha(0.5)\n"},
    {"LAYER", GAME_COMMAND, .arguments = {{NUMBER}}, .call = choose_layer,
     .help = N_("Chooses the layer that drawing goes to: 0 at first. Higher ones are in front."),
     .example = "LAYER 1\nTEXT (20, 20), \"in front\"\nLAYER 0\nCLS #203050\n"},
    {"LAYER", .form = BUILTIN_OBJECT, .flags = GAME_FLAGS, .arguments = {{NUMBER}},
     .result = KINDS_ANY, .properties = layer_properties, .setter = &builtins[3],
     .call = read_layer,
     .help = N_("Reads or sets one property of a layer, which is named after a dot."),
     .example = "LAYER(0).camera += (4, 0)\nPRINT LAYER(0).camera ' expect: (4, 0)\n"},
    {"DRAWON", GAME_COMMAND, .arguments = {{"image", KINDS_STRING, ROLE_IMAGE}},
     .call = choose_image,
     .help = N_(
         "Sends drawing to an image, until the next DRAWON or LAYER. Sprites that show it change at once."),
     .example =
         "MAKEIMAGE \"ball\", (17, 17)\nDRAWON \"ball\"\nCIRCLE (8, 8), 8 !! color(#FF0000)\nLAYER 0\n"
         "PUTIMAGE (20, 20), \"ball\" !! scale(4)\nPRINT IMAGEPIXEL(\"ball\", (8, 8)) ' expect: (1, 0, 0, 1)\n"},
    {"TOWORLD", GAME_QUESTION, .arguments = {{"point", KINDS_PAIR}, {"layer", KINDS_NUMBER}},
     .result = KINDS_PAIR, .call = to_world,
     .help =
         N_("The place in a layer’s world that is seen at a point of the screen, such as MOUSE."),
     .example = VIEW "PRINT TOWORLD((180, 120), 0) ' expect: (270, 120)\n"},
    {"TOSCREEN", GAME_QUESTION, .arguments = {{"point", KINDS_PAIR}, {"layer", KINDS_NUMBER}},
     .result = KINDS_PAIR, .call = to_screen,
     .help = N_("The point of the screen at which a place in a layer’s world is seen."),
     .example = VIEW "PRINT TOSCREEN((270, 120), 0) ' expect: (180, 120)\n"},
};

const Topic layers_topic = {N_("The screen and its layers"), builtins, COUNT_OF(builtins)};
