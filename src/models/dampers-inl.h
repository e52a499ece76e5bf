// A rigid body held by any number of dampers, solved exactly.
//
// Each damper resists the speed that its point has at the end of the sub-step. So it can only take energy
// out and never overshoots, however firm it is; and since all are solved at once, none undoes another.

#if defined(CAMBER_MODELS_DAMPERS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CAMBER_MODELS_DAMPERS_INL_H
#undef CAMBER_MODELS_DAMPERS_INL_H
#else
#define CAMBER_MODELS_DAMPERS_INL_H
#endif

#include <array>

#include "math/vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace camber::HWY_NAMESPACE {

/// A body's six freedoms: three along its axes, then three about them.
template <class T>
using Six = std::array<T, 6>;

template <class T>
HWY_INLINE Six<T> six(const Vector3<T>& linear, const Vector3<T>& angular) {
    return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

/// The line through a point. It turns a body's velocity into the point's speed along it, and an impulse
/// along it into the body's.
template <class T>
HWY_INLINE Six<T> line_through(const Vector3<T>& point_m, const Vector3<T>& direction) {
    return six(direction, cross(point_m, direction));
}

template <class T>
HWY_INLINE T speed_along(const Six<T>& line, const Six<Lanes>& velocity) {
    return (line[0] * velocity[0] + line[1] * velocity[1] + line[2] * velocity[2]) +
           (line[3] * velocity[3] + line[4] * velocity[4] + line[5] * velocity[5]);
}

/// Gives the impulse `start_ns - firmness_kg × (the change in the speed along its line)`.
template <class T>
struct Damper {
    Six<T> line;
    T firmness_kg;  ///< The damping times the sub-step's length.
    T start_ns;

    [[nodiscard]] HWY_INLINE T impulse_ns(const Six<Lanes>& change) const {
        return start_ns - firmness_kg * speed_along(line, change);
    }
};

/// The firmness that gives an impulse of `most` to something that moves at `speed_mps` and that this
/// impulse slows by `slowed_mps`. It is huge where that is enough to stop it.
HWY_INLINE Pair firmness_for(const Pair& most, const Pair& speed_mps, const Pair& slowed_mps) {
    return most / max(abs(speed_mps) - slowed_mps, 1e-9f);
}

class DampedBody {
public:
    HWY_INLINE DampedBody(const Six<Lanes>& masses, const Six<Lanes>& impulse)
        : masses_(masses), impulse_(impulse) {
        HWY_UNROLL(6)
        for (std::size_t i = 0; i < 6; ++i) {
            matrix_[i].fill(0.0f);
            matrix_[i][i] = masses[i];
        }
    }

    /// One damper, or a `Pair`.
    template <class T>
    HWY_INLINE void add(const Damper<T>& damper) {
        HWY_UNROLL(6)
        for (std::size_t i = 0; i < 6; ++i)
            impulse_[i] = impulse_[i] + total(damper.line[i] * damper.start_ns);
        if (!any(total(damper.firmness_kg) > 0.0f)) return;
        HWY_UNROLL(6)
        for (std::size_t i = 0; i < 6; ++i) {
            const T weighted = damper.line[i] * damper.firmness_kg;
            HWY_UNROLL(6)
            for (std::size_t j = 0; j <= i; ++j)
                matrix_[i][j] = matrix_[i][j] + total(weighted * damper.line[j]);
        }
    }

    /// The change in the body's velocity, by Gaussian elimination. It uses the matrix up.
    [[nodiscard]] HWY_INLINE Six<Lanes> solve() {
        Six<Lanes> change;
        HWY_UNROLL(6)
        for (std::size_t k = 0; k < 6; ++k) {
            // Dampers only add to the mass, so a lesser pivot is a rounding error.
            const Lanes inverse = 1.0f / max(matrix_[k][k], masses_[k]);
            change[k] = impulse_[k] * inverse;
            HWY_UNROLL(6)
            for (std::size_t i = 5; i > k; --i) {
                const Lanes factor = matrix_[i][k] * inverse;
                impulse_[i] = impulse_[i] - factor * impulse_[k];
                HWY_UNROLL(6)
                for (std::size_t j = k + 1; j <= i; ++j)
                    matrix_[i][j] = matrix_[i][j] - factor * matrix_[j][k];
                matrix_[i][k] = factor;
            }
        }
        HWY_UNROLL(6)
        for (std::size_t i = 5; i > 0; --i) {
            HWY_UNROLL(6)
            for (std::size_t k = 0; k < i; ++k) change[k] = change[k] - matrix_[i][k] * change[i];
        }
        return change;
    }

private:
    static HWY_INLINE Lanes total(Lanes one) { return one; }
    static HWY_INLINE Lanes total(const Pair& both) { return sum(both); }

    Six<Lanes> masses_;
    Six<Lanes> impulse_;
    Six<Six<Lanes>> matrix_;  ///< Symmetric; only its lower half is kept.
};

/// Several dampers as one, on the mean of their lines.
class MeanDamper {
public:
    HWY_INLINE MeanDamper() { damper_.line.fill(0.0f); }

    /// `ground_mps` is the speed along the line that it draws toward.
    HWY_INLINE void add(const Six<Pair>& line, const Pair& firmness_kg, const Pair& ground_mps) {
        HWY_UNROLL(6)
        for (std::size_t i = 0; i < 6; ++i) damper_.line[i] = damper_.line[i] + sum(line[i] * firmness_kg);
        damper_.firmness_kg = damper_.firmness_kg + sum(firmness_kg);
        damper_.start_ns = damper_.start_ns + sum(firmness_kg * ground_mps);
    }

    HWY_INLINE void hold(DampedBody& body, const Six<Lanes>& velocity) {
        per_kg_ = 1.0f / (damper_.firmness_kg + tiny);
        for (Lanes& part : damper_.line) part = part * per_kg_;
        damper_.start_ns = damper_.start_ns - damper_.firmness_kg * speed_along(damper_.line, velocity);
        body.add(damper_);
    }

    /// For each kilogram of firmness that was added.
    [[nodiscard]] HWY_INLINE Lanes impulse_mps(const Six<Lanes>& change) const {
        return damper_.impulse_ns(change) * per_kg_;
    }

private:
    Damper<Lanes> damper_{{}, 0.0f, 0.0f};
    Lanes per_kg_;
};

}  // namespace camber::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
