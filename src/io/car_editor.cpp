// Changes settings in the text of a car file, and leaves the rest as its author typed it.

#include <fmt/format.h>

#include <algorithm>

#include "car_fields.h"
#include "toml_file.h"

namespace camber {
namespace io {
namespace {

class CarEditor {
public:
    explicit CarEditor(std::string_view text)
        : text_(text), newline_(text.find("\r\n") == std::string_view::npos ? "\n" : "\r\n") {
        if (!text_.empty() && !text_.ends_with('\n')) text_ += newline_;
    }

    [[nodiscard]] const std::string& text() const { return text_; }

    void add_axles(std::size_t count) {
        for (std::size_t a = 0; a < count; ++a) text_ += fmt::format("{0}[[axle]]{0}", newline_);
    }

    void set(std::optional<std::size_t> axle, std::string_view key, const std::string& value) {
        const Source source(car_kind, "car", text_);
        const toml::table document = parse_toml(source);
        const auto find = [&](const toml::table& table, std::string_view name) -> const toml::node* {
            const std::vector<Entry> entries = entries_of(source, table);
            const auto found = std::ranges::find(entries, name, &Entry::key);
            return found == entries.end() ? nullptr : found->value;
        };
        const toml::table& owner =
            axle ? *find(document, "axle")->as_array()->at(*axle).as_table() : document;
        const std::string_view name = table_of(key);
        const toml::node* table = name.empty() ? &owner : find(owner, name);
        const std::string dotted = fmt::format("{} = {}", key, value);
        const std::string plain = fmt::format("{} = {}", leaf_of(key), value);

        if (table == nullptr && !axle) {
            text_ += fmt::format("{0}[{1}]{0}{2}{0}", newline_, name, plain);
        } else if (table == nullptr) {
            add(owner, dotted, owner.source().begin.line);
        } else if (const toml::node* old = find(*table->as_table(), leaf_of(key))) {
            const std::size_t begin = offset_of(old->source().begin);
            text_.replace(begin, offset_of(old->source().end) - begin, value);
        } else if (table == &document) {
            add(document, plain, 0);
        } else if (owner.is_inline() && !table->as_table()->is_inline()) {
            add(owner, dotted, 0);
        } else {
            const char opening = text_[offset_of(table->source().begin)];
            add(*table->as_table(), opening == '[' || opening == '{' ? plain : dotted,
                table->source().begin.line);
        }
    }

private:
    /// A column counts characters, not bytes.
    [[nodiscard]] std::size_t offset_of(toml::source_position position) const {
        std::string_view rest = text_;
        for (std::size_t line = 1; line < position.line; ++line) take_line(rest);
        for (std::size_t column = 1; column < position.column && !rest.empty(); ++column) {
            rest.remove_prefix(1);
            while (!rest.empty() && (rest.front() & 0xC0) == 0x80) rest.remove_prefix(1);
        }
        return text_.size() - rest.size();
    }

    /// After the table's last plain entry or, if it has none, after `last_line`.
    void add(const toml::table& table, const std::string& assignment, toml::source_index last_line) {
        if (table.is_inline()) {
            text_.insert(offset_of(table.source().begin) + 1,
                         fmt::format(" {}{}", assignment, table.empty() ? " " : ","));
            return;
        }
        for (const auto& [key, node] : table) {
            if (!node.is_table() && !node.is_array_of_tables())
                last_line = std::max(last_line, node.source().end.line);
        }
        text_.insert(offset_of({last_line + 1, 1}), assignment + newline_);
    }

    std::string text_;
    std::string newline_;
};

std::string revise(const Source& source, const Car& revised) {
    const Result<Car> original = parse_car(source.text());
    if (!original) throw Refusal{original.error()};
    CarEditor editor(source.text());
    if (original->axles.empty()) editor.add_axles(revised.axles.size());
    const auto edit = [&](std::span<const Field> fields, std::optional<std::size_t> axle) {
        for (const Field& field : fields) {
            const std::string key = (axle ? axle_prefix(*axle) : "") + field.key;
            if (*get_field(*original, key) == *get_field(revised, key)) continue;
            const std::string value = toml_value(revised, key);
            if (!value.empty()) editor.set(axle, field.key, value);
        }
    };
    edit(car_fields(), std::nullopt);
    if (original->axles.empty() || original->axles.size() == revised.axles.size()) {
        for (std::size_t a = 0; a < revised.axles.size(); ++a) edit(axle_fields(), a);
    }
    // The editor takes nothing out, since it would have to guess which comments go too.
    const Result<Car> edited = parse_car(editor.text());
    return edited && *edited == revised ? editor.text() : to_toml(revised);
}

}  // namespace
}  // namespace io

Result<std::string> revise_car_file(const std::filesystem::path& file_or_name, const Car& revised) {
    if (const Result<Car> whole = complete(revised); !whole) return whole.error();
    return io::catch_refusal(
        [&] { return io::revise(io::Source::open(io::car_kind, file_or_name), revised); });
}

}  // namespace camber
