#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "ground/box.h"

namespace camber {

/// Finds numbered boxes that move. The map is cut into stripes along x and along y, which repeat, and each
/// has a bit for every box that reaches into it. So a change allocates nothing, and order is kept.
class Stripes {
public:
    /// Empties it, with room for so many boxes.
    void reset(std::size_t boxes) {
        words_ = (boxes + word_bits - 1) / word_bits;
        bits_.assign(words_ * 2 * per_axis, 0);
    }

    /// Enters a box that is absent, or takes out one that is present.
    void toggle(std::size_t number, const Box& box) {
        for (const auto& [first, end, start] : {along_x(box), along_y(box)}) {
            for (std::size_t i = first; i < end; ++i)
                bits_[place_of(number / word_bits, start, i)] ^= std::uint64_t{1} << number % word_bits;
        }
    }

    /// Calls `visit(number)`, in order, for each that may overlap a box.
    template <class Visit>
    void for_each_in(const Box& box, Visit&& visit) const {
        if (words_ == 0) return;
        const Run x = along_x(box);
        const Run y = along_y(box);
        for (std::size_t word = 0; word < words_; ++word) {
            for (std::uint64_t bits = any_in(word, x) & any_in(word, y); bits != 0; bits &= bits - 1)
                visit(word * word_bits + static_cast<std::size_t>(std::countr_zero(bits)));
        }
    }

private:
    static constexpr std::size_t word_bits = 64;
    static constexpr std::size_t per_axis = 128;

    struct Run {
        std::size_t first, end;
        std::size_t start;  ///< Of the axis's stripes, among those of both.
    };

    [[nodiscard]] static Run run_of(double from_m, double to_m, std::size_t start) {
        constexpr double per_m = 1.0 / 8;
        constexpr double farthest = 1e9;
        const auto stripe = [](double at_m) {
            return static_cast<std::size_t>(std::min(2 * farthest, std::max(0.0, at_m * per_m + farthest)));
        };
        const std::size_t first = stripe(from_m);
        return {first, std::min(stripe(to_m) + 1, first + per_axis), start};
    }
    [[nodiscard]] static Run along_x(const Box& box) { return run_of(box.min_m.x, box.max_m.x, 0); }
    [[nodiscard]] static Run along_y(const Box& box) { return run_of(box.min_m.y, box.max_m.y, per_axis); }

    [[nodiscard]] std::size_t place_of(std::size_t word, std::size_t start, std::size_t stripe) const {
        return (start + stripe % per_axis) * words_ + word;
    }

    [[nodiscard]] std::uint64_t any_in(std::size_t word, const Run& run) const {
        std::uint64_t bits = 0;
        for (std::size_t i = run.first; i < run.end; ++i) bits |= bits_[place_of(word, run.start, i)];
        return bits;
    }

    std::size_t words_ = 0;  ///< For each stripe.
    std::vector<std::uint64_t> bits_;
};

}  // namespace camber
