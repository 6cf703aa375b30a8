/* All that crosses between Sheen and a runner, the confined process that runs a game's code and
 * decodes its files. Each message is described once, here, by the type of its GVariant.
 *
 * The rules:
 *
 * 1. A runner may have been taken over by the file that it decoded. Whatever it sends, and whatever
 *    lies in shared memory, is copied and checked before use: see values.h and report.h.
 * 2. A runner takes commands in order, and answers each question before it takes the next command.
 *    So answers need no numbers.
 * 3. A runner has at most one request open, and waits for the reply. The window never waits.
 * 4. A runner sends no status until its last was acknowledged. So the shared picture is still
 *    while the window copies it, and a fast program cannot flood a slow window.
 * 5. A setting holds until it is sent again or until COMMAND_STOP, through starts and edits. The
 *    window sends them all again to a runner that takes over.
 * 6. Both sides come from one build, so nothing here is stored and nothing has a version. */
#pragma once

#include <glib.h>

#include "lang/source.h"

/* Paths and sources are "ay", since they need not be UTF-8. values.h makes and reads these. */
#define TYPE_PICTURE "(iiay)"     /* width, height, straight RGBA; 0 by 0 for none */
#define TYPE_SPAN "(uuu)"         /* file, start, end */
#define TYPE_PROGRAM "(ua(ayay))" /* its serial number; each path and text, the main file first */
#define TYPE_IMPORTED "(msayay)"  /* what is wrong; the stored form; its sources */
#define TYPE_MOMENT "(aymaytt)"   /* a recording; the saves at its start; first and last frame */
#define TYPE_SPRITE "m(d" TYPE_SPAN ")" /* its number, and the statement that last set it */

/* shader or "", parameter, its value or else a list's items */
#define TYPE_PARAMETERS "a(ssaad)"

/* width, height, the bits of four floats to a pixel; 0 by 0 for none */
#define TYPE_PASS "(iiau)"

/* shader, is_sprite, numbers about the pixel, parameters; the own picture, what is behind it and
 * the images; each pass as of this frame and the last; tunables */
#define TYPE_SUBJECT "(sbadaya" TYPE_PICTURE "a" TYPE_PASS "aad)"

/* a file, or else a Tone and its notes; is_muted */
#define TYPE_SOUND_PART "(ayayayb)"

/* path, name, value, depth, kind, has_parts, is_open */
#define TYPE_LINE "(sssiubb)"

/* clang-format off */

/* From the window. X(name, type) */
#define SETTINGS(X) \
  X(SETTING_ROOM, "(ii)")            /* for the picture, in pixels; 0 for the screen's own size */ \
  X(SETTING_PHONE, "i")              /* the room's width in CSS pixels, if it is a touch screen */ \
  X(SETTING_OVERRIDES, TYPE_PARAMETERS) \
  X(SETTING_INSIDE, "m(sms" TYPE_SPAN ")") /* a variable, pass or node, in the result's place */ \
  X(SETTING_SAMPLE, TYPE_PICTURE)    /* what a shader is shown on when it is alone */ \
  X(SETTING_SOLO, "m(sb)")           /* a shader to show alone; even if the program shows it */ \
  X(SETTING_AIMS, "a(umsbbdd)")      /* each watch's number, and its SheenAim */ \
  X(SETTING_COMPARED, "m(" TYPE_PROGRAM "s)") /* another version of a shader, to draw as well */ \
  X(SETTING_BREAKPOINTS, "a(ayums)") /* path, line, condition */ \
  X(SETTING_PROFILE, "b")            /* whether statements are timed */ \
  X(SETTING_MOMENT, "m" TYPE_MOMENT) /* what the preview loops, from its next start on */

