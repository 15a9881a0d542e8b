// Opens the embedder and the vector index to the Python tests and benchmarks, which compare them with other libraries.

#include "compute/kernels.h"
#include "providers/builtin_embedder.h"
#include "search/vector_index.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <iostream>

namespace mos {
namespace {

int fail(const QString &message)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(message));
    return 1;
}

void print(const QJsonObject &object)
{
    std::cout << QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString() << '\n';
}

template <typename Range>
QJsonArray toArray(const Range &numbers)
{
    QJsonArray array;
    for (const auto number : numbers)
        array.append(static_cast<double>(number));
    return array;
}

int embed(const QString &folder)
{
    const auto embedder = BuiltinEmbedder::load(folder);
    if (!embedder)
        return fail(embedder.error().message);
    for (std::string line; std::getline(std::cin, line);) {
        const QString text = QJsonDocument::fromJson(QByteArray::fromStdString('[' + line + ']'))[0].toString();
        const auto vectors = (*embedder)->embed({text}, Urgency::Waiting, {});
        if (!vectors)
            return fail(vectors.error().message);
        print({{"ids", toArray((*embedder)->tokenize(text))}, {"vector", toArray(vectors->front())}});
    }
    return 0;
}

qint64 residentBytes()
{
    qint64 pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * ::sysconf(_SC_PAGESIZE);
}

bool readRow(QFile &file, Vector &row)
{
    const qint64 size = std::ssize(row) * static_cast<qint64>(sizeof(float));
    return file.read(reinterpret_cast<char *>(row.data()), size) == size;
}

int search(size_t dimensions, const QString &vectorsPath, const QString &queriesPath, size_t limit)
{
    QFile vectors(vectorsPath);
    QFile queries(queriesPath);
    if (dimensions == 0 || !vectors.open(QIODevice::ReadOnly) || !queries.open(QIODevice::ReadOnly))
        return fail("The files cannot be read, or there are no dimensions.");
    const qint64 bytesBefore = residentBytes();
    VectorIndex index(dimensions);
    Vector row(dimensions);
    QElapsedTimer timer;
    qint64 loadNanoseconds = 0;
    for (qint64 id = 1; readRow(vectors, row); ++id) {
        const Quantised stored = Quantised::of(row);
        timer.start();
        index.add(0, id, stored);
        loadNanoseconds += timer.nsecsElapsed();
    }
    const qint64 bytes = residentBytes() - bytesBefore;

    QJsonArray milliseconds;
    QJsonArray answers;
    while (readRow(queries, row)) {
        timer.start();
        const std::vector<Neighbour> nearest = index.search({0}, row, limit);
        milliseconds.append(static_cast<double>(timer.nsecsElapsed()) / 1e6);
        QJsonArray rows;
        for (const Neighbour &neighbour : nearest)
            rows.append(neighbour.passageId - 1);
        answers.append(rows);
    }
    print({{"simd", kernels::table().instructionSet},
           {"bytes", bytes},
           {"load_seconds", static_cast<double>(loadNanoseconds) / 1e9},
           {"milliseconds", milliseconds},
           {"rows", answers}});
    return 0;
}

} // namespace
} // namespace mos

int main(int argc, char **argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments().mid(1);
    if (words.size() == 2 && words[0] == u"embed")
        return mos::embed(words[1]);
    if (words.size() == 5 && words[0] == u"search")
        return mos::search(words[1].toUInt(), words[2], words[3], words[4].toUInt());
    return mos::fail("Usage: vector-tool embed FOLDER < JSON strings, one a line\n"
                     "       vector-tool search DIMENSIONS VECTORS.f32 QUERIES.f32 K");
}
