/* The table of built-ins. Each is described once, beside its code, and that description feeds the
 * checker, the VM, the shader compiler, highlighting, completion, hover and the reference. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"

enum { BUILTIN_MAX_ARGUMENTS = 6 };

/* A set of the kinds of value. The VM checks an argument against it before the built-in runs. */
typedef enum {
  KINDS_NUMBER = 1 << 0,
  KINDS_PAIR = 1 << 1,
  KINDS_TRIPLE = 1 << 2,
  KINDS_QUAD = 1 << 3,
  KINDS_NOTHING = 1 << 4,
  KINDS_STRING = 1 << 5,
  KINDS_LIST = 1 << 6,
  KINDS_MAP = 1 << 7,
  KINDS_ROUTINE = 1 << 8,
  KINDS_COLOR = KINDS_TRIPLE | KINDS_QUAD, /* three parts are an opaque color */
  KINDS_VECTOR = KINDS_PAIR | KINDS_TRIPLE | KINDS_QUAD,
  KINDS_NUMERIC = KINDS_NUMBER | KINDS_VECTOR,
  KINDS_ANY = 0x1FF,
} Kinds;

/* What an argument stands for, which lets the checker warn and the editor complete. */
typedef enum {
  ROLE_NONE,
  ROLE_FILE,
  ROLE_RADIANS,
  ROLE_DEGREES,
  /* Names that the program gives to things. These come last, and from ROLE_IMAGE on are assets. */
  ROLE_GROUP,
  ROLE_IMAGE,
  ROLE_FONT,
  ROLE_SOUND,
  ROLE_MAP,
  ROLE_SHADER,
  ROLE_BEHAVIOR,
  ROLE_BUTTON,
} Role;

typedef struct {
  const char *name;
  Kinds kinds;
  Role role;
  bool optional;
  bool defines; /* it gives the name to something new, as LOADIMG's second argument does */
  /* The strings that it may be, ending with NULL. For a ROLE_ name: those that need no defining. */
  const char *const *choices;
  const char *const *usual; /* likewise, but only for the editor to offer: others will do too */
} Argument;

/* What may follow !! on a statement, or the dot after an object such as SPRITE(n). */
typedef struct {
  Argument value; /* its name is the property's, in lower case */
  int id;         /* for the built-in's own use */
  const char *help;
  bool read_only; /* only after the dot */
} Property;

typedef enum {
  BUILTIN_FUNCTION, /* SIN(x); also a statement, as PUSH list, 1 is */
  BUILTIN_VALUE,    /* TIME; a variable of that name hides it */
  BUILTIN_COMMAND,  /* CLS, SET SPRITE; a statement only */
  BUILTIN_OBJECT,   /* SPRITE(n); always followed by a dot and one of its properties */
} BuiltinForm;

typedef enum {
  BUILTIN_IN_PROGRAM = 1 << 0,
  BUILTIN_IN_SHADER = 1 << 1,
  BUILTIN_IN_BEHAVIOR = 1 << 2, /* a line of a BEHAVIOR block */
  BUILTIN_VARIADIC = 1 << 3,    /* its last argument may be repeated */
  BUILTIN_PURE = 1 << 4, /* it does nothing but give a result, so dropping that is a mistake */
  BUILTIN_READS_FRAME = 1 << 5,  /* input or the clock: mentioning it makes a frame loop */
  BUILTIN_WAITS = 1 << 6,        /* it may end the frame */
  BUILTIN_NEEDS_WINDOW = 1 << 7, /* picture, input or sound: not a console program */
} BuiltinFlags;

