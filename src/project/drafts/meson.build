project_sources += files('drafts.c', 'replace.c', 'trees.c')
