/* Where a program stands and what its variables hold, in terms that mean something in another
 * version of its text. Snapshots and hot swap both go through this. */
#pragma once

#include "lang/vm/machine.h"

enum { LANDMARK_MARKS = 7 };

/* What a Stop can be known by after an edit. */
typedef struct {
  uint64_t subject; /* what is called there, or the kind of loop; it has to stay the same */
  uint32_t kind, layout, temporaries; /* as in the Stop, and they have to stay the same too */
  uint32_t number, total;             /* among the stops of its code */
  uint32_t marks[LANDMARK_MARKS];     /* hashes of what is written there and round about */
} Landmark;

typedef struct {
  Landmark landmark;
  uint64_t routine; /* a hash of its name, by which a call of a value finds it again */
  uint32_t variables, temporaries; /* how many of the State's values are this call's */
} SavedCall;

/* It has no padding, so that equal states give equal bytes. */
typedef struct {
  uint64_t code_hash, frame, random;
  double frames_to_wait;
  uint32_t passes_left;
  uint8_t status, is_retry, has_started, has_left_frame_loop;
} Progress;

typedef struct {
  Progress progress;
  ARRAY(SavedCall) calls;
  ARRAY(uint64_t) names; /* of the variables, call by call */
  ARRAY(Value) values;   /* the variables and then the temporaries, call by call */
  Value cooldowns;
} State;

/* For each call of a State, the place that corresponds to it. */
typedef struct {
  const Code *code;
  const Stop *stop;
} ResumePoint;

/* A statement that lies behind a call's place, in the blocks round that. */
typedef struct {
  const Node *statement;
  size_t depth;  /* of the call */
  bool is_setup; /* no loop will bring the program back to it, and no edit: see repeat.h */
} Passed;

typedef ARRAY(Passed) PassedList;

/* state.c */

void state_take(Vm *vm, State *state);
void state_free(State *state);

/* Gives one point for each call, to be released with free(), or NULL if some call has none. */
ResumePoint *state_fit(const State *state, const Program *program, const Unit *unit,
                       Problem *problem);

/* Makes it the state of the Vm, in whose code the points are, and gives variables that it lacks
 * their first values. Gives false if one of those could not be worked out. */
bool state_install(Vm *vm, const State *state, const ResumePoint *points, Problem *problem);

/* The hashes by which a State knows them. The top level's is 0. */
uint64_t state_name_of_variable(const Symbol *variable);
uint64_t state_name_of_routine(const Code *code);

/* renames.c */

/* Whether they compile to the same code, whatever their variables and routines are called. */
bool programs_differ_only_in_names(const Program *a, const Program *b);

/* Call it before the Vm goes over to such a program. */
void vm_note_renames(Vm *vm, const Program *program, const Unit *unit);

/* What a top-level variable was called before the Vm's renames. */
uint64_t vm_name_before_renames(const Vm *vm, uint64_t name);

/* Gives a State from before the Vm's renames the names of today. */
void state_follow_renames(State *state, const Vm *vm);

/* landmarks.c */

/* A hash of a node and all that is in it, in which a constant counts as its value. */
uint64_t node_fingerprint(const Node *node);

/* The stop at which the call stands. The program must not have finished or failed. */
const Stop *stop_of_call(const Vm *vm, const Activation *call);

Landmark landmark_of(const Code *code, const Stop *stop, bool is_innermost);

/* The stop that is most like the landmark, or NULL if none is much like it. */
const Stop *landmark_find(const Landmark *landmark, const Code *code, bool is_innermost,
                          bool is_same_code);

/* passed.c */

/* In the order in which they ran. With no stop, the whole of the code has been passed. */
void list_passed(const Program *program, const ResumePoint *points, size_t count,
                 PassedList *passed);

/* The variable that the statement gives a whole new value, or NULL. */
const Symbol *variable_set_by(const Node *statement);
