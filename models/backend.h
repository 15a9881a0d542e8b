#pragma once

#include "api/services.h"
#include "memory/core_events.h"
#include "models/background.h"

namespace mos {

// The GUI thread's way to the services, which it may never call itself. Destroy it before them.
class Backend
{
public:
    explicit Backend(Services &services);

    [[nodiscard]] CoreEvents *events() const { return &m_services.events(); }
    [[nodiscard]] const Home &home() const { return m_services.home(); }

    // Runs `work(services)` on a pool thread, then `done(result)` on the receiver's, unless the receiver has died.
    // `work` must hold copies, never the receiver.
    template <typename Work, typename Done>
    void run(QObject *receiver, Work work, Done done)
    {
        runOn(m_pool, receiver, std::move(work), std::move(done));
    }

    // The same for the user's changes, which must reach the store in the order in which they were made.
    template <typename Work, typename Done>
    void runInOrder(QObject *receiver, Work work, Done done)
    {
        runOn(m_queue, receiver, std::move(work), std::move(done));
    }

private:
    template <typename Work, typename Done>
    void runOn(QThreadPool &pool, QObject *receiver, Work work, Done done)
    {
        runInBackground(pool, receiver, [this, work = std::move(work)] { return work(m_services); }, std::move(done));
    }

    Services &m_services;
    QThreadPool m_pool;
    QThreadPool m_queue;
};

} // namespace mos
