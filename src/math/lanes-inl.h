// The number types that kernels compute with. Every operation here gives the same bits on every target
// and for a plain float, so a function written over a type T serves all three:
//
//     float   one vehicle
//     Lanes   one vehicle in each SIMD lane
//     Pair    the left and right wheels of those vehicles; two independent chains keep the processor busy
//
// Highway compiles a *-inl.h once for each target, hence the guard that toggles.

#if defined(CAMBER_MATH_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MATH_LANES_INL_H
#undef CAMBER_MATH_LANES_INL_H
#else
#define CAMBER_MATH_LANES_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

#include "math/block.h"

// Marks a long function that kernels would hold many copies of. Only a build for size calls it instead.
#ifdef __OPTIMIZE_SIZE__
#define CAMBER_STAGE inline HWY_NOINLINE
#else
#define CAMBER_STAGE HWY_INLINE
#endif

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, block_width>;
inline constexpr std::size_t lane_count = hn::MaxLanes(Tag{});

struct Lanes {
    Lanes() = default;
    Lanes(float value) : vector(hn::Set(Tag{}, value)) {}
    HWY_INLINE explicit Lanes(hn::Vec<Tag> values) : vector(values) {}

    hn::Vec<Tag> vector;
};

struct Mask {
    hn::Mask<Tag> bits;
};

template <std::size_t count>
struct OtherLanes {
    std::array<float, count> unused;
};
template <>
struct OtherLanes<0> {};

/// Some vehicles' floats in a row of a block (see block.h).
struct Cell : Lanes, OtherLanes<block_width - lane_count> {
    Cell() = delete;
    Cell(const Cell&) = delete;
    HWY_INLINE Cell& operator=(Lanes value) {
        vector = value.vector;
        return *this;
    }
    // NOLINTNEXTLINE(*-self-assignment)
    HWY_INLINE Cell& operator=(const Cell& other) { return *this = Lanes(other); }
};
static_assert(sizeof(Cell) == sizeof(Row));

struct Pair {
    Pair() = default;
    HWY_INLINE Pair(float both) : left(both), right(both) {}
    HWY_INLINE Pair(const Lanes& both) : left(both), right(both) {}
    HWY_INLINE Pair(const Sides<Cell>& sides) : left(sides[0]), right(sides[1]) {}
    HWY_INLINE Pair(Lanes left_side, Lanes right_side) : left(left_side), right(right_side) {}

    Lanes left, right;
};

struct PairMask {
    HWY_INLINE PairMask(Mask both) : left(both), right(both) {}
    HWY_INLINE PairMask(Mask left_side, Mask right_side) : left(left_side), right(right_side) {}

    Mask left, right;
};

// clang-format off
#define CAMBER_ARITHMETIC(name, op) \
    HWY_INLINE Lanes name(Lanes a, Lanes b) { return Lanes(op(a.vector, b.vector)); } \
    HWY_INLINE Pair name(const Pair& a, const Pair& b) { return {name(a.left, b.left), name(a.right, b.right)}; }
#define CAMBER_UNARY(name, op) \
    HWY_INLINE Lanes name(Lanes a) { return Lanes(op(a.vector)); } \
    HWY_INLINE Pair name(const Pair& a) { return {name(a.left), name(a.right)}; }
#define CAMBER_COMPARISON(name, op) \
    HWY_INLINE Mask name(Lanes a, Lanes b) { return {op(a.vector, b.vector)}; } \
    HWY_INLINE PairMask name(const Pair& a, const Pair& b) { return {name(a.left, b.left), name(a.right, b.right)}; }
#define CAMBER_LOGIC(name, op) \
    HWY_INLINE Mask name(Mask a, Mask b) { return {op(a.bits, b.bits)}; } \
    HWY_INLINE PairMask name(const PairMask& a, const PairMask& b) { return {name(a.left, b.left), name(a.right, b.right)}; }
// clang-format on

// min and max are compare-and-select, as processors disagree on NaN and the sign of zero. That is just
// what the x86 instructions do.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
CAMBER_ARITHMETIC(min, hn::Min)
CAMBER_ARITHMETIC(max, hn::Max)
#else
HWY_INLINE hn::Vec<Tag> lesser(hn::Vec<Tag> a, hn::Vec<Tag> b) { return hn::IfThenElse(hn::Lt(a, b), a, b); }
HWY_INLINE hn::Vec<Tag> greater(hn::Vec<Tag> a, hn::Vec<Tag> b) { return hn::IfThenElse(hn::Gt(a, b), a, b); }
CAMBER_ARITHMETIC(min, lesser)
CAMBER_ARITHMETIC(max, greater)
#endif
CAMBER_ARITHMETIC(operator+, hn::Add)
CAMBER_ARITHMETIC(operator-, hn::Sub)
CAMBER_ARITHMETIC(operator*, hn::Mul)
CAMBER_ARITHMETIC(operator/, hn::Div)
CAMBER_UNARY(operator-, hn::Neg)
CAMBER_UNARY(abs, hn::Abs)
CAMBER_UNARY(sqrt, hn::Sqrt)
CAMBER_COMPARISON(operator<, hn::Lt)
CAMBER_COMPARISON(operator>, hn::Gt)
CAMBER_COMPARISON(operator<=, hn::Le)
CAMBER_COMPARISON(operator>=, hn::Ge)
CAMBER_COMPARISON(equal, hn::Eq)
CAMBER_LOGIC(operator&&, hn::And)
CAMBER_LOGIC(operator||, hn::Or)

