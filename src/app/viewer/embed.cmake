# Writes OUTPUT, a C++ file that defines the function NAME of assets.hpp to give the files INPUTS, end to end.
set(bytes "")
foreach(input IN LISTS INPUTS)
  file(READ ${input} hex HEX)
  string(APPEND bytes "${hex}")
endforeach()
# Numbers, not a string: MSVC limits the length of a literal.
string(REGEX REPLACE "(................................)" "\\1\n" bytes "${bytes}")
string(REGEX REPLACE "([0-9a-f].)" "0x\\1," bytes "${bytes}")
file(WRITE ${OUTPUT} "#include \"assets.hpp\"

std::string_view coverbake::app::viewer::assets::${NAME}() {
  static const unsigned char kBytes[] = {\n${bytes}};
  return {reinterpret_cast<const char*>(kBytes), sizeof kBytes};
}
")
