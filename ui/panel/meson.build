ui_sources += files('console.c', 'panel.c', 'problem-row.c', 'problems.c')
ui_features += 'panel'
