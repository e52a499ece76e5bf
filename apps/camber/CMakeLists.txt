find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)
find_package(zstd REQUIRED)

# The report carries its style sheet and script inside it.
file(READ report.css style)
file(READ report.js script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report.css report.js)
file(CONFIGURE OUTPUT report_assets.inc @ONLY CONTENT [[
constexpr std::string_view style_sheet = R"css(@style@)css";
constexpr std::string_view script = R"js(@script@)js";
]])

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(camber_program ${sources})
camber_target(camber_program)
set_target_properties(camber_program PROPERTIES OUTPUT_NAME camber)
target_include_directories(camber_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(camber_program PRIVATE CAMBER_VERSION="${PROJECT_VERSION}")
target_link_libraries(camber_program PRIVATE
  camber::io camber::measure camber::recording camber::threads CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
