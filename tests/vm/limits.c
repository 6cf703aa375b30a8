/* The VM's limits from both sides, the collector, and values in saves. */
#include <string.h>

#include "tests/vm/trial.h"

G_GNUC_PRINTF(2, 3) static void check(const char *pattern, const char *format, ...);

static void
check(const char *pattern, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *outcome = outcome_of(text);
  if (!g_pattern_match_simple(pattern, outcome))
    g_assert_cmpstr(outcome, ==, pattern);
}

static char *
repeated(const char *piece, size_t count)
{
  GString *text = g_string_new("");
  for (size_t i = 0; i < count; i++)
    g_string_append(text, piece);
  return g_string_free(text, FALSE);
}

static void
test_call_depth(void)
{
  static const char text[] =
      "FUNCTION f(n)\nIF n = 1 THEN RETURN 1\nRETURN 1 + f(n - 1)\nEND FUNCTION\nPRINT f(%d)";
  check("20000\n", text, LIMIT_CALL_DEPTH);
  check("3:12: *more than 20000 deep*", text, LIMIT_CALL_DEPTH + 1);
}

static void
test_frame_passes(void)
{
  static const char text[] = "FOR i = 1 TO %d\nNEXT\nPRINT FRAME";
  check("0\n", text, LIMIT_FRAME_PASSES);
  check("1\n", text, LIMIT_FRAME_PASSES + 1);

  /* Neither the host's budget nor slow built-ins move the end of the frame. */
  g_autoptr(Trial) trial =
      trial_new("DIM a(99999)\nWHILE 1\nn += 1\nIF n = 5 THEN SORT(a)\nWEND\n", false);
  g_assert_cmpint(trial_run(trial, 1, 77777), ==, VM_FRAME_ENDED);
  const Symbol *passes = vm_program(trial->vm)->globals.items[1];
  g_assert_cmpfloat(vm_variable(trial->vm, 0, passes).number, ==, LIMIT_FRAME_PASSES + 1);
}

static void
check_hands_back_soon(const char *setup, const char *work, double most_passes)
{
  g_autofree char *text =
      g_strdup_printf("n = 0\n%s\nWAIT\nWHILE 1\nn += 1\n%s\nWEND\n", setup, work);
  g_autoptr(Trial) trial = trial_new(text, false);
  trial_run(trial, 1, 0);
  g_assert_cmpint(vm_run(trial->vm, 20000), ==, VM_PAUSED);
  g_assert_cmpfloat(vm_variable(trial->vm, 0, vm_program(trial->vm)->globals.items[0]).number, <,
                    most_passes);
}

static void
test_slow_work_hands_back_soon(void)
{
  static const char strings[] = "s = \"x\"\nFOR i = 1 TO 20 : s += s : NEXT\nt = UCASE(s) : m = {}";
  g_autofree char *long_body = repeated("x += 1\n", 10000);
  check_hands_back_soon("DIM a(99999)", "SORT(a)", 3);
  check_hands_back_soon("DIM a(99999)", "b = COPY(a)", 10);
  check_hands_back_soon(strings, "x = s = t", 20);
  check_hands_back_soon(strings, "m[s] = INSTR(s, \"y\")", 20);
  check_hands_back_soon("", long_body, 2100);
}

static void
test_nesting(void)
{
  g_autofree char *opens = repeated("[", LIMIT_NESTING - 1),
                  *closes = repeated("]", LIMIT_NESTING - 1);
  g_autofree char *sum = repeated(" + x", LIMIT_EXPRESSION_DEPTH - 1);
  g_autofree char *loops = repeated("FOR i = 1 TO 1\n", LIMIT_NESTING),
                  *nexts = repeated("NEXT\n", LIMIT_NESTING);
  check("399\n", "a = %s1%s\nPRINT LEN(STR(a))", opens, closes);
  check("1000\n", "x = 1\nx = x%s\nPRINT x", sum);
  check("1000\n", "x = \"a\"\nx = \"b\"%s\nPRINT LEN(x)", sum);
  check("1\n", "%sPRINT i\n%s", loops, nexts);
  check("403\n", "FOR i = 1 TO 100000\na = [a]\nNEXT\nPRINT LEN(STR(a))");

  g_autofree char *dimensions = repeated("0, ", 15);
  check("1\n", "DIM a(%s0)\nPRINT LEN(a)", dimensions);
  check("1:1: DIM makes at most 16 *", "DIM a(%s0, 0)", dimensions);
}

