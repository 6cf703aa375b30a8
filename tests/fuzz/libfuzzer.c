/* The entry points that libFuzzer calls. `run` builds this and sets its environment. */
#include <signal.h>

#include "tests/fuzz/targets.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static const FuzzTarget *chosen;

/* GLib ends with a trap, and libFuzzer keeps the input only on an abort. */
static void
on_trap(int number)
{
  abort();
}

int
LLVMFuzzerInitialize(int *argc, char ***argv)
{
  const char *corpus = g_getenv("FUZZ_CORPUS");
  for (const FuzzTarget *const *target = fuzz_targets; *target; target++)
    if (g_strcmp0((*target)->name, g_getenv("FUZZ_TARGET")) == 0)
      chosen = *target;
  if (!chosen)
    g_error("FUZZ_TARGET names no target");
  signal(SIGTRAP, on_trap);
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);

  g_autoptr(GPtrArray) seeds = corpus ? fuzz_seeds(chosen, ".") : g_ptr_array_new();
  for (guint i = 0; i < seeds->len; i++) {
    g_autofree char *path = g_strdup_printf("%s/seed-%u", corpus, i);
    g_file_set_contents_full(path, g_bytes_get_data(seeds->pdata[i], NULL),
                             (gssize)g_bytes_get_size(seeds->pdata[i]), G_FILE_SET_CONTENTS_NONE,
                             0644, NULL);
  }
  return 0;
}

int
LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
  chosen->run((const char *)bytes, size);
  return 0;
}
