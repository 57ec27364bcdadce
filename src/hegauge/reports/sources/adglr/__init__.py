"""The tables of Aguilar-Melchor et al., from the workload `p256` under `bgv`."""

from hegauge.reports.sources.adglr import batches, claims, client
from hegauge.reports.sources.adglr.rings import table_1
from hegauge.reports.verdicts import verdict_tables

TABLES = {
    "table-1": table_1,
    "table-2": batches.table_2,
    "table-3": batches.table_3,
    "table-3-secure": batches.table_3_secure,
    "per-scalar": client.per_scalar,
    "throughput": client.throughput,
    "alternatives": client.alternatives,
    "conclusions": claims.table,
    **verdict_tables(batches.ADGLR, claims.ours),
}
