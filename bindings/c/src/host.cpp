#include "host.h"

#include <algorithm>

#include "types.h"

namespace camber::c {
namespace {

/// Serves as ground alone when its callbacks for bodies are all null.
class Adapter final : public Host {
public:
    Adapter(const camber_host& host, camber_find_ground find, void* user)
        : Host({.flat = host.flat != 0, .finds_ground = find != nullptr}),
          host_(host),
          find_(find),
          user_(user) {}

    void find_ground(std::span<const WheelQuery> queries, std::span<WheelGround> answers) override {
        const std::span found(as_c<camber_wheel_ground>(answers.data()), answers.size());
        find_(user_, as_c<const camber_wheel_query>(queries.data()), queries.size(), found.data());
        for (camber_wheel_ground& ground : found) {
            tidy(ground.found);
            tidy(ground.movable);
        }
    }

    [[nodiscard]] Vec3 gravity_mps2() const override {
        camber_vec3 gravity{};
        host_.gravity(user_, &gravity);
        return *as_cpp(&gravity);
    }

    Status add(VehicleId id, const Chassis& chassis, const Motion& motion) override {
        const camber_status status = host_.add(user_, as_id(&id), as_c<const camber_chassis>(&chassis),
                                               as_c<const camber_motion>(&motion));
        if (status == CAMBER_OK) return {};
        const bool is_known = status > CAMBER_OK && status <= value_count<ErrorCode>;
        return Error{static_cast<ErrorCode>(is_known ? status - 1 : 0),
                     "the host refused to add a body, with status " + std::to_string(status)};
    }
    void remove(VehicleId id) override { host_.remove(user_, as_id(&id)); }
    void refit(VehicleId id, const Chassis& chassis) override {
        host_.refit(user_, as_id(&id), as_c<const camber_chassis>(&chassis));
    }
    void place(VehicleId id, const Pose& pose) override {
        host_.place(user_, as_id(&id), as_c<const camber_pose>(&pose));
    }
    void set_velocity(VehicleId id, Vec3 velocity_mps, Vec3 angular_velocity_radps) override {
        host_.set_velocity(user_, as_id(&id), as_c<const camber_vec3>(&velocity_mps),
                           as_c<const camber_vec3>(&angular_velocity_radps));
    }

    void read(std::span<const VehicleId> ids, std::span<HostBody> bodies) override {
        const std::span found(as_c<camber_host_body>(bodies.data()), bodies.size());
        host_.read(user_, as_id(ids.data()), ids.size(), found.data());
        for (camber_host_body& body : found) {
            tidy(body.asleep);
            tidy(body.on_wall);
            if (!is_sound_as<BodyFault>(body.fault)) body.fault = CAMBER_FAULT_OUT_OF_RANGE;
        }
    }
    void push(std::span<const VehicleId> ids, std::span<const HostPush> pushes,
              std::span<const Reaction> reactions) override {
        host_.push(user_, as_id(ids.data()), ids.size(), as_c<const camber_host_push>(pushes.data()),
                   as_c<const camber_reaction>(reactions.data()), reactions.size());
    }

private:
    /// A step cannot be refused halfway, so here any flag but 0 counts as 1.
    static void tidy(std::uint8_t& flag) { flag = std::min<std::uint8_t>(flag, 1); }
    static const camber_vehicle_id* as_id(const VehicleId* id) { return as_c<const camber_vehicle_id>(id); }

    camber_host host_;
    camber_find_ground find_;
    void* user_;
};

bool is_whole(const camber_host& host) {
    const auto all_given = [](auto... callbacks) { return ((callbacks != nullptr) && ...); };
    return all_given(host.gravity, host.add, host.remove, host.refit, host.place, host.set_velocity,
                     host.read, host.push);
}

}  // namespace

Result<Callbacks> adapt(const camber_host* host, camber_find_ground find_ground, void* user,
                        WorldOptions& options) {
    if (host && !is_whole(*host))
        return Error{.message = "a callback of the camber_host is null; it needs them all"};
    auto adapter = std::make_shared<Adapter>(host ? *host : camber_host{}, find_ground, user);
    if (host) {
        options.host = adapter.get();
    } else if (find_ground) {
        options.ground_source = adapter.get();
    }
    return Callbacks{std::move(adapter)};
}

}  // namespace camber::c
