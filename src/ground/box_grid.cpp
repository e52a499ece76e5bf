#include "ground/box_grid.h"

#include <numeric>

namespace camber {
namespace {

using Items = std::span<const BoxTree::Item>;

float width_m(const BoxTree::Item& item) {
    return std::max(item.box.max_m.x - item.box.min_m.x, item.box.max_m.y - item.box.min_m.y);
}

float median_width_m(Items items) {
    std::vector<float> widths_m(items.size());
    std::ranges::transform(items, widths_m.begin(), width_m);
    const auto middle = widths_m.begin() + std::ssize(widths_m) / 2;
    std::ranges::nth_element(widths_m, middle);
    return *middle;
}

}  // namespace

BoxGrid::BoxGrid(Items items) {
    const float usual_m = median_width_m(items);
    BoxOf<float> bounds = std::ranges::min(items, {}, width_m).box;
    for (const BoxTree::Item& item : items) {
        if (width_m(item) <= 16 * usual_m) bounds = bounds.joined(item.box);
    }
    corner_m_ = {bounds.min_m.x, bounds.min_m.y};
    float cell_m = std::max(usual_m, 0.5f);
    while (!lay_out(items, bounds, cell_m)) cell_m *= 1.5f;
    fill(items);
}

BoxGrid::Extent BoxGrid::cells_of(const BoxOf<float>& box) const {
    const auto [min, max] = extent_of(box);
    return {{std::clamp(min.x / steps, 0, cells_.x), std::clamp(min.y / steps, 0, cells_.y)},
            {std::min((max.x + steps) / steps, cells_.x), std::min((max.y + steps) / steps, cells_.y)}};
}

bool BoxGrid::lay_out(Items items, const BoxOf<float>& bounds, float cell_m) {
    constexpr int most_across = 1'000'000;
    steps_per_m_ = steps / cell_m;
    const Vector2<int> far = extent_of(bounds).max;
    cells_ = {far.x / steps + 1, far.y / steps + 1};
    std::int64_t size = std::int64_t{cells_.x} * cells_.y;
    for (const BoxTree::Item& item : items) {
        const auto [first, end] = cells_of(item.box);
        size += std::int64_t{end.x - first.x} * (end.y - first.y);
    }
    return size <= 6 * std::ssize(items) && std::max(cells_.x, cells_.y) <= most_across;
}

void BoxGrid::fill(Items items) {
    const auto for_each_entry = [&](auto use) {
        for (std::uint32_t i = 0; i < items.size(); ++i) {
            const auto [first, end] = cells_of(items[i].box);
            for (int y = first.y; y < end.y; ++y) {
                for (int x = first.x; x < end.x; ++x) use(i, x, y);
            }
        }
    };
    starts_.assign(cell_of(0, cells_.y) + 1, 0);
    for_each_entry([&](std::uint32_t /*item*/, int x, int y) { ++starts_[cell_of(x, y)]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    entries_.resize(starts_.back());
    for_each_entry([&](std::uint32_t item, int x, int y) {
        const auto narrow = [](Vector2<int> at) {
            return Vector2<std::int8_t>{static_cast<std::int8_t>(at.x), static_cast<std::int8_t>(at.y)};
        };
        const Extent own = within_cell(extent_of(items[item].box), x, y);
        entries_[--starts_[cell_of(x, y)]] = {item, narrow(own.min), narrow(own.max)};
    });
}

}  // namespace camber
