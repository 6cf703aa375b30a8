ui_sources += files('clock.c', 'moment.c', 'preview.c', 'solo.c', 'status.c')
ui_features += 'preview'
