#include <math.h>
#include <string.h>

#include "lang/check/checker.h"

enum { BRIGHTEST_PART = 16 }; /* a shader may well mean a color several times brighter than white */

/* A number or the name of one, or else NAN. Sums are left alone, so that long ones stay quick. */
static double
plain_number(const Node *node)
{
  if (node->kind == NODE_NUMBER)
    return node->number;
  const Symbol *symbol = node->kind == NODE_NAME ? node->symbol : NULL;
  return symbol && symbol->constant.kind == KINDS_NUMBER ? symbol->constant.parts[0] : NAN;
}

/* Colors */

static bool
is_byte(const Node *part)
{
  bool is_random = part->kind == NODE_CALL && node_intrinsic(part) == INTRINSIC_RND && part->items;
  const Node *most = !is_random ? part : part->items->next ? part->items->next : part->items;
  return plain_number(most) > BRIGHTEST_PART && plain_number(most) <= 256;
}

/* As #FF8000, or NULL unless all the parts are plain bytes. An alpha of 1 or less is a share. */
static const char *
as_hexadecimal(Checker *checker, const Node *parts)
{
  const char *text = "#";
  size_t count = 0;
  for (const Node *part = parts; part; part = part->next, count++) {
    double byte = count == 3 && part->number <= 1 ? round(part->number * 255) : part->number;
    if (part->kind != NODE_NUMBER || byte > 255 || byte != floor(byte))
      return NULL;
    text = arena_format(checker->arena, "%s%02X", text, (unsigned)byte);
  }
  return count >= 3 ? text : NULL;
}

static TextEdit
divide_parts(Checker *checker, const Node *parts)
{
  TextEdit edit = {parts->span, ""};
  size_t count = 0;
  for (const Node *part = parts; part; part = part->next, count++) {
    bool stays = plain_number(part) == 0 || (count == 3 && !is_byte(part));
    const char *format = stays                       ? "%s%s%s"
                         : part->kind == NODE_BINARY ? "%s%s(%s) / 255"
                                                     : "%s%s%s / 255";
    edit.text = arena_format(checker->arena, format, edit.text, count ? ", " : "",
                             checker_text(checker, part));
    edit.span.end = part->span.end;
  }
  return edit;
}

void
habits_check_color(Checker *checker, const Node *parts, Span whole)
{
  bool has_byte = false;
  for (const Node *part = parts; part; part = part->next)
    has_byte |= is_byte(part);
  if (!has_byte || checker->is_snippet || node_count(parts) > 4)
    return;

  const char *color = as_hexadecimal(checker, parts);
  if (color) {
    checker_warning(checker, whole,
                    _("a color’s parts go from 0 to 1, and not to 255. Write this one as %s"),
                    color);
    diagnostics_offer_name(checker->diagnostics, whole, color);
  } else {
    checker_warning(checker, whole,
                    _("a color’s parts go from 0 to 1, and not to 255. Divide them by 255"));
    diagnostics_offer(checker->diagnostics, _("Divide by 255"), divide_parts(checker, parts));
  }
}

/* AND and OR */

static bool
is_more_than_a_truth(const Node *node)
{
  return plain_number(node) > 1;
}

/* x = "a" OR "b" */
static bool
is_bare_choice(const Node *node)
{
  return node->op == OP_OR && node->right->kind == NODE_STRING && node->left->kind == NODE_BINARY &&
         operator_compares(node->left->op);
}

static void
check_logic(Checker *checker, const Node *node)
{
  const Node *left = node->left, *right = node->right;
  if (!is_more_than_a_truth(left) && !is_more_than_a_truth(right) && !is_bare_choice(node))
    return;

  const char *word = operator_text(node->op);
  if (left->kind == NODE_BINARY && operator_compares(left->op)) {
    if (node->op == OP_AND)
      checker_warning(
          checker, right->span,
          _("this number is always true, so AND makes no difference. Compare it with something, or use BITAND for bits"));
    else
      checker_warning(
          checker, right->span,
          _("this value is always true, so the whole condition is. Write the comparison again, as in x = 1 OR x = 2"));
    if (node->op == OP_OR)
      diagnostics_offer_name(checker->diagnostics, right->span,
                             arena_format(checker->arena, "%s %s %s",
                                          checker_text(checker, left->left),
                                          operator_text(left->op), checker_text(checker, right)));
    return;
  }
  checker_warning(
      checker, node->span,
      _("%s joins two conditions, and gives only 1 or 0. For the bits of numbers, write BIT%s(a, b)"),
      word, word);
  diagnostics_offer(checker->diagnostics, arena_format(checker->arena, _("Use BIT%s"), word),
                    (TextEdit){node->span, arena_format(checker->arena, "BIT%s(%s, %s)", word,
                                                        checker_text(checker, left),
                                                        checker_text(checker, right))});
}

