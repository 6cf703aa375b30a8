ui_features += 'studio'
ui_sources += files('asset-editor.c', 'board.c', 'brush.c', 'close-up.c', 'easel.c', 'file-tab.c',
                    'grid.c', 'gutter.c', 'letters.c', 'pixel-text.c', 'png-file.c',
                    'sheets.c', 'studio.c', 'tray.c')
ui_sources += gnome.compile_resources('studio-resources', 'studio.gresource.xml', c_name: 'sheen_studio')
