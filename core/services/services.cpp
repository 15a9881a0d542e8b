#include "services/services.h"

#include "backup/home_store.h"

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
    if (const auto queued = core.recut.queueIfDue(); !queued)
        return queued.error();
    if (const auto cleaned = services->m_doctor.cleanUp(); !cleaned)
        return cleaned.error();
    if (core.options.loadIndex) {
        core.index.startLoading();
        core.meaning.start(core.options.lasting);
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
    core.jobs.start();
    if (core.options.lasting)
        core.schedule.start();
    services->m_hermes.refreshPlugins();
    return services;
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
        m_core.meaning.rebuild();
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
