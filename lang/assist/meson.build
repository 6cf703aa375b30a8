lang_sources += files('blocks.c', 'comments.c', 'complete.c', 'describe.c', 'edits.c', 'format.c', 'literals.c',
                      'mentions.c', 'place.c', 'reference.c', 'rename.c', 'subject.c', 'tokens.c')
