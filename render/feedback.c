#include "render/feedback.h"

static Copy *
copy_ref(Copy *copy)
{
  if (copy)
    copy->references++;
  return copy;
}

static void
copy_unref(Copy *copy)
{
  if (!copy || --copy->references > 0)
    return;
  free(copy->pixels);
  free(copy);
}

static size_t
count_stills(const Feedback *feedback)
{
  return FRAME_KINDS + feedback->passes.count * 2;
}

/* The frames, and then both pictures of each pass. */
static Still *
still_at(const Feedback *feedback, size_t index)
{
  if (index < FRAME_KINDS)
    return (Still *)&feedback->frames[index];
  KeptPass *pass = &feedback->passes.items[(index - FRAME_KINDS) / 2];
  return (index - FRAME_KINDS) % 2 ? &pass->now : &pass->last;
}

static bool
is_awaited(const Still *still)
{
  return still->target.texture && still->copy && !still->copy->pixels &&
         still->copy->references > 1;
}

static bool
has_picture(const Still *still)
{
  return still->target.texture || still->copy;
}

static void
drop(Still *still, Gpu *gpu)
{
  target_release(&still->target, gpu);
  copy_unref(still->copy);
  still->copy = NULL;
}

void
feedback_forget_still(Feedback *feedback, Still *still, Gpu *gpu)
{
  if (is_awaited(still))
    ARRAY_PUSH(&feedback->leaving, *still);
  else
    drop(still, gpu);
  *still = (Still){0};
}

void
feedback_leave_gpu(Feedback *feedback, Gpu *gpu)
{
  for (size_t i = 0; i < count_stills(feedback); i++)
    target_release(&still_at(feedback, i)->target, gpu);
  EACH_ITEM (Still, still, &feedback->leaving)
    drop(still, gpu);
  ARRAY_FREE(&feedback->leaving);
}

void
feedback_free(Feedback *feedback)
{
  for (size_t i = 0; i < count_stills(feedback); i++)
    drop(still_at(feedback, i), NULL);
  ARRAY_FREE(&feedback->passes);
  ARRAY_FREE(&feedback->leaving);
}

/* Gives `to`, which holds no pictures, the copies of `from`. */
static void
share_copies(Feedback *to, const Feedback *from)
{
  to->frame = from->frame;
  to->kept_frame = from->kept_frame;
  to->passes.count = 0;
  EACH_ITEM (const KeptPass, pass, &from->passes)
    ARRAY_PUSH(&to->passes, (KeptPass){pass->owner, pass->key});
  for (size_t i = 0; i < count_stills(from); i++)
    still_at(to, i)->copy = copy_ref(still_at(from, i)->copy);
}

Feedback
feedback_snapshot(Feedback *feedback)
{
  for (size_t i = 0; i < count_stills(feedback); i++) {
    Still *still = still_at(feedback, i);
    const Target *target = &still->target;
    if (!target->texture || still->copy)
      continue;
    still->copy = NEW(Copy);
    *still->copy = (Copy){1, {0, 0, target->width, target->height, target->holds_numbers}};
  }
  Feedback snapshot = {0};
  share_copies(&snapshot, feedback);
  return snapshot;
}

void
feedback_restore(Feedback *feedback, const Feedback *snapshot, Gpu *gpu)
{
  for (size_t i = 0; i < count_stills(feedback); i++)
    feedback_forget_still(feedback, still_at(feedback, i), gpu);
  share_copies(feedback, snapshot);
}

/* Pictures move on with each frame, so only one that stays in its place can be shared. */
size_t
feedback_snapshot_size(const Feedback *snapshot, const Feedback *earlier)
{
  size_t size = snapshot->passes.capacity * sizeof(KeptPass);
  for (size_t i = 0; i < count_stills(snapshot); i++) {
    const Copy *copy = still_at(snapshot, i)->copy;
    if (copy && !(earlier && i < count_stills(earlier) && still_at(earlier, i)->copy == copy))
      size += target_bytes(&copy->form);
  }
  return size;
}

bool
feedback_is_in_use(const Feedback *feedback)
{
  return has_picture(&feedback->frames[FRAME_THIS]) || feedback->passes.count > 0;
}

static void
fill_copy(const Still *still)
{
  if (!is_awaited(still))
    return;
  still->copy->pixels = memory_zeroed(target_bytes(&still->target), 1);
  target_read_all(&still->target, still->copy->pixels);
}

void
feedback_fill_copies(Feedback *feedback, Gpu *gpu)
{
  for (size_t i = 0; i < count_stills(feedback); i++)
    fill_copy(still_at(feedback, i));
  EACH_ITEM (Still, still, &feedback->leaving) {
    fill_copy(still);
    drop(still, gpu);
  }
  feedback->leaving.count = 0;
}

/* A rewind, or a change of Gpu, leaves a still with only its copy. */
static void
revive(Still *still, Gpu *gpu)
{
  if (still->target.texture || !still->copy)
    return;
  const Target *form = &still->copy->form;
  if (!still->copy->pixels) {
    drop(still, gpu);
    return;
  }
  (form->holds_numbers ? target_fit_numbers : target_fit)(&still->target, gpu, form->width,
                                                          form->height);
  target_write_all(&still->target, still->copy->pixels);
}

static void
move_on(Still *last, Still *now, Gpu *gpu)
{
  drop(last, gpu);
  *last = *now;
  *now = (Still){0};
}

void
feedback_begin_picture(Feedback *feedback, Gpu *gpu, uint64_t frame)
{
  feedback_fill_copies(feedback, gpu);
  if (feedback->frame != frame) {
    move_on(&feedback->frames[FRAME_LAST], &feedback->frames[FRAME_THIS], gpu);
    size_t kept = 0;
    EACH_ITEM (KeptPass, pass, &feedback->passes) {
      move_on(&pass->last, &pass->now, gpu);
      if (has_picture(&pass->last))
        feedback->passes.items[kept++] = *pass;
    }
    feedback->passes.count = kept;
    feedback->frame = frame;
  }

  feedback->pass_pixels = 0;
  for (size_t i = 0; i < count_stills(feedback); i++)
    revive(still_at(feedback, i), gpu);
  EACH_ITEM (const KeptPass, pass, &feedback->passes)
    feedback->pass_pixels += 2 * (size_t)pass->last.target.width * (size_t)pass->last.target.height;
}

KeptPass *
feedback_find_pass(Feedback *feedback, uint64_t owner, uint64_t key)
{
  for (size_t tried = 0; tried < feedback->passes.count; tried++) {
    size_t index = (feedback->next_pass + tried) % feedback->passes.count;
    KeptPass *pass = &feedback->passes.items[index];
    if (pass->owner == owner && pass->key == key) {
      feedback->next_pass = index + 1;
      return pass;
    }
  }
  ARRAY_PUSH(&feedback->passes, (KeptPass){owner, key});
  return &ARRAY_LAST(&feedback->passes);
}
