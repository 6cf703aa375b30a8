/* What fuzzing does, in small and with any compiler: each target's seeds, a few seeded changes to
 * them, and every input in found/ that once showed a fault. */
#include "tests/fuzz/targets.h"

enum { MOST_SEEDS = 60, CHANGED_INPUTS = 100 };

static const char *root;

static void
run(const FuzzTarget *target, const void *bytes, size_t size)
{
  /* A block of just that size, so that reading past its end is caught. */
  g_autofree char *exact = g_malloc(MAX(size, 1));
  if (size > 0)
    memcpy(exact, bytes, size);
  target->run(exact, size);
}

static void
change(GString *input, GRand *chance)
{
  gssize at = g_rand_int_range(chance, 0, (int)input->len + 1);
  gssize wanted = g_rand_int_range(chance, 1, 20), size = MIN(wanted, (gssize)input->len - at);
  g_autofree char *piece = g_memdup2(input->str + at, size + 1);
  switch (g_rand_int_range(chance, 0, 3)) {
  case 0: g_string_erase(input, at, size); break;
  case 1:
    g_string_insert_len(input, g_rand_int_range(chance, 0, (int)input->len + 1), piece, size);
    break;
  default: g_string_overwrite_len(input, at, (char[]){(char)g_rand_int(chance)}, 1);
  }
}

static void
test_seeded(gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autoptr(GPtrArray) seeds = fuzz_seeds(target, root);
  g_autoptr(GRand) chance = g_rand_new_with_seed(1);
  g_assert_cmpuint(seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i += seeds->len / MOST_SEEDS + 1)
    run(target, g_bytes_get_data(seeds->pdata[i], NULL), g_bytes_get_size(seeds->pdata[i]));

  for (int i = 0; i < CHANGED_INPUTS; i++) {
    GBytes *seed = seeds->pdata[g_rand_int_range(chance, 0, (int)seeds->len)];
    g_autoptr(GString) input =
        g_string_new_len(g_bytes_get_data(seed, NULL), (gssize)g_bytes_get_size(seed));
    for (int count = g_rand_int_range(chance, 1, 4); count > 0; count--)
      change(input, chance);
    run(target, input->str, input->len);
  }
}

static void
test_found(void)
{
  for (const FuzzTarget *const *target = fuzz_targets; *target; target++) {
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autofree char *ending = g_strconcat(".", (*target)->name, NULL);
    fuzz_seed_files(inputs, root, "tests/fuzz/found", ending);
    for (guint i = 0; i < inputs->len; i++)
      run(*target, g_bytes_get_data(inputs->pdata[i], NULL), g_bytes_get_size(inputs->pdata[i]));
  }
}

/* Each beginning of each example is what the checker sees while someone types it in. */
static void
test_typing(void)
{
  g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(MemoryFiles) folder = memory_files_new(NULL);
  fuzz_seed_files(examples, root, "examples", ".bas");
  g_assert_cmpuint(examples->len, >, 10);
  for (guint i = 0; i < examples->len; i++) {
    gsize size;
    const char *text = g_bytes_get_data(examples->pdata[i], &size);
    for (const char *end = text; end < text + size; end = g_utf8_next_char(end)) {
      memory_files_put(folder, "main.bas", text, end - text);
      Program *program = program_load(&folder->files, "main.bas", &engine_library);
      EACH_ITEM (Diagnostic, diagnostic, &program->diagnostics.list)
        g_assert_true(diagnostic->span.start <= diagnostic->span.end &&
                      diagnostic->span.start <= end - text);
      program_unref(program);
    }
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  root = g_test_build_filename(G_TEST_DIST, "..", NULL);
  for (const FuzzTarget *const *target = fuzz_targets; *target; target++) {
    g_autofree char *path = g_strconcat("/fuzz/seeded/", (*target)->name, NULL);
    g_test_add_data_func(path, *target, test_seeded);
  }
  g_test_add_func("/fuzz/found", test_found);
  g_test_add_func("/fuzz/typing", test_typing);
  return g_test_run();
}
