# Defines lexgrid_torch, from the libtorch in CMAKE_PREFIX_PATH: a conda environment, an unpacked libtorch, or the
# `torch` folder of an installed PyTorch. Its own CMake package is passed over, since for a CUDA build that asks for
# nvcc and the whole toolkit, and nothing here is compiled for the GPU.
find_library(TORCH_CPU_LIBRARY torch_cpu REQUIRED)
get_filename_component(torch_libraries "${TORCH_CPU_LIBRARY}" DIRECTORY)
find_library(TORCH_C10_LIBRARY c10 PATHS "${torch_libraries}" NO_DEFAULT_PATH REQUIRED)
find_library(TORCH_CUDA_LIBRARY torch_cuda PATHS "${torch_libraries}" NO_DEFAULT_PATH)
# The headers must be that library's own. In conda's PyTorch, the `torch` folder only links to it.
file(REAL_PATH "${TORCH_CPU_LIBRARY}" torch_file)
get_filename_component(torch_home "${torch_file}" DIRECTORY)
find_path(TORCH_HEADERS ATen/ATen.h PATHS "${torch_libraries}/../include" "${torch_home}/../include"
  "${torch_home}/../../include" NO_DEFAULT_PATH REQUIRED)

add_library(lexgrid_torch INTERFACE)
target_include_directories(lexgrid_torch SYSTEM INTERFACE "${TORCH_HEADERS}" "${TORCH_HEADERS}/torch/csrc/api/include")
target_link_libraries(lexgrid_torch INTERFACE "${TORCH_CPU_LIBRARY}" "${TORCH_C10_LIBRARY}")
if(TORCH_CUDA_LIBRARY)
  # No symbol of it is named, but loading it registers the GPU's kernels.
  target_link_libraries(lexgrid_torch INTERFACE
    -Wl,--push-state,--no-as-needed "${TORCH_CUDA_LIBRARY}" -Wl,--pop-state)
  target_compile_definitions(lexgrid_torch INTERFACE LEXGRID_CUDA)
endif()
