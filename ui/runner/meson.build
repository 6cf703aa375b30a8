ui_sources += files('input.c', 'runner.c')
ui_features += 'runner'
