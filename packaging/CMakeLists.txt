include(GNUInstallDirs)
set(docs ${CMAKE_INSTALL_DATADIR}/doc/memory-os)

install(TARGETS memory-os memoryctl)
install(TARGETS mos_compute_module DESTINATION ${private_libraries})
install(FILES ../resources/icons/memory-os.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES linux/org.memoryos.MemoryOS.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ../README.md DESTINATION ${docs})
install(DIRECTORY ../docs DESTINATION ${docs})
install(FILES ../LICENSE DESTINATION ${docs} RENAME copyright)

# The prefix is only known when installing: --prefix and CPack both change it.
function(install_with_prefix name destination)
    install(CODE "
        cmake_path(ABSOLUTE_PATH CMAKE_INSTALL_PREFIX OUTPUT_VARIABLE prefix)
        set(bin \"\${prefix}/${CMAKE_INSTALL_BINDIR}\")
        configure_file([[${CMAKE_CURRENT_SOURCE_DIR}/linux/${name}.in]] [[${CMAKE_CURRENT_BINARY_DIR}/${name}]] @ONLY)")
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${name} DESTINATION ${CMAKE_INSTALL_DATADIR}/${destination})
endfunction()
install_with_prefix(memory-os.service systemd/user)
install_with_prefix(memory-os.desktop applications)

foreach(program IN ITEMS memory-os memoryctl)
    add_custom_command(OUTPUT ${program}.1.gz DEPENDS ${program} man-page VERBATIM
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man-page $<TARGET_FILE:${program}> > ${program}.1
        COMMAND gzip -9nf ${program}.1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endforeach()
add_custom_target(man-pages ALL DEPENDS memory-os.1.gz memoryctl.1.gz)

# What is compiled in keeps its notice.
file(READ ../resources/word-frequency/en.txt scowl LIMIT 2000)
string(REGEX REPLACE "\n\n.*" "\n" scowl "${scowl}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/scowl "${scowl}")
file(READ ${DTL_HEADERS}/dtl/dtl.hpp dtl)
string(REGEX REPLACE "\\*/.*" "*/\n" dtl "${dtl}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/dtl "${dtl}")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/scowl ${CMAKE_CURRENT_BINARY_DIR}/dtl DESTINATION ${docs}/licenses)

# The folders that setup.sh filled because the system lacks the library. Each has lib/ and licenses/.
get_property(bundled GLOBAL PROPERTY MEMORY_OS_BUNDLED)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${private_libraries})
foreach(folder IN LISTS bundled)
    cmake_path(GET folder FILENAME name)
    file(GLOB libraries RELATIVE ${folder}/lib ${folder}/lib/*.so.*)
    foreach(library IN LISTS libraries)
        file(CREATE_LINK ${folder}/lib/${library} ${PROJECT_BINARY_DIR}/${private_libraries}/${library} SYMBOLIC)
    endforeach()
    install(DIRECTORY ${folder}/lib/ DESTINATION ${private_libraries} FILES_MATCHING PATTERN *.so.*)
    install(DIRECTORY ${folder}/licenses/ DESTINATION ${docs}/licenses/${name})
    if(EXISTS ${folder}/syntax)
        install(DIRECTORY ${folder}/syntax DESTINATION share/memory-os)
    endif()
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME memory-os)
set(CPACK_PACKAGE_CONTACT "The Memory OS contributors" CACHE STRING "The package's maintainer, as NAME <ADDRESS>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "long-term memory for Hermes Agent that you can see and correct")
set(CPACK_PACKAGE_DESCRIPTION "Stores conversations, learns facts, keeps notes and a wiki, and gives the agent
what bears on each prompt. It has a window, a command line and an MCP server.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded while running, which the linker cannot tell of.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "ca-certificates, libqt6sql6-sqlite, libqt6svg6, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-translations-l10n, qt6-wayland")
include(CPack)
