#pragma once

#include "camber/io/recording.h"
#include "columns.h"

// What a recording's file holds, before it is compressed. Both calls throw a `Refusal`.

namespace camber::io {

[[nodiscard]] ColumnWriter to_columns(const Recording& recording);
[[nodiscard]] Recording from_columns(const ColumnReader& columns);

}  // namespace camber::io
