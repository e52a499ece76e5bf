#include <assimp/version.h>
#include <png.h>
#include <zlib.h>

#include "camber/levels/heightfield_file.h"
#include "camber/levels/mesh_file.h"
#include "level_files.h"

namespace camber::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::Pointwise;

using MeshFile = LevelFiles;

const std::string square = "v 0 0 1\nv 4 0 1\nv 4 4 1\nv 0 4 1\n";

TEST_F(MeshFile, NodesPlaceTheirMeshesAndYIsUp) {
    // The child doubles the mesh. Its parent turns +x to -z, and moves it.
    const std::string nodes = R"({"translation": [10, 1, 20], "rotation": [0, 0.70710678, 0, 0.70710678],
        "children": [1]}, {"mesh": 0, "scale": [2, 2, 2]})";
    write("my shape.bin", gltf_buffer());
    for (const auto& file :
         {write("a.gltf", gltf(nodes, R"("uri": "my%20shape.bin",)")), write("a.GLB", glb(nodes))}) {
        EXPECT_THAT(load_mesh(file)->vertices_m[1], is_near({8, -18, 3}));
        EXPECT_THAT(load_mesh(file, {.up = Up::z, .scale = 0.5})->vertices_m[1], is_near({4, 1.5, 9}));
    }
    EXPECT_THAT(to_engine(level_axes(Up::y), Point3{8, -18, 3}), is_near({8, 3, 18}));
}

TEST_F(MeshFile, MaterialsTakeTheirSurfacesByNameInAnyCase) {
    const MeshOptions options{.surfaces = {.named = {{"ICE", {.tag = 7}}}, .other = {.tag = 2}}};
    const auto file =
        write("a.obj", "mtllib absent.mtl\n" + square + "usemtl ice\nf 1 2 3\nusemtl tar\nf 1 3 4\n");
    const Ground ground = *Ground::mesh(*load_mesh(file, options));
    EXPECT_EQ(ground.sample({3, 1}).surface.tag, 7);
    EXPECT_EQ(ground.sample({1, 3}).surface.tag, 2);
    EXPECT_THAT(load_mesh(write("a.glb", glb(R"({"mesh": 0})")), options)->triangle_surfaces,
                ElementsAre(1, 1));
}

TEST_F(MeshFile, AnUntidyObjGivesTheSameGround) {
    for (const std::string& text : {square + "f 1 2 3 4", square + "f -4 -3 -2\r\n\r\nf 1 3 4\r\n",
                                    square + "f 1 2 3\nf 1 2 3\nf 4 3 1\nf 1 1 2\nf 2 2 2\nl 1 2\n"}) {
        const Ground ground = *Ground::mesh(*load_mesh(write("a.obj", text)));
        for (const Point2 at_m : {Point2{3, 1}, Point2{1, 3}}) {
            EXPECT_NEAR(ground.sample(at_m).height_m, 1, 1e-6) << text;
            EXPECT_NEAR(ground.sample(at_m).normal.z, 1, 1e-6) << text;
        }
    }
}

TEST_F(MeshFile, AnObjMayStartWithAByteOrderMark) {
    if (aiGetVersionMajor() < 6) GTEST_SKIP() << "a byte order mark in an OBJ file needs assimp 6";
    const Ground ground = *Ground::mesh(*load_mesh(write("a.obj", "\xEF\xBB\xBF" + square + "f 1 2 3 4")));
    EXPECT_NEAR(ground.sample({3, 1}).height_m, 1, 1e-6);
}

