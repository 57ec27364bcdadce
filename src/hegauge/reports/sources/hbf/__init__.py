"""Tables 4 and 6 to 11 of Herbert, Biswas and Fontaine, each beside its published figures."""

from hegauge.reports.sources.hbf import claims, comparison, functions, levels
from hegauge.reports.verdicts import verdict_tables

TABLES = {
    "table-4": levels.table_4,
    "table-6": levels.table_6,
    "table-7": levels.table_7,
    "table-8": comparison.table_8,
    "table-9": comparison.table_9,
    "table-10": comparison.table_10,
    "table-11": functions.table_11,
    "conclusions": claims.table,
    **verdict_tables(levels.HBF, claims.ours),
}
