#include "models/search_model.h"

#include "api/services/session_service.h"
#include "text/markdown_outline.h"
#include "text/unicode.h"

#include <QRegularExpression>

namespace mos {
namespace {

constexpr int maxResults = 30;

bool nameMatches(const QString &name, const QString &text)
{
    static const QRegularExpression between(R"([^\p{L}\p{M}\p{N}]+)");
    const QStringList nameWords = fold(name).split(between);
    const QStringList typedWords = fold(text).split(between, Qt::SkipEmptyParts);
    if (typedWords.isEmpty())
        return text.trimmed().isEmpty();
    return std::ranges::all_of(typedWords, [&](const QString &typed) {
        return std::ranges::any_of(nameWords, [&](const QString &word) { return word.startsWith(typed); });
    });
}

} // namespace

SearchModel::SearchModel(Backend &backend, std::vector<Command> commands, QObject *parent)
    : QAbstractListModel(parent), m_backend(backend),
      m_allCommands(std::move_iterator(commands.begin()), std::move_iterator(commands.end()))
{
    show({}, {});
    connect(backend.events(), &CoreEvents::forgotten, this, [this] { setText(m_text); });
}

int SearchModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_commands.size() + m_results.size() + m_grouped.size());
}

QVariant SearchModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid() || role != Qt::DisplayRole)
        return {};
    if (const Command *command = commandAt(index.row()))
        return command->name;
    const SearchResult &result = *resultAt(index.row());
    const QString &text = result.passage.text;
    return result.page ? text.section('\n', 0, 0) + ": " + withoutMarkup(text.section('\n', 1)) : text.simplified();
}

const SearchModel::Command *SearchModel::commandAt(int row) const
{
    if (const auto last = row - std::ssize(m_commands) - std::ssize(m_results);
        last >= 0 && last < std::ssize(m_grouped))
        return m_grouped[static_cast<size_t>(last)];
    return row >= 0 && row < std::ssize(m_commands) ? m_commands[static_cast<size_t>(row)] : nullptr;
}

const SearchResult *SearchModel::resultAt(int row) const
{
    const auto place = row - std::ssize(m_commands);
    return place >= 0 && place < std::ssize(m_results) ? &m_results[static_cast<size_t>(place)] : nullptr;
}

void SearchModel::setText(const QString &text)
{
    m_text = text;
    if (!m_busy)
        ask();
}

void SearchModel::addCommands(const std::vector<Command> &commands)
{
    m_allCommands.insert(m_allCommands.end(), commands.begin(), commands.end());
    if (!m_text.isEmpty())
        setText(m_text);
}

void SearchModel::ask()
{
    m_busy = true;
    const SearchRequest request{.scope = {}, .text = m_text, .limit = maxResults, .everywhere = true, .asTyped = true};
    m_backend.run(
        this, [request](Services &services) { return services.sessions().search(request); },
        [this, text = m_text](const Result<std::vector<SearchResult>> &results) {
            m_busy = false;
            show(text, results.valueOr({}));
            if (text != m_text)
                ask();
            emit answered(results ? QString() : results.error().message);
        });
}

void SearchModel::show(const QString &text, std::vector<SearchResult> results)
{
    beginResetModel();
    m_commands.clear();
    m_grouped.clear();
    for (const Command &command : m_allCommands) {
        if (command.group.isEmpty() && nameMatches(command.name, text))
            m_commands.push_back(&command);
        else if (!command.group.isEmpty() && !text.trimmed().isEmpty() &&
                 nameMatches(command.name + ' ' + command.note, text))
            m_grouped.push_back(&command);
    }
    m_results = std::move(results);
    m_typed = TypedWords(text);
    endResetModel();
}

} // namespace mos
