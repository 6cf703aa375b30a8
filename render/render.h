/* The renderer. It knows no BASIC, and has two objects:
 *
 *   Scene   one game's images, canvases and sprites. Drawing on it only records, and needs no GL.
 *   Gpu     what lives with one GL context and outlives games: compiled programs and buffers.
 *
 * Only functions that take a Gpu touch GL, and its context must be current for them. Any number of
 * scenes may share a Gpu. Either may be freed first, and a scene may go on with another Gpu.
 *
 * For each picture: scene_clear_stages(), draw the maps and sprites on the stages, scene_render().
 */
#pragma once

#include "base/polygon.h"
#include "render/font.h"
#include "render/material.h"
#include "render/media.h"
#include "render/picture.h"

enum {
  LAYER_COUNT = 8,
  LIMIT_CHAIN_LENGTH = 8,         /* shaders on one layer, or on the screen */
  LIMIT_PASS_PIXELS = 40000000,   /* in all the pictures of passes at one time */
  LIMIT_OUTPUT_SIDE = 8192,       /* of an enlarged picture */
  LIMIT_SCENE_PIXELS = 140000000, /* in all of a game's images together */
  LIMIT_RECORDED_QUADS = 2000000, /* on one canvas or stage, between two pictures */
};

typedef struct Scene Scene;
typedef struct Gpu Gpu;

/* Straight, from 0 to 1. */
typedef struct {
  float r, g, b, a;
} Color;

typedef struct {
  int x, y, width, height;
} Box;

typedef enum {
  BLEND_NORMAL,
  BLEND_ADD,
  BLEND_MULTIPLY,
  BLEND_SCREEN,
  BLEND_SUBTRACT,
  BLEND_ERASE,
} Blend;

/* Scenes and their images. */

/* 0 is no image. An id stays good for the scene's life, through every scene_restore(). */
typedef uint32_t ImageId;

/* The screen is 320 by 240 at first. */
Scene *scene_new(void);
void scene_free(Scene *scene);

/* Each side is from 1 to LIMIT_PICTURE_SIDE. A new size empties the canvases. */
void scene_set_screen(Scene *scene, int width, int height);
Box scene_screen(const Scene *scene);

/* For a game that nobody will ever look at: drawing is dropped, rather than piling up. */
void scene_set_blind(Scene *scene, bool blind);

/* Takes its own reference. 0 past the limit. */
ImageId scene_add_image(Scene *scene, Picture *picture, Problem *problem);

/* From now on `image` shows this picture, which may have another size. */
bool scene_replace_image(Scene *scene, ImageId image, Picture *picture, Problem *problem);

/* Valid until the image is replaced or drawn on. */
Picture *scene_image(const Scene *scene, ImageId image);

/* An image that a Pen can draw on, with one transparent pixel until it is replaced. Snapshots have
 * its pixels, and what a canvas has taken from it stays as it was then. */
ImageId scene_add_drawable(Scene *scene);

/* Drawing. Nothing that is passed in need outlive the call. */

typedef enum {
  INPUT_NONE,
  INPUT_IMAGE,
  INPUT_LAYER,
  INPUT_LAST_FRAME,
  INPUT_KEPT_FRAME, /* see Composition */
} ShadingInputKind;

/* A layer is read with its map and sprites, before its own shaders. */
typedef struct {
  ShadingInputKind kind;
  uint32_t index; /* an ImageId, or the layer's number */
} ShadingInput;

/* Gives the size of a pass, from that of the own picture at a zoom of 1. */
typedef void PassMeasure(const void *context, size_t pass, const float *values, const float own[2],
                         int size[2]);

/* One use of a material. */
typedef struct {
  Material *material;         /* NULL for no shader */
  const float *values;        /* four for each of its slots */
  const ShadingInput *inputs; /* one for each of its inputs */

  PassMeasure *measure; /* without it, each pass has the own picture's size */
  const void *context;

  /* The scene keeps an owner's passes for as long as every frame uses them. With none, or on a
   * canvas, they start as zeros each time. It is below 2^63. */
  uint64_t owner;
  float age; /* frames since the owner got the material */
} Shading;

