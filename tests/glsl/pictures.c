/* What each kind of GLSL file draws. */
#include "tests/glsl/trial.h"

#define ON_SPRITE(properties) \
  "CLS\nENABLE SPRITE 0\nSHOW SPRITE 0 !! image(\"quarters\") shader(\"a\") " properties "\n"

/* A Shadertoy export. Its code is inside JSON's quotes. */
#define EXPORT(tabs) "{\"ver\": \"0.1\", \"renderpass\": [" tabs "]}"
#define TAB(name, type, inputs, lines)                                                       \
  "{\"name\": \"" name "\", \"type\": \"" type "\", \"outputs\": [{\"id\": \"" name "\"}], " \
  "\"inputs\": [" inputs "], \"code\": \"void mainImage(out vec4 c, vec2 p) {\\n" lines "}\"}"
#define INPUT(channel, type, id, sampler)                                    \
  "{\"channel\": " #channel ", \"type\": \"" type "\", \"id\": \"" id "\", " \
  "\"filepath\": \"\\/media\\/a\\/" id "\", \"sampler\": {" sampler "}}"
#define COUNTER                                                 \
  TAB("Buffer A", "buffer", INPUT(0, "buffer", "Buffer A", ""), \
      "c = iFrame == 0 ? vec4(-1000, p, 0) : texelFetch(iChannel0, ivec2(p), 0) + vec4(1, 0, 0, 0);")

