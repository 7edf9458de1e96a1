pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC harness PkgConfig::cmocka)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           DECALBENCH_BINARY="$<TARGET_FILE:decalbench>" C_COMPILER="${CMAKE_C_COMPILER}")
# cmocka passes every test a state that few need, and its macros convert their arguments freely.
target_compile_options(test_support PUBLIC -Wno-unused-parameter -Wno-conversion -Wno-sign-conversion)

# Every test_*.c is a program, named for its path: base/test_text.c is the test base_text.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
if(WIN32)
  # These need Linux's signals, limits, loaders, windows, man page or browser. ci/cross-smoke tries what Windows has instead.
  list(FILTER test_sources EXCLUDE REGEX "isolation|hardship|limited_drivers|window|^packaging/|browser")
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/decalbench CONTENT "#!/bin/sh\nexec wine \"$0.exe\" \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  # cmocka declares Microsoft's printf, and is built with MinGW's.
  target_compile_options(test_support PUBLIC -Wformat=0)
endif()
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "test_|\\.c$" "" name ${source})
  string(REPLACE "/" "_" name ${name})
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} decalbench)
  add_test(NAME ${name} COMMAND ${name})
  # Too slow under the sanitizers, whose preset leaves this label out.
  if(source MATCHES "test_heavy_")
    set_tests_properties(${name} PROPERTIES LABELS heavy)
  # For `ci/test -L quick`, which must stay under a minute.
  elseif(name MATCHES "^base_|^harness_(measure|reference|tiler|rule|flip)|^scenes_(aim|decal_table|gltf|motion|scene_file)"
         OR name MATCHES "^reports_(advice|expectations|explain|gate|results)")
    set_tests_properties(${name} PROPERTIES LABELS quick)
  endif()
endforeach()
if(NOT WIN32)
  target_compile_definitions(harness_hardship PRIVATE $<$<BOOL:${CMAKE_CROSSCOMPILING}>:EMULATED>)
  add_dependencies(packaging_manual manual)
  add_subdirectory(limited_driver)
  add_dependencies(harness_gpu_heavy_limited_drivers limited_vulkan limited_egl)
  add_dependencies(harness_viewer_window limited_vulkan limited_egl)
endif()
