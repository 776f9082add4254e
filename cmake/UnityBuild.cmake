# Compiles a target's sources in batches, so that the headers and templates that they share are compiled once a batch.
#
# The files of a batch see each other's private names, which could clash or change what a call means. So two files never
# share a batch if one has a private name of the other in view, and nobody has to keep such names unique.

set(coverbake_batch_size 20)

# Reads a file without its comments, and without the characters that mean something in a CMake list.
function(coverbake_read_code file out)
  file(READ ${file} code)
  string(REGEX REPLACE "\n}  // namespace\n" "\n@\n" code "${code}")  # This marks the end of a private namespace.
  string(REGEX REPLACE "//[^\n]*|\\[\\[[a-z_]+]]" "" code "${code}")
  string(REGEX REPLACE "[][;\\\\]" "=" code "${code}")
  set(${out} "${code}" PARENT_SCOPE)
endfunction()

# The names that some code declares outside any class or function. clang-format starts those lines in the first column.
function(coverbake_declared_names code out)
  set(name "[A-Za-z_][A-Za-z0-9_]*")
  string(REGEX REPLACE "\n(template|namespace|static_assert|using ${name}::)[^\n]*" "" code "${code}")
  string(REGEX REPLACE "\n(struct|class|enum class|enum) (${name})" "\n\\2=" code "${code}")
  # A declaration runs up to its parameters or its value, and a list of constants goes on after each comma.
  string(REGEX MATCHALL "\n[A-Za-z][^\n({=]*|, k[A-Z][A-Za-z0-9]* =" declarations "${code}")
  list(TRANSFORM declarations REPLACE "[ =]+$" "")
  list(FILTER declarations EXCLUDE REGEX "::${name}$")
  list(TRANSFORM declarations REPLACE "^.*[^A-Za-z0-9_]" "")
  set(${out} ${declarations} PARENT_SCOPE)
endfunction()

# Whether two lists, given by their names, have an item in common.
function(coverbake_lists_meet first second out)
  set(rest ${${first}})
  list(REMOVE_ITEM rest "" ${${second}})
  list(LENGTH ${first} before)
  list(LENGTH rest after)
  string(COMPARE NOTEQUAL ${before} ${after} meet)
  set(${out} ${meet} PARENT_SCOPE)
endfunction()

# The names of the project's files that some code includes, without their folders.
function(coverbake_included_files code out)
  string(REGEX MATCHALL "#include \"[^\"]+" files "${code}")
  list(TRANSFORM files REPLACE "^.*[\"/]" "")
  set(${out} ${files} PARENT_SCOPE)
endfunction()

# Headers of one name count as one header, which errs on the safe side.
file(GLOB_RECURSE headers ${PROJECT_SOURCE_DIR}/src/*.hpp ${PROJECT_SOURCE_DIR}/include/*.hpp)
foreach(header IN LISTS headers)
  cmake_path(GET header FILENAME name)
  coverbake_read_code(${header} code)
  coverbake_declared_names("${code}" declared)
  coverbake_included_files("${code}" included)
  list(APPEND coverbake_declared_in_${name} ${declared})
  list(APPEND coverbake_included_by_${name} ${included})
endforeach()

# Every word of some code, and every name that its headers declare.
function(coverbake_names_in_view code out)
  string(REGEX MATCHALL "[A-Za-z_][A-Za-z0-9_]*" names "${code}")
  coverbake_included_files("${code}" waiting)
  while(waiting)
    list(POP_FRONT waiting header)
    list(APPEND seen ${header})
    list(APPEND names ${coverbake_declared_in_${header}})
    list(APPEND waiting ${coverbake_included_by_${header}})
    list(REMOVE_ITEM waiting ${seen})
  endwhile()
  list(REMOVE_DUPLICATES names)
  set(${out} ${names} PARENT_SCOPE)
endfunction()

function(coverbake_unity_build target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes each file of a batch for a header, and warns of the private types in it.
  target_compile_options(${target} PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-subobject-linkage>)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})  # An edit may add a clash.

  foreach(source IN LISTS sources)
    coverbake_read_code(${source} code)
    # These could affect the next file in ways that names do not show, so a file that has one stays alone.
    if(code MATCHES "\n(#define|#if|using namespace|static )")
      continue()
    endif()
    string(REGEX MATCHALL "\nnamespace {[^@]*" private_code "${code}")
    coverbake_declared_names("${private_code}" private)
    coverbake_names_in_view("${code}" words)

    # It joins the first batch that has room and that it does not clash with.
    set(batch 0)
    while(TRUE)
      list(LENGTH files_${batch} size)
      coverbake_lists_meet(private words_${batch} would_be_seen)
      coverbake_lists_meet(private_${batch} words would_see)
      if(size LESS coverbake_batch_size AND NOT would_be_seen AND NOT would_see)
        break()
      endif()
      math(EXPR batch "${batch} + 1")
    endwhile()
    list(APPEND files_${batch} ${source})
    list(APPEND private_${batch} ${private})
    list(APPEND words_${batch} ${words})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${batch})
  endforeach()
endfunction()
