#include "base/bytes.h"
#include "camber/ground.h"
#include "camber/track.h"
#include "ground/relief.h"
#include "math/float_mode.h"

namespace camber {
namespace {

constexpr ByteKind ground_kind{{'C', 'M', 'B', 'G'}, "ground"};

struct GroundFigures {
    std::optional<std::uint64_t> digest{};  ///< In place of all the rest.
    Plane plane{};
    Surface road{};
    std::vector<TrackPoint> track{};
};

}  // namespace

std::vector<std::byte> Ground::to_bytes() const {
    const StandardFloatMode float_mode;
    GroundFigures figures{.plane = plane_, .road = road_};
    if (relief_) figures.digest = relief_->digest;
    if (track_) figures.track.assign(track_->points().begin(), track_->points().end());
    ByteWriter out(ground_kind);
    out.put(figures);
    return out.finish();
}

Result<Ground> Ground::from_bytes(std::span<const std::byte> bytes) {
    ByteReader in(ground_kind, bytes);
    const auto figures = in.read<GroundFigures>();
    if (figures.digest) in.refuse("is a level, which is not stored; give the one that was used");
    if (const Status status = in.finish(); !status) return status.error();
    if (figures.track.empty()) return plane(figures.plane);
    const Result<Track> circuit = Track::create(figures.track);
    return circuit ? track(*circuit, figures.road, figures.plane.surface) : circuit.error();
}

}  // namespace camber
