file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
    calibration.json demo.json entity-aliases.txt hermes-plugin/*.py hermes-plugin/*.yaml icons/*.svg lexicon/*.txt
    migrations/*.sql models/* patterns/*.txt prompts/* secret-rules*.json subjects.txt synonyms.txt wiki-templates/*
    word-frequency/*.txt)
file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
qt_add_translation(compiled_translations ${translations} OPTIONS -silent)

# As objects: nothing refers to resources by symbol, so a linker would leave them out of an archive.
add_library(mos_resources OBJECT)
target_link_libraries(mos_resources INTERFACE $<TARGET_OBJECTS:mos_resources>)
target_link_libraries(mos_resources PRIVATE Qt6::Core)
set_target_properties(mos_resources PROPERTIES AUTOMOC OFF)
qt_add_resources(mos_resources resources PREFIX / FILES ${files})
qt_add_resources(mos_resources translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled_translations})
