ui_features += 'sound'
ui_sources += files('designer.c', 'editors.c', 'listener.c', 'roll-input.c', 'roll.c', 'song-editor.c',
                    'model/dials.c', 'model/joined.c', 'model/parts.c', 'model/presets.c',
                    'model/recipe.c', 'model/score.c', 'model/tune.c', 'model/tune-text.c')
ui_sources += gnome.compile_resources('sound-resources', 'sound.gresource.xml', c_name: 'sheen_sound')
