# A TouchOSC layout is a zlib stream.
find_package(ZLIB REQUIRED)
target_link_libraries(engine PUBLIC ZLIB::ZLIB)
