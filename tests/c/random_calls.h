#pragma once

#include <camber.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>
#include <map>
#include <string>
#include <tuple>
#include <typeindex>
#include <vector>

// Calls any function of the C API, with arguments that are often wrong.

namespace camber::test {

template <class T>
concept Handle = std::is_class_v<T> && !requires { sizeof(T); };

inline constexpr std::size_t array_size = 8;

/// Makes arguments. What one call writes, later ones read, so that many calls get past the first check.
class Arguments {
public:
    explicit Arguments(std::function<std::size_t()> random) : random_(std::move(random)) {}
    Arguments(const Arguments&) = delete;
    Arguments& operator=(const Arguments&) = delete;
    ~Arguments() {
        for (const void* handle : all_handles_) camber_destroy(handle);
    }

    std::size_t below(std::size_t limit) { return random_() % limit; }

    template <class T>
    T make() {
        if constexpr (std::is_floating_point_v<T>) {
            return rarely() ? wild<T>() : one_of<T>({0, 1.0f / 60, 0.25, 0.5});
        } else if constexpr (std::is_same_v<T, std::size_t>) {
            return rarely() ? one_of<T>({0, ~T{}}) : one_of<T>({1, 1, 3, 4, array_size});
        } else if constexpr (std::is_integral_v<T>) {
            return static_cast<T>(below(6)) - 1;
        } else {
            return rarely() ? nullptr : address_of<std::remove_pointer_t<T>>();
        }
    }

    /// Learns from the outputs of a call that succeeded.
    void finish(bool succeeded) {
        if (succeeded) {
            for (const auto& lesson : lessons_) lesson();
        }
        lessons_.clear();
        arrays_.clear();
    }

    template <class T>
    void teach(const T& value, std::size_t index) {
        std::memcpy(memory_of<T>().data() + index * sizeof(T), static_cast<const void*>(&value), sizeof(T));
    }

    template <Handle H>
    void adopt(H* handle) {
        handles_[typeid(H*)].push_back(handle);
        all_handles_.push_back(handle);
    }

private:
    bool rarely() { return below(12) == 0; }
    std::size_t mostly_first(std::size_t count) { return below(3) == 0 ? below(count) : 0; }

    template <class T>
    T one_of(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }

    template <class T>
    T wild() {
        using Limits = std::numeric_limits<T>;
        return one_of<T>(
            {-1, 3, 200, Limits::quiet_NaN(), Limits::infinity(), Limits::lowest(), Limits::denorm_min()});
    }

    void* any_handle() {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): a made-up handle.
        if (all_handles_.empty() || below(4) == 0) return reinterpret_cast<void*>(random_());
        return all_handles_[below(all_handles_.size())];
    }

    template <class T>
    std::vector<std::byte>& memory_of() {
        return memories_.try_emplace(typeid(T), array_size * sizeof(T)).first->second;
    }

    template <class T>
    T* new_array(std::size_t count = array_size) {
        return reinterpret_cast<T*>(arrays_.emplace_back(count * sizeof(T)).data());
    }

    template <class T>
    T* address_of() {
        using Plain = std::remove_const_t<T>;
        if constexpr (std::is_void_v<T>) {
            return any_handle();
        } else if constexpr (Handle<Plain>) {
            const std::vector<void*>& own = handles_[typeid(Plain*)];
            return static_cast<T*>(own.empty() || rarely() ? any_handle() : own[mostly_first(own.size())]);
        } else if constexpr (std::is_same_v<T, const char>) {
            return one_of({"roadster", "heron-park", "raycast", "mass_kg", "tires.size", "gearbox.ratios",
                           "tires.forward_curve", "assists.abs", "axle[99].track_m", "[[[[[[[[", "        ",
                           "\xff\xfe\n\"......"});
        } else {
            auto* array = new_array<Plain>();
            if constexpr (std::is_const_v<T>) {
                fill(array);
            } else {
                lessons_.emplace_back([this, array] { learn(array); });
            }
            return array;
        }
    }

    template <class T>
    void learn(T* array) {
        if constexpr (std::is_pointer_v<T> && Handle<std::remove_pointer_t<T>>) {
            adopt(array[0]);
        } else if constexpr (!std::is_same_v<T, camber_point2>) {  // Those of the scene make an outline.
            teach(array[0], mostly_first(array_size));
        }
    }

