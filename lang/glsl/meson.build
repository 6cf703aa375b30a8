lang_sources += files('declarations.c', 'defaults.c', 'formula.c', 'json.c', 'stored.c', 'tokens.c')
if not standalone
  lang_sources += files('companions.c', 'kind.c')
endif
