#pragma once

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include <cstdint>

namespace camber {

/// While it lives, this thread rounds to nearest, keeps denormals and traps nothing, whatever the game
/// has set. It costs one register read where that is so already.
class StandardFloatMode {
public:
    StandardFloatMode() : callers_(read()) {
        if (differs()) write(standard);
    }
    ~StandardFloatMode() {
        if (differs()) write(callers_);
    }
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
#if defined(__SSE2__) || defined(_M_X64)
    static constexpr std::uint64_t standard = 0x1f80;
    static constexpr std::uint64_t status_flags = 0x3f;
    static std::uint64_t read() { return _mm_getcsr(); }
    static void write(std::uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }
#elif defined(__aarch64__)
    static constexpr std::uint64_t standard = 0;
    static constexpr std::uint64_t status_flags = 0;
    static std::uint64_t read() {
        std::uint64_t mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(std::uint64_t mode) { asm volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }
#else  // WebAssembly has only the standard mode.
    static constexpr std::uint64_t standard = 0;
    static constexpr std::uint64_t status_flags = 0;
    static std::uint64_t read() { return standard; }
    static void write(std::uint64_t /*mode*/) {}
#endif

    [[nodiscard]] bool differs() const { return (callers_ & ~status_flags) != standard; }

    std::uint64_t callers_;
};

}  // namespace camber
