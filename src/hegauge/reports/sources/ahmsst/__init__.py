"""The tables of Attrapadung et al., beside their figures."""

from hegauge.reports.sources.ahmsst import claims, tables
from hegauge.reports.verdicts import verdict_tables

TABLES = {
    "table-1-speed": tables.table_1_speed,
    "table-1-size": tables.table_1_size,
    "webassembly": tables.webassembly,
    "conclusions": claims.table,
    **verdict_tables(tables.AHMSST, claims.ours),
}