/* What shaders may know of a frame, beside the time. */
typedef struct {
  float frame;
  float mouse[2]; /* in screen pixels */
  float drag[4];  /* for Shadertoy's iMouse */
} Moment;

/* Where drawing goes. A layer's canvas keeps what is drawn on it. Its stage lies over the canvas,
 * and is drawn anew for each picture. */
typedef struct {
  Scene *scene;
  int layer;
  bool on_stage;
  int detail;                /* as in the LayerLook; 0 means 1 */
  double camera_x, camera_y; /* is taken off every position */
  float time;                /* for shaders that draw on a canvas */
  Moment moment;
  Point view;    /* where pen_set_view sends one pixel to the right; zeros if nothing moves */
  ImageId image; /* if not 0, a drawable in place of the layer: see pen_finish */
} Pen;

/* Enlarges and turns what the pen draws from now on, about the middle of the screen. */
void pen_set_view(Pen *pen, double zoom, double degrees);

/* From the world to screen pixels, and back. Nothing is rounded. */
Point pen_to_screen(const Pen *pen, Point place);
Point pen_to_world(const Pen *pen, Point place);

/* The upright box round the part of the world that the pen can show. */
Bounds pen_seen(const Pen *pen);

/* Follows each call that draws on an image. That is done in memory, so a program can read the
 * pixels at once, on any host, and shaders do not run. Gives how many pixels it looked at. */
size_t pen_finish(const Pen *pen);

/* How an image or text is placed and colored. Start from LOOK_PLAIN. */
typedef struct {
  double x, y;
  float scale_x, scale_y;
  float angle; /* in degrees, clockwise */
  float origin_x, origin_y;
  bool flip_x, flip_y;
  bool transpose; /* swaps the image's x and y before it is flipped, as tile maps do */
  Blend blend;
  Color color, overlay;
  Color outline; /* of an edge round the letters of a text */
  float padding; /* only matters with a shader */
  Shading shading;
  bool is_hidden; /* nothing is drawn, but the passes that the shader keeps go on */
} Look;

#define LOOK_PLAIN ((Look){.scale_x = 1, .scale_y = 1, .color = {1, 1, 1, 1}})

typedef struct {
  Color color;
  Blend blend;
  double thickness; /* of a line, where 0 means 1; of an outline, where 0 means filled */
} Ink;

/* Replaces every pixel. */
void draw_clear(const Pen *pen, Color color);

/* `part` is a frame of a sheet, or NULL for the whole image. */
void draw_image(const Pen *pen, ImageId image, const Box *part, const Look *look);
void draw_text(const Pen *pen, const Text *text, const Look *look);

void draw_point(const Pen *pen, double x, double y, const Ink *ink);
void draw_line(const Pen *pen, double x1, double y1, double x2, double y2, const Ink *ink);
void draw_rect(const Pen *pen, double x, double y, double width, double height, const Ink *ink);
void draw_circle(const Pen *pen, double x, double y, double radius, const Ink *ink);

/* Neither of these covers a pixel twice. Of the look, only the place, scale and angle count. */
void draw_path(const Pen *pen, const Point *points, size_t count, const Ink *ink);
void draw_polygon(const Pen *pen, const Point *corners, size_t count, const Look *look,
                  const Ink *ink);

/* False, once, after drawing has been dropped for going past a limit. */
bool scene_check_drawing(Scene *scene, Problem *problem);

void scene_clear_stages(Scene *scene);

/* Whether as much drawing waits on a canvas as one picture can take without a noticeable stall. */
bool scene_is_swamped(const Scene *scene);

/* Whether a host that skips pictures should make this one all the same: the scene is swamped, or a
 * shader keeps something of the last picture. */
bool scene_wants_render(const Scene *scene);

/* Rewinding. A snapshot has the screen's size, the canvases, the drawables, and what shaders keep.
 * It shares their memory with the scene and with other snapshots, so taking one copies nothing and
 * needs no GL. */

