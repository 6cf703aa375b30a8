#include "project/export/export.h"
#include "lang/assist/file-kinds.h"

#include <glib/gstdio.h>

#include "base/i18n.h"
#include "project/export/archive.h"
#include "project/export/bundle.h"
#include "project/export/windows.h"
#include "project/identity.h"
#include "project/manifest.h"
#include "project/replace.h"
#include "project/runner/decoder.h"
#include "render/picture.h"

#define GAME_ELEMENT "<script type=\"application/octet-stream\" id=\"game\">"

enum { ICON_SIDE = 128, MOST_NAME_CHARACTERS = 55 /* of up to four bytes each */ };

/* Gives FALSE. */
G_GNUC_PRINTF(2, 3)
static gboolean
refuse(GError **error, const char *format, ...)
{
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(G_IO_ERROR, G_IO_ERROR_FAILED, format, arguments));
  va_end(arguments);
  return FALSE;
}

static bool
find_title(Node *node, void *context)
{
  const char **title = context;
  if (!*title && node->kind == NODE_PROPERTY && g_str_equal(node->name->text, "title") &&
      node->value && node->value->kind == NODE_STRING && node->value->string->size > 0)
    *title = node->value->string->text;
  return !*title;
}

char *
export_usual_title(const Program *program, const char *folder_name)
{
  const char *title = NULL,
             *path = program->sources.count ? program->sources.items[0]->path : MAIN_FILE;
  node_walk(program->statements, find_title, &title);
  if (title || g_ascii_strcasecmp(path, MAIN_FILE) == 0)
    return g_strdup(title ? title : folder_name);
  const char *dot = strrchr(path, '.');
  return g_utf8_make_valid(path, dot && dot != path ? dot - path : -1);
}

char *
export_file_name(const char *title)
{
  g_autoptr(GRegex) unfit = g_regex_new("[\\x00-\\x1F<>:\"/\\\\|?*]", 0, 0, NULL);
  g_autoptr(GRegex) edges = g_regex_new("^[-. ]+|[. ]+$| (?= )", 0, 0, NULL);
  g_autofree char *spaced = g_regex_replace_literal(unfit, title, -1, 0, " ", 0, NULL);
  g_autofree char *short_enough =
      g_utf8_substring(spaced, 0, MIN(g_utf8_strlen(spaced, -1), MOST_NAME_CHARACTERS));
  g_autofree char *name = g_regex_replace_literal(edges, short_enough, -1, 0, "", 0, NULL);
  /* Windows keeps these for devices. */
  gboolean is_taken =
      g_regex_match_simple("^(|con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)", name, G_REGEX_CASELESS, 0);
  return g_strconcat(is_taken ? "game" : "", name, NULL);
}

/* Pixel art grows by a whole number, so that it stays sharp. */
static Picture *
fit_in_square(const Picture *picture)
{
  int longest = MAX(picture->width, picture->height);
  int side = longest < ICON_SIDE ? ICON_SIDE / longest * longest : ICON_SIDE;
  Picture *square = picture_new(side, side);
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++) {
      int from_x = x * longest / side - (longest - picture->width) / 2;
      int from_y = y * longest / side - (longest - picture->height) / 2;
      if (from_x >= 0 && from_x < picture->width && from_y >= 0 && from_y < picture->height)
        memcpy(picture_at(square, x, y), picture_at(picture, from_x, from_y), 4);
    }
  return square;
}

GBytes *
export_icon_load(const char *path, GError **error)
{
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
  if (!file)
    return NULL;
  g_autofree char *name = g_filename_display_basename(path);
  Problem problem;
  Picture *picture = decoder_first_frame(g_mapped_file_get_contents(file),
                                         g_mapped_file_get_length(file), name, &problem);
  if (!picture) {
    refuse(error, "%s", problem.message);
    return NULL;
  }
  Picture *square = fit_in_square(picture);
  Buffer png = {0};
  picture_encode_png(square, &png);
  picture_unref(square);
  picture_unref(picture);
  return g_bytes_new_take(png.data, png.size);
}

