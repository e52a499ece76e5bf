#pragma once

#include <atomic>
#include <cstdint>
#include <type_traits>

#include "camber/result.h"

// A handle is not an address but a place in a table and a generation, so a stale or made-up one is found out
// without being followed. The table serves the whole process, and reading it takes no lock.

namespace camber::c {

struct Kind {
    const char* name;
    void (*destroy)(void* object);
    void (*copy)(void* to, const void* from);  ///< Null for objects that cannot be copied.
};

template <class Object>
constexpr auto copier() -> void (*)(void*, const void*) {
    if constexpr (std::is_copy_assignable_v<Object>) {
        return
            [](void* to, const void* from) { *static_cast<Object*>(to) = *static_cast<const Object*>(from); };
    } else {
        return nullptr;
    }
}

template <class Handle, class Object = typename Handle::Object>
inline constexpr Kind kind_of{Handle::name, [](void* object) { delete static_cast<Object*>(object); },
                              copier<Object>()};

struct Slot {
    std::atomic<std::uintptr_t> handle = 0;  ///< 0 while the slot is free.
    std::atomic<bool> busy = false;          ///< A call is changing the object.
    const Kind* kind = nullptr;
    void* object = nullptr;
    std::uintptr_t next_handle = 0;  ///< The one that the slot will have when it is next used.
    Slot* next_free = nullptr;
};

/// Takes over the object, unless it fails.
Result<void*> add_handle(const Kind& kind, void* object);
/// Destroys the object.
void remove_handle(Slot& slot);

/// Null unless the handle is live, is not busy, and is of that kind; a null kind takes any.
[[nodiscard]] Slot* find_handle(const void* handle, const Kind* kind);
/// Why `find_handle` found nothing.
[[nodiscard]] Error bad_handle(const void* handle, const Kind* kind);

}  // namespace camber::c
