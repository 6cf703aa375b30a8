subdir('language')
subdir('settings')
subdir('desktop')
