language_resources = []
if run_command('sh', '-c', 'grep -rq "Library engine_library =" ../src && grep -rq "Library core_library =" ../lang', check: false).returncode() == 0
  subdir('language')
endif
