#include "lang/assist/format.h"

#include "engine/engine.h"
#include "lang/assist/complete.h"
#include "lang/assist/subject.h"
#include "lang/assist/tokens.h"
#include "tests/assist/sample.h"

/* Or "line N", if it is refused. */
static char *
formatted(const char *text)
{
  g_autoptr(Sample) sample = sample_new(text);
  const Source *source = sample->program->sources.items[0];
  Edits edits = {0};
  Span fault;
  char *result = format_source(sample->program, source, &edits, &fault)
                     ? sample_edited(sample, 0, &edits)
                     : g_strdup_printf("line %u", source_position(source, fault.start).line);
  edits_free(&edits);
  return result;
}

static void
test_layout(void)
{
  static const char *const cases[][2] = {
      {"for i=1 to 3 step 2\nprint i;-i,i-1\nnext i",
       "FOR i = 1 TO 3 STEP 2\n    PRINT i; -i, i - 1\nNEXT i\n"},
      {"x=1\nselect case x\ncase is>1\nx+=1\n' last\ncase else\nend\nend select",
       "x = 1\nSELECT CASE x\n    CASE IS > 1\n        x += 1\n    ' last\n    CASE ELSE\n"
       "        END\nEND SELECT\n"},
      {"Time=sin (1)+Frame : color=Time", "Time = SIN(1) + FRAME : color = Time\n"},
      {"set sprite 1!!X(1)Color(#ff8000)", "SET SPRITE 1 !! x(1) color(#FF8000)\n"},
      {"pset(1,2),#ffffff", "PSET (1, 2), #FFFFFF\n"},
      {"m={end:1,\"a  b\":[1,2]}\nprint m . end", "m = {end: 1, \"a  b\": [1, 2]}\nPRINT m.end\n"},
      {"a=[\n1,\n[\n2\n]\n]", "a = [\n    1,\n    [\n        2\n    ]\n]\n"},
      {"a=1+ _\n2", "a = 1 + _\n    2\n"},
      {"\n\na=1   ' Keep  THIS\n\n\n\n\nrem and this\n\n\n",
       "a = 1   ' Keep  THIS\n\n\nrem and this\n"},
      {"\xEF\xBB\xBF"
       "do\r\n\twait\r\nloop",
       "\xEF\xBB\xBF"
       "DO\r\n    WAIT\r\nLOOP\r\n"},
      {"if 1 then a=1 else a=2:b=3\nprint unknown",
       "IF 1 THEN a = 1 ELSE a = 2 : b = 3\nPRINT unknown\n"},
      {"", ""},
      {"a = 1\nDO\n", "line 2"},
      {"a = 1\nNEXT\n", "line 2"},
      {"a = (1\n", "line 1"},
      {"\na = \"b\n", "line 2"},
  };

  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autofree char *result = formatted(cases[i][0]);
    g_assert_cmpstr(result, ==, cases[i][1]);
  }
}

/* The same tokens, with random spaces between them and random letter case in words. */
static char *
ruffled(const char *text, GRand *random)
{
  GString *out = g_string_new(NULL);
  uint32_t copied = 0;
  Tokens tokens;

  tokens_read(&tokens, text, strlen(text));
  EACH_ITEM (const Token, token, &tokens.list) {
    g_string_append_len(out, text + copied, token->start - copied);
    if (token == tokens.list.items || token[-1].kind != TOKEN_COMMENT)
      g_string_append_len(out, " \t ", g_rand_int_range(random, 0, 4));
    for (copied = token->start; copied < token->end; copied++)
      g_string_append_c(out, token_is_reserved(token) && g_rand_boolean(random)
                                 ? g_ascii_tolower(text[copied])
                                 : text[copied]);
  }
  tokens_free(&tokens);
  return g_string_free(out, FALSE);
}

/* Each token, comments too, in one letter case, and the ends of lines that are not empty. */
static char *
meaning_of(const char *text)
{
  GString *out = g_string_new(NULL);
  Tokens tokens;

  tokens_read(&tokens, text, strlen(text));
  EACH_ITEM (const Token, token, &tokens.list) {
    int size = (int)(token->end - token->start);
    g_autofree char *upper = g_ascii_strup(text + token->start, size);
    if (token->kind == TOKEN_STRING || token->kind == TOKEN_COMMENT)
      g_string_append_printf(out, "%.*s ", size, text + token->start);
    else if (!token_ends_line(token))
      g_string_append_printf(out, "%s ", upper);
    else if (out->len > 0 && out->str[out->len - 1] != '\n')
      g_string_append_c(out, '\n');
  }
  tokens_free(&tokens);
  return g_string_free(out, FALSE);
}

static void
test_keeps_meaning_and_settles(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  const Topic *topic;

  for (size_t t = 0; (topic = library_topic(&engine_library, t)); t++)
    for (const Builtin *row = topic->builtins; row < topic->builtins + topic->count; row++) {
      if (strchr(row->example, '|'))
        continue;
      g_autofree char *messy = ruffled(row->example, random);
      g_autofree char *once = formatted(messy), *twice = formatted(once);
      g_autofree char *before = meaning_of(row->example), *after = meaning_of(once);
      g_assert_cmpstr(after, ==, before);
      g_assert_cmpstr(twice, ==, once);
    }
}

/* As it is typed, with the cursor at the end. The sanitizers watch. */
static void
test_half_typed(void)
{
  static const char text[] =
      "INCLUDE \"lib.bas\"\nSHADER \"s\"\nUSE IMAGE m DEFAULT \"h\"\nFUNCTION f(a)\nRETURN a.x\n"
      "END FUNCTION\nWHEN DRAWING\nSET COLOR = IMAGE * f(UV)\nEND WHEN\nEND SHADER\n"
      "BEHAVIOR \"b\"\nUSE SHADER \"s\" !! param(\"m\")\nEND BEHAVIOR\n"
      "LOADIMG \"art/hero.png\", \"h\"\nSUB g(ä, b)\nFOR EACH k IN {a: [1], 2: (3, 4)}\n"
      "SPRITE(k).image = \"h\"\nNEXT k\nEND SUB\nDIM d(2)\nCONST c = #FF0000\n"
      "SET LAYER 0 !! shader([\"s\"]) shader_params({m: \"h\"}) ' done\nfire d(1), _\nc.r\n";

  for (const char *end = text; *end; end = g_utf8_next_char(end)) {
    g_autofree char *start = g_strdup_printf("%.*s|", (int)(end - text), text);
    g_autoptr(Sample) sample = sample_new(start);
    const Program *program = sample->program;
    Place place = place_at(program, 0, sample->cursor);
    Proposals proposals = complete_at(program, &place, &sample->files->files);
    Description description = {0};
    Mention mention;

    g_assert_cmpuint(proposals.typed.end, ==, sample->cursor);
    g_assert_cmpuint(proposals.typed.start, <=, sample->cursor);
    EACH_ITEM (const Proposal, proposal, &proposals.list)
      describe_proposal(program, proposal, &description);
    description_free(&description);
    describe_call(program, &place, &description);
    if (mention_at(program, 0, sample->cursor, &mention))
      describe_mention(program, &mention, &description);
    subject_at(program, 0, sample->cursor);
    g_free(formatted(start));
    description_free(&description);
    proposals_free(&proposals);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_set_nonfatal_assertions();
  g_test_add_func("/format/layout", test_layout);
  g_test_add_func("/format/keeps-meaning-and-settles", test_keeps_meaning_and_settles);
  g_test_add_func("/format/half-typed", test_half_typed);
  return g_test_run();
}
