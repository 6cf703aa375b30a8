/* Text and JSON files as a program's values. */
#pragma once

#include "engine/part.h"

extern const GamePart data_part;
extern const Topic data_topic;

/* Sets the variables again whose files have changed since they were read. */
void data_follow_files(Engine *engine);

/* Whether the call is one of LOADDATA, whose file an export holds in its imported form. */
bool data_is_imported_by(const Node *call);
