ui_sources += files('guard.c', 'help.c', 'keeper.c', 'opening.c', 'panes.c', 'preferences.c',
                    'saving.c', 'tabs.c', 'window.c')
