#include "tests/export/workshop.h"

#include <glib/gstdio.h>
#include <unistd.h>

static void
make_folder_for(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  g_assert_no_errno(g_mkdir_with_parents(folder, 0700));
}

void
put_bytes(const char *path, const void *bytes, size_t size)
{
  make_folder_for(path);
  g_remove(path); /* replacing a file waits for the disk */
  g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
}

void
put_text(const char *path, const char *text)
{
  put_bytes(path, text, strlen(text));
}

void
put_image(const char *path, int width, int height, guint32 rgb)
{
  g_autoptr(Picture) picture = picture_new(width, height);
  guint32 pixel = GUINT32_TO_BE(rgb << 8 | 0xFF);
  for (size_t at = 0; at < picture_bytes(picture); at += sizeof pixel)
    memcpy(picture->pixels + at, &pixel, sizeof pixel);
  Buffer png = {0};
  picture_encode_png(picture, &png);
  put_bytes(path, png.data, png.size);
  buffer_free(&png);
}

void
put_link(const char *path, const char *target)
{
  make_folder_for(path);
  g_assert_no_errno(symlink(target, path));
}

GBytes *
get_bytes(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GError) error = NULL;
  GBytes *bytes = g_file_load_bytes(file, NULL, NULL, &error);
  g_assert_no_error(error);
  return bytes;
}

Picture *
get_picture(const char *path)
{
  g_autoptr(GBytes) bytes = get_bytes(path);
  Picture *picture =
      picture_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), path, NULL);
  g_assert_nonnull(picture);
  return picture;
}

G_GNUC_PRINTF(1, 0)
static const Outcome *
run_line(const char *format, va_list arguments)
{
  static Outcome outcome;
  g_autofree char *line = g_strdup_vprintf(format, arguments);
  g_auto(GStrv) words = NULL;
  g_autoptr(GError) error = NULL;
  g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));
  if (g_str_equal(words[0], "sheen")) {
    g_free(words[0]);
    words[0] = g_strdup(SHEEN_COMMAND);
  }
  g_free(outcome.out);
  g_free(outcome.err);
  int status = 0;
  g_spawn_sync(NULL, words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &outcome.out, &outcome.err,
               &status, &error);
  g_assert_no_error(error);
  outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  return &outcome;
}

const Outcome *
run(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  const Outcome *outcome = run_line(format, arguments);
  va_end(arguments);
  return outcome;
}

const char *
run_fine(const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  const Outcome *outcome = run_line(format, arguments);
  va_end(arguments);
  if (outcome->status != 0)
    g_error("“%s” gave %d: %s", format, outcome->status, outcome->err);
  return outcome->out;
}

bool
has_player(ExportTarget target)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *player = export_find_player(target, &error);
  if (!player)
    g_test_skip(error->message);
  return player;
}

int
picture_difference(const Picture *one, const Picture *other)
{
  if (one->width != other->width || one->height != other->height)
    return 256;
  int largest = 0;
  for (size_t i = 0; i < picture_bytes(one); i++)
    largest = MAX(largest, ABS(one->pixels[i] - other->pixels[i]));
  return largest;
}

void
put_sound(const char *path)
{
  g_autoptr(GBytes) tone = get_bytes(g_test_get_filename(G_TEST_DIST, "sound", "tone.ogg", NULL));
  put_bytes(path, g_bytes_get_data(tone, NULL), g_bytes_get_size(tone));
}

void
put_sample_game(void)
{
  put_sound("game/tone.ogg");
  put_image("game/art/hero.png", 8, 8, 0xFF8000);
  put_image("game/art/tiles.png", 8, 8, 0x2060C0);
  put_text("game/maps/one.tmx",
           "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>"
           "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8' tilecount='1' columns='1'>"
           "<image source='../art/tiles.png' width='8' height='8'/></tileset>"
           "<layer name='a' width='2' height='1'><data encoding='csv'>0,1</data></layer></map>");
  put_text(
      "game/code/fx.bas",
      "SHADER \"fx\"\n"
      "WHEN DRAWING\n"
      "SET COLOR = (IMAGE.rgb * (0.75 + SIN(UV.x * 9 + TIME) / 4) + RND(FLOOR(UV.y * 8)) / 9, 1)\n"
      "END WHEN\n"
      "END SHADER\n");
  put_image("game/code/ink.png", 2, 2, 0x204000);
  put_text("game/code/trail.fs",
           "/*{\"INPUTS\": [{\"NAME\": \"inputImage\", \"TYPE\": \"image\"}],\n"
           "\"IMPORTED\": {\"ink\": {\"PATH\": \"ink.png\"}},\n"
           "\"PASSES\": [{\"TARGET\": \"kept\", \"PERSISTENT\": true}]}*/\n"
           "varying vec2 beside;\nfloat amount = 0.25, twice = amount * 2;\nvoid main() {\n"
           "  vec4 old = IMG_THIS_PIXEL(kept) * twice + IMG_NORM_PIXEL(ink, beside) / 2;\n"
           "  gl_FragColor = max(IMG_THIS_PIXEL(inputImage), old);\n}\n");
  put_text("game/code/trail.vs",
           "varying vec2 beside;\nvoid main() { isf_vertShaderInit(); beside = vec2(0.5); }\n");
  put_text("game/items.json", "{\"key\": [1, \"é\"]}");
  put_text("game/main.bas",
           "INCLUDE \"Code\\FX.bas\"\n"
           "SCREEN 96, 64\n"
           "LOADIMG \"Art\\Hero.PNG\", \"hero\"\n"
           "name = \"One\" : LOADMAP \"MAPS\\\" + name + \".tmx\", \"one\"\n"
           "LOADSOUND \"Tone.ogg\", \"tone\"\n"
           "LOADSHADER \"Code\\Trail.fs\", \"trail\"\n"
           "SET LAYER 0 !! map(\"one\") shader(\"trail\")\n"
           "SET SCREEN !! shader(\"fx\")\n"
           "PRINT LOADDATA(\"Items.json\"); LEN(LOADTEXT(\"items.json\"));\n"
           "PRINT RND(); SIN(1); 2 ^ 0.5; SOUNDLENGTH(\"tone\"); \"</script><!-- é\"\n"
           "DO\n"
           "CLS : PUTIMAGE (FRAME * 2, 20 + RND(9)), \"hero\"\n"
           "TEXT (4, 40), \"Frame \" + FRAME\n"
           "LOOP\n");
}

void
add_font_to_sample_game(void)
{
  g_autoptr(GBytes) font = get_bytes("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf");
  g_autoptr(GBytes) old = get_bytes("game/main.bas");
  g_autoptr(GString) text =
      g_string_new_len(g_bytes_get_data(old, NULL), (gssize)g_bytes_get_size(old));
  g_string_replace(text, "DO\n", "LOADFONT \"a.ttf\", \"a\"\nDO\n", 1);
  /* Layer 0's shader ignores alpha, so there a letter's faintest edge would count in full. */
  g_string_replace(text, "LOOP\n",
                   "LAYER 1 : CLS\n"
                   "TEXT (4, 0), \"AVfi \u0633\u0644\u0627\u0645 Q\u0301\" !! font(\"a\")\n"
                   "LAYER 0\nLOOP\n",
                   1);
  put_bytes("game/a.ttf", g_bytes_get_data(font, NULL), g_bytes_get_size(font));
  put_text("game/main.bas", text->str);
}
