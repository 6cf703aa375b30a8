/* The built-ins that only shaders have, and those that mean something else there. */
#include "base/i18n.h"
#include "lang/shader/shader.h"

/* A whole program that shows a picture through a shader with these lines. */
#define EXAMPLE(uses, lines)                                                         \
  "SHADER \"demo\"\n" uses "    WHEN DRAWING\n" lines "    END WHEN\nEND SHADER\n\n" \
  "LOADIMG \"hero.png\", \"hero\"\nPUTIMAGE (96, 56), \"hero\" !! scale(8)\n"        \
  "SET LAYER 0 !! shader(\"demo\")\nPAUSE\n"

#define SHADER_VALUE .form = BUILTIN_VALUE, .flags = BUILTIN_IN_SHADER | BUILTIN_PURE
#define SHADER_FUNCTION .form = BUILTIN_FUNCTION, .flags = BUILTIN_IN_SHADER | BUILTIN_PURE

/* A shader has no strings, so there that kind stands for a picture. */
#define PICTURE "picture", KINDS_STRING

static const Builtin builtins[] = {
    {"UV", SHADER_VALUE, .result = KINDS_PAIR, .intrinsic = INTRINSIC_UV,
     .help = N_(
         "Where this pixel is: from (0, 0) at the top left of the layer, or of the sprite’s own image, to (1, 1) at the bottom right."),
     .example = EXAMPLE("", "        SET COLOR = RGB(UV.x, UV.y, 0.5)\n")},
    {"IMAGE", SHADER_VALUE, .result = KINDS_QUAD, .intrinsic = INTRINSIC_IMAGE,
     .help =
         N_("The color that this pixel has without the shader. It is the same as OWNTEXTURE(UV)."),
     .example = EXAMPLE("", "        SET COLOR = IMAGE.bgra\n")},
    {"OWNTEXTURE", SHADER_FUNCTION, .arguments = {{"uv", KINDS_PAIR}}, .result = KINDS_QUAD,
     .intrinsic = INTRINSIC_OWNTEXTURE,
     .help = N_(
         "The color of the layer or sprite at another place. Outside the picture, a layer gives its nearest edge and a sprite is transparent."),
     .example = EXAMPLE("", "        SET COLOR = OWNTEXTURE((UV.x, 1 - UV.y))\n")},
    {"TEXTURE", SHADER_FUNCTION, .arguments = {{PICTURE}, {"uv", KINDS_PAIR}}, .result = KINDS_QUAD,
     .intrinsic = INTRINSIC_TEXTURE,
     .help = N_(
         "The pixel of a picture at a place from (0, 0) to (1, 1), or outside that its nearest edge. A picture is a pass, a USE IMAGE parameter, OWN or BEHIND."),
     .example = EXAMPLE("    USE IMAGE paper DEFAULT \"hero\"\n",
                        "        SET COLOR = TEXTURE(paper, FRACT(UV * 10))\n")},
    {"SMOOTHTEXTURE", SHADER_FUNCTION, .arguments = {{PICTURE}, {"uv", KINDS_PAIR}},
     .result = KINDS_QUAD, .intrinsic = INTRINSIC_SMOOTHTEXTURE,
     .help = N_(
         "Like TEXTURE, but mixes the four nearest pixels, so that a small picture enlarges softly. Transparent pixels leave no dark fringe."),
     .example = EXAMPLE("", "        SET COLOR = SMOOTHTEXTURE(OWN, (UV - 0.5) / 8 + 0.5)\n")},
    {"TEXTURESIZE", SHADER_FUNCTION, .arguments = {{PICTURE}}, .result = KINDS_PAIR,
     .intrinsic = INTRINSIC_TEXTURESIZE,
     .help = N_(
         "The width and height of a picture, in its pixels. 1 / TEXTURESIZE(p) is the step from one of them to the next."),
     .example = EXAMPLE("    USE IMAGE paper DEFAULT \"hero\"\n",
                        "        SET COLOR = TEXTURE(paper, FRACT(UV * OWN_SIZE / "
                        "TEXTURESIZE(paper)))\n")},
    {"OWN", SHADER_VALUE, .result = KINDS_STRING, .intrinsic = INTRINSIC_OWN,
     .help = N_(
         "The layer or sprite without the shader, as a picture for TEXTURE, SMOOTHTEXTURE or a function."),
     .example = EXAMPLE("", "        SET COLOR = TEXTURE(OWN, (1 - UV.x, UV.y))\n")},
    {"BEHIND", SHADER_VALUE, .result = KINDS_STRING, .intrinsic = INTRINSIC_BEHIND,
     .help = N_(
         "The screen as it is drawn before this sprite or layer, over black, as a picture. Read it at SCREEN_UV."),
     .example = EXAMPLE(
         "", "        SET COLOR = MIX(1 - TEXTURE(BEHIND, SCREEN_UV), IMAGE, IMAGE.a).rgb\n")},
    {"SCREEN_UV", SHADER_VALUE, .result = KINDS_PAIR, .intrinsic = INTRINSIC_SCREEN_UV,
     .help = N_(
         "Where this pixel is on the screen, and so in BEHIND: from (0, 0) at the top left to (1, 1) at the bottom right."),
     .example = EXAMPLE("", "        SET COLOR = IMAGE * RGB(SCREEN_UV, 1)\n")},
    {"SHEET_UV", SHADER_VALUE, .result = KINDS_PAIR, .intrinsic = INTRINSIC_SHEET_UV,
     .help = N_(
         "Where this pixel is in the sprite’s whole sheet of frames, for reading a second sheet of the same layout, such as a normal map. Elsewhere it is UV."),
     .example = EXAMPLE("    USE IMAGE paint DEFAULT \"hero\"\n",
                        "        SET COLOR = IMAGE * TEXTURE(paint, SHEET_UV)\n")},
    {"PX", SHADER_FUNCTION,
     .arguments = {{"x", KINDS_NUMBER | KINDS_PAIR}, {"y", KINDS_NUMBER, .optional = true}},
     .result = KINDS_PAIR, .intrinsic = INTRINSIC_PX,
     .help = N_(
         "A distance in pixels, as a pair that can be added to UV. It takes two numbers or one pair."),
     .example = EXAMPLE("", "        SET COLOR = MIX(IMAGE, OWNTEXTURE(UV + PX(6, 0)), 0.5)\n")},
    {"OWN_SIZE", SHADER_VALUE, .result = KINDS_PAIR, .intrinsic = INTRINSIC_OWN_SIZE,
     .help = N_("The width and height of the layer, or of the sprite’s own image, in its pixels."),
     .example = EXAMPLE("", "        row = FLOOR(UV.y * OWN_SIZE.y)\n"
                            "        SET COLOR = IMAGE * (row MOD 2)\n")},
    {"SCREEN_SIZE", SHADER_VALUE, .result = KINDS_PAIR, .intrinsic = INTRINSIC_SCREEN_SIZE,
     .help = N_("The width and height of the screen, in pixels."),
     .example = EXAMPLE("", "        away = DISTANCE(UV * SCREEN_SIZE, SCREEN_SIZE / 2)\n"
                            "        SET COLOR = IMAGE * STEP(away, 50)\n")},
    {"ZOOM", SHADER_VALUE, .result = KINDS_NUMBER, .intrinsic = INTRINSIC_ZOOM,
     .help = N_("How many pixels of the window make one pixel of the screen, along each side."),
     .example = EXAMPLE("", "        inside = FLOOR(FRACT(UV * SCREEN_SIZE) * ZOOM)\n"
                            "        IF inside.y = 1 THEN SET COLOR = IMAGE * 0.7\n")},
    {"CAMERA", SHADER_VALUE, .result = KINDS_PAIR, .intrinsic = INTRINSIC_CAMERA,
     .help = N_(
         "The point of the world at the layer’s top left, for patterns that stay put while the camera moves."),
     .example = EXAMPLE("", "        world = UV * SCREEN_SIZE + CAMERA\n"
                            "        SET COLOR = RGB(FRACT(world / 32), 0.5)\n")},
    {"TIME", SHADER_VALUE, .result = KINDS_NUMBER, .intrinsic = INTRINSIC_TIME,
     .help = N_(
         "Seconds since the game began. In a shader it starts over every hour, so that it stays precise."),
     .example = EXAMPLE("", "        SET COLOR = IMAGE * (0.75 + 0.25 * SIN(TIME * 4))\n")},
    {"FRAME", SHADER_VALUE, .result = KINDS_NUMBER, .intrinsic = INTRINSIC_FRAME,
     .help = N_("The number of this frame, counting from 0."),
     .example = EXAMPLE("", "        SET COLOR = IMAGE * IIF(FRAME MOD 30 < 15, 1, 0.5)\n")},
    {"MOUSE", SHADER_VALUE, .result = KINDS_PAIR, .intrinsic = INTRINSIC_MOUSE,
     .help = N_("Where the mouse is, in screen pixels."),
     .example = EXAMPLE("", "        away = DISTANCE(SCREEN_UV * SCREEN_SIZE, MOUSE)\n"
                            "        SET COLOR = IMAGE * SMOOTHSTEP(300, 20, away)\n")},
    {"FWIDTH", SHADER_FUNCTION, .arguments = {{"x", KINDS_NUMERIC}}, .result = KINDS_NUMERIC,
     .intrinsic = INTRINSIC_FWIDTH,
     .help = N_(
         "How much a value changes from this pixel to the next across, plus to the next down. It makes edges that are one pixel soft at any size."),
     .example = EXAMPLE("", "        d = DISTANCE(UV * SCREEN_SIZE, (160, 120))\n"
                            "        SET COLOR = SMOOTHSTEP(80, 80 - FWIDTH(d), d)\n")},
    {"RND", SHADER_FUNCTION,
     .arguments = {{"a", KINDS_NUMBER | KINDS_PAIR}, {"b", KINDS_NUMBER, .optional = true}},
     .result = KINDS_NUMBER, .intrinsic = INTRINSIC_RND,
     .help = N_(
         "A number from 0 up to 1 that looks random, but is always the same for the same one or two numbers."),
     .example = EXAMPLE("", "        cell = FLOOR(UV * 40)\n"
                            "        SET COLOR = IMAGE * RND(cell.x, cell.y)\n")},
};

const Topic shading_topic = {N_("Shaders"), builtins, COUNT_OF(builtins)};