static const Trial shadertoy[] = {
    {"y-is-up-and-it-is-opaque",
     TOY("vec2 uv = p / iResolution.xy;\n"
         "c = vec4(texture(iChannel0, uv).r, p.y / 8.0, iChannelResolution[0].x / 16.0, 0.0);"),
     .pixels = "3,0=FFEF80 3,7=001080"},
    {"enlarged-pixels-stay-sharp",
     TOY("c = texture(iChannel0, p / iResolution.xy); c.g = iResolution.x / 255.0;"),
     .pixels = "5,11=FF1800 5,12=0018FF", .zoom = 3},
    {"slopes-point-up", TOY("c = vec4(dFdx(p.x), dFdy(p.y), 0, 1) * 0.4;"), .pixels = "2,2=666600"},
    {"a-place-that-is-no-number",
     TOY("c = texture(iChannel0, vec2(uintBitsToFloat(0x7FC00000u + uint(iFrame))));"),
     .pixels = "1,7=FF0000"},
    {"variables-start-at-zero", TOY("float sum; for (int i; i < 3; i++) sum += .2; c += sum;"),
     .pixels = "1,1=999999"},
    {"clock", TOY("c = vec4(iTime * 4.0, iFrame / 3, iDate.w * 8.0, 1);"), .pixels = "1,1=33FF66",
     .frames = 4},
    {"no-click-yet", TOY("c = vec4(iMouse == vec4(0));"), .pixels = "1,1=FFFFFF",
     .input = "0 mouse 3 3\n"},
    {"drag", TOY("c = vec4(iMouse.xy / 8.0, iMouse.zw == vec2(1.5, -5.5), 1);"),
     .pixels = "1,1=CF10FF", .frames = 3, .input = "0 mouse 1 2\n0 down mouse left\n2 mouse 6 7\n"},
    {"after-the-drag", TOY("c = vec4(iMouse.xy / 8.0, iMouse.z < 0.0, 1);"), .pixels = "1,1=30AFFF",
     .frames = 3, .input = "0 mouse 1 2\n0 down mouse left\n1 up mouse left\n2 mouse 6 7\n"},
    {"other-channels-repeat", TOY("c = texture(iChannel2, p / 2.0);"),
     ON_LAYER("iChannel2: \"quarters\""), "0,7=FF0000 1,7=00FF00 5,4=FFFFFF"},
    {"mipmaps", TOY("c = textureLod(iChannel1, vec2(0.25), 9.0);"),
     ON_LAYER("iChannel1: \"quarters\""), "1,1=808040"},
    {"a-level-for-each-distance", TOY("c = texture(iChannel1, p.x < 4.0 ? vec2(0.25) : p * 2.0);"),
     ON_LAYER("iChannel1: \"quarters\""), "1,1=FF0000 6,1=808040"},
    {"a-layer-in-a-channel",
     TOY("c = p.x < 4.0 ? texture(iChannel1, p / 8.0 + 3.0) : textureLod(iChannel1, p, 9.0);"),
     "LAYER 1\nCLS #000000\nSET LAYER 1 !! shader(\"a\") shader_params({iChannel1: \"layer 0\"})\n",
     "1,1=FF0000 1,6=0000FF 6,1=800080"},
    {"a-buffer-with-mipmaps",
     EXPORT(TAB("Buffer A", "buffer", "", "c = vec4(p.y < 2.0 ? -4.0 : 2.0, p.y / 8.0, 0, 0);") "," TAB(
         "Image", "image",
         INPUT(0, "buffer", "Buffer A", "\"filter\": \"mipmap\", \"wrap\": \"repeat\""),
         "c = vec4(textureLod(iChannel0, p, 3.0).x, texture(iChannel0, p / 8.0 - 2.0).y, texelFetch(iChannel0, ivec2(0), 1).y, 1);")),
     .pixels = "1,0=80EF20 1,7=801020"},
    {"noise-stands-in",
     TOY("vec4 a = texelFetch(iChannel1, ivec2(p), 0), b = texelFetch(iChannel1, ivec2(p) + 1, 0);\n"
         "c = vec4(a != b && textureSize(iChannel1, 0) == ivec2(256));"),
     .pixels = "1,1=FFFFFF"},
    {"packing",
     TOY("c = vec4(unpackHalf2x16(packHalf2x16(vec2(-0.2, 1e-5))) * vec2(-1, 4e4),\n"
         "  packHalf2x16(vec2(1, -2)) == 0xC0003C00u && packUnorm2x16(vec2(0, 1)) == 0xFFFF0000u &&\n"
         "  unpackSnorm2x16(packSnorm2x16(vec2(-1, 1))) == vec2(-1, 1), 1);"),
     .pixels = "1,1=3366FF"},
    {"constants-that-glslang-cannot-work-out",
     "const int N = 2; const float HALF = intBitsToFloat(0x3F000000), FIFTH = HALF * 0.4;\n"
     "const mat2 BACK =\n  inverse(mat2(5));\nconst float[N] BOTH = float[](FIFTH * 2.0, BACK[1].y);\n" TOY(
         "c = vec4(FIFTH, BOTH[0], BOTH[1], 1);"),
     .pixels = "1,1=336633"},
    {"words-of-later-versions-keep-their-meaning",
     TOY("float filter = 0.2; switch (iFrame) { case 0: c = vec4(filter); }"),
     .pixels = "1,1=333333"},
    {"a-port-with-its-own-uniforms",
     "#version 300 es\nprecision mediump float;\nuniform float iTime, gain = 0.4;\n"
     "uniform vec3 iResolution;\nout vec4 result;\n" TOY(
         "c = vec4(gain, iResolution.x / 8.0, 0, 1);") MAIN("mainImage(result, gl_FragCoord.xy);"),
     .pixels = "1,1=66FF00"},
    {"on-a-sprite", TOY("c = texture(iChannel0, p / iResolution.xy).bgra;"),
     ON_SPRITE("scale(4) color(#FF80FF)"), "3,3=000000 4,3=FF80FF 3,4=0000FF"},
    {"buffers-and-common-code",
     EXPORT(TAB(
         "Image", "image", INPUT(1, "buffer", "Buffer A", ""),
         "c = shown(texture(iChannel1, p / iResolution.xy)) + texture(iChannel0, vec2(0)) * 0.2;") "," COUNTER
                                                                                                   ", {\"type\": \"common\", \"code\": \"vec4 shown(vec4 v) { return vec4((v.x + 1000.) / 5., v.z / 8., 0, 0); }\"}"),
     "WAIT 5\n" ON_LAYER(""), "0,0=66EF33 0,23=661033", .frames = 8, .zoom = 3},
    {"buffers-on-the-screen",
     EXPORT(COUNTER "," TAB("Image", "image", INPUT(0, "buffer", "Buffer A", ""),
                            "c = vec4(texelFetch(iChannel0, ivec2(p), 0).yz == p);")),
     "SET SCREEN !! shader(\"a\")\n", "0,0=FFFFFF 23,23=FFFFFF", .zoom = 3},
    {"a-discarded-pixel-keeps-its-value",
     EXPORT(TAB("Buffer A", "buffer", "", "if (iFrame > 0) discard; c = vec4(0.4);") "," TAB(
         "Image", "image", INPUT(0, "buffer", "Buffer A", ""), "c = texture(iChannel0, p);")),
     .pixels = "1,1=666666", .frames = 3},
    {"a-texture-beside-the-export",
     "{\"Shader\": " EXPORT(
         TAB("Image", "image",
             INPUT(0, "texture", "quarters.png", "\"filter\": \"nearest\", \"vflip\": \"false\""),
             "c = texture(iChannel0, p / 8.0);")) "}",
     .pixels = "0,0=FF0000 7,7=FFFFFF"},
    {"keyboard-and-unread-music",
     EXPORT(TAB("Image", "image", INPUT(0, "keyboard", "k", "") "," INPUT(1, "music", "m", ""),
                "c = texelFetch(iChannel0, ivec2(36.0 + p.x, 0), 0);")),
     ON_LAYER("keys: [37]"), "0,0=000000 1,0=FF0000 2,0=000000"},
};

