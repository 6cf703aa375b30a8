/* Polygons, outlines that can be hit, drawing on images, and the colors of text. */
#include "tests/engine/rig.h"
#include "tests/engine/seeks.h"

#define CARD "MAKEIMAGE \"card\", (8, 8) : DRAWON \"card\"\n"

/* Sprite 1 is a U that is open at the top, 12 wide. */
#define CUP                                                                        \
  BLOCK                                                                            \
  "ENABLE SPRITE 1 : SHOW SPRITE 1 !! shape([(0, 0), (2, 0), (2, 10), (10, 10),\n" \
  "(10, 0), (12, 0), (12, 12), (0, 12)])\n"

static const Case cases[] = {
    {"outline-against-each-shape",
     CUP "FOR EACH kind IN [\"box\", \"circle\", \"pixels\", [(0, 0), (4, 0), (4, 4), (0, 4)]]\n"
         "FOR EACH at IN [(4, 4), (6, 6), (7, 4), (4, 7)]\n"
         "SET SPRITE 0 !! shape(kind) position(at) : PRINT COLLIDES(0, 1); LEN(HITS(1));\n"
         "NEXT\n"
         "PRINT\n"
         "NEXT",
     "00001111 00001111 00001111 00001111"},
    {"outline-turns-and-flips",
     CUP "SET SPRITE 1 !! angle(90) scale(2) x(100)\n"
         "PRINT SPRITE(1).left; SPRITESAT((99, 2)); SPRITESAT((99, 12))\n"
         "SET SPRITE 0 !! shape([(0, 0), (1, 0), (0, 1)]) flip_x(TRUE)\n"
         "PRINT SPRITE(0).left; SPRITE(0).shape",
     "76[1][] 3[(0, 0), (1, 0), (0, 1)]"},
    {"crossed-outline", BLOCK "SET SPRITE 0 !! shape([(0, 0), (4, 4), (4, 0), (0, 9)])",
     "error: may not cross itself"},
    {"empty-outline", BLOCK "SET SPRITE 0 !! shape([])", "error: 3 or more points"},
    {"not-points", "POLYGON [(0, 0), 4]", "error: item 1 of the list is not a point"},
    {"line-with-one-point", "a = (1, 2) : LINE a", "error: LINE takes two points"},
    {"reading-what-was-drawn",
     CARD "SET LAYER 0 !! camera((5, 5)) zoom(3) : PSET (1, 1), #FF0000\n"
          "PRINT IMAGEPIXEL(\"card\", (1, 1)) : CLS : PRINT IMAGEPIXEL(\"card\", (1, 1))",
     "(1, 0, 0, 1) (0, 0, 0, 0)"},
    {"only-that-name-changes",
     "LOADIMG \"block.png\", \"a\" : LOADIMG \"block.png\", \"b\" : DRAWON \"a\" : CLS\n"
     "PRINT IMAGEPIXEL(\"a\", (0, 0)).a; IMAGEPIXEL(\"b\", (0, 0)).a\n"
     "LOADIMG \"block.png\", \"a\" : PRINT IMAGEPIXEL(\"a\", (0, 0)).a",
     "01 1"},
    {"digging-a-hole",
     BLOCK CARD
     "CLS #FFFFFF : ENABLE SPRITE 1 : SHOW SPRITE 1 !! image(\"card\") shape(\"pixels\")\n"
     "PRINT COLLIDES(0, 1) : RECT (0, 0), (4, 4) !! blend(\"erase\") : PRINT COLLIDES(0, 1)",
     "1 0"},
    {"blank-of-no-size", "MAKEIMAGE \"a\", (0, 5)", "error: from 1 to 4096"},
    {"unknown-image", CARD "DRAWON \"c\" + \"ord\"", "error: Did you mean “card”"},
    {"short-row-in-a-sheet", "MAKEIMAGE \"a\", [\"###\", \"####\", \"####\"] !! frames((2, 3))",
     "error: row 0 of the sheet is 3 letters long"},
    {"sheet-with-a-part-of-a-cell", "MAKEIMAGE \"a\", [\"###\", \"###\"] !! frames((2, 2))",
     "error: not a whole number"},
    {"own-names-come-first",
     "polygon 3 : drawon = 2 : PRINT drawon; toworld(1)\n"
     "SUB polygon(n) : PRINT n : END SUB\n"
     "FUNCTION toworld(n) : RETURN n : END FUNCTION",
     "3 21"},
};

static const PictureCase pictures[] = {
    {"placed-polygon",
     "POLYGON [(0, 0), (4, 0), (0, 2)] !! position((20, 20)) angle(90) scale((2, 4))", 1,
     "19,21=FFFFFF 14,20=FFFFFF 20,21=000000 14,26=000000"},
    {"joined-line", "LINE [(0, 0), (9, 0), (9, 9)] !! alpha(0.4)", 1,
     "9,0=666666 9,9=666666 5,5=000000"},
    {"sprite-follows-its-image",
     CARD "ENABLE SPRITE 0 : SHOW SPRITE 0 !! image(\"card\") : CLS #FF0000 : WAIT\n"
          "CLS #0000FF : PUTIMAGE (20, 0), \"card\" !! layer(1)\n"
          "MAKEIMAGE \"card\", (2, 2) : CLS #00FF00",
     2, "1,1=00FF00 3,3=000000 27,7=0000FF"},
    {"characters-share-a-frame",
     SHEET "MAKEMAP \"m\", [\"ab\"], \"sheet\", {a: 1, b: 1} : SET LAYER 0 !! map(\"m\")", 1,
     "1,1=00FF00 3,1=00FF00 5,1=000000"},
    {"label-in-the-middle",
     "MAKEIMAGE \"button\", (40, 30) : ENABLE SPRITE 0\n"
     "SHOW SPRITE 0 !! image(\"button\") origin(\"center\") position((50, 50)) text(\"█\") align(\"center\")",
     1, "50,45=FFFFFF 50,54=FFFFFF 50,44=000000 50,55=000000 30,38=000000"},
    {"text-apart-from-its-image",
     BLOCK
     "SET SPRITE 0 !! scale(4) color(#0000FF) text(\"|\") text_color(#00FF00) text_outline(#FF0000)",
     1, "1,9=00FF00 5,9=FF0000 13,9=0000FF"},
};

static void
test_rewinding(void)
{
  g_autoptr(Rig) rig =
      rig_new_with(CARD "SCREEN 32, 32\n"
                        "DO\n"
                        "IF FRAME = 50 THEN MAKEIMAGE \"card\", (5, 9)\n"
                        "DRAWON \"card\" : PSET (RND(8), RND(8)), RGB(RND(), RND(), 1)\n"
                        "seen += IMAGEPIXEL(\"card\", (2, 2)).r\n"
                        "LAYER 0 : PUTIMAGE (RND(30), RND(30)), \"card\"\n"
                        "LOOP",
                   NULL, (EngineOptions){.live = true});
  assert_seeks_agree(rig->engine, 120, 8);
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_cases("/drawing", cases, G_N_ELEMENTS(cases));
  rig_add_pictures("/drawing", pictures, G_N_ELEMENTS(pictures));
  g_test_add_func("/drawing/rewinding", test_rewinding);
  return rig_run_tests();
}
