#pragma once

#include <cstdint>
#include <cstring>
#include <span>

namespace camber::test {

/// Mends the checksum of a snapshot or a ground, as a cheat would.
inline void reseal(std::span<std::byte> bytes) {
    std::uint64_t sum = 0xcbf29ce484222325;
    const std::size_t end = bytes.size() - sizeof sum;
    for (const std::byte byte : bytes.first(end)) sum = (sum ^ static_cast<unsigned>(byte)) * 0x100000001b3;
    std::memcpy(&bytes[end], &sum, sizeof sum);
}

}  // namespace camber::test
