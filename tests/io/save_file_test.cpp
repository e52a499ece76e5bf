#include "camber/io/save_file.h"

#include "support/files.h"

namespace camber::test {
namespace {

namespace fs = std::filesystem;

TEST(SaveFile, KeepsAPrivateFilePrivateAndALinkALink) {
    const ScratchFolder folder;
    const fs::path file = folder.path() / "file";
    constexpr fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
    folder.write("file", "old");
    fs::permissions(file, own);
    fs::create_symlink(file, folder.path() / "link");
    EXPECT_TRUE(save_file(folder.path() / "link", "new"));
    EXPECT_EQ(read_file(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), own);
}

TEST(SaveFile, LeavesAReadOnlyFileAlone) {
    const ScratchFolder folder;
    folder.write("file", "old");
    fs::permissions(folder.path() / "file", fs::perms::owner_read);
    EXPECT_THAT(message_of(save_file(folder.path() / "file", "new")), mentions("read-only"));
    EXPECT_EQ(read_file(folder.path() / "file"), "old");
}

}  // namespace
}  // namespace camber::test
