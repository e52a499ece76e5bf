#pragma once

#include <cstddef>

#include "models/body.h"

namespace camber {

/// Where a model's records lie in a block, in this order:
///
///     Common (Rigid, BodyState, Pedals), State, AxleState..., Tuning, AxleTuning...
///
/// So a vehicle's whole state is one run of rows, from its `BodyState` up to its `Tuning`.
struct Layout {
    static constexpr std::size_t first_state_row = rows_of<Rigid>;
    static constexpr std::size_t model_state_row = rows_of<Common>;

    std::size_t axles = 0;  ///< Zero for a model whose records are the same for any number.
    std::size_t tuning_row = 0;
    std::size_t rows = 0;

    bool operator==(const Layout&) const = default;
};

/// A model names its records in a struct derived from this one, and leaves out those it has no use for.
struct NoRecords {
    template <class T>
    struct State {};
    template <class T>
    struct AxleState {};
    template <class T>
    struct Tuning {};
    template <class T>
    struct AxleTuning {};
};

template <class Records>
[[nodiscard]] constexpr Layout layout_of(std::size_t car_axles) {
    constexpr std::size_t axle_state_rows = rows_of<Records::template AxleState>;
    constexpr std::size_t axle_tuning_rows = rows_of<Records::template AxleTuning>;
    const std::size_t axles = axle_state_rows + axle_tuning_rows > 0 ? car_axles : 0;
    const std::size_t tuning_row =
        Layout::model_state_row + rows_of<Records::template State> + axles * axle_state_rows;
    return {axles, tuning_row, tuning_row + rows_of<Records::template Tuning> + axles * axle_tuning_rows};
}

/// A model's records, laid over a column. T is `Lane` or `Cell`.
template <class Records, class T>
class View {
public:
    using State = typename Records::template State<T>;
    using AxleState = typename Records::template AxleState<T>;
    using Tuning = typename Records::template Tuning<T>;
    using AxleTuning = typename Records::template AxleTuning<T>;

    View(Column column, const Layout& layout)
        : column_(column), axles_(layout.axles), tuning_row_(layout.tuning_row) {}

    [[nodiscard]] std::size_t axles() const { return axles_; }
    [[nodiscard]] Rigid<T>& rigid() const { return column_.at<Common<T>>(0).rigid; }
    [[nodiscard]] BodyState<T>& body() const { return column_.at<Common<T>>(0).body; }
    [[nodiscard]] Pedals<T>& pedals() const { return column_.at<Common<T>>(0).pedals; }
    [[nodiscard]] State& state() const { return column_.at<State>(Layout::model_state_row); }
    [[nodiscard]] Tuning& tuning() const { return column_.at<Tuning>(tuning_row_); }

    [[nodiscard]] AxleState& state(std::size_t axle) const {
        return column_.at<AxleState>(Layout::model_state_row + rows<State> + axle * rows<AxleState>);
    }
    [[nodiscard]] AxleTuning& tuning(std::size_t axle) const {
        return column_.at<AxleTuning>(tuning_row_ + rows<Tuning> + axle * rows<AxleTuning>);
    }

private:
    template <class Record>
    static constexpr std::size_t rows = sizeof(Record) / sizeof(Row);

    Column column_;
    std::size_t axles_;
    std::size_t tuning_row_;
};

}  // namespace camber
