#include "camber/result.h"

#include <cstdio>
#include <cstdlib>

namespace camber {

void abort_with(const Error& error) {
    std::fprintf(stderr, "camber: %s\n", error.message.c_str());
    std::abort();
}

}  // namespace camber
