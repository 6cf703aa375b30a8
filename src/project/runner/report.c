#include "project/runner/report.h"

#include "protocol/shared.h"
#include "protocol/values.h"

static const uint64_t most_frames = UINT64_C(1) << 48;

static bool
is_between(int32_t value, int32_t least, int32_t most)
{
  return value >= least && value <= most;
}

static bool
has_valid_picture(const RunStatus *status)
{
  const PictureViewport *view = &status->viewport;

  if (status->picture_width == 0)
    return status->picture_height == 0;
  return is_between(status->picture_width, 1, LIMIT_ROOM_SIDE) &&
         is_between(status->picture_height, 1, LIMIT_ROOM_SIDE) &&
         is_between(view->width, 0, status->picture_width) &&
         is_between(view->height, 0, status->picture_height) &&
         is_between(view->x, 0, status->picture_width - view->width) &&
         is_between(view->y, 0, status->picture_height - view->height) &&
         is_between(view->zoom, 1, LIMIT_ROOM_SIDE);
}

static bool
makes_sense(const RunStatus *status)
{
  return status->state < RUN_STATE_COUNT && has_valid_picture(status) &&
         is_between(status->screen_width, 1, LIMIT_PICTURE_SIDE) &&
         is_between(status->screen_height, 1, LIMIT_PICTURE_SIDE) && status->frames < most_frames &&
         status->last_moment < most_frames && status->first_moment <= status->last_moment &&
         status->loop_first <= status->loop_last && status->loop_last < most_frames;
}

RunReport *
run_report_read(GVariant *body, GHashTable *programs)
{
  g_autoptr(GVariant) numbers = NULL, driven = NULL;
  const char *error = NULL, *error_report = NULL, *stop_problem = NULL;
  RunStatus status;

  g_variant_get(body, "(@ay&s&s&s@" TYPE_PARAMETERS ")", &numbers, &error, &error_report,
                &stop_problem, &driven);
  if (g_variant_get_size(numbers) != sizeof status)
    return NULL;
  g_variant_store(numbers, &status);
  Program *program = g_hash_table_lookup(programs, GUINT_TO_POINTER(status.serial));
  Program *failed = g_hash_table_lookup(programs, GUINT_TO_POINTER(status.error_serial));
  if (!program || !makes_sense(&status) || (status.state == RUN_FAILED) != (failed != NULL))
    return NULL;

  RunReport *report = g_new(RunReport, 1);
  status.innermost_span = span_within(program, status.innermost_span);
  status.stopped_loop = span_within(program, status.stopped_loop);
  status.error_span = failed ? span_within(failed, status.error_span) : (Span){0};
  *report = (RunReport){status,
                        program_ref(program),
                        failed ? program_ref(failed) : NULL,
                        failed ? g_strdup(error) : NULL,
                        failed ? g_strdup(error_report) : NULL,
                        *stop_problem ? g_strdup(stop_problem) : NULL,
                        g_steal_pointer(&driven)};
  return report;
}

void
run_report_free(RunReport *report)
{
  program_unref(report->program);
  program_unref(report->error_program);
  g_free(report->error);
  g_free(report->error_report);
  g_free(report->stop_problem);
  g_variant_unref(report->driven);
  g_free(report);
}

GArray *
run_report_find_driven(const RunReport *report, const char *shader, const char *name)
{
  for (gsize i = 0; shader && i < g_variant_n_children(report->driven); i++) {
    g_autoptr(GVariant) values = NULL;
    const char *its_shader = NULL, *its_name = NULL;
    g_variant_get_child(report->driven, i, "(&s&s@aad)", &its_shader, &its_name, &values);
    if (g_ascii_strcasecmp(its_shader, shader) == 0 && g_ascii_strcasecmp(its_name, name) == 0)
      return variant_to_constants(values);
  }
  return NULL;
}
