#pragma once

#include <cstdint>

#include "camber/geometry.h"
#include "support/files.h"
#include "support/outside_data.h"

namespace camber::test {

/// A test that writes its own files.
class LevelFiles : public testing::Test {
public:
    std::filesystem::path write(const std::string& name, const std::string& bytes) const {
        folder.write(name, bytes);
        return folder.path() / name;
    }

    ScratchFolder folder;
};

/// A test of other people's levels.
class RealLevels : public LevelFiles {
public:
    std::filesystem::path levels = outside_data() / "levels";

protected:
    void SetUp() override {
        if (!std::filesystem::exists(levels)) GTEST_SKIP() << "there are no outside levels at " << levels;
    }
};

template <class Number>
std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

inline auto is_near(Point3 point, double margin = 1e-4) {
    using testing::DoubleNear;
    return testing::FieldsAre(DoubleNear(point.x, margin), DoubleNear(point.y, margin),
                              DoubleNear(point.z, margin));
}

/// The one mesh of `gltf`: two triangles that span the cube from -1 to 1. The first is level, at y = 1.
inline std::string gltf_buffer() {
    return bytes_of<float>({-1, 1, -1, 1, 1, -1, -1, 1, 1, -1, -1, -1, 1, -1, 1, -1, -1, 1});
}

/// A scene whose root is the first of `nodes`, with a texture that is nowhere.
inline std::string gltf(const std::string& nodes, const std::string& buffer_uri = R"("uri": "shape.bin",)") {
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes +
           R"(],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": "Ice", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}], "images": [{"uri": "absent.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{)" +
           buffer_uri + R"("byteLength": 72}]})";
}

inline std::string glb(const std::string& nodes) {
    std::string json = gltf(nodes, "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto size = static_cast<std::uint32_t>(json.size());
    return "glTF" + bytes_of<std::uint32_t>({2, size + 100, size}) + "JSON" + json +
           bytes_of<std::uint32_t>({72, 0x4E4942}) + gltf_buffer();
}

}  // namespace camber::test
