#include "tests/engine/rig.h"

/* Starts a behavior of these lines on sprite 0, and prints a property in each frame. */
#define WATCH(lines, property, frames)                                                \
  SHEET "BEHAVIOR \"b\"\n" lines "\nEND BEHAVIOR\n"                                   \
        "ENABLE SPRITE 0 : SHOW SPRITE 0 !! behavior(\"b\") image(\"sheet\") x(10)\n" \
        "FOR i = 1 TO " #frames " : PRINT SPRITE(0)." property " : WAIT : NEXT\n"
#define SLIDE                                                                            \
  "BEHAVIOR \"slide\"\nUSE PROPERTY \"x\" !! start(0) to(8) duration(8)\nEND BEHAVIOR\n" \
  "ENABLE SPRITE 0 !! behavior(\"slide\")\n"

static const Case cases[] = {
    {"linear", WATCH("USE PROPERTY \"x\" !! start(0) to(1) duration(4)", "x", 6),
     "0 0.25 0.5 0.75 1 1"},
    {"from-where-it-is", WATCH("USE PROPERTY \"x\" !! to(12) duration(2)", "x", 3), "10 11 12"},
    {"by", WATCH("USE PROPERTY \"position\" !! by((2, -2)) duration(2)", "position", 3),
     "(10, 0) (11, -1) (12, -2)"},
    {"at-once", WATCH("USE PROPERTY \"x\" !! to(3) duration(0) repeat(TRUE)", "x", 1), "3"},
    {"one-after-another",
     WATCH("USE PROPERTY \"x\" !! by(2) duration(2)\n"
           "USE PROPERTY \"x\" !! by(-4) duration(2) delay(2)\n",
           "x", 6),
     "10 11 12 10 8 8"},
    {"later-line-written-first",
     WATCH("USE PROPERTY \"x\" !! by(-4) duration(2) delay(2)\n"
           "USE PROPERTY \"x\" !! by(2) duration(2)\n",
           "x", 6),
     "10 11 12 10 8 8"},
    {"twice", WATCH("USE PROPERTY \"x\" !! by(2) duration(2) repeat(2)", "x", 6),
     "10 11 10 11 12 12"},
    {"for-ever", WATCH("USE PROPERTY \"x\" !! by(2) duration(2) repeat(TRUE) yoyo(TRUE)", "x", 7),
     "10 11 12 11 10 11 12"},
    {"there-and-back", WATCH("USE PROPERTY \"x\" !! by(2) duration(1) yoyo(TRUE)", "x", 4),
     "10 12 10 10"},
    {"ease-in", WATCH("USE PROPERTY \"x\" !! by(4) duration(2) ease(\"in\")", "x", 3), "10 11 14"},
    {"ease-out", WATCH("USE PROPERTY \"x\" !! by(4) duration(2) ease(\"out\")", "x", 3),
     "10 13 14"},
    {"ease-both", WATCH("USE PROPERTY \"x\" !! by(32) duration(4) ease(\"inout\")", "x", 5),
     "10 15 26 37 42"},
    {"ease-back", WATCH("USE PROPERTY \"x\" !! by(1) duration(2) ease(\"back\")", "x", 3),
     "10 11.0875 11"},
    {"ease-bounce", WATCH("USE PROPERTY \"x\" !! by(16) duration(11) ease(\"bounce\")", "x", 12),
     "10 11 14 19 26 23 22 23 26 25 26 26"},
    {"ease-elastic", WATCH("USE PROPERTY \"x\" !! by(8) duration(2) ease(\"elastic\")", "x", 3),
     "10 19 18"},
    {"color", WATCH("USE PROPERTY \"color\" !! to(RGB(0, 1, 0)) duration(2)", "color", 2),
     "(1, 1, 1, 1) (0.5, 1, 0.5, 1)"},
    {"scale-to-a-pair", WATCH("USE PROPERTY \"scale\" !! to((3, 1)) duration(2)", "scale", 2),
     "(1, 1) (2, 1)"},
    {"frames-of-the-sheet", WATCH("USE FRAMES !! each(1) repeat(TRUE)", "frame", 6), "0 1 2 3 0 1"},
    {"frames-backward", WATCH("USE FRAMES !! start(2) to(1) duration(4)", "frame", 6),
     "2 2 1 1 1 1"},
    {"frames-listed", WATCH("USE FRAMES [3, 0, 2] !! each(1)", "frame", 4), "3 0 2 2"},
    {"then-hide", WATCH("USE FRAMES !! duration(2) then(\"hide\")", "visible", 3), "1 1 0"},
    {"then-disable",
     WATCH("USE FRAMES !! duration(2) then(\"disable\")", "x", 2) "PRINT ENABLED(0); BEHAVING(0)",
     "10 10 00"},
    {"naming-starts-over",
     SLIDE "WAIT 3 : SET SPRITE 0 !! behavior(\"slide\") : WAIT : PRINT SPRITE(0).x", "1"},
    {"naming-a-repeat-carries-on",
     WATCH("USE FRAMES !! each(1) repeat(TRUE)", "x",
           1) "SET SPRITE 0 !! behavior(\"b\") : PRINT SPRITE(0).frame",
     "10 1"},
    {"has-the-last-word", SLIDE "WAIT 3 : SET SPRITE 0 !! x(50) y(1) : PRINT SPRITE(0).position",
     "(3, 1)"},
    {"run-together-and-stop",
     SLIDE
     "BEHAVIOR \"fall\"\nUSE PROPERTY \"y\" !! to(30)\nEND BEHAVIOR\n"
     "SET SPRITE 0 !! behavior(\"fall\") : WAIT 2 : PRINT SPRITE(0).behavior; BEHAVING(0, \"Slide\")\n"
     "SET SPRITE 0 !! stop(\"slide\") : WAIT 2 : PRINT SPRITE(0).position; BEHAVING(0, \"slide\"); BEHAVING(0)\n"
     "SET SPRITE 0 !! behavior(\"\") : WAIT 2 : PRINT SPRITE(0).position; BEHAVING(0)\n",
     "fall1 (2, 4)01 (2, 4)0"},
    {"one-animation-at-a-time",
     WATCH(
         "USE FRAMES [1] !! repeat(TRUE)", "frame",
         1) "BEHAVIOR \"c\"\nUSE FRAMES [2] !! repeat(TRUE)\nEND BEHAVIOR\n"
            "SET SPRITE 0 !! behavior(\"c\") : WAIT : PRINT SPRITE(0).frame : SET SPRITE 0 !! behavior(\"b\") : WAIT : PRINT SPRITE(0).frame\n",
     "1 2 1"},
    {"reads-variables-at-its-start",
     "goal = 4\n" WATCH("USE PROPERTY \"y\" !! to(goal) duration(2)", "y",
                        1) "goal = 99 : WAIT 5 : PRINT SPRITE(0).y",
     "0 4"},
    {"on-a-layer",
     "BEHAVIOR \"pan\"\nUSE PROPERTY \"camera\" !! to((4, 0)) duration(4)\n"
     "USE PROPERTY \"alpha\" !! to(0) duration(2) then(\"hide\")\nEND BEHAVIOR\n"
     "SET LAYER 3 !! behavior(\"pan\")\nWHILE BEHAVING(\"layer 3\") : WEND\n"
     "PRINT FRAME; LAYER(3).camera; LAYER(3).alpha; LAYER(3).visible; BEHAVING(\"screen\")\n",
     "4(4, 0)000"},

    {"misspelt", SLIDE "SET SPRITE 0 !! behavior(\"sli\" + \"d\")", "error: Did you mean “slide”?"},
    {"no-such-property-on-a-layer", SLIDE "SET LAYER 0 !! behavior(\"slide\")",
     "error: cannot move here"},
    {"no-camera-on-a-sprite", WATCH("USE PROPERTY \"camera\" !! to((1, 1))", "x", 1),
     "error: a sprite has no"},
    {"no-frames-on-a-layer", WATCH("USE FRAMES", "x", 1) "SET LAYER 0 !! behavior(\"b\")",
     "error: only a sprite"},
    {"wrong-kind", WATCH("USE PROPERTY \"x\" !! to((1, 1))", "x", 1), "error: “x” takes a number"},
    {"to-and-by", WATCH("USE PROPERTY \"x\" !! to(1) by(1)", "x", 1), "error: Remove one"},
    {"negative-delay", WATCH("USE PROPERTY \"x\" !! delay(-1)", "x", 1),
     "error: cannot be below 0"},
    {"no-parameter", INK_SHADER WATCH("USE SHADER \"ink\" !! to(1)", "x", 1),
     "error: which parameter"},
    {"unknown-parameter", INK_SHADER WATCH("USE SHADER \"ink\" !! param(\"zzz\")", "x", 1),
     "error: no parameter “zzz”"},
    {"frames-not-numbers", WATCH("USE FRAMES [\"a\"]", "x", 1), "error: numbers of frames"},
    {"asking-about-nothing", "PRINT BEHAVING(\"layer 9\")", "error: a sprite’s number"},
    {"longest-animation", "DIM cells(63)\n" WATCH("USE FRAMES cells", "frame", 1), "0"},
    {"animation-past-limit", "DIM cells(64)\n" WATCH("USE FRAMES cells", "frame", 1),
     "error: from 1 to 64"},
};

static void
test_most_lines(void)
{
  for (int count = 256; count <= 257; count++) {
    g_autoptr(GString) text = g_string_new("ENABLE SPRITE 0 !! behavior(\"b\")\nBEHAVIOR \"b\"\n");
    for (int i = 0; i < count; i++)
      g_string_append(text, "USE PROPERTY \"x\" !! to(1)\n");
    g_autoptr(Rig) rig = rig_new(g_string_append(text, "END BEHAVIOR\n")->str, NULL);
    g_assert_cmpint(engine_run_frame(rig->engine), ==, count == 256 ? ENGINE_ENDED : ENGINE_FAILED);
  }
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_cases("/behaviors", cases, G_N_ELEMENTS(cases));
  g_test_add_func("/behaviors/most-lines", test_most_lines);
  return rig_run_tests();
}
