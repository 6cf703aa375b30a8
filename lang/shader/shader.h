/* A checked shader: a SHADER block, or a hand-written GLSL file. It lives as long as its Program.
 * It can be turned into GLSL (here), and a block can also be run on the CPU (evaluate.h).
 *
 * In a block, every name has its symbol. A shader's own variables, parameters, constants and
 * functions are told apart by the kind of their `definition`. */
#pragma once

#include "lang/program.h"

enum {
  LIMIT_SHADER_PASSES = 1024,      /* of all the loops that one pixel runs */
  LIMIT_SHADER_NUMBERS = 32,       /* in all the parameters; a color holds four */
  LIMIT_SHADER_IMAGES = 4,         /* USE IMAGE lines */
  LIMIT_SHADER_OPERATIONS = 20000, /* with each call written out, as the driver will do */
  LIMIT_SHADER_DEPTH = 1000,       /* operations, blocks and calls inside each other */
  SHADER_BLOCK_DEPTH = 10,         /* how much of that a block takes, as it cannot be split up */
  LIMIT_SHADER_NAMES = 250,        /* variables of one function; also functions and constants */
  LIMIT_GLSL_PASSES = 4096,        /* of all the loops that one pixel of a GLSL file runs */
  LIMIT_GLSL_TOKENS = 100000,
  SHADER_TIME_PERIOD = 3600, /* seconds after which TIME starts over */
};

/* A number or a vector. */
typedef struct {
  uint32_t width; /* how many parts: 1 to 4 */
  float parts[4];
} ShaderValue;

/* The values of all the parameters of one sprite or layer. The GPU gets them as vec4s. */
typedef struct {
  float at[LIMIT_SHADER_NUMBERS];
} ShaderNumbers;

typedef struct {
  const Parameter *parameter; /* its spans are 0 long for a GLSL shader's built-in `params` */
  uint32_t index;             /* of its first part in ShaderNumbers, or else of its image */
  uint32_t width;             /* 0 for an image, whose name is parameter->value.string */
} ShaderParameter;

struct Shader {
  const Name *name;     /* in lower case */
  const Node *node;     /* the NODE_SHADER, or NULL for a GLSL file */
  const Source *source; /* the file that it stands in */
  bool is_broken;       /* it has errors, so it can be neither generated nor run */
  bool reads_time;
  int fine_reads; /* of UV; with none, a BASIC shader is even across each own pixel: see grain.h */

  const ShaderParameter *parameters; /* in the order of the text */
  size_t parameter_count;
  ShaderNumbers defaults;
  size_t number_count; /* how many of the ShaderNumbers are in use */
  size_t image_count;

  const struct ShaderCode *code; /* private to lang/shader */
};

/* UV, IMAGE, NOISE and the other built-ins that only shaders have. */
extern const Topic shading_topic;

/* These two ignore ASCII letter case, and give NULL if there is none of that name. */
const Shader *program_find_shader(const Program *program, const char *name);
const ShaderParameter *shader_find_parameter(const Shader *shader, const char *name);

/* The shader whose text a cursor touches, or NULL. */
const Shader *program_shader_at(const Program *program, uint32_t file, uint32_t offset);

/* Sets a parameter that is not an image from `count` parts. Three parts are an opaque color.
 * Refuses a value of the wrong size. */
bool shader_set_parameter(const ShaderParameter *parameter, const double *parts, size_t count,
                          ShaderNumbers *numbers, Problem *problem);

/* How many parts an expression of the block has; for an assignment, FOR or SET COLOR, what it sets.
 * 0 if that is not known, or is an image. In a function, this follows the first call. */
uint32_t shader_width_of(const Shader *shader, const Node *node);

/* What a shader sees as TIME in that frame. */
float shader_time(uint64_t frame);

/* Gives the present values of top-level USE lines, which shaders may read. Zeroed: the defaults. */
typedef struct {
  Constant (*read)(void *context, const Parameter *tunable);
  void *context;
} Tunables;

/* Zeroed, these are the options for a game. */
typedef struct {
  bool literals_as_uniforms; /* so that editing a number leaves the text as it is */
  Tunables tunables;         /* their values count as literals: generate again when one changes */

  /* Shows, in place of the result, a variable's last value or that of an expression or statement:
   * a number as grey, a pair as red and green. Where it is not reached, the pixel is transparent.
   * With both, it shows the variable as it is after that statement. */
  const Symbol *shown_variable;
  const Node *shown_node;
} ShaderOptions;

/* For the renderer: the text of a material, which is a `core` one for a GLSL file. It serves for
 * both GLSL 330 and 300 es. */
typedef struct {
  Buffer text;
  uint64_t shape;        /* a hash of the text */
  ARRAY(float) literals; /* a whole number of vec4s, to be uploaded */
} ShaderGlsl;

/* Takes microseconds. Release the result with shader_glsl_free. */
ShaderGlsl shader_generate(const Shader *shader, const ShaderOptions *options);
void shader_glsl_free(ShaderGlsl *glsl);

/* Turns what the driver said of a shader that it refused into errors at the lines of its source. */
void shader_explain_log(const Shader *shader, const char *log, Diagnostics *diagnostics);
