#pragma once

#include "layers/sessions/browse_service.h"
#include "models/backend.h"

#include <QAbstractListModel>

namespace mos {

// What a conversation shows as one piece: a message, a part of a long one, or a run of tool calls and their output.
struct ConversationRow
{
    qint64 messageId = 0; // the first, of a run
    int part = 0;
    bool isLastPart = true;
    Role role = Role::User;
    QString speaker;
    double time = 0;
    QString markdown;
    std::vector<Message> tools{};
    TurnInjection injection{};

    [[nodiscard]] bool isTools() const { return !tools.empty(); }
    [[nodiscard]] bool holds(qint64 id) const
    {
        return messageId == id || std::ranges::count(tools, id, &Message::id) > 0;
    }
    [[nodiscard]] bool showsSameAs(const ConversationRow &other) const;
};

// One session's messages, loaded and cut into rows off the GUI thread. Refreshing changes only the rows that differ.
class ConversationModel : public QAbstractListModel
{
    Q_OBJECT

public:
    explicit ConversationModel(Backend &backend, QObject *parent = nullptr)
        : QAbstractListModel(parent), m_backend(backend)
    {}

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

    [[nodiscard]] const ConversationRow &at(int row) const { return (*m_rows)[static_cast<size_t>(row)]; }
    [[nodiscard]] int rowOf(qint64 messageId, int part = 0) const;
    [[nodiscard]] const Session &session() const { return m_session; }
    [[nodiscard]] const QStringList &projects() const { return m_projects; }
    [[nodiscard]] QString wholeMessage(int row) const;

    void open(qint64 sessionId); // 0 closes
    void refresh();

    // A line with a typed word in it, as its row and the number of its first marked word in that row.
    struct Hit
    {
        int row;
        int mark;
    };

    // In the rows that hold every typed word; failing that, in those that hold any.
    void find(const QString &text);
    [[nodiscard]] const std::vector<Hit> &hits() const { return m_hits; }

signals:
    void opened();
    void refreshed();
    void hitsChanged();
    void failed(const QString &message);

private:
    using RowVector = std::vector<ConversationRow>;
    using SharedRows = std::shared_ptr<const RowVector>;

    struct Loaded
    {
        Session session;
        SharedRows rows;
        std::shared_ptr<const std::vector<Message>> messages;
        QStringList projects;
    };

    void load(bool isNew);
    void adopt(const Loaded &loaded, bool isNew);

    Backend &m_backend;
    qint64 m_sessionId = 0;
    Session m_session;
    QStringList m_projects;
    SharedRows m_rows = std::make_shared<RowVector>();
    std::shared_ptr<const std::vector<Message>> m_messages;
    QString m_text;
    std::vector<Hit> m_hits;
    LatestOnly m_latestLoad;
    LatestOnly m_latestFind;
};

} // namespace mos
