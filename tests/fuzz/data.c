/* Targets that read data: maps, saves, drafts, recordings and bundles. */
#include <glib/gstdio.h>

#include "base/hash.h"
#include "engine/saves/shelf.h"
#include "engine/saves/store.h"
#include "import/tiled/tiled.h"
#include "project/drafts/drafts.h"
#include "project/export/bundle.h"
#include "tests/files/samples.h"
#include "tests/fuzz/targets.h"

#define MAP_USES                                                                             \
  "PRINT TILEMAP(\"a\"), TILE(\"a\", (1, 1)), MAPOBJECTS(\"a\"), LEN(FINDTILES(\"a\", 1))\n" \
  "PRINT SOLID(\"a\", (20, 4)), TILEINFO(\"a\", 2)\nSETTILE \"a\", (0, 0), 1\n"

/* Tiled's XML, its or LDtk's JSON, or else the form in which exported games carry a map. */
static void
run_maps(const char *bytes, size_t size)
{
  gboolean is_json = size > 0 && bytes[0] == '{', is_xml = size > 0 && bytes[0] == '<';
  const char *path = is_json ? "a.tmj" : "a.tmx";
  g_autofree char *text =
      g_strdup_printf("LOADMAP \"%s\", \"a\"\nSET LAYER 0 !! map(\"a\")\n" MAP_USES, path);
  g_autoptr(MemoryFiles) folder = fuzz_folder(text);
  memory_files_put(folder, path, bytes, (gssize)size);
  if (!is_json && !is_xml)
    folder->files.import = NULL;
  fuzz_play(folder, (EngineOptions){0}, 2);
}

static void
seed_maps(GPtrArray *seeds, const char *root)
{
  fuzz_seed_files(seeds, root, "examples", ".tmx");
  fuzz_seed_files(seeds, root, "tests/fuzz/seeds", ".tmx");
  fuzz_seed_files(seeds, root, "tests/fuzz/seeds", ".tmj");
  for (guint i = 0, count = seeds->len; i < count; i++) {
    g_autoptr(MemoryFiles) folder = fuzz_folder(NULL);
    gsize size;
    const char *bytes = g_bytes_get_data(seeds->pdata[i], &size),
               *path = bytes[0] == '{' ? "a.tmj" : "a.tmx";
    Buffer stored = {0};
    memory_files_put(folder, path, bytes, (gssize)size);
    if (tiled_import(&folder->files, path, &stored, NULL))
      fuzz_seed_buffer(seeds, &stored);
    buffer_free(&stored);
  }
  fuzz_seed_text(seeds, sample_ldtk);
  g_assert_cmpuint(seeds->len, >=, 5);
}

const FuzzTarget fuzz_maps = {"maps", run_maps, seed_maps};

typedef struct {
  SaveStore store;
  Buffer contents;
} MemoryStore;

static bool
read_store(SaveStore *store, Buffer *contents, Problem *problem)
{
  const Buffer *own = &((MemoryStore *)store)->contents;
  buffer_add(contents, buffer_text(own), own->size);
  return true;
}

static bool
write_store(SaveStore *store, const Buffer *contents, Problem *problem)
{
  Buffer *own = &((MemoryStore *)store)->contents;
  buffer_truncate(own, 0);
  buffer_add(own, contents->data, contents->size);
  return true;
}

/* The bytes are tried as a whole file, and as one value in a file whose checksum is right. */
static void
run_saves(const char *bytes, size_t size)
{
  Shelf shelf = {0};
  shelf_read(&shelf, bytes, size);
  shelf_free(&shelf);

  MemoryStore memory = {{"memory", read_store}};
  shelf_put(&shelf, &(Buffer){(char[]){"a"}, 1}, &(Buffer){(char *)bytes, size});
  shelf_write(&shelf, &memory.contents);
  g_autoptr(MemoryFiles) folder =
      memory_files_new("a = STORED(\"a\", 0)\nSTORE \"b\", a\nPRINT a\n");
  fuzz_play(folder, (EngineOptions){.saves = &memory.store}, 2);
  buffer_free(&memory.contents);
  shelf_free(&shelf);
}

static void
seed_saves(GPtrArray *seeds, const char *root)
{
  MemoryStore memory = {{"memory", read_store, write_store}};
  g_autoptr(MemoryFiles) folder = memory_files_new(
      "l = [1, \"two\", (3, 4), #FF8000, NOTHING]\nSTORE \"a\", {x: l, y: l, 5: {z: [[]]}}\nSTORE \"b\", 1.5\nSTORE \"c\", \"é\"\nWAIT\n");
  fuzz_play(folder, (EngineOptions){.saves = &memory.store}, 3);
  Shelf shelf = {0};
  g_assert_cmpint(shelf_read(&shelf, memory.contents.data, memory.contents.size), ==, SHELF_READ);
  EACH_ITEM (Stored, stored, &shelf)
    fuzz_seed_buffer(seeds, &stored->value);
  fuzz_seed_buffer(seeds, &memory.contents);
  shelf_free(&shelf);
}

const FuzzTarget fuzz_saves = {"saves", run_saves, seed_saves};

/* Drafts are only ever read from disk. */
typedef struct {
  char *store, *path;
  DraftClaim *claim;
} Drawer;

static Drawer
open_drawer(void)
{
  Drawer drawer = {g_dir_make_tmp("sheen-fuzz-XXXXXX", NULL)};
  drawer.path = g_build_filename(drawer.store, "a.draft", NULL);
  drawer.claim = draft_claim_name(drawer.store, "a.draft", NULL);
  g_assert_nonnull(drawer.claim);
  return drawer;
}

