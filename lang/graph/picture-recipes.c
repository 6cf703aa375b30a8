#include "base/i18n.h"
#include "lang/graph/recipes.h"

#define CENTER TAKES(PAIR, N_("center"), "(0.5, 0.5)")
#define SOFTNESS TAKES(NUMBER, N_("softness"), "0.02")
#define A_COLOR TAKES(COLOR, N_("color"), "IMAGE")
#define A_PICTURE TAKES(PICTURE, N_("picture"), "OWN")
#define LAYERS(top)                                                  \
  {                                                                  \
    TAKES(COLOR, N_("base"), "IMAGE"), TAKES(COLOR, N_("top"), top), \
        TAKES(NUMBER, N_("opacity"), "1")                            \
  }

/* clang-format off */
const Recipe picture_recipes[] = {
  {GROUP_PATTERNS, N_("Noise"), "noise", GRAPH_NUMBER, "FRACTAL(uv * scale, octaves)",
   {TAKES_UV, TAKES(ANY, N_("scale"), "8"), TAKES(NUMBER, N_("octaves"), "4")},
   N_("Clouds. Each octave adds finer detail."), "fbm perlin simplex fractal musgrave texture"},
  {GROUP_PATTERNS, N_("Drifting Noise"), "drift", GRAPH_NUMBER, "NOISE(uv * scale, TIME * speed)",
   {TAKES_UV, TAKES(ANY, N_("scale"), "8"), TAKES(NUMBER, N_("speed"), "1")},
   N_("Soft blots that change as time goes by."), "value gradient animated"},
  {GROUP_PATTERNS, N_("Speckles"), "speckles", GRAPH_NUMBER, "RND(FLOOR(uv * count))",
   {TAKES_UV, TAKES(ANY, N_("count"), "16")},
   N_("Squares, each of a grey of its own."), "white random static hash"},
  {GROUP_PATTERNS, N_("Cells"), "cells", GRAPH_NUMBER, "CELLS(uv * scale)",
   {TAKES_UV, TAKES(ANY, N_("scale"), "6")},
   N_("The distance to the nearest of many scattered points."), "voronoi worley cellular"},
  {GROUP_PATTERNS, N_("Gradient"), "slope", GRAPH_NUMBER, "ROTATE(uv - 0.5, RAD(angle)).y + 0.5",
   {TAKES_UV, TAKES(NUMBER, N_("angle"), "0")},
   N_("Runs from 0 at the top to 1 at the bottom, or at any angle in degrees."), "linear"},
  {GROUP_PATTERNS, N_("Round Gradient"), "spot", GRAPH_NUMBER,
   "MAX(1 - DISTANCE(uv, center) / radius, 0)",
   {TAKES_UV, CENTER, TAKES(NUMBER, N_("radius"), "0.5")},
   N_("Fades from 1 at a point to 0 round it."), "radial spherical"},
  {GROUP_PATTERNS, N_("Sweep"), "sweep", GRAPH_NUMBER,
   "ATAN2(0.5 - uv.x, uv.y - 0.5) / (2 * PI) + 0.5", {TAKES_UV},
   N_("Runs from 0 to 1 round the middle, like the hand of a clock."), "angular conic gradient"},
  {GROUP_PATTERNS, N_("Checker"), "checks", GRAPH_NUMBER, "DOT(FLOOR(uv * count), (1, 1)) MOD 2",
   {TAKES_UV, TAKES(ANY, N_("count"), "8")},
   N_("Black and white squares by turns."), "checkerboard chess"},
  {GROUP_PATTERNS, N_("Stripes"), "stripes", GRAPH_NUMBER,
   "STEP(FRACT(ROTATE(uv, RAD(angle)).y * count), width)",
   {TAKES_UV, TAKES(NUMBER, N_("count"), "6"), TAKES(NUMBER, N_("width"), "0.5"),
    TAKES(NUMBER, N_("angle"), "0")},
   N_("Black and white bands, at any angle in degrees."), "bars scanlines"},
  {GROUP_PATTERNS, N_("Dots"), "dots", GRAPH_NUMBER, "STEP(LENGTH(FRACT(uv * count) - 0.5), radius)",
   {TAKES_UV, TAKES(ANY, N_("count"), "(8, 6)"), TAKES(NUMBER, N_("radius"), "0.3")},
   N_("Rows of dots. Wire a brightness to the radius for a printed look."), "halftone polka"},
  {GROUP_PATTERNS, N_("Ripples"), "ripples", GRAPH_NUMBER,
   "SIN(DISTANCE(uv, center) * frequency - TIME * speed) / 2 + 0.5",
   {TAKES_UV, CENTER, TAKES(NUMBER, N_("frequency"), "40"), TAKES(NUMBER, N_("speed"), "3")},
   N_("Rings that spread from a point."), "wave rings"},

  {GROUP_SHAPES, N_("Circle"), "disc", GRAPH_NUMBER,
   "SMOOTHSTEP(0, softness, radius - LENGTH((uv - center) * OWN_SIZE) / OWN_SIZE.y)",
   {TAKES_UV, CENTER, TAKES(NUMBER, N_("radius"), "0.35"), SOFTNESS},
   N_("1 inside a circle, and 0 outside it."), "ellipse disc sphere mask"},
  {GROUP_SHAPES, N_("Ring"), "ring", GRAPH_NUMBER,
   "SMOOTHSTEP(0, softness, width - ABS(LENGTH((uv - center) * OWN_SIZE) / OWN_SIZE.y - radius))",
   {TAKES_UV, CENTER, TAKES(NUMBER, N_("radius"), "0.35"), TAKES(NUMBER, N_("width"), "0.06"),
    SOFTNESS},
   N_("1 along the edge of a circle."), "donut annulus"},
  {GROUP_SHAPES, N_("Box"), "inside", GRAPH_NUMBER, "box(uv, center, size, corner, softness)",
   {TAKES_UV, CENTER, TAKES(PAIR, N_("size"), "(0.6, 0.5)"), TAKES(NUMBER, N_("corner"), "0.05"),
    SOFTNESS},
   N_("1 inside a rectangle, whose corners may be round."), "rectangle square rounded",
   "past = ABS(uv - center) - size / 2 + corner\n"
   "outside = LENGTH(MAX(past, 0)) + MIN(MAX(past.x, past.y), 0)\n"
   "RETURN SMOOTHSTEP(0, softness, corner - outside)"},
  {GROUP_SHAPES, N_("Line"), "stroke", GRAPH_NUMBER, "segment(uv, start, finish, width, softness)",
   {TAKES_UV, TAKES(PAIR, N_("start"), "(0.2, 0.8)"), TAKES(PAIR, N_("finish"), "(0.8, 0.2)"),
    TAKES(NUMBER, N_("width"), "0.05"), SOFTNESS},
   N_("1 along a line between two points."), "segment capsule",
   "way = finish - start\n"
   "along = CLAMP(DOT(uv - start, way) / DOT(way, way), 0, 1)\n"
   "RETURN SMOOTHSTEP(0, softness, width - DISTANCE(uv, start + way * along))"},
  {GROUP_SHAPES, N_("Polygon"), "shape", GRAPH_NUMBER, "polygon(uv, center, sides, radius, softness)",
   {TAKES_UV, CENTER, TAKES(NUMBER, N_("sides"), "6"), TAKES(NUMBER, N_("radius"), "0.3"), SOFTNESS},
   N_("1 inside a shape with equal sides."), "triangle hexagon",
   "away = (uv - center) * OWN_SIZE / OWN_SIZE.y\n"
   "slice = 2 * PI / sides\n"
   "turn = (ATAN2(away.x, away.y) + slice / 2) MOD slice - slice / 2\n"
   "RETURN SMOOTHSTEP(0, softness, radius - LENGTH(away) * COS(turn))"},

  {GROUP_COLOR, N_("Color Ramp"), "ramp", GRAPH_COLOR, "RAMP(value, gradient)",
   {TAKES(NUMBER, N_("value"), "UV.x"),
    TAKES(STOPS, N_("gradient"), "[#000000, #C81E00, #FFB400, #FFFFE6], [0, 0.35, 0.7, 1]")},
   N_("Turns a number into a color, along a gradient that you paint."),
   "colorramp sample map palette lookup fire"},
  {GROUP_COLOR, N_("Mix"), "mixed", GRAPH_COLOR, "MIX(first, second, amount)",
   {TAKES(NUMBER, N_("amount"), "0.5"), TAKES(COLOR, N_("first"), "IMAGE"),
    TAKES(COLOR, N_("second"), "#3584E4")},
   N_("Goes from the first color to the second as the amount goes from 0 to 1."),
   "lerp blend interpolate fog"},
  {GROUP_COLOR, N_("Tint"), "tinted", GRAPH_COLOR, "color * tint",
   {A_COLOR, TAKES(COLOR, N_("tint"), "#FFC080")},
   N_("Shows a color as if through stained glass."), "modulate"},
  {GROUP_COLOR, N_("Brightness"), "gray", GRAPH_NUMBER, "DOT(color.rgb, (0.3, 0.59, 0.11))",
   {A_COLOR}, N_("How light a color looks, from 0 to 1."), "gray grey grayscale luminance bw"},
  {GROUP_COLOR, N_("Hue"), "shifted", GRAPH_COLOR, "shift_hue(color, shift)",
   {A_COLOR, TAKES(NUMBER, N_("shift"), "0.3")},
   N_("Turns colors round the color wheel. 1 is once round."), "hsv rotate",
   "wheel = TOHSV(color)\n"
   "RETURN RGBA(HSV(FRACT(wheel.x + shift), wheel.y, wheel.z).rgb, color.a)"},
  {GROUP_COLOR, N_("Saturation"), "vivid", GRAPH_COLOR,
   "RGBA(MIX(DOT(color.rgb, (0.3, 0.59, 0.11)), color.rgb, amount), color.a)",
   {A_COLOR, TAKES(NUMBER, N_("amount"), "1.8")},
   N_("Makes colors greyer below 1, and stronger above."), "desaturate vibrance"},
  {GROUP_COLOR, N_("Contrast"), "stark", GRAPH_COLOR,
   "RGBA((color.rgb - 0.5) * amount + 0.5, color.a)", {A_COLOR, TAKES(NUMBER, N_("amount"), "1.8")},
   N_("Draws light and dark together below 1, and apart above."), "levels"},
  {GROUP_COLOR, N_("Exposure"), "lit", GRAPH_COLOR, "RGBA(color.rgb * amount, color.a)",
   {A_COLOR, TAKES(NUMBER, N_("amount"), "1.6")},
   N_("Makes a color darker below 1, and lighter above."), "brighten darken gain intensity"},
  {GROUP_COLOR, N_("Gamma"), "graded", GRAPH_COLOR, "RGBA(color.rgb ^ exponent, color.a)",
   {A_COLOR, TAKES(NUMBER, N_("exponent"), "2.2")},
   N_("Changes the middle tones, and leaves black and white."), "srgb linear"},
  {GROUP_COLOR, N_("Invert"), "inverse", GRAPH_COLOR, "RGBA(1 - color.rgb, color.a)", {A_COLOR},
   N_("Turns light into dark, and dark into light."), "negative"},
  {GROUP_COLOR, N_("Bright Parts"), "bright", GRAPH_COLOR,
   "RGBA(MAX(color.rgb - threshold, 0), color.a)", {A_COLOR, TAKES(NUMBER, N_("threshold"), "0.5")},
   N_("Keeps only the light above a threshold. Blur it and add it back for a bloom."),
   "bloom glow highlights"},
  {GROUP_COLOR, N_("Opacity"), "faded", GRAPH_COLOR, "color * (1, 1, 1, opacity)",
   {A_COLOR, TAKES(NUMBER, N_("opacity"), "0.5")},
   N_("Lets what is behind show through."), "alpha transparent"},
  {GROUP_COLOR, N_("Cut Out"), "cut", GRAPH_COLOR, "color * (1, 1, 1, STEP(level, mask))",
   {A_COLOR, TAKES(NUMBER, N_("mask"), "UV.x"), TAKES(NUMBER, N_("level"), "0.45")},
   N_("Makes the picture clear where a mask is below a level."),
   "dissolve alpha clip scissor discard"},
  {GROUP_COLOR, N_("Edge Glow"), "glowing", GRAPH_COLOR,
   "MIX(RGBA(glow.rgb, color.a), color, SMOOTHSTEP(0, width, mask - level))",
   {A_COLOR, TAKES(NUMBER, N_("mask"), "UV.x"), TAKES(NUMBER, N_("level"), "0.45"),
    TAKES(NUMBER, N_("width"), "0.1"), TAKES(COLOR, N_("glow"), "#FFB428")},
   N_("Lights the picture up where a mask comes down to a level."), "dissolve burn rim emission"},
  {GROUP_COLOR, N_("Grey"), "grey", GRAPH_COLOR, "RGB(value)", {TAKES(NUMBER, N_("value"), "UV.x")},
   N_("Makes a color of a number."), "gray"},
  {GROUP_COLOR, NULL, "solid", GRAPH_COLOR, "RGB(red, green, blue)",
   {TAKES(NUMBER, N_("red"), "1"), TAKES(NUMBER, N_("green"), "0.5"), TAKES(NUMBER, N_("blue"), "0")},
   .words = "combine compose color"},
  {GROUP_COLOR, NULL, "paint", GRAPH_COLOR, "RGBA(red, green, blue, alpha)",
   {TAKES(NUMBER, N_("red"), "1"), TAKES(NUMBER, N_("green"), "0.5"), TAKES(NUMBER, N_("blue"), "0"),
    TAKES(NUMBER, N_("alpha"), "1")},
   .words = "combine compose color"},
  {GROUP_COLOR, N_("With Alpha"), "paint", GRAPH_COLOR, "RGBA(rgb, alpha)",
   {TAKES(TRIPLE, "rgb", "IMAGE.rgb"), TAKES(NUMBER, N_("alpha"), "IMAGE.a")},
   N_("Joins red, green and blue to an alpha. At first that is the picture’s own."), "set"},
  {GROUP_COLOR, NULL, "rainbow", GRAPH_COLOR, "HSV(hue, saturation, value)",
   {TAKES(NUMBER, N_("hue"), "UV.x"), TAKES(NUMBER, N_("saturation"), "1"),
    TAKES(NUMBER, N_("value"), "1")},
   .words = "hsv2rgb rainbow"},
  {GROUP_COLOR, NULL, "wheel", GRAPH_TRIPLE, "TOHSV(color)", {A_COLOR}, .words = "rgb2hsv separate"},

  {GROUP_BLENDING, N_("Blend: Normal"), "covered", GRAPH_COLOR, "over(base, top, opacity)",
   LAYERS("#3584E480"), N_("Lays one color over another, by its alpha."), "over alpha composite",
   "cover = top.a * opacity\n"
   "alpha = MIX(base.a, 1, cover)\n"
   "RETURN RGBA(MIX(base.rgb * base.a, top.rgb, cover) / alpha, alpha)"},
  {GROUP_BLENDING, N_("Blend: Add"), "added", GRAPH_COLOR, "base + (top.rgb * opacity, 0)",
   LAYERS("#804000"), N_("Adds the light of one color to another."), "additive linear dodge bloom"},
  {GROUP_BLENDING, N_("Blend: Multiply"), "shaded", GRAPH_COLOR,
   "base * (MIX(1, top.rgb, opacity), 1)", LAYERS("#FF8040"),
   N_("Darkens a color by another. White changes nothing."), "shadow"},
  {GROUP_BLENDING, N_("Blend: Screen"), "screened", GRAPH_COLOR,
   "MIX(base, (1, 1, 1, base.a), (top.rgb * opacity, 0))", LAYERS("#4060A0"),
   N_("Lightens a color by another, but never past white.")},
  {GROUP_BLENDING, N_("Blend: Overlay"), "overlaid", GRAPH_COLOR, "overlay(base, top, opacity)",
   LAYERS("#FF8040"), N_("Tints a color, and keeps its lights and shadows."), "soft hard light",
   "darker = 2 * base.rgb * top.rgb\n"
   "lighter = 1 - 2 * (1 - base.rgb) * (1 - top.rgb)\n"
   "both = MIX(darker, lighter, STEP(0.5, base.rgb))\n"
   "RETURN RGBA(MIX(base.rgb, both, opacity), base.a)"},
  {GROUP_BLENDING, N_("Blend: Darken"), "darkened", GRAPH_COLOR,
   "MIX(base, MIN(base, (top.rgb, 1)), opacity)", LAYERS("#808080"),
   N_("Takes the darker of two colors, part by part.")},
  {GROUP_BLENDING, N_("Blend: Lighten"), "lightened", GRAPH_COLOR,
   "MIX(base, MAX(base, (top.rgb, 0)), opacity)", LAYERS("#808080"),
   N_("Takes the lighter of two colors, part by part.")},
  {GROUP_BLENDING, N_("Blend: Difference"), "apart", GRAPH_COLOR,
   "MIX(base, ABS(base - (top.rgb, 0)), opacity)", LAYERS("#FFC000"),
   N_("Is black where two colors agree, and light where they differ."), "exclusion"},

  {GROUP_PICTURES, N_("Own Picture"), "pixel", GRAPH_COLOR, "OWNTEXTURE(uv)", {TAKES_UV},
   .words = "sample texture2d maintex screen"},
  {GROUP_PICTURES, N_("Sample"), "texel", GRAPH_COLOR, "TEXTURE(picture, uv)", {A_PICTURE, TAKES_UV},
   .words = "texture2d image nearest"},
  {GROUP_PICTURES, N_("Smooth Sample"), "texel", GRAPH_COLOR, "SMOOTHTEXTURE(picture, uv)",
   {A_PICTURE, TAKES_UV}, .words = "texture2d image bilinear"},
  {GROUP_PICTURES, N_("Blur"), "blurred", GRAPH_COLOR, "blur(picture, uv, radius)",
   {A_PICTURE, TAKES_UV, TAKES(NUMBER, N_("radius"), "4")},
   N_("Takes a picture out of focus, by so many pixels."), "gaussian soften bloom defocus",
   "FOR n = 1 TO 24\n"
   "\taside = ROTATE((radius, 0), n * 2.4) * SQRT(n / 24)\n"
   "\tseen = SMOOTHTEXTURE(picture, uv + PX(aside))\n"
   "\ttotal += (seen.rgb * seen.a, seen.a)\n"
   "NEXT\n"
   "RETURN RGBA(total.rgb / total.a, total.a / 24)"},
  {GROUP_PICTURES, N_("Motion Blur"), "streaked", GRAPH_COLOR, "streak(picture, uv, reach)",
   {A_PICTURE, TAKES_UV, TAKES(PAIR, N_("reach"), "(6, 0)")},
   N_("Smears a picture along one direction, by so many pixels."), "directional smear",
   "FOR n = -6 TO 6\n"
   "\tseen = SMOOTHTEXTURE(picture, uv + PX(reach * n / 6))\n"
   "\ttotal += (seen.rgb * seen.a, seen.a)\n"
   "NEXT\n"
   "RETURN RGBA(total.rgb / total.a, total.a / 13)"},
  {GROUP_PICTURES, N_("Outline"), "outlined", GRAPH_COLOR, "outline(picture, uv, ink, width)",
   {A_PICTURE, TAKES_UV, TAKES(COLOR, N_("ink"), "#FFE45C"), TAKES(NUMBER, N_("width"), "2")},
   N_("Draws a line round what is not clear. A sprite needs padding to have room for it."),
   "stroke border",
   "FOR n = 1 TO 8\n"
   "\taside = ROTATE((width, 0), n * PI / 4)\n"
   "\tnear = MAX(near, TEXTURE(picture, uv + PX(aside)).a)\n"
   "NEXT\n"
   "here = TEXTURE(picture, uv)\n"
   "RETURN MIX(ink * (1, 1, 1, near), here, here.a)"},
  {GROUP_PICTURES, N_("Edges"), "edge", GRAPH_NUMBER, "edges(picture, uv)", {A_PICTURE, TAKES_UV},
   N_("Is light where a picture’s color changes quickly."), "sobel detect sketch",
   "across = TEXTURE(picture, uv + PX(1, 0)) - TEXTURE(picture, uv - PX(1, 0))\n"
   "down = TEXTURE(picture, uv + PX(0, 1)) - TEXTURE(picture, uv - PX(0, 1))\n"
   "RETURN LENGTH(across) + LENGTH(down)"},
  {GROUP_PICTURES, N_("Normal from Height"), "normal", GRAPH_TRIPLE,
   "normal_of(picture, uv, strength)", {A_PICTURE, TAKES_UV, TAKES(NUMBER, N_("strength"), "4")},
   N_("Takes a picture’s lightness as hills, and gives the way that they face, for lighting."),
   "bump map emboss",
   "across = TEXTURE(picture, uv - PX(1, 0)) - TEXTURE(picture, uv + PX(1, 0))\n"
   "down = TEXTURE(picture, uv - PX(0, 1)) - TEXTURE(picture, uv + PX(0, 1))\n"
   "slope = (DOT(across.rgb, 1), DOT(down.rgb, 1)) / 3\n"
   "RETURN NORMALIZE((slope * strength, 1))"},
  {GROUP_PICTURES, N_("Color Fringe"), "fringed", GRAPH_COLOR, "fringe(picture, uv, reach)",
   {A_PICTURE, TAKES_UV, TAKES(PAIR, N_("reach"), "(3, 0)")},
   N_("Moves red one way and blue the other, as a cheap lens does."), "chromatic aberration",
   "here = TEXTURE(picture, uv)\n"
   "red = TEXTURE(picture, uv - PX(reach)).r\n"
   "blue = TEXTURE(picture, uv + PX(reach)).b\n"
   "RETURN RGBA(red, here.g, blue, here.a)"},
  {GROUP_PICTURES, NULL, "extent", GRAPH_PAIR, "TEXTURESIZE(picture)", {A_PICTURE},
   .words = "texel size"},

  {GROUP_PLACES, N_("Tile"), "tiled", GRAPH_PAIR, "FRACT(uv * count)",
   {TAKES_UV, TAKES(ANY, N_("count"), "3")}, N_("Repeats the picture."), "tiling repeat wrap mapping"},
  {GROUP_PLACES, N_("Scroll"), "scrolled", GRAPH_PAIR, "uv + TIME * speed",
   {TAKES_UV, TAKES(PAIR, N_("speed"), "(0, 0.3)")},
   N_("Slides the picture along as time goes by."), "panning panner offset flow"},
  {GROUP_PLACES, N_("Zoom"), "zoomed", GRAPH_PAIR, "(uv - center) / factor + center",
   {TAKES_UV, CENTER, TAKES(ANY, N_("factor"), "2")},
   N_("Enlarges the picture about a point."), "scaling mapping"},
  {GROUP_PLACES, N_("Rotate"), "turned", GRAPH_PAIR,
   "ROTATE((uv - center) * OWN_SIZE, RAD(angle)) / OWN_SIZE + center",
   {TAKES_UV, CENTER, TAKES(NUMBER, N_("angle"), "30")},
   N_("Turns the picture about a point, by so many degrees."), "rotator spin mapping"},
  {GROUP_PLACES, N_("Twirl"), "twirled", GRAPH_PAIR,
   "ROTATE(uv - center, twist * MAX(1 - DISTANCE(uv, center) / radius, 0)) + center",
   {TAKES_UV, CENTER, TAKES(NUMBER, N_("twist"), "4"), TAKES(NUMBER, N_("radius"), "0.5")},
   N_("Twists the picture like a whirlpool."), "swirl vortex"},
  {GROUP_PLACES, N_("Polar"), "polar", GRAPH_PAIR,
   "(ATAN2(uv.x - 0.5, uv.y - 0.5) / (2 * PI) + 0.5, LENGTH(uv - 0.5) * 2)", {TAKES_UV},
   N_("Wraps the picture round the middle: x is the angle, and y the distance."),
   "coordinates tunnel"},
  {GROUP_PLACES, N_("Pixelate"), "blocky", GRAPH_PAIR,
   "(FLOOR(uv * OWN_SIZE / size) + 0.5) * size / OWN_SIZE", {TAKES_UV, TAKES(ANY, N_("size"), "6")},
   N_("Makes the picture out of squares of so many pixels."), "mosaic snap"},
  {GROUP_PLACES, N_("Mirror"), "mirrored", GRAPH_PAIR, "center - ABS(uv - center)",
   {TAKES_UV, TAKES(PAIR, N_("center"), "(0.5, 1)")},
   N_("Reflects the picture to the right of a point and below it."), "flip kaleidoscope"},
  {GROUP_PLACES, N_("Wobble"), "wobbly", GRAPH_PAIR,
   "uv + SIN(uv.yx * frequency + TIME * speed) * strength",
   {TAKES_UV, TAKES(NUMBER, N_("frequency"), "16"), TAKES(NUMBER, N_("speed"), "2"),
    TAKES(ANY, N_("strength"), "0.03")},
   N_("Makes the picture sway as if under water."), "wave wavy"},
  {GROUP_PLACES, N_("Distort"), "bent", GRAPH_PAIR, "uv + (mask - 0.5) * strength",
   {TAKES_UV, TAKES(NUMBER, N_("mask"), "IMAGE.g"), TAKES(PAIR, N_("strength"), "(0.1, 0.1)")},
   N_("Pushes each place aside by a mask, such as noise."), "displace warp haze refraction"},
  {GROUP_PLACES, N_("Bulge"), "bulged", GRAPH_PAIR,
   "uv + (uv - 0.5) * (LENGTH(uv - 0.5) - 0.5) * strength",
   {TAKES_UV, TAKES(NUMBER, N_("strength"), "1.2")},
   N_("Swells the middle of the picture, as a lens does."), "spherize fisheye barrel pinch"},
  {GROUP_PLACES, NULL, "offset", GRAPH_PAIR, "PX(x, y)",
   {TAKES(NUMBER, "x", "1"), TAKES(NUMBER, "y", "0")}, .words = "pixels texel"},
  {0},
};
/* clang-format on */
