#include "base/bytes.h"

#include <string>
#include <utility>

#include "camber/version.h"

namespace camber {

std::uint64_t checksum(std::span<const std::byte> bytes) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const std::byte byte : bytes) sum = (sum ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
    return sum;
}

ByteWriter::ByteWriter(const ByteKind& kind) {
    put(kind.mark);
    put(simulation_version);
}

std::vector<std::byte> ByteWriter::finish() {
    put(checksum(std::span(bytes_).first(size_)));
    bytes_.resize(size_);
    return std::move(bytes_);
}

ByteReader::ByteReader(const ByteKind& kind, std::span<const std::byte> bytes)
    : noun_(kind.noun), rest_(bytes) {
    std::uint64_t sum = 0;
    const bool has_room = bytes.size() >= kind.mark.size() + sizeof simulation_version + sizeof sum;
    if (!has_room || read<std::array<char, 4>>() != kind.mark) {
        refuse("is not in these bytes; use those that to_bytes gave");
    } else if (const auto version = read<std::uint32_t>(); version != simulation_version) {
        refuse("is of simulation version " + std::to_string(version) + ", and this is version " +
               std::to_string(simulation_version) + "; use the release of Camber that saved it");
    } else {
        std::memcpy(&sum, bytes.last(sizeof sum).data(), sizeof sum);
        rest_ = rest_.first(rest_.size() - sizeof sum);
        require(sum == checksum(bytes.first(bytes.size() - sizeof sum)));
    }
}

Status ByteReader::finish() {
    require(rest_.empty());
    return status_;
}

bool ByteReader::require(bool condition) {
    if (!condition && ok()) refuse("is damaged or cut short; use another copy");
    return ok();
}

bool ByteReader::require(const Status& status) {
    if (!status) refuse("is damaged: " + status.error().message);
    return ok();
}

void ByteReader::refuse(const std::string& complaint) {
    if (ok()) status_ = Error{ErrorCode::incompatible, "the " + std::string(noun_) + " " + complaint};
}

void ByteReader::take(void* value, std::size_t size) {
    if (require(size <= rest_.size())) {
        std::memcpy(value, rest_.data(), size);
        rest_ = rest_.subspan(size);
    } else {
        std::memset(value, 0, size);
    }
}

}  // namespace camber
