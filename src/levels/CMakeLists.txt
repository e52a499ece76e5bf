find_package(assimp REQUIRED)
find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(camber_levels STATIC ${sources})
add_library(camber::levels ALIAS camber_levels)
camber_target(camber_levels)
target_link_libraries(camber_levels PUBLIC camber::camber PRIVATE
  camber_source assimp::assimp fmt::fmt PNG::PNG pugixml::pugixml ZLIB::ZLIB zstd::libzstd_shared)
set_target_properties(camber_levels PROPERTIES POSITION_INDEPENDENT_CODE ON)
