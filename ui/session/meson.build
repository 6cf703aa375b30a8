ui_sources += files('program.c', 'runs.c', 'session.c')
