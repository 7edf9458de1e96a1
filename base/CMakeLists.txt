pkg_check_modules(base_packages REQUIRED IMPORTED_TARGET stb libpng libwebp jansson libxxhash libuv)
find_library(csv_library csv REQUIRED)

add_layer(base)
target_compile_definitions(base PRIVATE _GNU_SOURCE PUBLIC DECALBENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(base PUBLIC PkgConfig::base_packages ${csv_library} m)
