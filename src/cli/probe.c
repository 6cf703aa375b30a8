#include <stdio.h>

#include "base/i18n.h"
#include "cli/shading.h"
#include "lang/shader/trace.h"

enum { PRINTED_DIGITS = 7 };

static void
print_value(const char *name, ShaderValue value)
{
  Buffer text = {0};
  shader_value_format(value, PRINTED_DIGITS, &text);
  printf("%s = %s\n", name, buffer_text(&text));
  buffer_free(&text);
}

static void
print_trace(const ShadingJob *job, const Trace *trace)
{
  EACH_ITEM (TracedVariable, variable, &trace->variables) {
    const char *name = variable->symbol->spelling;
    g_autofree char *inner =
        variable->function ? g_strjoin(".", variable->function->spelling, name, NULL) : NULL;
    print_value(inner ? inner : name, variable->value);
  }
  print_value("COLOR", trace->color);

  EACH_ITEM (TracedLine, line, &trace->lines)
    if (line->fault)
      cli_print_diagnostic(job->game,
                           &(Diagnostic){SEVERITY_WARNING, line->fault_span, line->fault});
}

int
command_probe(int argc, char **argv)
{
  g_auto(ShadingJob) job = {0};
  int status = shading_job_start(&job, &argc, &argv, "FILE SHADER IN.png X Y");
  if (status != STATUS_FINE)
    return status;
  if (!job.shader->node)
    return cli_fail(_("“%s” is written in GLSL, and only a SHADER block can be probed"), argv[2]);

  for (int i = 0; i < 2; i++) {
    gint64 size = (gint64)(job.inputs.screen_size[i] * job.inputs.zoom), at;
    if (!g_ascii_string_to_signed(argv[4 + i], 10, 0, size - 1, &at, NULL))
      return cli_misuse(_("%s is a whole number from 0 to %d in this image, and not “%s”"),
                        i ? "Y" : "X", (int)size - 1, argv[4 + i]);
    job.inputs.uv[i] = ((float)at + 0.5F) / (float)size;
  }

  Trace trace = shader_trace(job.game->program, job.shader, &job.inputs);
  print_trace(&job, &trace);
  trace_free(&trace);
  return STATUS_FINE;
}
