/* Each run-time error: where it points, and what it says. */
#include <string.h>

#include "tests/vm/trial.h"

static const struct {
  const char *text, *pattern;
} cases[] = {
    {"e = {}\nx = 1 + e.speed",
     "2:9: “+” works on numbers and vectors, but “e.speed” is NOTHING. A key that *"},
    {"m = {}\nm.act()", "2:1: only a routine can be called, but “m.act” is NOTHING*"},
    {"SUB f(a, b = 1)\nEND SUB\nINVOKE(@f)",
     "3:8: this routine is f(a, b = 1), but it is given 0 *"},
    {"SUB f(a)\nEND SUB\nSORT([1], @f)", "3:11: * for item 0 this routine gives NOTHING*"},
    {"FUNCTION f(a)\nRETURN POP(all)\nEND FUNCTION\nall = [1, 2, 3]\nSORT(all, @f)",
     "5:11: this routine took items out*"},
    {"SUB f(g)\nINVOKE(g, g)\nEND SUB\nf @f", "2:1: routines are calling each other more than*"},
    {"x = PICK([])", "1:10: PICK has nothing to choose from*"},
    {"x = FORMAT(1, \"%d\")", "1:15: this pattern has no place for a digit*"},
    {"m = {}\nm[(1, 2, 3)] = 1", "2:3: a map’s keys are strings, numbers or pairs*"},
    {"e = {}\ne.hp -= 1", "2:1: “-” works * “e.hp” is NOTHING*"},
    {"FUNCTION f()\nEND FUNCTION\nx = 2 * f()",
     "3:9: * “f()” is NOTHING. A FUNCTION that ends without RETURN*"},
    {"s = \"5\"\nx = s - 1", "2:5: * “s” is a string, \"5\". VAL turns*"},
    {"s = \"5\"\nx = 1 - s", "2:9: * “s” is a string*"},
    {"a = [1]\nx = a ^ 2", "2:5: “^” works * “a” is a list, [1]. Use one of its items*"},
    {"m = {}\nx = m * m + 1", "2:5: “*” works * “m” is a map*"},
    {"n = NOTHING\nx = -n", "2:6: a minus sign * “n” is NOTHING. Give it a value*"},
    {"x = 1 * NOTHING", "1:9: * but this is NOTHING*"},
    {"d = 0\nx = 1 / d", "2:9: this divides by zero, because “d” is 0*"},
    {"x = 1 \\ 0", "1:9: nothing can be divided by zero*"},
    {"x = 5\nx /= x MOD 0", "2:12: nothing can be divided by zero*"},
    {"v = (1, 0)\nx = v / v", "2:9: * a part of “v” is 0*"},
    {"v = (1, 0)\nx = v + #FFFFFF",
     "2:5: “+” needs vectors of one length, but these have 2 and 4*"},
    {"v = (1, 0)\nx = MIX(v, v.xyy, 1)", "2:12: MIX needs vectors of one length*"},
    {"v = (1, 0)\nIF v < 1 THEN END",
     "2:4: “<” compares * “v” is a pair, (1, 0). Compare one part*"},
    {"n = 1 : s = \"a\"\nIF n > s THEN END", "2:8: “>” compares * “s” is a string*"},
    {"s = \"a\"\nIF s >= 1 THEN END", "2:4: “>=” compares * “s” is a string*"},
    {"SELECT CASE []\nCASE 1 TO 2\nEND SELECT", "1:13: a CASE with TO or IS *"},
    {"v = (1, 0)\nIF v THEN END", "2:4: a condition is true or false, but “v” is a pair*"},
    {"s = \"a\"\nv = (1, s)", "2:9: a vector is made of numbers*"},
    {"v = (1, 2, 3)\nv = (v, v)", "2:5: a vector has at most 4 numbers, but this would have 6*"},
    {"v = (1, 2)\nx = v.z", "2:7: “v” is a pair, (1, 2), which has no “.z”. Its parts are .x .y"},
    {"v = (1, 2)\nv.speed = 1", "2:3: * has no “.speed”*"},
    {"v = (1, 2)\nv.x = \"a\"",
     "2:1: “v.x” is part of a vector and takes a number, but is given a string*"},
    {"v = (1, 2)\nx = v[0]", "2:5: only a list or a map has items*Its parts are*"},
    {"v = (1, 2)\nx = v[\"x\"]", "2:5: only a list or a map has items*"},
    {"c = RGB(1, 0)", "1:5: RGB needs 3 numbers in all, but is given 2*"},
    {"p = 0\np.x = 1", "2:1: only a map or a vector has parts*SPRITE(n).x*p = (0, 0)*"},
    {"a = []\nx = a.length", "2:5: * LEN(a)"},
    {"s = \"ab\"\nx = s[1]", "2:5: * MID(text, place, 1)*"},
    {"a = [1, 2]\nx = a[2]", "2:7: the index 2 is out of range: “a” has the places 0 to 1*"},
    {"a = [1, 2] : i = 0\nx = a[i - 0.5]", "2:7: the index -1 is out of range*"},
    {"DIM g(1, 1)\ng(1, 2) = 0", "2:6: the index 2 is out of range*"},
    {"a = []\na[0] = 1", "2:3: there is no item 0, because “a” is empty*"},
    {"a = [1]\nx = a[\"name\"]", "2:7: a list’s items are found by number, but this is a string*"},
    {"a = [1]\nx = a[(0, 0)]", "2:7: *grid[p.x, p.y]"},
    {"m = {}\nx = HAS(m, LOG(-1))", "2:12: * is not a number (nan)*"},
    {"DIM a(\"x\")", "1:7: DIM needs the last index as a number*"},
    {"DIM a(1, -2)", "1:10: the last index cannot be -2*"},
    {"FOR i = 1 TO [1]\nNEXT", "1:14: FOR counts with numbers*FOR EACH*"},
    {"FOR i = \"a\" TO 1\nNEXT", "1:9: FOR counts with numbers*"},
    {"FOR i = 1 TO 2 STEP {}\nNEXT", "1:21: FOR counts with numbers*"},
    {"FOR i = 1 TO 2 STEP 0\nNEXT", "1:21: this STEP is 0*"},
    {"FOR i = 1 TO 2\ni = \"a\"\nNEXT", "1:1: FOR counts with numbers, but “i” is a string*"},
    {"FOR EACH c IN \"abc\"\nNEXT", "1:15: FOR EACH goes through a list or a map*SPLIT*"},
    {"n = 5\nx = LEN(n)",
     "2:9: LEN needs a string, a list or a map for “value”, but “n” is a number, 5*"},
    {"n = 5\nx = MID(n, 1, 1)", "2:9: MID needs a string * STR turns any value into a string"},
    {"x = ROTATE(1, 2)", "1:12: ROTATE needs a pair * as in (10, 20)"},
    {"x = TOHSV(\"red\")", "1:11: TOHSV needs a color * written as #FF8000 *"},
    {"a = 0\nPUSH(a, 1)", "2:6: PUSH needs a list*"},
    {"x = POP([])", "1:9: POP has nothing to take*"},
    {"a = [1]\nINSERT(a, 2, 0)", "2:11: the index 2 is out of range: “a” has the places 0 to 1*"},
    {"a = [1]\nREMOVE(a, FIND(a, 2))", "2:11: the index -1 is out of range*"},
    {"a = [{}]\nREMOVE(a, a[0])", "2:11: REMOVE takes the index *"},
    {"SORT([1, \"a\"])", "1:6: SORT orders * item 1 is a string*"},
    {"SORT([{a: 1}, {}], \"a\")", "1:20: SORT orders * in item 1 this key holds NOTHING*"},
    {"SORT([2, LOG(-1), 1])", "1:6: item 1 would be sorted by nan*"},
    {"SORT([{a: ASIN(2)}], \"a\")", "1:22: item 0 would be sorted by nan*"},
    {"x = CHR(-1)", "1:9: no character has the number -1*"},
    {"lives = 0\nASSERT lives > 0", "2:1: an ASSERT failed: “lives > 0” is not true"},
    {"ASSERT 0, \"no \" + 1", "1:1: an ASSERT failed: no 1"},
    {"s = \"a\"\nSET THING 0 !! x(1) at(s)", "2:24: “at” needs a pair, but “s” is a string*"},
    {"s = \"a\"\nTHING(0).x = s", "2:14: “x” needs a number, but “s” is a string*"},
    {"SET THING 0 !! at((1, 1)) x(-100)", "1:29: that is too far left"},
    {"SET THING 0 !! mood(\"hap\" + \"y\")",
     "1:21: “mood” cannot be \"hapy\". Did you mean \"happy\"?"},
    {"SET THING 0 !! mood(\"q\" + \"\")", "1:21: * Write one of \"happy\", \"cross\""},
    {"n = 0\nBEHAVIOR \"b\"\nUSE NOTE 1 / n\nEND BEHAVIOR\nSTART \"b\"",
     "3:14: this divides by zero*"},
};

