ui_sources += files('input.c', 'play.c')
ui_features += 'play'
