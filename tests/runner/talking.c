/* Talks with a runner that serves on a thread of this process, where the sanitizers can see what it
 * leaks, and with the real one that decodes. */
#include <sys/socket.h>
#include <unistd.h>

#include "engine/library.h"
#include "host/headless.h"
#include "project/runner/decoder.h"
#include "project/runner/report.h"
#include "project/runner/requests.h"
#include "runner/runner.h"
#include "tests/support/memory-files.h"

typedef struct {
  Channel *channel;
  int runner_socket;
  Shared *shared;
  GThread *thread;
  MemoryFiles *files;
  GHashTable *programs;
  RunReport *report;
  GString *printed;
  guint reads;
} Talk;

/* Keeps the graphics driver loaded, since what it holds would look lost once it was gone. */
int dlclose(void *handle);
int
dlclose(void *handle)
{
  return 0;
}

static gpointer
serve(gpointer data)
{
  Talk *talk = data;
  Headless *context = headless_new(NULL);
  Sound *sound = sound_new(talk->shared);

  runner_serve(talk->runner_socket, talk->shared, sound, NULL);
  sound_free(sound);
  headless_free(context);
  return NULL;
}

static void
begin(Talk *talk, gconstpointer unused)
{
  int sockets[2], memory = shared_create();

  g_assert_no_errno(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets));
  *talk = (Talk){channel_new(sockets[0]),
                 sockets[1],
                 shared_map(memory),
                 .files = memory_files_new(NULL),
                 .programs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)program_unref),
                 .printed = g_string_new(NULL)};
  close(memory);
  talk->thread = g_thread_new("runner", serve, talk);
}

static void
finish(Talk *talk, gconstpointer unused)
{
  channel_free(talk->channel);
  g_thread_join(talk->thread);
  shared_unmap(talk->shared);
  memory_files_free(talk->files);
  g_hash_table_unref(talk->programs);
  g_clear_pointer(&talk->report, run_report_free);
  g_string_free(talk->printed, TRUE);
}

static GVariant *
write_program(Talk *talk, const char *text)
{
  guint serial = g_hash_table_size(talk->programs) + 1;

  memory_files_put(talk->files, "main.bas", text, -1);
  Program *program = program_load(&talk->files->files, "main.bas", &engine_library);
  g_assert_false(program_has_errors(program));
  g_hash_table_insert(talk->programs, GUINT_TO_POINTER(serial), program);
  return variant_of_program(program, serial);
}

/* Until the runner has reported on the newest program, and has no more to do. */
static const RunStatus *
hear_out(Talk *talk)
{
  for (;;) {
    g_auto(Message) message = {0};
    g_assert_true(channel_wait(talk->channel, -1, &message));
    talk->reads += message.kind == REQUEST_READ;
    if ((int)message.kind >= FIRST_REQUEST)
      channel_send(talk->channel, COMMAND_REPLY,
                   request_serve(&message, &talk->files->files, NULL));
    if (message.kind == EVENT_PRINTED)
      g_string_append(talk->printed, g_variant_get_string(message.body, NULL));
    if (message.kind != EVENT_STATUS)
      continue;
    g_clear_pointer(&talk->report, run_report_free);
    talk->report = run_report_read(message.body, talk->programs);
    g_assert_nonnull(talk->report);
    channel_send(talk->channel, COMMAND_ACKNOWLEDGE, NULL);
    const RunStatus *status = &talk->report->status;
    if (status->serial == g_hash_table_size(talk->programs) && !status->is_working)
      return status;
  }
}

static const RunStatus *
start(Talk *talk, const char *text, StartFlags flags, guint64 frames)
{
  channel_send(
      talk->channel, COMMAND_START,
      g_variant_new("(@" TYPE_PROGRAM "udt)", write_program(talk, text), flags, 0.0, frames));
  return hear_out(talk);
}

static const RunStatus *
swap(Talk *talk, const char *text)
{
  channel_send(talk->channel, COMMAND_SWAP, write_program(talk, text));
  return hear_out(talk);
}

static void
put_image(Talk *talk, const char *path, const char *rgba)
{
  Picture *picture = picture_new(1, 1);
  Buffer png = {0};

  memcpy(picture->pixels, rgba, 4);
  picture_encode_png(picture, &png);
  memory_files_put(talk->files, path, png.data, (gssize)png.size);
  buffer_free(&png);
  picture_unref(picture);
}

