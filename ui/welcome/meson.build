ui_sources += files('card.c', 'examples.c', 'welcome.c')
ui_features += 'welcome'
