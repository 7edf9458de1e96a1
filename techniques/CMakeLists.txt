find_program(glslang glslangValidator REQUIRED)

add_layer(techniques)
target_link_libraries(techniques PUBLIC base)

file(GLOB_RECURSE shader_stages CONFIGURE_DEPENDS *.vert *.frag)
file(GLOB_RECURSE shader_parts CONFIGURE_DEPENDS *.glsl shaders/records.h)
embed_files(techniques embedded_glsl ${CMAKE_CURRENT_SOURCE_DIR} ${shader_stages} ${shader_parts})

# Vulkan's SPIR-V comes from the same text. A shader that reads attachments is built for each way of reading.
set(spirv_root ${CMAKE_CURRENT_BINARY_DIR}/spirv)
foreach(source IN LISTS shader_stages)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${source})
  set(entry ${spirv_root}/${name})
  file(CONFIGURE OUTPUT ${entry} CONTENT
       "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"${name}\"\n")
  set(ways PLAIN)
  file(STRINGS ${source} reads REGEX "shaders/attachments.glsl")
  if(reads)
    list(APPEND ways ON_TILE MULTISAMPLED ON_TILE.MULTISAMPLED)
  endif()
  foreach(way IN LISTS ways)
    string(REPLACE "." ";-D" defines "-D${way}")
    add_custom_command(
      OUTPUT ${entry}.${way}
      COMMAND ${glslang} --quiet --target-env vulkan1.1 -I${CMAKE_CURRENT_SOURCE_DIR} ${defines} -o ${entry}.${way} ${entry}
      DEPENDS ${source} ${shader_parts}
      COMMENT "Compiling ${name} (${way})"
      VERBATIM)
    list(APPEND spirv_files ${entry}.${way})
  endforeach()
endforeach()
embed_files(techniques embedded_spirv ${spirv_root} ${spirv_files})
