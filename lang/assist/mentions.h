/* Every place where a program names something, and what it names there. Hover, going to a
 * definition, renaming and the formatter all stand on this. */
#pragma once

#include "lang/program.h"

typedef enum {
  MENTION_SYMBOL,   /* symbol: also a shader's parameter in shader_params() or param() */
  MENTION_PROPERTY, /* property */
  MENTION_ASSET,    /* role, string: an image, sound, font, map, shader, behavior, button or file */
  MENTION_UNKNOWN,  /* a name without a symbol, a part such as .x, or the key of a map */
} MentionKind;

typedef struct {
  MentionKind kind;
  Span span; /* of the name alone, without quotes */
  const Node *node;
  const Symbol *symbol;
  const Property *property;
  Role role;
  const Name *string;
  bool defines;
  bool is_ambiguous; /* it may as well mean the parameter of that name in another shader */
} Mention;

typedef void MentionVisitor(const Mention *mention, void *context);

void mentions_visit(const Program *program, MentionVisitor *visit, void *context);

/* The one that a cursor at `offset` touches. */
bool mention_at(const Program *program, uint32_t file, uint32_t offset, Mention *found);

bool mentions_agree(const Mention *a, const Mention *b);

/* Where the program defines what is mentioned. False for built-ins and files. */
bool mention_find_definition(const Program *program, const Mention *mention, Span *definition);

/* The file that is mentioned, or that the mentioned asset is loaded from. NULL if there is none. */
const char *mention_file(const Program *program, const Mention *mention);

/* Whether the strings in that property's value, or the keys of its map, name shader parameters. */
bool property_names_parameters(const Property *property);
