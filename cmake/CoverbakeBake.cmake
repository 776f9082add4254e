#[=[
Bakes a level as a step of the build. It runs again when the level, a side file, the config or the program changes.

  coverbake_bake(<target> [ALL]
                 LEVELS <file>...        # One world. Relative to the current source folder.
                 OUTPUTS <file>...       # .cover or .json. Relative to the current build folder.
                 [CONFIG <file>...]      # Later files win.
                 [CACHE <folder>]        # Rebakes only the tiles that changed. Levels may share one.
                 [OPTIONS <word>...])    # More for `coverbake bake`, such as --scale 0.01.
#]=]
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)

function(coverbake_bake target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL" "CACHE" "CONFIG;LEVELS;OUTPUTS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "coverbake_bake(${target}) does not know: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_LEVELS OR NOT DEFINED arg_OUTPUTS)
    message(FATAL_ERROR "coverbake_bake(${target}) needs LEVELS and OUTPUTS")
  endif()

  set(inputs)
  foreach(level IN LISTS arg_LEVELS)
    cmake_path(ABSOLUTE_PATH level NORMALIZE)
    list(APPEND inputs ${level})
  endforeach()
  set(words ${inputs})
  foreach(config IN LISTS arg_CONFIG)
    cmake_path(ABSOLUTE_PATH config NORMALIZE)
    list(APPEND inputs ${config})
    list(APPEND words --config ${config})
  endforeach()
  if(DEFINED arg_CACHE)
    list(APPEND words --cache ${arg_CACHE})
  endif()

  set(outputs)
  foreach(output IN LISTS arg_OUTPUTS)
    cmake_path(ABSOLUTE_PATH output BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    list(APPEND outputs ${output})
    list(APPEND words -o ${output})
  endforeach()
  # The depfile names the navmesh as an output, and Ninja refuses one that it was not told of.
  if("${arg_OPTIONS}" MATCHES "(^|;)--navmesh[;=]([^;]+)")
    set(navmesh ${CMAKE_MATCH_2})
    cmake_path(ABSOLUTE_PATH navmesh BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE)
    list(APPEND outputs ${navmesh})
  endif()
  set(folders)
  foreach(output IN LISTS outputs)
    cmake_path(GET output PARENT_PATH folder)
    list(APPEND folders ${folder})
  endforeach()

  # A bake leaves an unchanged output untouched. Ninja then skips what follows, but Make would bake it for ever.
  set(touch)
  if(NOT CMAKE_GENERATOR MATCHES Ninja)
    set(touch COMMAND ${CMAKE_COMMAND} -E touch ${outputs})
  endif()

  set(depfile ${CMAKE_CURRENT_BINARY_DIR}/${target}.d)
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folders}
    COMMAND coverbake::coverbake bake ${words} --depfile ${depfile} ${arg_OPTIONS} ${touch}
    DEPENDS ${inputs} coverbake::coverbake
    DEPFILE ${depfile}
    COMMENT "Baking cover for ${target}"
    VERBATIM)
  if(arg_ALL)
    add_custom_target(${target} ALL DEPENDS ${outputs})
  else()
    add_custom_target(${target} DEPENDS ${outputs})
  endif()
endfunction()

cmake_policy(POP)
