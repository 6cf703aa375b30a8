#include "lang/syntax/advice.h"

#include <stdbool.h>
#include <string.h>

#include "base/i18n.h"
#include "base/memory.h"

#define CALLED (WORD_AS_COMMAND | WORD_AS_FUNCTION)
#define ANYWHERE (CALLED | WORD_AS_VALUE | WORD_IN_ODD_LINE)
#define COMMAND WORD_AS_COMMAND
#define FUNCTION WORD_AS_FUNCTION
#define VALUE WORD_AS_VALUE

static const struct {
  WordUse uses;
  const char *words; /* with spaces between them */
  const char *message;
} advice[] = {
    {ANYWHERE, "goto",
     N_("Sheen has no GOTO. Repeat with DO … LOOP or WHILE … WEND, choose with IF, and leave a loop with EXIT")},
    {ANYWHERE, "gosub",
     N_("Sheen has no GOSUB. Put those lines between SUB name() and END SUB, and call it by its name")},
    {ANYWHERE, "data read restore",
     N_("Sheen has no DATA, READ or RESTORE. Write a list instead, as in values = [1, 2, 3]")},
    {ANYWHERE, "as",
     N_("Sheen needs no types, since a variable can hold any value. Leave out AS and the type")},
    {ANYWHERE, "type", N_("Sheen has no TYPE. Write a map instead, as in hero = {x: 0, lives: 3}")},
    {ANYWHERE, "def func",
     N_("write a routine as FUNCTION name(a, b) … END FUNCTION, or as SUB … END SUB")},
    {ANYWHERE, "declare",
     N_("Sheen needs no DECLARE, since a routine can be called before its definition. Remove this line")},
    {ANYWHERE, "shared static common",
     N_("to share a variable with routines, declare it at the top level with GLOBAL")},
    {ANYWHERE, "redim",
     N_("Sheen has no REDIM. Use DIM again for a new list, or PUSH to make one longer")},
    {ANYWHERE | WORD_BEFORE_ODD_WORD, "input inkey$ input$",
     N_("a game reads the keyboard while it runs. Use KEY(\"left\") or KEYPRESSED(\"space\") in a DO loop")},
    {ANYWHERE, "sleep delay _delay",
     N_("use WAIT with a number of frames; WAIT 60 lasts one second")},
    {ANYWHERE, "locate",
     N_("PRINT writes to the console. To write on the picture, use TEXT (x, y), \"words\"")},
    {ANYWHERE, "break", N_("leave a loop with EXIT FOR, EXIT DO or EXIT WHILE")},
    {ANYWHERE, "elif elsif", N_("a further condition is written ELSEIF")},
    {ANYWHERE, "null nil none", N_("the value that stands for no value is written NOTHING")},
    {COMMAND | WORD_STARTS_ODD_LINE, "repeat",
     N_("write DO, and close it with LOOP UNTIL and the condition")},
    {VALUE, "red green blue yellow black white",
     N_("colors have no names. Write one as #FF8000, or as RGB(1, 0.5, 0)")},
    {WORD_AS_TARGET, "mid mid$",
     N_("a string is not changed in place. Make a new one, as in s = LEFT(s, 2) + \"x\" + MID(s, 4)")},
    {FUNCTION, "rand random randint",
     N_("RND(a, b) is a random number from a up to b, and FLOOR(RND(1, 7)) throws a die")},
    {FUNCTION, "upper lower", N_("UCASE gives a string in capitals, and LCASE in small letters")},
    {CALLED, "append", N_("add an item to a list with PUSH(list, item)")},
    {COMMAND, "sound",
     N_("for a tone, write BEEP. For your own, make one with MAKESOUND or LOADSOUND, and play it with PLAYSOUND")},
    {COMMAND, "play", N_("make a tune with MAKESOUND, and play it with PLAYSOUND or PLAYMUSIC")},
    {COMMAND, "color palette",
     N_("each drawing command takes its own color, as in TEXT (8, 8), \"Hi\" !! color(#FF8000)")},
    {COMMAND, "paint",
     N_("Sheen has no flood fill. RECT, CIRCLE and POLYGON are drawn filled, in their color(…)")},
    {COMMAND, "draw",
     N_("draw with LINE, RECT, CIRCLE and POLYGON. For a routine of your own, write SUB draw() … END SUB")},
    {COMMAND | WORD_STARTS_ODD_LINE, "preset", N_("write PSET with the color of the background")},
    {COMMAND, "get put _putimage",
     N_("draw an image with PUTIMAGE, or move it about as a sprite with SET SPRITE")},
    {COMMAND, "view window width",
     N_("SCREEN sets the size of the picture, and SET LAYER 0 !! camera((x, y)) moves the view")},
    {COMMAND | WORD_STARTS_ODD_LINE, "open",
     N_("a game opens no files itself. Read one with LOADTEXT(\"talk.txt\") or LOADDATA(\"items.json\"), and keep saves with STORE and STORED")},
    {COMMAND | WORD_STARTS_ODD_LINE, "close",
     N_("there is no file to close, since LOADTEXT, LOADDATA and STORE each do all their work at once. Remove this line")},
    {COMMAND, "system stop quit", N_("to stop the program, write END")},
    {COMMAND, "erase", N_("to empty a list, write a = [], or DIM it again")},
    {COMMAND | WORD_STARTS_ODD_LINE, "option defint defsng deflng defdbl defstr",
     N_("Sheen needs no such settings: lists count from 0, and a variable can hold any value. Remove this line")},
    {COMMAND, "_limit _display pcopy",
     N_("a DO loop shows its picture 60 times a second by itself. Remove this line")},
    {CALLED, "peek poke", N_("Sheen has no PEEK or POKE. Keep values in a list or a map")},
    {FUNCTION, "tab spc",
     N_("a comma in PRINT puts a tab. To write at a place on the picture, use TEXT (x, y), \"words\"")},
    {FUNCTION, "space$ string$",
     N_("to fill a string up, cut it from a longer one, as in LEFT(name + \"          \", 10)")},
    {VALUE | WORD_BEFORE_ODD_WORD, "using",
     N_("to write a number in a fixed form, use FORMAT, as in FORMAT(7.125, \"000.00\")")},
    {VALUE | FUNCTION, "timer itime u_time", N_("the seconds since the game began are TIME")},
    {FUNCTION, "point",
     N_("IMAGEPIXEL gives the color of a pixel of an image, and COLLIDES tells whether sprites touch")},
    {FUNCTION, "ubound lbound", N_("a list counts from 0, and its last index is LEN(list) - 1")},
    {FUNCTION, "ltrim$ rtrim$ ltrim rtrim _trim$",
     N_("TRIM takes the spaces off both ends of a string")},
    {FUNCTION, "cint clng", N_("ROUND gives the nearest whole number")},
    {FUNCTION, "fix trunc",
     N_("FLOOR rounds down. To round towards 0, write SIGN(x) * FLOOR(ABS(x))")},
    {FUNCTION, "atn", N_("the arc tangent is ATAN, or ATAN2(y, x)")},
    {FUNCTION, "_rgb _rgb32 _rgba _rgba32",
     N_("write a color as #FF8000, or as RGB(1, 0.5, 0) with parts from 0 to 1")},
    {FUNCTION, "keydown _keydown _keyhit",
     N_("a game reads the keyboard while it runs. Use KEY(\"left\") or KEYPRESSED(\"space\") in a DO loop")},
    {WORD_IN_ODD_LINE, "xor shl shr",
     N_("for the bits of a number, use BITAND, BITOR and BITXOR, and shift them by multiplying or with \\")},
    {FUNCTION, "vec2 vec3 vec4 ivec2 ivec3 ivec4 float2 float3 float4",
     N_("a vector is just its numbers in brackets, as in (1, 2). Leave out the name before them")},
    {COMMAND | WORD_STARTS_ODD_LINE, "float int bool vec2 vec3 vec4 var",
     N_("a variable needs no type. Just set it, as in x = 1")},
    {FUNCTION, "float csng cdbl",
     N_("all numbers are of one kind, and need no converting. Leave this out")},
    {COMMAND | WORD_STARTS_ODD_LINE, "uniform",
     N_("a shader’s parameter is written USE NUMBER name DEFAULT 1, or with VECTOR, COLOR or IMAGE")},
    {COMMAND | VALUE, "discard",
     N_("to leave a pixel out, make it clear: SET COLOR = RGBA(0, 0, 0, 0)")},
    {FUNCTION, "lerp", N_("to blend two values, use MIX(a, b, amount)")},
    {FUNCTION, "saturate", N_("to keep a value between 0 and 1, write CLAMP(x, 0, 1)")},
    {FUNCTION, "fmod", N_("the remainder of a division is written a MOD b")},
    {FUNCTION, "radians degrees", N_("RAD turns degrees into radians, and DEG turns them back")},
    {FUNCTION, "inversesqrt rsqrt", N_("write 1 / SQRT(x)")},
    {FUNCTION, "texture2d tex2d texelfetch texturelod",
     N_("a shader reads an image with TEXTURE(image, place), or its own with OWNTEXTURE(place)")},
    {FUNCTION, "mat2 mat3 mat4",
     N_("Sheen has no matrices. To turn a point, use ROTATE(point, angle)")},
    {VALUE, "gl_fragcoord fragcoord",
     N_("in a shader, a pixel’s place is UV, from 0 to 1, and UV * OWN_SIZE in pixels")},
    {VALUE, "iresolution u_resolution",
     N_("the size of the picture is SCREEN_SIZE, and in a shader that of its own image is OWN_SIZE")},
};

static bool
is_among(const char *word, const char *words)
{
  for (size_t size; *words; words += size + (words[size] == ' ')) {
    size = strcspn(words, " ");
    if (strncmp(words, word, size) == 0 && !word[size])
      return true;
  }
  return false;
}

const char *
advice_for_word(const char *word, WordUse use)
{
  for (size_t i = 0; i < COUNT_OF(advice); i++)
    if (advice[i].uses & use && is_among(word, advice[i].words))
      return _(advice[i].message);
  return NULL;
}
