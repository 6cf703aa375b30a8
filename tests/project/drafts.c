#include "project/drafts/drafts.h"

#include "project/trees.h"

static char *store;

static void
run_in_new_store(gconstpointer test)
{
  store = g_dir_make_tmp("sheen-drafts-XXXXXX", NULL);
  g_autoptr(GFile) top = g_file_new_for_path(store);
  ((GTestFunc)test)();
  tree_delete(top);
  g_free(store);
}

static void
write_draft(const char *folder, const char *text)
{
  g_autoptr(DraftClaim) claim = draft_claim_folder(store, folder, NULL, NULL);
  g_autoptr(Draft) draft = draft_new(folder, "title");

  draft_add_tab(draft, "odd \xFF=.bas", (Position){3, 4}, text, "base");
  g_assert_true(draft_claim_write(claim, draft, NULL));
}

static void
test_text_comes_back_exactly(void)
{
  const char *text = "  [Draft]\r\n\tversion=9 \\n é; # \n\n ";

  write_draft("/game", text);
  g_autoptr(DraftClaim) claim = draft_claim_folder(store, "/game", NULL, NULL);
  g_autoptr(Draft) draft = draft_claim_read(claim, NULL);
  const DraftTab *tab = &g_array_index(draft->tabs, DraftTab, 0);
  g_assert_cmpstr(tab->text, ==, text);
  g_assert_cmpstr(tab->path, ==, "odd \xFF=.bas");
  g_assert_cmpuint(tab->cursor.column, ==, 4);

  /* A second window on the same folder must not write over it. */
  g_autoptr(DraftClaim) other = draft_claim_folder(store, "/game", NULL, NULL);
  g_assert_null(draft_claim_read(other, NULL));
}

static void
check_left_alone(const char *contents, const char *cause)
{
  g_autofree char *notice = NULL, *after = NULL;

  write_draft("/game", "text");
  g_autoptr(GPtrArray) drafts = drafts_list(store);
  g_autofree char *path = g_build_filename(store, ((Draft *)drafts->pdata[0])->name, NULL);
  g_assert_true(g_file_set_contents(path, contents, -1, NULL));
  draft_claim_free(draft_claim_folder(store, "/game", &notice, NULL));
  g_assert_nonnull(strstr(notice, cause));
  write_draft("/game", "more");
  g_assert_true(g_file_get_contents(path, &after, NULL, NULL));
  g_assert_cmpstr(after, ==, contents);
}

static void
test_newer_is_left_alone(void)
{
  check_left_alone("[Draft]\nversion=2\n", "newer Sheen");
}

static void
test_damaged_is_left_alone(void)
{
  check_left_alone("[Dra", "damaged");
}

static void
test_pruning_spares_unsaved_work(void)
{
  write_draft("/oldest", "unsaved");
  for (int i = 0; i < DRAFTS_KEPT + 3; i++) {
    g_autofree char *folder = g_strdup_printf("/%d", i);
    write_draft(folder, NULL);
  }
  drafts_prune(store);
  g_autoptr(GPtrArray) drafts = drafts_list(store);
  g_assert_cmpuint(drafts->len, ==, DRAFTS_KEPT + 1);
  g_assert_cmpstr(((Draft *)drafts->pdata[DRAFTS_KEPT])->folder, ==, "/oldest");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/drafts/text-comes-back-exactly", test_text_comes_back_exactly,
                       run_in_new_store);
  g_test_add_data_func("/drafts/newer-is-left-alone", test_newer_is_left_alone, run_in_new_store);
  g_test_add_data_func("/drafts/damaged-is-left-alone", test_damaged_is_left_alone,
                       run_in_new_store);
  g_test_add_data_func("/drafts/pruning-spares-unsaved-work", test_pruning_spares_unsaved_work,
                       run_in_new_store);
  return g_test_run();
}
