/* A window's images, ready for cairo. Files are decoded in the background, and again when they
 * change. */
#pragma once

#include "lang/asset-statements.h"
#include "ui/studio/grid.h"
#include "ui/window.h"

/* Signal "loaded". */
#define SHEEN_TYPE_SHEET_CACHE (sheen_sheet_cache_get_type())
G_DECLARE_FINAL_TYPE(SheenSheetCache, sheen_sheet_cache, SHEEN, SHEET_CACHE, GObject)

SheenSheetCache *sheen_sheet_cache_of(SheenWindow *window);

/* These lend it until the main loop next runs. NULL if it cannot be read, or not yet. */
cairo_surface_t *sheen_sheet_cache_get_file(SheenSheetCache *self, const char *path);
cairo_surface_t *sheen_sheet_cache_get_image(SheenSheetCache *self, const Program *program,
                                             const AssetStatement *statement);

/* Of a grid of 0xRRGGBBAA. */
cairo_surface_t *sheet_of_colors(const Grid *colors);

/* The sheet with that color transparent. It lasts until the sheet is asked for another. */
cairo_surface_t *sheet_without_color(cairo_surface_t *sheet, guint32 rgb);

/* Draws a part of it into a box, with sharp pixels. */
void sheet_draw(cairo_t *cr, cairo_surface_t *sheet, GdkRectangle part, graphene_rect_t box,
                double alpha);

/* Fills the box with the squares that stand for transparency, whatever the zoom. */
void sheet_draw_backdrop(cairo_t *cr, double width, double height);
