#include "camber/curve.h"

#include <algorithm>

#include "math/segment.h"

namespace camber {

Segment<float> segment_at(std::span<const Vec2> curve, float x) {
    constexpr float far = 1e30f;
    if (curve.empty()) return {-far, far, 0, 0};
    const auto next = std::ranges::upper_bound(curve, x, {}, &Vec2::x);
    if (next == curve.begin()) return {-far, next->x, next->y, 0};
    const Vec2 last = *(next - 1);
    if (next == curve.end()) return {last.x, far, last.y, 0};
    return {last.x, next->x, last.y, (next->y - last.y) / (next->x - last.x)};
}

void store(Segment<Lane>& to, const Segment<float>& from) {
    to.from_x = from.from_x;
    to.to_x = from.to_x;
    to.from_y = from.from_y;
    to.slope = from.slope;
}

float curve_at(std::span<const Vec2> curve, float x) {
    const Segment<float> segment = segment_at(curve, x);
    return segment.from_y + (x - segment.from_x) * segment.slope;
}

}  // namespace camber
