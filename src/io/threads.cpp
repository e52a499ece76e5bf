#include "camber/io/threads.h"

#include <tbb/blocked_range.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <memory>

namespace camber {
namespace {

/// Handing work to another thread costs several microseconds, which this many items repay.
constexpr std::size_t least_items_per_thread = 16;

}  // namespace

ParallelFor thread_pool(int threads) {
    const int cores = tbb::info::default_concurrency();
    const int used = threads > 0 ? std::min(threads, cores) : cores;
    return [arena = std::make_shared<tbb::task_arena>(used), used](std::size_t count, const RangeJob& job) {
        if (used == 1 || count < 2 * least_items_per_thread) {
            job(0, count);
            return;
        }
        using Range = tbb::blocked_range<std::size_t>;

        arena->execute([&] {
            tbb::parallel_for(Range(0, count, least_items_per_thread),
                              [&](const Range& range) { job(range.begin(), range.end()); });
        });
    };
}

}  // namespace camber
