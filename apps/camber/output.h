#pragma once

#include <filesystem>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "camber/io/recorder.h"
#include "camber/result.h"

namespace camber::cli {

inline void require(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message);
}

template <class T>
T require(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

/// Writes to standard output, and throws if not all of it arrives.
void print(std::string_view text);

/// Before any work: refuses a file that cannot be written, or is one of the inputs. An empty name passes.
void check_output(const std::filesystem::path& file, std::span<const std::string> inputs);

/// Writes beside the file and renames, so that a failure leaves an existing one as it was.
void save(const std::filesystem::path& file, std::string_view text);
/// Saves a full recording too, and then throws.
void save(const std::filesystem::path& file, const Recorder& recorder);

/// Users' text without the control characters that a terminal would obey.
[[nodiscard]] std::string printable(std::string_view text);

/// Rows of cells; the first holds the headings.
using Table = std::vector<std::vector<std::string>>;

/// `alignments` has a '<' or a '>' for each column.
[[nodiscard]] std::string aligned(const Table& table, std::string_view alignments);

/// One line of standard error that is redrawn in place, and only on a terminal.
class ProgressBar {
public:
    ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar();

    void show(double share_done);

private:
    bool on_terminal_;
    int shown_percent_ = -1;
};

}  // namespace camber::cli
