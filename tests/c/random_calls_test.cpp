#include "random_calls.h"

#include <gmock/gmock.h>

#include <random>

namespace camber::test {
namespace {

std::uint64_t hash_of(const camber_world* world) {
    std::uint64_t hash = 0;
    camber_world_hash(world, &hash);
    return hash;
}

TEST(RandomCalls, NeverCrashAndAFailureExplainsItselfAndChangesNothing) {
    std::vector<Function> functions = all_functions();
    for (unsigned seed = 1; seed <= 12; ++seed) {
        Arguments arguments(
            std::minstd_rand(seed + 100 * static_cast<unsigned>(GTEST_FLAG_GET(random_seed))));
        const camber_world* world = set_scene(arguments);
        for (int i = 0; i < 2000; ++i) {
            Function& function = functions[arguments.below(functions.size())];
            if (function.name == "camber_world_remove" && i < 1500) continue;  // It would empty the world.
            const std::uint64_t hash = hash_of(world);
            const camber_status status = function.call(arguments);
            arguments.finish(status == CAMBER_OK);
            ++(status == CAMBER_OK ? function.successes : function.failures);
            if (status == CAMBER_OK) continue;
            SCOPED_TRACE(function.name + ": " + camber_error_message());
            ASSERT_TRUE(status > CAMBER_OK && status < CAMBER_INTERNAL);
            ASSERT_GT(std::strlen(camber_error_message()), 10U);
            ASSERT_EQ(hash_of(world), hash);
        }
    }
    for (const Function& function : functions) {
        EXPECT_GT(function.failures, 0) << function.name;
        const bool takes_luck = function.name == "camber_copy" || function.name.ends_with("from_bytes") ||
                                function.name.ends_with("restore_bytes") ||
                                function.name == "camber_track_parse";
        EXPECT_TRUE(function.successes > 0 || takes_luck) << function.name;
    }
}

}  // namespace
}  // namespace camber::test
