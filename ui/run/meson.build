ui_sources += files('connection.c', 'events.c', 'pool.c', 'programs.c', 'run.c')
