// Prints the scene's hashes, so that builds by different compilers can be compared.

#include <cinttypes>
#include <cstdio>

#include "../scene.h"

int main() {
    using namespace camber::test;
    const std::vector<Actor> actors = cast();
    for (const Course course : {Course::slope, Course::track}) {
        std::printf("%016" PRIx64 "\n", play(actors, {.ground = make_ground(course)}).world_hash);
    }
}
