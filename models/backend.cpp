#include "models/backend.h"

namespace mos {

Backend::Backend(Services &services) : m_services(services)
{
    m_pool.setMaxThreadCount(4); // more than the cores, so that one slow read holds up no other
    m_queue.setMaxThreadCount(1);
}

} // namespace mos
