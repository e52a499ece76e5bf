find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(camber_measure STATIC ${sources})
add_library(camber::measure ALIAS camber_measure)
camber_target(camber_measure)
target_link_libraries(camber_measure PUBLIC camber::camber PRIVATE fmt::fmt)
set_target_properties(camber_measure PROPERTIES POSITION_INDEPENDENT_CODE ON)
