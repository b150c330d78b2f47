set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)

add_dependencies(wavetank wavetank_api)  # so that all can be installed after building only the program
install(TARGETS wavetank)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)
install(FILES "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_BINARY_DIR}/THIRD-PARTY-NOTICES.txt" TYPE DOC)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/docs" "${PROJECT_SOURCE_DIR}/scenes" TYPE DOC PATTERN thumbnails EXCLUDE)

if(UNIX AND NOT APPLE)
    set(icons "${CMAKE_INSTALL_DATAROOTDIR}/icons/hicolor")
    install(FILES wavetank.desktop DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/applications")
    install(FILES wavetank.svg DESTINATION "${icons}/scalable/apps")
    install(FILES wavetank.png DESTINATION "${icons}/256x256/apps")
endif()

if(UNIX)
    set(page "${CMAKE_CURRENT_BINARY_DIR}/wavetank.1")
    configure_file(wavetank.1.in "${page}" @ONLY)
    file(ARCHIVE_CREATE OUTPUT "${page}.gz" PATHS "${page}" FORMAT raw COMPRESSION GZip)
    install(FILES "${page}.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endif()
