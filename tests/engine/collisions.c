#include "tests/engine/rig.h"

/* Sprites 0 and 1 are blocks of 4 × 4; "at" prints whether they touch with 1 at that place. */
#define PAIR                                              \
  BLOCK                                                   \
  "ENABLE SPRITE 1 : SHOW SPRITE 1 !! image(\"block\")\n" \
  "SUB at(x, y) : SET SPRITE 1 !! x(x) y(y) : ASSERT COLLIDES(0, 1) = COLLIDES(1, 0) : PRINT COLLIDES(0, 1); : END SUB\n"
#define CORNER "MAKEIMAGE \"corner\", [\"####\", \"#...\", \"#...\", \"#...\"]\n"

static const Case cases[] = {
    {"edges-do-not-touch", PAIR "at 4, 0 : at 3.99, 0 : at -4, 0 : at 3, -3 : at 0, 4", "01010"},
    {"image-is-made-again",
     "MAKEIMAGE \"a\", (4, 4) : SHOW SPRITE NEWSPRITE() !! image(\"a\")\n"
     "PRINT LEN(SPRITESAT((90, 2)));\n"
     "MAKEIMAGE \"a\", (99, 4) : PRINT LEN(SPRITESAT((90, 2)));\n"
     "MAKEIMAGE \"a\", (99, 4) !! origin((200, 0)) : PRINT LEN(SPRITESAT((-190, 2)));",
     "011"},
    {"circles",
     PAIR
     "SET SPRITE 0 !! shape(\"circle\") : SET SPRITE 1 !! shape(\"circle\") : at 3, 3 : at 2.8, 2.8 : at 4, 0",
     "010"},
    {"circle-and-box",
     PAIR "SET SPRITE 0 !! shape(\"circle\") : at 3.5, 3.5 : at 3.3, 3.3 : at 3.9, 0", "011"},
    {"turned-box",
     PAIR
     "SET SPRITE 0 !! origin(\"center\") angle(45) : at 2, 2 : at 1.3, 1.3 : at 2.7, -2 : at 2.9, -2",
     "0110"},
    {"hitbox-is-mirrored",
     PAIR
     "SET SPRITE 0 !! hitbox((0, 0, 1, 4)) : at 2, 0 : SET SPRITE 0 !! flip_x(TRUE) : at 2, 0 : at -2, 0",
     "010"},
    {"pixels",
     PAIR CORNER
     "SET SPRITE 0 !! image(\"corner\") shape(\"pixels\") : at 1, 1 : at 0, 1 : at 1, 0\n"
     "SET SPRITE 0 !! flip_x(TRUE) : at 1, 1 : at -1, 1\n"
     "SET SPRITE 0 !! flip_x(FALSE) scale(2) : at 2, 2 : at 1, 2\n"
     "SET SPRITE 0 !! scale(1) origin(\"center\") position((2, 2)) angle(180) : at -1, -1 : at 0, -1\n",
     "011100101"},
    {"pixels-with-pixels",
     PAIR CORNER "FOR n = 0 TO 1 : SET SPRITE n !! image(\"corner\") shape(\"pixels\") : NEXT\n"
                 "at 1, 1 : at -1, -1 : at 3, -3 : at 0.6, 0.6 : at 0.4, 0.4\n",
     "00101"},
    {"hidden-hit-nothing",
     PAIR
     "at 0, 0 : HIDE SPRITE 1 : at 0, 0 : PRINT HITS(0); HITS(1); SPRITESAT((1, 1)); COLLIDES(0, 0)",
     "10[][][0]0"},
    {"groups",
     PAIR
     "SET SPRITE 1 !! group(\"Foe\") : PRINT COLLIDES(0, \"foe\"); COLLIDES(1, \"foe\"); COLLIDES(0, \"never\"); HITS(0, \"FOE\")",
     "100[1]"},
    {"frontmost-first",
     PAIR
     "ENABLE SPRITE 2 : SHOW SPRITE 2 !! image(\"block\") z(-1) : SET SPRITE 0 !! layer(1) : PRINT SPRITESAT((0, 0)); SPRITESAT((4, 0))",
     "[0, 1, 2][]"},
    {"areas",
     PAIR
     "SET SPRITE 1 !! x(100) : PRINT SPRITESIN((200, 9), (-150, -9)); SPRITESNEAR((7, 8), 5); SPRITESNEAR((7, 8), 5.1); SPRITESIN((-1e9, -1e9), (2e9, 2e9))",
     "[1][][0][1, 0]"},
    {"follows-behaviors-and-images",
     PAIR "BEHAVIOR \"go\"\nUSE PROPERTY \"x\" !! to(500) duration(1)\nEND BEHAVIOR\n"
          "PRINT HITS(0) : SET SPRITE 1 !! behavior(\"go\") : WAIT : PRINT SPRITESAT((503, 3))\n"
          "MAKEIMAGE \"block\", [\"#\"] : PRINT SPRITESAT((503, 3))\n",
     "[1] [1] []"},
    {"other-not-enabled", PAIR "PRINT COLLIDES(0, 5)", "error: sprite 5 is not enabled"},

    /* The grid must find just what trying every pair finds, whatever is moved, grown or removed. */
    {"grid-agrees-with-pairs",
     BLOCK
     "shapes = [\"box\", \"circle\", \"pixels\"]\nFOR turn = 1 TO 1500\nn = INT(RND(150))\n"
     "IF RND() < 0.1 THEN DISABLE SPRITE n : CONTINUE\n"
     "ENABLE SPRITE n !! image(\"block\") visible(RND() < 0.9) position((RND(-200, 200), RND(-200, 200))) angle(RND(360))\n"
     "SET SPRITE n !! scale(2 ^ RND(-1, 5)) shape(shapes[RND(2.1)])\n"
     "IF RND() < 0.01 THEN SET SPRITE n !! scale((1e6, 1)) shape(\"box\")\n"
     "found = HITS(n) : total += LEN(found)\n"
     "FOR EACH other IN SPRITES() : ASSERT COLLIDES(n, other) = (FIND(found, other) >= 0) : NEXT\n"
     "NEXT\nPRINT total > 1000\n",
     "1"},
};

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  rig_add_cases("/collisions", cases, G_N_ELEMENTS(cases));
  return rig_run_tests();
}
