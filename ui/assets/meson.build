ui_sources += files('assets.c', 'kinds.c', 'viewer.c')
ui_features += 'assets'
