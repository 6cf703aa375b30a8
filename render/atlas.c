#include "render/atlas.h"

#include "render/gpu.h"

/* Software GL compiles a program again for a texture whose size is a power of two, and screens
 * seldom have such a size, so pages do not either. */
enum { FIRST_SIDE = 480, LAST_SIDE = 1920, LARGEST_SHARED = 1024, GUTTER = 1 };

static Shelf *
find_shelf(Page *page, int width, int height)
{
  Shelf *best = NULL;
  EACH_ITEM (Shelf, shelf, &page->shelves)
    if (shelf->height >= height && shelf->height <= height * 3 / 2 + 2 &&
        shelf->used_width + width <= page->width && (!best || shelf->height < best->height))
      best = shelf;
  if (best)
    return best;

  int y = page->shelves.count > 0 ? ARRAY_LAST(&page->shelves).y + ARRAY_LAST(&page->shelves).height
                                  : GUTTER;
  if (y + height > page->height || GUTTER + width > page->width)
    return NULL;
  ARRAY_PUSH(&page->shelves, (Shelf){y, height, GUTTER});
  return &ARRAY_LAST(&page->shelves);
}

static bool
find_room(Page *page, Placement *placement)
{
  int width = placement->picture->width + GUTTER, height = placement->picture->height + GUTTER;
  Shelf *shelf;
  while (!(shelf = find_shelf(page, width, height))) {
    if (page->width >= LAST_SIDE)
      return false;
    page->width *= 2;
    page->height *= 2;
  }
  placement->x = shelf->used_width;
  placement->y = shelf->y;
  shelf->used_width += width;
  return true;
}

Placement
atlas_add(Atlas *atlas, Picture *picture, bool is_field)
{
  bool shares = picture->width <= LARGEST_SHARED && picture->height <= LARGEST_SHARED;
  Placement placement = {.picture = picture_ref(picture)};
  Page *page;
  for (;; placement.page++) {
    bool is_new = (size_t)placement.page == atlas->pages.count;
    if (is_new)
      ARRAY_PUSH(&atlas->pages, (Page){.width = shares ? FIRST_SIDE : picture->width,
                                       .height = shares ? FIRST_SIDE : picture->height,
                                       .holds_fields = is_field,
                                       .is_shared = shares});
    page = &atlas->pages.items[placement.page];
    if (shares ? page->is_shared && page->holds_fields == is_field && find_room(page, &placement)
               : is_new)
      break;
  }
  ARRAY_PUSH(&page->placements, placement);
  atlas->pixels += (size_t)picture->width * (size_t)picture->height;
  return placement;
}

Placement
atlas_add_drawable(Atlas *atlas)
{
  Placement placement = {picture_new(1, 1), .page = (int)atlas->pages.count};
  ARRAY_PUSH(&atlas->pages, (Page){.width = 1, .height = 1, .is_drawable = true});
  ARRAY_PUSH(&ARRAY_LAST(&atlas->pages).placements, placement);
  atlas->pixels++;
  return placement;
}

void
atlas_swap(Atlas *atlas, Placement *placement, Picture *picture)
{
  Page *page = &atlas->pages.items[placement->page];
  if (page->is_drawable) {
    atlas->pixels += picture_bytes(picture) / 4 - picture_bytes(placement->picture) / 4;
    page->width = picture->width;
    page->height = picture->height;
  }
  for (size_t i = 0; i < page->placements.count; i++) {
    Placement *own = &page->placements.items[i];
    if (own->x != placement->x || own->y != placement->y || own->picture == picture)
      continue;
    picture_unref(own->picture);
    own->picture = placement->picture = picture_ref(picture);
    if (page->uploaded > i)
      page->uploaded = i;
  }
}

static bool
has_same_place(const Placement *a, const Placement *b)
{
  return a->x == b->x && a->y == b->y && a->picture->width == b->picture->width &&
         a->picture->height == b->picture->height;
}

/* Whether nothing that the spare holds would show between the page's own pictures. */
static bool
is_start_of(const Spare *spare, const Page *page)
{
  const Placements *held = &spare->held;
  bool fits = held->count > 0 && held->count <= page->placements.count &&
              spare->target.width == page->width && spare->target.height == page->height;
  bool shares_any = false;
  for (size_t i = 0; fits && i < held->count; i++) {
    fits = has_same_place(&held->items[i], &page->placements.items[i]);
    shares_any |= held->items[i].picture == page->placements.items[i].picture;
  }
  return fits && shares_any;
}

static void
take_up_old_texture(Page *page, Gpu *gpu)
{
  EACH_ITEM (Spare, spare, &gpu->spares) {
    if (!is_start_of(spare, page))
      continue;
    for (page->uploaded = 0; page->uploaded < spare->held.count; page->uploaded++) {
      const Placement *own = &page->placements.items[page->uploaded];
      if (own->picture != spare->held.items[page->uploaded].picture)
        target_write(&spare->target, own->x, own->y, own->picture);
    }
    page->target = gpu_take_spare(gpu, spare);
    return;
  }
}

void
atlas_upload(Atlas *atlas, Gpu *gpu)
{
  EACH_ITEM (Page, page, &atlas->pages)
    if (!page->target.texture)
      take_up_old_texture(page, gpu);
  EACH_ITEM (Page, page, &atlas->pages) {
    if (target_fit(&page->target, gpu, page->width, page->height)) {
      target_clear(&page->target, (Color){0});
      page->uploaded = 0;
    }
    for (; page->uploaded < page->placements.count; page->uploaded++) {
      const Placement *placement = &page->placements.items[page->uploaded];
      target_write(&page->target, placement->x, placement->y, placement->picture);
    }
  }
}

void
atlas_leave_gpu(Atlas *atlas, Gpu *gpu)
{
  EACH_ITEM (Page, page, &atlas->pages) {
    bool is_current =
        page->target.texture && !page->is_drawable && page->uploaded == page->placements.count;
    target_release(&page->target, gpu);
    for (size_t i = 0; is_current && i < page->placements.count; i++) {
      picture_ref(page->placements.items[i].picture);
      ARRAY_PUSH(&ARRAY_LAST(&gpu->spares).held, page->placements.items[i]);
    }
  }
}

void
placements_free(Placements *placements)
{
  EACH_ITEM (Placement, placement, placements)
    picture_unref(placement->picture);
  ARRAY_FREE(placements);
}

void
atlas_free(Atlas *atlas)
{
  EACH_ITEM (Page, page, &atlas->pages) {
    placements_free(&page->placements);
    ARRAY_FREE(&page->shelves);
  }
  ARRAY_FREE(&atlas->pages);
}
