#include "call.h"

#include <array>
#include <cmath>

#include "camber/version.h"

namespace camber::c {
namespace {

struct LastError {
    Error error;
    std::array<char, 200> exception{};  ///< Used in place of the message, as memory may have run out.
};

thread_local LastError last;

}  // namespace

camber_status report(const Error& error) {
    last = {error};
    return static_cast<camber_status>(error.code) + 1;
}

camber_status report(const Status& status) { return status ? CAMBER_OK : report(status.error()); }

camber_status report_exception(const char* what) noexcept {
    last = {};
    std::string_view(what).copy(last.exception.data(), last.exception.size() - 1);
    return CAMBER_INTERNAL;
}

camber_status report_array(const char* type, const void* address, std::size_t count, std::size_t most) {
    const std::string name = type;
    if (count > most) {
        return report(Error{ErrorCode::limit_exceeded, "an array of " + name + " has a count of " +
                                                           std::to_string(count) + "; the most is " +
                                                           std::to_string(most)});
    }
    return report(Error{.message = "the address of a " + name +
                                   (address ? " is misaligned; align it to 8 bytes" : " is null")});
}

camber_status report_unsound(const char* type, std::size_t index) {
    return report(Error{
        .message =
            "entry " + std::to_string(index) + ": a " + type +
            " has a flag that is not 0 or 1, or a constant that does not exist; start from its default"});
}

camber_status report_handle(const void* handle, const Kind* kind) { return report(bad_handle(handle, kind)); }

camber_status check_text(const char* text) {
    return text ? CAMBER_OK : report(Error{.message = "a name, key or text is null"});
}

camber_status check_axes(const EngineAxes& axes) {
    // Only unit vectors at right angles bring each axis back to itself.
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        const Vec3 back = from_engine(axes, to_engine(axes, axis));
        const float error = std::abs(back.x - axis.x) + std::abs(back.y - axis.y) + std::abs(back.z - axis.z);
        if (!(error < 1e-3f && axes.units_per_m > 0 && std::isfinite(axes.units_per_m))) {
            return report(
                Error{.message = "axes must be unit vectors at right angles, with units_per_m above 0; start "
                                 "from camber_engine_axes"});
        }
    }
    return CAMBER_OK;
}

Names::Names(std::span<const std::string_view> names) : names_(names.begin(), names.end()) {
    for (const std::string& name : names_) pointers_.push_back(name.c_str());
}

}  // namespace camber::c

using namespace camber;
using namespace camber::c;

uint32_t camber_abi_version() { return CAMBER_ABI_VERSION; }
uint32_t camber_simulation_version() { return simulation_version; }

const char* camber_error_message() {
    return last.exception[0] != 0 ? last.exception.data() : last.error.message.c_str();
}
const char* camber_error_field() { return last.error.field.c_str(); }

camber_status camber_destroy(const void* handle) {
    return call([&]() -> Status {
        if (!handle) return {};
        Slot* slot = find_handle(handle, nullptr);
        if (!slot) return bad_handle(handle, nullptr);
        remove_handle(*slot);
        return {};
    });
}

camber_status camber_copy(void* to, const void* from) {
    return call([&]() -> Status {
        const Slot* target = find_handle(to, nullptr);
        if (!target) return bad_handle(to, nullptr);
        const Kind& kind = *target->kind;
        const Slot* source = find_handle(from, &kind);
        if (!source) return bad_handle(from, &kind);
        if (!kind.copy)
            return Error{.message = std::string("a ") + kind.name +
                                    " cannot be copied; save and restore a world instead"};
        kind.copy(target->object, source->object);
        return {};
    });
}
