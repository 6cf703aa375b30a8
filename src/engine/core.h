/* What an engine is without its parts. It is for the files that drive those. */
#pragma once

#include "engine/part.h"

/* What a snapshot copies byte for byte. */
typedef struct {
  uint64_t frame, frames_ended;
  bool is_over; /* the program has ended */
} Clock;

/* How a history keeps up with its engine. */
typedef struct {
  void (*before_frame)(void *context);
  void *context;
} FrameHook;

struct Engine {
  PartStates parts;
  EngineOptions options;
  Program *program;
  Vm *vm;
  Scene *scene;
  Clock clock;
  EngineState state;
  EngineError error;     /* it owns what it points to */
  uint64_t revision;     /* changes whenever the picture may have */
  uint64_t steps, edits; /* how often engine_step and engine_note_edit have been called */
  bool is_replaying;
  FrameHook frame_hook;
};

extern const GamePart *const game_parts[PART_COUNT];

/* For a VM of this engine. */
VmOptions engine_vm_options(Engine *engine);

/* Takes up the present program of the VM, which may be another VM than before. */
void engine_follow_program(Engine *engine);

/* Writes to the console of the engine `host`, unless the frame has been played before. */
void engine_print(void *host, const char *text, size_t size);

void engine_take_vm_error(Engine *engine);
void engine_forget_error(Engine *engine);
