ui_sources += files('file-tree.c', 'listing.c', 'moving.c', 'outline.c', 'row.c', 'sidebar.c',
                    'trash.c')
ui_features += 'sidebar'
