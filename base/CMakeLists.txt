pkg_check_modules(base_packages REQUIRED IMPORTED_TARGET stb libpng libwebp jansson libxxhash libuv)
find_library(csv_library csv REQUIRED)

add_layer(base)
if(WIN32)
  # Every program gets the manifest, and a stack of the size that Linux gives.
  target_sources(base INTERFACE windows.rc)
  target_link_options(base INTERFACE LINKER:--stack,8388608)
  target_compile_definitions(base PRIVATE _FILE_OFFSET_BITS=64 _POSIX_THREAD_SAFE_FUNCTIONS)
endif()
target_compile_definitions(base PRIVATE _GNU_SOURCE PUBLIC DECALBENCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(base PUBLIC PkgConfig::base_packages ${csv_library} m)
