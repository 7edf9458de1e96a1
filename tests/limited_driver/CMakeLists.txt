# Makes the software drivers look like lesser ones, for the tests that run a command through limited_driver/run.
add_library(limited_vulkan MODULE vulkan_layer.c)
add_library(limited_egl MODULE egl.c)
find_library(real_egl NAMES libEGL.so.1)
target_compile_definitions(limited_egl PRIVATE REAL_EGL="${real_egl}")
set_target_properties(limited_egl PROPERTIES OUTPUT_NAME EGL SUFFIX .so.1)
target_compile_options(limited_vulkan PRIVATE -Wno-unused-parameter)
file(GENERATE OUTPUT layer.json CONTENT [[
{"file_format_version": "1.1.0",
 "layer": {"name": "VK_LAYER_DECALBENCH_limited", "type": "GLOBAL", "library_path": "$<TARGET_FILE:limited_vulkan>",
           "api_version": "1.3.0", "implementation_version": "1", "description": "For decalbench's tests"}}
]])
file(GENERATE OUTPUT run CONTENT [[
#!/bin/sh
# run WAYS COMMAND...
here=$(dirname "$0")
export LIMITED_DRIVER="$1" LD_LIBRARY_PATH="$here" VK_ADD_LAYER_PATH="$here" VK_INSTANCE_LAYERS=VK_LAYER_DECALBENCH_limited
shift
exec "$@"
]] FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
