#include "jolt_stage.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

namespace camber::test {
namespace {

struct Registration {
    Registration() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
};
const Registration registration;

}  // namespace

std::unique_ptr<Stage> make_stage(const Setting& setting) { return std::make_unique<JoltStage>(setting); }

}  // namespace camber::test
