lang_sources += files(
  'adding.c', 'arguments.c', 'build.c', 'build-frames.c', 'build-values.c', 'catalog.c', 'clipboard.c',
  'deleting.c', 'flow.c', 'graph.c', 'grouping.c', 'layout.c', 'lines.c', 'number-recipes.c', 'order.c',
  'palette.c', 'picture-recipes.c', 'reading.c', 'rewrite.c', 'samples.c', 'selection.c', 'spreading.c', 'thumbnails.c',
  'tidy.c', 'wiring.c', 'writing.c',
)
