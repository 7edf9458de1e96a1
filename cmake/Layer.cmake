# add_layer(NAME): makes a library of every C file under this folder but main.c and those for other systems.
# Its headers are reached through a link that only its dependants see, so an include that runs
# against the order of the layers fails the build.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_(posix|egl)\\.c$")
  else()
    list(FILTER sources EXCLUDE REGEX "_(windows|wgl)\\.c$")
  endif()
  add_library(${name} STATIC ${sources})
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  target_include_directories(${name} PUBLIC ${root})
endfunction()

# embed_files(TARGET SYMBOL ROOT FILE...): defines `const EmbeddedFolder SYMBOL` (base/embedded.h),
# whose files are named by their paths from ROOT.
function(embed_files target symbol root)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DROOT=${root} "-DFILES=${ARGN}" -DOUTPUT=${output} -P ${script}
    DEPENDS ${ARGN} ${script}
    COMMENT "Embedding ${symbol}"
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
