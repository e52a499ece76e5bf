#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "world/contacts/agenda.h"
#include "world/contacts/neighbors.h"
#include "world/contacts/party.h"
#include "world/contacts/touch.h"

namespace camber {

/// Two vehicles that were in contact in the last step.
struct Encounter {
    VehicleId first, second;
    TouchMemory memory{};
    /// They were put down deep inside each other, and pass through until they are clear.
    bool passing_through = false;

    [[nodiscard]] Couple couple() const { return {first.index, second.index}; }
};

/// Makes vehicles collide. It holds only working memory: what lasts is in the encounters.
///
/// Couples are solved in the order of their ids, and one is solved again only if a body of its own was
/// stirred. So no vehicle depends on others that it does not touch, through any chain.
class Crashes {
public:
    /// Before a step: changes the velocities of vehicles that would meet in it, and adds to their forces.
    void resolve(Roster& roster, const Obstacles& obstacles, std::vector<Encounter>& encounters, float dt_s,
                 Journal& journal);

    /// Takes those forces out again, where a step did not clear them.
    void withdraw_forces(Roster& roster) const;

    [[nodiscard]] Neighbors& neighbors() { return neighbors_; }

private:
    /// Two parties within reach of each other.
    struct Meeting {
        Meeting(std::uint32_t first_party, std::uint32_t second_party, const Encounter* last_step)
            : first(first_party), second(second_party), before(last_step) {}

        std::uint32_t first, second;
        const Encounter* before;
        std::int32_t touch = -1;
        bool passing_through = false;
        Blow blow{};
    };

    std::uint32_t party_of(const Roster& roster, std::uint32_t index, float dt_s);

    void reserve_for(const Roster& roster, std::vector<Encounter>& encounters);
    void gather(const Roster& roster, std::span<const Encounter> encounters, float dt_s);
    void look_for_touch(Meeting& meeting, float dt_s);
    void brace(const Roster& roster, const Obstacles& obstacles, std::uint32_t party, Vec3 lasting_n,
               float dt_s);
    void brace_the_pinned(const Roster& roster, const Obstacles& obstacles, float dt_s);
    void solve(int passes, float tolerance_mps);
    void follow_blows(const Roster& roster, const Obstacles& obstacles, float dt_s);
    bool rebound();
    bool wake_the_shaken(Roster& roster) const;
    Encounter conclude(const Roster& roster, const Meeting& meeting, Journal& journal);
    void pass_over(const Roster& roster, const Encounter& old);
    void remember(Roster& roster, std::vector<Encounter>& encounters, Journal& journal);
    void write_back(Roster& roster);

    Touch& touch_of(const Meeting& meeting) { return touches_[static_cast<std::size_t>(meeting.touch)]; }

    Neighbors neighbors_;
    std::vector<std::uint32_t> party_by_index_;  ///< Only what `parties_` confirms is valid.
    std::vector<Party> parties_;
    std::vector<Meeting> meetings_;
    std::vector<Touch> touches_;
    Agenda agenda_;  ///< Its bodies are the parties, and its links the touches.
    std::vector<Encounter> next_;
    std::vector<VehicleId> orphans_;
};

}  // namespace camber
