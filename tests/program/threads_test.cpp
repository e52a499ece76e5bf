#include "camber/io/threads.h"

#include <gmock/gmock.h>

#include <thread>

namespace camber {
namespace {

TEST(ThreadPool, VisitsEveryItemOnce) {
    const ParallelFor parallel_for = thread_pool(2);
    for (const std::size_t count : {0, 1, 31, 32, 1001}) {
        std::vector<int> visits(count);
        parallel_for(count, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) ++visits[i];
        });
        EXPECT_THAT(visits, testing::Each(1));
    }
}

TEST(ThreadPool, KeepsASmallJobWholeOnTheCallersThread) {
    const std::thread::id caller = std::this_thread::get_id();
    thread_pool()(8, [&](std::size_t begin, std::size_t end) {
        EXPECT_EQ(end - begin, 8U);
        EXPECT_EQ(std::this_thread::get_id(), caller);
    });
}

}  // namespace
}  // namespace camber
