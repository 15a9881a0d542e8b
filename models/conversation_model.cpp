#include "models/conversation_model.h"

#include "agents/agent_registry.h"
#include "text/markdown_fences.h"

#include <QRegularExpression>

namespace mos {
namespace {

constexpr qsizetype maxPartLength = 3000;
constexpr size_t maxToolsInRow = 8;

QString speakerOf(const Message &message, const Conversation &conversation)
{
    if (const QString &client = conversation.session.header.client; message.role != Role::User)
        return client.isEmpty() ? ConversationModel::tr("Assistant") : titleOfClient(client);
    if (conversation.session.automated)
        return ConversationModel::tr("Task");
    if (!message.author.isEmpty())
        return message.author;
    return conversation.withOwner ? ConversationModel::tr("You") : conversation.session.header.scope.user;
}

std::vector<ConversationRow> rowsOf(const Conversation &conversation)
{
    std::vector<ConversationRow> rows;
    for (const Message &message : conversation.messages) {
        if (message.role == Role::ToolCall || message.role == Role::Tool) {
            if (rows.empty() || !rows.back().isTools() ||
                (rows.back().tools.size() >= maxToolsInRow && message.role == Role::ToolCall) ||
                rows.back().tools.size() >= 2 * maxToolsInRow)
                rows.push_back({message.id, 0, true, Role::ToolCall, {}, message.time, {}});
            ConversationRow &row = rows.back();
            row.tools.push_back(message);
            row.markdown +=
                (message.role == Role::ToolCall ? ConversationModel::tr("Call") : ConversationModel::tr("Output")) +
                "\n\n" + fenced(message.text, message.text.startsWith('{') ? "json" : "") + "\n\n";
            continue;
        }
        const QStringList parts = splitMarkdown(message.text, maxPartLength);
        for (int part = 0; part < parts.size(); ++part) {
            rows.push_back({message.id,
                            part,
                            part == parts.size() - 1,
                            message.role,
                            speakerOf(message, conversation),
                            message.time,
                            parts[part],
                            {},
                            part == 0 ? conversation.injections.value(message.id) : TurnInjection()});
        }
    }
    return rows;
}

std::vector<ConversationModel::Hit> hitsIn(const std::vector<ConversationRow> &rows, const TypedWords &typed)
{
    static const QRegularExpression linkTarget(R"((?<=\])\([^\s)]*\))"); // which is not shown
    std::vector<ConversationModel::Hit> withAll;
    std::vector<ConversationModel::Hit> withAny;
    for (int row = 0; row < std::ssize(rows) && !typed.isEmpty(); ++row) {
        const QString text = QString(rows[static_cast<size_t>(row)].markdown).remove(linkTarget);
        const std::vector<TypedWords::Span> spans = typed.spansIn(text);
        const bool hasAll = !spans.empty() && (typed.words().size() == 1 || typed.allStandIn(text));
        qsizetype lineEnd = -1;
        for (int mark = 0; mark < std::ssize(spans); ++mark) {
            const TypedWords::Span &span = spans[static_cast<size_t>(mark)];
            if (span.begin <= lineEnd)
                continue;
            lineEnd = text.indexOf('\n', span.end) < 0 ? text.size() : text.indexOf('\n', span.end);
            (hasAll ? withAll : withAny).push_back({row, mark});
        }
    }
    return withAll.empty() ? withAny : withAll;
}

} // namespace

bool ConversationRow::showsSameAs(const ConversationRow &other) const
{
    return messageId == other.messageId && part == other.part && tools.size() == other.tools.size() &&
           injection.traceId == other.injection.traceId && speaker == other.speaker;
}

int ConversationModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows->size());
}

QVariant ConversationModel::data(const QModelIndex &index, int role) const
{
    return index.isValid() && role == Qt::DisplayRole ? at(index.row()).markdown : QVariant();
}

int ConversationModel::rowOf(qint64 messageId, int part) const
{
    const auto found = std::ranges::find_if(
        *m_rows, [&](const ConversationRow &row) { return row.holds(messageId) && row.part == part; });
    return found == m_rows->end() ? -1 : static_cast<int>(found - m_rows->begin());
}

QString ConversationModel::wholeMessage(int row) const
{
    return at(row).isTools() ? at(row).markdown : std::ranges::find(*m_messages, at(row).messageId, &Message::id)->text;
}

void ConversationModel::open(qint64 sessionId)
{
    m_sessionId = sessionId;
    m_latestLoad.dropPending();
    if (sessionId == 0)
        adopt({{}, std::make_shared<RowVector>(), {}, {}}, true);
    else
        load(true);
}

void ConversationModel::refresh()
{
    if (m_sessionId != 0)
        load(m_sessionId != m_session.id);
}

void ConversationModel::load(bool isNew)
{
    m_backend.run(
        this,
        [id = m_sessionId](Services &services) -> Result<Loaded> {
            auto conversation = services.browse().conversation(id);
            if (!conversation)
                return conversation.error();
            auto rows = std::make_shared<RowVector>(rowsOf(*conversation));
            return Loaded{conversation->session, rows,
                          std::make_shared<std::vector<Message>>(std::move(conversation->messages)),
                          conversation->projects};
        },
        m_latestLoad.wrap([this, isNew](const Result<Loaded> &loaded) {
            if (loaded)
                return adopt(*loaded, isNew);
            if (loaded.error().code != ErrorCode::NotFound)
                emit failed(loaded.error().message);
            open(0);
        }));
}

void ConversationModel::adopt(const Loaded &loaded, bool isNew)
{
    const auto differ = std::ranges::mismatch(*m_rows, *loaded.rows, &ConversationRow::showsSameAs);
    const bool onlyGrew = !isNew && differ.in1 == m_rows->end();
    const bool changed = !onlyGrew || differ.in2 != loaded.rows->end();
    m_session = loaded.session;
    m_projects = loaded.projects;
    if (changed) {
        if (onlyGrew)
            beginInsertRows({}, rowCount(), static_cast<int>(loaded.rows->size()) - 1);
        else
            beginResetModel();
        m_rows = loaded.rows;
        m_messages = loaded.messages;
        if (!onlyGrew)
            m_hits.clear();
        onlyGrew ? endInsertRows() : endResetModel();
    }
    emit isNew ? opened() : refreshed();
    if (changed)
        find(m_text);
}

void ConversationModel::find(const QString &text)
{
    m_text = text;
    m_backend.run(
        this, [rows = m_rows, typed = TypedWords(text)](Services &) { return hitsIn(*rows, typed); },
        m_latestFind.wrap([this](const std::vector<Hit> &hits) {
            m_hits = hits;
            emit hitsChanged();
        }));
}

} // namespace mos
