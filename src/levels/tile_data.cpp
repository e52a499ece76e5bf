#include "tile_data.h"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <string>
#include <string_view>

namespace camber::io {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// Of our libraries only assimp has a decoder, and Debian's build of it does not export that.
Bytes from_base64(const XmlFile& file, pugi::xml_node chunk) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text = chunk.text().get();
    std::erase_if(text, [](unsigned char c) { return c <= ' '; });
    const std::size_t count = text.find_last_not_of('=') + 1;
    if (text.size() % 4 != 0 || text.size() - count > 2 || text.find_first_not_of(digits) < count)
        file.refuse(chunk, "the layer's data is not whole, valid base64");
    Bytes bytes(count * 6 / 8);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const std::size_t bit = 8 * i;
        const std::size_t pair = digits.find(text[bit / 6]) << 6U | digits.find(text[bit / 6 + 1]);
        bytes[i] = static_cast<std::uint8_t>(pair >> (4 - bit % 6));
    }
    return bytes;
}

/// Reads zlib and gzip alike. True if the stream is sound and fills `bytes` exactly.
bool inflate_into(Bytes& bytes, Bytes& packed) {
    z_stream stream{};
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = bytes.data();
    stream.avail_out = static_cast<uInt>(bytes.size());
    constexpr int either_header = 32;
    if (inflateInit2(&stream, MAX_WBITS + either_header) != Z_OK) return false;
    const bool filled = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return filled;
}

/// Never unpacks more than the layer's stated size.
Bytes unpack(const XmlFile& file, pugi::xml_node data, Bytes packed, std::size_t size) {
    const std::string_view method = data.attribute("compression").value();
    if (method.empty()) return packed;
    if (method != "zlib" && method != "gzip" && method != "zstd")
        file.refuse(data, "the compression must be zlib, gzip or zstd");
    Bytes bytes(size);
    const bool filled = method == "zstd"
                            ? ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size
                            : inflate_into(bytes, packed);
    if (!filled) {
        file.refuse(
            data, fmt::format("the layer's {} data is damaged, or does not hold {} tiles", method, size / 4));
    }
    return bytes;
}

}  // namespace

std::vector<std::uint32_t> read_tiles(const XmlFile& file, pugi::xml_node data, pugi::xml_node chunk,
                                      std::size_t count) {
    std::vector<std::uint32_t> tiles;
    const std::string_view encoding = data.attribute("encoding").value();
    if (encoding == "csv") {
        for (std::string_view text = chunk.text().get(); !text.empty();)
            tiles.push_back(file.take<std::uint32_t>(chunk, text));
    } else if (encoding == "base64") {
        const Bytes bytes = unpack(file, data, from_base64(file, chunk), 4 * count);
        tiles.resize(bytes.size() / 4);
        for (std::size_t i = 0; i < 4 * tiles.size(); ++i)
            tiles[i / 4] |= std::uint32_t{bytes[i]} << (8 * (i % 4));
    } else if (encoding.empty()) {
        for (const pugi::xml_node tile : chunk.children("tile")) tiles.push_back(file.whole(tile, "gid"));
    } else {
        file.refuse(data, "the encoding must be csv or base64");
    }
    if (tiles.size() != count)
        file.refuse(chunk,
                    fmt::format("the layer holds {} tiles, and its size calls for {}", tiles.size(), count));
    return tiles;
}

}  // namespace camber::io