/* Built-ins that the compilers know for themselves, and may turn into instructions or GLSL. */
typedef enum {
  INTRINSIC_NONE,
  /* Part by part, on numbers and vectors. */
  INTRINSIC_ABS,
  INTRINSIC_SIGN,
  INTRINSIC_FLOOR,
  INTRINSIC_CEIL,
  INTRINSIC_ROUND,
  INTRINSIC_FRACT,
  INTRINSIC_SQRT,
  INTRINSIC_EXP,
  INTRINSIC_LOG,
  INTRINSIC_SIN,
  INTRINSIC_COS,
  INTRINSIC_TAN,
  INTRINSIC_ASIN,
  INTRINSIC_ACOS,
  INTRINSIC_ATAN,
  INTRINSIC_DEG,
  INTRINSIC_RAD,
  INTRINSIC_TANH,
  INTRINSIC_EXP2,
  INTRINSIC_LOG2,
  INTRINSIC_POW,
  INTRINSIC_ATAN2,
  INTRINSIC_MIN,
  INTRINSIC_MAX,
  INTRINSIC_STEP,
  INTRINSIC_BITAND,
  INTRINSIC_BITOR,
  INTRINSIC_BITXOR,
  INTRINSIC_CLAMP,
  INTRINSIC_MIX,
  INTRINSIC_SMOOTHSTEP,
  /* On whole vectors. */
  INTRINSIC_LENGTH,
  INTRINSIC_DISTANCE,
  INTRINSIC_DOT,
  INTRINSIC_NORMALIZE,
  INTRINSIC_RGB,
  INTRINSIC_RGBA,
  INTRINSIC_IIF,
  INTRINSIC_RAMP,
  /* Those of maths_apply_to_vectors. */
  INTRINSIC_CROSS,
  INTRINSIC_REFLECT,
  INTRINSIC_REFRACT,
  INTRINSIC_ROTATE,
  INTRINSIC_REMAP,
  INTRINSIC_HSV,
  INTRINSIC_TOHSV,
  INTRINSIC_NOISE,
  INTRINSIC_FRACTAL,
  INTRINSIC_CELLS,
  /* Constants. */
  INTRINSIC_PI,
  INTRINSIC_TRUE,
  INTRINSIC_FALSE,
  INTRINSIC_NOTHING,
  /* In programs; FRAME and LEN in shaders too. */
  INTRINSIC_PRINT,
  INTRINSIC_ASSERT,
  INTRINSIC_COOLDOWN,
  INTRINSIC_FRAME,
  INTRINSIC_LEN,
  INTRINSIC_PUSH,
  INTRINSIC_HAS,
  INTRINSIC_MID,
  INTRINSIC_SORT,
  INTRINSIC_INVOKE,
  INTRINSIC_SWAP,
  /* In shaders; TIME and RND in programs too. */
  INTRINSIC_TIME,
  INTRINSIC_RND,
  INTRINSIC_UV,
  INTRINSIC_IMAGE,
  INTRINSIC_OWNTEXTURE,
  INTRINSIC_TEXTURE,
  INTRINSIC_PX,
  INTRINSIC_OWN_SIZE,
  INTRINSIC_SCREEN_SIZE,
  INTRINSIC_ZOOM,
  INTRINSIC_CAMERA,
  INTRINSIC_SMOOTHTEXTURE,
  INTRINSIC_TEXTURESIZE,
  INTRINSIC_OWN,
  INTRINSIC_BEHIND,
  INTRINSIC_SCREEN_UV,
  INTRINSIC_SHEET_UV,
  INTRINSIC_MOUSE,
  INTRINSIC_FWIDTH,
} Intrinsic;

/* One call of a built-in: see lang/vm/native.h. Gives false after reporting a run-time error. */
typedef struct NativeCall NativeCall;
typedef bool Native(NativeCall *call);

typedef struct Builtin {
  const char *name;  /* in capitals; a command may have two words */
  const char *alias; /* another spelling, such as SQR */
  BuiltinForm form;
  BuiltinFlags flags;
  Argument arguments[BUILTIN_MAX_ARGUMENTS]; /* up to the first that has no name */
  Kinds result;                              /* 0 if it gives none; a string allows NAME$ */
  const Property *const *properties;         /* ends with NULL */
  const struct Builtin *setter; /* an object's command: SPRITE(n).x = 1 is SET SPRITE n !! x(1) */
  Intrinsic intrinsic;
  Native *call;
  const char *help;    /* marked with N_() */
  const char *example; /* a whole program; what it prints stands in `' expect:` comments */
} Builtin;

/* The built-ins of one subject, which is a section of the reference manual. */
typedef struct {
  const char *title; /* marked with N_() */
  const Builtin *builtins;
  size_t count;
} Topic;

/* All the built-ins that a program may use: these topics and those of `base`. */
typedef struct Library {
  const struct Library *base;
  const Topic *const *topics; /* ends with NULL */
} Library;

/* The language's own built-ins. The engine's library adds those of games. */
extern const Library core_library;

/* The topics in the manual's order, and NULL past the last. */
const Topic *library_topic(const Library *library, size_t index);

size_t builtin_least_arguments(const Builtin *builtin);

/* SIZE_MAX for a variadic one. */
size_t builtin_most_arguments(const Builtin *builtin);

/* The description that applies to argument number `index`, or NULL if it takes none there. */
const Argument *builtin_argument(const Builtin *builtin, size_t index);

/* `name` is in lower case. NULL if there is no such property. */
const Property *builtin_property(const Builtin *builtin, const char *name);

/* Writes how it is called, such as "MID(text, from[, count])". */
void builtin_signature(const Builtin *builtin, Buffer *out);

/* Writes translated words such as "a number or a pair". */
void kinds_describe(Kinds kinds, Buffer *out);

/* Likewise for what an argument may be. One that is a color would take three numbers too. */
void argument_describe(const Argument *argument, Buffer *out);

/* A translated sentence on how to write the argument, if it is easily got wrong as `given`, or
 * NULL. */
const char *argument_advice(const Argument *argument, Kinds given);
