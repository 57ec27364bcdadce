"""The table of Coron, Mandal, Naccache and Tibouchi, beside their figures."""

from hegauge.reports.sources.cmnt import claims, tables
from hegauge.reports.verdicts import verdict_tables

TABLES = {
    "table-1": tables.table_1,
    "parameters": tables.parameters,
    "key-sizes": tables.key_sizes,
    "extrapolated": tables.extrapolated,
    "conclusions": claims.table,
    **verdict_tables(tables.CMNT, claims.ours),
}
