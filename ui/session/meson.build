ui_sources += files('change.c', 'history.c', 'program.c', 'runs.c', 'session.c', 'sliders.c', 'steps.c')
