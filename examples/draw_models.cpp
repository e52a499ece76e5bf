// Drives one car through one maneuver in every model, and draws them side by side in models.svg.

#include <cstdio>
#include <fstream>
#include <iomanip>
#include <vector>

#include "camber/capability.h"
#include "camber/drawing.h"
#include "camber/io/car_file.h"
#include "camber/world.h"

namespace {

constexpr int rate_hz = 60;
constexpr int last_tick = 140;
constexpr int ticks_between_outlines = 20;
constexpr camber::Screen panel{.size_px = {290, 170}, .center_m = {19, 10}, .pixels_per_m = 6.3f};
constexpr float gap_px = 8;
constexpr float legend_px = 30;

struct Moment {
    camber::Sprite sprite;
    bool handbrake = false;
};

camber::Controls maneuver(int tick) {
    if (tick < 20) return {.throttle = 0.25f};
    if (tick < 40) return {.throttle = 0.25f, .steer = 0.5f};
    if (tick < 80) return {.throttle = 0.25f, .handbrake = 1, .steer = 0.5f};
    return {.throttle = 0.25f};
}

std::vector<Moment> drive(const camber::Car& car, camber::Model model) {
    camber::World world;
    const auto id = world.spawn(car, {.model = model, .speed_mps = 16}).value();
    std::vector<Moment> moments;
    for (int tick = 0; tick <= last_tick; ++tick) {
        const camber::Controls controls = maneuver(tick);
        moments.push_back(
            {camber::to_sprite(panel, camber::pose_2d(world, id).value()), controls.handbrake > 0});
        world.set_controls(id, controls);
        world.step(1.0f / rate_hz);
    }
    return moments;
}

void draw_outline(std::ostream& svg, const Moment& moment) {
    svg << "<use href='#car' class='" << (moment.handbrake ? "held" : "free") << "' transform='translate("
        << moment.sprite.center_px.x << ' ' << moment.sprite.center_px.y << ") rotate("
        << moment.sprite.rotation_rad * 180 / camber::pi << ")'/>\n";
}

void draw_panel(std::ostream& svg, camber::Model model, const std::vector<Moment>& moments,
                camber::Vec2 at_px) {
    svg << "<svg x='" << at_px.x << "' y='" << at_px.y << "' width='" << panel.size_px.x << "' height='"
        << panel.size_px.y << "'>\n<rect width='100%' height='100%' rx='6'/>\n<polyline points='";
    for (std::size_t i = 0; i < moments.size(); i += 4)
        svg << moments[i].sprite.center_px.x << ',' << moments[i].sprite.center_px.y << ' ';
    svg << "'/>\n";
    for (std::size_t i = 0; i < moments.size(); i += ticks_between_outlines) draw_outline(svg, moments[i]);
    svg << "<text x='96%' y='24' class='name'>" << camber::model_name(model) << "</text>\n</svg>\n";
}

void draw_legend(std::ostream& svg, float y_px) {
    svg << "<g transform='translate(0 " << y_px << ")'>\n";
    draw_outline(svg, {.sprite = {{24, 0}}});
    svg << "<text x='44' y='5'>every third of a second</text>\n";
    draw_outline(svg, {.sprite = {{244, 0}}, .handbrake = true});
    svg << "<text x='264' y='5'>handbrake on</text>\n<polyline points='400,-4 400,2 "
        << 400 + 10 * panel.pixels_per_m << ",2 " << 400 + 10 * panel.pixels_per_m << ",-4'/>\n<text x='"
        << 410 + 10 * panel.pixels_per_m << "' y='5'>10 m</text>\n</g>\n";
}

}  // namespace

int main() {
    const camber::Car car = camber::complete(camber::load_car("roadster").value()).value();
    const camber::Vec2 size_m = camber::footprint_size_m(car);
    const float nose_px = size_m.x / 2 * panel.pixels_per_m;
    const float side_px = size_m.y / 2 * panel.pixels_per_m;
    const camber::Vec2 pitch_px{panel.size_px.x + gap_px, panel.size_px.y + gap_px};

    // Middle tones on no background read on a light page and on a dark one.
    std::ofstream svg("models.svg");
    svg << std::fixed << std::setprecision(1) << "<svg xmlns='http://www.w3.org/2000/svg' width='"
        << 3 * pitch_px.x - gap_px << "' height='" << 3 * pitch_px.y + legend_px << "'>\n"
        << "<title>One handbrake turn in each of the nine models</title>\n"
           "<style>text{font:14px sans-serif;fill:#79818b} .name{font:bold 17px monospace;text-anchor:end} "
           "rect{fill:#888;fill-opacity:.1} polyline{fill:none;stroke:#79818b;stroke-width:1.2} "
           "use{fill-opacity:.35;stroke-width:1.3;stroke-linejoin:round} "
           ".free{fill:#2f81f7;stroke:#2f81f7} .held{fill:#e0700f;stroke:#e0700f}</style>\n"
        << "<defs><path id='car' d='M" << nose_px << " 0L" << nose_px / 2 << ' ' << side_px << 'H' << -nose_px
        << 'V' << -side_px << 'H' << nose_px / 2 << "Z'/></defs>\n";

    int index = 0;
    for (const camber::Model model : camber::all_models()) {
        const int column = index % 3;
        const int row = index++ / 3;
        draw_panel(svg, model, drive(car, model), {column * pitch_px.x, row * pitch_px.y});
    }
    draw_legend(svg, 3 * pitch_px.y + legend_px / 2);
    svg << "</svg>\n" << std::flush;
    std::puts(svg ? "wrote models.svg" : "cannot write models.svg in this folder");
    return svg ? 0 : 1;
}
