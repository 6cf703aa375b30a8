/* A checked shader: a SHADER block, or an imported GLSL file. It lives as long as its Program.
 * It can be turned into GLSL (here), and a block can also be run on the CPU (evaluate.h).
 *
 * In a block, every name has its symbol. A shader's own variables, parameters, constants and
 * functions are told apart by the kind of their `definition`. */
#pragma once

#include "lang/program.h"

enum {
  LIMIT_SHADER_LOOP_PASSES = 16384, /* of all the loops that one pixel runs */
  LIMIT_SHADER_PASSES = 16,         /* that have a name */
  LIMIT_SHADER_VALUES = 128,        /* numbers or vectors in all the parameters, list items too */
  LIMIT_SHADER_LISTS = 16,          /* parameters that are lists */
  LIMIT_SHADER_IMAGES = 8,          /* parameters that are images */
  LIMIT_PASS_PICTURES = 15,         /* that one pass reads beside its own; GLES promises 16 units */
  LIMIT_PASS_SCALE = 8,
  LIMIT_PASS_SIDE = 4096,
  LIMIT_CONSTANT_ITEMS = 1024,     /* in a CONST list */
  LIMIT_SHADER_OPERATIONS = 20000, /* of one pass, with each call written out as the driver will */
  LIMIT_SHADER_DEPTH = 1000,       /* operations, blocks and calls inside each other */
  SHADER_BLOCK_DEPTH = 10,         /* how much of that a block takes, as it cannot be split up */
  LIMIT_SHADER_NAMES = 250,        /* variables of one function; also functions and constants */
  SHADER_TIME_PERIOD = 3600,       /* seconds after which TIME starts over */
  SHADER_SLOTS = LIMIT_SHADER_VALUES + LIMIT_SHADER_LISTS / 2,
};

/* The numbers of the pictures that a shader can read. Its images come first, from 0. */
enum {
  SHADER_PICTURE_BEHIND = LIMIT_SHADER_IMAGES,
  SHADER_PICTURE_FIRST_PASS,
  SHADER_PICTURE_OWN = SHADER_PICTURE_FIRST_PASS + LIMIT_SHADER_PASSES,
};

/* A number or a vector. */
typedef struct {
  uint32_t width; /* how many parts: 1 to 4 */
  float parts[4];
} ShaderValue;

/* The values of all the parameters of one sprite or layer. The GPU gets them as vec4s, the slots.
 * Numbers and vectors are packed from the start. A list has two numbers there, its first slot and
 * its length, and its items take a slot each at the end. */
typedef struct {
  float at[SHADER_SLOTS * 4];
} ShaderNumbers;

typedef struct {
  const Parameter *parameter; /* its spans are 0 long if a GLSL file does not declare it itself */
  uint32_t index;             /* of its first number in ShaderNumbers, or else of its image */
  uint32_t width; /* of it or of its items; 0 for an image, named by parameter->value.string */
} ShaderParameter;

/* One WHEN DRAWING, or one buffer of a GLSL file. */
typedef struct {
  const Name *name;  /* NULL for the last, which gives the shader's result */
  const Node *node;  /* the NODE_WHEN; NULL in a GLSL file */
  const char *glsl;  /* in a GLSL file: its text for the renderer */
  uint32_t pictures; /* a bit for each that it reads, but for SHADER_PICTURE_OWN */
  float scale;       /* see shader_pass_size */
} ShaderPass;

struct Shader {
  const Name *name;     /* in lower case */
  const Node *node;     /* the NODE_SHADER, or NULL for a GLSL file */
  const Source *source; /* the file that it stands in */
  bool is_broken;       /* it has errors, so it can be neither generated nor run */
  bool reads_time;
  bool has_tuned_loops; /* a parameter bounds a loop: see shader_check_loops */
  bool has_open_loops;  /* a loop's bounds are not known until its pixel is drawn */
  int fine_reads;       /* of UV in the last pass; with none, a BASIC shader is even across each own
                           pixel: see grain.h */

  const ShaderParameter *parameters; /* in the order of the text */
  size_t parameter_count;
  ShaderNumbers defaults;
  size_t number_count; /* how many of the ShaderNumbers are in use, from the start */
  size_t image_count, list_count;

  ShaderPass passes[LIMIT_SHADER_PASSES + 1]; /* those with a name as they run, then the last */
  size_t pass_count;                          /* of those with a name */

  const struct ImportedShader *imported; /* of a GLSL file: see imported.h */
  const struct ShaderCode *code;         /* private to lang/shader */
};