#undef CAMBER_ARITHMETIC
#undef CAMBER_UNARY
#undef CAMBER_COMPARISON
#undef CAMBER_LOGIC

HWY_INLINE float min(float a, float b) { return a < b ? a : b; }
HWY_INLINE float max(float a, float b) { return a > b ? a : b; }
HWY_INLINE float abs(float a) { return std::fabs(a); }
HWY_INLINE float sqrt(float a) { return std::sqrt(a); }
HWY_INLINE double abs(double a) { return std::fabs(a); }
HWY_INLINE double sqrt(double a) { return std::sqrt(a); }

HWY_INLINE Mask differ(Mask a, Mask b) { return {hn::Xor(a.bits, b.bits)}; }
HWY_INLINE Mask operator!(Mask a) { return {hn::Not(a.bits)}; }
HWY_INLINE PairMask operator!(const PairMask& a) { return {!a.left, !a.right}; }

HWY_INLINE float select(bool condition, float yes, float no) { return condition ? yes : no; }
HWY_INLINE Lanes select(Mask condition, Lanes yes, Lanes no) {
    return Lanes(hn::IfThenElse(condition.bits, yes.vector, no.vector));
}
HWY_INLINE Pair select(const PairMask& condition, const Pair& yes, const Pair& no) {
    return {select(condition.left, yes.left, no.left), select(condition.right, yes.right, no.right)};
}

template <class T, class Low, class High>
HWY_INLINE auto clamp(const T& value, const Low& low, const High& high) {
    return min(max(value, low), high);
}

/// The value, held within plus and minus `limit`.
template <class T, class Limit>
HWY_INLINE auto within(const T& value, const Limit& limit) {
    return clamp(value, -limit, limit);
}

template <class T>
HWY_INLINE auto square(const T& value) {
    return value * value;
}

template <class From, class To, class Share>
HWY_INLINE auto lerp(const From& from, const To& to, const Share& share) {
    return from + (to - from) * share;
}

/// The nearest whole number, for a magnitude under 2²². Unlike the instructions for it, this gives a
/// zero of the same sign everywhere.
template <class T>
HWY_INLINE auto nearest_whole(const T& value) {
    constexpr float no_fraction = 0x1.8p23f;
    return (value + no_fraction) - no_fraction;
}

/// Zero for a magnitude under 10⁻¹⁵, and otherwise the value to that precision. A state that decays
/// forever would end among the denormal numbers, which are slow on many processors.
template <class T>
HWY_INLINE auto snap_to_zero(const T& value) {
    return (value + 1e-8f) - 1e-8f;
}

/// Added to a divisor that may be zero, in which case the dividend is too.
inline constexpr float tiny = 1e-18f;

HWY_INLINE Lanes sum(const Pair& pair) { return pair.left + pair.right; }
HWY_INLINE Pair swapped(const Pair& pair) { return {pair.right, pair.left}; }
/// The value on the left wheel, and its negative on the right.
HWY_INLINE Pair mirrored(Lanes left) { return {left, -left}; }

HWY_INLINE void store(Sides<Cell>& sides, const Pair& pair) {
    sides[0] = pair.left;
    sides[1] = pair.right;
}

/// For skipping work that would change no bit in any lane. Never let it change a result.
HWY_INLINE bool any(Mask mask) { return !hn::AllFalse(Tag{}, mask.bits); }

HWY_INLINE Mask first_lanes(std::size_t count) { return {hn::FirstN(Tag{}, count)}; }

/// For the rare work that is done a vehicle at a time.
using LaneArray = std::array<float, lane_count>;

HWY_INLINE LaneArray to_array(Lanes lanes) {
    LaneArray values;
    hn::StoreU(lanes.vector, Tag{}, values.data());
    return values;
}

HWY_INLINE Lanes to_lanes(const LaneArray& values) { return Lanes(hn::LoadU(Tag{}, values.data())); }

template <class Visit>
HWY_INLINE void for_each_lane(Mask mask, Visit visit) {
    if (HWY_LIKELY(!any(mask))) return;
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Tag{}, mask.bits, bytes.data());
    for (unsigned bits = bytes[0] | unsigned{bytes[1]} << 8U; bits != 0; bits &= bits - 1) {
        visit(static_cast<std::size_t>(std::countr_zero(bits)));
    }
}

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
