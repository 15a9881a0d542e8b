#include "ui/connect/import_banner.h"

#include <QDir>

namespace mos {
namespace {

constexpr qsizetype problemsShown = 3;
constexpr qsizetype outcomesShown = 5;

// Every Hermes profile has databases of the same names.
QString nameOf(const QString &file)
{
    const QFileInfo info(file);
    return info.suffix() == u"db" ? info.dir().dirName() + '/' + info.fileName() : info.fileName();
}

} // namespace

ImportBanner::ImportBanner(Backend &backend, QWidget *parent) : Banner(parent), m_watcher(backend)
{
    setObjectName("importBanner");
    connect(this, &Banner::cancelled, &m_watcher, &ImportWatcher::cancel);
    connect(&m_watcher, &ImportWatcher::refused, this, &ImportBanner::refused);
    connect(&m_watcher, &ImportWatcher::finished, this, &ImportBanner::showOutcome);
    connect(&m_watcher, &ImportWatcher::progressed, this, [this](const QString &file, const ImportProgress &progress) {
        const QString state =
            progress.error.isEmpty() ? progress.summary() : tr("%1 Trying again.").arg(progress.error);
        keepOtherOutcomes(file);
        showProgress(tr("Importing %1: %2").arg(nameOf(file), state), progress.fraction);
    });
}

ImportBanner::Outcome ImportBanner::outcomeOf(const QString &file, const ImportProgress &progress)
{
    const QString name = nameOf(file);
    if (progress.state == Job::State::Failed)
        return {file, theme::Tone::Bad, tr("Importing %1 failed. %2").arg(name, progress.error)};
    if (progress.state == Job::State::Cancelled) {
        return {file, theme::Tone::Warning,
                tr("Importing %1 was cancelled. What was read is kept; import it again to go on.").arg(name)};
    }
    QStringList lines =
        QStringList{tr("Imported %1: %2").arg(name, progress.summary())} + progress.problems.mid(0, problemsShown);
    if (progress.problemCount > problemsShown)
        lines << tr("… and %Ln more", nullptr, static_cast<int>(progress.problemCount - problemsShown));
    return {file, progress.problemCount > 0 ? theme::Tone::Warning : theme::Tone::Good, lines.join('\n')};
}

void ImportBanner::keepOtherOutcomes(const QString &file)
{
    std::erase_if(m_outcomes, [&](const Outcome &outcome) { return isHidden() || outcome.file == file; });
}

void ImportBanner::showOutcome(const QString &file, const ImportProgress &progress)
{
    keepOtherOutcomes(file);
    m_outcomes.insert(m_outcomes.begin(), outcomeOf(file, progress));
    std::ranges::stable_sort(m_outcomes, std::greater(), &Outcome::tone); // the worst first
    QStringList lines;
    for (const Outcome &outcome : m_outcomes)
        lines << outcome.text;
    showMessage(m_outcomes.front().tone, lines.mid(0, outcomesShown).join('\n'));
}

} // namespace mos
