lang_sources += files('chance.c', 'collections.c', 'format.c', 'library.c', 'numbers.c',
                      'patterns.c', 'strings.c', 'time.c', 'vectors.c')
