#pragma once

#include "models/backend.h"
#include "search/passage.h"

#include <QIcon>
#include <QWidget>

class QHBoxLayout;
class QVBoxLayout;

namespace mos {

// The numbers are kept in window.ini, and the first ten are the pages' keys.
enum class PageId { Overview, Sessions, Facts, Fabric, Wiki, Review, Workspace, Traces, Activity, Settings, AboutMe };

// A place in the window, for links and for Back and Forward.
struct Location
{
    static Location ofRecord(Source source, qint64 recordId);

    PageId page = PageId::Overview;
    qint64 item = 0;   // a session, a fact, an entry, a wiki page or a trace
    qint64 detail = 0; // a message in it, or a candidate's passage
    QString text{};    // a prompt that was tried, a setting's key or a page's file

    bool operator==(const Location &) const = default;
};

// A change of the user's that can be undone. Both halves run off the GUI thread.
struct Change
{
    QString description;
    std::function<Result<>(Services &)> apply;
    std::function<Result<>(Services &)> revert;
};

class Page : public QWidget
{
    Q_OBJECT

public:
    Page(PageId id, QString title, QIcon icon);

    [[nodiscard]] const QString &title() const { return m_title; }
    [[nodiscard]] const QIcon &icon() const { return m_icon; }

    [[nodiscard]] virtual Location location() const { return {m_id}; }
    virtual void go(const Location & /*location*/) {}
    virtual void focusSearch() {}

    // Reads the store again. A hidden page does it when it is next shown, so that it costs nothing meanwhile.
    void requestRefresh();

signals:
    void navigate(const mos::Location &location);
    void change(const mos::Change &change);
    void informed(const QString &message);
    void failed(const QString &message);
    void visibilityChanged();
    void waitingChanged(int count); // of things that need the owner

protected:
    virtual void refresh() {}
    void showEvent(QShowEvent *event) override;
    void hideEvent(QHideEvent *event) override;

    // The title's row, which a page may add to, and the column below it.
    [[nodiscard]] QHBoxLayout *header() const { return m_header; }
    [[nodiscard]] QVBoxLayout *body() const { return m_body; }

private:
    PageId m_id;
    QString m_title;
    QIcon m_icon;
    QHBoxLayout *m_header;
    QVBoxLayout *m_body;
    Throttle m_refreshSoon{250, [this] { refresh(); }};
};

} // namespace mos
