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

// Turns a stream of requests into one call after a short delay, however fast they come. The next call also waits for
// the background work that the last one led to: else slow work would pile up, and each answer come too late to be
// shown.
class Throttle : public QObject
{
public:
    Throttle(int delayMs, std::function<void()> call);

    void request();

private:
    void startRound();

    std::function<void()> m_call;
    QTimer m_delay;
    bool m_isInRound = false;
    bool m_isWanted = false;
};

} // namespace mos