static void
close_drawer(Drawer drawer)
{
  g_autoptr(GDir) directory = g_dir_open(drawer.store, 0, NULL);
  draft_claim_free(drawer.claim);
  for (const char *name; (name = g_dir_read_name(directory));) {
    g_autofree char *path = g_build_filename(drawer.store, name, NULL);
    g_remove(path);
  }
  g_rmdir(drawer.store);
  g_free(drawer.store);
  g_free(drawer.path);
}

/* Whatever can be read can be written, and then read as the same. */
static void
run_drafts(const char *bytes, size_t size)
{
  Drawer drawer = open_drawer();
  g_assert_true(g_file_set_contents_full(drawer.path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE,
                                         0600, NULL));
  g_autoptr(Draft) draft = draft_claim_read(drawer.claim, NULL);
  if (draft) {
    g_assert_true(draft_claim_write(drawer.claim, draft, NULL));
    g_autoptr(Draft) again = draft_claim_read(drawer.claim, NULL);
    g_assert_nonnull(again);
    g_assert_cmpuint(again->tabs->len, ==, draft->tabs->len);
    for (guint i = 0; i < draft->tabs->len; i++)
      g_assert_cmpstr(g_array_index(again->tabs, DraftTab, i).text, ==,
                      g_array_index(draft->tabs, DraftTab, i).text);
  }
  close_drawer(drawer);
}

static void
seed_drafts(GPtrArray *seeds, const char *root)
{
  Drawer drawer = open_drawer();
  g_autoptr(Draft) draft = draft_new("/games/süß", "süß");
  draft_add_tab(draft, "main.bas", (Position){2, 3}, "  PRINT \"a\\b\"\n\tCLS\n", "abc");
  draft_add_tab(draft, "fx/glow.bas", (Position){1, 1}, NULL, NULL);
  g_assert_true(draft_claim_write(drawer.claim, draft, NULL));
  fuzz_seed_files(seeds, drawer.store, "", ".draft");
  close_drawer(drawer);
}

const FuzzTarget fuzz_drafts = {"drafts", run_drafts, seed_drafts};

static void
run_recordings(const char *bytes, size_t size)
{
  Recording recording = {0}, again = {0};
  Buffer text = {0};
  Problem problem;
  unsigned line;
  if (recording_parse(&recording, bytes, size, &line, &problem)) {
    recording_write(&recording, &text);
    if (!recording_parse(&again, buffer_text(&text), text.size, &line, &problem))
      g_error("what was written cannot be read: %s\n%s", problem.message, buffer_text(&text));
    g_autoptr(MemoryFiles) folder =
        memory_files_new("DO\nPRINT KEY(\"a\"), KEYPRESSED(\"pad a\"), MOUSE\nLOOP\n");
    fuzz_play(folder, (EngineOptions){.replay = &recording}, 8);
  }
  buffer_free(&text);
  recording_free(&again);
  recording_free(&recording);
}

static void
seed_recordings(GPtrArray *seeds, const char *root)
{
  Recording recording = {.has_seed = true, .seed = 7};
  Buffer text = {0};
  fuzz_seed_files(seeds, root, "tests", ".input");
  for (InputKind kind = INPUT_DOWN; kind <= INPUT_RELEASE_ALL; kind++)
    ARRAY_PUSH(&recording.events, (TimedEvent){kind / 2,
                                               {kind, control_named("é"), control_at_usb(4), 1,
                                                kind == INPUT_TEXT ? 'a' : 2, 3}});
  recording_write(&recording, &text);
  fuzz_seed_buffer(seeds, &text);
  recording_free(&recording);
}

const FuzzTarget fuzz_recordings = {"recordings", run_recordings, seed_recordings};

static void
read_bundle(const void *bytes, size_t size)
{
  Bundle bundle;
  Buffer contents = {0};
  Problem problem;
  if (bundle_read(&bundle, (Bytes){bytes, size}, &problem)) {
    files_read(&bundle.files, "ART\\Hero.png", 1000, &contents, &problem);
    program_unref(program_load(&bundle.files, bundle.main_path, &engine_library));
  }
  buffer_free(&contents);
  bundle_free(&bundle);
}

/* As they are, and with the trailer that gets them past the checksum. */
static void
run_bundles(const char *bytes, size_t size)
{
  Buffer whole = {0};
  read_bundle(bytes, size);
  buffer_add(&whole, bytes, size);
  buffer_add_u32(&whole, (uint32_t)hash_bytes(HASH_START, bytes, size));
  buffer_add_u32(&whole, (uint32_t)size);
  read_bundle(whole.data, whole.size);
  buffer_free(&whole);
}

static void
seed_bundles(GPtrArray *seeds, const char *root)
{
  enum { TRAILER_BYTES = 8 };
  Bundle bundle = {.title = "Game", .main_path = "main.bas", .icon = {"png", 3}};
  Buffer bytes = {0};
  ARRAY_PUSH(&bundle.entries, (BundleFile){"art/hero.png", {"png", 3}});
  ARRAY_PUSH(&bundle.entries, (BundleFile){"b.bas", {"PRINT 1", 7}});
  ARRAY_PUSH(&bundle.entries, (BundleFile){"main.bas", {"INCLUDE \"B.bas\"", 15}});
  bundle_write(&bundle, &bytes);
  g_ptr_array_add(seeds, g_bytes_new(bytes.data, bytes.size - TRAILER_BYTES));
  fuzz_seed_buffer(seeds, &bytes);
  bundle_free(&bundle);
}

const FuzzTarget fuzz_bundles = {"bundles", run_bundles, seed_bundles};
