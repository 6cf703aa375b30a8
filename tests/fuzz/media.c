/* Targets that read images, fonts, sounds and data files, and the editors' own readers. */
#include "render/font.h"
#include "tests/files/samples.h"
#include "tests/fuzz/targets.h"
#include "ui/maps/markup.h"
#include "ui/pixels/palettes.h"
#include "ui/studio/png-file.h"

/* As it is on the desktop, and as if it were the stored form in an export. */
static void
play_with_file(const char *text, const char *bytes, size_t size)
{
  g_autoptr(MemoryFiles) folder = fuzz_folder(text);
  memory_files_put(folder, "a", bytes, (gssize)size);
  fuzz_play(folder, (EngineOptions){0}, 2);
  folder->files.import = NULL;
  fuzz_play(folder, (EngineOptions){0}, 2);
}

static void
seed_with_stored_form(GPtrArray *seeds, ImportKind kind, Buffer file)
{
  g_autoptr(MemoryFiles) folder = fuzz_folder(NULL);
  memory_files_put(folder, "a", file.data, (gssize)file.size);
  Imported imported;
  g_assert_true(files_import(&folder->files, kind, "a", 1 << 20, &imported, NULL));
  fuzz_seed_buffer(seeds, &imported.stored);
  imported_free(&imported);
  fuzz_seed_buffer(seeds, &file);
}

static void
run_images(const char *bytes, size_t size)
{
  play_with_file("LOADIMG \"a\", \"a\"\nPUTIMAGE (0, 0), \"a\" !! frame(IMAGEFRAMES(\"a\") - 1)\n",
                 bytes, size);
}

static void
seed_images(GPtrArray *seeds, const char *root)
{
  seed_with_stored_form(seeds, IMPORT_IMAGE, sample_aseprite());
  seed_with_stored_form(seeds, IMPORT_IMAGE, sample_bmp());
  seed_with_stored_form(seeds, IMPORT_IMAGE, sample_gif());
}

const FuzzTarget fuzz_images = {"images", run_images, seed_images};

/* The bytes are a BMFont, and also a text to lay out. */
static void
run_fonts(const char *bytes, size_t size)
{
  text_measure(&(Text){bytes, size, .wrap = 40});
  play_with_file("LOADFONT \"a\", \"a\"\nTEXT (0, 0), \"AV ?\" !! font(\"a\") wrap(6)\n", bytes,
                 size);
}

static void
seed_fonts(GPtrArray *seeds, const char *root)
{
  seed_with_stored_form(seeds, IMPORT_FONT, sample_bmfont_binary());
  fuzz_seed_text(seeds, sample_bmfont_text);
  fuzz_seed_text(seeds, sample_bmfont_xml);
  fuzz_seed_text(seeds, "a\u0301 (\u05D0 [1.5%]) \u0628\u0661\t「あ」。\n┌─┐");
}

const FuzzTarget fuzz_fonts = {"fonts", run_fonts, seed_fonts};

static void
run_sounds(const char *bytes, size_t size)
{
  play_with_file("LOADSOUND \"a\", \"a\"\nPLAYMUSIC \"a\"\n", bytes, size);
}

static void
seed_sounds(GPtrArray *seeds, const char *root)
{
  static const char wav[] =
      "RIFF\x70\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0"
      "data\x08\0\0\0abcdefghsmpl\x3C\0\0\0----------------------------"
      "\1\0\0\0\0\0\0\0--------\2\0\0\0\5\0\0\0--------";
  Buffer file = {0};
  buffer_add(&file, wav, sizeof wav - 1);
  seed_with_stored_form(seeds, IMPORT_SOUND, file);
  fuzz_seed_files(seeds, root, "tests/sound", ".ogg");
}

const FuzzTarget fuzz_sounds = {"sounds", run_sounds, seed_sounds};

static void
run_data(const char *bytes, size_t size)
{
  play_with_file("PRINT LEN(LOADTEXT(\"a\"))\nPRINT LOADDATA(\"a\")\n", bytes, size);
}

static void
seed_data(GPtrArray *seeds, const char *root)
{
  Buffer file = {0};
  buffer_add_text(&file, "{\"a\": [1, -2.5e3, true, null, \"\\u00e9\"], \"b\": {}}");
  seed_with_stored_form(seeds, IMPORT_DATA, file);
}

const FuzzTarget fuzz_data = {"data", run_data, seed_data};

static void
run_editors(const char *bytes, size_t size)
{
  Problem problem;
  g_autofree char *text = memcpy(g_malloc0(size + 1), bytes, size);
  g_autoptr(GBytes) source = g_bytes_new_static(text, size);
  g_autoptr(Markup) markup = markup_parse("a.tmx", source, &problem);
  g_autoptr(GArray) palette = palette_parse(text, size, "a.gpl", &problem);
  g_autoptr(GBytes) chunks = png_keep_chunks(bytes, size);
  png_describe_loss(bytes, size);

  Grid colors = pixel_text_read(text);
  grid_clear(&colors);
}

static void
seed_editors(GPtrArray *seeds, const char *root)
{
  fuzz_seed_files(seeds, root, "tests/fuzz/seeds", ".tmx");
  fuzz_seed_files(seeds, root, "tests/fuzz/seeds", ".tmj");
  fuzz_seed_files(seeds, root, "tests/maps", ".png");
  fuzz_seed_text(seeds, "GIMP Palette\nName: Two\n#\n1 2 3\tInk\n255 0 128\n");
  fuzz_seed_text(seeds, "ff0000\n00ff00\n");
  fuzz_seed_text(seeds, "pixels 1 3 2\nFF0000FF*3\n00000000 0000FFFF*2\n");
}

const FuzzTarget fuzz_editors = {"editors", run_editors, seed_editors};
