#include "project/export/contents.h"

#include <stdlib.h>

#include "base/i18n.h"
#include "engine/data/data.h"
#include "engine/data/stored.h"
#include "engine/map/model.h"
#include "host/outputs.h"
#include "lang/assist/file-kinds.h"
#include "lang/glsl/stored.h"
#include "lang/syntax/lexer.h"
#include "project/export/bundle.h"
#include "project/export/pattern.h"
#include "project/export/signature.h"
#include "project/manifest.h"
#include "render/font.h"

/* The search for the files of one statement. */
typedef struct {
  ExportContents *contents;
  Folder *folder;
  const Node *statement;
  FilePattern pattern;
  Span span;
  size_t searched;
  GPtrArray *open_folders; /* real paths; a link may lead back to one of them */
  GHashTable *mentioned;   /* the last part, in lower case, of each string in the program */
  char *doubtful;          /* the first file that may be meant, and is left out */
  const char *guess;       /* the file being added, if only its content says that it may be meant */
  bool has_found, has_failed;
} Search;

static void
refuse(Search *search, const Problem *problem)
{
  if (search->guess) {
    search->doubtful = search->doubtful ? search->doubtful : g_strdup(search->guess);
    return;
  }
  if (!search->has_failed)
    diagnostics_error(&search->contents->diagnostics, search->span, "%s", problem->message);
  search->has_failed = true;
}

static bool
is_hidden(const char *path)
{
  g_auto(GStrv) parts = g_strsplit(path, "/", 0);
  for (char **part = parts; *part; part++)
    if (**part == '.' || g_str_equal(*part, "CVS") || g_str_equal(*part, "_darcs"))
      return true;
  return false;
}

/* Where `path` really is, from the game's folder. NULL if it is elsewhere or nowhere. */
static char *
follow_links(const Folder *folder, const char *path)
{
  g_autofree char *full = g_build_filename(folder_directory(folder), path, NULL);
  g_autofree char *real = realpath(full, NULL);
  g_autoptr(GFile) top = g_file_new_for_path(folder_directory(folder));
  g_autoptr(GFile) file = real ? g_file_new_for_path(real) : NULL;
  return file ? g_file_get_relative_path(top, file) : NULL;
}

static bool
may_be_shared(const Folder *folder, const char *path, Problem *problem)
{
  g_autofree char *real = follow_links(folder, path);
  return !(is_hidden(path) || (real && is_hidden(real))) ||
         problem_set(problem,
                     _("“%s” is a hidden file, and those are never exported. Give it, and the "
                       "folders that it is in, names that do not start with a dot"),
                     path);
}

/* Takes over `bytes`. */
static bool
keep(ExportContents *contents, const char *path, Buffer *bytes, Problem *problem)
{
  size_t size = bytes->size;
  if (size > LIMIT_BUNDLE_BYTES - contents->size)
    return problem_set(problem,
                       _("with “%s”, the game’s files come to more than the limit of %d MiB for an "
                         "export. Use fewer or smaller files"),
                       path, LIMIT_BUNDLE_BYTES >> 20);
  contents->size += size;
  g_hash_table_add(contents->sources, g_strdup(path));
  g_tree_insert(contents->files, g_strdup(path), g_bytes_new_take(buffer_take(bytes), size));
  return true;
}

static void add_named(Search *search, const char *written, Role role);

static bool
import(Search *search, ImportKind kind, const char *path, size_t most, Buffer *stored,
       Problem *problem)
{
  Imported imported;
  bool is_fine = files_import(folder_files(search->folder), kind, path, most, &imported, problem);

  EACH_SOURCE (source, &imported)
    if (is_fine)
      g_hash_table_add(search->contents->sources, g_strdup(source));
  *stored = imported.stored;
  buffer_free(&imported.sources);
  return is_fine;
}

static bool
import_map(Search *search, const char *path, Buffer *stored, Problem *problem)
{
  bool is_fine = import(search, IMPORT_MAP, path, LIMIT_MAP_STORED_BYTES, stored, problem);

  for (WorldIter level = world_iter(stored); is_fine && world_next(&level);) {
    TileMap map;
    is_fine = tile_map_read(&map, level.stored.next, level.stored.left, path, problem);
    for (size_t i = 0; is_fine && i < map.images.count; i++)
      if (map.images.items[i].embedded.count == 0)
        add_named(search, map.images.items[i].path, ROLE_IMAGE);
    arena_free(&map.arena);
  }
  return is_fine;
}

