ui_sources += files('assets.c', 'copy-in.c', 'kinds.c', 'viewer.c')
ui_features += 'assets'
