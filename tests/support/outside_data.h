#pragma once

#include <filesystem>

namespace camber::test {

/// Other people's circuits, levels and car figures. They are no part of the project, so a test that
/// needs them skips where they are absent.
inline std::filesystem::path outside_data() {
    return std::filesystem::path(CAMBER_SOURCE_DIR).parent_path() / "shared" / "data";
}

}  // namespace camber::test