typedef struct SceneSnapshot SceneSnapshot;

SceneSnapshot *scene_snapshot(Scene *scene);
void scene_restore(Scene *scene, const SceneSnapshot *snapshot);
void scene_snapshot_free(SceneSnapshot *snapshot);

/* The bytes that it holds beyond those of `earlier`, which may be NULL. */
size_t scene_snapshot_size(const SceneSnapshot *snapshot, const SceneSnapshot *earlier);

/* Making the picture. */

typedef struct {
  Shading shadings[LIMIT_CHAIN_LENGTH + 1]; /* a transition may follow the screen's */
  int count;
} Chain;

typedef struct {
  bool visible;
  float alpha;
  Blend blend;
  int detail; /* 0 means 1; the screen's sides times this stay within LIMIT_PICTURE_SIDE */
  double camera_x, camera_y;
  Chain chain;
} LayerLook;

typedef struct {
  LayerLook layers[LAYER_COUNT];
  int shift_x, shift_y; /* moves all the layers, in screen pixels */
  Color veil;           /* lies over them */
  Chain screen;
  float time;
  uint64_t frame; /* what shaders keep moves on when this changes, so a frame can be drawn twice */
  Moment moment;
  bool keeps_frame;    /* the next frame may want this one, though no shader reads the last yet */
  uint64_t kept_frame; /* when this changes to other than 0, the last frame becomes the kept one */
  bool is_trial;       /* the picture leaves nothing for the next frame to read */
} Composition;

/* A host's framebuffer. The picture is centred in it, upright as GL windows are. */
typedef struct {
  unsigned framebuffer;
  int width, height;
  int zoom;     /* 0 for the largest that fits */
  Color border; /* around the picture; its alpha is ignored */
  Box room;     /* the part that it is centred in, if not the whole */
  bool fills;   /* it need not be enlarged by a whole number; pixels stay sharp all the same */
} Output;

/* Where the picture lies, from the output's top left. An output that is smaller than the screen
 * gets it shrunk to fit. */
Box output_place(const Output *output, int screen_width, int screen_height);

/* Gives false if the driver refused a shader; the picture is then made without that one. */
bool scene_render(Scene *scene, Gpu *gpu, const Composition *composition, const Output *output,
                  Problem *problem);

/* The same picture, in memory. NULL if the driver refused a shader, or the size. */
Picture *scene_capture(Scene *scene, Gpu *gpu, const Composition *composition, int zoom,
                       Problem *problem);

/* Shades one image as if it were a layer that fills the screen, and keeps its alpha. */
Picture *scene_shade_image(Scene *scene, Gpu *gpu, ImageId image, const Chain *chain, int zoom,
                           float time, Problem *problem);

/* The GL side. */

/* For the current context. NULL if that is older than OpenGL 3.3 or OpenGL ES 3.0. */
Gpu *gpu_new(Problem *problem);
void gpu_free(Gpu *gpu);

bool gpu_is_es(const Gpu *gpu);

/* Compiles the material, unless that is done. NULL if all is well; otherwise the driver's log,
 * which is valid until the Gpu is next used. */
const char *gpu_check_material(Gpu *gpu, Material *material, MaterialUse use);

/* A loop that a pixel had to give up. */
typedef struct {
  const Material *material; /* NULL if there was none; it is not to be read, only compared */
  uint32_t number;
} StoppedLoop;

/* Until it is called with NULL, looks for such a loop in each picture, and fills in the first. This
 * draws materials that tell of loops twice and stalls the GPU, so it is only for tools. */
void gpu_watch_loops(Gpu *gpu, StoppedLoop *found);

/* The material behind the last failure to render, or NULL. */
Material *gpu_refused_material(const Gpu *gpu);

typedef struct {
  int draw_calls, quads;  /* in the last picture */
  int compilations;       /* ever */
  int programs, textures; /* alive now */
  size_t texture_bytes;
} GpuCounts;

GpuCounts gpu_counts(const Gpu *gpu);
