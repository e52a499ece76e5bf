#include "heap.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace camber::bench {
namespace {

std::atomic<std::size_t> live_bytes;
std::atomic<std::size_t> allocations;

/// Lies just before the bytes handed out, since `operator delete` is not always told their size.
struct alignas(std::max_align_t) Header {
    void* block;
    std::size_t size;
};

void* allocate(std::size_t size, std::size_t alignment) {
    const std::size_t offset = std::max(alignment, sizeof(Header));
    const std::size_t whole_offsets = 1 + (size + offset - 1) / offset;
    auto* block = static_cast<std::byte*>(std::aligned_alloc(offset, whole_offsets * offset));
    if (block == nullptr) throw std::bad_alloc();
    new (block + offset - sizeof(Header)) Header{.block = block, .size = size};
    live_bytes += size;
    ++allocations;
    return block + offset;
}

void release(void* bytes) {
    if (bytes == nullptr) return;
    const Header header = *(static_cast<const Header*>(bytes) - 1);
    live_bytes -= header.size;
    std::free(header.block);
}

}  // namespace

HeapUse heap_use() { return {.live_bytes = live_bytes, .allocations = allocations}; }

}  // namespace camber::bench

// The array and nothrow forms call these.
void* operator new(std::size_t size) { return camber::bench::allocate(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    return camber::bench::allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* bytes) noexcept { camber::bench::release(bytes); }
void operator delete(void* bytes, std::size_t) noexcept { camber::bench::release(bytes); }
void operator delete(void* bytes, std::align_val_t) noexcept { camber::bench::release(bytes); }
void operator delete(void* bytes, std::size_t, std::align_val_t) noexcept { camber::bench::release(bytes); }
