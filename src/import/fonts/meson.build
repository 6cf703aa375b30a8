import_sources += files('fonts.c')
