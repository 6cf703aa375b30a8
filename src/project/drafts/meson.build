project_sources += files('replace.c')
