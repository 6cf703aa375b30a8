import_sources += files('animated.c', 'aseprite.c', 'blend.c', 'bmp.c', 'images.c', 'sheet.c')
import_deps += [cc.find_library('gif'), dependency('libwebpdemux'), dependency('zlib')]
