#include "harness/run/roles.h"

#include "harness/measure/rates.h"
#include "harness/run/audit.h"
#include "harness/run/devices.h"
#include "harness/run/worker_child.h"

void roles_serve(void) {
    query_serve(&device_list_query);
    query_serve(&audit_query);
    query_serve(&rates_query);
    worker_serve(backend_of);
}
