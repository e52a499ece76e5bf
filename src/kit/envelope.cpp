#include "kit/envelope.h"

#include <cmath>

#include "kit/mix.h"

namespace camber {

Envelope::Envelope(const Handling& car, float grip_share, float top_speed_mps)
    : top_speed_mps_(top_speed_mps) {
    for (std::size_t s = 0; s < speeds; ++s) {
        const float speed_mps = top_speed_mps * static_cast<float>(s) / (speeds - 1);
        cornering_mps2_[s] = car.cornering_mps2(speed_mps, grip_share);
        for (std::size_t e = 0; e < efforts; ++e) {
            const float sideways_mps2 = cornering_mps2_[s] * static_cast<float>(e) / (efforts - 1);
            room_mps2_[s][e] = car.room_mps2(speed_mps, sideways_mps2, grip_share);
        }
    }
}

float Envelope::cornering_mps2(float speed_mps) const {
    const auto [s, share] = table_place(speed_mps / top_speed_mps_, speeds);
    return mix(cornering_mps2_[s], cornering_mps2_[s + 1], share);
}

Vec2 Envelope::room_mps2(float speed_mps, float sideways_mps2) const {
    const auto [s, speed_share] = table_place(speed_mps / top_speed_mps_, speeds);
    const auto [e, share] = table_place(std::abs(sideways_mps2) / cornering_mps2(speed_mps), efforts);
    return mix(mix(room_mps2_[s][e], room_mps2_[s][e + 1], share),
               mix(room_mps2_[s + 1][e], room_mps2_[s + 1][e + 1], share), speed_share);
}

}  // namespace camber
