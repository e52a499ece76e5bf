#include "camber/levels/map_file.h"

#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "camber/world.h"
#include "level_files.h"

namespace camber::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

auto at(double x, double y) {
    return testing::FieldsAre(testing::DoubleNear(x, 1e-4), testing::DoubleNear(y, 1e-4));
}

std::vector<Point2> wall_ends(const Map& map) {
    std::vector<Point2> ends;
    for (const Wall& wall : map.walls) ends.insert(ends.end(), {wall.from_m, wall.to_m});
    return ends;
}

std::string base64(const std::string& bytes) {
    const std::string digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const std::string padded = bytes + '\0';
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const unsigned pair = 256U * static_cast<std::uint8_t>(padded[bit / 8]) +
                              static_cast<std::uint8_t>(padded[bit / 8 + 1]);
        text += digits[(pair >> (10 - bit % 8)) % 64];
    }
    return text + std::string((4 - text.size() % 4) % 4, '=');
}

std::string packed_data(const std::string& method, std::string bytes) {
    std::string packed(bytes.size() + 100, '\0');
    if (method == "zstd") {
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
    } else {
        z_stream stream{};
        stream.next_in = reinterpret_cast<Bytef*>(bytes.data());
        stream.avail_in = static_cast<uInt>(bytes.size());
        stream.next_out = reinterpret_cast<Bytef*>(packed.data());
        stream.avail_out = static_cast<uInt>(packed.size());
        deflateInit2(&stream, 1, Z_DEFLATED, method == "gzip" ? 31 : 15, 8, Z_DEFAULT_STRATEGY);
        deflate(&stream, Z_FINISH);
        packed.resize(stream.total_out);
        deflateEnd(&stream);
    }
    return "<data encoding='base64' compression='" + method + "'>\n  " + base64(packed) + "\n</data>";
}

std::string layer(const std::string& data) { return "<layer width='4' height='3'>" + data + "</layer>"; }
std::string csv(const std::string& tiles) { return layer("<data encoding='csv'>" + tiles + "</data>"); }
std::string walls(const std::string& objects) {
    return "<objectgroup name='WALLS'>" + objects + "</objectgroup>";
}

/// Maps of 4 x 3 tiles of 10 pixels, at a meter a pixel. Tile 1 is ice, 2 is sand, 3 is solid, and 4 has a
/// line from (1, 2) to (3, 2).
class MapFile : public LevelFiles {
public:
    MapFile() {
        write("tiles.tsx", R"(<tileset tilewidth="10" tileheight="10"><image source="absent.png"/>
            <tile id="0"><properties><property name="Surface" value="ICE"/></properties></tile>
            <tile id="1"><properties><property name="material" value="sand"/></properties></tile>
            <tile id="2"><objectgroup><object width="10" height="10"/></objectgroup></tile>
            <tile id="3"><objectgroup><object x="1" y="2"><polyline points="0,0 2,0"/></object></objectgroup></tile>
            </tileset>)");
    }

    Result<Map> load(const std::string& layers, const std::string& attributes = "") const {
        return load_map(
            write("a.tmx", "<map width='4' height='3' tilewidth='10' tileheight='10' " + attributes +
                               ">\n<tileset firstgid='1' source='tiles.tsx'/>\n" + layers + "</map>"),
            options);
    }

    /// The tag under the middle of each cell, from the top row down.
    static std::vector<std::uint32_t> tags(const Map& map) {
        World world;
        EXPECT_TRUE(add_map(world, map).ok());
        std::vector<std::uint32_t> found;
        for (const double y : {25, 15, 5}) {
            for (const double x : {5, 15, 25, 35})
                found.push_back(static_cast<std::uint32_t>(world.ground_at({x, y}).surface.tag));
        }
        return found;
    }

    MapOptions options{.scale = 1, .surfaces = {.named = {{"ice", {.tag = 1}}, {"sand", {.tag = 2}}}}};
};

