# The built-in techniques and their GLSL are compiled in as text, and read as users' own files are.
add_layer(techniques)
target_link_libraries(techniques PUBLIC base)
file(GLOB_RECURSE files CONFIGURE_DEPENDS *.json *.glsl *.vert *.frag *.comp)
embed_files(techniques technique_files ${CMAKE_CURRENT_SOURCE_DIR} ${files})
