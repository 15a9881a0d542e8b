#pragma once

#include "agents/hermes/fact_store_file.h"
#include "base/scope.h"
#include "search/passage_index.h"

namespace mos {

// Brings a fact store into one scope, as the rest of an import job. It resumes where the job's progress says.
Result<> importFacts(FactStoreFile &file, const Scope &scope, PassageIndex &index, RunningJob &job, QJsonObject saved,
                     const Clock &clock);

} // namespace mos