static bool
import_shader(Search *search, const char *path, Buffer *stored, Problem *problem)
{
  GlslFile file = {0};
  Arena arena = {0};
  bool is_fine = import(search, IMPORT_GLSL, path, LIMIT_GLSL_STORED_BYTES, stored, problem) &&
                 glsl_file_read(&file, stored->data, stored->size, &arena, problem);

  for (size_t i = 0; is_fine && i < file.parameters.count; i++)
    if (file.parameters.items[i].is_image_file)
      add_named(search, file.parameters.items[i].image, ROLE_IMAGE);
  glsl_file_free(&file);
  arena_free(&arena);
  return is_fine;
}

static bool
import_font(Search *search, const char *path, Buffer *stored, Problem *problem)
{
  bool is_fine = import(search, IMPORT_FONT, path, LIMIT_BUNDLE_BYTES, stored, problem);
  search->contents->has_vector_font |= is_fine && font_is_vector(stored->data, stored->size);
  return is_fine;
}

static bool
read_for_player(Search *search, const char *path, Role role, Buffer *stored, Problem *problem)
{
  Files *files = folder_files(search->folder);

  switch (role) {
  case ROLE_MAP: return import_map(search, path, stored, problem);
  case ROLE_SHADER: return import_shader(search, path, stored, problem);
  case ROLE_IMAGE: return import(search, IMPORT_IMAGE, path, LIMIT_BUNDLE_BYTES, stored, problem);
  case ROLE_FONT: return import_font(search, path, stored, problem);
  case ROLE_SOUND:
    return import(search, IMPORT_PACKED_SOUND, path, LIMIT_BUNDLE_BYTES, stored, problem);
  default: return files->read(files, path, LIMIT_BUNDLE_BYTES, stored, problem);
  }
}

/* A name that is made at run time also fits text that is no JSON, which the game cannot mean. */
static void
add_data(Search *search, const char *path)
{
  g_autofree char *kept_as = g_strconcat(DATA_EXPORT_FOLDER, path, NULL);
  if (search->has_failed || g_tree_lookup(search->contents->files, kept_as))
    return;
  Buffer bytes = {0};
  Problem problem;
  bool is_meant = !search->pattern.end || file_pattern_fixes_ending(&search->pattern) ||
                  g_str_has_suffix(path, ".json");
  bool is_read = may_be_shared(search->folder, path, &problem) &&
                 import(search, IMPORT_DATA, path, LIMIT_BUNDLE_BYTES, &bytes, &problem);
  if (is_read ? !keep(search->contents, kept_as, &bytes, &problem) : is_meant)
    refuse(search, &problem);
  buffer_free(&bytes);
}

static void
add_file(Search *search, const char *path, Role role)
{
  if (data_is_imported_by(search->statement)) {
    add_data(search, path);
    return;
  }
  if (search->has_failed || g_tree_lookup(search->contents->files, path))
    return;
  Buffer bytes = {0};
  Problem problem;
  if (!may_be_shared(search->folder, path, &problem) ||
      !read_for_player(search, path, role, &bytes, &problem) ||
      !keep(search->contents, path, &bytes, &problem))
    refuse(search, &problem);
  buffer_free(&bytes);
}

static void
add_named(Search *search, const char *written, Role role)
{
  Path exact;
  Problem problem;
  if (files_find(folder_files(search->folder), written, &exact, &problem))
    add_file(search, exact.text, role);
  else
    refuse(search, &problem);
}

static void
collect_name(void *names, const char *name)
{
  g_ptr_array_add(names, g_strdup(name));
}

static int
compare_names(const void *one, const void *other)
{
  return strcmp(*(char *const *)one, *(char *const *)other);
}

static void search_folder(Search *search, const char *folder);

static char *
last_part(const char *path)
{
  const char *start = path + strlen(path);
  while (start > path && start[-1] != '/' && start[-1] != '\\')
    start--;
  return g_ascii_strdown(start, -1);
}

static bool
note_string(Node *node, void *mentioned)
{
  if (node->kind == NODE_STRING)
    g_hash_table_add(mentioned, last_part(node->string->text));
  return true;
}

