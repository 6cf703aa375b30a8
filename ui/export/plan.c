#include "ui/export/plan.h"

#include "engine/library.h"

ExportPlan *
export_plan_new(SheenSession *session)
{
  ExportPlan *plan = g_atomic_rc_box_new0(ExportPlan);
  SheenDocument *document = NULL;

  plan->folder = folder_new(sheen_session_get_directory(session));
  plan->main_path = g_strdup(sheen_session_get_main_path(session));
  const Program *program = sheen_session_get_program(session);
  EACH_ITEM (Source *, source, &program->sources) {
    g_autoptr(GBytes) text = g_bytes_new((*source)->text, (*source)->size);
    folder_overlay(plan->folder, (*source)->path, text);
  }
  for (guint i = 0; (document = sheen_session_document_at(session, i)); i++)
    if (gtk_text_buffer_get_modified(GTK_TEXT_BUFFER(document)))
      folder_overlay(plan->folder, sheen_document_get_path(document),
                     sheen_document_get_contents(document));
  return plan;
}

ExportPlan *
export_plan_ref(ExportPlan *plan)
{
  return g_atomic_rc_box_acquire(plan);
}

static void
clear(gpointer data)
{
  ExportPlan *plan = data;
  g_clear_pointer(&plan->contents, export_contents_free);
  g_clear_pointer(&plan->program, program_unref);
  folder_free(plan->folder);
  g_free(plan->main_path);
}

void
export_plan_unref(ExportPlan *plan)
{
  g_atomic_rc_box_release_full(plan, clear);
}

void
export_plan_read(ExportPlan *plan)
{
  plan->program = program_load(folder_files(plan->folder), plan->main_path, &engine_library);
  if (!program_has_errors(plan->program))
    plan->contents = export_contents_new(plan->folder, plan->program);
}

const Diagnostic *
export_plan_find_problem(const ExportPlan *plan)
{
  const Diagnostics *diagnostics =
      plan->contents ? &plan->contents->diagnostics : &plan->program->diagnostics;
  EACH_ITEM (Diagnostic, diagnostic, &diagnostics->list)
    if (diagnostic->severity == SEVERITY_ERROR)
      return diagnostic;
  return diagnostics->list.count ? diagnostics->list.items : NULL;
}
