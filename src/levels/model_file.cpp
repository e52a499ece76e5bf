#include "model_file.h"

#include <assimp/BaseImporter.h>
#include <assimp/DefaultIOSystem.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <iterator>
#include <sstream>

namespace camber::io {
namespace {

/// A glTF file names its buffer by a URI, such as "my%20town.bin", which assimp takes for the file's name.
class UriFiles : public Assimp::IOSystem {
public:
    explicit UriFiles(const std::filesystem::path& file) : folder_(file.parent_path().string()) {}

    bool Exists(const char* path) const override { return files_.Exists(path); }
    char getOsSeparator() const override { return files_.getOsSeparator(); }
    void Close(Assimp::IOStream* stream) override { files_.Close(stream); }

    Assimp::IOStream* Open(const char* path, const char* mode) override {
        std::string name = path;
        if (Exists(path) || !name.starts_with(folder_)) return files_.Open(path, mode);
        for (std::size_t at = folder_.size(); at + 3 <= name.size(); ++at) {
            unsigned char byte = 0;
            const char* end = name.data() + at + 3;
            if (name[at] == '%' && std::from_chars(end - 2, end, byte, 16).ptr == end)
                name.replace(at, 3, 1, static_cast<char>(byte));
        }
        return files_.Open(name.c_str(), mode);
    }

private:
    std::string folder_;
    Assimp::DefaultIOSystem files_;
};

/// Left to itself, assimp offers a damaged file to dozens of other readers, and loses the cause.
void keep_one_reader(Assimp::Importer& importer, std::string_view name) {
    for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
        if (std::string_view(importer.GetImporterInfo(i)->mName).starts_with(name)) continue;
        Assimp::BaseImporter* reader = importer.GetImporter(i);
        importer.UnregisterLoader(reader);
        delete reader;
    }
}

/// OBJ has no end mark, so all that can show a cut is a last line that stops short.
bool stops_in_mid_line(const std::filesystem::path& file, std::size_t bytes) {
    std::string tail(std::min<std::size_t>(bytes, 4096), '\0');
    const auto length = static_cast<std::streamsize>(tail.size());
    std::ifstream(file, std::ios::binary).seekg(-length, std::ios::end).read(tail.data(), length);
    std::istringstream last_line(tail.substr(tail.find_last_of("\r\n") + 1));
    const std::vector<std::string> words(std::istream_iterator<std::string>(last_line), {});
    if (words.empty() || (words[0] != "v" && words[0] != "f")) return false;
    return words.size() < 4 || words.back().ends_with('/') ||
           std::ranges::count(words.back(), '/') < std::ranges::count(words[1], '/');
}

}  // namespace

Matrix to_engine_matrix(const EngineAxes& axes) {
    const Point3 x = to_engine(axes, Point3{1, 0, 0});
    const Point3 y = to_engine(axes, Point3{0, 1, 0});
    const Point3 z = to_engine(axes, Point3{0, 0, 1});
    return {x.x, y.x, z.x, 0, x.y, y.y, z.y, 0, x.z, y.z, z.z, 0, 0, 0, 0, 1};
}

ModelFile::ModelFile(const std::filesystem::path& file) {
    const std::size_t bytes = checked_size(file, max_model_file_bytes);
    const std::string extension = lowercase(file.extension().string());
    const bool is_obj = extension == ".obj";
    if (!is_obj && extension != ".gltf" && extension != ".glb")
        refuse_file(file, "a model must be a .gltf, .glb or .obj file; export it as one of these");
    if (is_obj && stops_in_mid_line(file, bytes))
        refuse_file(file, "the file is cut short, in the middle of its last line; export or copy it again");
    usual_up_ = is_obj ? Up::z : Up::y;

    importer_.SetIOHandler(new UriFiles(file));  // The importer owns it.
    keep_one_reader(importer_, is_obj ? "Wavefront" : "glTF2");
    if (importer_.ReadFile(file.string(), aiProcess_Triangulate) == nullptr || scene().mRootNode == nullptr) {
        refuse_file(file, fmt::format("this is not a whole, valid {} file: {}", is_obj ? "OBJ" : "glTF 2",
                                      importer_.GetErrorString()));
    }

    nodes_.push_back({scene().mRootNode, scene().mRootNode->mTransformation, 0});
    for (std::size_t parent = 0; parent < nodes_.size(); ++parent) {
        for (unsigned i = 0; i < nodes_[parent].node->mNumChildren; ++i) {
            const aiNode* child = nodes_[parent].node->mChildren[i];
            nodes_.push_back({child, nodes_[parent].to_file * Matrix(child->mTransformation), parent});
        }
    }
}

}  // namespace camber::io
