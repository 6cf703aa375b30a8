/* Text is one quad for each glyph. Under a BASIC shader it is first drawn aside, so that the shader
 * sees one picture, as it does of a sprite; a core material gets the glyphs themselves. */
#include "render/text/layout.h"

/* Leaves the aside target room to grow in steps. */
enum { LARGEST_ASIDE = 3800 };

/* A shader reads whole pixels, which would make the edges of turned letters ragged. So those are
 * drawn aside this many times as fine, with edges that are as many times as soft. */
enum { TURNED_FINENESS = 4 };

typedef struct {
  const Pen *pen;
  const Text *text;
  Layout layout;
  QuadList *list;
  bool is_vector; /* whether its first font is */
} Job;

static GlyphShape
shape_of(const Job *job, const PlacedGlyph *glyph)
{
  Scene *scene = job->pen->scene;
  if (glyph->font != &pixel_font && scene->atlas.pixels > LIMIT_SCENE_PIXELS) {
    scene->excess = EXCESS_OF_GLYPHS;
    return (GlyphShape){0};
  }
  return glyph->font->kind->draw(glyph->font, glyph->index);
}

/* From the text's top left. A baseline on a whole layer pixel keeps small text crisp, and a pixel
 * letter that starts on one has the same shape wherever it stands. */
static Patch
place(const Job *job, const PlacedGlyph *glyph, Patch patch)
{
  float size = job->layout.size, detail = (float)pen_detail(job->pen);
  float x = glyph->x - job->layout.left;
  return (Patch){(glyph->font->kind->is_vector ? x : roundf(x * detail) / detail) + patch.x * size,
                 roundf(glyph->baseline * detail) / detail + glyph->drop + patch.y * size,
                 patch.width * size, patch.height * size};
}

static Placement
find_in_atlas(Scene *scene, const GlyphShape *shape, bool is_field)
{
  if (shape->picture)
    return scene_place_glyph(scene, shape->picture, is_field);
  if (!scene->pixel_font.picture) {
    Picture *sheet = pixel_font_sheet();
    scene->pixel_font = atlas_add(&scene->atlas, sheet, false);
    picture_unref(sheet);
  }
  return scene->pixel_font;
}

/* Making a glyph's field takes time, so glyphs that are far off the layer never get one. */
static bool
is_near(const Job *job, const Transform *transform, const PlacedGlyph *glyph, float padding)
{
  return pen_sees(job->pen, transform, place(job, glyph, (Patch){-4, -3, 20, 6}), padding);
}

static void
add_glyphs(const Job *job, const Transform *transform, BatchState state, const Look *look)
{
  Extent whole = job->layout.extent;
  QuadTraits traits = pen_traits(look, TEXTURE_PIXEL_FONT);
  EACH_ITEM (PlacedGlyph, glyph, &job->layout.glyphs) {
    if (!state.aside_width && !is_near(job, transform, glyph, traits.padding))
      continue;
    GlyphShape shape = shape_of(job, glyph);
    if (shape.source.width == 0)
      continue;
    bool is_field = glyph->font->kind->is_vector;
    Placement placement = find_in_atlas(job->pen->scene, &shape, is_field);
    traits.kind = (float)(is_field ? TEXTURE_VECTOR_FONT : TEXTURE_PIXEL_FONT);
    Patch patch = place(job, glyph, shape.patch);
    shape.source = pen_source(job->pen, &placement, shape.source, &state);
    traits.density = (float)shape.source.width / patch.width;
    traits.local = (Patch){patch.x / fmaxf(whole.width, 1), patch.y / whole.height,
                           patch.width / fmaxf(whole.width, 1), patch.height / whole.height};
    pen_add(job->list, &state, &traits, transform, patch, shape.source, look);
  }
}

/* In the text's own pixels; 0 if it has no outline. */
static float
outline_width(const Job *job, const Look *look)
{
  return look->outline.a > 0 ? fmaxf(roundf(job->layout.size / font_own_size(job->text->font)), 1)
                             : 0;
}

/* An outline is the text again, moved in each of eight directions. */
static void
add_outlined(const Job *job, const Transform *transform, BatchState state, const Look *look)
{
  Look edge = *look;
  edge.color = look->outline;
  edge.color.a *= look->color.a;
  double width = outline_width(job, look);
  for (int down = -1; width > 0 && down <= 1; down++)
    for (int right = -1; right <= 1; right += down ? 1 : 2) {
      double reach = down && right && job->is_vector ? width * M_SQRT1_2 : width;
      Transform moved = *transform;
      moved.x += (transform->right_x * right + transform->down_x * down) * reach;
      moved.y += (transform->right_y * right + transform->down_y * down) * reach;
      add_glyphs(job, &moved, state, &edge);
    }
  add_glyphs(job, transform, state, look);
}

