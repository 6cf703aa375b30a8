/* Makes random expressions, works out each one here from the language's rules alone, and compares
 * that with what the VM gives: as text with as few brackets as precedence allows, with operands
 * that are literals, variables, items, fields and calls, at the top level and in a routine. */
#include <math.h>
#include <string.h>

#include "tests/vm/trial.h"

typedef enum { NUMBER = 1, PAIR = 2, TEXT, NONE, FAULT } Sort;

typedef struct {
  Sort sort;
  double parts[2];
  char text[200];
} Answer;

typedef struct {
  char *source;
  int tightness;
  Answer answer;
} Term;

enum { OR = 1, AND, NOT, COMPARISON, SUM, MODULO, WHOLE_DIVISION, PRODUCT, MINUS, POWER, ATOM };

static const struct {
  const char *sign;
  int tightness;
} operators[] = {
    {"+", SUM},         {"+", SUM},
    {"+", SUM},         {"-", SUM},
    {"-", SUM},         {"*", PRODUCT},
    {"*", PRODUCT},     {"*", PRODUCT},
    {"/", PRODUCT},     {"\\", WHOLE_DIVISION},
    {"MOD", MODULO},    {"=", COMPARISON},
    {"<>", COMPARISON}, {"<", COMPARISON},
    {"<=", COMPARISON}, {">", COMPARISON},
    {">=", COMPARISON}, {"AND", AND},
    {"OR", OR},
};

static const char variables[] = "a = 3 : b = -2.5 : z = 0 : one = 1 : p = (1, -4) : s = \"7\"\n"
                                "l = [5, 0.25, p] : g = [l, l] : m = {k: 6, p: p}\n"
                                "FUNCTION same(v)\nRETURN v\nEND FUNCTION\n";

static const struct {
  const char *source;
  Answer answer;
} atoms[] = {
    {"0", {NUMBER, {0}}},
    {"1", {NUMBER, {1}}},
    {"2", {NUMBER, {2}}},
    {"7", {NUMBER, {7}}},
    {".5", {NUMBER, {0.5}}},
    {"a", {NUMBER, {3}}},
    {"a", {NUMBER, {3}}},
    {"b", {NUMBER, {-2.5}}},
    {"b", {NUMBER, {-2.5}}},
    {"z", {NUMBER, {0}}},
    {"l[0]", {NUMBER, {5}}},
    {"l[one]", {NUMBER, {0.25}}},
    {"l[a - 3]", {NUMBER, {5}}},
    {"g[z, one]", {NUMBER, {0.25}}},
    {"m.k", {NUMBER, {6}}},
    {"m.p.y", {NUMBER, {-4}}},
    {"l[one + 1].x", {NUMBER, {1}}},
    {"same(a)", {NUMBER, {3}}},
    {"p", {PAIR, {1, -4}}},
    {"m.p", {PAIR, {1, -4}}},
    {"(2, 3)", {PAIR, {2, 3}}},
    {"s", {TEXT, .text = "7"}},
    {"\"\"", {TEXT}},
    {"\"x\"", {TEXT, .text = "x"}},
};

static Answer
number(double value)
{
  return (Answer){NUMBER, {value}};
}

static char *
printed(Answer a)
{
  return a.sort == NUMBER ? g_strdup_printf("%.15g", a.parts[0] + 0.0)
         : a.sort == PAIR ? g_strdup_printf("(%.15g, %.15g)", a.parts[0] + 0.0, a.parts[1] + 0.0)
                          : g_strdup(a.sort == TEXT   ? a.text
                                     : a.sort == NONE ? "NOTHING"
                                                      : "fault");
}

/* 1, 0 or a fault. */
static Answer
truth(Answer a)
{
  if (a.sort == PAIR || a.sort == FAULT)
    return (Answer){FAULT};
  return number(a.sort == NUMBER ? a.parts[0] != 0 : a.sort == TEXT && a.text[0]);
}

static Answer
compared(const char *sign, Answer a, Answer b)
{
  bool is_equal = a.sort == b.sort && a.parts[0] == b.parts[0] && a.parts[1] == b.parts[1] &&
                  g_str_equal(a.text, b.text);
  if (g_str_equal(sign, "=") || g_str_equal(sign, "<>"))
    return number(is_equal == (sign[0] == '='));
  if (a.sort != b.sort || (a.sort != NUMBER && a.sort != TEXT))
    return (Answer){FAULT};
  bool is_less = a.sort == TEXT ? strcmp(a.text, b.text) < 0 : a.parts[0] < b.parts[0];
  return number(is_equal ? sign[1] == '=' : is_less == (sign[0] == '<'));
}

