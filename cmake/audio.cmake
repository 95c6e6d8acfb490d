option(HALATION_AUDIO "Listen to audio devices and sound files" ON)