TEST_F(MeshFile, ARefusalNamesTheFileAndTheCause) {
    const std::string node = R"({"mesh": 0})";
    EXPECT_THAT(message_of(load_mesh(folder.path() / "no.obj")), mentions("no.obj", "cannot read"));
    EXPECT_THAT(message_of(load_mesh(write("a.glb", ""))), mentions("a.glb", "empty"));
    EXPECT_THAT(message_of(load_mesh(write("a.fbx", square))), mentions("a.fbx", ".gltf, .glb or .obj"));
    EXPECT_THAT(message_of(load_mesh(write("a.glb", square))), mentions("a.glb", "glTF 2"));
    EXPECT_THAT(message_of(load_mesh(write("a.obj", square))), mentions("a.obj", "no triangles"));
    EXPECT_THAT(message_of(load_mesh(write("a.obj", square + "f 1 2 3\nf 1 3"))),
                mentions("a.obj", "cut short"));
    EXPECT_THAT(message_of(load_mesh(write("a.obj", square + "f 1 2 9\n"))), mentions("a.obj", "index"));
    EXPECT_THAT(message_of(load_mesh(write("a.gltf", gltf(node)))), mentions("a.gltf", "shape.bin"));
    write("shape.bin", gltf_buffer().substr(0, 40));
    EXPECT_THAT(message_of(load_mesh(write("a.gltf", gltf(node)))), mentions("a.gltf", "whole"));
    EXPECT_THAT(message_of(load_mesh(write("a.glb", glb(node)), {.scale = 0})), mentions("scale is 0"));
    std::filesystem::resize_file(folder.path() / "a.glb", max_model_file_bytes + 1);
    EXPECT_EQ(load_mesh(folder.path() / "a.glb").error().code, ErrorCode::limit_exceeded);
}

TEST_F(MeshFile, AGlbThatIsCutAnywhereIsRefused) {
    const std::string whole = glb(R"({"mesh": 0})");
    for (std::size_t size = 1; size < whole.size(); size += 13)
        EXPECT_THAT(message_of(load_mesh(write("a.glb", whole.substr(0, size)))), mentions("a.glb")) << size;
}

class HeightfieldFile : public LevelFiles {
public:
    /// Three pixels wide and two high.
    std::filesystem::path write_png(png_uint_32 format, const std::string& pixels,
                                    const std::string& palette = "") const {
        png_image image{};
        image.version = PNG_IMAGE_VERSION;
        image.width = 3;
        image.height = 2;
        image.format = format;
        image.colormap_entries = static_cast<png_uint_32>(palette.size() / 3);
        std::filesystem::path file = folder.path() / "a.png";
        EXPECT_NE(png_image_write_to_file(&image, file.c_str(), 0, pixels.data(), 0, palette.data()), 0);
        return file;
    }

    /// A small image, whose header claims another size.
    std::filesystem::path write_claiming(png_uint_32 side) const {
        std::string bytes = read_file(write_png(PNG_FORMAT_GRAY, gray));
        auto* header = reinterpret_cast<png_bytep>(&bytes[12]);
        png_save_uint_32(header + 4, side);
        png_save_uint_32(header + 8, side);
        png_save_uint_32(header + 17, static_cast<png_uint_32>(crc32(0, header, 17)));
        return write("a.png", bytes);
    }

    std::string gray = bytes_of<std::uint8_t>({0, 51, 102, 153, 204, 255});
    HeightfieldOptions options{.size_m = {20, 6}, .height_m = {-1, 4}};
};

TEST_F(HeightfieldFile, IsCenteredWithItsTopTowardPlusY) {
    const Ground ground = *Ground::heightfield(*load_heightfield(write_png(PNG_FORMAT_GRAY, gray), options));
    EXPECT_NEAR(ground.sample({-9.999, 2.999}).height_m, -1, 0.01);
    EXPECT_NEAR(ground.sample({9.999, -2.999}).height_m, 4, 0.01);
    EXPECT_NEAR(ground.sample({0, 0}).height_m, 1.5, 1e-5);
    EXPECT_FALSE(ground.sample({10.1, 0}).found);
}

