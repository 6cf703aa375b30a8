/* Each recipe of the manual, played as its reader would. */
#include "tests/engine/rig.h"

typedef struct {
  int frame, x, y;
  guint32 rgb;
} Glance;

typedef struct {
  const char *heading, *input;
  Glance glances[6]; /* in order, up to the first at frame 0 */
} Recipe;

static const Recipe recipes[] = {
    {"Scenes",
     "5 down enter\n6 up enter\n230 down enter\n231 up enter\n",
     {{3, 0, 0, 0x203050}, {9, 0, 0, 0x205030}, {200, 0, 0, 0x502030}, {240, 0, 0, 0x203050}}},
    {"A pause menu",
     "6 down enter\n7 up enter\n20 down down\n21 up down\n40 down enter\n41 up enter\n",
     {{4, 35, 195, 0xFFFFFF},
      {39, 35, 195, 0x7F7F7F},
      {40, 0, 0, 0x000000},
      {41, 35, 195, 0xFF0000},
      {60, 35, 195, 0x000000},
      {60, 80, 195, 0xFF0000}}},
    {"Dialogue",
     "5 down space\n6 up space\n10 down space\n11 up space\n15 down space\n16 up space\n25 down space\n26 up space\n",
     {{3, 12, 182, 0x000000},
      {8, 12, 182, 0x203050},
      {13, 12, 182, 0x203050},
      {20, 12, 182, 0x000000},
      {28, 12, 182, 0x203050}}},
    {"A camera",
     "2 wheel 0 -2\n5 down left\n",
     {{1, 165, 120, 0xFFD040}, {4, 171, 120, 0xFFD040}, {200, 1, 120, 0xFFD040}}},
    {"A minimap",
     "2 down right\n",
     {{1, 8, 8, 0xFFFFFF},
      {1, 13, 13, 0xFF0000},
      {90, 25, 13, 0xFF0000},
      {90, 169, 120, 0x506080}}},
    {"Drag and drop",
     "1 mouse 30 50\n2 down mouse left\n3 mouse 100 150\n5 up mouse left\n6 mouse 70 50\n7 down mouse left\n8 mouse 260 200\n9 up mouse left\n",
     {{4, 100, 150, 0xFFFFFF},
      {6, 100, 150, 0x000000},
      {6, 30, 50, 0xFFFFFF},
      {11, 241, 199, 0xFFFFFF},
      {11, 70, 50, 0x000000}}},
    {"Rebinding keys",
     "2 down enter\n3 up enter\n5 down j\n6 up j\n10 down space\n15 down j\n",
     {{12, 160, 180, 0xFFFFFF}, {17, 160, 120, 0xFFFFFF}}},
};

static char *
read_doc(const char *path)
{
  char *text = NULL;
  g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "..", "docs", path, NULL),
                                    &text, NULL, NULL));
  return text;
}

/* The first block of that language under the heading, or NULL. */
static char *
block_under(const char *heading, const char *language)
{
  g_autofree char *page = read_doc("recipes.md");
  g_autofree char *pattern =
      g_strdup_printf("^## %s\\n(?:(?!^## ).)*?^```%s\\n(.*?)^```", heading, language);
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_DOTALL, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(regex, page, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static void
test_recipe(const void *data)
{
  const Recipe *recipe = data;
  g_autofree char *text = block_under(recipe->heading, "basic");
  g_autofree char *json = block_under(recipe->heading, "json");
  g_assert_nonnull(text);
  g_autoptr(Rig) rig = rig_new(text, recipe->input);
  if (json)
    memory_files_put(rig->files, "dialogue.json", json, -1);
  for (size_t i = 0; i < G_N_ELEMENTS(recipe->glances) && recipe->glances[i].frame; i++) {
    const Glance *glance = &recipe->glances[i];
    rig_play(rig, glance->frame + 1 - (int)engine_frames(rig->engine));
    g_test_message("frame %d", glance->frame);
    g_assert_cmphex(rig_pixel(rig, glance->x, glance->y), ==, glance->rgb);
  }
}

int
main(int argc, char **argv)
{
  rig_init(&argc, &argv);
  for (size_t i = 0; i < G_N_ELEMENTS(recipes); i++) {
    g_autofree char *path =
        g_strdelimit(g_strconcat("/recipes/", recipes[i].heading, NULL), " ", '-');
    g_test_add_data_func(path, &recipes[i], test_recipe);
  }
  return rig_run_tests();
}
