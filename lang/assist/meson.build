lang_sources += files('blocks.c', 'call-edits.c', 'comments.c', 'complete.c', 'data-strings.c', 'describe.c',
                      'diff.c', 'edits.c', 'file-kinds.c', 'format.c', 'lists.c', 'literals.c', 'mentions.c',
                      'moves.c', 'outline.c', 'place.c', 'reference.c', 'rename.c', 'shader-variables.c',
                      'subject.c', 'tokens.c', 'touch-buttons.c', 'values.c')
