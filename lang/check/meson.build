lang_sources += files(
  'assets.c',
  'calls.c',
  'constants.c',
  'expressions.c',
  'frames.c',
  'habits.c',
  'hints.c',
  'program.c',
  'scopes.c',
  'snippet.c',
  'statements.c',
  'values.c',
)
