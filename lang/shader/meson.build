lang_sources += files(
  'arithmetic.c',
  'builtins.c',
  'calls.c',
  'check.c',
  'driver-log.c',
  'evaluate.c',
  'generate.c',
  'glsl-tokens.c',
  'grain.c',
  'handles.c',
  'helpers.c',
  'loader.c',
  'loops.c',
  'passes.c',
  'pictures.c',
  'scope.c',
  'shader.c',
  'statements.c',
  'terms.c',
  'trace.c',
  'uniforms.c',
  'write-lists.c',
  'write-terms.c',
)

core_package = import('fs').read('shader_fs_core.glsl')
configure_file(
  input: 'core-package.h.in',
  output: 'core-package.h',
  configuration: {'text': core_package.replace('\n', '\\n')},
)
