test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  # GCC 12's leak check misreads some of the driver's thread-local storage, and crashes.
  'ASAN_OPTIONS': 'intercept_tls_get_addr=0',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
})

subdir('support')
subdir('base')
subdir('syntax')
subdir('vm')
subdir('shader')
subdir('glsl')
subdir('assist')
subdir('graph')
subdir('render')
subdir('engine')
subdir('sound')
subdir('maps')
subdir('files')
subdir('cli')
subdir('runner')
subdir('export')
subdir('project')
subdir('examples')
subdir('fuzz')
subdir('window')
