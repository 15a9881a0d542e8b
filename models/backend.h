#pragma once

#include "services/services.h"

#include <QThreadPool>

namespace mos {

// The GUI thread's way to the services, which it may never call itself. Destroy it before them.
class Backend
{
public:
    explicit Backend(Services &services) : m_services(services) { m_pool.setMaxThreadCount(4); }

    [[nodiscard]] CoreEvents *events() const { return &m_services.events(); }
    [[nodiscard]] const Home &home() const { return m_services.home(); }

    // Runs `work(services)` on a pool thread, then `done(result)` on the receiver's, unless the receiver has died.
    // `work` must hold copies, never the receiver.
    template <typename Work, typename Done>
    void run(QObject *receiver, Work work, Done done)
    {
        using Value = std::invoke_result_t<Work, Services &>;
        auto value = std::make_shared<std::optional<Value>>();
        start(
            receiver, [value, work = std::move(work)](Services &services) { value->emplace(work(services)); },
            [value, done = std::move(done)] { done(value->value()); });
    }

private:
    void start(QObject *receiver, std::function<void(Services &)> work, std::function<void()> done);

    Services &m_services;
    QThreadPool m_pool;
};

// Drops the answers to questions that a newer one has replaced.
class LatestOnly
{
public:
    template <typename Done>
    auto wrap(Done done)
    {
        return [this, asked = ++m_generation, done = std::move(done)](const auto &value) {
            if (asked == m_generation)
                done(value);
        };
    }

    void dropPending() { ++m_generation; }

private:
    quint64 m_generation = 0;
};

} // namespace mos
