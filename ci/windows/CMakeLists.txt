# The libraries for Windows, from Debian's source packages under SOURCES. They share the headers that Debian
# configured and installed, so each is only a list of files, cut down to what decalbench calls.
cmake_minimum_required(VERSION 3.25)
project(windows_libraries LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${CROSS_ROOT}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CROSS_ROOT}/bin)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-w -O2 -ffp-contract=off)
add_compile_definitions(NDEBUG)

# library(NAME PACKAGE [SHARED] [UNITY] FILES GLOB... [EXCEPT REGEX] [INCLUDE FOLDER...] [FLAGS FLAG...])
function(library name package)
  cmake_parse_arguments(PARSE_ARGV 2 arg "SHARED;UNITY" EXCEPT "FILES;INCLUDE;FLAGS")
  list(TRANSFORM arg_FILES PREPEND ${SOURCES}/${package}/)
  list(TRANSFORM arg_INCLUDE PREPEND ${SOURCES}/${package}/)
  file(GLOB_RECURSE files ${arg_FILES})
  list(FILTER files EXCLUDE REGEX "/\\.pc/") # the files as they were before Debian's patches
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX ${arg_EXCEPT})
  endif()
  set(BUILD_SHARED_LIBS ${arg_SHARED})
  add_library(${name} ${files})
  target_include_directories(${name} PRIVATE ${arg_INCLUDE})
  target_compile_options(${name} PRIVATE ${arg_FLAGS})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${arg_UNITY})
endfunction()

library(csv libcsv FILES libcsv.c)
library(xxhash xxhash FILES xxhash.c EXCEPT "/(cli|tests)/")
library(png libpng1.6 FILES png*.c EXCEPT "pngtest|/(contrib|scripts)/")
file(CONFIGURE OUTPUT jansson_private_config.h CONTENT "#define HAVE_STDINT_H 1\n#define HAVE_ATOMIC_BUILTINS 1\n")
library(jansson jansson FILES src/*.c FLAGS -DHAVE_CONFIG_H -I${PROJECT_BINARY_DIR})
library(cmocka cmocka FILES src/cmocka.c INCLUDE include
        FLAGS -DHAVE_MALLOC_H -DHAVE_INTTYPES_H -DHAVE_SIGNAL_H -DHAVE_IO_H -DHAVE_VSNPRINTF -DHAVE_SNPRINTF)
library(uv libuv1 FILES src/*.c EXCEPT /unix/ INCLUDE src FLAGS -DWIN32_LEAN_AND_MEAN -D_WIN32_WINNT=0x0602)
library(webp libwebp FILES src/dec/*.c src/dsp/*.c src/utils/*.c EXCEPT "enc|cost|ssim|mips|msa|neon" INCLUDE .)
library(meshoptimizer meshoptimizer FILES src/*.cpp)
library(glfw3 glfw3 SHARED FILES src/*.c EXCEPT "/(cocoa|glx|linux|null|posix|wl|x11|xkb)_"
        FLAGS -D_GLFW_WIN32 -D_GLFW_BUILD_DLL -DUNICODE -D_UNICODE)
set_target_properties(glfw3 PROPERTIES PREFIX "")

# Scenes are hashed bit for bit, and MinGW's powf rounds otherwise than glibc's. musl has glibc's algorithms
# (both took Arm's optimised routines), and they are several times faster too.
file(CONFIGURE OUTPUT musl/endian.h CONTENT "#define __LITTLE_ENDIAN 1234\n#define __BYTE_ORDER 1234\n")
file(CONFIGURE OUTPUT musl/features.h CONTENT "")
file(CONFIGURE OUTPUT musl/fp_arch.h CONTENT "")
file(COPY ${SOURCES}/musl/src/internal/libm.h DESTINATION musl)
set(math_files __math_*.c)
foreach(name exp exp2f log log2 log2f logf pow powf)
  list(APPEND math_files ${name}.c ${name}_data.c)
endforeach()
list(TRANSFORM math_files PREPEND src/math/)
library(musl_math musl FILES ${math_files} src/math/expf.c src/math/exp2.c EXCEPT "/math/.*/"
        FLAGS -Dhidden= -I${PROJECT_BINARY_DIR}/musl)

