# Two libraries have no binary package with their headers, so they are built from their makers' source packages.

# Sets `variable` to the unpacked package, unless the user has set it. `requirement` pins the package by its digest.
function(lexgrid_fetch_source variable package requirement folder)
  if(${variable})
    return()
  endif()
  set(downloads "${PROJECT_BINARY_DIR}/downloads")
  if(NOT EXISTS "${downloads}/${folder}-unpacked")
    find_program(FETCHING_PYTHON python3 REQUIRED)
    file(WRITE "${downloads}/${package}.txt" "${package}==${requirement}\n")
    execute_process(
      COMMAND "${FETCHING_PYTHON}" -m pip download --quiet --no-deps --no-binary ${package} --require-hashes
              --requirement "${downloads}/${package}.txt" --dest "${downloads}"
      COMMAND_ERROR_IS_FATAL ANY)
    file(ARCHIVE_EXTRACT INPUT "${downloads}/${folder}.tar.gz" DESTINATION "${downloads}")
    file(TOUCH "${downloads}/${folder}-unpacked")
  endif()
  set(${variable} "${downloads}/${folder}" PARENT_SCOPE)
endfunction()

include("${CMAKE_CURRENT_LIST_DIR}/fasttext.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/snowball.cmake")