TEST_F(MapFile, EveryEncodingGivesEachCellItsSurface) {
    std::mt19937 random(1);
    for (int round = 0; round < 20; ++round) {
        std::vector<std::uint32_t> tiles(12);
        std::string text;
        std::string elements;
        for (std::uint32_t& tile : tiles) {
            tile = random() % 3;
            text += (text.empty() ? "\r\n" : ",\r\n") + std::to_string(tile);
            elements += "<tile gid='" + std::to_string(tile) + "'/>";
        }
        EXPECT_EQ(tags(*load(csv(text))), tiles);
        EXPECT_EQ(tags(*load(layer("<data>" + elements + "</data>"))), tiles);
        EXPECT_EQ(tags(*load(layer("<data encoding='base64'>" + base64(bytes_of(tiles)) + "</data>"))),
                  tiles);
        for (const char* method : {"zlib", "gzip", "zstd"})
            EXPECT_EQ(tags(*load(layer(packed_data(method, bytes_of(tiles))))), tiles) << method;
    }
}

TEST_F(MapFile, TilesMergeIntoFewZonesAndTheUpperLayerWins) {
    const Map map = *load(csv("1,1,1,1, 1,1,1,1, 1,1,1,1") + csv("0,2,2,0, 0,2,2,0, 0,0,0,0"));
    EXPECT_THAT(map.zones, SizeIs(2));
    EXPECT_THAT(tags(map), ElementsAre(1, 2, 2, 1, 1, 2, 2, 1, 1, 1, 1, 1));
}

