#include "automation/curation/curator.h"

#include "automation/curation/curation_run.h"
#include "automation/curation/source_reader.h"
#include "layers/wiki/records/page_table.h"
#include "memory/import_progress.h"
#include "providers/chat_choice.h"
#include "store/job_queue.h"

#include <QFileInfo>

namespace mos {

namespace {

using Mode = SectionKeeper::Mode;

constexpr qint64 delayMs = 60'000;
constexpr qint64 modelRestMs = 900'000;
constexpr qint64 vectorWaitMs = 30'000;

// Set while the vault may hold something that was forgotten.
std::string retractionKey(const QString &vault)
{
    return "wiki_retraction_due " + vault.toStdString();
}

void followVault(Database &db, const QString &vault)
{
    const QStringList before = curatedVaults(db);
    followMovedVault(db, vault);
    for (const QString &old : before) {
        if (!curatedVaults(db).contains(old))
            setMetaValue(db, retractionKey(vault).c_str(), metaValue(db, retractionKey(old).c_str()).value_or(0));
    }
}

} // namespace

Curator::Curator(Store &store, EmbeddingIndex &embedding, VaultScanner &scanner, const Settings &settings, Home home,
                 Clock clock, std::function<void()> changed)
    : m_store(store), m_embedding(embedding), m_scanner(scanner), m_settings(settings), m_home(std::move(home)),
      m_clock(std::move(clock)), m_changed(std::move(changed)),
      m_task([this](const CancellationToken &cancellation) { return step(cancellation); })
{}

void Curator::start(bool lasting)
{
    m_lasting = lasting;
    noteChange();
    m_task.start();
}

void Curator::noteChange()
{
    const std::scoped_lock lock(m_mutex);
    if (m_due.isForever()) {
        m_due = QDeadlineTimer(delayMs, Qt::PreciseTimer);
        m_task.poll();
    }
}

Result<> Curator::runNow()
{
    if (!isOn())
        return invalidInput(QObject::tr("Curation is off in this vault. `memoryctl config set %1 on` turns it on.")
                                .arg(setting::wikiCurate));
    const std::scoped_lock lock(m_mutex);
    m_isAskedFor = true;
    m_task.wake();
    return {};
}

bool Curator::isOn() const
{
    const QString chosen = m_settings.text(setting::wikiCurate);
    const QString root = m_scanner.vault().root();
    return chosen == u"on" || (chosen == u"auto" && root == m_home.wikiPath() && !QFileInfo(root).isSymLink());
}

QStringList Curator::profiles() const
{
    return m_settings.text(setting::wikiProfiles).split(QRegularExpression(R"([,\s]+)"), Qt::SkipEmptyParts);
}

Curator::Status Curator::status() const
{
    const bool on = isOn();
    const std::scoped_lock lock(m_mutex);
    return {on, m_status.isRunning || m_isAskedFor, m_status.lastRun, on ? m_status.error : QString()};
}

bool Curator::takeDue()
{
    // Being turned on and a new file in raw/ are not made to wait.
    const Vault vault = m_scanner.vault();
    const bool on = isOn();
    QString seen = on ? vault.root() : "off";
    for (const QString &file : on ? vault.rawFiles() : QStringList())
        seen += QString::number(FileStatus::of(vault.path(file)).value_or(FileStatus()).stamp);
    const bool isNew = !m_seenVault.isEmpty() && seen != m_seenVault;
    m_seenVault = seen;
    const ChatChoice choice = ChatChoice::from(m_settings);
    const QString model =
        choice.name() + choice.url + choice.key + m_settings.text(setting::dailyTokens) + profiles().join(',');
    if (std::exchange(m_seenModel, model) != model) {
        m_modelRest = {};
        noteChange();
    }

    const std::scoped_lock lock(m_mutex);
    if (m_isAskedFor)
        m_modelRest = {};
    m_status.isRunning = std::exchange(m_isAskedFor, false) || (m_lasting && (isNew || m_due.hasExpired()));
    if (m_status.isRunning)
        m_due = QDeadlineTimer(QDeadlineTimer::Forever);
    else if (m_lasting)
        m_task.pollAt(m_due);
    return m_status.isRunning;
}

Result<bool> Curator::step(const CancellationToken &cancellation)
{
    if (!takeDue())
        return false;
    m_changed();
    const auto done = run(cancellation);
    const bool wasInterrupted = !done && done.error().code == ErrorCode::Interrupted;
    if (!done || !m_modelError.isEmpty())
        noteChange();
    {
        const std::scoped_lock lock(m_mutex);
        m_status = {.lastRun = m_clock(), .error = done || wasInterrupted ? m_modelError : done.error().message};
    }
    m_changed();
    return false;
}

Result<> Curator::run(const CancellationToken &given)
{
    VaultWriter vault = writer();
    const CancellationToken cancellation{.shouldStop = [&] {
        return given.isCancelled() || !isOn() || m_scanner.vault().root() != vault.vault().root();
    }};
    while (m_scanner.isBusy() && !given.isCancelled())
        m_scanner.waitUntilCurrent(QDeadlineTimer(100));
    if (given.isCancelled() || !m_scanner.checkPresent())
        return interrupted(); // a missing vault has its own warning

    if (m_store.read([](Database &db) { return !JobQueue::pending(db, importJob).empty(); }).valueOr(false))
        return interrupted(); // it would curate half a memory
    auto lock = pause();
    const auto isRetractionDue = m_store.write(Priority::Bulk, [&](Database &db) {
        followVault(db, vault.vault().root());
        return metaValue(db, retractionKey(vault.vault().root()).c_str()) == 1;
    });
    Result<> done;
    if (isRetractionDue.valueOr(false)) {
        done = retract(vault);
        if (done)
            m_cleanedLate();
    }
    if (!done || !isOn())
        return done;
    CurationRun curation(vault, profiles(), Mode::Write, cancellation);
    done = curation.ensureSchema();
    lock.unlock();

    if (done && m_modelRest.hasExpired()) {
        const auto read = readSources(vault, m_settings, profiles(), m_writing, cancellation);
        if (!read && read.error().code == ErrorCode::Interrupted)
            return read;
        m_modelError = read ? QString() : read.error().message;
        m_modelRest = read ? QDeadlineTimer() : QDeadlineTimer(modelRestMs);
    }
    lock.lock();
    if (done)
        done = curation.keepSections();
    lock.unlock();
    if (done && !awaitVectors(cancellation))
        noteChange();
    lock.lock();
    if (done)
        done = curation.keepLists();
    return done ? curation.failure() : done;
}

// So that new pages are linked in this run, and the next has nothing to add.
bool Curator::awaitVectors(const CancellationToken &cancellation)
{
    if (m_store.read(countPages).valueOr(0) == 0)
        return true;
    for (const QDeadlineTimer deadline(vectorWaitMs); !deadline.hasExpired() && !cancellation.isCancelled();) {
        if (!m_embedding.status().valueOr({}).busy)
            return true;
        m_embedding.waitUntilIdle(QDeadlineTimer(cancellationCheckMs));
    }
    return false;
}

Result<QStringList> Curator::forget(const ForgottenForWiki &erasure)
{
    VaultWriter vault = writer();
    const QString root = vault.vault().root();
    auto unwritten = m_store.write(Priority::Bulk, [&](Database &db) {
        followVault(db, root);
        eraseCopies(db, erasure);
        QStringList vaults = curatedVaults(db);
        for (const QString &each : std::as_const(vaults))
            setMetaValue(db, retractionKey(each).c_str(), 1);
        return vaults;
    });
    m_changed();
    if (!unwritten || unwritten->isEmpty())
        return unwritten;
    noteChange();
    const bool isCurated = unwritten->removeAll(root) > 0;
    if (!m_scanner.checkPresent() || (isCurated && !retract(vault)) || !removeCitingLines(vault, erasure.citations))
        *unwritten << root;
    return unwritten;
}

Result<> Curator::retract(VaultWriter &writer)
{
    CurationRun retraction(writer, profiles(), Mode::Retract);
    Result<> done = retraction.keepSections();
    if (done)
        done = m_store.write(Priority::Bulk, [&](Database &db) { eraseHistoryOf(db, retraction.retracted()); });
    if (done)
        done = retraction.keepLists();
    if (done && retraction.failure())
        return m_store.write(Priority::Bulk,
                             [&](Database &db) { setMetaValue(db, retractionKey(writer.vault().root()).c_str(), 0); });
    return done ? retraction.failure() : done;
}

} // namespace mos
