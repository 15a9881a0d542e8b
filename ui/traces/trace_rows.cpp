#include "ui/traces/trace_rows.h"

#include "ui/common/painting.h"
#include "ui/common/wording.h"

namespace mos {
namespace {

using theme::Tone;

Tone toneOf(Verdict verdict)
{
    switch (verdict) {
    case Verdict::Injected:
        return Tone::Good;
    case Verdict::Distrusted:
    case Verdict::Outdated:
    case Verdict::Steered:
    case Verdict::OverBudget:
    case Verdict::OverSessionCap:
    case Verdict::Late:
        return Tone::Warning;
    case Verdict::AlreadyGiven:
    case Verdict::OwnSession:
        return Tone::Accent;
    default:
        return Tone::Neutral;
    }
}

void paintTrace(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, const TraceSummary &trace,
                const QString &prompt, const QString &project)
{
    const int lineHeight = option.fontMetrics.height();
    const QFont small = theme::scaled(option.font, 0.9);
    const QColor muted = theme::muted(option.palette);
    paint::line(painter, {content.topLeft(), QSize(content.width(), lineHeight)}, prompt, option.font,
                option.palette.text().color());
    QRect foot = paint::footOf(content, option);
    foot.setLeft(foot.left() + paint::pill(painter, foot, outcomeText(trace), option, toneOf(trace.outcome)) +
                 theme::gap);
    foot.setRight(foot.right() - paint::line(painter, foot, wording::moment(trace.time), small, muted, Qt::AlignRight) -
                  theme::gap);
    paint::line(painter, foot, wording::joined({wording::agent(trace.client), project, wording::scope(trace.scope)}),
                small, muted);
}

void paintCandidate(QPainter &painter, const QStyleOptionViewItem &option, const QRect &content,
                    const Candidate &candidate, const std::optional<Lesson> &lesson)
{
    const int lineHeight = option.fontMetrics.height();
    const QFont small = theme::scaled(option.font, 0.9);
    const QColor muted = theme::muted(option.palette);
    const QColor text = option.palette.text().color();
    const Tone tone = toneOf(candidate.verdict);

    const QRect score(content.topLeft(), QSize(option.fontMetrics.averageCharWidth() * 9, lineHeight));
    paint::line(painter, score, QLocale().toString(candidate.score, 'f', 2),
                theme::scaled(option.font, 1, QFont::DemiBold), candidate.injected() ? text : muted);
    const QRect foot = paint::footOf(content, option);
    paint::bar(painter, QRectF(score.left(), foot.center().y() - 2, score.width(), 6), candidate.score, option.palette,
               tone);

    const int left = score.right() + theme::pageMargin;
    paint::line(painter, QRect(left, content.top(), content.right() - left, lineHeight), candidate.text.simplified(),
                option.font, candidate.injected() ? text : theme::mix(text, muted, 0.6F));
    QRect rest = foot;
    rest.setLeft(left);
    rest.setLeft(left + paint::pill(painter, rest, describe(candidate.verdict), option, tone) + theme::gap);
    if (lesson)
        rest.setLeft(rest.left() + paint::pill(painter, rest, describe(lesson->kind), option, Tone::Accent) +
                     theme::gap);
    const QString origin = wording::joined({candidate.label, wording::day(localTime(candidate.time).date())});
    rest.setRight(rest.right() - paint::line(painter, rest, origin, small, muted, Qt::AlignRight) - theme::gap);
    paint::line(painter, rest, candidate.basis, small, muted);
}

} // namespace

RowList *makeTraceList(TraceListModel *model, const ProjectLabeller &labelOf)
{
    return new RowList(
        model, QObject::tr("Traces"), 2.5,
        [model, labelOf](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
            paintTrace(painter, option, content, model->at(row), model->index(row).data().toString(),
                       labelOf(model->at(row).project));
        });
}

RowList *makeCandidateList(CandidateModel *model)
{
    return new RowList(model, QObject::tr("Candidates"), 2.5,
                       [model](QPainter &painter, const QStyleOptionViewItem &option, const QRect &content, int row) {
                           paintCandidate(painter, option, content, model->at(row), model->lessonAt(row));
                       });
}

QString outcomeText(const TraceSummary &trace)
{
    return trace.outcome == Outcome::Injected ? QObject::tr("%Ln injected", nullptr, trace.itemCount)
                                              : describe(trace.outcome);
}

theme::Tone toneOf(Outcome outcome)
{
    if (outcome == Outcome::Injected)
        return Tone::Good;
    return outcome == Outcome::Late || outcome == Outcome::NoRoom ? Tone::Warning : Tone::Neutral;
}

} // namespace mos
