# CPack runs this on the staged files. Both packages get the notices of the code compiled into the program.
# The tarball also gets the shared libraries, and a launcher (decalbench.sh) in place of the program.
cmake_policy(VERSION 3.25)

set(root ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(notices ${root}/share/doc/decalbench/third-party)

# A cross build's libraries come from the packages that ci/cross unpacked.
set(library_folder ${CPACK_CROSS_ROOT}/usr/lib/${CPACK_LIBRARY_ARCHITECTURE})

# `system` is the root that holds the package.
function(add_notice system package)
  execute_process(COMMAND dpkg-query --admindir=${system}/var/lib/dpkg -W -f "\${source:Package} \${source:Version}" ${package}
                  OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX REPLACE ":.*" "" name ${package})
  file(READ ${system}/usr/share/doc/${name}/copyright notice)
  file(WRITE ${notices}/${name}.copyright "Built from the source package ${source}.\n\n${notice}")
endfunction()

function(add_library_file path folder)
  get_filename_component(name ${path} NAME)
  file(REAL_PATH ${path} real)
  file(MAKE_DIRECTORY ${folder})
  file(COPY_FILE ${real} ${folder}/${name})
  # dpkg may know the file under /lib or under /usr/lib.
  file(RELATIVE_PATH pattern ${CPACK_CROSS_ROOT}/ ${real})
  string(REGEX REPLACE "^usr/" "" pattern ${pattern})
  execute_process(COMMAND dpkg-query --admindir=${CPACK_CROSS_ROOT}/var/lib/dpkg -S */${pattern}
                  OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "^[^ ]*[^: ]" package "${owner}")
  add_notice("${CPACK_CROSS_ROOT}" ${package})
endfunction()

foreach(package glslang-dev spirv-tools libcglm-dev libvulkan-volk-dev python3-glad libjs-chart.js)
  add_notice("" ${package})
endforeach()
if(NOT CPACK_GENERATOR STREQUAL "TGZ")
  file(GLOB page ${root}/share/man/man1/*.1)
  execute_process(COMMAND gzip -9n ${page} COMMAND_ERROR_IS_FATAL ANY)
  return()
endif()

# The notices leave the long licences to this folder, which the tarball's machine may not have.
file(COPY /usr/share/common-licenses DESTINATION ${notices})

set(private ${root}/lib/decalbench)
file(MAKE_DIRECTORY ${private})
file(RENAME ${root}/bin/decalbench ${private}/decalbench)
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/decalbench.sh ${root}/bin/decalbench)

# Opened at run time, by the program or (libXext) by NVIDIA's Vulkan driver.
set(loaders libvulkan.so.1 libEGL.so.1 libOpenGL.so.0 libGLESv2.so.2 libXext.so.6 libglfw.so.3)
list(TRANSFORM loaders PREPEND ${library_folder}/)
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${private}/decalbench LIBRARIES ${loaders}
     DIRECTORIES ${library_folder} ${CPACK_CROSS_ROOT}/lib/${CPACK_LIBRARY_ARCHITECTURE}
     RESOLVED_DEPENDENCIES_VAR libraries PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread))\\.so")

# A driver may need a newer copy of these than ours, so ours are used only where the machine has none.
set(shared_with_drivers "^lib(vulkan|EGL|GL.*|OpenGL|X.*|xcb.*|bsd|md|z|stdc\\+\\+|gcc_s)\\.so")
foreach(path IN LISTS libraries loaders)
  get_filename_component(name ${path} NAME)
  if(name MATCHES "${shared_with_drivers}")
    add_library_file(${path} ${private}/fallback/${name})
  else()
    add_library_file(${path} ${private})
  endif()
endforeach()