    template <class T>
    void fill(T* array) {
        std::memcpy(array, memory_of<T>().data(), array_size * sizeof(T));
        if (below(3) != 0) return;
        const std::size_t size = sizeof(T);
        const auto spoil = [&](auto value) {
            const std::size_t places = std::max(size / sizeof value, std::size_t{1});
            std::memcpy(reinterpret_cast<decltype(value)*>(array) + below(places), &value, sizeof value);
        };
        switch (below(3)) {
            case 0:
                spoil(wild<double>());
                break;
            case 1:
                spoil(wild<float>());
                break;
            default:
                spoil(static_cast<std::int32_t>(below(30)) - 3);
        }
    }

    // Nothing can check an address that is made up, so what holds addresses is not spoiled at random.

    template <class T>
    void fill(T** array) {
        for (std::size_t i = 0; i < array_size; ++i) array[i] = make<T*>();
    }
    std::uint32_t count_up_to(std::size_t most) {
        return rarely() ? ~0U : static_cast<std::uint32_t>(most - below(2));
    }

    void fill(camber_value* value) {
        *value = {make<std::int32_t>() + 2, count_up_to(3), make<double>(), make<const char*>(),
                  make<const double*>()};
    }
    void fill(camber_heightfield* field) {
        *field = {{},
                  {make<double>(), 1},
                  count_up_to(2),
                  count_up_to(4),
                  count_up_to(1),
                  make<const float*>(),
                  make<const camber_surface*>(),
                  make<const std::uint16_t*>()};
    }
    void fill(camber_mesh* mesh) {
        *mesh = {count_up_to(4),
                 count_up_to(2),
                 count_up_to(1),
                 make<const camber_point3*>(),
                 make<const std::uint32_t*>(),
                 make<const camber_surface*>(),
                 make<const std::uint16_t*>()};
    }
    void fill(camber_world_options* options) {
        options->gravity_mps2.z = -make<float>();
        options->ground = make<const camber_ground*>();
        options->simd = rarely() ? make<const char*>() : nullptr;
    }

    std::function<std::size_t()> random_;
    std::map<std::type_index, std::vector<void*>> handles_;
    std::vector<void*> all_handles_;
    std::map<std::type_index, std::vector<std::byte>> memories_;
    std::vector<std::vector<std::byte>> arrays_;
    std::vector<std::function<void()>> lessons_;
};

struct Function {
    std::string name;
    std::function<camber_status(Arguments&)> call;
    int successes = 0;
    int failures = 0;
};

template <class... Args>
Function function_of(const char* name, camber_status (*function)(Args...)) {
    // Braces make the arguments in order.
    return {name, [=](Arguments& arguments) {
                return std::apply(function, std::tuple{arguments.make<Args>()...});
            }};
}

inline std::vector<Function> all_functions() {
    return {
#include "functions.inc"
    };
}

/// A world with eight vehicles, and shapes that are good enough to build on.
inline const camber_world* set_scene(Arguments& arguments) {
    camber_world* world = nullptr;
    camber_car* car = nullptr;
    camber_world_create(nullptr, &world);
    camber_car_create(&car);
    arguments.adopt(world);
    arguments.adopt(car);
    for (std::uint32_t i = 0; i < array_size; ++i) {
        const camber_point2 corner_m{30 * std::cos(0.7 * i), 30 * std::sin(0.7 * i)};
        camber_spawn spawn;
        camber_default_spawn(&spawn);
        spawn.model = CAMBER_MODEL_FULL - static_cast<camber_model>(i);
        spawn.position_m = corner_m;
        camber_vehicle_id id{};
        camber_world_spawn(world, car, &spawn, 1, &id);
        arguments.teach(id, i);
        arguments.teach(corner_m, i);
        arguments.teach(camber_point3{corner_m.x, corner_m.y, 0}, i);
        arguments.teach(camber_track_point{corner_m, 5, 5}, i);
        arguments.teach(camber_wall{{}, corner_m, 0, 0, 0}, i);
        arguments.teach(camber_playfield{{-50, -50}, {50, 50}, 0}, i);
        arguments.teach(i % 3, i);
    }
    const std::array<camber_point2, 3> outline_m{{{0, 0}, {40, 0}, {0, 40}}};
    const camber_surface ice{0.1f, 0, 0};
    camber_zone_id zone{};
    camber_sensor_id sensor{};
    camber_world_add_zone(world, outline_m.data(), outline_m.size(), &ice, &zone);
    camber_world_add_sensor(world, outline_m.data(), outline_m.size(), 0, &sensor);
    arguments.teach(zone, 0);
    arguments.teach(sensor, 0);
    return world;
}

}  // namespace camber::test
