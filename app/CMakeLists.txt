file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp cli/*.h)
add_executable(memoryctl ${cli_sources})
target_include_directories(memoryctl PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(memoryctl PRIVATE mos_api mos_agents_hermes mos_agents_coding mos_agents_exports)
target_precompile_headers(memoryctl PRIVATE cli/command.h)

file(GLOB desktop_sources CONFIGURE_DEPENDS desktop/*.cpp desktop/*.h)
add_executable(memory-os ${desktop_sources})
target_include_directories(memory-os PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(memory-os PRIVATE mos_ui)
add_dependencies(memory-os memoryctl) # the plugin that the window installs starts it
mos_unite(memoryctl)
mos_unite(memory-os)
