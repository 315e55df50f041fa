# CMake reads this file before it chooses a generator. The presets take Ninja if it is installed.
if(SQUALL_PREFER_NINJA AND NOT CMAKE_GENERATOR)
  find_program(SQUALL_NINJA ninja)
  if(SQUALL_NINJA)
    set(CMAKE_GENERATOR Ninja CACHE INTERNAL "Name of generator.")
  endif()
endif()