/* Keys that may be missing */

/* Maps that are written with the same first key are taken for things of one sort. */
typedef struct {
  uint32_t maps_with, maps_starting_with;
  const Name *sort; /* of the first map that has this key */
} KeyUse;

typedef struct {
  Checker *checker;
  KeyUse *keys; /* by Name.id */
  const Node *scaled;
} Survey;

static const Name *
key_of(const Survey *survey, const Node *entry)
{
  const Name *written = entry->target->kind == NODE_STRING ? entry->target->string : NULL;
  return written ? names_find(&survey->checker->program->names, written->text, written->size)
                 : NULL;
}

static bool
count_keys(Node *node, void *context)
{
  Survey *survey = context;
  const Name *sort = node->kind == NODE_MAP && node->items ? key_of(survey, node->items) : NULL;
  if (!sort)
    return true;
  survey->keys[sort->id].maps_starting_with++;
  EACH_NODE (entry, node->items) {
    const Name *key = key_of(survey, entry);
    if (key && survey->keys[key->id].maps_with++ == 0)
      survey->keys[key->id].sort = sort;
  }
  return true;
}

static bool
may_be_missing(const Survey *survey, const Node *field)
{
  if (field->kind != NODE_FIELD || field->property ||
      strspn(field->name->text, "xyzwrgba") == field->name->size)
    return false;
  const KeyUse *use = &survey->keys[field->name->id];
  return !use->sort || use->maps_with < survey->keys[use->sort->id].maps_starting_with;
}

static void
check_comparison(const Survey *survey, const Node *node)
{
  Checker *checker = survey->checker;
  const Node *field = node_intrinsic(node->right) == INTRINSIC_FALSE  ? node->left
                      : node_intrinsic(node->left) == INTRINSIC_FALSE ? node->right
                                                                      : NULL;
  if (!field || !may_be_missing(survey, field))
    return;
  const char *test = arena_format(checker->arena, "%s%s", node->op == OP_EQUAL ? "NOT " : "",
                                  checker_text(checker, field));
  checker_warning(
      checker, node->span,
      _("a map that has no key “%s” gives NOTHING, which is not equal to FALSE. Write %s"),
      checker_spelling(checker, field), test);
  diagnostics_offer_name(checker->diagnostics, node->span, test);
}

/* Lines that never do what they seem to */

static void
check_identity(Checker *checker, const Node *node)
{
  if (node->right->kind == NODE_LIST || node->right->kind == NODE_MAP)
    checker_warning(
        checker, node->right->span,
        _("a list or map equals only itself, so nothing equals this new one. Compare the items, or test for an empty one with LEN(a) = 0"));
}

static void
check_direction(Checker *checker, const Node *loop)
{
  if (loop->step || !loop->limit || loop->from->kind != NODE_NUMBER ||
      loop->limit->kind != NODE_NUMBER || loop->from->number <= loop->limit->number)
    return;
  Span end = loop->limit->span;
  checker_warning(checker, end,
                  _("FOR counts up, so this loop never runs. To count down, add STEP -1"));
  diagnostics_offer_name(
      checker->diagnostics, end,
      arena_format(checker->arena, "%s STEP -1", checker_text(checker, loop->limit)));
}

