ui_sources += files('connection.c', 'events.c', 'programs.c', 'run.c')
