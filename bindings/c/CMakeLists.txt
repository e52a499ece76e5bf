file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
if(NOT CAMBER_IO)
  list(FILTER sources EXCLUDE REGEX "/text\\.cpp$")
endif()

# For a program that links the C API in, as WebAssembly does.
add_library(camber_c_static STATIC ${sources})
add_library(camber::c_static ALIAS camber_c_static)
camber_target(camber_c_static)
target_include_directories(camber_c_static PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(camber_c_static PRIVATE camber::camber $<TARGET_NAME_IF_EXISTS:camber::io>)
camber_precompile(camber_c_static PRIVATE src/call.h)
set_target_properties(camber_c_static PROPERTIES EXPORT_NAME c_static POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
# C structs are seen as their C++ twins.
target_compile_options(camber_c_static PRIVATE $<IF:$<BOOL:${MSVC}>,/Zc:preprocessor,-fno-strict-aliasing>)
if(EMSCRIPTEN)
  return()
endif()

target_compile_definitions(camber_c_static PRIVATE CAMBER_C_EXPORTS)
add_library(camber_c SHARED $<TARGET_OBJECTS:camber_c_static>)
add_library(camber::c ALIAS camber_c)
target_include_directories(camber_c PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(camber_c PRIVATE camber::camber $<TARGET_NAME_IF_EXISTS:camber::io>)
set_target_properties(camber_c PROPERTIES EXPORT_NAME c LINKER_LANGUAGE CXX SOVERSION 1)

# The C++ inside stays inside, where it cannot clash with a game's own.
if(APPLE)
  target_link_options(camber_c PRIVATE "LINKER:-exported_symbol,_camber_*")
elseif(NOT WIN32)
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: camber_*; local: *; };\n")
  target_link_options(camber_c PRIVATE LINKER:--as-needed LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map)
endif()