/* UV, IMAGE, TEXTURE and the other built-ins that only shaders have. */
extern const Topic shading_topic;

/* What may follow !! on a pass. */
extern const Property shader_pass_scale;

/* These two ignore ASCII letter case, and give NULL if there is none of that name. */
const Shader *program_find_shader(const Program *program, const char *name);
const ShaderParameter *shader_find_parameter(const Shader *shader, const char *name);

/* The shader whose text a cursor touches, or NULL. */
const Shader *program_shader_at(const Program *program, uint32_t file, uint32_t offset);

/* Sets a parameter that is not an image from `count` parts. Three parts are an opaque color.
 * Refuses a value of the wrong size. */
bool shader_set_parameter(const ShaderParameter *parameter, const double *parts, size_t count,
                          ShaderNumbers *numbers, Problem *problem);

/* Gives a list `count` items, of four parts each. Refuses if the parameters would hold too much. */
bool shader_set_list(const Shader *shader, const ShaderParameter *list, const float *items,
                     size_t count, ShaderNumbers *numbers, Problem *problem);

/* A list's length, and an item, which is zero out of range. */
size_t shader_list_length(const ShaderParameter *list, const ShaderNumbers *numbers);
ShaderValue shader_list_item(const ShaderParameter *list, const ShaderNumbers *numbers,
                             size_t index);

/* How many slots of the ShaderNumbers matter. */
size_t shader_slot_count(const Shader *shader);

/* The size of a pass's picture, from `own`, the own picture's at a ZOOM of 1. `numbers` are the
 * start of a ShaderNumbers. */
void shader_pass_size(const Shader *shader, size_t pass, const float *numbers, const float own[2],
                      int size[2]);

/* Whether a pass's picture is read in the next frame, so that no frame may go undrawn. */
bool shader_has_memory(const Shader *shader);

/* How many parts an expression of the block has; for an assignment, FOR or SET COLOR, what it sets.
 * 0 if that is not known, or is an image. In a function, this follows the first call. */
uint32_t shader_width_of(const Shader *shader, const Node *node);

/* Translated words such as "a pair (2 numbers)". */
const char *shader_describe_width(uint32_t width);

/* What a shader sees as TIME in that frame. */
float shader_time(uint64_t frame);

/* Gives the present values of top-level USE lines, which shaders may read. Zeroed: the defaults. */
typedef struct {
  Constant (*read)(void *context, const Parameter *tunable);
  void *context;
} Tunables;

/* Refuses values with which a pixel would make too many loop passes, and gives the place. */
bool shader_check_loops(const Shader *shader, const ShaderNumbers *numbers, Tunables tunables,
                        Span *place, Problem *problem);

/* Zeroed, these are the options for a game. */
typedef struct {
  bool literals_as_uniforms; /* so that editing a number leaves the text as it is */
  Tunables tunables;         /* their values count as literals: generate again when one changes */

  /* Shows, in place of the result, a variable's last value or that of an expression or statement:
   * a number as grey, a pair as red and green. Where it is not reached, the pixel is transparent.
   * With both, it shows the variable as it is after that statement. A pass's name or its NODE_WHEN
   * shows its picture, opaque. */
  const Symbol *shown_variable;
  const Node *shown_node;
  const ShaderPass *shown_pass; /* likewise, and of a GLSL file too */
} ShaderOptions;

/* For the renderer: the text of a material, which is a `core` one for a GLSL file. It serves for
 * both GLSL 330 and 300 es. */
typedef struct {
  Buffer text;
  uint64_t shape;        /* a hash of the text */
  ARRAY(float) literals; /* a whole number of vec4s, to be uploaded */
  uint32_t pictures;     /* that it reads */
  size_t passes_before;  /* how many passes it sees as of this frame */
  bool tells_of_loops;   /* it sets sheen_stopped, for shader_stopped_loop */
  bool has_samplers;     /* those of a GLSL file's pass, whose own text it is */
} ShaderGlsl;

/* `pass` is from 0 to pass_count. Takes microseconds. Release the result with shader_glsl_free. */
ShaderGlsl shader_generate_pass(const Shader *shader, size_t pass, const ShaderOptions *options);

void shader_glsl_free(ShaderGlsl *glsl);

/* The loop that a pixel's sheen_stopped stands for, or NULL. */
const Node *shader_stopped_loop(const Shader *shader, uint32_t number);

/* Turns what the driver said of a shader that it refused into an error at the shader's start. */
void shader_explain_log(const Shader *shader, const char *log, Diagnostics *diagnostics);
