/* What shaders keep from one frame to the next: finished frames, and the pictures of passes.
 *
 * These live on the GPU, where a snapshot cannot reach. So a snapshot takes an empty Copy of each,
 * and the next picture fills it before anything is drawn. A texture whose copy is still empty is
 * never given up. Only frames that are snapshotted are ever read back. */
#pragma once

#include "base/array.h"
#include "render/target.h"

typedef struct {
  unsigned references;
  Target form;  /* its size and kind; it has no texture */
  void *pixels; /* NULL until it is filled */
} Copy;

/* A picture that is on the GPU, or in a copy, or both. A zeroed one is no picture. */
typedef struct {
  Target target;
  Copy *copy;
} Still;

typedef struct {
  uint64_t owner, key;
  Still last, now; /* `now` is empty until the pass has run in this frame */
} KeptPass;

typedef enum { FRAME_THIS, FRAME_LAST, FRAME_KEPT, FRAME_KINDS } FrameKind;

/* A zeroed one has nothing. */
typedef struct {
  uint64_t frame, kept_frame; /* as in the last Composition */
  Still frames[FRAME_KINDS];
  ARRAY(KeptPass) passes;
  size_t next_pass;     /* where to start looking, as each frame asks in much the same order */
  size_t pass_pixels;   /* in all of `passes`, roughly */
  ARRAY(Still) leaving; /* given up, but for their empty copies */
} Feedback;

/* These do not touch GL. `gpu` is the one that holds the textures, or NULL if there are none. */

void feedback_forget_still(Feedback *feedback, Still *still, Gpu *gpu);

/* Gives up every texture. What has no filled copy is lost. */
void feedback_leave_gpu(Feedback *feedback, Gpu *gpu);

/* For one that has left its Gpu, or a snapshot. */
void feedback_free(Feedback *feedback);

Feedback feedback_snapshot(Feedback *feedback);
void feedback_restore(Feedback *feedback, const Feedback *snapshot, Gpu *gpu);

/* The bytes that a snapshot holds beyond those of `earlier`, which may be NULL. */
size_t feedback_snapshot_size(const Feedback *snapshot, const Feedback *earlier);

bool feedback_is_in_use(const Feedback *feedback);

/* These do. */

void feedback_fill_copies(Feedback *feedback, Gpu *gpu);

/* Comes first in each picture. Passes that the frame before did not use are forgotten. */
void feedback_begin_picture(Feedback *feedback, Gpu *gpu, uint64_t frame);

/* Makes it if need be. The result is good until the next call. */
KeptPass *feedback_find_pass(Feedback *feedback, uint64_t owner, uint64_t key);
