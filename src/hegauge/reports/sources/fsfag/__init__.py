"""The tables of Fau, Sirdey, Fontaine, Aguilar-Melchor and Gogniat, beside their figures."""

from hegauge.reports.sources.fsfag import circuits, claims, rings, times
from hegauge.reports.verdicts import verdict_tables

TABLES = {
    "table-1": circuits.table_1,
    "table-1-secure": rings.table_1_secure,
    "table-2": times.table_2,
    "cache": times.cache,
    "libraries": times.libraries,
    "conclusions": claims.table,
    **verdict_tables(times.FSFAG, claims.ours),
}
