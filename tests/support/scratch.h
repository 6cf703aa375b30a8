/* Tests that work on real files. G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks, and it does not
 * reach child processes. */
#pragma once

/* The test starts in an empty folder, which is also its HOME, and is deleted afterwards. */
void scratch_add(const char *path, void (*test)(void));
