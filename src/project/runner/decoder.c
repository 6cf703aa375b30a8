#include "project/runner/decoder.h"

#include <math.h>

#include "base/i18n.h"
#include "project/runner/process.h"
#include "project/runner/requests.h"
#include "protocol/values.h"

static GMutex lock;
static RunnerProcess *process;

void
decoder_start(void)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  if (!process)
    process = runner_process_new(false, NULL);
}

static GVariant *
await_answer(MessageKind question, Files *files)
{
  gint64 deadline = g_get_monotonic_time() + LIMIT_DECODING_SECONDS * G_USEC_PER_SEC;

  for (;;) {
    g_auto(Message) message = {0};
    gint64 left = deadline - g_get_monotonic_time();
    if (left <= 0 || !channel_wait(process->channel, left, &message))
      return NULL;
    if (message.kind == EVENT_ANSWER)
      return message_unwrap(&message, question);
    /* An import cannot wait for another, which would need this runner too. */
    if ((int)message.kind >= FIRST_REQUEST)
      channel_send(process->channel, COMMAND_REPLY,
                   request_serve(&message, message.kind == REQUEST_IMPORTED ? NULL : files, NULL));
  }
}

/* One that has waited since the last question may have been killed meanwhile. */
static void
drop_if_gone(void)
{
  for (Message stray; process && channel_receive(process->channel, &stray);)
    message_clear(&stray);
  if (process && channel_is_broken(process->channel))
    g_clear_pointer(&process, runner_process_free);
}

static GVariant *
ask(MessageKind question, GVariant *floating, Files *files, const char *name, Problem *problem)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  g_autoptr(GVariant) body = g_variant_ref_sink(floating);
  g_autoptr(GError) error = NULL;

  drop_if_gone();
  if (!process && !(process = runner_process_new(false, &error))) {
    problem_set(problem, _("“%s” cannot be read: %s"), name, error->message);
    return NULL;
  }
  channel_send(process->channel, question, body);
  GVariant *answer = await_answer(question, files);
  if (answer)
    return answer;

  if (channel_is_broken(process->channel))
    problem_set(problem, _("“%s” made its decoder crash, so it is most likely damaged"), name);
  else
    problem_set(problem, _("reading “%s” took longer than the limit of %d seconds"), name,
                LIMIT_DECODING_SECONDS);
  g_clear_pointer(&process, runner_process_free);
  return NULL;
}

bool
decoder_import(Files *files, ImportKind kind, const char *path, Imported *imported,
               Problem *problem)
{
  g_autoptr(GVariant) answer =
      ask(QUESTION_IMPORT, g_variant_new("(u^ay)", kind, path), files, path, problem);
  return answer && variant_to_imported(answer, imported, problem);
}

static Picture *
decode_picture(const void *bytes, size_t size, const char *name, gboolean wants_one_frame,
               Problem *problem)
{
  g_autoptr(GVariant) answer =
      ask(QUESTION_DECODE_PICTURE,
          g_variant_new("(^ay@ayb)", name, variant_of_bytes(bytes, size), wants_one_frame), NULL,
          name, problem);
  if (!answer || !variant_is_fine(answer, problem))
    return NULL;

  g_autoptr(GVariant) pixels = g_variant_get_child_value(answer, 1);
  Picture *picture = variant_to_picture(pixels);
  if (!picture)
    problem_set(problem, _("“%s” made its decoder crash, so it is most likely damaged"), name);
  return picture;
}

Picture *
decoder_exact_picture(const void *bytes, size_t size, const char *name, Problem *problem)
{
  return decode_picture(bytes, size, name, FALSE, problem);
}

Picture *
decoder_first_frame(const void *bytes, size_t size, const char *name, Problem *problem)
{
  return picture_clear_unseen(decode_picture(bytes, size, name, TRUE, problem));
}

Picture *
decoder_picture(const void *bytes, size_t size, const char *name, Problem *problem)
{
  return picture_clear_unseen(decoder_exact_picture(bytes, size, name, problem));
}

bool
decoder_measure_sound(const Buffer *file, const char *name, SoundFacts *facts, float *peaks,
                      size_t count, Problem *problem)
{
  g_autoptr(GVariant) answer = ask(
      QUESTION_MEASURE_SOUND,
      g_variant_new("(^ay@ayu)", name, variant_of_bytes(file->data, file->size), (guint32)count),
      NULL, name, problem);
  g_autoptr(GVariant) list = NULL;
  gsize given = 0;

  if (!answer || !variant_is_fine(answer, problem))
    return false;
  g_variant_get(answer, "(msdu@ad)", NULL, &facts->seconds, &facts->rate, &list);
  facts->seconds = fmin(fmax(facts->seconds, 0), G_MAXINT32 / 1000);
  const double *values = g_variant_get_fixed_array(list, &given, sizeof(double));
  for (size_t i = 0; i < count; i++)
    peaks[i] = i < given ? (float)fmin(fmax(values[i], 0), 1) : 0;
  return true;
}

bool
decoder_unpack_cells(const char *base64, const char *compression, uint32_t *cells, size_t count)
{
  g_autoptr(GVariant) answer =
      ask(QUESTION_UNPACK_CELLS, g_variant_new("(^ay^ayu)", base64, compression, (guint32)count),
          NULL, "", NULL);
  gsize given = 0;
  const void *values = answer ? g_variant_get_fixed_array(answer, &given, sizeof *cells) : NULL;

  if (values && given == count)
    memcpy(cells, values, count * sizeof *cells);
  return values && given == count;
}
