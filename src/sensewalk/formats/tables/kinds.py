"""The endings by which a file's kind is known."""

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
BINARY_TABLES = (".parquet", *WORKBOOKS)
DELIMITED = (".csv", ".tsv", ".tab")
JSON_LINES = (".jsonl", ".ndjson")
TABLES = (*DELIMITED, *JSON_LINES, *BINARY_TABLES)
