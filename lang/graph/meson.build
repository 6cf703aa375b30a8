lang_sources += files(
  'adding.c', 'build.c', 'draft.c', 'flow.c', 'graph.c', 'ranks.c', 'layout.c', 'lines.c', 'palette.c',
  'reading.c', 'thumbnails.c', 'wiring.c', 'writing.c',
)
