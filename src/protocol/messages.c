#include "protocol/messages.h"

#define ROW(name, ...) [name] = {__VA_ARGS__},

static const struct {
  const char *type, *answer_type;
} messages[MESSAGE_KIND_COUNT] = {
    /* clang-format off */
    SETTINGS(ROW) COMMANDS(ROW) QUESTIONS(ROW) EVENTS(ROW) REQUESTS(ROW)
    /* clang-format on */
};

const GVariantType *
message_type(MessageKind kind)
{
  return (const GVariantType *)messages[kind].type;
}

const GVariantType *
message_answer_type(MessageKind kind)
{
  return (const GVariantType *)messages[kind].answer_type;
}
