subdir('language')
<<<<<<< Updated upstream
subdir('settings')
=======
subdir('desktop')
>>>>>>> Stashed changes