static void
test_data_is_refused_at_once(void)
{
  check("1:1: *limit of 512 MiB*", "DIM a(%zu)", LIMIT_DATA_BYTES / sizeof(Value));
  check("1:1: *limit of 512 MiB*", "DIM a(1000, 1000, 1000)");
  check("3:5: *limit of 512 MiB*",
        "s = \"x\"\nFOR i = 1 TO 16 : s += s : NEXT\ns = REPLACE(s, \"x\", s)");
}

/* These really take the memory. */
static void
test_data_limit(void)
{
  if (!g_test_thorough()) {
    g_test_skip("needs a gigabyte");
    return;
  }
  check("22000001\n", "DIM a(22000000)\nPRINT LEN(a)");
  check("ok\n", "FOR i = 1 TO 8\nDIM a(10000000)\nNEXT\nPRINT \"ok\"");
  static const char *const runaways[] = {"PUSH(a, 1)",
                                         "s += s",
                                         "a = [a]",
                                         "m[LEN(m)] = {}",
                                         "PUSH(a, s + LEN(a))",
                                         "s += s : a = SPLIT(s, \"\")"};
  for (size_t i = 0; i < G_N_ELEMENTS(runaways); i++)
    check("3:*limit of 512 MiB*", "a = [] : m = {} : s = \"é\"\nWHILE 1\n%s\nWEND", runaways[i]);
  check("2:7: *limit of 16 MiB*", "FOR i = 1 TO 60 : a = [a, a] : NEXT\nPRINT a");
  g_autoptr(GString) locals = g_string_new("");
  for (int i = 0; i < 1000; i++)
    g_string_append_printf(locals, "v%d = 1\n", i);
  check("*limit of 256 MiB*", "FUNCTION f()\n%sRETURN f()\nEND FUNCTION\nf", locals->str);
}

static void
test_garbage_is_collected(void)
{
  g_autoptr(Trial) trial =
      trial_new("kept = []\n"
                "FOR i = 1 TO 60000\n"
                "  a = {name: \"n\" + i} : b = [a, a, a, a, a] : a.ring = b : PUSH(b, i)\n"
                "  IF i MOD 100 = 0 THEN PUSH(kept, a)\n"
                "NEXT\n"
                "FOR EACH a IN kept\n"
                "  ASSERT a.ring[0].name = \"n\" + a.ring[5]\n"
                "NEXT\n",
                false);
  g_assert_cmpint(trial_run(trial, 1, 0), ==, VM_FINISHED);
  g_assert_cmpuint(vm_memory(trial->vm), <, 2 << 20);
}

static void
test_old_cooldowns_are_forgotten(void)
{
  g_autoptr(Trial) trial =
      trial_new("FOR round = 1 TO 12\n"
                "  FOR i = 1 TO 3000 : ASSERT COOLDOWN(5, round * 3000 + i) : NEXT\n"
                "  WAIT 40000\n"
                "NEXT\n",
                false);
  g_assert_cmpint(trial_run(trial, G_MAXUINT, 0), ==, VM_FINISHED);
  g_autoptr(GBytes) saved = trial_save(trial);
  g_assert_cmpuint(g_bytes_get_size(saved), <, 9000 * 18);
}

static void
test_frame_loops_are_announced(void)
{
  g_autoptr(Trial) trial = trial_new(
      "FOR i = 1 TO 2\nDO\nLOOP UNTIL FRAME >= i * 3\nNEXT\nWHILE i\ni -= 1\nWEND", false);
  g_assert_cmpint(trial_run(trial, 99, 0), ==, VM_FINISHED);
  g_assert_cmpuint(trial->frame_loops_entered, ==, 2);
}

