import_sources += files('bmfont.c', 'bmfont-reading.c', 'fonts.c')
