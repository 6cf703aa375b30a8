#include "lang/assist/complete.h"
#include "tests/assist/sample.h"

#define SHADER(lines)                                                                      \
  "CONST most = 2\nscore = 1\nSHADER \"glow\"\nUSE NUMBER reach DEFAULT 4\nWHEN DRAWING\n" \
  "tint = IMAGE\n" lines "\nEND WHEN\nEND SHADER\n"

/* Each proposal with its closing, between bars. */
static char *
proposals_for(const char *text)
{
  g_autoptr(Sample) sample = sample_new(text);
  Place place = place_at(sample->program, 0, sample->cursor);
  Proposals proposals = complete_at(sample->program, &place, &sample->files->files);
  GString *list = g_string_new("|");

  EACH_ITEM (const Proposal, proposal, &proposals.list)
    g_string_append_printf(list, "%s%s|", proposal->text, proposal->closing);
  proposals_free(&proposals);
  return g_string_free(list, FALSE);
}

static void
test_places(void)
{
  static const struct {
    const char *text, *offered, *withheld;
  } cases[] = {
      {"score = 1\nPRINT sc|", "|score|", "|SCREEN |"},
      {"scr|", "|SCREEN |", "|SCREEN_SIZE|"},
      {"x = si|", "|SIN(|", "|SIZE|"},
      {"si|", NULL, "|SIN(|"},
      {"SET s|", "|SET SPRITE |", "|SIN(|"},
      {"IF 1 THEN\nEND i|", "|END IF|", "|IF |"},
      {"x = 1\nIF x > 1 th|", "|THEN|", "|LENGTH(|"},
      {"IF 1 THEN pri|", "|PRINT|", NULL},
      {"x = 1 : pri|", "|PRINT|", NULL},
      {"SET SPRITE 1 !! x(1) sc|", "|scale(|", "|camera(|"},
      {"SET LAYER 1 !! |", "|camera(|", "|scale(|"},
      {"SPRITE(1).an|", "|angle|", "|ATAN(|"},
      {"foe = {health: 3}\nPRINT foe.|", "|health|", "|x|"},
      {"at = (1, 2)\nPRINT at.|", "|y|", "|rgb|"},
      {"SUB a(depth)\nPRINT de|\nEND SUB", "|depth|", NULL},
      {"SUB a(depth)\nEND SUB\nPRINT de|", "|DEG(|", "|depth|"},
      {"INCLUDE \"lib.bas\"\nfi|", "|fire(|", NULL},
      {"größe = 1\nPRINT grö|", "|größe|", NULL},
      {"x = [\n  1,\n  ra|", "|RAD(|", NULL},
      {SHADER("x = own|"), "|OWNTEXTURE(|", NULL},
      {SHADER("x = |"), "|reach|", "|score|"},
      {SHADER("x = |"), "|most|", "|KEY(|"},
      {SHADER("x = ti|"), "|tint|", NULL},
      {SHADER("wh|"), "|WHILE |", NULL},
      {SHADER("SET |"), "|SET COLOR |", "|SET SPRITE |"},
      {SHADER("") "x = |", "|score|", "|UV|"},
      {SHADER("") "SET LAYER 0 !! shader(\"|", "|glow\"|", "|score|"},
      {SHADER("") "SET LAYER 0 !! shader(\"glow\") shader_params({|", "|reach: |", "|score|"},
      {"LOADIMG \"art/hero.png\", \"hero\"\nPUTIMAGE (0, 0), \"h|\"", "|hero\"|", NULL},
      {"LOADIMG \"art/hero.png\", \"hero\"\nSPRITE(1).image = \"|", "|hero\"|", NULL},
      {"LOADIMG \"|", "|art/|", NULL},
      {"LOADIMG \"art/|", "|art/hero.png\"|", "|lib.bas\"|"},
      {"IF KEY(\"le|", "|left\"|", "|LEN(|"},
      {"BEHAVIOR \"hit\"\nUSE |\nEND BEHAVIOR", "|USE SHADER |", "|USE NUMBER |"},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *list = proposals_for(cases[i].text);
    if ((cases[i].offered && !strstr(list, cases[i].offered)) ||
        (cases[i].withheld && strstr(list, cases[i].withheld)))
      sample_fail(cases[i].text, list);
  }
}

static void
test_silence(void)
{
  static const char *const texts[] = {
      "' pri|", "x = 1 ' pri|", "PRINT \"pri|", "x = 12|", "SUB pri|", "CONST pri|", "c = #FF|",
  };
  for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autofree char *list = proposals_for(texts[i]);
    if (strcmp(list, "|") != 0)
      sample_fail(texts[i], list);
  }
}

static void
test_order(void)
{
  g_autofree char *list = proposals_for("rounds = 1 : ground = 2\nPRINT rou|");
  g_assert_true(g_str_has_prefix(list, "|rounds|ROUND(|ground|"));
  g_autofree char *shortest_first = proposals_for("PRINT si|");
  g_assert_true(g_str_has_prefix(shortest_first, "|SIN(|SIGN(|"));
}

static void
test_signatures(void)
{
  static const char *const cases[][2] = {
      {"x = MIX(1, SIN(2), |", "MIX(from, to, <amount>)"},
      {"x = MIX(1, RAD(|", "RAD(<x>)"},
      {"INCLUDE \"lib.bas\"\nfire (1, 2), |", "SUB fire(x, <y>)"},
      {"INCLUDE \"lib.bas\"\nfire(|", "SUB fire(<x>, y)"},
      {"SET SPRITE 1 !! angle(|", "angle(<a number>)"},
      {"x = SIN(1) + |", ""},
      {"wait = |", ""},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(Sample) sample = sample_new(cases[i][0]);
    Place place = place_at(sample->program, 0, sample->cursor);
    Description description = {0};
    bool is_call = describe_call(sample->program, &place, &description);
    g_autoptr(GString) marked = g_string_new(buffer_text(&description.code));
    if (is_call) {
      g_string_insert_c(marked, (gssize)description.active_end, '>');
      g_string_insert_c(marked, (gssize)description.active_start, '<');
    }
    g_assert_cmpstr(marked->str, ==, cases[i][1]);
    description_free(&description);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/completion/places", test_places);
  g_test_add_func("/completion/silence", test_silence);
  g_test_add_func("/completion/order", test_order);
  g_test_add_func("/completion/signatures", test_signatures);
  return g_test_run();
}
