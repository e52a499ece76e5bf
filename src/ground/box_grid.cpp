#include "ground/box_grid.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <numeric>

namespace camber {
namespace {

using Entries = std::span<const BoxTree::Item>;

float width_m(const BoxTree::Item& item) {
    return std::max(item.box.max_m.x - item.box.min_m.x, item.box.max_m.y - item.box.min_m.y);
}

float median_width_m(Entries items) {
    std::vector<float> widths_m(items.size());
    std::ranges::transform(items, widths_m.begin(), width_m);
    const auto middle = widths_m.begin() + std::ssize(widths_m) / 2;
    std::ranges::nth_element(widths_m, middle);
    return *middle;
}

/// Whether two ranges overlap, and did not already in an earlier cell.
unsigned first_meets(int min, int max, int other_min, int other_max) {
    return unsigned{min <= other_max} & unsigned{other_min <= max} & unsigned{(min & other_min) >= 0};
}

}  // namespace

BoxGrid::BoxGrid(Entries items) {
    const float usual_m = median_width_m(items);
    BoxOf<float> bounds = std::ranges::min(items, {}, width_m).box;
    for (const BoxTree::Item& item : items) {
        if (width_m(item) <= 16 * usual_m) bounds = bounds.joined(item.box);
    }
    corner_m_ = {bounds.min_m.x, bounds.min_m.y};
    float cell_m = std::max(0.75f * usual_m, 1.0f);
    while (!lay_out(items, bounds, cell_m)) cell_m *= 1.5f;
    fill(items);
}

inline BoxGrid::Extent BoxGrid::extent_of(const BoxOf<float>& box) const {
    const auto step = [&](float at_m, float corner_m) {
        return static_cast<int>(std::min(1e9f, std::max(0.0f, (at_m - corner_m) * steps_per_m_ + 1))) - 1;
    };
    return {{step(box.min_m.x, corner_m_.x), step(box.min_m.y, corner_m_.y)},
            {step(box.max_m.x, corner_m_.x), step(box.max_m.y, corner_m_.y)}};
}

inline BoxGrid::Extent BoxGrid::within_cell(const Extent& extent, int x, int y) {
    return {{std::max(extent.min.x - x * steps, -1), std::max(extent.min.y - y * steps, -1)},
            {std::min(extent.max.x - x * steps, steps - 1), std::min(extent.max.y - y * steps, steps - 1)}};
}

inline bool BoxGrid::covers(const Extent& extent) const {
    return extent.min.x >= 0 && extent.min.y >= 0 && extent.max.x < cells_.x * steps &&
           extent.max.y < cells_.y * steps;
}

inline bool BoxGrid::list(const Extent& wanted, Shortlist& found) const {
    std::size_t count = 0;
    std::size_t looked_at = 0;
    for (int y = wanted.min.y / steps; y <= wanted.max.y / steps; ++y) {
        for (int x = wanted.min.x / steps; x <= wanted.max.x / steps; ++x) {
            const std::span<const Entry> entries = entries_of(x, y);
            looked_at += entries.size() + 1;
            if (looked_at > Shortlist::most_looked_at) return false;
            const Extent own = within_cell(wanted, x, y);
            for (const Entry& entry : entries) {
                found.items[count] = entry.item;
                count += first_meets(entry.min.x, entry.max.x, own.min.x, own.max.x) &
                         first_meets(entry.min.y, entry.max.y, own.min.y, own.max.y);
            }
        }
    }
    found.count = count;
    return true;
}

void BoxGrid::find(std::span<const BoxOf<float>> boxes, std::span<Shortlist> lists) const {
    std::array<Extent, most_at_once> extents;
    for (std::size_t i = 0; i < boxes.size(); ++i) extents[i] = extent_of(boxes[i]);
    for (const Extent& extent : std::span(extents).first(boxes.size())) {
        if (!covers(extent)) continue;
        for (const int y : {extent.min.y / steps, extent.max.y / steps}) {
            hwy::Prefetch(entries_.data() + starts_[cell_of(extent.min.x / steps, y)]);
            hwy::Prefetch(entries_.data() + starts_[cell_of(extent.max.x / steps, y) + 1]);
        }
    }
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        lists[i].count = 0;
        lists[i].declined = !covers(extents[i]) || !list(extents[i], lists[i]);
    }
}

BoxGrid::Extent BoxGrid::cells_of(const BoxOf<float>& box) const {
    const auto [min, max] = extent_of(box);
    return {{std::clamp(min.x / steps, 0, cells_.x), std::clamp(min.y / steps, 0, cells_.y)},
            {std::min((max.x + steps) / steps, cells_.x), std::min((max.y + steps) / steps, cells_.y)}};
}

bool BoxGrid::lay_out(Entries items, const BoxOf<float>& bounds, float cell_m) {
    constexpr int most_across = 1'000'000;
    steps_per_m_ = steps / cell_m;
    const Vector2<int> far = extent_of(bounds).max;
    cells_ = {far.x / steps + 1, far.y / steps + 1};
    std::int64_t size = std::int64_t{cells_.x} * cells_.y;
    for (const BoxTree::Item& item : items) {
        const auto [first, end] = cells_of(item.box);
        size += std::int64_t{end.x - first.x} * (end.y - first.y);
    }
    return size <= 16 * std::ssize(items) && std::max(cells_.x, cells_.y) <= most_across;
}

void BoxGrid::fill(Entries items) {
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
