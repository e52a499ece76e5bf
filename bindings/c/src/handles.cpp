#include "handles.h"

#include <array>
#include <mutex>
#include <string>
#include <utility>

namespace camber::c {
namespace {

constexpr std::uintptr_t slots_per_page = 1024;
constexpr std::uintptr_t max_handles =
    4096 * slots_per_page;  // Also the step from one generation to the next.

using Page = std::array<Slot, slots_per_page>;

/// Pages never move and are never freed, so that a finalizer may still destroy a handle as the process ends.
struct Table {
    std::array<std::atomic<Page*>, max_handles / slots_per_page> pages{};
    std::mutex mutex;
    std::uintptr_t slots_used = 0;
    Slot* first_free = nullptr;
};

constinit Table table;

Slot* live_slot(const void* handle) {
    const auto bits = reinterpret_cast<std::uintptr_t>(handle);
    Page* page = table.pages[bits % max_handles / slots_per_page].load(std::memory_order_acquire);
    if (bits == 0 || page == nullptr) return nullptr;
    Slot& slot = (*page)[bits % slots_per_page];
    return slot.handle.load(std::memory_order_acquire) == bits ? &slot : nullptr;
}

Slot* take_slot() {
    if (table.first_free) return std::exchange(table.first_free, table.first_free->next_free);
    if (table.slots_used == max_handles) return nullptr;
    std::atomic<Page*>& page = table.pages[table.slots_used / slots_per_page];
    if (page == nullptr) page = new Page;
    Slot& slot = (*page)[table.slots_used % slots_per_page];
    slot.next_handle = max_handles + table.slots_used++;
    return &slot;
}

}  // namespace

Result<void*> add_handle(const Kind& kind, void* object) {
    const std::scoped_lock lock(table.mutex);
    Slot* slot = take_slot();
    if (!slot) {
        return Error{ErrorCode::limit_exceeded, "there are " + std::to_string(max_handles) +
                                                    " handles already; free some with camber_destroy"};
    }
    const std::uintptr_t bits = std::exchange(slot->next_handle, slot->next_handle + max_handles);
    slot->kind = &kind;
    slot->object = object;
    slot->handle.store(bits, std::memory_order_release);
    return reinterpret_cast<void*>(bits);  // NOLINT(performance-no-int-to-ptr): it is never followed.
}

void remove_handle(Slot& slot) {
    if (slot.handle.exchange(0) == 0) return;
    slot.kind->destroy(slot.object);
    // A slot whose generations have run out is retired, so that no handle is ever given out twice.
    if (slot.next_handle < max_handles) return;
    const std::scoped_lock lock(table.mutex);
    slot.next_free = std::exchange(table.first_free, &slot);
}

Slot* find_handle(const void* handle, const Kind* kind) {
    Slot* slot = live_slot(handle);
    return slot && (!kind || slot->kind == kind) && !slot->busy.load(std::memory_order_relaxed) ? slot
                                                                                                : nullptr;
}

Error bad_handle(const void* handle, const Kind* kind) {
    const std::string name = kind ? kind->name : "handle";
    if (!handle) return {.message = "the " + name + " is null; make one first"};
    const Slot* slot = live_slot(handle);
    if (!slot) return {ErrorCode::stale_id, "the " + name + " was destroyed, or never existed"};
    if (kind && slot->kind != kind)
        return {.message = "this call needs a " + name + ", and was given a " + slot->kind->name};
    return {.message =
                "the " + name +
                " is being changed by another call; do not use it from a callback, or from two threads"};
}

}  // namespace camber::c
