#include "car/car_bytes.h"

#include "car/field_table.h"

namespace camber {
namespace {

template <class Visit>
void for_each_member(Car& car, Visit visit) {
    const VisitTable visit_table = [&](std::string_view /*table*/, std::span<const Setting> settings) {
        for (const Setting& setting : settings) std::visit(visit, setting.member);
    };
    visit_tables(car, visit_table);
    for (Axle& axle : car.axles) visit_tables(axle, visit_table);
}

/// What a setting other than a choice stands for.
template <class Member>
auto& target_of(const Member& member) {
    if constexpr (std::is_pointer_v<Member>) {
        return *member;
    } else {
        return *member.member;
    }
}

}  // namespace

void write_car(ByteWriter& out, Car car) {
    out.put(static_cast<std::uint8_t>(car.axles.size()));
    for_each_member(car, [&]<class Member>(const Member& member) {
        if constexpr (std::is_same_v<Member, Choice>) {
            out.put(member.get(member.member));
        } else {
            out.put(target_of(member));
        }
    });
}

Car read_car(ByteReader& in) {
    Car car;
    if (const auto axles = in.read<std::uint8_t>(); in.require(axles <= max_axles)) car.axles.resize(axles);
    for_each_member(car, [&]<class Member>(const Member& member) {
        if constexpr (std::is_same_v<Member, Choice>) {
            const auto index = in.read<std::optional<int>>();
            if (index && in.require(*index >= 0 && *index < std::ssize(member.words))) {
                member.set(member.member, index);
            }
        } else {
            in.get(target_of(member));
        }
    });
    return car;
}

}  // namespace camber
