#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/make_room.h"

namespace camber {

/// Links between bodies, and which of them are due to be solved: the new ones, and those with a body that
/// has been stirred since. Both are numbered as they are added.
class Agenda {
public:
    void reserve(std::size_t bodies, std::size_t links) {
        make_room(latest_end_, bodies);
        make_room(links_, links);
        make_room(due_, links / word_bits + 1);
    }

    void clear() {
        latest_end_.clear();
        links_.clear();
        due_.clear();
    }

    void add_body() { latest_end_.push_back(none); }

    void add_link(std::uint32_t first, std::uint32_t second) {
        const auto link = static_cast<std::uint32_t>(links_.size());
        links_.push_back({{{first, latest_end_[first]}, {second, latest_end_[second]}}});
        latest_end_[first] = 2 * link;
        latest_end_[second] = 2 * link + 1;
        if (link % word_bits == 0) due_.push_back(0);
        make_due(link);
    }

    void stir(std::uint32_t body) {
        for (std::uint32_t end = latest_end_[body]; end != none; end = links_[end / 2][end % 2].earlier)
            make_due(end / 2);
    }

    /// Calls `solve(link, first, second)` for those that are due, in order, for up to some passes. It returns
    /// whether it stirred the bodies. What is left unsettled stays so, unless it is stirred again.
    template <class Solve>
    void run(int passes, Solve solve) {
        for (bool stirred = true; stirred && passes > 0; --passes) {
            stirred = false;
            for (std::size_t word = 0; word < due_.size(); ++word) {
                for (std::uint64_t ahead = ~std::uint64_t{0}; (due_[word] & ahead) != 0;) {
                    const int bit = std::countr_zero(due_[word] & ahead);
                    const std::size_t link = word * word_bits + static_cast<std::size_t>(bit);
                    ahead = ~std::uint64_t{1} << bit;
                    due_[word] &= ~(std::uint64_t{1} << bit);
                    if (!solve(link, links_[link][0].body, links_[link][1].body)) continue;
                    for (const End& end : links_[link]) stir(end.body);
                    stirred = true;
                }
            }
        }
        std::ranges::fill(due_, 0);
    }

private:
    static constexpr std::uint32_t none = 0xffffffff;
    static constexpr std::uint32_t word_bits = 64;

    /// Ends are numbered two to a link. Those at one body form a chain.
    struct End {
        std::uint32_t body;
        std::uint32_t earlier;
    };

    void make_due(std::uint32_t link) { due_[link / word_bits] |= std::uint64_t{1} << link % word_bits; }

    std::vector<std::uint32_t> latest_end_;
    std::vector<std::array<End, 2>> links_;
    std::vector<std::uint64_t> due_;
};

}  // namespace camber