char *
export_icon_find(Folder *folder, const char *name)
{
  Files *files = folder_files(folder);
  Path exact;
  Buffer contents = {0};
  /* Reading it shows that it is no link that leads out. */
  bool is_there = files_find(files, name ? name : "icon.png", &exact, NULL) &&
                  files->read(files, exact.text, LIMIT_PICTURE_FILE_BYTES, &contents, NULL);
  buffer_free(&contents);
  return is_there ? g_build_filename(folder_directory(folder), exact.text, NULL) : NULL;
}

static Bytes
lend(GBytes *bytes)
{
  return bytes ? (Bytes){g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)} : (Bytes){0};
}

static void
write_bundle(const ExportContents *contents, const char *id, const ExportOptions *options,
             Buffer *out)
{
  Bundle bundle = {.id = id,
                   .title = options->title,
                   .main_path = contents->main_path,
                   .icon = lend(options->icon)};
  for (GTreeNode *node = g_tree_node_first(contents->files); node; node = g_tree_node_next(node))
    ARRAY_PUSH(&bundle.entries, (BundleFile){g_tree_node_key(node), lend(g_tree_node_value(node))});
  bundle_write(&bundle, out);
  bundle_free(&bundle);
}

static void
add_base64(Bytes bytes, Buffer *out)
{
  g_autofree char *text = g_base64_encode(bytes.data, bytes.size);
  buffer_add_text(out, text);
}

/* Only the title is written as text. Nothing in base64 can close the element that holds it. */
static gboolean
write_page(Bytes player, const Buffer *bundle, const ExportOptions *options, Buffer *out,
           GError **error)
{
  g_autofree char *title = g_markup_escape_text(options->title, -1);
  buffer_format(out,
                "<!doctype html>\n<meta charset=\"utf-8\">\n<title>%s</title>\n"
                "<link rel=\"icon\" href=\"data:image/png;base64,",
                title);
  add_base64(lend(options->icon), out);
  buffer_add_text(out, "\">\n");
  buffer_add(out, player.data, player.size);
  buffer_add_text(out, GAME_ELEMENT);
  Buffer packed = {0};
  gboolean is_packed = packing_compress(bundle, &options->progress, &packed, error);
  add_base64((Bytes){packed.data, packed.size}, out);
  buffer_free(&packed);
  buffer_add_text(out, "</script>\n");
  return is_packed;
}

static gboolean
write_game(Bytes player, const Buffer *bundle, const ExportOptions *options, Buffer *out,
           GError **error)
{
  if (options->target == EXPORT_WEB)
    return write_page(player, bundle, options, out, error);
  WindowsResources resources = {options->title,
                                options->version ? options->version : EXPORT_FIRST_VERSION,
                                lend(options->icon)};
  if (options->target == EXPORT_LINUX)
    buffer_add(out, player.data, player.size);
  else if (!windows_write_program(player, &resources, out))
    return refuse(error, _("the player for the target “%s” is damaged. Install Sheen again"),
                  export_target_name(options->target));
  buffer_add(out, bundle->data, bundle->size);
  return TRUE;
}

/* Sites that host a page look for index.html. */
static gboolean
pack(Packing packing, const ExportOptions *options, Buffer *game, GError **error)
{
  g_autofree char *stem = export_file_name(options->title);
  g_autofree char *name =
      options->target == EXPORT_WEB
          ? g_strdup("index.html")
          : g_strconcat(stem, options->target == EXPORT_WINDOWS ? ".exe" : "", NULL);
  Buffer packed = {0};
  gboolean is_packed = packing_write(packing, name, options->target != EXPORT_WEB, game,
                                     &options->progress, &packed, error);
  buffer_free(game);
  *game = packed;
  return is_packed;
}

static gboolean
check_title(const char *title, GError **error)
{
  if (!*title || !g_utf8_validate(title, -1, NULL))
    return refuse(error, _("the title is empty, or is not UTF-8 text. Give the game a title"));
  return g_utf8_strlen(title, -1) <= LIMIT_TITLE_CHARACTERS ||
         refuse(error, _("the title is longer than the limit of %d characters. Shorten it"),
                LIMIT_TITLE_CHARACTERS);
}

