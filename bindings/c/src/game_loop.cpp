#include <algorithm>
#include <array>

#include "call.h"
#include "camber/blend.h"

using namespace camber;
using namespace camber::c;

namespace {

/// `extras` are what `blend` takes after the two values.
template <class C, class... Extras>
camber_status blend_each(const C* before, const C* after, std::size_t count, C* blended, Extras... extras) {
    const auto body = [](auto from, auto to, auto between, const auto&... rest) {
        for (std::size_t i = 0; i < between.size(); ++i) between[i] = blend(from[i], to[i], rest...);
    };
    return call(body, Many{before, count}, Many{after, count}, Many{blended, count}, extras...);
}

template <class C>
camber_status convert_axes(
    CppOf<C> (*convert)(const EngineAxes&,
                        std::conditional_t<std::is_same_v<C, camber_pose>, const Pose&, CppOf<C>>),
    const camber_axes* axes, C* values, std::size_t count) {
    const auto body = [&](const EngineAxes& engine, std::span<CppOf<C>> all) {
        for (CppOf<C>& value : all) value = convert(engine, value);
    };
    return call(body, axes, Many{values, count});
}

/// For an object that is made from its settings.
template <Handle H, class C>
camber_status create_from(const C* settings, H** handle) {
    return produce(
        handle, [](const CppOf<C>* given) { return typename H::Object(or_default(given)); }, Maybe{settings});
}

}  // namespace

// ---- Geometry and axes

camber_status camber_to_quat(const camber_angles* angles, camber_quat* rotation) {
    return produce(rotation, to_quat, angles);
}

camber_status camber_to_angles(const camber_quat* rotation, camber_angles* angles) {
    return produce(angles, to_angles, rotation);
}

camber_status camber_direction_of(float angle_rad, camber_vec2* direction) {
    return produce(direction, direction_of, angle_rad);
}

camber_status camber_angle_of(const camber_vec2* vector, float* angle_rad) {
    return produce(angle_rad, angle_of, vector);
}

camber_status camber_engine_axes(camber_engine engine, camber_axes* axes) {
    return produce(axes, [&]() -> Result<EngineAxes> {
        constexpr std::array all{gltf_axes, godot_axes, unity_axes, unreal_axes};
        if (engine < CAMBER_ENGINE_GLTF || engine > CAMBER_ENGINE_UNREAL) {
            return Error{.message = "there is no engine " + std::to_string(engine) +
                                    "; use a CAMBER_ENGINE constant"};
        }
        return all[static_cast<std::size_t>(engine)];
    });
}

camber_status camber_points_to_engine(const camber_axes* axes, camber_point3* points, size_t count) {
    return convert_axes(to_engine, axes, points, count);
}

camber_status camber_points_from_engine(const camber_axes* axes, camber_point3* points, size_t count) {
    return convert_axes(from_engine, axes, points, count);
}

camber_status camber_directions_to_engine(const camber_axes* axes, camber_vec3* directions, size_t count) {
    return convert_axes(to_engine, axes, directions, count);
}

camber_status camber_directions_from_engine(const camber_axes* axes, camber_vec3* directions, size_t count) {
    return convert_axes(from_engine, axes, directions, count);
}

camber_status camber_poses_to_engine(const camber_axes* axes, camber_pose* poses, size_t count) {
    return convert_axes(to_engine, axes, poses, count);
}

camber_status camber_poses_from_engine(const camber_axes* axes, camber_pose* poses, size_t count) {
    return convert_axes(from_engine, axes, poses, count);
}

// ---- Fixed steps

camber_status camber_fixed_step_create(double step_s, double max_frame_s, camber_fixed_step** clock) {
    return produce(clock, FixedStep::create, step_s, max_frame_s);
}

camber_status camber_fixed_step_advance(camber_fixed_step* clock, double frame_s, int32_t* steps,
                                        float* share) {
    const auto advance = [&](FixedStep& object, std::int32_t& due, float& blend_share) {
        due = object.advance(frame_s);
        blend_share = object.blend_share();
    };
    return call(advance, clock, steps, share);
}

camber_status camber_blend_poses(const camber_pose* before, const camber_pose* after, size_t count,
                                 float share, camber_pose* blended) {
    return blend_each(before, after, count, blended, share);
}

camber_status camber_blend_poses_2d(const camber_pose2* before, const camber_pose2* after, size_t count,
                                    float share, camber_pose2* blended) {
    return blend_each(before, after, count, blended, share);
}

camber_status camber_blend_wheels(const camber_wheel* before, const camber_wheel* after, size_t count,
                                  float share, const camber_pose* body, float step_s, camber_wheel* blended) {
    return blend_each(before, after, count, blended, share, body, step_s);
}

// ---- Input and cameras

