lang_sources += files(
  'advice.c',
  'blocks.c',
  'control.c',
  'definitions.c',
  'expressions.c',
  'lexer.c',
  'lines.c',
  'names.c',
  'statements.c',
  'tree.c',
)