#define COMMANDS(X) \
  X(COMMAND_START, "(" TYPE_PROGRAM "udt)") /* StartFlags, the seed, frames to make at once */ \
  X(COMMAND_SWAP, TYPE_PROGRAM) \
  X(COMMAND_STOP, "()") \
  X(COMMAND_TICK, "()")           /* the display wants a frame */ \
  X(COMMAND_ACKNOWLEDGE, "()")    /* of a status */ \
  X(COMMAND_PAUSE, "b") \
  X(COMMAND_INPUT, "ay")          /* an InputEvent */ \
  X(COMMAND_FINGER, "(udd)")      /* a FingerPhase, and a place in the picture's pixels */ \
  X(COMMAND_FORGET, "may")        /* that file, or all, may have changed */ \
  X(COMMAND_RELOAD, "ay")         /* if the program has loaded that file, it takes it up again */ \
  X(COMMAND_SAVES_CHANGED, "()")  /* another copy of the game may have stored something */ \
  X(COMMAND_STEP_FRAME, "()") \
  X(COMMAND_STEP_STATEMENT, "u")  /* a Step */ \
  X(COMMAND_SEEK, "t") \
  X(COMMAND_SEEK_BY_ONE, "b")     /* whether forward */ \
  X(COMMAND_LOOP, "m(tt)") \
  X(COMMAND_GHOST, "d")           /* the sprite whose path through the loop is shown */ \
  X(COMMAND_REPLAY, TYPE_PROGRAM) /* from the start, with the same input up to now */ \
  X(COMMAND_LISTEN, "(ba" TYPE_SOUND_PART ")") /* whether they loop; with no program */ \
  X(COMMAND_REPLY, "v")           /* to a request */

/* From the window too, and answered by EVENT_ANSWER. X(name, type, the answer's type) */
#define QUESTIONS(X) \
  /* A zoom, and perhaps another version of a shader. */ \
  X(QUESTION_CAPTURE, "(im(" TYPE_PROGRAM "s))", TYPE_PICTURE) \
  X(QUESTION_SPRITE_AT, "(dd)", TYPE_SPRITE) \
  X(QUESTION_SPRITE_AFTER, "d", TYPE_SPRITE) \
  X(QUESTION_SPRITE, "d", TYPE_SPRITE) \
  /* Calls up from the innermost, a watched line, a sprite, the open paths: calls and lines. */ \
  X(QUESTION_VARIABLES, "(umsmdas)", "(a(s" TYPE_SPAN ")a" TYPE_LINE ")") \
  /* Calls up; the routine to look in, if not that call's, "" being the top level; a value; */ \
  /* about how many bytes to write of it. */ \
  X(QUESTION_VALUE, "(umssu)", "ms") \
  /* Calls up, a line: whether it ran, what is wrong or its value, is_value, may_have_changed. */ \
  X(QUESTION_RUN_LINE, "(us)", "(bmsbb)") \
  X(QUESTION_MOMENT, "(tt)", "m" TYPE_MOMENT) \
  X(QUESTION_TOUCH_INPUTS, "()", "a(sb)") /* each name, and whether its control shows */ \
  /* These need no program. A name, a file's bytes, only its first frame: a problem, or pixels. */ \
  X(QUESTION_DECODE_PICTURE, "(ayayb)", "(ms" TYPE_PICTURE ")") \
  /* A name, bytes and how many columns: a problem, or seconds, rate and each column's peak. */ \
  X(QUESTION_MEASURE_SOUND, "(ayayu)", "(msduad)") \
  /* A Tiled layer's base64, its compression and its count of cells: those, or none. */ \
  X(QUESTION_UNPACK_CELLS, "(ayayu)", "au") \
  X(QUESTION_IMPORT, "(uay)", TYPE_IMPORTED)

/* From a runner. X(name, type) */
#define EVENTS(X) \
  X(EVENT_READY, "ms")      /* once, at first: why it cannot draw */ \
  X(EVENT_TAKEN, "()")      /* it has read a start or a swap, and works on that now */ \
  X(EVENT_STARTED, "()")    /* what follows is of a new run of the program */ \
  X(EVENT_STOPPED, "()") \
  /* RunStatus; an error, its report, why a condition failed; what the program has set. */ \
  X(EVENT_STATUS, "(aysss" TYPE_PARAMETERS ")") \
  X(EVENT_PRINTED, "s") \
  X(EVENT_SWAPPED, "(us)")  /* a SwapNews, and what stood in the way */ \
  X(EVENT_REFUSED, "s")     /* a command could not be carried out */ \
  X(EVENT_WATCHED, "(uum" TYPE_SUBJECT TYPE_PICTURE ")") /* watch, serial, subject, close-up */ \
  X(EVENT_COMPARED, TYPE_PICTURE) \
  X(EVENT_PROFILE, "(ua(" TYPE_SPAN "d))") /* a serial; each statement's share of the time */ \
  X(EVENT_ANSWER, "v")

