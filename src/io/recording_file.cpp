// A recording's file: a line that names the format, and its columns in one Zstandard frame.

#include <fmt/format.h>
#include <zstd.h>

#include <charconv>
#include <memory>
#include <new>

#include "camber/io/save_file.h"
#include "recording_columns.h"
#include "source.h"

namespace camber {
namespace {

using io::Refusal;

constexpr std::string_view signature = "Camber recording, format ";
constexpr std::size_t longest_first_line = 40;
/// Bytes that do not compress grow a little.
constexpr std::size_t max_file_bytes = max_recording_bytes + max_recording_bytes / 128;

Refusal too_large() {
    return {
        {ErrorCode::limit_exceeded,
         fmt::format("a recording may hold at most {} MiB, and this one is larger; record fewer vehicles or "
                     "a shorter time",
                     max_recording_bytes >> 20)}};
}

/// Checks it, and returns its length.
std::size_t read_first_line(std::string_view start) {
    if (!start.starts_with(signature)) throw Refusal{{ErrorCode::file, "it is not a Camber recording"}};
    start = start.substr(0, longest_first_line);
    std::uint32_t version = 0;
    const char* end =
        std::from_chars(start.data() + signature.size(), start.data() + start.size(), version).ptr;
    const auto length = static_cast<std::size_t>(end - start.data());
    if (version == 0 || start.find('\n') != length) io::refuse_as_damaged("it has no format version");
    if (version > recording_format_version) {
        throw Refusal{
            {ErrorCode::incompatible,
             fmt::format("it is in format {}, and this release reads up to format {}; update Camber", version,
                         recording_format_version)}};
    }
    return length + 1;
}

Recording unpack(std::span<const std::byte> bytes) {
    bytes = bytes.subspan(read_first_line(io::as_text(bytes)));
    const unsigned long long size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size >= ZSTD_CONTENTSIZE_ERROR ||
        ZSTD_findFrameCompressedSize(bytes.data(), bytes.size()) != bytes.size()) {
        io::refuse_as_damaged("its length is wrong");
    }
    if (size > max_recording_bytes) throw too_large();
    // Left untouched, so that a false size costs no memory.
    const auto content = std::make_unique_for_overwrite<std::byte[]>(size);  // NOLINT(*-avoid-c-arrays)
    const std::size_t unpacked = ZSTD_decompress(content.get(), size, bytes.data(), bytes.size());
    if (unpacked != size) io::refuse_as_damaged(ZSTD_getErrorName(unpacked));
    return io::from_columns(io::ColumnReader({content.get(), unpacked}));
}

std::vector<std::byte> pack(const Recording& recording) {
    const io::ColumnWriter columns = io::to_columns(recording);
    const std::span<const std::byte> content = columns.bytes();
    if (content.size() > max_recording_bytes) throw too_large();

    const std::string line = fmt::format("{}{}\n", signature, recording_format_version);
    std::vector<std::byte> bytes(line.size() + ZSTD_compressBound(content.size()));
    std::byte* frame = std::ranges::copy(std::as_bytes(std::span(line)), bytes.data()).out;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    const std::size_t size =
        ZSTD_compress2(context.get(), frame, bytes.size() - line.size(), content.data(), content.size());
    if (ZSTD_isError(size) != 0) throw Refusal{{ErrorCode::file, ZSTD_getErrorName(size)}};
    return {bytes.data(), frame + size};
}

/// Puts a name before the message of a failure.
template <class Work>
auto about(const std::string& name, const Work& work) {
    auto result = io::catch_refusal(work);
    if (!result) result = Error{result.error().code, name + ": " + result.error().message};
    return result;
}

}  // namespace

Result<std::vector<std::byte>> to_bytes(const Recording& recording) {
    return about("the recording", [&] { return pack(recording); });
}

Result<Recording> parse_recording(std::span<const std::byte> bytes) {
    return about("the recording", [&] { return unpack(bytes); });
}

Status save_recording(const std::filesystem::path& file, const Recording& recording) {
    const Result<std::vector<std::byte>> bytes = to_bytes(recording);
    return bytes ? save_file(file, io::as_text(*bytes)) : bytes.error();
}

Result<Recording> load_recording(const std::filesystem::path& file) {
    // The start alone, so that a file of another kind is refused at once however large it is.
    const Result<std::string> start =
        io::catch_refusal([&] { return io::read_file(file, longest_first_line); });
    if (!start) return start.error();
    return about(file.string(), [&] {
        read_first_line(*start);
        std::error_code error;
        const std::uintmax_t size = std::filesystem::file_size(file, error);
        if (error) throw Refusal{{ErrorCode::file, "it is not an ordinary file"}};
        if (size > max_file_bytes) throw too_large();
        const std::string bytes = io::read_file(file, max_file_bytes);
        return unpack(std::as_bytes(std::span(bytes)));
    });
}

}  // namespace camber
