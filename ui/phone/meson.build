ui_sources += files('phone.c')
ui_sources += gnome.compile_resources('phone-resources', 'phone.gresource.xml', c_name: 'sheen_phone')
ui_features += 'phone'
