lang_sources += files('builtins.c')
