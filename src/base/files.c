#include "base/files.h"

#include <string.h>

#include "base/i18n.h"
#include "base/suggest.h"
#include "base/utf8.h"

static bool
refuse_outside(const char *written, Problem *problem)
{
  return problem_set(
      problem,
      _("“%s” is outside the game’s folder. Copy the file into the folder, and name it from there"),
      written);
}

bool
path_clean(const char *written, Path *clean, Problem *problem)
{
  if (strlen(written) > LIMIT_PATH_BYTES)
    return problem_set(problem, _("this file name is longer than the limit of %d bytes"),
                       LIMIT_PATH_BYTES);
  if (written[0] == '/' || written[0] == '\\' || (written[0] && written[1] == ':'))
    return refuse_outside(written, problem);

  size_t size = 0;
  for (const char *part = written; *part; part += strspn(part, "/\\")) {
    size_t part_size = strcspn(part, "/\\");
    if (part_size == 2 && part[0] == '.' && part[1] == '.') {
      if (size == 0)
        return refuse_outside(written, problem);
      do
        size--;
      while (size > 0 && clean->text[size] != '/');
    } else if (part_size != 1 || part[0] != '.') {
      if (size > 0)
        clean->text[size++] = '/';
      memcpy(clean->text + size, part, part_size);
      size += part_size;
    }
    part += part_size;
  }
  clean->text[size] = '\0';
  return size > 0 ||
         problem_set(problem,
                     _("the file name is empty. Write the name of a file in the game’s folder"));
}

/* A search of one folder for one part of a path. */
typedef struct {
  const char *wanted;
  size_t matches; /* names that differ from it only in letter case */
  Path match, nearest;
  Suggestion near;
} Search;

static void
consider_name(void *context, const char *name)
{
  Search *search = context;
  size_t size = strlen(name) + 1;
  if (size > sizeof(Path))
    return;
  if (ascii_equal_ignoring_case(name, search->wanted)) {
    search->matches++;
    memcpy(search->match.text, name, size);
  }
  suggestion_consider(&search->near, name);
  if (search->near.best == name)
    search->near.best = memcpy(search->nearest.text, name, size);
}

/* Mends the letter case of `part`, the last part of `path`, whose folder is known to exist. */
static bool
find_part(Files *files, const char *written, Path *path, char *part, Problem *problem)
{
  Path folder = *path;
  folder.text[part == path->text ? 0 : part - path->text - 1] = '\0';
  Search search = {.wanted = part, .near = suggestion_for(part)};
  files->list(files, folder.text, consider_name, &search);

  if (search.matches == 1) {
    memcpy(part, search.match.text, strlen(part) + 1);
    return true;
  }
  if (search.matches > 1)
    return problem_set(
        problem,
        _("several files differ from “%s” only in letter case. Write the name exactly as one of them has it"),
        written);
  if (search.near.best)
    return problem_set(problem, _("there is no file “%s” in the game’s folder. Did you mean “%s”?"),
                       written, search.near.best);
  return problem_set(
      problem, _("there is no file “%s” in the game’s folder. Copy it there, or correct the name"),
      written);
}

bool
files_find(Files *files, const char *written, Path *exact, Problem *problem)
{
  if (!path_clean(written, exact, problem))
    return false;
  if (files->exists(files, exact->text))
    return true;

  for (char *part = exact->text;;) {
    char *slash = strchr(part, '/');
    if (slash)
      *slash = '\0';
    if (!files->exists(files, exact->text) && !find_part(files, written, exact, part, problem))
      return false;
    if (!slash)
      return true;
    *slash = '/';
    part = slash + 1;
  }
}

bool
files_read(Files *files, const char *written, size_t most, Buffer *contents, Problem *problem)
{
  Path exact;
  return files_find(files, written, &exact, problem) &&
         files->read(files, exact.text, most, contents, problem);
}

bool
files_import(Files *files, ImportKind kind, const char *written, size_t most, Imported *imported,
             Problem *problem)
{
  Path exact;
  *imported = (Imported){0};
  if (!files_find(files, written, &exact, problem))
    return false;
  if (!files->import)
    return files->read(files, exact.text, most, &imported->stored, problem);
  return files->import(files, kind, exact.text, imported, problem) &&
         (imported->stored.size <= most || files_refuse_size(exact.text, most, problem));
}

bool
imported_comes_from(const Imported *imported, const char *path)
{
  EACH_SOURCE (source, imported)
    if (strcmp(source, path) == 0)
      return true;
  return false;
}

void
imported_free(Imported *imported)
{
  buffer_free(&imported->stored);
  buffer_free(&imported->sources);
}

bool
files_refuse_size(const char *path, size_t most, Problem *problem)
{
  return problem_set(problem, _("“%s” is larger than the limit of %zu MiB for such a file"), path,
                     most >> 20);
}
