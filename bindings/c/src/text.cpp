// Cars and tracks as text. It needs camber::io, and only the calls that load touch a file.

#include "call.h"
#include "camber/io/car_file.h"
#include "camber/io/track_file.h"

using namespace camber;
using namespace camber::c;

namespace {

std::string_view to_text(std::span<const char> letters) { return {letters.data(), letters.size()}; }

std::filesystem::path to_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

}  // namespace

camber_status camber_bundled_cars(const char* const** names, size_t* count) {
    return produce(List{names, count}, [] {
        static const Names all(bundled_cars());
        return all.list();
    });
}

camber_status camber_car_bundled(const char* name, camber_car** car) {
    return produce(car, bundled_car, name);
}

camber_status camber_car_parse(const char* toml, size_t size, camber_car** car) {
    return produce(car, [](auto letters) { return parse_car(to_text(letters)); }, Many{toml, size});
}

camber_status camber_car_load(const char* path, camber_car** car) {
    return produce(car, [](std::string_view text) { return load_car(to_path(text)); }, path);
}

camber_status camber_car_to_toml(const camber_car* car, const char** toml) {
    const auto write = [](const Car& object) {
        thread_local std::string lent;
        lent = to_toml(object);
        return lent.c_str();
    };
    return produce(toml, write, car);
}

camber_status camber_bundled_tracks(const char* const** names, size_t* count) {
    return produce(List{names, count}, [] {
        static const Names all(bundled_tracks());
        return all.list();
    });
}

camber_status camber_track_bundled(const char* name, camber_track** track) {
    return produce(track, bundled_track, name);
}

camber_status camber_track_parse(const char* csv, size_t size, camber_track** track) {
    return produce(track, [](auto letters) { return parse_track(to_text(letters)); }, Many{csv, size});
}

camber_status camber_track_load(const char* path, camber_track** track) {
    return produce(track, [](std::string_view text) { return load_track(to_path(text)); }, path);
}
