ui_sources += files('autosave.c', 'help.c', 'opening.c', 'outside.c', 'panes.c', 'preferences.c',
                    'relocation.c', 'sandbox.c', 'save-queue.c', 'saving.c', 'tabs.c', 'window.c')
