#pragma once

#include <algorithm>
#include <functional>

namespace camber {

/// Sorts a list that is seldom long, by a key that leaves only equal items tied. `std::sort` is some 4 KB of
/// code for each type of list, so a build for size takes a heap sort.
template <class List, class Key = std::identity>
void sort_short(List&& list, Key key = {}) {
#ifdef __OPTIMIZE_SIZE__
    std::ranges::make_heap(list, {}, key);
    std::ranges::sort_heap(list, {}, key);
#else
    std::ranges::sort(list, {}, key);
#endif
}

}  // namespace camber