static void
test_picture_and_text(Talk *talk, gconstpointer unused)
{
  const RunStatus *status = start(
      talk, "SCREEN 4, 2\nCLS #102030\nPSET (3, 1), #FF0000\nPRINT \"é\"; FRAME\nPAUSE\n", 0, 1);

  g_assert_cmpint(status->picture_width, ==, 4);
  g_assert_cmphex(talk->shared->pixels[0], ==, 0xFF102030);
  g_assert_cmphex(talk->shared->pixels[7], ==, 0xFFFF0000);
  g_assert_cmpstr(talk->printed->str, ==, "é0\n");
  g_assert_false(status->wants_ticks);

  swap(talk, "a = []\nPRINT a[1]\n");
  g_assert_cmpuint(talk->report->status.state, ==, RUN_FAILED);
  g_assert_nonnull(strstr(talk->report->error_report, "main.bas:2:"));
}

#define STAMP "LOADIMG \"a.png\", \"a\"\nPUTIMAGE (0, 0), \"a\"\n"

static void
test_files_are_asked_for_once(Talk *talk, gconstpointer unused)
{
  put_image(talk, "a.png", "\xFF\0\0\xFF");
  start(talk, STAMP "PAUSE\n", 0, 1);
  swap(talk, STAMP "x = 1\nPAUSE\n");
  g_assert_cmpuint(talk->reads, ==, 1);
  g_assert_cmphex(talk->shared->pixels[0], ==, 0xFFFF0000);

  put_image(talk, "a.png", "\0\xFF\0\xFF");
  channel_send(talk->channel, COMMAND_FORGET, g_variant_new("m^ay", "a.png"));
  swap(talk, STAMP "x = 2\nPAUSE\n");
  g_assert_cmpuint(talk->reads, ==, 2);
  g_assert_cmphex(talk->shared->pixels[0], ==, 0xFF00FF00);
}

static void
test_sound_crosses(Talk *talk, gconstpointer unused)
{
  Sample samples[256];
  float peak = 0;

  start(talk, "PLAYSOUND \"laser\"\nPAUSE\n", START_GAME | START_WITH_SOUND, 1);
  for (size_t heard = 0; heard < MIXER_RATE / 10; g_usleep(500)) {
    size_t count = shared_read_sound(talk->shared, samples, G_N_ELEMENTS(samples));
    for (size_t i = 0; i < count; i++)
      peak = MAX(peak, samples[i].left);
    heard += count;
  }
  g_assert_cmpfloat(peak, >, 0.05);
}

static void
test_requests_stay_in_the_folder(void)
{
  g_autoptr(MemoryFiles) files = memory_files_new(NULL);
  const char *outside[] = {"../secret", "/secret", "a/../../secret", "..\\secret"};

  for (size_t i = 0; i < G_N_ELEMENTS(outside); i++) {
    memory_files_put(files, outside[i], "x", -1);
    g_auto(Message) request = {
        REQUEST_READ, g_variant_ref_sink(g_variant_new("(^ayt)", outside[i], (guint64)100))};
    g_auto(Message) reply = {COMMAND_REPLY,
                             g_variant_ref_sink(request_serve(&request, &files->files, NULL))};
    g_autoptr(GVariant) result = message_unwrap(&reply, REQUEST_READ);
    g_assert_false(variant_is_fine(result, NULL));
  }
}

static void
test_decoder(void)
{
  Problem problem;
  Picture *written = picture_new(3, 2);
  Buffer png = {0};

  memcpy(picture_at(written, 2, 1), "\1\2\3\4", 4);
  picture_encode_png(written, &png);
  Picture *read = decoder_picture(png.data, png.size, "a.png", &problem);
  g_assert_cmpmem(read->pixels, read->width * read->height * 4, written->pixels, 3 * 2 * 4);
  g_assert_null(decoder_picture(png.data, 20, "cut.png", &problem));
  g_assert_nonnull(strstr(problem.message, "“cut.png”"));
  picture_unref(read);
  picture_unref(written);
  buffer_free(&png);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add("/talking/picture-and-text", Talk, NULL, begin, test_picture_and_text, finish);
  g_test_add("/talking/files", Talk, NULL, begin, test_files_are_asked_for_once, finish);
  g_test_add("/talking/sound", Talk, NULL, begin, test_sound_crosses, finish);
  g_test_add_func("/talking/requests-stay-in-the-folder", test_requests_stay_in_the_folder);
  g_test_add_func("/talking/decoder", test_decoder);
  return g_test_run();
}
