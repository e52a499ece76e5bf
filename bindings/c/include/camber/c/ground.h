#pragma once

// Tracks, and what vehicles stand on. Neither ever changes, and each copies the arrays that it is made from.

#include "camber/c/base.h"

// ---- Tracks

/// A closed, level circuit.
typedef struct camber_track camber_track;

typedef struct camber_track_point {
    camber_point2 position_m;
    float right_width_m, left_width_m;
} camber_track_point;

CAMBER_API camber_status camber_default_track_point(camber_track_point* point);

/// The points go once around, in the direction of travel.
CAMBER_API camber_status camber_track_create(const camber_track_point* points, size_t count,
                                             camber_track** track);
/// The points last as long as the track.
CAMBER_API camber_status camber_track_points(const camber_track* track, const camber_track_point** points,
                                             size_t* count);
CAMBER_API camber_status camber_track_on_road(const camber_track* track, const camber_point2* places_m,
                                              size_t count, uint8_t* on_road);

// The rest of this section is there only in a library that is built with CAMBER_IO.
CAMBER_API camber_status camber_bundled_tracks(const char* const** names, size_t* count);
CAMBER_API camber_status camber_track_bundled(const char* name, camber_track** track);
/// From the text of a CSV file, which need not end in a zero.
CAMBER_API camber_status camber_track_parse(const char* csv, size_t size, camber_track** track);
/// From a file; where there is none, the bundled track of that name.
CAMBER_API camber_status camber_track_load(const char* path, camber_track** track);

// ---- Ground

typedef struct camber_ground camber_ground;

typedef struct camber_surface {
    float friction;    ///< Multiplies the grip of whatever stands on it.
    float drag_per_s;  ///< The rate at which the speed of what stands on it decays.
    uint64_t tag;      ///< Yours; wheels report it.
} camber_surface;

/// Endless, through (0, 0, height).
typedef struct camber_plane {
    float slope_rad;  ///< It rises toward +x.
    double height_m;
    camber_surface surface;
} camber_plane;

typedef struct camber_heightfield {
    camber_point3 origin_m;  ///< Where the first height would be if it were zero.
    camber_point2 cell_m;    ///< From one height to the next.
    uint32_t columns, rows;  ///< Heights along x, and along y.
    uint32_t surface_count;
    const float* heights_m;          ///< Row after row, from the least x and y.
    const camber_surface* surfaces;  ///< With none, all is road.
    const uint16_t* cell_surfaces;   ///< An index for each cell, row after row. Null takes the first.
} camber_heightfield;

/// Any triangles, in any number of layers and either winding.
typedef struct camber_mesh {
    uint32_t vertex_count, triangle_count, surface_count;
    const camber_point3* vertices_m;
    const uint32_t* triangles;          ///< Three indices of vertices for each.
    const camber_surface* surfaces;     ///< With none, all is road.
    const uint16_t* triangle_surfaces;  ///< An index for each triangle. Null takes the first.
} camber_mesh;

typedef struct camber_ground_sample {
    double height_m;
    camber_vec3 normal;
    camber_surface surface;
    uint8_t found;  ///< 0 beyond the edge of a heightfield or a mesh, or under all its layers.
} camber_ground_sample;

CAMBER_API camber_status camber_default_surface(camber_surface* surface);
CAMBER_API camber_status camber_default_plane(camber_plane* plane);
CAMBER_API camber_status camber_default_heightfield(camber_heightfield* field);

CAMBER_API camber_status camber_ground_plane(const camber_plane* plane, camber_ground** ground);
/// A circuit at z = 0 in an endless field. A null surface takes the default.
CAMBER_API camber_status camber_ground_track(const camber_track* track, const camber_surface* road,
                                             const camber_surface* grass, camber_ground** ground);
CAMBER_API camber_status camber_ground_heightfield(const camber_heightfield* field, camber_ground** ground);
CAMBER_API camber_status camber_ground_mesh(const camber_mesh* mesh, camber_ground** ground);

/// The top layer at each place; or, unless `below_m` is null, the top one that is not above its entry there.
CAMBER_API camber_status camber_ground_at(const camber_ground* ground, const camber_point2* places_m,
                                          const double* below_m, size_t count, camber_ground_sample* samples);

/// Lends a plane or a track as bytes. Of any other ground they are only a digest, which cannot be read back.
CAMBER_API camber_status camber_ground_to_bytes(const camber_ground* ground, const uint8_t** bytes,
                                                size_t* size);
CAMBER_API camber_status camber_ground_from_bytes(const uint8_t* bytes, size_t size, camber_ground** ground);
