engine_sources += files('disk.c', 'saves.c', 'shelf.c')
