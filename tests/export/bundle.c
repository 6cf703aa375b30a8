#include "project/export/bundle.h"

#include "base/hash.h"
#include "tests/export/workshop.h"
#include "tests/support/text.h"

static Buffer
sample(void)
{
  BundleFile files[] = {{"art.txt", {"", 0}},
                        {"art/hero.png", {"a\0b", 3}},
                        {"art/x/y", {"c", 1}},
                        {"main.bas", {"END", 3}}};
  Buffer out = {0};
  buffer_add_text(&out, "the player");
  bundle_write(
      &(Bundle){.title = "Tïtle", .main_path = "main.bas", .entries = {files, G_N_ELEMENTS(files)}},
      &out);
  return out;
}

static void
test_files_are_found_as_on_disk(void)
{
  Buffer bytes = sample(), contents = {0};
  Bundle bundle;
  Problem problem;
  g_assert_true(bundle_read(&bundle, (Bytes){bytes.data, bytes.size}, &problem));
  g_assert_cmpstr(bundle.title, ==, "Tïtle");
  g_assert_true(files_read(&bundle.files, "Art\\Hero.PNG", 3, &contents, &problem));
  g_assert_cmpmem(contents.data, (int)contents.size, "a\0b", 3);
  g_assert_false(files_read(&bundle.files, "art/hero.png", 2, &contents, &problem));
  g_assert_false(files_read(&bundle.files, "art/x", 9, &contents, &problem));
  assert_holds(problem.message, "is not a file");
  g_assert_false(files_read(&bundle.files, "art/herro.png", 9, &contents, &problem));
  assert_holds(problem.message, "Did you mean “hero.png”?");
  bundle_free(&bundle);
  buffer_free(&contents);
  buffer_free(&bytes);
}

static bool
can_read(const Buffer *bytes, size_t size, Problem *problem)
{
  g_autofree void *exact = g_memdup2(bytes->data, size);
  Bundle bundle;
  bool is_read = bundle_read(&bundle, (Bytes){exact, size}, problem);
  bundle_free(&bundle);
  return is_read;
}

static void
test_damage_is_noticed(void)
{
  Buffer bytes = sample();
  Problem problem;
  for (size_t at = strlen("the player"); at < bytes.size; at++) {
    g_assert_false(can_read(&bytes, at, &problem));
    assert_holds(problem.message, "damaged or was cut off");
    bytes.data[at] ^= 4;
    g_assert_false(can_read(&bytes, bytes.size, &problem));
    bytes.data[at] ^= 4;
  }
  buffer_free(&bytes);
}

static void
test_newer_version(void)
{
  Buffer bytes = {0};
  Problem problem;
  buffer_add(&bytes, "SHEENPAK\3\0\0\0", 12);
  buffer_add_u32(&bytes, (uint32_t)hash_bytes(HASH_START, bytes.data, 12));
  buffer_add_u32(&bytes, 12);
  g_assert_false(can_read(&bytes, bytes.size, &problem));
  assert_holds(problem.message, "a newer Sheen");
  buffer_free(&bytes);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  scratch_add("/export/bundle/files-are-found-as-on-disk", test_files_are_found_as_on_disk);
  scratch_add("/export/bundle/damage-is-noticed", test_damage_is_noticed);
  scratch_add("/export/bundle/newer-version", test_newer_version);
  return g_test_run();
}
