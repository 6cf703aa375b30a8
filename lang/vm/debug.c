#include "lang/vm/machine.h"

Opcode
debugger_trap(Vm *vm)
{
  return DO_TRAP;
}

void
debugger_run_ended(Vm *vm)
{
}

void
debugger_free(Debugger *debugger)
{
}