static const Trial transitions[] = {
    {"pictures-and-defaults",
     "uniform bool upward; // = true\nuniform ivec2 cut /* = ivec2(1, 2) */;\n"
     "vec4 transition(vec2 uv) {\n"
     "  return (upward ? uv.y : 0.0) < progress * cut.y * ratio ? getToColor(uv) : getFromColor(uv);\n}\n",
     ON_LAYER("before: \"green\", progress: 0.375"), "3,0=00FF00 3,3=FF0000 3,6=0000FF"},
    {"as-a-transition",
     "vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }",
     "WAIT\nTRANSITION \"a\", 5\nCLS #00FF00\n", "1,1=996600 1,6=006699", .frames = 4},
};

#define ISF(header) "/*{" header "}*/\n"
#define FILTER "{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}"

static const Trial isf[] = {
    {"inputs",
     ISF("\"INPUTS\": [" FILTER ", {\"NAME\": \"gain\", \"TYPE\": \"float\", \"DEFAULT\": 0.4},\n"
         "{\"NAME\": \"ink\", \"TYPE\": \"color\", \"DEFAULT\": [0, 1, 0, 1]},\n"
         "{\"NAME\": \"on\", \"TYPE\": \"bool\", \"DEFAULT\": 1.0}, {\"NAME\": \"n\", \"TYPE\": \"long\", \"VALUES\": [3]},]")
         MAIN(
             "vec4 texture = IMG_PIXEL(inputImage, gl_FragCoord.xy);\n"
             "if (on && n == 3) gl_FragColor = texture * gain + ink * step(0.5, isf_FragNormCoord.y);\n"
             "gl_FragColor.a = 1.0;"),
     .pixels = "3,1=66FF00 3,6=000066"},
    {"passes-with-sizes",
     ISF("\"INPUTS\": [" FILTER ", {\"NAME\": \"n\", \"TYPE\": \"float\", \"DEFAULT\": 2}],\n"
         "\"PASSES\": [{\"TARGET\": \"small\", \"WIDTH\": \"floor($WIDTH / $n)\", \"HEIGHT\": 1}, {}]")
         MAIN(
             "gl_FragColor = PASSINDEX == 0 ? IMG_THIS_PIXEL(inputImage) * 4.0\n"
             "  : IMG_THIS_PIXEL(small) * vec4(0.4, 0, 0.4, 1) + vec4(0, IMG_SIZE(small).x / 10.0, 0, 0);"),
     ON_LAYER("n: 3"), "1,1=663366 1,6=663366"},
    {"a-persistent-last-pass",
     ISF("\"PASSES\": [{\"TARGET\": \"sum\", \"PERSISTENT\": true, \"FLOAT\": true}]") MAIN(
         "gl_FragColor = IMG_THIS_PIXEL(sum) + vec4(0.2, 0.0, 0.001 * FRAMEINDEX * 100.0, 1.0);"),
     .pixels = "1,1=99004D", .frames = 3},
    {"version-1",
     ISF("\"PERSISTENT_BUFFERS\": [\"kept\"], \"PASSES\": [{\"TARGET\": \"kept\"}, {\"TARGET\": \"lost\"}, {}]")
         MAIN(
             "vec4 a = IMG_NORM_PIXEL(kept, vv_FragNormCoord), b = IMG_THIS_PIXEL(lost);\n"
             "gl_FragColor = PASSINDEX == 2 ? vec4(a.r, b.r, _kept_imgRect.z / 8.0, 1) : (PASSINDEX == 0 ? a : b) + 0.2;"),
     .pixels = "1,1=9933FF", .frames = 3},
    {"imported",
     ISF("\"IMPORTED\": {\"art\": {\"PATH\": \"quarters.png\"}}")
         MAIN("gl_FragColor = IMG_THIS_PIXEL(art);"),
     .pixels = "0,0=000000 0,7=FF0000"},
    {"varyings",
     ISF("") "varying vec2 beside[2];\n" MAIN("gl_FragColor = vec4(beside[1], beside[0].x, 1.0);"),
     .pixels = "0,0=20DF33 3,7=DF0033", .other_path = "a.vs",
     .other_text = "varying vec2 beside[2];\n" MAIN(
         "isf_vertShaderInit(); beside[0] = vec2(0.2);\n"
         "beside[1] = isf_FragNormCoord * vec2(2, 1) - vec2(0, 0.0625);")},
    {"moved-corners",
     ISF("\"INPUTS\": [" FILTER "]") MAIN("gl_FragColor = IMG_THIS_PIXEL(inputImage);"),
     .pixels = "1,1=000000 2,2=0000FF 5,5=FF0000 6,5=000000", .other_path = "a.vs",
     .other_text = MAIN("isf_vertShaderInit(); gl_Position.yw *= vec2(-1, 2);")},
    {"as-a-transition",
     ISF("\"INPUTS\": [{\"NAME\": \"startImage\", \"TYPE\": \"image\"}, {\"NAME\": \"endImage\", \"TYPE\": \"image\"},\n"
         "{\"NAME\": \"progress\", \"TYPE\": \"float\"}]")
         MAIN(
             "gl_FragColor = mix(IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress);"),
     "WAIT\nTRANSITION \"a\", 5\nCLS #00FF00\n", "1,1=996600", .frames = 4},
    {"a-bias",
     ISF("\"INPUTS\": [" FILTER "]") MAIN(
         "vec2 uv = isf_FragNormCoord;\n"
         "gl_FragColor = (IMG_NORM_PIXEL(inputImage, uv, -100.0) + texture2D(inputImage, uv, 9.0)\n"
         "  + IMG_PIXEL(inputImage, gl_FragCoord.xy, 0.0)) * 0.2; gl_FragColor.a = 1.0;"),
     .pixels = "1,1=990000 1,6=000099"},
    {"names-that-later-versions-took",
     ISF("\"INPUTS\": [{\"NAME\": \"smooth\", \"TYPE\": \"float\"}]") "#define flat 0.4\nstruct Cell { float filter; };\nfloat common(Cell case) { return case.filter; }\n" MAIN(
         "gl_FragColor = vec4(smooth, flat, common(Cell(0.6)), 1);"),
     ON_LAYER("smooth: 0.2"), "1,1=336699"},
    {"a-flat-varying", ISF("") "flat varying int n;\n" MAIN("gl_FragColor = vec4(n == 3);"),
     .pixels = "1,1=FFFFFF", .other_path = "a.vs",
     .other_text = "flat varying int n;\n" MAIN("isf_vertShaderInit(); n = 3;")},
    {"whole-numbers-as-on-macos", ISF("") MAIN("uint n = 2; gl_FragColor = vec4(n > 1);"),
     .pixels = "1,1=FFFFFF"},
};