static void
test_snapshot_keeps_ended_frame_loop(void)
{
  static const char text[] = "DO\nDO\nLOOP UNTIL FRAME >= 1\nPRINT\nLOOP";
  g_autoptr(Trial) trial = trial_new(text, false);
  vm_set_breakpoints(trial->vm, &(Breakpoint){"main.bas", 4}, 1);
  g_assert_cmpint(trial_run(trial, 99, 0), ==, VM_STOPPED);
  g_autoptr(GBytes) saved = trial_save(trial);

  /* The outer loop goes round after the inner one has ended, and enters that again. */
  g_autoptr(Trial) other = trial_new(text, false);
  g_assert_true(trial_restore(other, saved));
  g_assert_cmpint(trial_run(other, 1, 0), ==, VM_FRAME_ENDED);
  g_assert_cmpuint(other->frame_loops_entered, ==, 2);
}

static char *
text_of(Value value)
{
  Buffer text = {0};
  value_print(value, 1000, &text);
  return buffer_take(&text);
}

/* Saves must stay readable, so the bytes are spelt out. */
static void
test_packing(void)
{
  static const char bytes[] = "\x02\x07\x05\0\0\0"
                              "\x08\x02\0\0\0"
                              "\x09\x01\0\0\0"
                              "\x06\x02\0\0\0é"
                              "\x05"
                              "\x02\0\0\0\0\0\0\xF0\x3F\0\0\0\0\0\0\0\x40"
                              "\x09\x02\0\0\0"
                              "\x01\0\0\0\0\0\0\xE0\x3F"
                              "\x87"
                              "\x09\0\0\0\0";
  g_autoptr(Trial) trial =
      trial_new("m = {é: 0.5}\nall = [m, m, \"é\", NOTHING, (1, 2)]\nm[7] = all", false);
  trial_run(trial, 1, 0);
  Value all = vm_variable(trial->vm, 0, vm_program(trial->vm)->globals.items[1]), copy;
  Buffer packed = {0};
  g_assert_false(value_pack(all, sizeof bytes - 2, &packed));
  g_assert_true(value_pack(all, sizeof bytes - 1, &packed));
  g_assert_cmpmem(packed.data, (int)packed.size, bytes, sizeof bytes - 1);

  Reader reader = reader_of(packed.data, packed.size);
  g_assert_true(value_unpack(trial->vm, &reader, &copy, NULL));
  g_autofree char *before = text_of(all), *after = text_of(copy);
  g_assert_cmpstr(before, ==, after);
  g_assert_true(value_equal(list_get(copy.list, 0), list_get(copy.list, 1)));

  for (size_t at = 0; at < packed.size; at++) {
    reader = reader_of(bytes, at);
    g_assert_false(value_unpack(trial->vm, &reader, &copy, NULL));
    for (int byte = 0; byte < 256; byte += byte < 12 ? 1 : 81) {
      packed.data[at] = (char)byte;
      reader = reader_of(packed.data, packed.size);
      if (value_unpack(trial->vm, &reader, &copy, NULL))
        g_free(text_of(copy));
    }
    packed.data[at] = bytes[at];
  }
  buffer_free(&packed);
}

static void
test_faulty_text_is_mended(void)
{
  g_autoptr(Trial) trial = trial_new("", false);
  g_assert_cmpstr(string_text(trial->vm, value_string(trial->vm, "a\xFFz", 3).string), ==,
                  "a\uFFFDz");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/vm/limits/call-depth", test_call_depth);
  g_test_add_func("/vm/limits/frame-passes", test_frame_passes);
  g_test_add_func("/vm/limits/slow-work", test_slow_work_hands_back_soon);
  g_test_add_func("/vm/limits/nesting", test_nesting);
  g_test_add_func("/vm/limits/data-at-once", test_data_is_refused_at_once);
  g_test_add_func("/vm/limits/data", test_data_limit);
  g_test_add_func("/vm/memory/garbage", test_garbage_is_collected);
  g_test_add_func("/vm/memory/cooldowns", test_old_cooldowns_are_forgotten);
  g_test_add_func("/vm/host/frame-loops", test_frame_loops_are_announced);
  g_test_add_func("/vm/host/frame-loops-in-snapshots", test_snapshot_keeps_ended_frame_loop);
  g_test_add_func("/vm/host/packing", test_packing);
  g_test_add_func("/vm/host/faulty-text", test_faulty_text_is_mended);
  return g_test_run();
}
