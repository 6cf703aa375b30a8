/* What a runner that has been taken over could send, read as the window reads it. */
#include <sys/socket.h>
#include <unistd.h>

#include "lang/shader/trace.h"
#include "project/runner/report.h"
#include "project/runner/requests.h"
#include "protocol/subject.h"
#include "protocol/values.h"
#include "tests/fuzz/targets.h"

enum { SERIAL = 1, MOST_BYTES = 64 << 10 /* fit in a socket */ };

#define PROGRAM                                                                               \
  "USE NUMBER gain DEFAULT 2\nLOADIMG \"hero.png\", \"hero\"\nSHADER \"s\"\n"                 \
  "USE IMAGE mask DEFAULT \"hero\"\nUSE NUMBER reach DEFAULT 2\nUSE LIST l DEFAULT [1, 2]\n"  \
  "WHEN DRAWING p\nSET COLOR = TEXTURE(p, UV) + TEXTURE(BEHIND, SCREEN_UV) + l[LEN(l) - 1]\n" \
  "END WHEN\nWHEN DRAWING\n"                                                                  \
  "c = TEXTURE(mask, UV * reach) + OWNTEXTURE(UV + PX(reach, TIME) + CAMERA / ZOOM)\n"        \
  "SET COLOR = c * gain + FWIDTH(SMOOTHTEXTURE(p, SHEET_UV))\nEND WHEN\nEND SHADER\n"

static void
use_report(const RunReport *report)
{
  const RunStatus *status = &report->status;
  g_autoptr(GArray) driven = run_report_find_driven(report, "s", "reach");

  source_position(program_source(report->program, status->stopped_loop), status->stopped_loop.end);
  source_position(program_source(report->program, status->innermost_span),
                  status->innermost_span.end);
  if (report->error)
    source_position(program_source(report->error_program, status->error_span),
                    status->error_span.end);
}

/* Whatever lies in a message is taken for each thing that it could be. */
static void
use_parts(GVariant *value, Program *program)
{
  if (g_variant_is_of_type(value, G_VARIANT_TYPE(TYPE_PICTURE))) {
    picture_unref(variant_to_picture(value));
  } else if (g_variant_is_of_type(value, G_VARIANT_TYPE(TYPE_SPAN))) {
    Span span = variant_to_span(value, program);
    source_position(program_source(program, span), span.end);
  } else if (g_variant_is_of_type(value, G_VARIANT_TYPE(TYPE_IMPORTED))) {
    Imported imported = {0};
    variant_to_imported(value, &imported, &(Problem){0});
    imported_comes_from(&imported, "hero.png");
    imported_free(&imported);
  } else if (g_variant_is_of_type(value, G_VARIANT_TYPE(TYPE_SUBJECT))) {
    g_autoptr(SheenSubject) subject = variant_to_subject(value, program);
    Trace trace = subject ? shader_trace(program, subject->shader, &subject->inputs) : (Trace){0};
    trace_free(&trace);
  } else if (g_variant_is_of_type(value, G_VARIANT_TYPE_STRING)) {
    g_assert_true(g_utf8_validate(g_variant_get_string(value, NULL), -1, NULL));
  } else if (g_variant_is_container(value)) {
    for (gsize i = 0; i < MIN(g_variant_n_children(value), 64); i++) {
      g_autoptr(GVariant) child = g_variant_get_child_value(value, i);
      use_parts(child, program);
    }
  }
}

static void
use_message(const Message *message, MemoryFiles *folder, GHashTable *programs)
{
  Program *program = g_hash_table_lookup(programs, GUINT_TO_POINTER(SERIAL));

  if ((int)message->kind >= FIRST_REQUEST) {
    g_variant_unref(g_variant_ref_sink(request_serve(message, &folder->files, NULL)));
  } else if (message->kind == EVENT_STATUS) {
    g_autoptr(RunReport) report = run_report_read(message->body, programs);
    if (report)
      use_report(report);
  } else if (message->kind == EVENT_ANSWER) {
    for (int asked = QUESTION_CAPTURE; asked < FIRST_EVENT; asked++) {
      g_autoptr(GVariant) answer = message_unwrap(message, asked);
      if (answer)
        use_parts(answer, program);
    }
  } else {
    use_parts(message->body, program);
  }
}