/* The text's box, grown to whole pixels and to hold whatever hangs out of it. Empty if no glyph
 * shows. */
static Patch
find_bounds(const Job *job)
{
  float left = 0, top = 0, right = job->layout.extent.width, bottom = job->layout.extent.height;
  bool has_ink = false;
  EACH_ITEM (PlacedGlyph, glyph, &job->layout.glyphs) {
    GlyphShape shape = shape_of(job, glyph);
    if (shape.source.width == 0)
      continue;
    Patch ink = place(job, glyph, shape.ink);
    left = fminf(left, floorf(ink.x));
    top = fminf(top, floorf(ink.y));
    right = fmaxf(right, ink.x + ink.width);
    bottom = fmaxf(bottom, ink.y + ink.height);
    has_ink = true;
  }
  return has_ink ? (Patch){left, top, ceilf(right) - left, ceilf(bottom) - top} : (Patch){0};
}

static void
add_as_picture(const Job *job, const Transform *transform, const Look *look)
{
  Patch bounds = find_bounds(job);
  float edge = bounds.width > 0 ? outline_width(job, look) : 0;
  bounds =
      (Patch){bounds.x - edge, bounds.y - edge, bounds.width + 2 * edge, bounds.height + 2 * edge};
  QuadTraits traits = pen_traits(look, TEXTURE_SPRITE);
  bool is_seen = !look->is_hidden && pen_sees(job->pen, transform, bounds, traits.padding);
  if (bounds.width <= 0 || !(is_seen || pen_keeps_passes(job->pen, look)))
    return;

  /* Enlarged vector text stays sharp, while pixel text is enlarged as a sprite is. */
  float enlargement =
      job->is_vector ? fmaxf(fabsf(look->scale_x), fabsf(look->scale_y)) * (float)pen_zoom(job->pen)
                     : 1;
  float layer_density = (float)pen_detail(job->pen) * enlargement;
  bool is_turned = job->is_vector && transform->right_x != 0 && transform->right_y != 0;
  traits.density = fminf(layer_density * (is_turned ? TURNED_FINENESS : 1),
                         LARGEST_ASIDE / fmaxf(bounds.width, bounds.height));
  if (!(traits.density > 0))
    return;
  Box source = {0, 0, (int)ceilf(bounds.width * traits.density),
                (int)ceilf(bounds.height * traits.density)};
  bounds.width = (float)source.width / traits.density;
  bounds.height = (float)source.height / traits.density;

  Transform aside = {-bounds.x * traits.density, -bounds.y * traits.density,
                     .right_x = traits.density, .down_y = traits.density};
  /* The color must not tint an outline, so the letters get it first then. */
  Look letters = LOOK_PLAIN, whole = *look;
  if (edge > 0) {
    letters.outline = look->outline;
    letters.color = (Color){look->color.r, look->color.g, look->color.b, 1};
    whole.color = (Color){1, 1, 1, look->color.a};
  }
  add_outlined(job, &aside,
               (BatchState){.detail = 1,
                            .aside_width = source.width,
                            .aside_height = source.height,
                            .softness = traits.density / layer_density},
               &letters);
  BatchState state = pen_state(job->pen, look, PAGE_ASIDE, bounds);
  state.is_unseen = !is_seen;
  /* A sprite's text has other passes than its image. */
  state.use.owner |= (uint64_t)(state.use.owner != 0) << 63;
  pen_add(job->list, &state, &traits, transform, bounds, source, &whole);
}

void
draw_text(const Pen *pen, const Text *text, const Look *look)
{
  Job job = {pen, text, .list = pen_list(pen),
             .is_vector = text->font && text->font->kind->is_vector};
  if (!job.list)
    return;
  job.layout = layout_text(text);
  Extent extent = job.layout.extent;
  Transform transform = pen_transform(pen, look, job.layout.left, extent.width, extent.height);
  const Material *material = look->shading.material;
  bool would_show_overlaps =
      look->outline.a > 0 && (look->color.a < 1 || look->blend != BLEND_NORMAL);
  if (material ? !material_source(material)->core || material_source(material)->pass_count
               : would_show_overlaps && !pen->image)
    add_as_picture(&job, &transform, look);
  else if (!look->is_hidden)
    add_outlined(&job, &transform, pen_state(pen, look, 0, (Patch){0}), look);
  ARRAY_FREE(&job.layout.glyphs);
}