static void
test_messages(void)
{
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *outcome = outcome_of(cases[i].text);
    if (!g_pattern_match_simple(cases[i].pattern, outcome)) {
      g_test_message("%s\ngave %s", cases[i].text, outcome);
      g_test_fail();
    }
  }
}

static char *
report_of(const char *text)
{
  g_autoptr(Trial) trial = trial_new(text, false);
  g_assert_cmpint(trial_run(trial, 1, 0), ==, VM_FAILED);
  g_assert_cmpint(vm_run(trial->vm, 0), ==, VM_FAILED);
  Buffer report = {0};
  g_assert_false(vm_save(trial->vm, &report));
  vm_print_error(trial->vm, "game/", &report);
  return buffer_take(&report);
}

static void
test_calls_are_listed(void)
{
  g_autofree char *report = report_of("SUB Inner(a)\n  PRINT a[1]\nEND SUB\n"
                                      "SUB outer()\n  inner [0]\nEND SUB\nouter\n");
  g_assert_true(g_str_has_prefix(report, "game/main.bas:2:11: error: the index 1"));
  g_assert_true(g_str_has_suffix(report, "  in Inner (game/main.bas:2:11)\n"
                                         "  in outer (game/main.bas:5:3)\n"
                                         "  at the top level (game/main.bas:7:1)\n"));
}

static void
test_long_list_of_calls_is_shortened(void)
{
  g_autofree char *report = report_of("SUB again()\n  again\nEND SUB\nagain\n");
  g_assert_nonnull(strstr(report, "… and 19999 more calls"));
  g_assert_cmpuint(strlen(report), <, 500);
  g_autofree char *in_turns = report_of("SUB a()\n  b\nEND SUB\nSUB b()\n  a\nEND SUB\na\n");
  g_assert_true(g_str_has_suffix(in_turns, "at the top level (game/main.bas:7:1)\n"));
  g_assert_cmpuint(strlen(in_turns), <, 1200);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/vm/errors/messages", test_messages);
  g_test_add_func("/vm/errors/calls", test_calls_are_listed);
  g_test_add_func("/vm/errors/many-calls", test_long_list_of_calls_is_shortened);
  return g_test_run();
}
