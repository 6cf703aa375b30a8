project_sources += files('drafts.c')