typedef enum { VERDICT_NO, VERDICT_MAYBE, VERDICT_BY_CONTENT, VERDICT_YES } Verdict;

/* Whether a name that fits could load that file. A loader goes by what a file holds, so this does
 * too. Text and shaders have no signature; one with an ending of its own is taken if the program
 * has its name anywhere. */
static Verdict
judge(const Search *search, const char *path, const char *on_disk)
{
  FileKind wanted = file_kind_for_role(search->pattern.role), kind = file_kind_of(path);
  bool is_text = wanted == FILE_KIND_DATA || wanted == FILE_KIND_SHADER;
  if (file_pattern_fixes_ending(&search->pattern) || (kind == wanted && wanted != FILE_KIND_DATA))
    return VERDICT_YES;
  Role role = signature_role(on_disk);
  if (!is_text)
    return role == search->pattern.role ? VERDICT_BY_CONTENT : VERDICT_NO;
  if (role != ROLE_NONE)
    return VERDICT_NO;

  g_autofree char *name = last_part(path);
  if (kind == wanted || (kind == FILE_KIND_OTHER && g_hash_table_contains(search->mentioned, name)))
    return VERDICT_YES;
  return kind == FILE_KIND_OTHER && !g_str_equal(path, MANIFEST_FILE) ? VERDICT_MAYBE : VERDICT_NO;
}

static void
consider_file(Search *search, const char *path, const char *on_disk)
{
  Verdict verdict =
      file_pattern_matches(&search->pattern, path) ? judge(search, path, on_disk) : VERDICT_NO;
  search->guess = verdict == VERDICT_BY_CONTENT ? path : NULL;
  if (verdict >= VERDICT_BY_CONTENT)
    add_file(search, path, search->pattern.role);
  else if (verdict == VERDICT_MAYBE && !search->doubtful)
    search->doubtful = g_strdup(path);
  search->guess = NULL;
  search->has_found |= verdict >= VERDICT_BY_CONTENT;
}

/* A hidden file never goes in, but a program that has its name somewhere may well mean it. */
static void
consider_hidden(Search *search, const char *path)
{
  g_autofree char *name = last_part(path);
  if (!search->doubtful && g_hash_table_contains(search->mentioned, name) &&
      file_pattern_matches(&search->pattern, path))
    search->doubtful = g_strdup(path);
}

static void
consider(Search *search, const char *path)
{
  g_autofree char *real = is_hidden(path) ? NULL : follow_links(search->folder, path);
  if (!real || is_hidden(real) || strlen(path) > LIMIT_PATH_BYTES) {
    consider_hidden(search, path);
    return;
  }
  g_autofree char *full = g_build_filename(folder_directory(search->folder), real, NULL);
  if (g_file_test(full, G_FILE_TEST_IS_REGULAR)) {
    consider_file(search, path, full);
  } else if (file_pattern_may_match_inside(&search->pattern, path) &&
             !g_ptr_array_find_with_equal_func(search->open_folders, real, g_str_equal, NULL)) {
    g_ptr_array_add(search->open_folders, real);
    search_folder(search, path);
    g_ptr_array_remove(search->open_folders, real);
  }
}

static void
search_folder(Search *search, const char *folder)
{
  Files *files = folder_files(search->folder);
  g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
  files->list(files, folder, collect_name, names);
  g_ptr_array_sort(names, compare_names);
  search->searched += names->len;
  if (search->searched > LIMIT_SEARCHED_FILES) {
    Problem problem;
    problem_set(&problem,
                _("this name could mean any of more than the limit of %d files. Move the game into "
                  "a folder of its own"),
                LIMIT_SEARCHED_FILES);
    refuse(search, &problem);
  }
  for (guint i = 0; i < names->len && !search->has_failed; i++) {
    g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
    consider(search, path);
  }
}

static void
warn_of_gaps(const Search *search)
{
  Diagnostics *diagnostics = &search->contents->diagnostics;
  if (search->doubtful)
    diagnostics_warning(
        diagnostics, search->span,
        _("this name could mean “%s”, which is left out of the export. If the game needs it, "
          "write its ending in this line, and give it a name that does not start with a dot"),
        search->doubtful);
  else if (!search->has_found && !search->has_failed)
    diagnostics_warning(diagnostics, search->span,
                        _("no file fits this name, so the export holds none for it"));
}

