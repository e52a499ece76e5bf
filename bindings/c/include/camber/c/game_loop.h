#pragma once

// Fixed steps, blending, input, cameras and level of detail. Null settings take the defaults.

#include "camber/c/world.h"

// ---- Fixed steps

/// Turns frames of any length into steps of one length.
typedef struct camber_fixed_step camber_fixed_step;

/// Frame time beyond `max_frame_s` is dropped; try 0.25.
CAMBER_API camber_status camber_fixed_step_create(double step_s, double max_frame_s,
                                                  camber_fixed_step** clock);
/// Takes in a frame's time. Gives how many steps are now due, and the share to blend by after them.
CAMBER_API camber_status camber_fixed_step_advance(camber_fixed_step* clock, double frame_s, int32_t* steps,
                                                   float* share);

/// Poses between two steps, for drawing. A share of 0 gives `before`. `blended` may be either input.
CAMBER_API camber_status camber_blend_poses(const camber_pose* before, const camber_pose* after, size_t count,
                                            float share, camber_pose* blended);
CAMBER_API camber_status camber_blend_poses_2d(const camber_pose2* before, const camber_pose2* after,
                                               size_t count, float share, camber_pose2* blended);
/// One vehicle's wheels, in Camber's axes, put on its blended `body`.
CAMBER_API camber_status camber_blend_wheels(const camber_wheel* before, const camber_wheel* after,
                                             size_t count, float share, const camber_pose* body, float step_s,
                                             camber_wheel* blended);

// ---- Input

/// Turns keys and sticks into controls.
typedef struct camber_input_shaper camber_input_shaper;

typedef struct camber_player_input {
    float accelerate, brake, handbrake;  ///< 0 to 1.
    float steer;                         ///< -1 to 1; positive turns left.
} camber_player_input;

/// The defaults suit a keyboard. A time or a speed of 0 turns its effect off.
typedef struct camber_input_settings {
    float dead_zone;
    float steer_time_s;         ///< From the middle to full lock.
    float center_time_s;        ///< From full lock back to the middle.
    float pedal_time_s;         ///< For a pedal's whole travel.
    float half_lock_speed_mps;  ///< The lock is halved at this speed.
    uint8_t brake_reverses;     ///< Whether holding the brake stops the car and then backs it up.
} camber_input_settings;

CAMBER_API camber_status camber_default_input_settings(camber_input_settings* settings);
CAMBER_API camber_status camber_input_shaper_create(const camber_input_settings* settings,
                                                    camber_input_shaper** shaper);
/// Call once a step, not once a frame.
CAMBER_API camber_status camber_input_shaper_shape(camber_input_shaper* shaper,
                                                   const camber_player_input* input, float forward_speed_mps,
                                                   float dt_s, camber_controls* controls);

// ---- Cameras, which move once a frame. The first frame jumps to the target.

typedef struct camber_chase_camera camber_chase_camera;
typedef struct camber_top_down_camera camber_top_down_camera;

typedef struct camber_chase_settings {
    float distance_m, height_m, look_ahead_m, swing_lag_s, height_lag_s;
} camber_chase_settings;

/// Where a 3D camera stands and what it looks at, in Camber's axes.
typedef struct camber_shot {
    camber_point3 eye_m, target_m;
} camber_shot;

typedef struct camber_top_down_settings {
    float dead_zone_m;  ///< How far the target may stray before the camera moves.
    float lag_s;
    float height_m;    ///< Of the view, at rest.
    float zoom_out_s;  ///< The view grows by the distance that the car covers in this time.
    float zoom_lag_s;
} camber_top_down_settings;

/// A patch of ground to show.
typedef struct camber_view {
    camber_point2 center_m;
    float height_m;  ///< From the top of the screen to the bottom.
} camber_view;

CAMBER_API camber_status camber_default_chase_settings(camber_chase_settings* settings);
CAMBER_API camber_status camber_chase_camera_create(const camber_chase_settings* settings,
                                                    camber_chase_camera** camera);
CAMBER_API camber_status camber_chase_camera_follow(camber_chase_camera* camera, const camber_pose* car,
                                                    float dt_s, camber_shot* shot);

CAMBER_API camber_status camber_default_top_down_settings(camber_top_down_settings* settings);
CAMBER_API camber_status camber_top_down_camera_create(const camber_top_down_settings* settings,
                                                       camber_top_down_camera** camera);
CAMBER_API camber_status camber_top_down_camera_follow(camber_top_down_camera* camera,
                                                       const camber_point2* car_m, float speed_mps,
                                                       float dt_s, camber_view* view);
CAMBER_API camber_status camber_top_down_camera_follow_view(camber_top_down_camera* camera,
                                                            const camber_view* wanted, float dt_s,
                                                            camber_view* view);
/// The least view that shows every place with a margin around it, on a screen of that shape.
CAMBER_API camber_status camber_view_of_all(const camber_point2* places_m, size_t count,
                                            const camber_vec2* size_px, float margin_m, camber_view* view);

// ---- 2D screens

/// A window onto the ground, with the world's +x to the right and its +y toward the top.
typedef struct camber_screen {
    camber_vec2 size_px;
    camber_point2 center_m;
    float pixels_per_m;
    uint8_t y_down;  ///< Whether pixel rows count from the top.
} camber_screen;

typedef struct camber_sprite {
    camber_vec2 center_px;
    float rotation_rad;  ///< From the screen's x axis toward its y axis.
} camber_sprite;

/// The screen, with y down, that shows a view.
CAMBER_API camber_status camber_screen_for(const camber_view* view, const camber_vec2* size_px,
                                           camber_screen* screen);
/// `artwork_rad` is the way that the picture points: 0 is right, and π/2 is up.
CAMBER_API camber_status camber_to_sprites(const camber_screen* screen, const camber_pose2* poses,
                                           size_t count, float artwork_rad, camber_sprite* sprites);
CAMBER_API camber_status camber_from_screen(const camber_screen* screen, const camber_vec2* at_px,
                                            camber_point2* at_m);

// ---- Level of detail

/// Moves vehicles between `full`, `planar` and `bicycle` by their distance from points of interest.
typedef struct camber_detail camber_detail;

typedef struct camber_detail_settings {
    float full_within_m, planar_within_m;
    float hysteresis_m;  ///< How far past one of those a vehicle goes before it is simplified.
    uint32_t vehicles_per_update;
} camber_detail_settings;

CAMBER_API camber_status camber_default_detail_settings(camber_detail_settings* settings);
CAMBER_API camber_status camber_detail_create(const camber_detail_settings* settings, camber_detail** detail);
CAMBER_API camber_status camber_detail_enroll(camber_detail* detail, const camber_world* world,
                                              const camber_vehicle_id* ids, size_t count);
CAMBER_API camber_status camber_detail_release(camber_detail* detail, const camber_vehicle_id* ids,
                                               size_t count);
/// Call once a step.
CAMBER_API camber_status camber_detail_update(camber_detail* detail, camber_world* world,
                                              const camber_point2* points_of_interest_m, size_t count);