static void
run_messages(const char *bytes, size_t size)
{
  g_autoptr(MemoryFiles) folder = fuzz_folder(PROGRAM);
  g_autoptr(GHashTable) programs =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)program_unref);
  int sockets[2];

  /* The window answers from its cache, and never imports in its own process. */
  folder->files.import = NULL;
  g_hash_table_insert(programs, GUINT_TO_POINTER(SERIAL),
                      program_load(&folder->files, "main.bas", &engine_library));
  g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets));
  g_assert_cmpint(write(sockets[1], bytes, MIN(size, MOST_BYTES)), >=, 0);
  close(sockets[1]);
  Channel *channel = channel_new(sockets[0]);
  for (Message message; channel_receive(channel, &message); message_clear(&message))
    use_message(&message, folder, programs);
  g_assert_true(channel_is_broken(channel));
  channel_free(channel);
}

static void
seed(GPtrArray *seeds, MessageKind kind, GVariant *body)
{
  int sockets[2];
  char bytes[MOST_BYTES];

  g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets));
  Channel *channel = channel_new(sockets[0]);
  channel_send(channel, kind, body);
  g_ptr_array_add(seeds, g_bytes_new(bytes, (gsize)read(sockets[1], bytes, sizeof bytes)));
  channel_free(channel);
  close(sockets[1]);
}

static Constant
read_default(void *context, const Parameter *tunable)
{
  return tunable->value;
}

static void
seed_messages(GPtrArray *seeds, const char *root)
{
  g_autoptr(MemoryFiles) folder = fuzz_folder(PROGRAM);
  Program *program = program_load(&folder->files, "main.bas", &engine_library);
  Picture *picture = picture_new(2, 2);
  const float pass[4] = {1, 2, 3, 4};
  const Shader *shader = program_find_shader(program, "s");
  SheenSubject subject = {program, shader,
                          shader_inputs(shader, (ShaderPicture){picture->pixels, 2, 2})};
  RunStatus status = {.state = RUN_FAILED,
                      .serial = SERIAL,
                      .error_serial = SERIAL,
                      .screen_width = 2,
                      .screen_height = 2,
                      .picture_width = 2,
                      .picture_height = 2,
                      .viewport = {0, 0, 2, 2, 1}};

  g_assert_false(program_has_errors(program));
  subject.inputs.tunables.read = read_default;
  subject.inputs.passes[0] = subject.inputs.last_passes[0] = (ShaderPicture){NULL, 1, 1, pass};
  seed(seeds, EVENT_STATUS,
       g_variant_new_parsed("(%@ay, 'a', 'b', 'c', [('s', 'reach', [[1.0]])])",
                            variant_of_bytes(&status, sizeof status)));
  seed(seeds, EVENT_WATCHED,
       g_variant_new("(uum@" TYPE_SUBJECT "@" TYPE_PICTURE ")", 1, SERIAL,
                     variant_of_subject(&subject), variant_of_picture(picture)));
  seed(seeds, EVENT_PROFILE, g_variant_new_parsed("(@u 1, [((@u 0, @u 3, @u 9), 0.5)])"));
  seed(seeds, EVENT_ANSWER, g_variant_new_variant(variant_of_picture(picture)));
  seed(seeds, EVENT_ANSWER, g_variant_new_parsed("<(@ms 'a', b'stored', b'hero.png')>"));
  seed(seeds, EVENT_ANSWER,
       g_variant_new_parsed(
           "<([('f', (@u 0, @u 1, @u 2))], [('a', 'a', '1', 0, @u 1, true, false)])>"));
  seed(seeds, EVENT_PRINTED, g_variant_new_string("é\n"));
  seed(seeds, REQUEST_READ, g_variant_new_parsed("(b'hero.png', @t 1000)"));
  seed(seeds, REQUEST_LIST, g_variant_new_bytestring("a/.."));
  seed(seeds, REQUEST_WRITE_SAVES, g_variant_new_bytestring("saves"));
  picture_unref(picture);
  program_unref(program);
}

const FuzzTarget fuzz_messages = {"messages", run_messages, seed_messages};
