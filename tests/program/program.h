#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "support/files.h"

namespace camber::test {

struct Outcome {
    int status = 0;
    std::string out{};
    std::string err{};
};

/// Runs the real program, in a folder that is empty but for what the test puts there.
class Program : public testing::Test {
protected:
    /// `arguments` may end in a pipe or a redirection.
    [[nodiscard]] Outcome camber(const std::string& arguments) const {
        std::ostringstream command;
        command << "cd " << folder.path() << " && { '" CAMBER_PROGRAM_FILE "' " << arguments
                << "; } >out 2>err";
        const int status = std::system(command.str().c_str());  // NOLINT(bugprone-command-processor)
        return {WEXITSTATUS(status), read("out"), read("err")};
    }

    /// Standard output of a command that must succeed in silence.
    [[nodiscard]] std::string output_of(const std::string& arguments) const {
        const Outcome outcome = camber(arguments);
        EXPECT_EQ(outcome.status, 0) << arguments;
        EXPECT_EQ(outcome.err, "") << arguments;
        return outcome.out;
    }

    /// Standard error of a command that must fail with no output.
    [[nodiscard]] std::string error_of(const std::string& arguments) const {
        const Outcome outcome = camber(arguments);
        EXPECT_NE(outcome.status, 0) << arguments;
        EXPECT_EQ(outcome.out, "") << arguments;
        return outcome.err;
    }

    [[nodiscard]] std::string read(const std::string& name) const { return read_file(folder.path() / name); }

    ScratchFolder folder;
};

}  // namespace camber::test
