#include "agents/hermes/config_edit.h"

#include "text/frontmatter.h"

#include <QRegularExpression>

#include <yaml-cpp/yaml.h>

#include <algorithm>

namespace mos {
namespace {

struct Entry
{
    YAML::Node key;
    YAML::Node value;
};

// The last of that name, which is the one that Hermes's parser keeps.
std::optional<Entry> entryOf(const YAML::Node &map, const std::string &name)
{
    std::optional<Entry> found;
    if (!map.IsMap())
        return found;
    for (const auto &pair : map) {
        if (pair.first.IsScalar() && pair.first.Scalar() == name)
            found.emplace(Entry{pair.first, pair.second});
    }
    return found;
}

Result<YAML::Node> parse(const QByteArray &yaml)
{
    // Hermes's parser ends a line there, and ours does not.
    if (yaml.count('\r') != yaml.count("\r\n"))
        return invalidInput(QObject::tr("it has lines that end in a lone carriage return; save it with LF or CRLF"));
    try {
        const YAML::Node root = YAML::Load(yaml.toStdString());
        if (!root.IsMap() && !root.IsNull())
            return invalidInput(QObject::tr("it is not a YAML mapping"));
        return root;
    } catch (const YAML::Exception &failure) {
        return invalidInput(
            QObject::tr("it is not valid YAML (line %1: %2)").arg(failure.mark.line + 1).arg(failure.msg.c_str()));
    }
}

QString providerIn(const YAML::Node &root)
{
    const auto memory = entryOf(root, "memory");
    const auto provider = memory ? entryOf(memory->value, "provider") : std::nullopt;
    return provider && provider->value.IsScalar() ? QString::fromStdString(provider->value.Scalar()).trimmed()
                                                  : QString();
}

// Every value outside `skipped`, with its path.
void listOthers(const YAML::Node &node, const std::string &skipped, const std::string &path,
                std::vector<std::string> &values)
{
    constexpr size_t maxPathLength = 2000; // an alias can contain itself
    if (path == skipped || path.size() > maxPathLength)
        return;
    if (node.IsScalar())
        values.push_back(path + '=' + node.Scalar());
    size_t index = 0;
    for (const auto &child : node) {
        if (node.IsMap())
            listOthers(child.second, skipped, path + '/' + child.first.Scalar(), values);
        else
            listOthers(child, skipped, path + '/' + std::to_string(index++), values);
    }
}

bool differsOnlyIn(const std::string &path, const YAML::Node &before, const QByteArray &edited)
{
    const auto after = parse(edited);
    if (!after)
        return false;
    std::vector<std::string> was;
    std::vector<std::string> is;
    listOthers(before, path, {}, was);
    listOthers(*after, path, {}, is);
    return was == is;
}

bool setsOnlyProvider(const YAML::Node &before, const QByteArray &edited, const QString &provider)
{
    return differsOnlyIn("/memory/provider", before, edited) && providerIn(*parse(edited)) == provider;
}

QByteArray newlineOf(const QByteArray &yaml)
{
    return yaml.contains("\r\n") ? "\r\n" : "\n";
}

qsizetype offsetIn(const QByteArray &yaml, const YAML::Node &node)
{
    return node.Mark().pos + (yaml.startsWith("\xef\xbb\xbf") ? 3 : 0);
}

// The lines of a key at the margin, without the comments and blank lines that follow them.
QByteArray linesFrom(const QByteArray &yaml, qsizetype start)
{
    static const QRegularExpression lines(R"(\A.*\n?(?:(?:[ \t\r]*\n|#.*\n)*+(?:[ \t]+\S|- |[]}]).*\n?)*+)");
    return yaml.mid(start, lines.match(QString::fromLatin1(yaml.mid(start))).capturedLength());
}

// `block` may be empty, and may lack its last line end.
TextEdit editToPlaceModel(const QByteArray &yaml, const YAML::Node &root, QByteArray block)
{
    const auto model = entryOf(root, "model");
    const qsizetype start = model ? offsetIn(yaml, model->key) : yaml.size();
    const QByteArray removed = linesFrom(yaml, start);
    if (!block.isEmpty() && !block.endsWith('\n'))
        block += newlineOf(yaml);
    if (!model && !yaml.isEmpty() && !yaml.endsWith('\n'))
        block.prepend(newlineOf(yaml));
    return {start, removed, block};
}

class Editor
{
public:
    Editor(const QByteArray &yaml, const QString &provider)
        : m_yaml(yaml), m_newline(newlineOf(yaml)), m_value(provider.contains(QRegularExpression("\\A[\\w.-]+\\z"))
                                                                ? provider.toUtf8()
                                                                : '\'' + provider.toUtf8().replace('\'', "''") + '\'')
    {}

