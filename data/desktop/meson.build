datadir = get_option('datadir')

desktop_file = i18n.merge_file(input: app_id + '.desktop.in', output: '@BASENAME@', type: 'desktop',
                               po_dir: '../../po', install: true,
                               install_dir: datadir / 'applications')

metainfo = configure_file(input: app_id + '.metainfo.xml.in', output: '@PLAINNAME@',
                          configuration: {'SCREENSHOTS': get_option('screenshots_url')})
metainfo_file = i18n.merge_file(input: metainfo, output: '@BASENAME@', po_dir: '../../po',
                                install: true, install_dir: datadir / 'metainfo')

install_data(app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')
install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_data('../../LICENSE', install_dir: datadir / 'licenses' / app_id)
install_man('sheen.1')

gnome.post_install(
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
