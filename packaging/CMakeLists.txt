include(GNUInstallDirs)

# ci/cross makes the zip from these.
if(WIN32)
  install(TARGETS decalbench DESTINATION .)
  install(DIRECTORY ../schema ../techniques ../docs DESTINATION . PATTERN CMakeLists.txt EXCLUDE)
  install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION .)
  return()
endif()

# The man page and the completion are filled in from the command tables, so they cannot go stale.
add_executable(fill_template fill_template.c)
target_link_libraries(fill_template PRIVATE harness)
foreach(name decalbench.1 decalbench.bash)
  add_custom_command(OUTPUT ${name} COMMAND fill_template ${CMAKE_CURRENT_SOURCE_DIR}/${name}.in ${name}
                     DEPENDS fill_template ${name}.in VERBATIM)
endforeach()
add_custom_target(manual ALL DEPENDS decalbench.1 decalbench.bash)

install(TARGETS decalbench)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/decalbench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/decalbench.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME decalbench)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/schema ${PROJECT_SOURCE_DIR}/techniques ${PROJECT_SOURCE_DIR}/docs/examples
        DESTINATION ${CMAKE_INSTALL_DATADIR}/decalbench PATTERN CMakeLists.txt EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME decalbench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The decalbench authors" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION
    "Times decal techniques on Vulkan, OpenGL and OpenGL ES, checks each image\nagainst a software reference, and models its traffic on tile-based GPUs.")
set(CPACK_CROSS_ROOT "${CROSS_ROOT}")
set(CPACK_LIBRARY_ARCHITECTURE ${CMAKE_LIBRARY_ARCHITECTURE})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/Bundle.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The loaders are opened at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libvulkan1, libegl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd, libgl1-mesa-dri, libglfw3, libgl1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS vulkan-validationlayers)
include(CPack)
