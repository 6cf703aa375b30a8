#include "lang/syntax/advice.h"

#include <string.h>

#include "base/i18n.h"
#include "base/memory.h"

static const struct {
  const char *words[4];
  const char *message;
} advice[] = {
    {{"goto"},
     N_("Sheen has no GOTO. Repeat with DO … LOOP or WHILE … WEND, choose with IF, and leave a loop with EXIT")},
    {{"gosub"},
     N_("Sheen has no GOSUB. Put those lines between SUB name() and END SUB, and call it by its name")},
    {{"data", "read", "restore"},
     N_("Sheen has no DATA, READ or RESTORE. Write a list instead, as in values = [1, 2, 3]")},
    {{"as"},
     N_("Sheen needs no types, since a variable can hold any value. Leave out AS and the type")},
    {{"type"}, N_("Sheen has no TYPE. Write a map instead, as in hero = {x: 0, lives: 3}")},
    {{"def", "func"},
     N_("write a routine as FUNCTION name(a, b) … END FUNCTION, or as SUB … END SUB")},
    {{"declare"},
     N_("Sheen needs no DECLARE, since a routine can be called before its definition. Remove this line")},
    {{"shared", "static", "common"},
     N_("to share a variable with routines, declare it at the top level with GLOBAL")},
    {{"redim"}, N_("Sheen has no REDIM. Use DIM again for a new list, or PUSH to make one longer")},
    {{"input", "inkey$"},
     N_("a game reads the keyboard while it runs. Use KEY(\"left\") or KEYPRESSED(\"space\") in a DO loop")},
    {{"sleep", "delay"}, N_("use WAIT with a number of frames; WAIT 60 lasts one second")},
    {{"locate"},
     N_("PRINT writes to the console. To write on the picture, use TEXT (x, y), \"words\"")},
    {{"break"}, N_("leave a loop with EXIT FOR, EXIT DO or EXIT WHILE")},
    {{"elif", "elsif"}, N_("a further condition is written ELSEIF")},
    {{"null", "nil", "none"}, N_("the value that stands for no value is written NOTHING")},
};

const char *
advice_for_word(const char *word)
{
  for (size_t i = 0; i < COUNT_OF(advice); i++)
    for (const char *const *known = advice[i].words; *known; known++)
      if (strcmp(*known, word) == 0)
        return _(advice[i].message);
  return NULL;
}
