/* What could be written at a cursor. */
#pragma once

#include "lang/assist/describe.h"

enum { LIMIT_PROPOSALS = 200 /* the best ones; typing more narrows them down */ };

/* In the order in which equally good matches are listed. */
typedef enum {
  PROPOSAL_VARIABLE,
  PROPOSAL_PROPERTY,
  PROPOSAL_NAME, /* inside a string */
  PROPOSAL_FILE,
  PROPOSAL_KEYWORD,
  PROPOSAL_ROUTINE,
  PROPOSAL_BUILTIN,
} ProposalKind;

typedef struct {
  ProposalKind kind;
  const char *text;
  const char *closing; /* what goes between it and the cursor, such as "(" */
  bool is_prefixed;    /* it starts with what was typed, rather than only holding it */
  int left_to_type;
  const Symbol *symbol;
  const Builtin *builtin;
  const Property *property;
} Proposal;

typedef struct {
  Span typed;    /* what a proposal replaces */
  bool is_whole; /* what was typed is itself one of them */
  ARRAY(Proposal) list;
  Arena texts;
} Proposals;

/* The best come first. They point into the program. `files` is the game's folder. */
Proposals complete_at(const Program *program, const Place *place, Files *files);
void proposals_free(Proposals *proposals);

/* Leaves `out` empty if there is nothing to say. */
void describe_proposal(const Program *program, const Proposal *proposal, Description *out);