TEST_F(HeightfieldFile, EveryKindOfPixelGivesTheSameHeights) {
    std::string color;
    std::string clear;
    std::string deep;
    for (const char level : gray) {
        color += std::string(3, level);
        clear += {level, level, level, 9};
        deep += std::string(2, level);
    }
    const auto expected = Pointwise(FloatNear(1e-6f), {3, 4, 5, 0, 1, 2});
    EXPECT_THAT(load_heightfield(write_png(PNG_FORMAT_RGB, color), options)->heights_m, expected);
    EXPECT_THAT(load_heightfield(write_png(PNG_FORMAT_RGBA, clear), options)->heights_m, expected);
    EXPECT_THAT(load_heightfield(write_png(PNG_FORMAT_LINEAR_Y, deep), options)->heights_m, expected);
    EXPECT_THAT(
        load_heightfield(write_png(PNG_FORMAT_RGB_COLORMAP, {0, 1, 2, 3, 4, 5}, color), options)->heights_m,
        expected);
}

TEST_F(HeightfieldFile, SixteenBitsAreAllKept) {
    const auto file = write_png(PNG_FORMAT_LINEAR_Y, bytes_of<std::uint16_t>({0, 1, 2, 300, 40'001, 65'535}));
    EXPECT_THAT(load_heightfield(file, {.size_m = {2, 1}, .height_m = {0, 65'535}})->heights_m,
                ElementsAre(300, 40'001, 65'535, 0, 1, 2));
}

TEST_F(HeightfieldFile, ARefusalNamesTheFileAndTheCause) {
    const std::string whole = read_file(write_png(PNG_FORMAT_GRAY, gray));
    const auto refusal_of = [&](const std::filesystem::path& file) {
        return message_of(load_heightfield(file, options));
    };
    EXPECT_THAT(refusal_of(write("a.png", "")), mentions("a.png", "empty"));
    EXPECT_THAT(refusal_of(write("a.png", square)), mentions("a.png", "Not a PNG"));
    EXPECT_THAT(refusal_of(write("a.png", whole.substr(0, whole.size() - 20))),
                mentions("a.png", "cut short"));
    EXPECT_THAT(refusal_of(write_claiming(2'000'000)), mentions("2000000 x 2000000", "limit is 16385"));
    EXPECT_THAT(refusal_of(write_claiming(16'000)), mentions("16000 x 16000", "cut short"));
    EXPECT_THAT(refusal_of(write_claiming(1)), mentions("at least 2 x 2"));
    EXPECT_THAT(message_of(load_heightfield(write("a.png", whole), {})), mentions("size_m is 0"));
}

TEST_F(RealLevels, MeshesHaveTheirPublishedTriangles) {
    for (const auto& [file, triangles] : {std::pair("truck_town/town_model.gltf", 30'477),
                                          {"chrono_terrain/bump.obj", 7'938},
                                          {"chrono_terrain/test_patch.obj", 10'438},
                                          {"chrono_terrain/halfround_100mm.obj", 44},
                                          {"kenney_racing/track-corner.glb", 1'136}}) {
        const Mesh mesh = *load_mesh(levels / file);
        EXPECT_EQ(mesh.triangles.size(), triangles) << file;
        EXPECT_TRUE(Ground::mesh(mesh).ok()) << file;
    }
}

TEST_F(RealLevels, TruckTownHasGroundUnderItsStart) {
    const Ground ground = *Ground::mesh(*load_mesh(levels / "truck_town/town_model.gltf"));
    const Point3 start_m = from_engine(level_axes(Up::y), Point3{35.48, 8.72, 14.34});
    EXPECT_NEAR(ground.sample({start_m.x, start_m.y}).height_m, start_m.z - 1.5, 1.5);
}

TEST_F(RealLevels, AnImageSpansItsPublishedGrays) {
    const Heightfield field =
        *load_heightfield(levels / "chrono_terrain/test64.png", {.size_m = {128, 128}, .height_m = {0, 255}});
    EXPECT_EQ(std::ranges::min(field.heights_m), 8);
    EXPECT_EQ(std::ranges::max(field.heights_m), 160);
}

}  // namespace
}  // namespace camber::test
