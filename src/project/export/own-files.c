#include "project/export/own-files.h"

#include "base/i18n.h"
#include "host/outputs.h"
#include "project/export/contents.h"
#include "project/export/pattern.h"

static bool
is_at(const Folder *folder, const char *own_path, const char *path)
{
  g_autofree char *full = g_build_filename(folder_directory(folder), own_path, NULL);
  return !output_check_apart(path, full, NULL);
}

/* A game can name files that an export refuses, such as hidden ones. */
static bool
is_named(Folder *folder, const Asset *asset, const char *path)
{
  FilePattern pattern;
  Span span;
  Path exact;

  if (!file_pattern_init(&pattern, asset, &span))
    return false;
  bool is_it = !pattern.end && files_find(folder_files(folder), pattern.start, &exact, NULL) &&
               is_at(folder, exact.text, path);
  file_pattern_clear(&pattern);
  return is_it;
}

static bool
can_read(Folder *folder, const Program *program, const char *path)
{
  EACH_ITEM (Source *, source, &program->sources)
    if (is_at(folder, (*source)->path, path))
      return true;
  EACH_ITEM (Asset, asset, &program->assets)
    if (is_named(folder, asset, path))
      return true;

  g_autoptr(ExportContents) contents = export_contents_new(folder, program);
  return export_contents_come_from(contents, folder, path);
}

bool
own_files_check(Folder *folder, const Program *program, const char *path, Problem *problem)
{
  return !path || !g_file_test(path, G_FILE_TEST_IS_REGULAR) || !can_read(folder, program, path) ||
         problem_set(problem, _("“%s” is one of the game’s own files. Name another file"), path);
}
