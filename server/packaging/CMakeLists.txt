include(GNUInstallDirs)

install(TARGETS morpion morpion_rules)
# Only these are kept stable. They include one another as "rules/name.h".
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/morpion/rules)
file(GLOB public_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/rules/*.h)
install(FILES ${public_headers} DESTINATION ${headers})
install(FILES ${PROJECT_SOURCE_DIR}/rules/engine/engine.h DESTINATION ${headers}/engine)

# Relative paths, because the prefix may still change: by --prefix, or by CPack.
file(RELATIVE_PATH includes_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(morpion-rules.pc.in morpion-rules.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/morpion-rules.pc
        DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES morpion.service morpion-backup.service morpion-backup.timer
        DESTINATION lib/systemd/system)
install(FILES morpion.env nginx-tls.conf DESTINATION ${CMAKE_INSTALL_DATADIR}/morpion)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Morpion developers" CACHE STRING "The package's maintainer")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "The server, its systemd units, and the rules of both games as a C library.")
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Linked symbols do not show which SQL is used.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "passwd, libsqlite3-0 (>= 3.37)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, ca-certificates")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
