subdir('language')
subdir('settings')
