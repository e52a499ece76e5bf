#include "camber/levels/heightfield_file.h"

#include <fmt/format.h>
#include <png.h>

#include <algorithm>
#include <fstream>

#include "camber/vehicle.h"
#include "level_file.h"

namespace camber {
namespace io {
namespace {

/// One or three samples a pixel, of one or two bytes each, from the top row down.
struct Image {
    std::size_t columns = 0;
    std::size_t rows = 0;
    std::size_t channels = 0;
    std::size_t sample_bytes = 0;
    std::vector<png_byte> bytes{};

    [[nodiscard]] double sample(std::size_t index) const {
        return sample_bytes == 1 ? bytes[index] / 255.0
                                 : (256 * bytes[2 * index] + bytes[2 * index + 1]) / 65535.0;
    }

    /// From 0 to 1. The weights are those of Rec. 709, arranged so that a gray keeps its exact value.
    [[nodiscard]] double brightness(std::size_t column, std::size_t row) const {
        const std::size_t first = (row * columns + column) * channels;
        if (channels == 1) return sample(first);
        const double green = sample(first + 1);
        return green + 0.2126 * (sample(first) - green) + 0.0722 * (sample(first + 2) - green);
    }
};

class PngReader {
public:
    explicit PngReader(const std::filesystem::path& file)
        : file_(file),
          file_bytes_(checked_size(file, max_image_file_bytes)),
          stream_(file, std::ios::binary),
          png_(
              png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    Image read() {
        if (!stream_ || info_ == nullptr) refuse_file(file_, "cannot open it");
        attempt([&] {
            png_set_read_fn(png_, this, fetch);
            png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
            png_read_info(png_, info_);
        });
        Image image{.columns = png_get_image_width(png_, info_), .rows = png_get_image_height(png_, info_)};
        check_claimed_size(image);

        attempt([&] {
            png_set_expand(png_);
            png_set_strip_alpha(png_);
            png_set_interlace_handling(png_);
            png_read_update_info(png_, info_);
        });
        image.channels = png_get_channels(png_, info_);
        image.sample_bytes = png_get_bit_depth(png_, info_) / 8;
        const std::size_t row_bytes = png_get_rowbytes(png_, info_);
        image.bytes.resize(image.rows * row_bytes);
        std::vector<png_bytep> rows(image.rows);
        for (std::size_t row = 0; row < image.rows; ++row) rows[row] = &image.bytes[row * row_bytes];
        attempt([&] { png_read_image(png_, rows.data()); });
        return image;
    }

private:
    void check_claimed_size(const Image& image) const {
        const std::string size = fmt::format("the image is {} x {} pixels", image.columns, image.rows);
        if (std::min(image.columns, image.rows) < 2) refuse_file(file_, size + "; it must be at least 2 x 2");
        if (std::max(image.columns, image.rows) > max_heightfield_side) {
            refuse_file(file_, fmt::format("{}; the limit is {} on a side", size, max_heightfield_side),
                        ErrorCode::limit_exceeded);
        }
        constexpr std::size_t best_deflate_ratio = 1032;
        if (image.rows * png_get_rowbytes(png_, info_) / best_deflate_ratio > file_bytes_)
            refuse_file(file_,
                        fmt::format("{}, which {} bytes cannot hold; it is cut short", size, file_bytes_));
    }

    /// libpng reports a fault by a long jump, so `calls` must hold nothing that has a destructor.
    void attempt(const auto& calls) {
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp)
        if (setjmp(png_jmpbuf(png_)) != 0)
            refuse_file(file_, "this is not a whole, valid PNG image: " + fault_);
        calls();
    }

    static void fail(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->fault_ = message;
        png_longjmp(png, 1);
    }

    static void fetch(png_structp png, png_bytep bytes, std::size_t count) {
        std::ifstream& stream = static_cast<PngReader*>(png_get_io_ptr(png))->stream_;
        if (!stream.read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count)))
            png_error(png, "it is cut short");
    }

    std::filesystem::path file_;
    std::size_t file_bytes_;
    std::ifstream stream_;
    std::string fault_;
    png_structp png_;
    png_infop info_;
};

Heightfield read_heightfield(const std::filesystem::path& file, const HeightfieldOptions& options) {
    const auto [width_m, depth_m] = options.size_m;
    const auto [black_m, white_m] = options.height_m;
    for (const double side_m : {width_m, depth_m})
        check_option(file, "size_m", side_m, 0.001, max_coordinate_m);
    for (const double end_m : {black_m, white_m})
        check_option(file, "height_m", end_m, -max_coordinate_m, max_coordinate_m);

    const Image image = PngReader(file).read();
    Heightfield field{.columns = image.columns,
                      .rows = image.rows,
                      .cell_m = {width_m / static_cast<double>(image.columns - 1),
                                 depth_m / static_cast<double>(image.rows - 1)},
                      .origin_m = {-width_m / 2, -depth_m / 2, black_m},
                      .surfaces = {options.surface}};
    field.heights_m.reserve(image.columns * image.rows);
    for (std::size_t row = image.rows; row-- > 0;) {
        for (std::size_t column = 0; column < image.columns; ++column)
            field.heights_m.push_back(
                static_cast<float>((white_m - black_m) * image.brightness(column, row)));
    }
    return field;
}

}  // namespace
}  // namespace io

Result<Heightfield> load_heightfield(const std::filesystem::path& file, const HeightfieldOptions& options) {
    return io::catch_refusal([&] { return io::read_heightfield(file, options); });
}

}  // namespace camber
