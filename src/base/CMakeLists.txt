wavetank_module(base PUBLIC fmt::fmt)

configure_file("${PROJECT_SOURCE_DIR}/cmake/version.hpp.in" "${PROJECT_BINARY_DIR}/generated/wavetank/version.hpp" @ONLY)
target_include_directories(wavetank_base PUBLIC "${PROJECT_BINARY_DIR}/generated")

file(GLOB_RECURSE shaders CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/shaders/*")
file(GLOB scenes CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/scenes/*.toml")
set(names ${shaders} ${scenes})
list(FILTER names EXCLUDE REGEX "/[.#]|~$")  # editors' swap files and backups
list(TRANSFORM names PREPEND "${PROJECT_SOURCE_DIR}/" OUTPUT_VARIABLE files)

wavetank_embed(wavetank_base texts NAMES ${names} FILES ${files})
wavetank_embed(wavetank_base fonts
    NAMES fonts/text.otf fonts/strong.otf FILES "${WAVETANK_TEXT_FONT}" "${WAVETANK_STRONG_FONT}")

if(WAVETANK_PROGRAM)
    file(GLOB thumbnails CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/scenes"
        "${PROJECT_SOURCE_DIR}/scenes/thumbnails/[a-z0-9]*.jpg")
    list(TRANSFORM thumbnails PREPEND "${PROJECT_SOURCE_DIR}/scenes/" OUTPUT_VARIABLE thumbnail_files)
    wavetank_embed(wavetank_base thumbnails NAMES ${thumbnails} FILES ${thumbnail_files})
    wavetank_embed(wavetank_base icons NAMES fonts/icons.ttf FILES "${WAVETANK_ICON_FONT}")
endif()