TEST_F(MapFile, APlainTileIsNoWallAndHidesASurfaceOnlyIfAsked) {
    const std::string layers = csv("1,1,0,0, 0,0,0,0, 0,0,0,0") + csv("9,0,0,0, 0,0,0,0, 0,0,0,0");
    EXPECT_THAT(load(layers)->walls, IsEmpty());
    EXPECT_EQ(tags(*load(layers))[0], 1);
    options.plain_tiles_cover = true;
    EXPECT_THAT(tags(*load(layers)), ElementsAre(0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
}

TEST_F(MapFile, APlainTileHidesASurfaceInALayerOfGround) {
    const std::string layers = csv("1,1,1,0, 0,0,0,0, 0,0,0,0") + csv("9,2,0,0, 0,0,0,0, 0,0,0,0");
    EXPECT_THAT(tags(*load(layers)), ElementsAre(0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    options.plain_tiles_cover = false;
    EXPECT_EQ(tags(*load(layers))[0], 1);
}

TEST_F(MapFile, InATilesetThatMarksSolidTilesOnlyThoseAreWalls) {
    write("tiles.tsx", R"(<tileset tilewidth="10" tileheight="10">
        <tile id="0"><properties><property name="Collides" type="bool" value="true"/></properties></tile>
        <tile id="1"><properties><property name="collides" type="bool" value="false"/></properties></tile>
        <tile id="2"><objectgroup><object width="10" height="10"/></objectgroup></tile></tileset>)");
    const Map map = *load(csv("1,0,2,0, 0,0,0,0, 0,0,3,0"));
    EXPECT_THAT(map.walls, SizeIs(4));
    EXPECT_THAT(wall_ends(map), testing::Each(testing::AnyOf(at(0, 30), at(10, 30), at(10, 20), at(0, 20))));
}

TEST_F(MapFile, AnInfiniteMapsChunksLandInTheirPlaces) {
    const Map map =
        *load(layer("<data encoding='csv'><chunk x='-1' y='1' width='2' height='2'>1,1,1,2</chunk></data>"),
              "infinite='1'");
    EXPECT_THAT(tags(map), ElementsAre(0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0));
}

TEST_F(MapFile, ABlockOfSolidTilesHasFourWalls) {
    // One of them is flipped, and so wound the other way.
    const Map map = *load(csv("3,3,3,0, 3,2147483651,3,0, 0,0,0,0"));
    EXPECT_THAT(map.walls, SizeIs(4));
    EXPECT_THAT(wall_ends(map), testing::Each(testing::AnyOf(at(0, 30), at(30, 30), at(30, 10), at(0, 10))));
    options.tile_walls = false;
    EXPECT_THAT(load(csv("3,3,3,0, 3,3,3,0, 0,0,0,0"))->walls, IsEmpty());
}

TEST_F(MapFile, EveryTileOfACollisionLayerIsSolid) {
    const Map map = *load("<group name='Collision'>" + csv("9,9,0,0, 0,0,0,0, 0,0,0,0") +
                          "</group>"
                          "<objectgroup name='Start'><object width='5' height='5'/></objectgroup>");
    EXPECT_THAT(map.walls, SizeIs(4));
    EXPECT_THAT(wall_ends(map), testing::Each(testing::AnyOf(at(0, 30), at(20, 30), at(20, 20), at(0, 20))));
}

TEST_F(MapFile, ATilesShapeIsFlippedWithIt) {
    const auto start = [&](std::uint32_t flips) {
        return load(csv(std::to_string(flips << 29 | 4) + ",0,0,0, 0,0,0,0, 0,0,0,0"))->walls.at(0).from_m;
    };
    EXPECT_THAT(start(0b000), at(1, 28));
    EXPECT_THAT(start(0b100), at(9, 28));
    EXPECT_THAT(start(0b010), at(1, 22));
    EXPECT_THAT(start(0b001), at(2, 29));
    EXPECT_THAT(start(0b101), at(8, 29));  // A quarter turn clockwise.
}

TEST_F(MapFile, AnObjectTurnsClockwiseAboutItsOrigin) {
    const Map box = *load(walls("<object id='7' x='10' y='5' width='8' height='2' rotation='90'/>"));
    EXPECT_THAT(box.objects.at(0).points_m, ElementsAre(at(10, 25), at(10, 17), at(8, 17), at(8, 25)));
    EXPECT_THAT(box.walls, testing::AllOf(SizeIs(4), testing::Each(testing::Field(&Wall::tag, 7))));
    EXPECT_THAT(
        wall_ends(*load(walls("<object x='10' y='5' rotation='30'><polyline points='0,0 2,0'/></object>"))),
        ElementsAre(at(10, 25), at(10 + std::numbers::sqrt3, 24)));
    for (const Point2 end : wall_ends(
             *load(walls("<object x='10' y='5' width='8' height='2' rotation='90'><ellipse/></object>"))))
        EXPECT_NEAR(std::hypot(end.x - 9, (end.y - 21) / 4), 1, 1e-5);
}

TEST_F(MapFile, ATileObjectIsStretchedAndTurnedAboutItsBottomLeft) {
    const Map map = *load(walls("<object gid='4' x='10' y='5' width='20' height='10' rotation='90'/>"));
    EXPECT_THAT(wall_ends(map), ElementsAre(at(18, 23), at(18, 19)));
}

TEST_F(MapFile, GroupsPassOnTheirOffsetsAndTemplatesTheirShapes) {
    write("post.tx", "<template><object name='post'><polyline points='0,0 1,0'/></object></template>");
    const Map map = *load(
        "<group offsetx='3' offsety='4'><objectgroup offsetx='1'><object template='post.tx' x='10' "
        "y='10'/></objectgroup></group>");
    EXPECT_THAT(wall_ends(map), ElementsAre(at(14, 16), at(15, 16)));
    EXPECT_EQ(map.objects.at(0).name, "post");
}

TEST_F(MapFile, NamesTellWallsFromZonesAndMarkers) {
    const std::string layers = walls("<object width='9' height='9'/><object/>") +
                               "<objectgroup name='Gates'><object><polyline points='0,0 5,5'/></object>"
                               "<object type='sand' x='30' width='10' height='20'/></objectgroup>";
    const Map map = *load(layers);
    EXPECT_THAT(map.walls, SizeIs(4));
    EXPECT_THAT(tags(map), ElementsAre(0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 0));
    options.wall_layers = {"gates"};
    EXPECT_THAT(load(layers)->walls, SizeIs(1));
    options.wall_layers = {"fence"};
    EXPECT_THAT(message_of(load(layers)), mentions("a.tmx", "fence", "WALLS, Gates"));
}

TEST_F(MapFile, ARefusalNamesTheFileAndTheCause) {
    const std::string too_much(4'000'000, '\0');
    EXPECT_THAT(message_of(load_map(write("b.tmx", ""))), mentions("b.tmx", "empty"));
    EXPECT_THAT(message_of(load_map(write("b.tmx", "<map>\n<layer wid"))), mentions("b.tmx:2:", "cut short"));
    EXPECT_THAT(message_of(load_map(write("b.tmj", "{}"))), mentions("b.tmj", "JSON"));
    EXPECT_THAT(message_of(load_map(folder.path() / "tiles.tsx")), mentions("tiles.tsx", "not a Tiled map"));
    EXPECT_THAT(message_of(load("<tileset firstgid='9' source='gone.tsx'/>")),
                mentions("a.tmx:3:", "gone.tsx", "missing"));
    EXPECT_THAT(message_of(load("", "orientation='isometric'")), mentions("a.tmx:1:", "orthogonal"));
    EXPECT_THAT(message_of(load(csv("1,2,3"))), mentions("a.tmx:3:", "3 tiles", "12"));
    EXPECT_THAT(message_of(load(csv("1,x"))), mentions("a.tmx:3:", "whole number"));
    EXPECT_THAT(message_of(load(walls("<object x='1,5'/>"))), mentions("a.tmx:3:", "1,5"));
    EXPECT_THAT(message_of(load(walls("<object x='1e30'/>"))), mentions("a.tmx", "from the origin"));
    for (const std::string data : {"AAAAA", "AA*A", "A=AA", "A===", "AAé"})
        EXPECT_THAT(message_of(load(layer("<data encoding='base64'>" + data + "</data>"))),
                    mentions("a.tmx:3:", "base64"));
    EXPECT_THAT(message_of(load("<layer width='99999' height='99999'/>")),
                mentions("a.tmx:3:", "50000000 tiles"));
    for (const char* method : {"zlib", "zstd"})
        EXPECT_THAT(message_of(load(layer(packed_data(method, too_much)))),
                    mentions("a.tmx:3:", method, "12 tiles"));
}

TEST_F(MapFile, AMapThatTheWorldRefusesLeavesNothingBehind) {
    Map map = *load(csv("1,1,1,1, 1,1,1,1, 1,1,1,1"));
    map.zones.push_back({});
    World world;
    EXPECT_FALSE(add_map(world, map).ok());
    EXPECT_EQ(world.ground_at({5, 5}).surface.tag, 0);
}

TEST_F(RealLevels, TiledMapsHaveTheirPublishedObstacles) {
    for (const auto& [file, obstacles] : {std::pair("river.tmx", 27), {"tiny-sur-mer.tmx", 17}}) {
        const Map map = *load_map(levels / "pixelwheels" / file, {.scale = 0.05});
        EXPECT_EQ(std::ranges::count(map.objects, "Obstacles", &MapObject::layer), obstacles);
        EXPECT_THAT(map.zones, testing::Not(IsEmpty()));
        World world;
        EXPECT_TRUE(add_map(world, map).ok());
    }
}

TEST_F(RealLevels, ATiledMapsRacingLineIsOpenAndOnTheRoad) {
    for (const char* file : {"river.tmx", "tiny-sur-mer.tmx"}) {
        const SurfaceTable surfaces{.named = {{"snow", {.tag = 1}}, {"deep_water", {.tag = 1}}}};
        const Map map = *load_map(levels / "pixelwheels" / file, {.surfaces = surfaces});
        EXPECT_GT(std::ranges::count(map.walls, 0U, &Wall::tag), 100) << "walls from tiles in " << file;
        World world;
        add_map(world, map).value();
        const auto& line_m = std::ranges::find(map.objects, "Waypoints", &MapObject::layer)->points_m;
        for (std::size_t i = 0; i < line_m.size(); ++i) {
            const Point2 from_m = line_m[i];
            const Point2 to_m = line_m[(i + 1) % line_m.size()];
            const Vec3 leg_m{static_cast<float>(to_m.x - from_m.x), static_cast<float>(to_m.y - from_m.y), 0};
            const Ray ray{.from_m = {from_m.x, from_m.y, 1},
                          .direction = leg_m,
                          .reach_m = std::hypot(leg_m.x, leg_m.y)};
            EXPECT_FALSE(*world.cast_ray(ray)) << file << " " << i;
            EXPECT_EQ(world.ground_at(from_m).surface.tag, 0U) << file << " " << i;
        }
    }
}

TEST_F(RealLevels, TheRiversRotatedBarriersMeetEndToEnd) {
    const Map map = *load_map(levels / "pixelwheels/river.tmx", {.scale = 1, .tile_walls = false});
    const auto gap_px = [&](std::uint64_t one, std::uint64_t other) {
        double least = HUGE_VAL;
        for (const Wall& a : map.walls) {
            for (const Wall& b : map.walls) {
                if (a.tag == one && b.tag == other)
                    least = std::min(least, std::hypot(a.from_m.x - b.from_m.x, a.from_m.y - b.from_m.y));
            }
        }
        return least;
    };
    for (const auto& [one, other] : {std::pair(40, 39), {39, 37}, {75, 76}, {72, 71}, {79, 78}, {77, 78}})
        EXPECT_LT(gap_px(one, other), 6) << one << " and " << other;
}

}  // namespace
}  // namespace camber::test