    [[nodiscard]] TextEdit edit(const YAML::Node &root) const
    {
        const auto memory = entryOf(root, "memory");
        if (!memory && root.Style() == YAML::EmitterStyle::Flow)
            return insertIntoFlow(root, "memory: {provider: " + m_value + '}');
        if (!memory) {
            const QByteArray lead = m_yaml.isEmpty() || m_yaml.endsWith('\n') ? QByteArray() : m_newline;
            return {m_yaml.size(), {}, lead + "memory:" + m_newline + "  provider: " + m_value + m_newline};
        }
        if (const auto provider = entryOf(memory->value, "provider"))
            return replaceValue(provider->key, ' ' + m_value);
        if (!memory->value.IsMap())
            return replaceValue(memory->key, " {provider: " + m_value + '}');
        if (memory->value.Style() == YAML::EmitterStyle::Flow)
            return insertIntoFlow(memory->value, "provider: " + m_value);
        const QByteArray indent(memory->value.begin()->first.Mark().column, ' ');
        return {
            m_yaml.indexOf('\n', offsetIn(m_yaml, memory->key)) + 1, {}, indent + "provider: " + m_value + m_newline};
    }

private:
    [[nodiscard]] TextEdit replaceValue(const YAML::Node &key, const QByteArray &text) const
    {
        static const QRegularExpression scalar(R"(\A[ \t]*(?:"[^"\n]*"|'[^'\n]*'|[^\s#,}](?:[^\s,}]| (?=[^\s#]))*))");
        const qsizetype start = m_yaml.indexOf(':', offsetIn(m_yaml, key)) + 1;
        const qsizetype length = scalar.match(QString::fromLatin1(m_yaml.mid(start, 1000))).capturedLength();
        return {start, m_yaml.mid(start, length), text};
    }

    [[nodiscard]] TextEdit insertIntoFlow(const YAML::Node &map, const QByteArray &text) const
    {
        return {m_yaml.indexOf('{', offsetIn(m_yaml, map)) + 1, {}, map.size() == 0 ? text : text + ", "};
    }

    const QByteArray &m_yaml;
    QByteArray m_newline;
    QByteArray m_value;
};

} // namespace

Result<QString> configuredProvider(const QByteArray &yaml)
{
    const auto root = parse(yaml);
    if (!root)
        return root.error();
    return providerIn(*root);
}

Result<TextEdit> editToSetProvider(const QByteArray &yaml, const QString &provider)
{
    const auto root = parse(yaml);
    if (!root)
        return root.error();
    TextEdit edit = Editor(yaml, provider).edit(*root);
    if (!setsOnlyProvider(*root, edit.appliedTo(yaml), provider)) {
        return invalidInput(QObject::tr("memory.provider cannot be changed without touching anything else; set it to "
                                        "\"%1\" by hand and try again")
                                .arg(provider));
    }
    return edit;
}

Result<QByteArray> restoreProvider(const QByteArray &yaml, const TextEdit &edit, const QString &previous)
{
    const auto root = parse(yaml);
    if (!root)
        return root.error();
    for (qsizetype at = yaml.indexOf(edit.inserted); at >= 0 && !edit.inserted.isEmpty();
         at = yaml.indexOf(edit.inserted, at + 1)) {
        QByteArray restored = TextEdit{at, edit.inserted, edit.removed}.appliedTo(yaml);
        if (setsOnlyProvider(*root, restored, previous))
            return restored;
    }
    const auto fresh = editToSetProvider(yaml, previous);
    if (!fresh)
        return fresh.error();
    return fresh->appliedTo(yaml);
}

Result<TextEdit> editToSetModel(const QByteArray &yaml, const QList<std::pair<QString, QString>> &fields)
{
    const auto root = parse(yaml);
    if (!root)
        return root.error();
    QByteArray block = "model:";
    for (const auto &[name, value] : fields) {
        if (value.contains(u"${"))
            return invalidInput(QObject::tr("Hermes would read model.%1 as the name of a variable").arg(name));
        block += newlineOf(yaml) + "  " + frontmatterLine(name, value).toUtf8();
    }
    TextEdit edit = editToPlaceModel(yaml, *root, block);
    const QByteArray edited = edit.appliedTo(yaml);
    const auto model = differsOnlyIn("/model", *root, edited) ? entryOf(*parse(edited), "model") : std::nullopt;
    if (!model || std::ssize(fields) != static_cast<qsizetype>(model->value.size()) || !edit.removed.isValidUtf8())
        return invalidInput(QObject::tr("its model cannot be changed without touching anything else"));
    return edit;
}

Result<QByteArray> restoreModel(const QByteArray &yaml, const TextEdit &edit)
{
    const auto root = parse(yaml);
    if (!root)
        return root.error();
    const TextEdit anew = editToPlaceModel(yaml, *root, edit.removed);
    const TextEdit back{anew.offset + anew.removed.size() - edit.inserted.size(), edit.inserted, edit.removed};
    const bool isAsLeft = back.offset >= 0 && anew.removed.trimmed() == edit.inserted.trimmed() &&
                          yaml.mid(back.offset).startsWith(edit.inserted);
    for (const TextEdit &each : {isAsLeft ? back : anew, anew}) {
        if (QByteArray restored = each.appliedTo(yaml); differsOnlyIn("/model", *root, restored))
            return restored;
    }
    return invalidInput(QObject::tr("its model cannot be changed without touching anything else"));
}

Error configError(const QString &path, const Error &cause)
{
    return invalidInput(QObject::tr("%1 was left as it is: %2.").arg(path, cause.message));
}

} // namespace mos
