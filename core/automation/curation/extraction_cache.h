#pragma once

#include "automation/curation/sources.h"

#include <QJsonArray>
#include <QSet>

namespace mos {

// What the chat model has made of the sources' pieces.
class ExtractionCache
{
public:
    struct CachedExtraction
    {
        QJsonArray pages;
        QString error;
        QString model;
    };

    ExtractionCache(Database &db, QString vault);

    // Null if the piece is unread.
    [[nodiscard]] const CachedExtraction *find(const QString &origin, const QString &piece) const;
    [[nodiscard]] bool hasAny(const QString &origin) const { return m_readings.contains(origin); }
    [[nodiscard]] QStringList titlesFrom(const QString &origin) const;
    void store(Database &db, const QString &origin, const QString &piece, CachedExtraction reading);

    // A file's readings follow it to a new name. Those of text that a source no longer has go once all of it has been
    // read again. With `atOnce`, a session keeps now only what its text still bears out.
    // A file that is gone keeps them, and so its pages.
    void reconcile(Database &db, const std::vector<WikiSource> &sources, bool atOnce);
    // The sections of the sources that have been read. Those of other origins that hasAny() are to stay as they are.
    [[nodiscard]] std::vector<Contribution> contributions(const std::vector<WikiSource> &sources,
                                                          QSet<QString> &settled) const;

    // In every vault.
    static void eraseOrigins(Database &db, const std::function<bool(const QString &)> &matches);
    // With no `origin`, of every source.
    static void eraseText(Database &db, const QString &origin, const std::function<bool(const QString &)> &holds);

private:
    [[nodiscard]] bool isRead(const WikiSource &source) const;
    void carryOver(Database &db, const WikiSource &source) const;
    [[nodiscard]] QString keyOfSection(const QString &origin, const QString &piece, const QString &title) const;

    QString m_vault;
    std::map<QString, std::map<qint64, CachedExtraction>> m_readings;
};

} // namespace mos
