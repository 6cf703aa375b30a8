import_sources += files('fields.c', 'layers.c', 'ldtk.c')
