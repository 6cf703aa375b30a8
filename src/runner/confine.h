/* How a runner confines itself, in two steps, between which it starts its threads and opens GL. */
#pragma once

#include "sandbox/sandbox.h"

/* Before there are any threads. Gives what the second step, sandbox_limit_calls, is to be given. */
SandboxRights runner_limit_files(bool draws);

/* Opens a context for good, and with it the libraries that would be loaded only when first used. */
bool runner_open_gl(Problem *problem);