foreach(part image image_write image_resize dxt)
  string(TOUPPER ${part} macro)
  file(CONFIGURE OUTPUT stb_${part}.c
       CONTENT "#include <string.h>\n#define STB_${macro}_IMPLEMENTATION\n#include <stb/stb_${part}.h>\n")
  list(APPEND stb_files ${PROJECT_BINARY_DIR}/stb_${part}.c)
endforeach()
add_library(stb STATIC ${stb_files})

# Without SPIRV-Tools, whose optimiser is never called.
library(glslang glslang UNITY INCLUDE . FLAGS -DENABLE_OPT=0 -DGLSLANG_OSINCLUDE_WIN32 -Wa,-mbig-obj
        FILES glslang/MachineIndependent/*.cpp glslang/GenericCodeGen/*.cpp glslang/CInterface/*.cpp
              glslang/OSDependent/Windows/ossource.cpp OGLCompilersDLL/*.cpp SPIRV/*.cpp
        EXCEPT "pch|SPVRemapper")
get_target_property(files glslang SOURCES)
list(FILTER files INCLUDE REGEX "glslang_tab|/Scan|ossource|/SPIRV/|CInterface")
set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
library(glslang-default-resource-limits glslang INCLUDE .
        FILES StandAlone/ResourceLimits.cpp StandAlone/resource_limits_c.cpp)

library(draco draco UNITY INCLUDE src FLAGS -Wa,-mbig-obj
        FILES src/draco/attributes/*.cc src/draco/compression/*.cc src/draco/core/*.cc src/draco/mesh/*.cc
              src/draco/metadata/*.cc src/draco/point_cloud/*.cc
        EXCEPT "_test|encode\\.cc|_encoder|_factory|mesh_(cleanup|features|splitter|stripifier|utils|are_)|_builder")
# Debian builds in the transcoder, whose meshes refer to these.
library(draco_materials draco UNITY INCLUDE src
        FILES src/draco/material/material.cc src/draco/material/material_library.cc src/draco/mesh/mesh_features.cc
              src/draco/texture/texture_library.cc src/draco/texture/texture_map.cc src/draco/texture/texture_transform.cc
              src/draco/texture/source_image.cc)

file(READ ${SOURCES}/assimp/code/Common/ImporterRegistry.cpp registry)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Z0-9_]+_IMPORTER" other_importers "${registry}")
list(FILTER other_importers EXCLUDE REGEX "_NO_(OBJ|FBX)_")
list(TRANSFORM other_importers PREPEND -D)
set(GIT_COMMIT_HASH 0)
file(STRINGS ${SOURCES}/assimp/CMakeLists.txt project_line REGEX "^PROJECT")
string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" version "${project_line}")
set(ASSIMP_VERSION_MAJOR ${CMAKE_MATCH_1})
set(ASSIMP_VERSION_MINOR ${CMAKE_MATCH_2})
set(ASSIMP_VERSION_PATCH ${CMAKE_MATCH_3})
configure_file(${SOURCES}/assimp/revision.h.in revision.h)
library(assimp assimp UNITY INCLUDE . code include contrib/pugixml/src
        FLAGS ${other_importers} -DASSIMP_BUILD_NO_EXPORT -DASSIMP_BUILD_NO_M3D_EXPORTER -DASSIMP_BUILD_NO_PBRT_EXPORTER
              -DASSIMP_BUILD_NO_OWN_ZLIB -I${PROJECT_BINARY_DIR} -Wa,-mbig-obj
        FILES code/Common/*.cpp code/CApi/*.cpp code/Material/*.cpp code/PostProcessing/*.cpp
              code/AssetLib/FBX/*.cpp code/AssetLib/Obj/*.cpp
        EXCEPT "Export|ZipArchive")
# The importers' names clash, so each folder is a unit of its own.
set_target_properties(assimp PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(files assimp SOURCES)
foreach(file IN LISTS files)
  string(REGEX MATCH "([^/]+)/[^/]+$" folder ${file})
  set_source_files_properties(${file} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
endforeach()
list(FILTER files INCLUDE REGEX "FBX(Importer|Parser)|/Default")
set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
