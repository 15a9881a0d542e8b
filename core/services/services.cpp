#include "services/services.h"

#include "backup/home_store.h"
#include "store/activity.h"

namespace mos {

Result<std::unique_ptr<Services>> Services::open(CoreOptions options)
{
    const Home home = options.plugin.home;
    if (const auto made = home.create(); !made)
        return made.error();
    auto store = openHomeStore(home, Settings(home).integer(setting::backupsKept), options.clock());
    if (!store)
        return store.error();

    std::unique_ptr<Services> services(new Services(std::move(options), std::move(*store)));
    Core &core = services->m_core;
    std::ignore = core.settings.bindKeys(); // a read-only disk must not keep recall from starting
    if (const auto checked = core.index.checkAnalyzer(); !checked)
        return checked.error();
    // Before anything is served, since a backup may have been restored.
    if (const auto swept = core.forgetter.sweep(); !swept)
        return swept.error();
    if (const auto cleaned = services->m_doctor.cleanUp(); !cleaned)
        return cleaned.error();
    if (core.options.loadIndex) {
        core.index.startLoading();
        core.embedding.start(core.options.lasting);
    }
    for (const auto changed : {&CoreEvents::wikiChanged, &CoreEvents::factsChanged})
        QObject::connect(&core.events, changed, [&core] { core.curator.noteChange(); });
    core.scanner.start();
    core.notes.start();
    core.wiki.start();
    if (core.options.loadIndex && !core.options.lasting) { // a command would be over before the files were read
        core.awaitFabric();
        core.awaitWiki();
    }
    core.curator.start(core.options.lasting);
    core.learner.start(core.options.lasting);
    services->tick();
    core.jobs.start();
    if (core.options.lasting)
        core.schedule.start([self = services.get()] { self->tick(); });
    services->m_hermes.refreshPlugins();
    return services;
}

Result<> Services::sweep(const PluginSetup &setup)
{
    auto store = openHomeStore(setup.home, Settings(setup.home).integer(setting::backupsKept), systemTime());
    if (!store)
        return store.error();
    Core core({setup, systemTime, false, false}, std::move(*store));
    const Result<> checked = core.index.checkAnalyzer();
    const auto hadAny = checked ? core.forgetter.sweep() : checked.error();
    if (!hadAny)
        return hadAny.error();
    return *hadAny ? core.forgetter.scrub([] { return false; }) : Result<>();
}

// A failure here, as on a full disk, must not keep recall from going on. It is tried again at the next tick.
void Services::tick()
{
    const double now = m_core.now();
    if (!m_core.store.read([&](Database &db) { return isActiveDay(db, now); }).valueOr(true))
        std::ignore = m_core.store.write(Priority::Bulk, [&](Database &db) { noteActiveDay(db, now); });
    std::ignore = m_core.recut.queueIfDue();
    std::ignore = m_core.remask.queueIfDue();
    if (const auto done = m_forgetting.catchUp(); !done)
        qWarning("%s", qPrintable(done.error().message));
}

Result<> Services::runJob(const QString &name)
{
    if (name == Learner::job)
        return m_health.retryLearning();
    if (name == Curator::job)
        return m_core.curator.runNow();
    if (name == u"rescan") {
        m_core.scanner.follower().rescan();
        m_core.wiki.follower().rescan();
        return {};
    }
    if (name == PassageIndex::reindexJob) {
        m_core.embedding.rebuild();
    } else if (name != Backup::job && !upkeepTaskNames.find(name)) {
        const QStringList known = upkeepTaskNames.all() + QStringList{Backup::job, Curator::job, Learner::job,
                                                                      PassageIndex::reindexJob, "rescan"};
        return invalidInput(
            QObject::tr("This version has no job named \"%1\". It has: %2.").arg(name, known.join(", ")));
    }
    const auto queued = m_core.jobs.enqueue(name);
    return queued ? Result<>() : queued.error();
}

} // namespace mos
