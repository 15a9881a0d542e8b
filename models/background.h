#pragma once

#include <QThreadPool>
#include <QTimer>

#include <optional>

namespace mos {

void startInBackground(QThreadPool &pool, QObject *receiver, std::function<void()> work, std::function<void()> done);

// Runs `work()` on the pool, then `done(result)` on the receiver's thread, unless the receiver has died.
template <typename Work, typename Done>
void runInBackground(QThreadPool &pool, QObject *receiver, Work work, Done done)
{
    auto value = std::make_shared<std::optional<std::invoke_result_t<Work>>>();
    startInBackground(
        pool, receiver, [value, work = std::move(work)] { value->emplace(work()); },
        [value, done = std::move(done)] { done(value->value()); });
}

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

// Turns a stream of requests into one call after a short delay, however fast they come.
class Throttle : public QTimer
{
public:
    template <typename Slot>
    Throttle(int delayMs, QObject *receiver, Slot slot)
    {
        setSingleShot(true);
        setInterval(delayMs);
        connect(this, &QTimer::timeout, receiver, std::move(slot));
    }

    void request()
    {
        if (!isActive())
            start();
    }
};

} // namespace mos
