ui_sources += files('file-tree.c', 'listing.c', 'outline.c', 'sidebar.c')
ui_features += 'sidebar'
