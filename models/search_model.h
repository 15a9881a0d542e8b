#pragma once

#include "models/backend.h"
#include "recall/search.h"

#include <QAbstractListModel>

#include <deque>

namespace mos {

// Commands whose names hold what was typed, then the best matches from every layer and scope.
class SearchModel : public QAbstractListModel
{
    Q_OBJECT

public:
    struct Command
    {
        QString name;
        QString note; // such as its shortcut
        std::function<void()> run;
        QString group{}; // with one, it is listed last, and only once something is typed
    };

    SearchModel(Backend &backend, std::vector<Command> commands, QObject *parent = nullptr);

    [[nodiscard]] int rowCount(const QModelIndex &parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex &index, int role) const override;

    // A row is one or the other.
    [[nodiscard]] const Command *commandAt(int row) const;
    [[nodiscard]] const SearchResult *resultAt(int row) const;

    [[nodiscard]] const TypedWords &typed() const { return m_typed; }
    [[nodiscard]] bool isSettled() const { return !m_busy; }
    void setText(const QString &text);
    void addCommands(const std::vector<Command> &commands);

signals:
    void answered(const QString &error);

private:
    void ask();
    void show(const QString &text, std::vector<SearchResult> results);

    Backend &m_backend;
    std::deque<Command> m_allCommands;
    std::vector<const Command *> m_commands;
    std::vector<SearchResult> m_results;
    std::vector<const Command *> m_grouped;
    QString m_text;
    TypedWords m_typed;
    bool m_busy = false;
};

} // namespace mos