static const Trial love[] = {
    {"words",
     "extern number gain = 0.4;\nextern vec3 inks[2];\nextern Image other;\n"
     "vec4 effect(vec4 color, Image texture, vec2 uv, vec2 place) {\n"
     "  return color * Texel(texture, uv) * vec4(inks[1] + inks[0], 1) + Texel(other, uv) * place.y / love_ScreenSize.y * gain;\n}",
     ON_LAYER("inks: [(0.2, 0, 1)], other: \"green\""), "1,0=330300 1,15=0063FF", .zoom = 2},
    {"position",
     "varying float height;\n#ifdef VERTEX\n"
     "vec4 position(mat4 transform, vec4 place) { height = place.y; place.x += 4.0; return transform * place; }\n"
     "#endif\n#ifdef PIXEL\n"
     "vec4 effect(vec4 color, Image tex, vec2 uv, vec2 place) { return Texel(tex, uv) + vec4(0, height / 8.0, 0, 0); }\n"
     "#endif\n",
     .pixels = "3,0=000000 4,0=FF1000 7,7=00EFFF"},
};

static const Trial bonsai[] = {
    {"package",
     BONSAI "vec4 read(texture2D t, sampler s) { return texture(sampler2D(t, s), vUv); }\n" MAIN(
         "vec4 own = getTexColor(vBytes, vUv);\n"
         "ivec2 texel = ivec2(vUv * vec2(textureSize(sampler2D(uTex, uNearestSampler), 0)));\n"
         "bool ok = own == texture(sampler2D(uTex, uDefaultSampler), vUv)\n"
         "  && own == texelFetch(sampler2D(uTex, uNearestSampler), texel, 0)\n"
         "  && own != textureOffset(sampler2D(uTex, uNearestSampler), vUv, ivec2(0, 4))\n"
         "  && distance(own, read(uFontTex, uLinearSampler)) < 0.01\n"
         "  && median(3.0, 1.0, 2.0) == 2.0 && hasFlag(5, 4) && !hasFlag(5, 2)\n"
         "  && vSize == vec2(8.0) && distance(vPosition.xy, vLocalUv * 8.0) < 0.01 && vParams.w == 4.0;\n"
         "oColor = mix(own * vColor, vColorOverride, vColorOverride.a) * float(ok);") "@end\n",
     ON_LAYER("params: (1, 2, 3, 4)"), "1,1=FF0000"},
    {"desktop-habits",
     BONSAI "uniform float amount = 0.4;\nfloat twice = amount * 2;\n" MAIN(
         "oColor = vec4(vec3(twice, amount, 0) / 2, 1);") "@end\n",
     .pixels = "1,1=663300"},
    {"as-people-write-them",
     "\uFEFF// gr\xF6\xDF"
     "e\r\n@header package shaders\r\n@include absent.glsl\r\n@vs vs\r\nin vec4 a; uniform float one; void main() {}\r\n@end\r\n"
     "@block tools\r\nfloat fifth() { return\u00A00.2f; }\r\n@end\r\n"
     "@fs other_name\r\n#version 450\r\n@include shader_fs_core.glsl\r\n@include_block tools\r\nuniform float one = 1;\r\n"
     "#define ONE \\\r\n one /* two\r\n*/ * 1\r\nin vec2 vUv; /* uniform float x;\r\n*/ layout(location = 0) out highp vec4 frag;\r\n"
     "void set(out vec4 c) { c = vec4(fifth(), ONE, 0, 1); }\r\nvoid main(void) { set(frag); }\r\n@end\r\n@program p vs fs",
     .pixels = "1,1=33FF00"},
    {"included-file", BONSAI "@include tools.glsl\n" MAIN("oColor = vec4(level);") "@end\n",
     .pixels = "1,1=404040", .other_path = "include/tools/tools.glsl",
     .other_text = "uniform float level = 0.5;"},
    {"blocks-and-own-textures",
     BONSAI
     "layout(binding = 1) uniform Knobs { float red; bool is_on; vec2 pairs[2]; };\n"
     "uniform More { int n; } more;\nlayout(binding = 2) uniform texture2D art;\nlayout(binding = 3) uniform sampler how;\n" MAIN(
         "oColor = vec4(red, is_on ? pairs[1].y : 0.0, more.n / 5.0, 1) * texture(sampler2D(art, how), vLocalUv);") "@end\n",
     ON_LAYER("red: 0.2, is_on: TRUE, pairs: [(0, 0), (0, 0.4)], n: 3, art: \"quarters\""),
     "4,3=336699 3,3=000000"},
    {"it-applies-the-color-itself", BONSAI MAIN("oColor = getTexColor(vBytes, vUv);") "@end\n",
     ON_SPRITE("color(#000000)"), "1,0=FFFFFF"},
    {"names-that-sheen-has-too",
     BONSAI
     "float sheen_time = 0.2, sheen_result = 0.4, a__b = 0.6;\nfloat sheen_shade() { return a__b; }\n" MAIN(
         "oColor = vec4(sheen_time, sheen_result, sheen_shade(), 1);") "@end\n",
     .pixels = "1,1=336699"},
    {"loops-are-bounded",
     BONSAI "#define FOREVER for (;;)\n" MAIN(
         "int n = 0;\nfor (int i = 0; i < 3 || false; i++) n++;\ndo n++; while (n < 5);\n"
         "FOREVER n++;\nwhile (true) n = 0;\noColor = vec4(n == 60000);") "@end\n",
     .pixels = "1,1=FFFFFF"},
    {"loops-that-only-look-short",
     BONSAI "void back(inout int i) { i = 0; }\n" MAIN(
         "for (int i = 0; i < 3; i++) i--;\nfor (int i = 0; i < 3; i++) back(i);\n"
         "for (int i = 0; i < 3; i++) for (int j = 0; j < 1; j++, i--) oColor.a = 1.0;\n"
         "int n = 0;\nfor (int i = -1; i <= 1; i++) n++;\noColor = vec4(n == 3);") "@end\n",
     .pixels = "1,1=FFFFFF"},
    {"short-loops-inside-each-other",
     BONSAI
     "#define TIMES for (int i = 0; i < 20; i++)\nint n = 0;\n"
     "void a() { TIMES TIMES n++; }\nvoid b() { TIMES TIMES a(); }\nvoid c() { TIMES TIMES b(); }\n" MAIN(
         "c();\noColor = vec4(n > 50000 && n < 60500);") "@end\n",
     .pixels = "1,1=FFFFFF"},
    {"discard", BONSAI MAIN("oColor = vec4(1); if (vLocalUv.x < 0.5) discard;") "@end\n",
     .pixels = "3,1=000000 4,1=FFFFFF"},
};

static void
test_common_tab_as_a_file(void)
{
  Trial trial = {.glsl = TOY(""),
                 .lines = "LOADSHADER \"toy/Image.glsl\", \"b\"\nSET LAYER 0 !! shader(\"b\")\n",
                 .pixels = "1,1=333333",
                 .other_path = "toy/Image.glsl",
                 .other_text = TOY("c = vec4(GREY);")};
  g_autoptr(MemoryFiles) files = trial_files(&trial);
  memory_files_put(files, "toy/Common.glsl", "#define GREY 0.2", -1);
  trial_check(&trial, files);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  trial_add_all("/glsl/shadertoy", shadertoy, COUNT_OF(shadertoy));
  g_test_add_func("/glsl/shadertoy/common-tab-as-a-file", test_common_tab_as_a_file);
  trial_add_all("/glsl/transitions", transitions, COUNT_OF(transitions));
  trial_add_all("/glsl/isf", isf, COUNT_OF(isf));
  trial_add_all("/glsl/love", love, COUNT_OF(love));
  trial_add_all("/glsl/bonsai", bonsai, COUNT_OF(bonsai));
  return trial_run_tests();
}
