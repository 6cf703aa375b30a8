#include "ui/output.h"

#include "project/export/own-files.h"
#include "project/replace.h"

gboolean
sheen_write_output(SheenSession *session, const char *path, OutputKind kind, const char *bytes,
                   gsize size, Problem *problem)
{
  g_autoptr(GError) error = NULL;

  return output_check_kind(path, kind, problem) &&
         own_files_check(sheen_session_get_folder(session), sheen_session_get_program(session),
                         path, problem) &&
         (file_replace(path, bytes, size, &error) || problem_set(problem, "%s", error->message));
}
