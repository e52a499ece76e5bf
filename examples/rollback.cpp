// Two players on a slow network, and a spectator who joins late. Each guesses what the others press, and
// simulates again when a guess turns out wrong. All end on the same bits as a game with no network.

#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <optional>
#include <random>
#include <vector>

#include "camber/world.h"

namespace {

constexpr float dt_s = 1.0f / 60;
constexpr std::size_t players = 2;
constexpr std::size_t max_guessed_ticks = 12;  // A peer that is further ahead waits.

struct Message {
    std::size_t player = 0;
    std::size_t tick = 0;
    camber::Controls controls{};
};

/// What each player has lately pressed. In tick 0, nobody presses anything.
class Inputs {
public:
    /// For a tick that has not been heard of, the guess is that the player kept on as before.
    [[nodiscard]] const camber::Controls& at(std::size_t player, std::size_t tick) const {
        return recent_[player][std::min(tick, newest_[player]) % kept_ticks];
    }
    /// A player's messages must come in order.
    void add(const Message& message) {
        newest_[message.player] = message.tick;
        recent_[message.player][message.tick % kept_ticks] = message.controls;
    }
    [[nodiscard]] std::size_t first_unknown_tick() const { return std::ranges::min(newest_) + 1; }

private:
    static constexpr std::size_t kept_ticks = 4 * max_guessed_ticks;
    std::array<std::array<camber::Controls, kept_ticks>, players> recent_{};
    std::array<std::size_t, players> newest_{};
};

/// All that a latecomer needs, besides the ground.
struct Welcome {
    std::vector<std::byte> world;
    std::size_t tick = 0;
    Inputs inputs{};
};

camber::World make_arena() {
    camber::World world;
    world.set_playfield(camber::Playfield{.min_m = {-25, -25}, .max_m = {25, 25}}).value();
    world.spawn({}, {.position_m = {-10, 0}, .speed_mps = 10}).value();
    world.spawn({}, {.position_m = {10, 0.5}, .heading_rad = camber::pi, .speed_mps = 10}).value();
    return world;
}

class Peer {
public:
    Peer() : world_(make_arena()), cars_(world_.vehicles()) {}

    explicit Peer(const Welcome& welcome) : inputs_(welcome.inputs), tick_(welcome.tick) {
        world_.restore(welcome.world).value();
        cars_ = world_.vehicles();
    }

    /// The world as of the last tick that rests on no guess.
    Welcome welcome() {
        go_back_to(std::min(tick_, inputs_.first_unknown_tick()));
        return {world_.to_bytes(), tick_, inputs_};
    }

    void receive(const Message& message) {
        if (message.controls != inputs_.at(message.player, message.tick)) go_back_to(message.tick);
        inputs_.add(message);
    }

    /// Steps up to `tick`, again if need be, or as near to it as may be guessed.
    void run_to(std::size_t tick) {
        for (; tick_ < std::min(tick, inputs_.first_unknown_tick() + max_guessed_ticks); ++tick_) {
            world_.save(snapshots_[tick_ % snapshots_.size()]);
            for (std::size_t player = 0; player < players; ++player) {
                world_.set_controls(cars_[player], inputs_.at(player, tick_)).value();
            }
            world_.step(dt_s).value();
        }
    }

    [[nodiscard]] std::size_t tick() const { return tick_; }
    [[nodiscard]] std::size_t ticks_undone() const { return ticks_undone_; }
    [[nodiscard]] const camber::World& world() const { return world_; }

private:
    void go_back_to(std::size_t tick) {
        if (tick >= tick_) return;
        world_.restore(snapshots_[tick % snapshots_.size()]).value();
        ticks_undone_ += tick_ - tick;
        tick_ = tick;
    }

    camber::World world_;
    std::vector<camber::VehicleId> cars_;
    Inputs inputs_;
    std::array<camber::Snapshot, max_guessed_ticks> snapshots_;  ///< Each is from before its tick.
    std::size_t tick_ = 0;                                       ///< The next to be stepped.
    std::size_t ticks_undone_ = 0;
};

/// Stands in for a connection. It keeps messages in order, and delays them by 50 to 150 ms.
class Link {
public:
    void send(const Message& message, std::size_t now) {
        queue_.push_back({message, now + 3 + random_() % 7});
    }

    std::optional<Message> next(std::size_t now) {
        if (queue_.empty() || queue_.front().due > now) return std::nullopt;
        const Message message = queue_.front().message;
        queue_.pop_front();
        return message;
    }

private:
    struct Packet {
        Message message;
        std::size_t due;
    };
    std::deque<Packet> queue_;
    std::minstd_rand random_;
};

/// Stands in for the players' thumbs.
Message press(std::size_t player, std::size_t tick) {
    const std::size_t mood = tick / (17 + 6 * player) % 5;
    return {
        player, tick, {.throttle = mood == 4 ? -1.0f : 1.0f, .steer = (static_cast<float>(mood) - 1) / 16}};
}

/// A host and a guest, who each play a car. The host passes all that it hears on to the spectator.
struct Match {
    Peer host, guest;
    std::optional<Peer> spectator;
    Link to_host, to_guest, to_spectator;

    void play(std::size_t now) {
        tell_host(press(0, now), now);
        to_guest.send(press(0, now), now);
        guest.receive(press(1, now));
        to_host.send(press(1, now), now);
    }

    void deliver(std::size_t now) {
        while (const auto message = to_host.next(now)) tell_host(*message, now);
        while (const auto message = to_guest.next(now)) guest.receive(*message);
        while (const auto message = to_spectator.next(now)) spectator->receive(*message);
    }

    void run_to(std::size_t tick) {
        host.run_to(tick);
        guest.run_to(tick);
        if (spectator) spectator->run_to(tick);
    }

    void tell_host(const Message& message, std::size_t now) {
        host.receive(message);
        if (spectator) to_spectator.send(message, now);
    }
};

}  // namespace

int main() {
    constexpr std::size_t ticks = 600;
    Match match;
    Peer offline;
    std::size_t crashes = 0;
    for (std::size_t now = 1; now < ticks + 30; ++now) {  // The last half second empties the links.
        if (now == ticks / 3) match.spectator.emplace(match.host.welcome());
        if (now < ticks) {
            match.play(now);
            for (std::size_t player = 0; player < players; ++player) offline.receive(press(player, now));
            offline.run_to(now + 1);
            crashes += offline.world().events().contacts.size();
        }
        match.deliver(now);
        match.run_to(offline.tick());
    }

    bool agree = crashes > 0;
    for (const Peer* peer : {&match.host, &match.guest, &*match.spectator}) {
        const std::uint64_t hash = peer->world().hash();
        std::printf("%016llx after undoing %zu ticks\n", static_cast<unsigned long long>(hash),
                    peer->ticks_undone());
        agree = agree && hash == offline.world().hash() && peer->ticks_undone() > 0;
    }
    return agree ? 0 : 1;
}