/* From a runner too, and answered by COMMAND_REPLY. X(name, type, the reply's type) */
#define REQUESTS(X) \
  X(REQUEST_EXISTS, "ay", "b") \
  X(REQUEST_LIST, "ay", "aay") \
  X(REQUEST_READ, "(ayt)", "(msay)")            /* its most bytes: what is wrong, or the bytes */ \
  X(REQUEST_IMPORTED, "ay", "m" TYPE_IMPORTED)  /* a GLSL file, if the window has imported it */ \
  X(REQUEST_SAVES_PLACE, "()", "ms")            /* for messages; nothing if there are no saves */ \
  X(REQUEST_READ_SAVES, "()", "(msay)") \
  X(REQUEST_WRITE_SAVES, "ay", "(ms)") \
  X(REQUEST_SET_SAVES_ASIDE, "()", "(ms)")

#define MESSAGE_NAME(name, ...) name,
#define MESSAGE_ONE(...) +1 /* NOLINT(bugprone-macro-parentheses) */

typedef enum {
  SETTINGS(MESSAGE_NAME)
  COMMANDS(MESSAGE_NAME)
  QUESTIONS(MESSAGE_NAME)
  EVENTS(MESSAGE_NAME)
  REQUESTS(MESSAGE_NAME)
  MESSAGE_KIND_COUNT,
} MessageKind;

enum {
  SETTING_COUNT = 0 SETTINGS(MESSAGE_ONE),
  FIRST_EVENT = SETTING_COUNT COMMANDS(MESSAGE_ONE) QUESTIONS(MESSAGE_ONE),
  FIRST_REQUEST = FIRST_EVENT EVENTS(MESSAGE_ONE),
};

/* clang-format on */

const GVariantType *message_type(MessageKind kind);

/* NULL unless it is a question or a request. */
const GVariantType *message_answer_type(MessageKind kind);

typedef enum {
  START_GAME = 1 << 0, /* it has a past to go back in, and writes its saves */
  START_WITH_SOUND = 1 << 1,
  START_PAUSED = 1 << 2,
  START_STEPPING = 1 << 3, /* it stops before its first statement */
} StartFlags;

typedef enum {
  NEWS_SWAPPED,
  NEWS_REPLAYED, /* it has started over under the new code */
  NEWS_PARTLY,   /* set-up code that has already run was changed */
  NEWS_REFUSED,  /* the old code runs on */
} SwapNews;

enum { LIMIT_LISTED_CALLS = 50, LIMIT_LISTED_LINES = 3000 };

typedef enum {
  LINE_FIXED,    /* a constant, or a remark */
  LINE_EDITABLE, /* `path = …` sets it */
  LINE_LINK,     /* to the statement that last set the sprite */
  LINE_KIND_COUNT,
} LineKind;

typedef enum {
  RUN_BETWEEN_FRAMES,
  RUN_IN_FRAME,
  RUN_AT_BREAK,
  RUN_ENDED,
  RUN_FAILED,
  RUN_STATE_COUNT,
} RunState;

/* Where the screen lies in a picture, in its pixels, and the ZOOM that it was drawn with. */
typedef struct {
  int32_t x, y, width, height, zoom;
} PictureViewport;

/* The numbers of EVENT_STATUS. Any bits are a valid RunStatus, so it has no bool and no enum.
 * Moments are counted in frames that have ended. */
typedef struct {
  uint64_t commands_taken;
  uint64_t frames;
  uint64_t first_moment, last_moment; /* that a game can go to */
  uint64_t loop_first, loop_last;     /* equal while there is no loop */
  uint64_t memory, texture_bytes;

  uint32_t state;                /* a RunState */
  uint32_t serial, error_serial; /* of the program that runs, and of the one that failed */
  Span error_span, innermost_span;
  Span stopped_loop; /* one that a shader's pixel had to give up, or empty */
  uint32_t call_count;
  uint32_t breaks; /* counts the stops at a break */

  uint32_t is_paused, wants_ticks, is_working, is_catching_up, is_solo, hides_pointer;
  int32_t screen_width, screen_height;

  /* Of a new picture in shared memory, or 0. */
  int32_t picture_width, picture_height;
  PictureViewport viewport;

  uint32_t script_microseconds, drawing_microseconds; /* of the last frame */
  uint32_t draw_calls, sprites, ghosts;
  uint32_t compilations, gl_programs, gl_textures, is_es;
} RunStatus;
