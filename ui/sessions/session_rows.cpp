#include "ui/sessions/session_rows.h"

#include "ui/common/painting.h"
#include "ui/common/wording.h"

namespace mos {
namespace {

void paintSession(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content,
                  const SessionEntry &entry, const TypedWords &typed)
{
    const QFont small = theme::scaled(option.font, 0.9);
    const QColor muted = theme::muted(option.palette);
    QRect head(content.topLeft(), QSize(content.width(), option.fontMetrics.height()));
    const QDateTime last = localTime(entry.session.lastAt);
    const QString time = entry.rank ? wording::day(last.date()) : last.toString("HH:mm");
    head.setRight(head.right() - paint::line(painter, head, time, small, muted, Qt::AlignRight) - theme::gap);
    paint::markedLine(painter, head, titleOf(entry), typed, option.font, option.palette.text().color(), option.palette);

    QRect foot = paint::footOf(content, option);
    const QString count = entry.hits > 0
                              ? QObject::tr("%Ln hit(s)", nullptr, entry.hits)
                              : QObject::tr("%Ln message(s)", nullptr, static_cast<int>(entry.session.messageCount));
    foot.setRight(foot.right() - paint::line(painter, foot, count, small, muted, Qt::AlignRight) - theme::gap);
    if (entry.hits > 0)
        paint::markedLine(painter, foot, entry.excerpt, typed, small, muted, option.palette);
    else
        paint::line(painter, foot, originOf(entry.session, entry.projects), small, muted);
}

} // namespace

RowList *makeSessionList(SessionListModel *model)
{
    auto *list =
        new RowList(model, QObject::tr("Sessions"), 2.3,
                    [model](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                        paintSession(painter, option, content, model->at(row), model->typed());
                    });
    list->setGroupHeadings([model](int row) {
        const auto dayOf = [model](int each) { return localTime(model->at(each).session.lastAt).date(); };
        if (model->at(row).rank)
            return row == 0 ? QObject::tr("Best matches first") : QString();
        return row == 0 || dayOf(row - 1) != dayOf(row) ? wording::longDay(dayOf(row)) : QString();
    });
    return list;
}

QString originOf(const Session &session, const QStringList &projects)
{
    const SessionHeader &header = session.header;
    const Scope unnamed{header.scope.profile, header.person.isEmpty() ? header.scope.user : QString()};
    return wording::joined(
        {wording::agent(header.client, header.platform), projects.join(", "), header.person, wording::scope(unnamed)});
}

} // namespace mos
