#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "xml_file.h"

namespace camber::io {

/// The `count` tiles of a layer's <data> or of one <chunk> in it, row after row, with their flip bits.
[[nodiscard]] std::vector<std::uint32_t> read_tiles(const XmlFile& file, pugi::xml_node data,
                                                    pugi::xml_node chunk, std::size_t count);

}  // namespace camber::io