static void
add_asset(ExportContents *contents, Folder *folder, const Asset *asset, GHashTable *mentioned)
{
  Search search = {.contents = contents,
                   .folder = folder,
                   .statement = asset->statement,
                   .mentioned = mentioned};
  if (!file_pattern_init(&search.pattern, asset, &search.span))
    return;
  if (search.pattern.end) {
    g_autoptr(GPtrArray) open_folders = g_ptr_array_new();
    search.open_folders = open_folders;
    search_folder(&search, "");
    warn_of_gaps(&search);
    g_free(search.doubtful);
  } else {
    add_named(&search, search.pattern.start, asset->role);
  }
  file_pattern_clear(&search.pattern);
}

typedef struct {
  const Source *source;
  Files *files;
  Span span;
} Inclusion;

static bool
find_inclusion(Node *node, void *context)
{
  Inclusion *inclusion = context;
  Path exact;
  if (node->kind == NODE_INCLUDE &&
      files_find(inclusion->files, node->value->string->text, &exact, NULL) &&
      g_str_equal(exact.text, inclusion->source->path))
    inclusion->span = node->value->span;
  return true;
}

/* Every line and column stays where it is, so an error in an export names the author's own. */
static void
add_without_comments(const Source *source, Buffer *out)
{
  Arena arena = {0};
  Names names = {.arena = &arena};
  Lexer lexer = lexer_start(source->text, source->size, &names);
  uint32_t copied = 0;
  for (Token token; (token = lexer_next(&lexer)).kind != TOKEN_END;)
    if (token.kind == TOKEN_COMMENT) {
      buffer_add(out, source->text + copied, token.start - copied);
      copied = token.end;
    }
  buffer_add(out, source->text + copied, source->size - copied);
  names_free(&names);
  arena_free(&arena);
}

/* The text that was checked, whatever is on disk by now. GLSL goes in only as it is imported. */
static void
add_source(ExportContents *contents, Folder *folder, const Program *program, const Source *source)
{
  Buffer text = {0};
  Problem problem;
  if (!source->is_glsl)
    add_without_comments(source, &text);
  if (!may_be_shared(folder, source->path, &problem) ||
      (!source->is_glsl && !keep(contents, source->path, &text, &problem))) {
    Inclusion inclusion = {source, folder_files(folder), {.file = source->file}};
    node_walk(program->statements, find_inclusion, &inclusion);
    diagnostics_error(&contents->diagnostics, inclusion.span, "%s", problem.message);
  }
  buffer_free(&text);
}

static int
compare_paths(const void *one, const void *other, void *unused)
{
  return strcmp(one, other);
}

ExportContents *
export_contents_new(Folder *folder, const Program *program)
{
  ExportContents *contents = g_new0(ExportContents, 1);
  contents->main_path = g_strdup(program->sources.items[0]->path);
  contents->files = g_tree_new_full(compare_paths, NULL, g_free, (GDestroyNotify)g_bytes_unref);
  contents->sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  EACH_ITEM (Source *, source, &program->sources)
    add_source(contents, folder, program, *source);
  g_autoptr(GHashTable) mentioned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  node_walk(program->statements, note_string, mentioned);
  /* Shaders come first, since a name of a data file may also fit a Shadertoy export. */
  for (int pass = 0; pass < 2; pass++)
    EACH_ITEM (Asset, asset, &program->assets)
      if ((asset->role == ROLE_SHADER) == (pass == 0))
        add_asset(contents, folder, asset, mentioned);
  diagnostics_sort(&contents->diagnostics);
  return contents;
}

void
export_contents_free(ExportContents *contents)
{
  g_free(contents->main_path);
  g_tree_unref(contents->files);
  g_hash_table_unref(contents->sources);
  diagnostics_free(&contents->diagnostics);
  g_free(contents);
}

bool
export_contents_come_from(const ExportContents *contents, const Folder *folder, const char *path)
{
  g_autofree gpointer *sources = g_hash_table_get_keys_as_array(contents->sources, NULL);

  for (gpointer *source = sources; *source; source++) {
    g_autofree char *full = g_build_filename(folder_directory(folder), *source, NULL);
    if (!output_check_apart(path, full, NULL))
      return true;
  }
  return false;
}
