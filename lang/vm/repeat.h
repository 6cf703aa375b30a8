/* Running the statement that makes an asset again, after an edit. vm_swap leaves that to its
 * caller, and counts no such statement as set-up code that was missed. */
#pragma once

#include "lang/vm/native.h"

/* The statement that a built-in was called in. */
const Node *native_statement(const NativeCall *call);

/* A hash of all that the statement of lang/asset-statements.h spells out. */
uint64_t asset_call_fingerprint(const Program *program, const Node *call);

/* Whether the statement lies behind the place where the program stands. */
bool vm_has_passed(Vm *vm, const Node *statement);

/* Between calls of vm_run. Does nothing if the statement cannot be run out of turn. */
bool vm_repeat_asset_call(Vm *vm, const Node *call, Problem *problem);
