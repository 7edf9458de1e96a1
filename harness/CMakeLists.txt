# volk and glad load the APIs at run time, so the binary starts on a machine that has neither.
find_file(volk_source volk.c REQUIRED)
# Debian installs glad for the system's Python, whichever one comes first on PATH.
find_program(glad_python python3 HINTS /usr/bin REQUIRED)
set(glad_root ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(glad_extensions
    EGL_EXT_device_enumeration EGL_EXT_device_query EGL_EXT_platform_base EGL_EXT_platform_device
    GL_ARB_pipeline_statistics_query GL_ARM_shader_framebuffer_fetch GL_ARM_shader_framebuffer_fetch_depth_stencil
    GL_EXT_base_instance GL_EXT_clip_control GL_EXT_disjoint_timer_query GL_EXT_memory_object
    GL_EXT_shader_framebuffer_fetch GL_EXT_texture_norm16 GL_EXT_color_buffer_float GL_EXT_float_blend GL_KHR_debug
    GL_EXT_draw_buffers_indexed GL_OES_draw_buffers_indexed GL_OES_sample_variables GL_KHR_shader_subgroup
    GL_OES_shader_multisample_interpolation)
list(JOIN glad_extensions , glad_extensions)
add_custom_command(
  OUTPUT ${glad_root}/src/gl.c ${glad_root}/src/egl.c
  COMMAND ${glad_python} -m glad --quiet --reproducible --merge --api gl:core=4.5,gles2=3.2,egl=1.5
          --extensions ${glad_extensions} --out-path ${glad_root} c --alias
  COMMENT "Generating glad"
  VERBATIM)
add_library(loaders STATIC ${volk_source} ${glad_root}/src/gl.c ${glad_root}/src/egl.c)
file(MAKE_DIRECTORY ${glad_root}/include)
target_include_directories(loaders SYSTEM PUBLIC ${glad_root}/include)
target_compile_options(loaders PRIVATE -w)
target_link_libraries(loaders PUBLIC ${CMAKE_DL_LIBS})

add_layer(harness)
if(WIN32)
  target_link_libraries(harness PRIVATE opengl32)
endif()
# GLFW is loaded at run time too.
set_source_files_properties(viewer/window.c PROPERTIES COMPILE_DEFINITIONS
                            GLFW_LIBRARY="$<IF:$<PLATFORM_ID:Windows>,glfw3.dll,libglfw.so.3>")
set_source_files_properties(reference/rasterize.c PROPERTIES COMPILE_OPTIONS -ftree-vectorize)
# A quad's vectors are large, and stay in registers only if their functions are inlined.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(reference/quad_avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;$<$<C_COMPILER_ID:GNU>:--param=max-inline-insns-auto=1500;--param=max-inline-insns-single=1500>")
  # GCC for Windows spills AVX registers as if the stack were aligned for them (its bug 54412).
  if(MINGW)
    set_property(SOURCE reference/quad_avx2.c APPEND PROPERTY COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
  endif()
endif()
find_library(meshoptimizer_library meshoptimizer REQUIRED)
# glslang is static C++, and its archives need each other.
pkg_check_modules(glslang REQUIRED glslang spirv SPIRV-Tools)
list(JOIN glslang_LIBRARIES , glslang_archives)
target_link_libraries(harness PUBLIC scenes techniques reports loaders
                      PRIVATE ${meshoptimizer_library} "$<LINK_GROUP:RESCAN,glslang-default-resource-limits,${glslang_archives}>" stdc++)
file(GLOB tiler_profiles CONFIGURE_DEPENDS tiler/profiles/*.json)
embed_files(harness tiler_files ${CMAKE_CURRENT_SOURCE_DIR}/tiler/profiles ${tiler_profiles})
target_compile_definitions(
  harness PRIVATE DECALBENCH_BUILD="${CMAKE_BUILD_TYPE}, ${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")

add_executable(decalbench cli/main.c)
target_link_libraries(decalbench PRIVATE harness)
set_target_properties(decalbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
