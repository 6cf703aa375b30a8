/* The inside of a Gpu, and the one function that draws. */
#pragma once

#include "render/atlas.h"
#include "render/glsl.h"
#include "render/quads.h"
#include "render/samplers.h"
#include "render/target.h"

typedef struct {
  ProgramKind kind;
  uint64_t shape;
  unsigned name; /* 0 if the driver refused it */
  char *log;
  int locations[UNIFORM_COUNT];
  uint64_t last_used;
} GlProgram;

typedef struct {
  Target target;
  unsigned since;
  Placements held; /* what it still shows, if it was a page of an atlas */
} Spare;

typedef struct {
  unsigned quads, values;
} QuadBuffers;

struct Gpu {
  bool is_es, is_software;
  unsigned relay_pipeline; /* 0 where the relay is not used */
  int largest_side;
  unsigned number_format; /* 0 if the driver cannot draw passes */
  bool filters_numbers;   /* in that format */
  unsigned vertex_array;
  Samplers samplers;
  QuadBuffers listed,
      whole; /* apart, so that a whole picture can be drawn in the midst of a list */
  ARRAY(GlProgram) programs;
  uint64_t program_uses;
  ARRAY(Spare) spares;
  ARRAY(Scene *) scenes; /* those that hold targets of this Gpu */
  unsigned picture_number;
  Material *refused;
  Problem refusal;
  bool is_overtaxed; /* it was asked for a texture past `largest_side`, and draws wrongly since */
  GpuCounts counts;
  struct Tap *taps;
  StoppedLoop *stopped_loop; /* NULL unless loops are watched */
};

/* A picture to read. */
typedef struct {
  unsigned texture;
  Box box;
  bool is_premultiplied;
  int width, height; /* of the whole texture */
  bool is_nothing;   /* it stands in for a picture that there is not */
  Picture *picture;  /* the same pixels, if it is an image */
} Sampled;

/* All that one use of a material reads, beside its own picture. */
typedef struct {
  Material *material;                         /* the one whose passes these are */
  Sampled now[MATERIAL_PICTURE_COUNT];        /* by their numbers */
  Sampled last[LIMIT_MATERIAL_PASSES];        /* the kept passes, as of the last frame */
  unsigned samplers[LIMIT_MATERIAL_SAMPLERS]; /* the textures, for the pass that is drawn next */
} Pictures;

typedef struct {
  ProgramKind kind;
  Material *material;
  const float *slots; /* all of them; those that come with each quad are skipped */
  Sampled own;
  const Pictures *pictures; /* with a material */
  Blend blend;
  bool is_straight;  /* the result replaces what is there, and is not premultiplied */
  bool keeps_alpha;  /* the target is opaque, and stays so */
  bool is_flipped;   /* the target has row 0 at the bottom */
  int width, height; /* how many of the quads' pixels fill the viewport */
  float screen_width, screen_height, camera_x, camera_y, zoom, time, detail, alpha;
  Moment moment;
  float age, base[2];
  float softness;                  /* pixels that the edge of vector text takes; 0 means 1 */
  int target_width, target_height; /* of the viewport, for a material that is not on a sprite */
  bool is_whole;                   /* set by gpu_draw_whole */
  float shift_x, shift_y;          /* of a whole picture */
  Color overlay;                   /* likewise */
  size_t first_quad, quad_count, first_value; /* in what was uploaded last */
} DrawCall;

/* Around all drawing. A host may have changed any GL state since the last picture. */
void gpu_begin(Gpu *gpu);
bool gpu_end(Gpu *gpu, Problem *problem);

void gpu_upload(Gpu *gpu, const Quad *quads, size_t quad_count, const float *values,
                size_t value_count);

/* Draws on the bound framebuffer. A material that the driver refuses is noted, and left out. */
void gpu_draw(Gpu *gpu, const DrawCall *call);

/* Notes why a material is left out, unless another was. */
PRINTF_LIKE(3, 4) void gpu_refuse(Gpu *gpu, Material *material, const char *format, ...);

/* Fills the viewport with the call's own picture. */
void gpu_draw_whole(Gpu *gpu, DrawCall *call);

/* Takes a target out of the pool, and forgets what it held. */
Target gpu_take_spare(Gpu *gpu, Spare *spare);

/* Valid until the next call. */
const GlProgram *programs_find(Gpu *gpu, ProgramKind kind, const Material *material);
void programs_free(Gpu *gpu);

/* That picture, as the material or pass sees it. */
static inline const Sampled *
pictures_get(const Pictures *pictures, const MaterialSource *reader, int number)
{
  int pass = number - MATERIAL_FIRST_PASS;
  return pass >= reader->passes_before ? &pictures->last[pass] : &pictures->now[number];
}

static inline Sampled
sampled_target(const Target *target, bool is_premultiplied)
{
  return (Sampled){target->texture,
                   {0, 0, target->width, target->height},
                   is_premultiplied,
                   target->width,
                   target->height};
}