static bool
check_node(Node *node, void *context)
{
  Survey *survey = context;
  Intrinsic intrinsic = node->kind == NODE_CALL ? node_intrinsic(node) : INTRINSIC_NONE;
  Operator op = node->kind == NODE_BINARY ? node->op : OP_NONE;

  /* Whoever scales a color knows its range. */
  if (op == OP_DIVIDE || op == OP_MULTIPLY)
    survey->scaled = node_ungrouped(node->left);
  if (node != survey->scaled && (intrinsic == INTRINSIC_RGB || intrinsic == INTRINSIC_RGBA))
    habits_check_color(survey->checker, node->items, node->span);
  else if (op == OP_AND || op == OP_OR)
    check_logic(survey->checker, node);
  else if (node->kind == NODE_FOR)
    check_direction(survey->checker, node);
  if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
    check_comparison(survey, node);
    check_identity(survey->checker, node);
  }
  return survey->checker->diagnostics->warning_count < LIMIT_DIAGNOSTICS;
}

void
habits_check_program(Checker *checker)
{
  Program *program = checker->program;
  Survey survey = {checker, NEW_MANY(KeyUse, program->names.count)};

  node_walk(program->statements, count_keys, &survey);
  node_walk(program->statements, check_node, &survey);
  free(survey.keys);
}

/* Calls */

static bool
is_own(const Checker *checker, const Node *name)
{
  return scopes_find_variable(checker, name->name) || name->name->routine;
}

static bool
is_clock(const Checker *checker, const Node *node, const char *word)
{
  return node && (node->kind == NODE_NAME || node->kind == NODE_CALL) &&
         strcmp(node->name->text, word) == 0 && !is_own(checker, node);
}

/* TIME is a fine seed once the player has taken a while over something. */
static bool
refuse_seed(Checker *checker, const Node *call)
{
  bool is_unknown = !call->items || is_clock(checker, call->items, "timer");
  if (!is_unknown &&
      (checker->routine || checker->loop_depth > 0 || checker->program->frame_loops.count > 0 ||
       !is_clock(checker, call->items, "time")))
    return false;
  if (is_unknown)
    checker_error(
        checker, call->span,
        _("the random numbers are different in every run already. Remove this line, or write RANDOMIZE 7 for the same ones each time"));
  else
    checker_warning(
        checker, call->span,
        _("TIME is 0 whenever the game starts, so this gives the same numbers in every run. Remove it, and they are different"));
  diagnostics_offer(checker->diagnostics, _("Remove it"), (TextEdit){call->span, ""});
  return is_unknown;
}

/* One place less another is a fine first end, if a second follows. */
static bool
refuse_dash(Checker *checker, const Node *call)
{
  const Node *ends = call->items, *next = ends ? ends->next : NULL;
  if (!ends || ends->kind != NODE_BINARY || ends->op != OP_SUBTRACT ||
      ends->left->kind != NODE_VECTOR || ends->right->kind != NODE_VECTOR ||
      (next && !next->next && next->kind != NODE_NUMBER && next->kind != NODE_COLOR))
    return false;

  const char *from = checker_text(checker, ends->left), *to = checker_text(checker, ends->right);
  if (next && next->next) {
    checker_error(
        checker, call->span,
        _("a box is drawn with its corner and its size. Write RECT %s, %s - %s !! color(…)"), from,
        to, from);
    return true;
  }
  checker_error(
      checker, ends->span,
      _("a comma stands between the ends of a line, and its color follows as !! color(…). Write LINE %s, %s"),
      from, to);
  if (!next)
    diagnostics_offer_name(checker->diagnostics, ends->span,
                           arena_format(checker->arena, "%s, %s", from, to));
  return true;
}

bool
habits_refuse_call(Checker *checker, const Node *call)
{
  const char *name = call->symbol->builtin->name;
  if (checker->is_snippet || call->flags & NODE_IS_BROKEN)
    return false;
  if (strcmp(name, "WAIT") == 0 && call->items && plain_number(call->items) > 0 &&
      plain_number(call->items) < 1)
    checker_warning(
        checker, call->items->span,
        _("WAIT counts whole frames, so this does not wait. Write WAIT 30 for half a second"));
  return strcmp(name, "LINE") == 0 ? refuse_dash(checker, call)
                                   : strcmp(name, "RANDOMIZE") == 0 && refuse_seed(checker, call);
}
