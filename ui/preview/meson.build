ui_sources += files('clock.c', 'preview.c', 'solo.c', 'status.c')
ui_features += 'preview'
