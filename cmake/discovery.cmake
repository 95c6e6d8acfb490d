# mDNS adverts, through Avahi's client library. Without it, mdns_absent.c answers instead.
string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux has_avahi)
option(HALATION_DISCOVERY "Advertise the show by mDNS under --lan" ${has_avahi})

if(HALATION_DISCOVERY)
  pkg_check_modules(AVAHI REQUIRED IMPORTED_TARGET avahi-client)
  target_link_libraries(engine PUBLIC PkgConfig::AVAHI)
  set(mdns_left_out src/control/access/mdns_absent.c)
else()
  set(mdns_left_out src/control/access/mdns_avahi.c)
endif()
set_source_files_properties(${mdns_left_out} PROPERTIES HEADER_FILE_ONLY ON)