camber_status camber_default_input_settings(camber_input_settings* settings) {
    return produce_default(settings);
}
camber_status camber_default_chase_settings(camber_chase_settings* settings) {
    return produce_default(settings);
}
camber_status camber_default_top_down_settings(camber_top_down_settings* settings) {
    return produce_default(settings);
}

camber_status camber_input_shaper_create(const camber_input_settings* settings,
                                         camber_input_shaper** shaper) {
    return create_from(settings, shaper);
}

camber_status camber_input_shaper_shape(camber_input_shaper* shaper, const camber_player_input* input,
                                        float forward_speed_mps, float dt_s, camber_controls* controls) {
    return produce(controls, &InputShaper::shape, shaper, input, forward_speed_mps, dt_s);
}

camber_status camber_chase_camera_create(const camber_chase_settings* settings,
                                         camber_chase_camera** camera) {
    return create_from(settings, camera);
}

camber_status camber_chase_camera_follow(camber_chase_camera* camera, const camber_pose* car, float dt_s,
                                         camber_shot* shot) {
    return produce(shot, &ChaseCamera::follow, camera, car, dt_s);
}

camber_status camber_top_down_camera_create(const camber_top_down_settings* settings,
                                            camber_top_down_camera** camera) {
    return create_from(settings, camera);
}

camber_status camber_top_down_camera_follow(camber_top_down_camera* camera, const camber_point2* car_m,
                                            float speed_mps, float dt_s, camber_view* view) {
    const auto follow = [&](TopDownCamera& object, Point2 at_m) {
        return object.follow(at_m, speed_mps, dt_s);
    };
    return produce(view, follow, camera, car_m);
}

camber_status camber_top_down_camera_follow_view(camber_top_down_camera* camera, const camber_view* wanted,
                                                 float dt_s, camber_view* view) {
    const auto follow = [&](TopDownCamera& object, const CameraView& aim) {
        return object.follow(aim, dt_s);
    };
    return produce(view, follow, camera, wanted);
}

camber_status camber_view_of_all(const camber_point2* places_m, size_t count, const camber_vec2* size_px,
                                 float margin_m, camber_view* view) {
    return produce(view, view_of_all, Many{places_m, count}, size_px, margin_m);
}

camber_status camber_screen_for(const camber_view* view, const camber_vec2* size_px, camber_screen* screen) {
    return produce(screen, screen_for, view, size_px);
}

camber_status camber_to_sprites(const camber_screen* screen, const camber_pose2* poses, size_t count,
                                float artwork_rad, camber_sprite* sprites) {
    const auto place = [&](const Screen& window, auto some, auto placed) {
        convert_each(some, placed, [&](const Pose2& pose) { return to_sprite(window, pose, artwork_rad); });
    };
    return call(place, screen, Many{poses, count}, Many{sprites, count});
}

camber_status camber_from_screen(const camber_screen* screen, const camber_vec2* at_px, camber_point2* at_m) {
    return produce(at_m, from_screen, screen, at_px);
}

// ---- Level of detail

camber_status camber_default_detail_settings(camber_detail_settings* settings) {
    return produce(settings, [] {
        const DetailSettings defaults;
        return camber_detail_settings{defaults.full_within_m, defaults.planar_within_m, defaults.hysteresis_m,
                                      static_cast<std::uint32_t>(defaults.vehicles_per_update)};
    });
}

camber_status camber_detail_create(const camber_detail_settings* settings, camber_detail** detail) {
    const auto make = [](const camber_detail_settings* given) {
        if (!given) return LevelOfDetail::create({});
        return LevelOfDetail::create(
            {given->full_within_m, given->planar_within_m, given->hysteresis_m, given->vehicles_per_update});
    };
    return produce(detail, make, Maybe{settings});
}

camber_status camber_detail_enroll(camber_detail* detail, const camber_world* world,
                                   const camber_vehicle_id* ids, size_t count) {
    const auto enroll = [](LevelOfDetail& object, const World& home, World::Ids some) {
        // A stale id is refused before any other is enrolled.
        const auto stale = std::ranges::find_if(some, [&](VehicleId id) { return !home.contains(id); });
        if (stale != some.end()) return object.enroll(home, *stale);
        for (const VehicleId id : some) object.enroll(home, id);
        return Status{};
    };
    return call(enroll, detail, world, Many{ids, count});
}

camber_status camber_detail_release(camber_detail* detail, const camber_vehicle_id* ids, size_t count) {
    const auto release = [](LevelOfDetail& object, World::Ids some) {
        for (const VehicleId id : some) object.release(id);
    };
    return call(release, detail, Many{ids, count});
}

camber_status camber_detail_update(camber_detail* detail, camber_world* world,
                                   const camber_point2* points_of_interest_m, size_t count) {
    return call(&LevelOfDetail::update, detail, world, Many{points_of_interest_m, count});
}