static gboolean
check_version(const char *version, GError **error)
{
  return (*version && g_utf8_validate(version, -1, NULL) &&
          g_utf8_strlen(version, -1) <= LIMIT_VERSION_CHARACTERS) ||
         refuse(error, _("the version must be text of 1 to %d characters, such as “1.0”"),
                LIMIT_VERSION_CHARACTERS);
}

static gboolean
holds_export(const char *path, ExportTarget target)
{
  g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
  if (!file)
    return FALSE;
  g_autoptr(GBytes) whole = g_mapped_file_get_bytes(file);
  g_autoptr(GBytes) inner = packing_of(path) == PACKING_NONE
                                ? NULL
                                : packing_read_only_file(whole, 2 * (size_t)LIMIT_BUNDLE_BYTES);
  Bytes bytes = lend(inner ? inner : whole);
  if (target == EXPORT_WEB)
    return bytes.size > 0 && *(const char *)bytes.data == '<' &&
           g_strstr_len(bytes.data, (gssize)bytes.size, GAME_ELEMENT);
  return bundle_is_at_end(bytes) &&
         (*(const char *)bytes.data == 'M') == (target == EXPORT_WINDOWS);
}

static gboolean
check_place(const ExportContents *contents, const Folder *folder, ExportTarget target,
            const char *path, GError **error)
{
  GStatBuf old;
  if (packing_of(path) == PACKING_UNKNOWN)
    return refuse(
        error,
        _("“%s” is the name of an archive that Sheen does not make. End it in .zip or .tar.gz"),
        path);
  if (g_stat(path, &old) != 0)
    return TRUE;
  if (!S_ISREG(old.st_mode))
    return refuse(error, _("“%s” is a folder or a device. Name the file to write"), path);
  if (export_contents_come_from(contents, folder, path))
    return refuse(error, _("“%s” is one of the game’s own files. Name another file"), path);
  return old.st_size == 0 || holds_export(path, target) ||
         refuse(error,
                _("“%s” is not an earlier export for the target “%s”, so it is left as it is. Name "
                  "another file"),
                path, export_target_name(target));
}

/* A game in a folder that cannot be written goes by its path. */
static char *
identify(const Folder *folder, char **note, GError **error)
{
  g_autoptr(GError) failure = NULL;
  gboolean was_made = FALSE;
  char *id = identity_make(folder_directory(folder), &was_made, &failure);

  if (was_made)
    *note = g_strdup_printf(_("“%s” was made in the game’s folder. Keep it with the game: players’ "
                              "saves go with the id in it"),
                            MANIFEST_FILE);
  if (id)
    return id;
  if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_INVALID_DATA)) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
  }
  *note = g_strdup_printf(_("%s. So the game has no id, and players keep their saves only while "
                            "you export it from this folder"),
                          failure->message);
  return g_compute_checksum_for_string(G_CHECKSUM_SHA1, folder_directory(folder), -1);
}

/* For whoever may read it. A file system with no modes, as on a USB stick, is no fault. */
static void
make_executable(const char *path)
{
  GStatBuf status;
  if (g_stat(path, &status) == 0)
    g_chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2);
}

gboolean
export_write(const ExportContents *contents, const Folder *folder, const ExportOptions *options,
             const char *path, char **note, GError **error)
{
  if (!check_title(options->title, error) ||
      (options->version && !check_version(options->version, error)) ||
      !check_place(contents, folder, options->target, path, error))
    return FALSE;
  g_autoptr(GBytes) player =
      export_load_player(options->target, contents->has_vector_font, &options->progress, error);
  g_autofree char *id = player ? identify(folder, note, error) : NULL;
  if (!id)
    return FALSE;

  Packing packing = packing_of(path);
  Buffer bundle = {0}, out = {0};
  write_bundle(contents, id, options, &bundle);
  gboolean is_made = write_game(lend(player), &bundle, options, &out, error);
  buffer_free(&bundle);
  gboolean is_written = is_made &&
                        (packing == PACKING_NONE || pack(packing, options, &out, error)) &&
                        export_progress_report(&options->progress, _("Writing"), 1, error) &&
                        file_recreate(path, out.data, out.size, error);
  buffer_free(&out);
  if (is_written && packing == PACKING_NONE && options->target != EXPORT_WEB)
    make_executable(path);
  return is_written;
}