static Answer
computed(char sign, Answer a, Answer b)
{
  Answer result = {TEXT};
  if (sign == '+' && (a.sort == TEXT || b.sort == TEXT)) {
    g_autofree char *first = printed(a), *second = printed(b);
    g_snprintf(result.text, sizeof result.text, "%s%s", first, second);
    return result;
  }
  result.sort = MAX(a.sort, b.sort);
  for (size_t i = 0; i < result.sort && result.sort <= PAIR; i++) {
    double x = a.parts[a.sort == PAIR ? i : 0], y = b.parts[b.sort == PAIR ? i : 0];
    if (y == 0 && strchr("/\\M", sign))
      return (Answer){FAULT};
    double rest = sign == 'M' ? fmod(x, y) : 0;
    result.parts[i] = sign == '+'    ? x + y
                      : sign == '-'  ? x - y
                      : sign == '*'  ? x * y
                      : sign == '/'  ? x / y
                      : sign == '\\' ? floor(x / y)
                      : sign == '<'  ? fmin(x, y)
                                     : rest + (rest * y < 0 ? y : 0);
  }
  return result.sort <= PAIR ? result : (Answer){FAULT};
}

static Answer
applied(size_t which, Answer a, Answer b)
{
  int tightness = operators[which].tightness;
  if (tightness <= AND) {
    Answer first = truth(a);
    return first.sort == FAULT || first.parts[0] == (tightness == OR) ? first : truth(b);
  }
  if (a.sort == FAULT || b.sort == FAULT)
    return (Answer){FAULT};
  return tightness == COMPARISON ? compared(operators[which].sign, a, b)
                                 : computed(operators[which].sign[0], a, b);
}

/* Frees the term's source. */
static char *
as_tight_as(Term term, int tightness)
{
  g_autofree char *source = term.source;
  return g_strdup_printf(term.tightness < tightness ? "(%s)" : "%s", source);
}

static Term random_term(GRand *rand, int depth);

static Term
random_unary(GRand *rand, int depth)
{
  Term inner = random_term(rand, depth - 1);
  Answer a = inner.answer;
  int choice = g_rand_int_range(rand, 0, 3), tightness = (int[]){MINUS, NOT, POWER}[choice];
  g_autofree char *source = as_tight_as(inner, tightness + (choice == 0));
  if (choice == 0)
    return (Term){g_strconcat("-", source, NULL), tightness, computed('*', number(-1), a)};
  if (choice == 1)
    return (Term){g_strconcat("NOT ", source, NULL), tightness, computed('-', number(1), truth(a))};
  return (Term){g_strconcat(source, " ^ 2", NULL), tightness, computed('*', a, a)};
}

static Term
random_term(GRand *rand, int depth)
{
  int choice = g_rand_int_range(rand, 0, 20);
  if (depth == 0 || choice < 3) {
    int atom = g_rand_int_range(rand, 0, G_N_ELEMENTS(atoms));
    return choice == 0 && atom < 4 ? (Term){g_strdup("m.gone"), ATOM, {NONE}}
                                   : (Term){g_strdup(atoms[atom].source), ATOM, atoms[atom].answer};
  }
  if (choice < 6)
    return random_unary(rand, depth);

  Term left = random_term(rand, depth - 1), right = random_term(rand, depth - 1);
  size_t which = (size_t)g_rand_int_range(rand, 0, G_N_ELEMENTS(operators));
  int tightness = choice < 8 ? 0 : operators[which].tightness;
  g_autofree char *first = as_tight_as(left, tightness),
                  *second = as_tight_as(right, tightness + 1);
  Answer a = left.answer, b = right.answer;
  if (choice == 6)
    return (Term){g_strdup_printf("MIN(%s, %s)", first, second), ATOM, computed('<', a, b)};
  if (choice == 7 && a.sort == NUMBER && b.sort == NUMBER)
    return (Term){
        g_strdup_printf("(%s, %s)", first, second), ATOM, {PAIR, {a.parts[0], b.parts[0]}}};
  if (choice == 7)
    return (Term){g_strdup_printf("[%s, %s][1]", first, second), ATOM, a.sort == FAULT ? a : b};
  return (Term){g_strdup_printf("%s %s %s", first, operators[which].sign, second), tightness,
                applied(which, a, b)};
}

/* Each is run twice, so that hints have been left. The second assigns to a variable that it reads.
 */
static void
test_expressions(void)
{
  static const char *const settings[] = {
      "%sFOR i = 1 TO 2\nr = %s\nNEXT\nPRINT r;",
      "%sFOR i = 1 TO 2\na = 3\na = %s\nNEXT\nPRINT a;",
      "%sFUNCTION f(a, z, p)\nm.r = %s\nRETURN m.r\nEND FUNCTION\nf a, z, p\nPRINT f(a, z, p);",
  };
  g_autoptr(GRand) rand = g_rand_new_with_seed(3);
  int rounds = g_test_thorough() ? 200000 : 4000, faults = 0;
  for (int round = 0; round < rounds; round++) {
    Term term = random_term(rand, 1 + round % 4);
    g_autofree char *text =
        g_strdup_printf(settings[round % G_N_ELEMENTS(settings)], variables, term.source);
    g_autofree char *expected = printed(term.answer);
    g_autoptr(Trial) trial = trial_new(text, round % 5 == 0);
    const char *found = trial_run(trial, 1, 0) == VM_FAILED ? "fault" : trial->printed->str;
    if (!g_str_equal(found, expected))
      g_error("%s gave %s, and not %s", term.source, found, expected);
    faults += term.answer.sort == FAULT;
    g_free(term.source);
  }
  g_assert_cmpint(faults, <, rounds / 2);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/vm/property/expressions", test_expressions);
  return g_test_run();
}
