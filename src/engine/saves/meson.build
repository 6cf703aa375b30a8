engine_sources += files('saves.c', 'shelf.c', 'store.c')
