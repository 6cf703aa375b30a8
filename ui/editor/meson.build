ui_features += 'editor'
ui_sources += files('actions.c', 'commands.c', 'completer.c', 'editor.c', 'find-bar.c', 'fixes.c',
                    'font.c', 'gutter.c', 'highlighting.c', 'hover.c', 'indenter.c', 'marks.c',
                    'matches.c', 'picker.c', 'places.c', 'popovers.c', 'project-search.c',
                    'proposal-list.c', 'question.c', 'scrubber.c', 'search-form.c', 'signature.c')
ui_sources += [
  language_resources,
  gnome.compile_resources('editor-resources', 'editor.gresource.xml', c_name: 'sheen_editor'),
]
